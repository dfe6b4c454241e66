"""How many of some cases hold, as the ships of one size in a fleet are counted."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence

from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Advance, Clause, Condition
from cogsweeper.facts.fact import Known, Origin


class CaseCount(Condition):
    """Exactly `total` of the cases hold. A case gives some squares as mines and some as safe."""

    __slots__ = ("_cases", "total")

    def __init__(self, origin: Origin, cases: list[dict[int, bool]], total: int) -> None:
        self.origin, self.total, self.trigger = origin, total, None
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
        return self._remainder({square: square in mines for square in self.scope})[0] == 0

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares settled because every open case must hold, or none may; None if the total fails."""
        wanted, undecided = self._remainder(known)
        if not 0 <= wanted <= len(undecided):
            return None
        answers: list[tuple[int, bool]] = []
        if wanted == len(undecided):
            answers = [answer for case in undecided for answer in self._as_layout(case).items()]
        elif wanted == 0:
            one_short = (self._as_layout(case) for case in undecided if (case[0] | case[1]).bit_count() == 1)
            answers = [(square, not mine) for case in one_short for square, mine in case.items()]
        settled = dict(answers)
        return settled if len(settled) == len(set(answers)) else None

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares of the cases that may yet hold or fail."""
        return tuple(sorted({square for case in self._remainder(known)[1] for square in self._as_layout(case)}))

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
