"""A population of weighted layouts in the making, which all decide one variable after another."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.solver.sampling.trellises import Move
from cogsweeper.solver.sampling.unsampled import Reals
from cogsweeper.solver.sampling.variables import Integers, Variable

RUNS = 32
"""Particles are copied only within a run, so the runs are independent."""
_LEAST_EFFECTIVE_SHARE = 0.4
"""The particles are drawn afresh once their uneven weights make them worth less than this share of their number."""


class _Step(NamedTuple):
    """What the particles did at one variable."""

    variable: Variable
    parents: Integers | None
    """If they were drawn afresh before it, the particle that each is a copy of."""
    choices: NDArray[np.int16]


class Particles:
    """The particles of all the runs, one run after another, with the state of each fact that is half read."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        """Each run has `size` particles, which have decided nothing."""
        self._rng = rng
        self._size = size
        self.weights = np.ones(RUNS * size)
        self._states: dict[object, Integers] = {}
        self._steps: list[_Step] = []

    def states_of(self, fact: object) -> Integers:
        """Each particle's state of a fact's machine."""
        if fact not in self._states:
            self._states[fact] = np.zeros(len(self.weights), dtype=np.intp)
        return self._states[fact]

    def forget(self, fact: object) -> None:
        """Drops the states of a fact that has been read to its end."""
        del self._states[fact]

    def decide(self, variable: Variable, moves: dict[object, Move]) -> None:
        """Lets each particle make a choice, in proportion to how well that suits the facts with these `moves`."""
        parents = self._resample() if self._are_uneven() else None
        gains = np.repeat(variable.ways[:, None], len(self.weights), axis=1)
        for fact, move in moves.items():
            gains *= move.gains.T.take(self.states_of(fact), axis=1)
        for choice in range(1, len(gains)):
            gains[choice] += gains[choice - 1]
        choices = (gains[:-1] <= self._rng.random(len(self.weights)) * gains[-1]).sum(axis=0)
        self.weights *= gains[-1]
        self.weights /= self.weights.max() or 1.0
        for fact, move in moves.items():
            # A particle whose fact has failed has no weight, so any state will do for it.
            self._states[fact] = np.maximum(move.targets, 0).take(self._states[fact] * len(gains) + choices)
        self._steps.append(_Step(variable, parents, choices.astype(np.int16)))

    def _are_uneven(self) -> bool:
        """Whether the effective number of particles in the runs has fallen too low."""
        by_run = self.weights.reshape(RUNS, self._size)
        squared_means = (by_run.mean(axis=1) ** 2).sum()
        return bool(squared_means < _LEAST_EFFECTIVE_SHARE * (by_run**2).mean(axis=1).sum())

    def _resample(self) -> Integers:
        """Systematic resampling within each run, which keeps the run's weight. Returns each new particle's parent."""
        parents = np.arange(len(self.weights))
        for start in range(0, len(self.weights), self._size):
            run = slice(start, start + self._size)
            cumulative = self.weights[run].cumsum()
            if mean := cumulative[-1] / self._size:
                points = (np.arange(self._size) + self._rng.random()) * mean
                parents[run] = start + cumulative[:-1].searchsorted(points, side="right")
                self.weights[run] = mean
        self._states = {fact: states[parents] for fact, states in self._states.items()}
        return parents

    def weights_by_choice(self) -> dict[Variable, Reals]:
        """For each variable, a row for each run with the weight that has come of each choice."""
        weights: Reals = self.weights
        runs = np.arange(len(weights)) // self._size
        found = {}
        for variable, parents, choices in reversed(self._steps):
            width = len(variable.ways)
            found[variable] = _added_up(runs * width + choices, weights, RUNS * width).reshape(RUNS, width)
            if parents is not None:
                weights = _added_up(parents, weights, len(weights))
        return found


def _added_up(indices: Integers, weights: Reals, length: int) -> Reals:
    """For each index below `length`, the sum of the weights that have it."""
    return np.asarray(np.bincount(indices, weights, length), dtype=float)
