"""The arrangements that have one square the other way, and fit only some of a position's clues."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, facts_by_square
from cogsweeper.grading.citations import THE_TOTAL, Citation
from cogsweeper.solver.sat.oracle import Oracle
from cogsweeper.solver.survey import CORE_CONFLICTS, solve

_FACTS_A_UNIT_OF_WORK = 20  # in a call of the SAT solver, which is far quicker than a count


class Counterexamples:
    """Tests reasons for one claim. The rules, the uncovered squares and the right flags are always in force.

    Each method raises OverBudgetError rather than give an answer that it is not sure of.
    """

    def __init__(self, position: Position, right_flags: Collection[int], square: int, is_mine: bool) -> None:
        """The claim is that the `square` is a mine, or that it is safe. The position must be a possible one."""
        self.position = position
        self.square = square
        self.budget = limits.Budget(limits.GRADE_WORK)
        self._right_flags = dict.fromkeys(right_flags, True)
        self._other_way = {square: not is_mine}

    def allowed_by(self, cited: Collection[Citation]) -> frozenset[int] | None:
        """An arrangement that fits what is cited and refutes the claim. None if the claim follows.

        It is given as its mined squares, together with the true options of any unknowns.
        """
        return solve(self._citing(cited))

    def scope_of(self, citation: Citation) -> set[int]:
        """The squares and options that a clue still depends on. The total is taken to have none."""
        return {each for fact in self._clue_facts.get(citation, ()) for each in fact.scope}

    def are_ruled_out_by(self, cited: Collection[Citation]) -> bool:
        """Whether the claim follows from what is cited. A search may ask this many times, within the `budget`."""
        facts = [fact for citation in cited for fact in self._clue_facts.get(citation, ())]
        self.budget.spend(len(facts) // _FACTS_A_UNIT_OF_WORK)
        if self._oracle.solve(self._other_way, facts, CORE_CONFLICTS) is None:
            return True
        return THE_TOTAL in cited and solve(self._citing(cited), self.budget) is None

    @cached_property
    def citable(self) -> list[Citation]:
        """The clues that still say something, the nearest to the square first, and then the total if there is one."""
        problem = self._without_total
        facts_at = facts_by_square(problem.facts, problem.known)
        reached = dict.fromkeys(facts_at.get(self.square, ()))
        waiting = list(reached)
        for fact in waiting:  # The list grows as the search spreads.
            for square in fact.scope:
                unreached = [other for other in facts_at.pop(square, ()) if other not in reached]
                reached.update(dict.fromkeys(unreached))
                waiting += unreached
        connected = [fact.origin.clue for fact in reached if fact.origin.clue is not None]
        clues = list(dict.fromkeys([*connected, *self._clue_facts]))
        return clues if self.position.total is None else [*clues, THE_TOTAL]

    def _citing(self, cited: Collection[Citation]) -> Problem:
        """The problem of finding a counterexample that fits what is cited."""
        problem = self._with_total if THE_TOTAL in cited else self._without_total
        places = {None, *cited}
        facts = [fact for fact in problem.facts if fact.origin.clue in places]
        return replace(problem.knowing({**problem.known, **self._other_way}), facts=facts)

    @cached_property
    def _with_total(self) -> Problem:
        return self._problem_of(self.position)

    @cached_property
    def _without_total(self) -> Problem:
        """It is compiled by itself, since a rule such as that of equal shares says less when the total is unknown."""
        return self._problem_of(replace(self.position, total=None))

    def _problem_of(self, position: Position) -> Problem:
        """The position's facts with the right flags as mines, less the clues that have nothing left to say."""
        problem = problem_of(position)
        problem = problem.knowing({**problem.known, **self._right_flags})
        facts = [fact for fact in problem.facts if fact.origin.clue is None or fact.open_squares(problem.known)]
        return replace(problem, facts=facts)

    @cached_property
    def _clue_facts(self) -> dict[Citation, list[Fact]]:
        by_place: dict[Citation, list[Fact]] = {}
        for fact in self._without_total.facts:
            if fact.origin.clue is not None:
                by_place.setdefault(fact.origin.clue, []).append(fact)
        return by_place

    @cached_property
    def _oracle(self) -> Oracle:
        """A SAT solver that holds the rules, and in which each call says which clues apply."""
        problem = self._without_total
        rules = [fact for fact in problem.facts if fact.origin.clue is None]
        unknowns = sorted({self.square, *facts_by_square(problem.facts, problem.known)})
        oracle = Oracle(rules, problem.known, unknowns, self.budget)
        oracle.offer(fact for facts in self._clue_facts.values() for fact in facts)
        return oracle
