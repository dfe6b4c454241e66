"""A Markov chain over the squares that cannot be counted, tied to the rest of the board by the total.

Moves that keep the total exactly would be rare where every square is under a rule. So the chain follows a *relaxed*
distribution, which lets it be a few mines off the total, and importance weights turn its samples into those of the
*target* distribution, in which the total is right.

On a large board a few mines more or less hardly change any one square. There an *approximate* chain gives all samples
the same weight, which spares its blocks from keeping count of mines. `Sampler.bias` bounds what that may cost.
"""

import math
import random
from array import array
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem, merged, split
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling import gibbs
from cogsweeper.kernels.sampling.blocks import Xorshift
from cogsweeper.kernels.sampling.fillings import Fillings
from cogsweeper.kernels.sampling.whole_board_rules import Tiling
from cogsweeper.solver.sampling.kernel_facts import KernelFacts
from cogsweeper.solver.sampling.unsampled import MineDistribution, Reals, UnsampledSquares, unsampled_squares

# The relaxed distribution is the target one, blurred by a normal curve with this standard deviation in mines.
_BLUR = 1.5
_APPROXIMATE_BLUR = 5.0
_BLUR_REACH = 3  # Standard deviations.
_LEAST_RELAXED_WEIGHT = 1e-60
_APPROXIMATE_BIAS = 0.15  # Divided by the variance of the number of mines, this bounds an approximate chain's bias.
_LEAST_VARIANCE = 1e-9

# The room for one block's states: this many times what a block should have, up to a limit.
_SPARE_STATES_FACTOR = 16
_MOST_BLOCK_STATES = 2**15

# Tuning the odds of a mine.
_LOG_ODDS_RANGE = math.log(1e-3), math.log(20)  # Keeps the weight of a whole block within floating point.
_BURN_IN_ROUNDS = 12
_BURN_IN_RATE = 0.8
_LARGEST_TUNING_STEP = 0.5

# Driving a layout towards the total.
_DRIVING_ROUNDS = 400
_PENALTY = 4.0  # The fall in log weight for each mine away from the goal.
_LARGEST_GOAL_STEP = 20  # Mines.
_FARTHEST_PENALISED = 100  # Mines. Beyond this the weight would underflow.

# How many times each square is listed among the centres of blocks, after `focus`.
_BASE_LISTINGS = 2
_MEAN_EXTRA_LISTINGS = 3
_MOST_EXTRA_LISTINGS = 40


class Samples(NamedTuple):
    """The sums of importance weights over a stretch of one chain."""

    with_mine: Reals
    """For each square, the weight of its samples that had a mine there."""
    observed: Reals
    """For each square, the weight of all its samples."""
    by_mines: Reals
    """The weight of the samples with each number of mines on the sampled squares."""

    def plus(self, other: "Samples") -> "Samples":
        """The sums over both stretches together."""
        return Samples(self.with_mine + other.with_mine, self.observed + other.observed, self.by_mines + other.by_mines)


class Sampler:
    """A block Gibbs chain over one part. `load` a layout, `burn_in`, and then `run` it and `take_samples`."""

    def __init__(
        self,
        problem: Problem,
        part: Part,
        unsampled: UnsampledSquares,
        rng: random.Random,
        block_states: int,
        failure_weights: Mapping[Fact, float],
        is_approximate: bool = False,
    ) -> None:
        """Each block that is refilled will have about `block_states` states in its decision diagram.

        A fact in `failure_weights` may fail, and a layout's weight is then multiplied by that number.
        """
        self.squares = part.squares
        self.unsampled = unsampled
        self.mines_left = problem.mines_left
        self.known_mines = problem.known_mines

        size = len(part.squares)
        tables = KernelFacts(part, problem.known, failure_weights)
        kernel_rng = Xorshift(rng.getrandbits(128))
        case_lists = tables.case_lists()
        self._board_rules = tables.whole_board_rules()
        room = min(_SPARE_STATES_FACTOR << block_states.bit_length(), _MOST_BLOCK_STATES)
        self._fillings = Fillings(tables.sums(), case_lists, kernel_rng, size, room)
        self._blocks = tables.blocks(kernel_rng)
        self._chain = gibbs.Gibbs(
            self._fillings, case_lists, self._blocks, self._board_rules, kernel_rng, size, block_states
        )
        self._centres = array("i", range(size))

        self._is_approximate = is_approximate
        # Where mines come in pieces, the chain must be able to gain or lose a whole piece.
        piece_sizes = [len(fact.pieces[0]) for fact in part.facts if isinstance(fact, Tile) and fact.pieces]
        least_blur = _APPROXIMATE_BLUR if is_approximate else _BLUR
        self._blur = max([least_blur, *piece_sizes])
        self._log_odds = unsampled.log_odds
        # These three are indexed by the number of mines on the sampled squares.
        self._visits = np.zeros(size + 1)
        self._relaxed = np.ones(size + 1)
        self._importance = np.ones(size + 1)

    @property
    def has_skipped_layouts(self) -> bool:
        """Whether some layout was rejected only because splitting it into pieces was too much work."""
        return any(rule.given_up for rule in self._board_rules if isinstance(rule, Tiling))

    @property
    def importance(self) -> float:
        """The importance weight of the present layout, from 0 to 1. It is 0 if the total cannot be met from it."""
        return float(self._importance[self._chain.mines])

    def layout(self) -> list[int]:
        """The sampled squares that have mines in the chain's present layout."""
        return [square for square, mine in zip(self.squares, self._chain.layout(), strict=True) if mine]

    def load(self, mines: Collection[int]) -> None:
        """Put the chain at the layout with these mines, which must fit every fact but need not meet the total."""
        self._chain.load([int(square in mines) for square in self.squares])

    def run(self, work: int, adapt: bool = False) -> int:
        """Make moves until this much work is spent, and return how many. `adapt` tunes the blocks, for burn-in."""
        return self._chain.run(work, self._centres, adapt)

    def move(self, rng: random.Random) -> None:
        """Make one move of the chain, refilling a block round a random square."""
        self._chain.move(rng.choice(self._centres), False)

    def take_samples(self) -> Samples:
        """The sums of all the samples since the last call, which start again from zero."""
        with_mine, observed, self._visits = map(np.array, self._chain.tallies())
        return Samples(with_mine, observed, self._visits * self._importance)

    def burn_in(self, work: int) -> None:
        """Run the chain and discard its samples, while tuning the size of its blocks and the odds of a mine."""
        is_amount_fixed = self.mines_left is not None and self.unsampled.fewest == self.unsampled.most
        if is_amount_fixed:
            # The unsampled squares then say nothing of the odds, so start from the density of the present layout.
            mines = self._chain.mines
            self._log_odds = math.log((mines + 1) / (len(self.squares) - mines + 1))
        self._set_weights()
        for _ in range(_BURN_IN_ROUNDS):
            self._chain.tallies()
            self.run(work // _BURN_IN_ROUNDS + 1, adapt=True)
            self.take_samples()
            self.tune_odds(_BURN_IN_RATE)

    def tune_odds(self, rate: float) -> None:
        """Shift the odds of a mine so that the chain stays near the total, by `rate` times a Newton step.

        The step is judged from the numbers of mines in the samples that were last taken.
        """
        if self.mines_left is None:
            return
        wanted_mean, variance = _mean_and_variance(self._relaxed)
        sampled_mean, _ = _mean_and_variance(self._visits)
        step = (wanted_mean - sampled_mean) / max(variance, 1.0)
        self._log_odds += float(np.clip(rate * step, -_LARGEST_TUNING_STEP, _LARGEST_TUNING_STEP))
        self._set_weights()

    def focus(self, need: Reals) -> None:
        """From now on, centre about half of the moves on squares in proportion to their `need`, and the rest evenly."""
        extra = _MEAN_EXTRA_LISTINGS * need / (need.mean() or 1.0)
        listings = _BASE_LISTINGS + np.rint(np.minimum(extra, _MOST_EXTRA_LISTINGS)).astype(int)
        self._centres = array("i", np.repeat(np.arange(len(need)), listings).tolist())

    def bias(self) -> float:
        """What to add to the error because an approximate chain treats a total that is a little off as right.

        It falls as the variance of the number of mines grows, and is 0 for a chain that is not approximate.
        """
        _, sampled_variance = _mean_and_variance(self._visits)
        if not self._is_approximate or self.mines_left is None or sampled_variance <= _LEAST_VARIANCE:
            return 0.0
        _, unsampled_variance = _mean_and_variance(self.unsampled.prior.chances)
        return _APPROXIMATE_BIAS / (sampled_variance + unsampled_variance)

    def mines_for_unsampled(self, by_mines: Reals) -> MineDistribution | None:
        """The distribution of the mines left for the unsampled squares, or None if the board has no total.

        `by_mines` weighs each number of mines on the sampled squares.
        """
        if self.mines_left is None:
            return None
        return MineDistribution(self.mines_left - len(self.squares), by_mines[::-1] / by_mines.sum())

    def fix_square(self, square: int | None) -> None:
        """From now on, leave this one square as it is; None frees it again. It must not be the only square."""
        if square is None:
            fixed = len(self.squares)
        else:
            fixed = self.squares.index(square)
        self._blocks.fixed = fixed
        self._centres = array("i", (index for index in range(len(self.squares)) if index != fixed))

    def favour_mines(self, log_odds: Mapping[int, float]) -> None:
        """Add these log odds of a mine to these squares. The chain is then good for finding layouts, not for odds."""
        weights = [math.exp(log_odds.get(square, 0.0)) for square in self.squares]
        self._fillings.mine_weights = array("d", weights)

    def drive_to_total(self, work: int, rounds: int = _DRIVING_ROUNDS) -> bool:
        """Run the chain under a penalty for missing the total until it meets it. False if the work ran out first."""
        for _ in range(rounds):
            if self._mines_short() == 0:
                return True
            self.penalise_missing_total()
            self.run(work // rounds + 1, adapt=True)
        return self._mines_short() == 0

    def penalise_missing_total(self, penalty: float = _PENALTY) -> None:
        """Weight layouts only by how near their number of mines is to the total, or to a stage on the way there."""
        step = min(max(self._mines_short(), -_LARGEST_GOAL_STEP), _LARGEST_GOAL_STEP)
        goal = self._chain.mines + step
        distances = np.abs(np.arange(len(self.squares) + 1) - goal)
        weights = array("d", np.exp(-penalty * np.minimum(distances, _FARTHEST_PENALISED)))
        self._fillings.weigh(1.0, weights, weights)

    def _mines_short(self) -> int:
        """How many more mines the layout needs before the other squares can make up the total; negative if fewer."""
        assert self.mines_left is not None
        left_over = self.mines_left - self._chain.mines
        if left_over > self.unsampled.most:
            return left_over - self.unsampled.most
        return min(left_over - self.unsampled.fewest, 0)

    def _set_weights(self) -> None:
        """Give the kernels the present odds of a mine, and the relaxed and target weight of each number of mines."""
        target = np.ones(len(self.squares) + 1)
        if self.mines_left is not None:
            self._log_odds = float(np.clip(self._log_odds, *_LOG_ODDS_RANGE))
            target, self._relaxed = self._weights_by_mines(self.mines_left - np.arange(len(target)))
            self._importance = np.divide(target, self._relaxed, where=self._relaxed > 0, out=np.zeros_like(target))
        odds = math.exp(self._log_odds)
        relaxed = array("d", self._relaxed)
        if self._is_approximate:
            uniform = array("d", [1.0]) * len(target)
            self._chain.set_total_weights(relaxed)
            self._fillings.weigh(odds, uniform, uniform)
        else:
            self._fillings.weigh(odds, relaxed, array("d", target))

    def _weights_by_mines(self, left_over: NDArray[np.int64]) -> tuple[Reals, Reals]:
        """The target and the relaxed weights of layouts that leave so many mines for the unsampled squares.

        They are scaled so that the greatest importance weight, which is target over relaxed, is 1.
        """
        unsampled = self.unsampled
        with np.errstate(divide="ignore"):
            log_prior = np.log(unsampled.prior.chances_of(left_over))
        log_target = log_prior + (self._log_odds - unsampled.log_odds) * left_over
        target = np.exp(log_target - log_target.max())

        reach = math.ceil(_BLUR_REACH * self._blur)
        normal_curve = np.exp(-0.5 * (np.arange(-reach, reach + 1) / self._blur) ** 2)
        blurred = np.convolve(target, normal_curve)[reach:-reach]
        is_in_reach = (left_over >= unsampled.fewest - reach) & (left_over <= unsampled.most + reach)
        relaxed = np.where(is_in_reach, np.maximum(blurred / blurred.max(), _LEAST_RELAXED_WEIGHT), 0.0)

        greatest_importance = (target[is_in_reach] / relaxed[is_in_reach]).max()
        return target / greatest_importance, relaxed


def part_in_facts(problem: Problem) -> Part:
    """All the unknown squares that some fact constrains, with their facts, as one part."""
    return merged(split(problem.facts, problem.known))


def sampler_of_all(problem: Problem, part: Part, rng: random.Random, block_states: int) -> Sampler:
    """A sampler for a problem with a total, where `part` has all its facts, so only the interior is unsampled."""
    assert problem.mines_left is not None
    expected_mines = problem.mines_left * len(part.squares) / len(problem.unknown)
    unsampled = unsampled_squares(problem, part, [], expected_mines)
    return Sampler(problem, part, unsampled, rng, block_states, {})


def _mean_and_variance(weights: Reals) -> tuple[float, float]:
    """The mean and variance of a number that is 0, 1, 2 and so on in proportion to these weights."""
    amounts = np.arange(len(weights))
    mean = float(np.average(amounts, weights=weights))
    variance = float(np.average((amounts - mean) ** 2, weights=weights))
    return mean, variance
