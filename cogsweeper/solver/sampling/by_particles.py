"""Odds by sequential Monte Carlo, for layouts that come with the values of unknowns.

A Markov chain changes a few squares at a time, so it would keep the values that it started with. Here each *particle*
is a layout in the making, with a weight. All of them decide one variable after another, steered by each fact's
look-ahead, and their weights undo that steering. They come in independent runs, whose disagreement gives the error.
"""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Problem
from cogsweeper.progress import progress
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.counting.readers import NOWHERE, Reader, readers_for
from cogsweeper.solver.counting.wide import swept_layers
from cogsweeper.solver.sampling.error_bounds import (
    GOOD_ERROR,
    NO_BOUND,
    error_bound,
    inflated_errors,
    kept_uncertain,
    pooled_chances,
    rounded_up,
)
from cogsweeper.solver.sampling.particles import RUNS, Particles
from cogsweeper.solver.sampling.trellises import Move, Trellis, next_states, propagate_beliefs
from cogsweeper.solver.sampling.variables import Variable, orders_of, variables_of

_FEWEST_EFFECTIVE_RUNS = 8
"""If fewer runs than this carry nearly all the weight, they do not show how much runs can differ."""
# The particles in each run.
_FEWEST_PARTICLES = 60
_MOST_PARTICLES = 6_000
_TRIAL_DIVISOR = 10
"""The trial of each order gets the particles divided by this."""
_WORK_A_CHOICE = 2  # Besides 1 for each fact that weighs it.
_JOINT_WORK = 1_500_000
_TRELLIS_WORK = 60_000
"""A fact with more states than this allows gets no look-ahead, and is worked out only where particles go."""


class _Result(NamedTuple):
    """What one population of particles has found."""

    chances: dict[int, float]
    error: float
    effective_runs: float
    """How many runs of equal weight its runs are worth; 0 if no particle became a layout that fits."""


def estimate_by_particles(problem: Problem, work: int) -> Chances:
    """The chance of each unknown square and option of a propagated problem, with a 95% bound on the error.

    Raises OverBudgetError if the problem is too large for this `work`, or if no particle becomes a layout that fits.
    """
    if len(problem.unknown) > limits.PARTICLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    variables = variables_of(problem)
    joint = None
    with suppress(OverBudgetError):
        joint = _joint_trellis(problem, variables)
    size = _particles_for(work, variables, has_joint=joint is not None)
    rng = np.random.default_rng(0)
    trials: dict[_Plan, _Result] = {}
    for order in orders_of(variables):
        plan = _Plan(problem, order, joint)
        trials[plan] = plan.run(size // _TRIAL_DIVISOR, rng)
        if trials[plan].error <= GOOD_ERROR * math.sqrt(_TRIAL_DIVISOR):
            break
    # The best trial is partly the luckiest, so its own figures are not used.
    best = min(trials, key=lambda plan: (trials[plan].error, -trials[plan].effective_runs))
    result = best.run(size, rng)
    if not result.effective_runs:
        raise OverBudgetError("no particle became a layout that fits")
    return Chances(kept_uncertain(result.chances), result.error)


def _particles_for(work: int, variables: list[Variable], has_joint: bool) -> int:
    """How many particles each run can have for this work. Raises OverBudgetError if they would be too few."""
    work_a_particle = 0
    for variable in variables:
        separate = sum(fact.has_options or not has_joint for fact in variable.facts)
        work_a_particle += len(variable.ways) * (_WORK_A_CHOICE + separate)
    size = min(work // (RUNS * max(work_a_particle, 1)), _MOST_PARTICLES)
    if size < _FEWEST_PARTICLES:
        raise OverBudgetError("there are too many facts to sample")
    return size


def _joint_trellis(problem: Problem, variables: list[Variable]) -> Trellis:
    """One trellis for all the facts that are about mines alone. Raises OverBudgetError if it is too wide.

    A rule's placements overlap so much that belief propagation among them would be of little use.
    """
    plain = {variable: [fact for fact in variable.facts if not fact.has_options] for variable in variables}
    tied = [variable for variable in variables if plain[variable] and variable.is_of_squares]
    order = {group: plain[variable] for variable in tied for group in variable.groups}
    layers = swept_layers(replace(problem, total=None), order, limits.Budget(_JOINT_WORK))
    return Trellis.of_layers(layers, tied)


class _Plan:
    """One order of the variables, with the facts made ready to be read in it."""

    def __init__(self, problem: Problem, variables: list[Variable], joint: Trellis | None) -> None:
        """A `joint` trellis stands for all the facts that are about mines alone."""
        self._known = problem.known
        self._variables = variables
        self._order = {
            group: [fact for fact in facts if joint is None or fact.has_options]
            for variable in variables
            for group, facts in variable.groups.items()
        }
        trellises = [joint] if joint else []
        if problem.mines_left is not None:
            trellises.append(Trellis.of_total(variables, problem.mines_left))
        self._large: dict[int, list[Variable]] = {}
        """The variables of each machine that has too many states for a trellis, by its index among the readers."""
        variable_of = {group: variable for variable in variables for group in variable.groups}
        for index, reader in enumerate(readers_for(self._order, self._known)):
            own = list(dict.fromkeys(variable_of[group] for group in reader.groups))
            try:
                trellises.append(Trellis.of_reader(reader, own, limits.Budget(_TRELLIS_WORK)))
            except OverBudgetError:
                self._large[index] = own
        propagate_beliefs(trellises, variables)
        self._moves: dict[Variable, dict[object, Move]] = {variable: {} for variable in variables}
        self._last_read: dict[object, Variable] = {}
        for trellis in trellises:
            for variable in trellis.tables:
                self._moves[variable][trellis] = trellis.move(variable)
                self._last_read[trellis] = variable

    def run(self, size: int, rng: np.random.Generator) -> _Result:
        """Takes runs of so many particles through all the variables. May raise OverBudgetError."""
        particles = Particles(size, rng)
        readers = readers_for(self._order, self._known)  # A machine can be run only once.
        large = {readers[index]: own for index, own in self._large.items()}
        last_read = self._last_read | {reader: own[-1] for reader, own in large.items()}
        budget = limits.Budget(limits.WIDE_COUNT_WORK)
        with progress("Estimating the odds", len(self._variables)) as advance:
            for variable in self._variables:
                moves = dict(self._moves[variable])
                for reader, own in large.items():
                    if variable in own:
                        moves[reader] = _move_in_use(reader, variable, particles, budget)
                particles.decide(variable, moves)
                if not particles.weights.any():
                    return _Result({}, NO_BOUND, effective_runs=0)
                for fact in moves:
                    if last_read[fact] is variable:
                        particles.forget(fact)
                advance()
        return _result_of(particles)


def _move_in_use(reader: Reader, variable: Variable, particles: Particles, budget: limits.Budget) -> Move:
    """A machine's move from just the states that some particle has. It has no look-ahead."""
    in_use = np.unique(particles.states_of(reader)[particles.weights > 0])
    targets = next_states(reader, variable, in_use, budget)
    return Move(targets, (targets != NOWHERE).astype(float))


def _result_of(particles: Particles) -> _Result:
    """The odds by all the runs together, and a 95% bound on the largest error."""
    by_choice = particles.weights_by_choice()
    groups = [group for variable in by_choice for group in variable.groups]
    mines = np.hstack([weights @ variable.fillings for variable, weights in by_choice.items()])
    with_mine = mines / np.array([len(group) for group in groups])
    of_runs = particles.weights.reshape(RUNS, -1).sum(axis=1)
    observed = np.repeat(of_runs[:, None], len(groups), axis=1)
    of_groups = pooled_chances(with_mine, observed).tolist()
    chances = {square: chance for group, chance in zip(groups, of_groups, strict=True) for square in group}

    effective_runs = of_runs.sum() ** 2 / (of_runs**2).sum()
    if effective_runs < _FEWEST_EFFECTIVE_RUNS:
        return _Result(chances, NO_BOUND, effective_runs)
    # A heavy run pulls the pooled chance towards its own, so that the runs seem to agree more than they do.
    widening = math.sqrt(effective_runs / (effective_runs - 2))
    return _Result(chances, rounded_up(error_bound(widening * inflated_errors(with_mine, observed))), effective_runs)
