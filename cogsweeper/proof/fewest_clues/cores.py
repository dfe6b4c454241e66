"""Shrinking facts that cannot all hold to a set from which none can be left out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.survey import CORE_CONFLICTS, solve

SHRINKING_WORK = 200_000
"""Facts and conflicts, over all the subsets that are tried for one proof or conflict."""
_SQUARE_PAIRS_PER_WORK = 100
"""Under a rule about the whole board, a call of the solver on n squares costs n * n divided by this."""
_CALLS_PER_ENCODING = 5
"""Building the solver's clauses costs about as much as this many calls."""
_CONFLICTS_TO_DROP_A_FACT = CORE_CONFLICTS // 10
_Item = TypeVar("_Item")


def shrunk(facts: Sequence[_Item], fails: Callable[[list[_Item]], bool], kept: Sequence[_Item] = ()) -> list[_Item]:
    """Some of `facts` for which `fails` is still true, and of which none can be left out, by Junker's QuickXplain.

    Earlier facts are preferred. The `kept` facts are always included in the test, and are not returned.
    """

    def needed(base: list[_Item], candidates: list[_Item], base_is_new: bool) -> list[_Item]:
        """The candidates that must be added to `base` for it to fail. Only a base that is new is tested by itself."""
        if not candidates or (base_is_new and fails(base)):
            return []
        if len(candidates) == 1:
            return candidates
        middle = len(candidates) // 2
        first = candidates[:middle]
        second = candidates[middle:]
        from_second = needed(base + first, second, base_is_new=True)
        from_first = needed(base + from_second, first, base_is_new=bool(from_second))
        return from_first + from_second

    return needed(list(kept), list(facts), base_is_new=True)


class ExactTest:
    """A function of some facts that says whether they cannot all hold, given the `assumed` squares.

    Facts for which the work runs out are taken to hold, which never makes a proof wrong.
    """

    def __init__(self, problem: Problem, assumed: Known, with_total: bool) -> None:
        assuming = problem.knowing({**problem.known, **assumed})
        self.base = replace(assuming, total=problem.total if with_total else None)
        self.budget = limits.Budget(SHRINKING_WORK)
        self.was_undecided = False

    def __call__(self, facts: list[Fact]) -> bool:
        try:
            return solve(replace(self.base, facts=facts), self.budget) is None
        except OverBudgetError:
            self.was_undecided = True
            return False


class CoreFinder:
    """Finds unsatisfiable cores with the SAT solver, which is far quicker than `ExactTest` unless the total is used."""

    def __init__(
        self, problem: Problem, with_total: bool, budget: limits.Budget, calls: limits.Budget | None = None
    ) -> None:
        """`budget` counts the solver's conflicts, and `calls` the dearer work of a rule about the whole board."""
        from cogsweeper.solver.sat.oracle import Oracle

        self.facts = list(problem.facts)
        tied = sorted({square for fact in self.facts for square in fact.scope if square not in problem.known})
        squares = problem.unknown if with_total else tied
        self._calls = calls
        self._encoded = set(self.facts)
        self._open_squares = set(squares)
        self._pay(_CALLS_PER_ENCODING)
        self.oracle = Oracle(self.facts, problem.known, squares, budget, optional=True)
        if with_total and problem.mines_left is not None:
            self.oracle.bound_mines(problem.mines_left, problem.mines_left)

    def carry_on(self, problem: Problem) -> bool:
        """Turns to a later stage of the same problem, keeping all that the solver has learned.

        It returns False, and changes nothing, if that has a fact which this one did not.
        """
        if not self._encoded.issuperset(problem.facts):
            return False
        self.facts = list(problem.facts)
        for square in sorted(self._open_squares.intersection(problem.known)):
            self.oracle.settle(square, problem.known[square])
            self._open_squares.remove(square)
        return True

    def _pay(self, calls: int = 1) -> None:
        """Charges so many calls of the solver to the allowance for rules about the whole board."""
        price = len(self._open_squares) ** 2 // _SQUARE_PAIRS_PER_WORK
        if self._calls and price and any(fact.is_global for fact in self.facts):
            self._calls.spend(calls * price)

    def core(self, assumed: Known) -> list[Fact] | None:
        """Facts that rule the assumption out, not yet minimal; None if it is possible."""
        self._pay()
        if self.oracle.solve(assumed, self.facts, CORE_CONFLICTS) is not None:
            return None
        return self.oracle.blamed(self.facts)

    def minimal(self, core: list[Fact], assumed: Known) -> list[Fact]:
        """A part of `core` that still rules the assumption out, with every fact dropped that could be shown to be
        spare.

        Rules about the whole board make the longest arguments, so they are the first to be tried without.
        """
        for fact in sorted(core, key=lambda fact: not fact.is_global):
            with suppress(OverBudgetError):
                core = self._without(fact, core, assumed)
        return core

    def minimal_within(self, core: list[Fact], assumed: Known, conflicts: int) -> tuple[list[Fact], bool]:
        """As `minimal`, but it stops after about so many conflicts. It also says whether every fact was decided."""
        budget = self.oracle.budget
        stop_at = budget.left - conflicts
        is_minimal = True
        for fact in sorted(core, key=lambda fact: not fact.is_global):
            if budget.left < stop_at:
                return core, False
            try:
                core = self._without(fact, core, assumed)
            except OverBudgetError:
                is_minimal = False
        return core, is_minimal

    def _without(self, fact: Fact, core: list[Fact], assumed: Known) -> list[Fact]:
        """A part of the core that does without this fact, or else the whole of it. May raise OverBudgetError."""
        if fact not in core:
            return core
        rest = [other for other in core if other is not fact]
        self._pay()
        is_spare = self.oracle.solve(assumed, rest, _CONFLICTS_TO_DROP_A_FACT) is None
        return self.oracle.blamed(rest) if is_spare else core
