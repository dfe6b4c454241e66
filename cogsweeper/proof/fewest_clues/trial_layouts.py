"""Trial layouts: the nearest thing to a true layout that satisfies a few facts with one square the other way."""

from collections.abc import Iterable, Sequence

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.packing import greedy_packing, holdings
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.proof.knowledge import Knowledge

_FACTS_PER_WORK = 4


class Trials:
    """Searches for trial layouts by backtracking from `mines`, a layout that fits.

    It works in place on that layout and on what is known, and always puts both back.
    """

    def __init__(self, knowledge: Knowledge, mines: Iterable[int]) -> None:
        self.knowledge = knowledge
        self.known = knowledge.known
        self.mines = set(mines)
        self._trail: list[tuple[int, bool]] = []
        """The squares that have been set, in order, each with whether it was a mine before."""
        self._index: dict[int, list[Fact]] = {}
        self._work_a_step = 1

    def escape(
        self, facts: Sequence[Fact], assumed: Known, with_total: bool, budget: limits.Budget
    ) -> tuple[set[int], list[Fact]] | None:
        """Looks for a layout that meets these facts with the `assumed` squares as given; None if there is none.

        Returns the squares in which it differs from `mines`, and the other facts that it breaks.
        """
        try:
            if not self._attempt(facts, assumed, with_total, budget):
                return None
            if with_total:
                self._restore_total({square for fact in facts for square in fact.scope})
            flips = {square for square, was in self._trail if self.known[square] != was}
            return flips, [fact for fact in self.knowledge.overlapping(flips) if not fact.holds(self.mines)]
        finally:
            self._undo(0)

    def can_escape(self, facts: Sequence[Fact], assumed: Known, with_total: bool, budget: limits.Budget) -> bool:
        """Whether any layout meets these facts with the `assumed` squares as given.

        Unlike `escape`, this is right whatever the unknown squares of `mines` hold.
        """
        try:
            return self._attempt(facts, assumed, with_total, budget)
        finally:
            self._undo(0)

    def _attempt(self, facts: Sequence[Fact], assumed: Known, with_total: bool, budget: limits.Budget) -> bool:
        """Sets the `assumed` squares and then others until the facts hold, and returns whether that succeeded."""
        for square, mine in assumed.items():
            self._set(square, mine)
        self._index = facts_by_square(facts, self.known)
        self._work_a_step = 1 + sum(fact.effort for fact in facts) // _FACTS_PER_WORK
        return self._search(facts, facts, sorted(self._index) if with_total else None, budget)

    def _set(self, square: int, mine: bool) -> None:
        """Makes a square known, as a mine or as safe, in a way that `_undo` can take back."""
        self._trail.append((square, square in self.mines))
        self.known[square] = mine
        self._place(square, mine)

    def _place(self, square: int, mine: bool) -> None:
        if mine:
            self.mines.add(square)
        else:
            self.mines.discard(square)

    def _undo(self, length: int) -> None:
        """Takes back the latest settings, until only `length` are left."""
        while len(self._trail) > length:
            square, was = self._trail.pop()
            del self.known[square]
            self._place(square, was)

    def _search(
        self, facts: Sequence[Fact], changed: Sequence[Fact], scope: list[int] | None, budget: limits.Budget
    ) -> bool:
        """Sets more squares until the facts hold, and returns whether that succeeded.

        Only the `changed` facts may have something new to settle. `scope` is the facts' unknown squares if the total
        must be met too, and else None.
        """
        budget.spend(self._work_a_step)
        if not self._propagate(changed) or (scope is not None and self._is_overdrawn(facts)):
            return False
        square = self._square_to_change(facts, scope)
        if square is None:
            return True
        length = len(self._trail)
        was = square in self.mines
        for mine in (not was, was):
            self._set(square, mine)
            if self._search(facts, self._index[square], scope, budget):
                return True
            self._undo(length)
        return False

    def _propagate(self, facts: Sequence[Fact]) -> bool:
        """Sets every square that single facts force. Returns False if one of the facts fails."""
        for _, forced in consequences(facts, self._index, self.known):
            if forced is None:
                return False
            for square, mine in forced.items():
                self._set(square, mine)
        return True

    def _square_to_change(self, facts: Sequence[Fact], scope: list[int] | None) -> int | None:
        """The unknown square to flip next, to mend the first broken fact or the total; None if all of them hold."""
        for fact in facts:
            if not fact.holds(self.mines):
                return min(fact.worth_flipping(self.mines, self.known), key=self._fact_count)
        if scope is None:
            return None
        # The squares outside the facts take up the slack if they can; otherwise one inside must change.
        inside = [square for square in scope if square not in self.known and is_counted(square)]
        left, unknown = self._remaining()
        spare = left - len(self.mines.intersection(inside))
        if 0 <= spare <= unknown - len(inside):
            return None
        return min((square for square in inside if (square in self.mines) == (spare < 0)), key=self._fact_count)

    def _fact_count(self, square: int) -> int:
        """How many local facts are about this square."""
        return len(self.knowledge.by_square.get(square, ()))

    def _remaining(self) -> tuple[int, int]:
        """The numbers of mines and of unknown squares that are left, after the squares set in this trial."""
        assert self.knowledge.mines_left is not None
        states = [self.known[square] for square, _ in self._trail if is_counted(square)]
        return self.knowledge.mines_left - sum(states), self.knowledge.room_left - len(states)

    def _is_overdrawn(self, facts: Sequence[Fact]) -> bool:
        """Whether separate facts need more mines, or more safe squares, than are left."""
        left, unknown = self._remaining()
        for of_mines, available in ((True, left), (False, unknown - left)):
            packing = greedy_packing(holdings(facts, self.known, of_mines))
            if sum(holding.amount for holding in packing) > available:
                return True
        return False

    def _restore_total(self, scope: set[int]) -> None:
        """Flips unknown squares outside `scope`, those in the fewest facts first, until the total is right again."""
        surplus = sum(self.known[square] - was for square, was in self._trail if is_counted(square))
        if not surplus:
            return
        outside = (square for square in self.knowledge.unknown if square not in self.known and square not in scope)
        movable = [square for square in outside if is_counted(square) and (square in self.mines) == (surplus > 0)]
        movable.sort(key=lambda square: (self._fact_count(square), square))
        for square in movable[: abs(surplus)]:
            self._set(square, surplus < 0)
