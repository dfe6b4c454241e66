"""A fact that lists its possibilities."""

from collections.abc import Collection, Iterable

from cogsweeper.facts.fact import Fact, Known, Origin

LISTED_CASES = 300
"""A claim with at most so many cases is held as a list of them, and a larger one in some other form."""


class Cases(Fact):
    """At least one case holds. A case is a pair of bit sets over `scope`: its mines, and its safe squares."""

    __slots__ = ("cases", "trigger")

    def __init__(self, origin: Origin, cases: Iterable[Known], trigger: int | None = None) -> None:
        """With a `trigger`, the fact applies only if that square is a mine."""
        listed = list(cases)
        if trigger is not None:
            listed.append({trigger: False})
        self.origin, self.trigger = origin, trigger
        self.scope = tuple(sorted({square for case in listed for square in case}))
        self.cases = sorted({self.bits(case) for case in listed})

    def bits(self, known: Known) -> tuple[int, int]:
        """The known mines and the known safe squares within the fact's scope, as two bit sets."""
        mines = safe = 0
        for index, state in enumerate(map(known.get, self.scope)):
            if state:
                mines |= 1 << index
            elif state is not None:
                safe |= 1 << index
        return mines, safe

    def live_cases(self, known: Known) -> list[tuple[int, int]]:
        """The cases that can still hold, each with its known squares taken out. One that holds already is `(0, 0)`."""
        mines, safe = self.bits(known)
        return [
            (case_mines & ~mines, case_safe & ~safe)
            for case_mines, case_safe in self.cases
            if not (case_mines & safe or case_safe & mines)
        ]

    def members(self, bits: int) -> list[int]:
        """The squares of the scope that are in this bit set."""
        return [square for index, square in enumerate(self.scope) if bits >> index & 1]

    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout, given as its mines, matches at least one case."""
        bits = sum(1 << index for index, square in enumerate(self.scope) if square in mines)
        return any(case_mines & bits == case_mines and not case_safe & bits for case_mines, case_safe in self.cases)

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The unknown squares on which all the cases that can still hold agree; None if no case can."""
        if self.trigger is not None and not known.get(self.trigger):
            # Unless its square is known to be a mine, all that it can settle is that the square is none.
            if self.trigger in known or self._allows_mine(known, self.trigger):
                return {}
            return {self.trigger: False}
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
        """Whether some case could still hold if this square were a mine."""
        mines, safe = self.bits(known)
        mines |= 1 << self.scope.index(square)
        return any(not (case_mines & safe or case_safe & mines) for case_mines, case_safe in self.cases)

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares in the cases that can still hold; none once one case does hold."""
        if self.trigger is not None and known.get(self.trigger) is False:
            return ()
        mentioned = 0
        for mines, safe in self.live_cases(known):
            if not mines | safe:
                return ()
            mentioned |= mines | safe
        return tuple(self.members(mentioned))
