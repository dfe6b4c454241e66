"""Whether some layout other than the solution fits a choice of clues."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import product

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.puzzles.clues import Clues
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.effort import is_brief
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
        self._barred_by: dict[tuple[int, int], Fact] = {}
        """For moving a mine from one square to another, a fact that this breaks. It is barred while that is shown."""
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

    def _can_move_a_mine(self, shown: Collection[int]) -> bool:
        """Whether moving one mine makes a rival. It mostly does where rivals are many, and so are slow to count."""
        clues = self.clues
        seen = clues.uncovered_by(shown)
        hidden = [square for square in clues.bare.unknown if square not in seen]
        mines = [square for square in hidden if square in clues.mines]
        safe = [square for square in hidden if square not in clues.mines]
        facts = dict.fromkeys((*map(clues.fact, shown), *clues.bare.facts))
        for move in product(mines, safe):
            if self._barred_by.get(move) in facts:
                continue
            layout = clues.mines.symmetric_difference(move)
            touched = (fact for fact in facts if move[0] in fact.scope or move[1] in fact.scope)
            broken = next((fact for fact in touched if not fact.holds(layout)), None)
            if broken is None:
                return True
            self._barred_by[move] = broken
        return False

    def _is_unique_by_counting(self, shown: Collection[int]) -> bool:
        """Raises OverBudgetError unless the count is quick."""
        bare = self.clues.bare
        problem = replace(bare, facts=[*bare.facts, *map(self.clues.fact, shown)])
        problem = problem.knowing({**bare.known, **self.clues.uncovered_by(shown)})
        return len(survey_by_short_count(problem).certain) == len(problem.unknown)

    def is_unique(self, shown: Collection[int]) -> bool | None:
        """Whether these clues leave just one solution; None if neither the SAT solver nor counting can tell."""
        # The SAT solver is slow to add up the sizes of groups, which the sweeping kernel does well.
        has_groups = any(isinstance(self.clues.fact(place), GroupSize) for place in shown)
        if has_groups and not is_brief() and not self.clues.full.options:
            with suppress(OverBudgetError):
                return not self._can_move_a_mine(shown) and self._is_unique_by_counting(shown)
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
