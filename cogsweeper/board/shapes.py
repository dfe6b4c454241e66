"""Named neighbourhoods, and the turns and mirror images of a shape."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

from cogsweeper.rulebook.shapes import NAMED, Offset, Shape

# Rows 2, 4, ... sit half a square to the right.
_HEX_BY_ROW: tuple[tuple[Offset, ...], ...] = (
    ((-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)),
    ((0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)),
)
SYMMETRIES: tuple[Callable[[int, int], Offset], ...] = (
    lambda x, y: (x, y),
    lambda x, y: (-x, y),
    lambda x, y: (x, -y),
    lambda x, y: (-x, -y),
    lambda x, y: (y, x),
    lambda x, y: (-y, x),
    lambda x, y: (y, -x),
    lambda x, y: (-y, -x),
)


def offsets_of(shape: Shape, y: int = 0) -> tuple[Offset, ...]:
    """The offsets that a shape stands for. Those of `hex` depend on the row `y` of its centre."""
    if shape == "hex":
        return _HEX_BY_ROW[y % 2]
    return NAMED[shape] if isinstance(shape, str) else shape


@lru_cache(maxsize=64)
def ring_of(shape: Shape, y: int = 0) -> list[Offset]:
    """A shape's offsets in clockwise order round its centre, which is in row `y`."""
    return sorted(offsets_of(shape, y), key=lambda offset: (math.atan2(offset[1], offset[0]), offset))


def orientations(offsets: Iterable[Offset]) -> list[tuple[Offset, ...]]:
    """Each distinct turn and mirror image, moved so that its first square is at (0, 0)."""
    offsets = list(offsets)
    found = set()
    for symmetry in SYMMETRIES:
        image = sorted(symmetry(x, y) for x, y in offsets)
        first_x, first_y = image[0]
        found.add(tuple((x - first_x, y - first_y) for x, y in image))
    return sorted(found)
