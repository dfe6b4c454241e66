"""A fact that lists its possibilities."""

from collections.abc import Collection, Iterable

from cogsweeper.facts.fact import Fact, Known, Origin


class Cases(Fact):
    """At least one case holds. A case is a pair of bit sets over `scope`: its mines, and its safe squares."""

    __slots__ = ("cases", "trigger")

    def __init__(self, origin: Origin, cases: Iterable[Known], trigger: int | None = None) -> None:
        """With a `trigger`, the fact applies only if that square is a mine."""
        listed = [*cases, *([] if trigger is None else [{trigger: False}])]
        self.origin, self.trigger = origin, trigger
        self.scope = tuple(sorted({square for case in listed for square in case}))
        self.cases = sorted({self.bits(case) for case in listed})

    def bits(self, known: Known) -> tuple[int, int]:
        mines = safe = 0
        for index, state in enumerate(map(known.get, self.scope)):
            if state:
                mines |= 1 << index
            elif state is not None:
                safe |= 1 << index
        return mines, safe

    def live_cases(self, known: Known) -> list[tuple[int, int]]:
        """The cases that can still hold, less what is known."""
        mines, safe = self.bits(known)
        return [(m & ~mines, s & ~safe) for m, s in self.cases if not (m & safe or s & mines)]

    def members(self, bits: int) -> list[int]:
        return [square for index, square in enumerate(self.scope) if bits >> index & 1]

    def holds(self, mines: Collection[int]) -> bool:
        bits = sum(1 << index for index, square in enumerate(self.scope) if square in mines)
        return any(m & bits == m and not s & bits for m, s in self.cases)

    def forced(self, known: Known) -> dict[int, bool] | None:
        if self.trigger is not None and not (is_mine := known.get(self.trigger)):
            # Unless its square is known to be a mine, all that it can settle is that the square is none.
            return {} if is_mine is False or self._allows_mine(known, self.trigger) else {self.trigger: False}
        live = self.live_cases(known)
        if not live:
            return None
        mines, safe = live[0]
        for case_mines, case_safe in live:
            mines &= case_mines
            safe &= case_safe
        if not mines | safe:
            return {}
        return dict.fromkeys(self.members(mines), True) | dict.fromkeys(self.members(safe), False)

    def _allows_mine(self, known: Known, square: int) -> bool:
        mines, safe = self.bits(known)
        mines |= 1 << self.scope.index(square)
        return any(not (m & safe or s & mines) for m, s in self.cases)

    def open_squares(self, known: Known) -> tuple[int, ...]:
        if self.trigger is not None and known.get(self.trigger) is False:
            return ()
        mentioned = 0
        for mines, safe in self.live_cases(known):
            if not mines | safe:
                return ()
            mentioned |= mines | safe
        return tuple(self.members(mentioned))
