"""Resampling a picture, and the grid of squares that lies on it."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.networks import Floats

Pixels = NDArray[np.uint8]
"""Indexed by row, column and colour: red, green, blue."""
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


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
        return cls(box[0], box[1], (box[2] - box[0]) / columns, (box[3] - box[1]) / rows, columns, rows)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.columns * self.across, self.top + self.rows * self.down

    def part(self, left: float, top: float, right: float, bottom: float) -> "Lattice":
        """The squares between these lines, which are counted from this lattice's corner."""
        x, y = self.left + left * self.across, self.top + top * self.down
        return replace(self, left=x, top=y, columns=round(right - left), rows=round(bottom - top))

    def grown(self, by: int) -> "Lattice":
        return self.part(-by, -by, self.columns + by, self.rows + by)

    def room(self, pixels: Pixels) -> Box:
        """How many squares' worth of the picture lie past each side; negative where the lattice overhangs."""
        left, top, right, bottom = self.box
        height, width = pixels.shape[:2]
        return left / self.across, top / self.down, (width - right) / self.across, (height - bottom) / self.down


def resampled(pixels: Pixels | Floats, box: Box, width: int, height: int) -> Floats:
    """A box of the picture at a new size, each new pixel being the mean of what it covers. Edges are drawn out."""
    first = min(max(0, math.floor(box[0]) - 1), pixels.shape[1] - 1)
    strip = pixels[:, first : max(first + 1, math.ceil(box[2]) + 1)]
    rows = _along_first_axis(strip, box[1], box[3], height)
    columns = _along_first_axis(np.ascontiguousarray(rows.swapaxes(0, 1)), box[0] - first, box[2] - first, width)
    return np.ascontiguousarray(columns.swapaxes(0, 1))


def _along_first_axis(values: Pixels | Floats, start: float, end: float, count: int) -> Floats:
    step = (end - start) / count
    width = max(step, 1)
    begins = start + (np.arange(count) + 0.5) * step - width / 2
    mean = np.zeros((count, *values.shape[1:]), np.float32)
    for tap in range(math.ceil(width) + 1):
        source = np.floor(begins) + tap
        share = (np.minimum(source + 1, begins + width) - np.maximum(source, begins)).clip(0) / width
        mean += values[source.astype(int).clip(0, len(values) - 1)] * share.astype(np.float32)[:, None, None]
    return mean


class Pyramid:
    """A picture at its full size, half of it, and so on, so that large squares cost no more than small ones."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels, self.levels = pixels, {1: pixels}
        while min(pixels.shape[:2]) >= 48:
            pixels = _halved(pixels)
            self.levels[2 * max(self.levels)] = pixels

    def shrunk(self, lattice: Lattice, least_pitch: float) -> tuple[Pixels, Lattice]:
        """The smallest level that leaves the squares so many pixels wide, and where the lattice lies on it."""
        scale = max(
            (each for each in self.levels if each * least_pitch <= min(lattice.across, lattice.down)), default=1
        )
        left, top, right, bottom = (side / scale for side in lattice.box)
        return self.levels[scale], Lattice.filling((left, top, right, bottom), lattice.columns, lattice.rows)


def _halved(pixels: Pixels) -> Pixels:
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
    rows = np.add(even[::2], even[1::2], dtype=np.uint16).reshape(len(even) // 2, -1, 6)
    means = np.empty((*rows.shape[:2], 3), np.uint8)
    for colour in range(3):
        means[..., colour] = (rows[..., colour] + rows[..., colour + 3]) >> 2
    return means


def edges(pixels: Pixels, axis: int) -> Floats:
    """How sharply the colour changes along an axis, on a scale on which faint lines count nearly as much as bold."""
    before, after = (pixels[:-1], pixels[1:]) if axis == 0 else (pixels[:, :-1], pixels[:, 1:])
    steps = np.maximum(before, after) - np.minimum(before, after)
    largest = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    strengths: Floats = np.log1p(np.arange(256, dtype=np.float32) / 4)[largest]
    return strengths
