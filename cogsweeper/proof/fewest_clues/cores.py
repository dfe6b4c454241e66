"""Shrinking facts that cannot all hold to a set from which none can be left out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.survey import solve


def shrunk(facts: Sequence[Fact], fails: Callable[[list[Fact]], bool], kept: Sequence[Fact] = ()) -> list[Fact]:
    """Junker's QuickXplain. Earlier facts are preferred; `kept` facts always apply and are not returned."""

    def needed(base: list[Fact], candidates: list[Fact], base_is_new: bool) -> list[Fact]:
        if not candidates or (base_is_new and fails(base)):
            return []
        if len(candidates) == 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        from_second = needed(base + first, second, True)
        return needed(base + from_second, first, bool(from_second)) + from_second

    return needed(list(kept), list(facts), True)


class ExactTest:
    """Whether some facts cannot hold. An undecided set is taken to hold, which never makes a proof wrong."""

    def __init__(self, problem: Problem, assumed: Known, with_total: bool) -> None:
        self.base = replace(problem.knowing({**problem.known, **assumed}), total=problem.total if with_total else None)
        self.budget = limits.Budget(limits.SHRINKING_WORK)
        self.was_undecided = False

    def __call__(self, facts: list[Fact]) -> bool:
        try:
            return solve(replace(self.base, facts=facts), self.budget) is None
        except OverBudgetError:
            self.was_undecided = True
            return False


class CoreFinder:
    """Cores from the SAT solver, which is far quicker than `ExactTest` unless the total makes it count."""

    def __init__(
        self, problem: Problem, with_total: bool, budget: limits.Budget, calls: limits.Budget | None = None
    ) -> None:
        """`budget` counts the solver's conflicts, and `calls` the dearer work of a rule about the whole board."""
        from cogsweeper.solver.sat.oracle import Oracle

        self.facts = list(problem.facts)
        tied = sorted({square for fact in self.facts for square in fact.scope if square not in problem.known})
        squares = problem.unknown if with_total else tied
        self._calls, self._price = calls, len(squares) ** 2 // 100 if any(f.is_global for f in self.facts) else 0
        self._pay(5)
        self.oracle = Oracle(self.facts, problem.known, squares, budget, optional=True)
        if with_total and problem.mines_left is not None:
            self.oracle.bound_mines(problem.mines_left, problem.mines_left)

    def _pay(self, calls: int = 1) -> None:
        if self._calls and self._price:
            self._calls.spend(calls * self._price)

    def core(self, assumed: Known) -> list[Fact] | None:
        """Facts that rule the assumption out, not yet minimal; None if it is possible."""
        self._pay()
        if self.oracle.solve(assumed, self.facts, limits.CORE_CONFLICTS) is not None:
            return None
        return self.oracle.blamed(self.facts)

    def minimal(self, core: list[Fact], assumed: Known) -> list[Fact]:
        """Rules about the whole board make the longest arguments, so they are the first to be tried without."""
        for fact in sorted(core, key=lambda fact: not fact.is_global):
            if fact in core:
                rest = [other for other in core if other is not fact]
                with suppress(OverBudgetError):
                    self._pay()
                    if self.oracle.solve(assumed, rest, limits.CORE_CONFLICTS // 10) is None:
                        core = self.oracle.blamed(rest)
        return core
