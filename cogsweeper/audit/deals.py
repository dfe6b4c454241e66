"""One game's layout, with the counts that the tests of fairness take from it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


class AreaCount(NamedTuple):
    """What one area of a board, such as its top row, holds."""

    eligible_squares: int
    mines: int


class TouchingPairs(NamedTuple):
    """How many pairs of mines touch, with the mean and the variance of that number in a fair deal."""

    observed: int
    mean: float
    variance: float


@dataclass(frozen=True)
class Deal:
    """One layout, as arrays of rows."""

    mines: Mask
    eligible: Mask
    """The squares that could have been dealt a mine. A fair game picks evenly among them."""
    first_probe: tuple[int, int]

    @cached_property
    def mine_count(self) -> int:
        return int(self.mines.sum())

    @cached_property
    def eligible_count(self) -> int:
        """How many squares could have been dealt a mine."""
        return int(self.eligible.sum())

    def count_in(self, area: Mask) -> AreaCount:
        return AreaCount(eligible_squares=int((area & self.eligible).sum()), mines=int((area & self.mines).sum()))

    def without(self, area: Mask) -> "Deal":
        """The deal on the rest of the board."""
        return Deal(self.mines & ~area, self.eligible & ~area, self.first_probe)

    @cached_property
    def areas(self) -> dict[str, AreaCount]:
        """For each area that a biased deal might favour or avoid, by name: its eligible squares and its mines."""
        return {name: self.count_in(mask) for name, mask in self.area_masks().items()}

    def area_masks(self) -> dict[str, Mask]:
        """The squares of each of the `areas`."""
        height, width = self.eligible.shape
        y, x = np.indices((height, width))
        first_x, first_y = self.first_probe
        distance_from_probe = np.maximum(abs(x - first_x), abs(y - first_y))
        is_at_a_side = (x == 0) | (x == width - 1)
        is_at_an_end = (y == 0) | (y == height - 1)
        return {
            "edges": is_at_a_side | is_at_an_end,
            "top_edge": y == 0,
            "bottom_edge": y == height - 1,
            "left_edge": x == 0,
            "right_edge": x == width - 1,
            "corners": is_at_a_side & is_at_an_end,
            "top_half": y < height // 2,
            "left_half": x < width // 2,
            "distance_0": distance_from_probe == 0,
            "distance_1": distance_from_probe == 1,
            "distance_2": distance_from_probe == 2,
            "distance_3": distance_from_probe == 3,
            "first_row": y == first_y,
            "first_column": x == first_x,
        }

    @cached_property
    def touching_pairs(self) -> TouchingPairs:
        """The pairs of mines that touch, with the mean and variance of their number in a fair deal.

        The number is a sum over all pairs of touching squares. Its square is therefore a sum over two such pairs, which
        are the same pair, or share one square, or share none, and so need two, three or four mines.
        """
        neighbours = _neighbours_within(self.eligible)
        pairs = int(neighbours.sum()) // 2
        sharing_one = int((neighbours * (neighbours - 1)).sum())
        sharing_none = pairs * (pairs - 1) - sharing_one
        mean = pairs * self._chance_all_mined(2)
        mean_square = mean + sharing_one * self._chance_all_mined(3) + sharing_none * self._chance_all_mined(4)
        observed = int(_neighbours_within(self.mines).sum()) // 2
        return TouchingPairs(observed, mean, variance=mean_square - mean**2)

    def _chance_all_mined(self, squares: int) -> float:
        """The chance that a fair deal puts a mine on each of so many given eligible squares."""
        return math.perm(self.mine_count, squares) / max(math.perm(self.eligible_count, squares), 1)


def _neighbours_within(mask: Mask) -> NDArray[np.int64]:
    """For each square in the mask, how many of the eight round it are in the mask too."""
    height, width = mask.shape
    padded = np.pad(mask, 1).astype(np.int64)
    shifted = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    in_three_by_three = np.sum(shifted, axis=0)
    neighbours: NDArray[np.int64] = in_three_by_three[mask] - 1
    return neighbours
