"""A fact that lists its possibilities."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from cogsweeper.facts.bit_sets import indices_in, transposed
from cogsweeper.facts.fact import Fact, Known, Origin

LISTED_CASES = 300
"""A claim with at most so many cases is held as a list of them, and a larger one in some other form."""


class Demands(NamedTuple):
    """The cases that have a square as a mine, and those that have it as safe, as bit sets over the list of cases."""

    square: int
    as_mine: int
    as_safe: int


class Cases(Fact):
    """At least one case holds. A case is a pair of bit sets over `scope`: its mines, and its safe squares.

    Questions are answered for all the cases at once, from each square's `Demands`, so they cost as much as the scope is
    large however many cases there are.
    """

    __slots__ = ("_demands", "_watched", "cases", "trigger")

    def __init__(self, origin: Origin, cases: Iterable[Known], trigger: int | None = None) -> None:
        """With a `trigger`, the fact applies only if that square is a mine."""
        listed = list(cases)
        if trigger is not None:
            listed.append({trigger: False})
        self.origin = origin
        self.trigger = trigger
        self.scope = tuple(sorted(set().union(*listed)))
        bit_of = {square: 1 << index for index, square in enumerate(self.scope)}
        self.cases = sorted({_as_bits(case, bit_of) for case in listed})
        self._demands: list[Demands] | None = None
        self._watched: list[tuple[int, bool]] | None = None
        """What would spoil the case that last showed that the trigger may be a mine."""

    @property
    def demands(self) -> list[Demands]:
        """What the cases ask of each square of the scope. It is worked out when it is first needed."""
        if self._demands is None:
            as_mine = transposed([mines for mines, _ in self.cases], len(self.scope))
            as_safe = transposed([safe for _, safe in self.cases], len(self.scope))
            self._demands = list(map(Demands, self.scope, as_mine, as_safe))
        return self._demands

    def narrowed(self, known: Known) -> tuple[int, list[Demands]]:
        """The cases that can still hold, as a bit set, and the demands on the squares that are still unknown."""
        spoiled = 0
        on_unknown = []
        for demands in self.demands:
            mine = known.get(demands.square)
            if mine is None:
                on_unknown.append(demands)
            else:
                spoiled |= demands.as_safe if mine else demands.as_mine
        every_case = (1 << len(self.cases)) - 1
        return every_case & ~spoiled, on_unknown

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
        return [self.scope[index] for index in indices_in(bits)]

    def holding(self, mines: Collection[int]) -> int:
        """The cases that a whole layout matches, as a bit set."""
        spoiled = 0
        for square, as_mine, as_safe in self.demands:
            spoiled |= as_safe if square in mines else as_mine
        every_case = (1 << len(self.cases)) - 1
        return every_case & ~spoiled

    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout, given as its mines, matches at least one case."""
        return (self.trigger is not None and self.trigger not in mines) or self.holding(mines) != 0

    def allows_a_mine(self, known: Known) -> bool:
        """Whether the trigger's square may be a mine.

        A search asks this over and over, and the case that allowed it last time nearly always still does. So that case
        is watched, as a SAT solver watches a literal.
        """
        if self._watched is not None and known.items().isdisjoint(self._watched):
            return True
        live, _ = self.narrowed(known)
        for square, _, as_safe in self.demands:
            if square == self.trigger:
                live &= ~as_safe
        if live:
            mines, safe = self.cases[live.bit_length() - 1]
            self._watched = [(square, False) for square in self.members(mines)]
            self._watched += [(square, True) for square in self.members(safe)]
        return live != 0

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The unknown squares on which all the cases that can still hold agree; None if no case can."""
        if self.trigger is not None and not known.get(self.trigger):
            return {} if self.trigger in known or self.allows_a_mine(known) else {self.trigger: False}
        live, on_unknown = self.narrowed(known)
        if not live:
            return None
        mines = [square for square, as_mine, _ in on_unknown if as_mine & live == live]
        safe = [square for square, _, as_safe in on_unknown if as_safe & live == live]
        return dict.fromkeys(mines, True) | dict.fromkeys(safe, False)

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares in the cases that can still hold; none once one case does hold."""
        if self.trigger is not None and known.get(self.trigger) is False:
            return ()
        live, on_unknown = self.narrowed(known)
        undecided = 0
        mentioned = []
        for square, as_mine, as_safe in on_unknown:
            if asking := (as_mine | as_safe) & live:
                undecided |= asking
                mentioned.append(square)
        return tuple(mentioned) if undecided == live else ()

    def worth_flipping(self, mines: Collection[int], known: Known) -> Sequence[int]:
        """The squares in which the layout differs from the nearest of the cases that can still hold."""
        live, on_unknown = self.narrowed(known)
        spoiling = {square: as_safe if square in mines else as_mine for square, as_mine, as_safe in on_unknown}
        within = [live]  # The cases that differ in no square so far, in at most one, in at most two, and so on.
        for spoiled in spoiling.values():
            if spoiled & live:
                within = [cases & ~spoiled | fewer for fewer, cases in pairwise([0, *within, live])]
        nearest = next(filter(None, within))
        return [square for square, spoiled in spoiling.items() if spoiled & nearest]


def _as_bits(case: Known, bit_of: Mapping[int, int]) -> tuple[int, int]:
    """A case's mines and its safe squares, as bit sets."""
    bits = list(map(bit_of.__getitem__, case))
    mines = sum(compress(bits, case.values()))
    return mines, sum(bits) - mines
