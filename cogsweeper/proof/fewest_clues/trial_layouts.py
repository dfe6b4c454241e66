"""Trial layouts: the nearest thing to a true layout that satisfies a few facts with one square the other way."""

from collections.abc import Iterable, Sequence

from cogsweeper import limits
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.packing import greedy_packing, holdings
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.proof.knowledge import Knowledge


class Trials:
    """Works in place on what is known and on `mines`, a layout that fits, and always puts both back."""

    def __init__(self, knowledge: Knowledge, mines: Iterable[int]) -> None:
        self.knowledge, self.known = knowledge, knowledge.known
        self.mines = set(mines)
        self._trail: list[tuple[int, bool]] = []
        self._index: dict[int, list[Fact]] = {}

    def escape(
        self, facts: Sequence[Fact], assumed: Known, with_total: bool, budget: limits.Budget
    ) -> tuple[set[int], list[Fact]] | None:
        """The squares flipped and the other facts broken by a layout that escapes these facts; None if none can."""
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
        """Unlike `escape`, this is right whatever the unknown squares of `mines` hold."""
        try:
            return self._attempt(facts, assumed, with_total, budget)
        finally:
            self._undo(0)

    def _attempt(self, facts: Sequence[Fact], assumed: Known, with_total: bool, budget: limits.Budget) -> bool:
        for square, mine in assumed.items():
            self._set(square, mine)
        self._index = facts_by_square(facts, self.known)
        return self._search(facts, sorted(self._index) if with_total else None, budget)

    def _set(self, square: int, mine: bool) -> None:
        self._trail.append((square, square in self.mines))
        self.known[square] = mine
        (self.mines.add if mine else self.mines.discard)(square)

    def _undo(self, length: int) -> None:
        while len(self._trail) > length:
            square, was = self._trail.pop()
            del self.known[square]
            (self.mines.add if was else self.mines.discard)(square)

    def _search(self, facts: Sequence[Fact], scope: list[int] | None, budget: limits.Budget) -> bool:
        budget.spend(1 + len(facts) // 4)
        if not self._propagate(facts) or (scope is not None and self._is_overdrawn(facts)):
            return False
        square = self._square_to_change(facts, scope)
        if square is None:
            return True
        length, was = len(self._trail), square in self.mines
        for mine in (not was, was):
            self._set(square, mine)
            if self._search(facts, scope, budget):
                return True
            self._undo(length)
        return False

    def _propagate(self, facts: Sequence[Fact]) -> bool:
        for _, forced in consequences(facts, self._index, self.known):
            if forced is None:
                return False
            for square, mine in forced.items():
                self._set(square, mine)
        return True

    def _square_to_change(self, facts: Sequence[Fact], scope: list[int] | None) -> int | None:
        for fact in facts:
            if not fact.holds(self.mines):
                squares: Sequence[int] = fact.open_squares(self.known)
                if isinstance(fact, Count) and fact.weights is None:
                    surplus = len(self.mines.intersection(fact.squares)) > fact.totals[-1]
                    squares = [square for square in squares if (square in self.mines) == surplus] or squares
                return min(squares, key=self._entanglement)
        if scope is None:
            return None
        # The squares outside the facts take up the slack if they can; otherwise one inside must change.
        inside = [square for square in scope if square not in self.known]
        left, unknown = self._remaining()
        spare = left - len(self.mines.intersection(inside))
        if 0 <= spare <= unknown - len(inside):
            return None
        return min((square for square in inside if (square in self.mines) == (spare < 0)), key=self._entanglement)

    def _entanglement(self, square: int) -> int:
        return len(self.knowledge.by_square.get(square, ()))

    def _remaining(self) -> tuple[int, int]:
        assert self.knowledge.mines_left is not None
        placed = sum(self.known[square] for square, _ in self._trail)
        return self.knowledge.mines_left - placed, len(self.knowledge.unknown) - len(self._trail)

    def _is_overdrawn(self, facts: Sequence[Fact]) -> bool:
        left, unknown = self._remaining()
        return any(
            sum(holding.amount for holding in greedy_packing(holdings(facts, self.known, mine))) > available
            for mine, available in ((True, left), (False, unknown - left))
        )

    def _restore_total(self, scope: set[int]) -> None:
        surplus = sum(self.known[square] - was for square, was in self._trail)
        if surplus:
            outside = (s for s in self.knowledge.unknown if s not in self.known and s not in scope)
            movable = [square for square in outside if (square in self.mines) == (surplus > 0)]
            for square in sorted(movable, key=lambda square: (self._entanglement(square), square))[: abs(surplus)]:
                self._set(square, surplus < 0)
