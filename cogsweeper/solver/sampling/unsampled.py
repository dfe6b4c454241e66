"""The squares that need no sampling: the parts that were counted exactly, and the interior, which is in no fact.

They share whatever mines the sampled squares leave. All is in floating point, so each mine is weighted by the same
odds, chosen to make the likely totals the large numbers (exponential tilting). With a fixed total those odds cancel.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.facts.problem import Part, Problem
from cogsweeper.solver.counting.diagram import Diagram

Reals = NDArray[np.float64]
_NEGLIGIBLE = 1e-120
_GREATEST_LOG_ODDS = 30.0
_BISECTIONS = 20
_PLACES = 9
_EDGE_MARGIN = 0.25  # Mines. No finite odds give a mean of exactly the fewest or the most.
_FIXED_POINT = 2**64  # Diagrams take whole numbers as weights, so chances are scaled by this.


class MineDistribution(NamedTuple):
    """The chances that some squares hold `fewest` mines, one more than that, and so on."""

    fewest: int
    chances: Reals

    @property
    def amounts(self) -> NDArray[np.int64]:
        """The number of mines that each of `chances` is for."""
        return np.arange(self.fewest, self.fewest + len(self.chances))

    @property
    def mean(self) -> float:
        """The expected number of mines."""
        return float(self.amounts @ self.chances)

    def chances_of(self, amounts: NDArray[np.int64]) -> Reals:
        """The chance of each of these numbers of mines, which is 0 for one that is out of range."""
        indices = amounts - self.fewest
        is_in_range = (indices >= 0) & (indices < len(self.chances))
        valid_indices = np.where(is_in_range, indices, 0)
        return np.where(is_in_range, self.chances[valid_indices], 0.0)


class UnsampledSquares:
    """The distribution of mines over counted parts and interior squares. Set its odds of a mine before use."""

    def __init__(self, diagrams: Sequence[Diagram], interior: Sequence[int]) -> None:
        """`diagrams` are of the parts that were counted, and `interior` are the unknown squares that are in no fact."""
        self.diagrams = diagrams
        self.interior = interior
        self.squares = [*interior, *_squares_of(diagrams)]
        # For each part and then the interior squares: its fewest mines, and the log of its layouts from there upwards.
        self._log_counts = [_log_counts_of(diagram.by_mines) for diagram in diagrams]
        self._log_counts.append((0, _log_binomials(len(interior))))
        self.fewest = sum(fewest for fewest, _ in self._log_counts)
        self.most = self.fewest + sum(len(logs) - 1 for _, logs in self._log_counts)
        self.log_odds = 0.0
        # A binary tree of convolutions, level by level, from the single parts up to all of them together.
        self._tree: list[list[MineDistribution]] = []

    def set_mean(self, mines: float) -> None:
        """Set the odds of a mine, by bisection, so that these squares hold about this many mines on average."""
        if self.fewest == self.most:
            self.set_log_odds(0.0)
            return
        wanted = min(max(mines, self.fewest + _EDGE_MARGIN), self.most - _EDGE_MARGIN)
        # Most small parts are alike, so each kind is worked out once.
        kinds = Counter((fewest, logs.tobytes()) for fewest, logs in self._log_counts)
        low, high = -_GREATEST_LOG_ODDS, _GREATEST_LOG_ODDS
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            mean = 0.0
            for (fewest, logs), parts in kinds.items():
                mean += parts * _tilted(fewest, np.frombuffer(logs), middle).mean
            # Where just half of the squares are mines, the last bit of a sum, which varies by machine, would decide.
            if round(mean - wanted, _PLACES) < 0:
                low = middle
            else:
                high = middle
        self.set_log_odds((low + high) / 2)

    def set_log_odds(self, log_odds: float) -> None:
        """Weight each mine by `exp(log_odds)`, and work out the distribution of mines over all these squares."""
        self.log_odds = log_odds
        level = [_tilted(fewest, logs, log_odds) for fewest, logs in self._log_counts]
        self._tree = [level]
        while len(level) > 1:
            pairs = [_convolved(level[left], level[left + 1]) for left in range(0, len(level) - 1, 2)]
            unpaired = level[2 * len(pairs) :]
            level = pairs + unpaired
            self._tree.append(level)

    @property
    def prior(self) -> MineDistribution:
        """The distribution of mines over all these squares, before the board's total is taken into account."""
        return self._tree[-1][0]

    def posteriors(self, overall: MineDistribution | None) -> list[MineDistribution]:
        """The distribution of mines on each part, and last on the interior squares, when their sum follows `overall`.

        With None, nothing is known of their sum.
        """
        leaves = self._tree[0]
        if overall is None:
            return leaves
        prior = self.prior
        at_root = np.zeros_like(prior.chances)
        np.divide(overall.chances_of(prior.amounts), prior.chances, where=prior.chances > 0, out=at_root)
        likelihoods = [at_root]
        for height in reversed(range(len(self._tree) - 1)):
            likelihoods = _passed_down(self._tree[height], self._tree[height + 1], likelihoods)
        return [
            MineDistribution(leaf.fewest, leaf.chances * likelihood / (leaf.chances @ likelihood))
            for leaf, likelihood in zip(leaves, likelihoods, strict=True)
        ]

    def odds(self, overall: MineDistribution | None) -> dict[int, float]:
        """Each square's chance of a mine, when the mines on all these squares together follow `overall`."""
        *on_parts, on_interior = self.posteriors(overall)
        odds = dict.fromkeys(self.interior, on_interior.mean / max(len(self.interior), 1))
        for diagram, distribution in zip(self.diagrams, on_parts, strict=True):
            odds |= _odds_in_part(diagram, distribution)
        return odds


def unsampled_squares(problem: Problem, sampled: Part, diagrams: list[Diagram], mines: float) -> UnsampledSquares:
    """All the unknown squares outside the `sampled` part, with their odds set for about so many `mines` inside it."""
    in_facts = {*sampled.squares, *_squares_of(diagrams)}
    interior = [square for square in problem.unknown if square not in in_facts]
    unsampled = UnsampledSquares(diagrams, interior)
    if problem.mines_left is None:
        density = problem.position.density or 0.5
        unsampled.set_log_odds(math.log(density / (1 - density)))
    else:
        unsampled.set_mean(problem.mines_left - mines)
    return unsampled


def _squares_of(diagrams: Sequence[Diagram]) -> list[int]:
    """Every square of the parts that these diagrams count."""
    return [square for diagram in diagrams for group in diagram.groups for square in group]


def _odds_in_part(diagram: Diagram, distribution: MineDistribution) -> dict[int, float]:
    """The chance of a mine on each square of a counted part, when its number of mines has this distribution."""
    chance_of = dict(zip(distribution.amounts.tolist(), distribution.chances.tolist(), strict=True))
    layout_weights = {}
    for mines, layouts in diagram.by_mines.items():
        scaled_chance = int(chance_of.get(mines, 0.0) * _FIXED_POINT)
        # Adding 1 keeps a layout that is possible from having no weight.
        layout_weights[mines] = 1 + scaled_chance * diagram.count // layouts
    total = sum(layout_weights[mines] * layouts for mines, layouts in diagram.by_mines.items())
    return {square: weight / total for square, weight in diagram.weighted_mines(layout_weights).items()}


def _log_binomials(squares: int) -> Reals:
    """The logarithm of the ways to put 0 mines, 1 mine and so on, up to all, on so many squares."""
    ratios = np.arange(squares, 0, -1) / np.arange(1, squares + 1)
    return np.concatenate([[0.0], np.cumsum(np.log(ratios))])


def _log_counts_of(layouts_by_mines: Mapping[int, int]) -> tuple[int, Reals]:
    """A part's fewest mines, and the logarithm of its layouts with that many, one more, and so on."""
    fewest = min(layouts_by_mines)
    logs = np.full(max(layouts_by_mines) - fewest + 1, -math.inf)
    for mines, layouts in layouts_by_mines.items():
        logs[mines - fewest] = math.log(layouts)
    return fewest, logs


def _tilted(fewest: int, log_counts: Reals, log_odds: float) -> MineDistribution:
    """The distribution of mines over layouts with these log counts, when each mine weighs `exp(log_odds)`."""
    log_weights = log_counts + log_odds * np.arange(len(log_counts))
    return _normalised(fewest, np.exp(log_weights - log_weights.max()))


def _normalised(fewest: int, weights: Reals) -> MineDistribution:
    """The distribution in proportion to these weights, which start at `fewest` mines, less its negligible tails."""
    kept = np.flatnonzero(weights > _NEGLIGIBLE)
    return MineDistribution(fewest + int(kept[0]), weights[kept[0] : kept[-1] + 1] / weights.sum())


def _convolved(first: MineDistribution, second: MineDistribution) -> MineDistribution:
    """The distribution of the sum of two independent numbers of mines."""
    return _normalised(first.fewest + second.fewest, np.convolve(first.chances, second.chances))


def _passed_down(
    children: list[MineDistribution], parents: list[MineDistribution], parent_likelihoods: list[Reals]
) -> list[Reals]:
    """The likelihood of each number of mines in each node of a level of the tree, from those in the level above.

    Each parent is the sum of two neighbouring children, or is the same as a last child that has no sibling.
    """
    likelihoods = []
    for index, child in enumerate(children):
        of_parent = parent_likelihoods[index // 2]
        sibling_index = index + 1 if index % 2 == 0 else index - 1
        if sibling_index == len(children):
            likelihoods.append(of_parent)
            continue
        sibling = children[sibling_index]
        sums = child.fewest + sibling.fewest + np.arange(len(child.chances) + len(sibling.chances) - 1)
        of_sums = MineDistribution(parents[index // 2].fewest, of_parent).chances_of(sums)
        likelihoods.append(np.correlate(of_sums, sibling.chances, "valid"))
    return likelihoods
