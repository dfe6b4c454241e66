"""Whether some layout other than the solution fits a choice of clues."""

from collections.abc import Collection
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Known
from cogsweeper.puzzles.clues import Clues
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.sat.oracle import Oracle


class Rivals:
    """One SAT solver takes every question, and so keeps what it learns about the rules and the total."""

    def __init__(self, clues: Clues, budget: limits.Budget) -> None:
        self.clues, self.budget, bare = clues, budget, clues.bare
        self._oracle = Oracle(bare.facts, bare.known, bare.unknown, budget)
        if bare.mines_left is not None:
            self._oracle.bound_mines(bare.mines_left, bare.mines_left, is_tight=True)
        self._oracle.exclude({square: square in clues.mines for square in bare.unknown})

    def find(self, shown: Collection[int], assumed: Known) -> frozenset[int] | None:
        """Raises OverBudgetError when that is undecided."""
        facts = [self.clues.fact(place) for place in shown]
        self._oracle.offer(facts)
        # A rival is most often the solution with a few mines moved.
        self._oracle.prefer({square: square in self.clues.mines for square in self._oracle.squares})
        return self._oracle.solve({**self.clues.uncovered_by(shown), **assumed}, facts, limits.RIVAL_CONFLICTS)

    def is_unique(self, shown: Collection[int]) -> bool | None:
        """None if neither the solver nor counting can tell."""
        with suppress(OverBudgetError):
            return self.find(shown, {}) is None
        self.budget.spend(limits.RIVAL_CONFLICTS)
        found = Assessment(self.clues.showing(shown))
        if len(found.certain) == len(found.position.in_question):
            return True
        return False if found.complete else None
