"""Odds when each number may be wrong: right with probability 1 - noise, else any of eight other values alike."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, InputError, OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.bayes.inference import infer
from cogsweeper.solver.bayes.network import network_of, require_no_unknowns
from cogsweeper.solver.counting.exact import Chances, short_of_certain
from cogsweeper.solver.sampling.by_blocks import Estimate, estimate_by_blocks
from cogsweeper.solver.sampling.error_bounds import CHAINS
from cogsweeper.solver.sampling.estimate import work_for
from cogsweeper.solver.sampling.sampler import part_in_facts
from cogsweeper.solver.survey import Survey, survey_problem

_OTHER_VALUES = 8
_LEAST_FAILURE_WEIGHT = 1e-30  # A wrong number is never taken to be less likely than this.
_WORK_FACTOR = 2  # Chains that start far from the numbers need more work than usual.


@dataclass(frozen=True)
class NoisyOdds:
    by_square: dict[int, float]
    """The probability of a mine on each unknown square."""
    suspects: dict[int, float]
    """For each clue's square, the probability that its number is wrong."""
    error: float | None = None
    """None when exact; else a 95% bound, for both."""


def noisy_odds(position: Position, noise: float, work: int = limits.NOISY_WORK) -> NoisyOdds:
    """The odds of each square, and of each number being wrong, when each is wrong with probability `noise`.

    They are exact if the junction tree takes at most `work`, and else sampled. The total and the variant's rules are
    never doubted.
    """
    if not 0 < noise < 1:
        raise InputError(f"the noise must lie between 0 and 1, as in 0.05, but it is {noise}")
    if position.total is None and position.density is None:
        raise InputError("odds under noise need the total of mines (--mines), or a --density such as 0.2")
    require_no_unknowns(position, "the odds under noise cannot allow")
    if position.rules.symbols:
        raise InputError("the odds under noise are for numbers that may be wrong, and these rules' clues are symbols")
    problem = problem_of(position)
    rules = [fact for fact in problem.facts if fact.origin.clue is None]
    without_clues = survey_problem(replace(problem, facts=rules))
    if without_clues.consistent is False:
        raise ImpossibleBoardError("no layout fits this board, whatever its numbers")
    problem = problem.knowing({**problem.known, **without_clues.certain})
    failure_weight = max(noise / _OTHER_VALUES / (1 - noise), _LEAST_FAILURE_WEIGHT)
    clues = [fact for fact in problem.facts if fact.origin.clue is not None]
    # A number that cannot be right, or cannot be wrong, says nothing about any square.
    wrong = {fact for fact in clues if fact.forced(problem.known) is None}
    failure_weights = {fact: failure_weight for fact in clues if fact not in wrong and fact.open_squares(problem.known)}
    problem = replace(problem, facts=[fact for fact in problem.facts if fact not in wrong])
    posterior = _exact_posterior(problem, failure_weights, work)
    if posterior is None:
        posterior = _sampled_posterior(problem, failure_weights, without_clues)
    chances, failing = posterior
    by_square = {square: short_of_certain(chance) for square, chance in chances.by_square.items()}
    by_clue = {fact.origin.clue: short_of_certain(chance) for fact, chance in failing.items()}
    by_clue |= {fact.origin.clue: 1.0 for fact in wrong}
    return NoisyOdds(
        by_square | {square: float(mine) for square, mine in without_clues.certain.items()},
        {square: by_clue.get(square, 0.0) for square in position.clues},
        chances.error,
    )


def _exact_posterior(problem: Problem, failure_weights: dict[Fact, float], work: int) -> Estimate | None:
    """The odds by exact inference on the Bayesian network; None if a whole-board rule or the `work` forbids that."""
    with suppress(OverBudgetError):
        if not any(fact.is_global for fact in problem.facts) or not problem.unknown:
            odds, failing = infer(network_of(problem, failure_weights), "standard", work, shortcut=True)
            return Estimate(Chances(odds), {observation.fact: chance for observation, chance in failing.items()})
    return None


def _sampled_posterior(problem: Problem, failure_weights: dict[Fact, float], without_clues: Survey) -> Estimate:
    """The odds by sampling. Chains start from layouts that ignore the numbers, so that they agree only if they mix."""
    if without_clues.witness is None:
        raise OverBudgetError("no layout was found for the rules within the work allowed")
    rng = random.Random(0)
    if without_clues.tally is not None and problem.total is not None:
        starts = [without_clues.tally.draw(rng) for _ in range(CHAINS)]
    else:
        starts = without_clues.witnesses or [without_clues.witness]
    part = part_in_facts(problem)
    return estimate_by_blocks(problem, part, [], starts, _WORK_FACTOR * work_for(len(part.squares)), failure_weights)
