"""The network of a position: a node for each covered square, and an observed child for each clue or rule.

Uncovered squares are known and the numbers under covered squares are unobserved, so neither has a node.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Condition
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.sampling.unsampled import Reals


@dataclass(frozen=True, eq=False)
class Observation:
    """The observed node for one fact. Its `parents` are the fact's unknown squares."""

    fact: Fact
    known: Known
    parents: tuple[int, ...]
    failure_weight: float
    """The likelihood of what was seen if the fact fails, against 1 if it holds."""

    @cached_property
    def as_sum(self) -> tuple[list[int], list[bool]] | None:
        """If it is a plain sum: each parent's weight, and whether it holds at each sum from the lowest up."""
        if not isinstance(self.fact, Count) or not self.fact.applies(self.known):
            return None
        weights, allowed = self.fact.terms(self.known)
        span = sum(map(abs, weights.values()))
        return [weights[square] for square in self.parents], [bool(allowed >> total & 1) for total in range(span + 1)]

    @cached_property
    def holds(self) -> "np.typing.NDArray[np.bool_]":
        """Whether the fact holds, with an axis for each parent."""
        if 2 ** len(self.parents) > limits.NETWORK_CLIQUE:
            raise OverBudgetError("one fact is about too many squares for a table")
        if isinstance(self.fact, Condition):
            return self._table_by_machine(self.fact)
        axes = dict(zip(self.parents, np.indices((2,) * len(self.parents), sparse=True), strict=True))
        table = np.zeros((2,) * len(self.parents), dtype=bool)
        if isinstance(self.fact, Cases):
            for mines, safe in self.fact.live_cases(self.known):
                case = dict.fromkeys(self.fact.members(mines), 1) | dict.fromkeys(self.fact.members(safe), 0)
                table[tuple(case.get(square, slice(None)) for square in self.parents)] = True
            return table
        assert isinstance(self.fact, Count)
        states = {square: axes.get(square, self.known.get(square, False)) for square in self.fact.scope}
        weights = self.fact.weights or (1,) * len(self.fact.squares)
        total = sum(weight * states[square] for square, weight in zip(self.fact.squares, weights, strict=True))
        table |= np.isin(total, self.fact.totals)
        if self.fact.trigger is not None:
            table |= states[self.fact.trigger[0]] != self.fact.trigger[1]
        return table

    def _table_by_machine(self, fact: Condition) -> "np.typing.NDArray[np.bool_]":
        """Whether a condition holds for each layout of the parents, with an axis for each, by running its state
        machine.
        """
        start, advance = fact.machine(self.parents, self.known)

        @cache
        def table(state: Hashable | None, turn: int) -> "np.typing.NDArray[np.bool_]":
            """Whether the condition holds for each layout of the parents from this turn on, starting in this state."""
            if state is None or turn == len(self.parents):
                return np.full((2,) * (len(self.parents) - turn), state is not None)
            return np.stack([table(advance(state, turn, mine), turn + 1) for mine in (0, 1)])

        return table(start, 0)

    @property
    def likelihood(self) -> Reals:
        """The chance of what was seen under each layout of the parents, scaled so that none is above 1."""
        return np.where(self.holds, 1.0, self.failure_weight) / max(self.failure_weight, 1.0)


@dataclass(frozen=True)
class BayesNetwork:
    problem: Problem
    observations: list[Observation]

    @property
    def squares(self) -> list[int]:
        """The unknown squares, each of which is a node."""
        return list(self.problem.unknown)

    @property
    def density(self) -> float:
        """A square's prior chance of a mine. With a total any value gives the same odds; this one scales well."""
        left = self.problem.mines_left
        if left is None:
            return self.problem.position.density or 0.5
        return (left + 0.5) / (len(self.problem.unknown) + 1)


def require_no_unknowns(position: Position, lack: str) -> None:
    """Raises InputError if the rules have unknowns. `lack` starts the message, and is followed by `for ...`."""
    if position.options:
        unknowns = ", ".join(position.rules.unknowns)
        raise InputError(f"{lack} for these rules' unknowns ({unknowns}); `cogsweeper explain --odds` gives the odds")


def network_of(problem: Problem, failure_weights: Mapping[Fact, float] | None = None) -> BayesNetwork:
    """The problem's Bayesian network. Only facts in `failure_weights` may fail, and then have that likelihood.

    A fact that no longer depends on any square is left out, true or not. Raises InputError for a rule about the whole
    board, and OverBudgetError for too many squares.
    """
    require_no_unknowns(problem.position, "a Bayesian network has a node for each square, and none")
    if len(problem.unknown) > limits.NETWORK_SQUARES:
        raise OverBudgetError(f"a network may have at most {limits.NETWORK_SQUARES:,} covered squares")
    observations = []
    for fact in problem.facts:
        parents = tuple(square for square in fact.scope if square not in problem.known)
        if isinstance(fact, Condition):
            parents = fact.open_squares(problem.known)
        if parents and fact.is_global:
            assert fact.origin.rule is not None
            rule = problem.position.rules.quote(fact.origin.rule)
            raise InputError(
                f'the rule "{rule}" is about the whole board at once, so it has no table in '
                "a Bayesian network; `cogsweeper explain --odds` gives the odds"
            )
        if parents and fact.open_squares(problem.known):
            observations.append(Observation(fact, problem.known, parents, (failure_weights or {}).get(fact, 0.0)))
    return BayesNetwork(problem, observations)
