"""Odds when each number may be wrong: right with probability 1 - noise, else any of eight other values alike."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, InputError, OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, split
from cogsweeper.solver.bayes.inference import infer
from cogsweeper.solver.bayes.network import network_of
from cogsweeper.solver.counting.exact import Chances, doubtful
from cogsweeper.solver.sampling.estimate import Estimate, estimate, work_for
from cogsweeper.solver.sampling.sampler import merged
from cogsweeper.solver.survey import Survey, survey_problem

_OTHER_VALUES = 8
_STARTS = 16


@dataclass(frozen=True)
class NoisyOdds:
    by_square: dict[int, float]
    """The probability of a mine on each unknown square."""
    suspects: dict[int, float]
    """For each clue's square, the probability that its number is wrong."""
    error: float | None = None
    """None when exact; else a 95% bound, for both."""


def noisy_odds(position: Position, noise: float, work: int = limits.NOISY_WORK) -> NoisyOdds:
    """Exact on the junction tree within `work`, else sampled. The total and the variant's rules are never doubted."""
    if not 0 < noise < 1:
        raise InputError(f"the noise must lie between 0 and 1, as in 0.05, but it is {noise}")
    if position.total is None and position.density is None:
        raise InputError("odds under noise need the total of mines (--mines), or a --density such as 0.2")
    problem = problem_of(position)
    sure = survey_problem(replace(problem, facts=[fact for fact in problem.facts if fact.origin.clue is None]))
    if sure.consistent is False:
        raise ImpossibleBoardError("no layout fits this board, whatever its numbers")
    problem = problem.knowing({**problem.known, **sure.certain})
    floor = max(noise / _OTHER_VALUES / (1 - noise), limits.NOISE_FLOOR)
    clues = [fact for fact in problem.facts if fact.origin.clue is not None]
    # A number that cannot be right, or cannot be wrong, says nothing about any square.
    wrong = {fact for fact in clues if fact.forced(problem.known) is None}
    floors = {fact: floor for fact in clues if fact not in wrong and fact.open_squares(problem.known)}
    problem = replace(problem, facts=[fact for fact in problem.facts if fact not in wrong])
    chances, failing = _exact(problem, floors, work) or _sampled(problem, floors, sure)
    by_square = {square: doubtful(chance) for square, chance in chances.by_square.items()}
    by_clue = {fact.origin.clue: doubtful(chance) for fact, chance in failing.items()}
    by_clue |= {fact.origin.clue: 1.0 for fact in wrong}
    return NoisyOdds(
        by_square | {square: float(mine) for square, mine in sure.certain.items()},
        {square: by_clue.get(square, 0.0) for square in position.clues},
        chances.error,
    )


def _exact(problem: Problem, floors: dict[Fact, float], work: int) -> Estimate | None:
    with suppress(OverBudgetError):
        if not any(fact.is_global for fact in problem.facts) or not problem.unknown:
            odds, failing = infer(network_of(problem, floors), "standard", work, shortcut=True)
            return Estimate(Chances(odds), {observation.fact: chance for observation, chance in failing.items()})
    return None


def _sampled(problem: Problem, floors: dict[Fact, float], sure: Survey) -> Estimate:
    """Chains start from layouts that ignore the numbers, so that they agree only if they mix."""
    if sure.witness is None:
        raise OverBudgetError("no layout was found for the rules within the work allowed")
    rng = random.Random(0)
    if sure.tally is not None and problem.total is not None:
        starts = [sure.tally.draw(rng) for _ in range(_STARTS)]
    else:
        starts = sure.witnesses or [sure.witness]
    part = merged(split(problem.facts, problem.known))
    return estimate(problem, part, [], starts, 2 * work_for(len(part.squares)), floors)
