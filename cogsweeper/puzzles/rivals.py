"""Whether some layout other than the solution fits a choice of clues."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Known
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.kernels.speed import are_compiled
from cogsweeper.puzzles.clues import Clues
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.sat.oracle import Oracle
from cogsweeper.solver.survey import survey_by_short_count

_CONFLICTS_PER_QUESTION = 10_000
"""Past this, counting is tried instead."""


class Rivals:
    """Looks for rivals: layouts other than the solution that fit some of its clues.

    One SAT solver takes every question, and so keeps what it learns about the rules and the total.
    """

    def __init__(self, clues: Clues, budget: limits.Budget) -> None:
        self.clues = clues
        self.budget = budget
        bare = clues.bare
        self._oracle = Oracle(bare.facts, bare.known, bare.unknown, budget)
        if bare.mines_left is not None:
            self._oracle.bound_mines(bare.mines_left, bare.mines_left, is_tight=True)
        self._oracle.exclude({square: square in clues.mines for square in clues.sought})

    def find(self, shown: Collection[int], assumed: Known) -> frozenset[int] | None:
        """The mines of a rival that fits the `shown` clues and the `assumed` squares; None if there is none.

        Raises OverBudgetError when that is undecided.
        """
        facts = [self.clues.fact(place) for place in shown]
        self._oracle.offer(facts)
        # A rival is most often the solution with a few mines moved.
        self._oracle.prefer({square: square in self.clues.mines for square in self._oracle.squares})
        return self._oracle.solve({**self.clues.uncovered_by(shown), **assumed}, facts, _CONFLICTS_PER_QUESTION)

    def _is_unique_by_counting(self, shown: Collection[int]) -> bool:
        """Raises OverBudgetError unless the count is quick."""
        bare = self.clues.bare
        problem = replace(bare, facts=[*bare.facts, *map(self.clues.fact, shown)])
        problem = problem.knowing({**bare.known, **self.clues.uncovered_by(shown)})
        return len(survey_by_short_count(problem).certain) == len(problem.unknown)

    def is_unique(self, shown: Collection[int]) -> bool | None:
        """Whether these clues leave just one solution; None if neither the SAT solver nor counting can tell."""
        # The SAT solver is slow to add up the sizes of groups, which the compiled count does well.
        has_groups = any(isinstance(self.clues.fact(place), GroupSize) for place in shown)
        if has_groups and are_compiled() and not self.clues.full.options:
            with suppress(OverBudgetError):
                return self._is_unique_by_counting(shown)
        with suppress(OverBudgetError):
            return self.find(shown, {}) is None
        self.budget.spend(_CONFLICTS_PER_QUESTION)
        found = Assessment(self.clues.showing(shown))
        if found.position.rules.has_extra_mines:
            problem = found.survey.problem
            is_settled = found.survey.certain.keys() >= set(filter(is_counted, problem.unknown))
        else:
            is_settled = len(found.certain) == len(found.position.in_question)
        if is_settled:
            return True
        return False if found.complete else None
