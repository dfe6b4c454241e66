"""Resampling a picture, and the grid of squares that lies on it."""

import math
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.trace.reading import Side

Pixels = NDArray[np.uint8]
"""Indexed by row, column and colour: red, green, blue."""
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

SIDES: tuple[Side, ...] = get_args(Side)
"""In the order of a `Box`."""

_SMALLEST_HALVED = 48
"""A pyramid ends with the first level that is narrower than this many pixels."""
_FAINT_STEP = 4
"""The change of colour, in levels of 255, up to which an edge's strength grows in proportion."""
_EDGE_STRENGTHS = np.log1p(np.arange(256, dtype=np.float32) / _FAINT_STEP)


@dataclass(frozen=True)
class Lattice:
    """A block of equal squares on a picture. It may reach past the picture's edges."""

    left: float
    top: float
    across: float
    down: float
    """The pitch: how many pixels lie between one square and the next."""
    columns: int
    rows: int

    @classmethod
    def filling(cls, box: Box, columns: int, rows: int) -> "Lattice":
        """The lattice that divides a box into so many columns and rows."""
        left, top, right, bottom = box
        return cls(left, top, (right - left) / columns, (bottom - top) / rows, columns, rows)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.columns * self.across, self.top + self.rows * self.down

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.columns * self.across / 2, self.top + self.rows * self.down / 2

    def holds(self, x: float, y: float) -> bool:
        """Whether a point of the picture lies inside the lattice."""
        left, top, right, bottom = self.box
        return left < x < right and top < y < bottom

    def part(self, left: float, top: float, right: float, bottom: float) -> "Lattice":
        """The squares between these lines, which are counted from this lattice's corner."""
        x = self.left + left * self.across
        y = self.top + top * self.down
        return replace(self, left=x, top=y, columns=round(right - left), rows=round(bottom - top))

    def grown(self, by: int) -> "Lattice":
        """With so many more lines of squares on every side."""
        return self.part(-by, -by, self.columns + by, self.rows + by)

    def grown_at(self, side: Side, by: int) -> "Lattice":
        """With so many more lines of squares on one side."""
        left, top, right, bottom = (by if each == side else 0 for each in SIDES)
        return self.part(-left, -top, self.columns + right, self.rows + bottom)

    def room(self, pixels: Pixels) -> Box:
        """How many squares' worth of the picture lie past each side; negative where the lattice overhangs."""
        left, top, right, bottom = self.box
        height, width = pixels.shape[:2]
        return left / self.across, top / self.down, (width - right) / self.across, (height - bottom) / self.down

    def seen(self, pixels: Pixels, samples: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """With so many samples to a square, which rows of samples lie on the picture, and which columns."""
        height, width = pixels.shape[:2]
        ys = self.top + (np.arange(self.rows * samples) + 0.5) * self.down / samples
        xs = self.left + (np.arange(self.columns * samples) + 0.5) * self.across / samples
        return (ys > 0) & (ys < height), (xs > 0) & (xs < width)


def resampled(pixels: Pixels | Floats, box: Box, width: int, height: int) -> Floats:
    """A box of the picture at a new size, each new pixel being the mean of what it covers.

    Where the box reaches past the picture, the picture's outermost pixels are repeated.
    """
    left, top, right, bottom = box
    # Only the columns that the box touches are worked on, and always at least one.
    first_column = min(max(0, math.floor(left) - 1), pixels.shape[1] - 1)
    end_column = max(first_column + 1, math.ceil(right) + 1)
    rows = _resampled_rows(pixels[:, first_column:end_column], top, bottom, height)
    columns = _resampled_rows(_transposed(rows), left - first_column, right - first_column, width)
    return _transposed(columns)


def _transposed(values: Floats) -> Floats:
    return np.ascontiguousarray(values.swapaxes(0, 1))


def _resampled_rows(values: Pixels | Floats, start: float, end: float, count: int) -> Floats:
    """The rows from `start` to `end` as `count` rows. Each is a mean over a span at least one old row high."""
    step = (end - start) / count
    span = max(step, 1)
    begins = start + (np.arange(count) + 0.5) * step - span / 2
    mean = np.zeros((count, *values.shape[1:]), np.float32)
    for offset in range(math.ceil(span) + 1):
        sources = np.floor(begins) + offset
        overlaps = np.minimum(sources + 1, begins + span) - np.maximum(sources, begins)
        shares = (overlaps.clip(0) / span).astype(np.float32)
        rows = values[sources.astype(int).clip(0, len(values) - 1)]
        mean += rows * shares[:, None, None]
    return mean


class Pyramid:
    """A picture at its full size, half of it, and so on, so that large squares cost no more than small ones."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.levels = {1: pixels}
        """By how many times smaller each is than the picture."""
        scale = 1
        while min(pixels.shape[:2]) >= _SMALLEST_HALVED:
            pixels = _halved(pixels)
            scale *= 2
            self.levels[scale] = pixels

    def shrunk(self, lattice: Lattice, least_pitch: float) -> tuple[Pixels, Lattice]:
        """The smallest level that leaves the squares so many pixels wide, and where the lattice lies on it."""
        pitch = min(lattice.across, lattice.down)
        scale = max((each for each in self.levels if each * least_pitch <= pitch), default=1)
        left, top, right, bottom = (side / scale for side in lattice.box)
        return self.levels[scale], Lattice.filling((left, top, right, bottom), lattice.columns, lattice.rows)

    def sampled(self, lattice: Lattice, samples: int) -> Floats:
        """What a lattice covers, with so many pixels to a square each way."""
        # A level with pixels to spare keeps thin lines sharp.
        level, on_level = self.shrunk(lattice, 1.25 * samples)
        return resampled(level, on_level.box, lattice.columns * samples, lattice.rows * samples)


def _halved(pixels: Pixels) -> Pixels:
    """Each block of four pixels as their mean. An odd last row or column is dropped."""
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    even = pixels[: 2 * height, : 2 * width]
    row_sums = np.add(even[::2], even[1::2], dtype=np.uint16)
    pairs = row_sums.reshape(height, width, 2, 3)
    means = np.empty((height, width, 3), np.uint8)
    # NumPy is several times faster a colour at a time than along so short an axis.
    for colour in range(3):
        means[..., colour] = (pairs[..., 0, colour] + pairs[..., 1, colour]) // 4
    return means


def edges(pixels: Pixels, axis: int) -> Floats:
    """How sharply the colour changes along an axis, on a scale on which faint lines count nearly as much as bold."""
    if axis == 0:
        before, after = pixels[:-1], pixels[1:]
    else:
        before, after = pixels[:, :-1], pixels[:, 1:]
    steps = np.maximum(before, after) - np.minimum(before, after)
    largest = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    strengths: Floats = _EDGE_STRENGTHS[largest]
    return strengths
