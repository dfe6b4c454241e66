"""The squares that need no sampling: counted parts and free squares, sharing whatever mines the rest leaves.

All is in floating point. Every mine is given the same odds, chosen so that the likely totals are the large numbers;
since the total is fixed, those odds cancel.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.solver.counting.diagram import Diagram

Reals = NDArray[np.float64]
_NEGLIGIBLE = 1e-120
_STEEPEST = 30.0


class Spread(NamedTuple):
    """The chances of `fewest` mines, one more, and so on."""

    fewest: int
    chances: Reals

    @property
    def amounts(self) -> NDArray[np.int64]:
        return np.arange(self.fewest, self.fewest + len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.amounts @ self.chances)

    def over(self, amounts: NDArray[np.int64]) -> Reals:
        places = amounts - self.fewest
        inside = (places >= 0) & (places < len(self.chances))
        return np.where(inside, self.chances[np.where(inside, places, 0)], 0.0)


class CountedSquares:
    def __init__(self, diagrams: Sequence[Diagram], free: Sequence[int]) -> None:
        self.diagrams, self.free = diagrams, free
        self.squares = [*free, *(square for diagram in diagrams for group in diagram.groups for square in group)]
        binomials = np.cumsum(np.log(np.arange(len(free), 0, -1) / np.arange(1, len(free) + 1)))
        self._logs = [*(_logs(diagram.by_mines) for diagram in diagrams), (0, np.concatenate([[0.0], binomials]))]
        self.fewest = sum(fewest for fewest, _ in self._logs)
        self.most = self.fewest + sum(len(logs) - 1 for _, logs in self._logs)
        self.log_odds = 0.0
        self._levels: list[list[Spread]] = []

    def centre_on(self, mines: float) -> None:
        """Choose the odds under which these squares hold about this many mines."""
        low, high = -_STEEPEST, _STEEPEST
        wanted = min(max(mines, self.fewest + 0.25), self.most - 0.25)
        kinds = Counter((fewest, logs.tobytes()) for fewest, logs in self._logs)  # Most small parts are alike.
        for _ in range(0 if self.fewest == self.most else 20):
            middle = (low + high) / 2
            mean = sum(n * _tilted(fewest, np.frombuffer(logs), middle).mean for (fewest, logs), n in kinds.items())
            low, high = (middle, high) if mean < wanted else (low, middle)
        self.weigh((low + high) / 2)

    def weigh(self, log_odds: float) -> None:
        self.log_odds = log_odds
        self._levels = [[_tilted(fewest, logs, log_odds) for fewest, logs in self._logs]]
        while len(level := self._levels[-1]) > 1:
            pairs = [_joined(*level[start : start + 2]) for start in range(0, len(level) - 1, 2)]
            self._levels.append(pairs + level[2 * len(pairs) :])

    @property
    def spread(self) -> Spread:
        """Of all these squares, before the total is taken into account."""
        return self._levels[-1][0]

    def shared(self, whole: Spread | None) -> list[Spread]:
        """The mines of each part, and last of the free squares, when their sum follows `whole`."""
        if whole is None:
            return self._levels[0]
        prior = self.spread
        gains = [np.divide(whole.over(prior.amounts), prior.chances, where=prior.chances > 0, out=0 * prior.chances)]
        for above, level in zip(self._levels[:0:-1], self._levels[-2::-1], strict=True):
            gains = [
                _gain(level[place], level[place ^ 1], above[place // 2], gains[place // 2])
                if place ^ 1 < len(level)
                else gains[place // 2]
                for place in range(len(level))
            ]
        pairs = zip(self._levels[0], gains, strict=True)
        return [Spread(leaf.fewest, leaf.chances * gain / (leaf.chances @ gain)) for leaf, gain in pairs]

    def odds(self, spreads: Sequence[Spread]) -> dict[int, float]:
        """Each square's chance of a mine, from the result of `shared`."""
        found = dict.fromkeys(self.free, spreads[-1].mean / max(len(self.free), 1))
        for diagram, spread in zip(self.diagrams, spreads, strict=False):
            chances = dict(zip(spread.amounts.tolist(), spread.chances.tolist(), strict=True))
            weights = {
                mines: 1 + int(chances.get(mines, 0.0) * 2**64) * diagram.count // count
                for mines, count in diagram.by_mines.items()
            }
            whole = sum(weights[mines] * count for mines, count in diagram.by_mines.items())
            found |= {square: share / whole for square, share in diagram.weighted_mines(weights).items()}
        return found


def _tilted(fewest: int, logs: Reals, log_odds: float) -> Spread:
    tilted = logs + log_odds * np.arange(len(logs))
    return _trimmed(fewest, np.exp(tilted - tilted.max()))


def _logs(counts: Mapping[int, int]) -> tuple[int, Reals]:
    amounts = range(min(counts), max(counts) + 1)
    return amounts[0], np.array([math.log(counts[mines]) if mines in counts else -math.inf for mines in amounts])


def _trimmed(fewest: int, weights: Reals) -> Spread:
    kept = np.flatnonzero(weights > _NEGLIGIBLE)
    return Spread(fewest + int(kept[0]), weights[kept[0] : kept[-1] + 1] / weights.sum())


def _joined(first: Spread, second: Spread) -> Spread:
    return _trimmed(first.fewest + second.fewest, np.convolve(first.chances, second.chances))


def _gain(own: Spread, other: Spread, both: Spread, gain: Reals) -> Reals:
    """How much the evidence favours each amount in one half of a pair, from how it favours each of their sums."""
    sums = own.fewest + other.fewest + np.arange(len(own.chances) + len(other.chances) - 1)
    return np.correlate(Spread(both.fewest, gain).over(sums), other.chances, "valid")
