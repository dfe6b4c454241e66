"""The first probe, weighed by the chance of a zero and by the area that a zero opens."""

import math
import random
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.guessing.policy import Policy

_TRIALS = 120
_LARGEST_AREA = 150  # Openings are followed no further, so that a sparse board costs no more.


class Start(NamedTuple):
    square: int
    zero: float
    """The chance of a zero, if the square is safe."""
    area: float
    """The squares that a zero there uncovers, as a mean over sampled surroundings."""

    @property
    def area_is_cut_short(self) -> bool:
        """Whether the area is so large that many of its trials were stopped, so that the true mean is larger."""
        return self.area > _LARGEST_AREA / 3


@lru_cache(maxsize=32)
def ranked_starts(geometry: Geometry, mines: int, policy: Policy, zero_promised: bool) -> list[Start]:
    """The one or two squares that are worth weighing as the first probe, best first."""
    spec = policy.spec
    others = len(geometry.squares) - 1
    squares = _candidates(geometry, spec.first_inset)
    if zero_promised:
        squares = [each for each in squares if others - len(geometry.neighbours(each)) >= mines] or squares
    starts = []
    for square in squares:
        degree = len(geometry.neighbours(square))
        zero = math.prod(max(others - mines - taken, 0) / (others - taken) for taken in range(degree))
        area = _mean_area(geometry, square, mines / max(others - degree, 1))
        starts.append(Start(square, 1.0 if zero_promised else zero, area))

    def score(start: Start) -> float:
        return spec.first_zero * math.log(max(start.zero, 1e-300)) + spec.first_area * math.log(start.area)

    return sorted(starts, key=lambda start: -score(start))


def corner(geometry: Geometry) -> int:
    """A square with the fewest neighbours."""
    if isinstance(geometry, Grid) and not geometry.holes:
        return min((0, geometry.width - 1), key=lambda square: len(geometry.neighbours(square)))
    return min(geometry.squares, key=lambda square: len(geometry.neighbours(square)))


def _candidates(geometry: Geometry, inset: int) -> list[int]:
    """A corner, and the square furthest in that still has the edges near enough to help."""
    if not isinstance(geometry, Grid):
        inner = max(geometry.squares, key=lambda square: len(geometry.neighbours(square)))
        return list(dict.fromkeys((corner(geometry), inner)))
    depth = min(inset, (min(geometry.width, geometry.height) - 1) // 4)
    squares = (corner(geometry), None if geometry.wrap is True else geometry.at(depth, depth))
    return [square for square in dict.fromkeys(squares) if square is not None]


def _mean_area(geometry: Geometry, square: int, density: float) -> float:
    """How many squares a zero here uncovers, as a mean over seeded trials with mines laid at this density."""
    rng = random.Random(0)
    neighbours = lru_cache(maxsize=None)(geometry.neighbours)
    total = 0
    for _ in range(_TRIALS):
        is_mine = dict.fromkeys((square, *neighbours(square)), False)
        opened, waiting = {square}, deque([square])
        while waiting and len(opened) < _LARGEST_AREA:
            around = neighbours(waiting.popleft())
            if not any(is_mine.setdefault(other, rng.random() < density) for other in around):
                waiting.extend(other for other in around if other not in opened)
                opened.update(around)
        total += len(opened)
    return total / _TRIALS
