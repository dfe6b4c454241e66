"""How many of some cases hold, as the ships of one size in a fleet are counted."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence

from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Advance, Clause, Condition
from cogsweeper.facts.fact import Known, Origin


class CaseCount(Condition):
    """Exactly `total` of the cases hold. A case gives some squares as mines and some as safe."""

    __slots__ = ("_cases", "total")

    def __init__(self, origin: Origin, cases: list[dict[int, bool]], total: int) -> None:
        self.origin = origin
        self.total = total
        self.trigger = None
        self._cases = Cases(origin, cases)
        self.scope = self._cases.scope

    def _remainder(self, known: Known) -> tuple[int, list[tuple[int, int]]]:
        """How many more cases must hold, and what is left of those that still may."""
        live = self._cases.live_cases(known)
        undecided = [case for case in live if case != (0, 0)]
        return self.total - (len(live) - len(undecided)), undecided

    def _as_layout(self, case: tuple[int, int]) -> dict[int, bool]:
        """A case's two bit sets as a partial layout: each of its squares, with whether it is a mine."""
        mines, safe = map(self._cases.members, case)
        return dict.fromkeys(mines, True) | dict.fromkeys(safe, False)

    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout, given as its mines, matches exactly `total` of the cases."""
        return self._cases.holding(mines).bit_count() == self.total

    @property
    def effort(self) -> int:
        return 2 * self._cases.effort

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares settled because every open case must hold, or none may; None if the total fails."""
        live, on_unknown = self._cases.narrowed(known)
        undecided = far_from_holding = 0  # The cases with an unknown square, and those with two or more.
        for _, as_mine, as_safe in on_unknown:
            asking = (as_mine | as_safe) & live
            far_from_holding |= undecided & asking
            undecided |= asking
        holding_already = (live & ~undecided).bit_count()
        if not holding_already <= self.total <= live.bit_count():
            return None
        if self.total == live.bit_count():
            mines = [square for square, as_mine, _ in on_unknown if as_mine & undecided]
            safe = [square for square, _, as_safe in on_unknown if as_safe & undecided]
        elif self.total == holding_already:
            one_short = undecided & ~far_from_holding
            mines = [square for square, _, as_safe in on_unknown if as_safe & one_short]
            safe = [square for square, as_mine, _ in on_unknown if as_mine & one_short]
        else:
            return {}
        return dict.fromkeys(mines, True) | dict.fromkeys(safe, False) if set(mines).isdisjoint(safe) else None

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares of the cases that may yet hold or fail."""
        live, on_unknown = self._cases.narrowed(known)
        return tuple([square for square, as_mine, as_safe in on_unknown if (as_mine | as_safe) & live])

    def machine(self, squares: Sequence[int], known: Known) -> tuple[Hashable, Advance]:
        """A state machine over the squares.

        Its state is how many more cases must hold, and the bit set of those that may.
        """
        wanted, undecided = self._remainder(known)
        turns = {square: turn for turn, square in enumerate(squares)}
        # By turn, as bit sets: the cases that a safe square and a mine would spoil, and those that end there.
        spoiled = [[0, 0] for _ in squares]
        ending = [0] * len(squares)
        for index, case in enumerate(map(self._as_layout, undecided)):
            ending[max(map(turns.__getitem__, case))] |= 1 << index
            for square, mine in case.items():
                spoiled[turns[square]][not mine] |= 1 << index

        def advance(state: tuple[int, int], turn: int, mine: int) -> tuple[int, int] | None:
            """The state once this turn's square is a mine or safe; None if the total can no longer be met."""
            wanted, live = state
            live &= ~spoiled[turn][mine]
            wanted -= (live & ending[turn]).bit_count()
            live &= ~ending[turn]
            return (wanted, live) if 0 <= wanted <= live.bit_count() else None

        return (wanted, (1 << len(undecided)) - 1), advance

    def clauses(self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> Iterator[Clause]:
        """Clauses with a variable for each open case, and a sequential counter of how many of them hold."""
        wanted, undecided = self._remainder(known)
        if wanted < 0:
            yield []
            return
        true = fresh()
        yield [true]
        at_least = [true] + [-true] * (wanted + 1)
        for case in map(self._as_layout, undecided):
            holding = fresh()
            literals = [variable[square] if mine else -variable[square] for square, mine in case.items()]
            yield [holding, *(-literal for literal in literals)]
            yield from ([-holding, literal] for literal in literals)
            after = [true] + [fresh() for _ in at_least[1:]]
            for fewer, before, now in zip(at_least, at_least[1:], after[1:], strict=False):
                yield from ([-before, now], [-fewer, -holding, now], [-now, before, holding], [-now, fewer])
            at_least = after
        yield from ([at_least[wanted]], [-at_least[wanted + 1]])
