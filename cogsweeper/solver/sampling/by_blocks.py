"""Odds by several block Gibbs chains, which work under any rules. How far the chains disagree gives the error."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.progress import progress
from cogsweeper.solver.counting.diagram import Diagram
from cogsweeper.solver.counting.exact import Chances, short_of_certain
from cogsweeper.solver.effort import affordable
from cogsweeper.solver.sampling.error_bounds import (
    CHAINS,
    GOOD_ERROR,
    NO_BOUND,
    dispersed_starts,
    error_bound,
    inflated_errors,
    kept_uncertain,
    pooled_chances,
    rounded_up,
    standard_errors,
)
from cogsweeper.solver.sampling.sampler import Sampler, Samples
from cogsweeper.solver.sampling.unsampled import MineDistribution, Reals, unsampled_squares

_SAMPLE_WORK_WITH_RULES = 220_000_000
"""For an estimate on a large open board under rules, while its error is still large."""
# Numbers of sampled squares at which the method changes.
LARGE_PART = 120
HUGE_PART = 1000

# The states that a block should have: on a small part, at most on a large one, and at most on a huge one.
_SMALL_PART_STATES = 100
_LARGE_PART_STATES = 250
_HUGE_PART_STATES = 1000
_WORK_A_SQUARE_AND_STATE = 300  # Leaves each chain enough work to refill every square many times.

_SHARED_BURN_IN_DIVISOR = 12  # The burn-in before all the chains takes this fraction of the work.
_CHAIN_BURN_IN_DIVISOR = 6  # Each chain spends this fraction of its own work on burn-in.
_CHAINS_BETWEEN_FOCUSING = 4
_ROUNDS_TO_SHOW_A_BOUND = 2  # Chains that say nothing after so many rounds would give no figure worth showing.
_FAILURE_SAMPLES = 60  # For each chain, the layouts on which the facts that may fail are tested.
_MOST_CHECKING_CHAINS = 4
_ROUNDING = 1e-9


class Estimate(NamedTuple):
    chances: Chances
    failing: dict[Fact, float]
    """For each fact that may fail, the chance that it does."""


@dataclass
class _Chain:
    """What one chain has found so far."""

    samples: Samples
    failure_rates: Reals
    """For each fact that may fail, the share of the chain's layouts in which it did."""
    last_layout: frozenset[int]


def estimate_by_blocks(
    problem: Problem,
    part: Part,
    diagrams: list[Diagram],
    witnesses: Sequence[frozenset[int]],
    work: int,
    failure_weights: Mapping[Fact, float],
) -> Estimate:
    """The odds of all the problem's unknown squares, by sampling `part`. The other parts come counted, as `diagrams`.

    Chains start from the `witnesses`, which are layouts that fit. A fact in `failure_weights` may fail, and a layout's
    weight is then multiplied by that number. Raises OverBudgetError if the part is too large to sample.
    """
    size = len(part.squares)
    if size > limits.SAMPLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    unsampled = unsampled_squares(problem, part, diagrams, len(witnesses[0].intersection(part.squares)))
    if size == 0:
        total = None if problem.mines_left is None else MineDistribution(problem.mines_left, np.ones(1))
        exact = {square: short_of_certain(chance) for square, chance in unsampled.odds(total).items()}
        return Estimate(Chances(exact), {})

    work = affordable(work)
    has_connection = any(isinstance(fact, Connect) for fact in part.facts)
    is_approximate = size >= LARGE_PART and not has_connection
    block_states = _block_states(work, size)
    sampler = Sampler(problem, part, unsampled, random.Random(0), block_states, failure_weights, is_approximate)
    witness_rows = np.array([[square in mines for square in part.squares] for mines in witnesses])
    starts = [witnesses[row] for row in dispersed_starts(witness_rows)]
    sampler.load(starts[0])
    sampler.burn_in(work // _SHARED_BURN_IN_DIVISOR)

    # Rules that bind every square of an open board slow the chains down, so they may be given further rounds.
    has_rules = any(fact.origin.rule for fact in part.facts)
    rounds = 1
    if is_approximate and has_rules and size < HUGE_PART and not failure_weights:
        rounds = max(affordable(_SAMPLE_WORK_WITH_RULES) // work, 1)
    work_a_chain = work // CHAINS
    chains = _run_chains(sampler, starts, work_a_chain, rounds, list(failure_weights))
    odds, error = _odds_and_error(sampler, chains)
    if sampler.has_skipped_layouts or _finds_unreached_layouts(sampler, odds, witnesses, witness_rows, work_a_chain):
        error = NO_BOUND

    failure_rates = np.mean([chain.failure_rates for chain in chains], axis=0).tolist()
    failing = dict(zip(failure_weights, failure_rates, strict=True))
    return Estimate(Chances(kept_uncertain(odds), error), kept_uncertain(failing))


def _block_states(work: int, squares: int) -> int:
    """How many states each block should have, for this much work on so many squares.

    Large blocks mix best, as long as each chain can still afford to refill every square many times.
    """
    if squares < LARGE_PART:
        return _SMALL_PART_STATES
    most = _LARGE_PART_STATES if squares < HUGE_PART else _HUGE_PART_STATES
    within_work = work // squares // _WORK_A_SQUARE_AND_STATE
    return min(max(within_work, _SMALL_PART_STATES), most)


def _run_chains(
    sampler: Sampler, starts: Sequence[frozenset[int]], work: int, most_rounds: int, fallible: Sequence[Fact]
) -> list[_Chain]:
    """Run a chain from each start with this much `work`, and then go on with all of them while the error is large.

    `fallible` are the facts that may fail.
    """
    chains: list[_Chain] = []
    with progress("Estimating the odds", CHAINS * most_rounds) as advance:
        for start in starts:
            if chains and len(chains) % _CHAINS_BETWEEN_FOCUSING == 0:
                _focus_on_noisy_squares(sampler, chains)
            chains.append(_run_new_chain(sampler, start, work, fallible))
            sampler.tune_odds(rate=1 / (len(chains) + 0.5))  # Ever smaller steps, so that the odds settle.
            advance()
        for rounds_done in range(1, most_rounds):
            _, error = _odds_and_error(sampler, chains)
            is_hopeless = error >= NO_BOUND and rounds_done >= _ROUNDS_TO_SHOW_A_BOUND
            if error <= GOOD_ERROR or is_hopeless:
                break
            _focus_on_noisy_squares(sampler, chains)
            for chain in chains:
                _continue_chain(sampler, chain, work)
                advance()
    return chains


def _run_new_chain(sampler: Sampler, start: frozenset[int], work: int, fallible: Sequence[Fact]) -> _Chain:
    """Burn in a chain from this layout and then sample it, noting how often each of the `fallible` facts fails."""
    sampler.load(start)
    sampler.run(work // _CHAIN_BURN_IN_DIVISOR + 1, adapt=True)
    sampler.take_samples()  # Those of the burn-in are thrown away.

    sampling_work = work * (_CHAIN_BURN_IN_DIVISOR - 1) // _CHAIN_BURN_IN_DIVISOR
    stretches = _FAILURE_SAMPLES if fallible else 1
    weight_failing = np.zeros(len(fallible))
    weight_tested = 0.0
    for _ in range(stretches):
        sampler.run(sampling_work // stretches + 1)
        if fallible and sampler.importance > 0:
            mines = sampler.known_mines.union(sampler.layout())
            fails = np.array([not fact.holds(mines) for fact in fallible])
            weight_failing += sampler.importance * fails
            weight_tested += sampler.importance
    failure_rates = weight_failing / (weight_tested or 1.0)
    return _Chain(sampler.take_samples(), failure_rates, frozenset(sampler.layout()))


def _continue_chain(sampler: Sampler, chain: _Chain, work: int) -> None:
    """Run a chain on from where it stopped, and add the new samples to its own."""
    sampler.load(chain.last_layout)
    sampler.run(work)
    chain.samples = chain.samples.plus(sampler.take_samples())
    chain.last_layout = frozenset(sampler.layout())


def _stacked(chains: Sequence[_Chain]) -> Samples:
    """The samples of all the chains, as arrays with a row for each chain."""
    return Samples(
        with_mine=np.array([chain.samples.with_mine for chain in chains]),
        observed=np.array([chain.samples.observed for chain in chains]),
        by_mines=np.array([chain.samples.by_mines for chain in chains]),
    )


def _focus_on_noisy_squares(sampler: Sampler, chains: Sequence[_Chain]) -> None:
    """Make the sampler spend more of its moves on the squares whose samples have varied most between the chains."""
    with_mine, observed, _ = _stacked(chains)
    variance_a_sample = standard_errors(with_mine, observed) ** 2 * (observed.sum(axis=0) + 1)
    sampler.focus(variance_a_sample)


def _odds_and_error(sampler: Sampler, chains: Sequence[_Chain]) -> tuple[dict[int, float], float]:
    """Each unknown square's chance of a mine by all the chains together, and a 95% bound on the largest error."""
    with_mine, observed, by_mines = _stacked(chains)
    unsampled = sampler.unsampled
    odds = dict(zip(sampler.squares, pooled_chances(with_mine, observed).tolist(), strict=True))

    by_mines = by_mines[by_mines.any(axis=1)]  # A chain that never met the total says nothing of the other squares.
    if len(by_mines) <= len(chains) // 2:
        density = (sampler.mines_left or 0) / (len(odds) + len(unsampled.squares))
        return odds | dict.fromkeys(unsampled.squares, density), NO_BOUND
    odds |= unsampled.odds(sampler.mines_for_unsampled(by_mines.sum(axis=0)))

    failure_deviations = np.array([chain.failure_rates for chain in chains]).std(axis=0, ddof=1)
    other_deviations = np.concatenate([_unsampled_deviations(sampler, by_mines), failure_deviations])
    other_errors = other_deviations / math.sqrt(len(chains))
    errors = np.concatenate([inflated_errors(with_mine, observed), other_errors])
    return odds, rounded_up(error_bound(errors) + sampler.bias())


def _unsampled_deviations(sampler: Sampler, by_mines: Reals) -> list[float]:
    """Bounds on how much the odds vary between chains: one for each counted part, and last one for the interior.

    `by_mines` has a row for each chain, which weighs each number of mines on the sampled squares.
    """
    unsampled = sampler.unsampled
    by_chain = [unsampled.posteriors(sampler.mines_for_unsampled(row)) for row in by_mines]
    *on_parts, on_interior = zip(*by_chain, strict=True)
    deviations = []
    for distributions in on_parts:
        # No square's chance can move by more than the total variation in its part's number of mines.
        chances = [distribution.chances for distribution in distributions]
        deviations.append(np.std(chances, axis=0, ddof=1).sum() / 2)
    interior_mines = [distribution.mean for distribution in on_interior]
    deviations.append(np.std(interior_mines, ddof=1) / max(len(unsampled.interior), 1))
    return deviations


def _finds_unreached_layouts(
    sampler: Sampler,
    odds: dict[int, float],
    witnesses: Sequence[frozenset[int]],
    witness_rows: NDArray[np.bool_],
    work: int,
) -> bool:
    """Whether there are layouts that the chains cannot reach, so that their `odds` are not to be trusted.

    A witness may have a mine where the chains never had one, or the other way round. A new chain is then run from that
    witness, and the answer is True if it keeps such a square that way for most of its samples.
    """
    chances = np.array([odds[square] for square in sampler.squares])
    never_sampled = np.abs(witness_rows - chances) > 1 - _ROUNDING
    for _ in range(_MOST_CHECKING_CHAINS):
        if not never_sampled.any():
            break
        oddest = int(never_sampled.sum(axis=1).argmax())
        suspect_squares = never_sampled[oddest].copy()
        samples = _run_new_chain(sampler, witnesses[oddest], work, fallible=()).samples
        mostly_differs = np.abs(samples.with_mine - chances * samples.observed) > 0.5 * samples.observed
        if (suspect_squares & mostly_differs).any():
            return True
        never_sampled[:, suspect_squares] = False
    return False
