"""What a grid's squares have in common, which tells a game's tiles from print and from a chance pattern.

Colours are in levels of 255. The tuned numbers here were set by trial on drawn and real screenshots.
"""

from typing import Literal

import numpy as np

from cogsweeper.formats.pictures.margins import SAME_COLOUR
from cogsweeper.formats.pictures.networks import Floats, strongest
from cogsweeper.formats.pictures.pixels import Lattice, Pyramid

Texture = Literal["tiles", "print", "none"]

_SAMPLES = 20
_MOST_LINES = 30
"""Of a larger grid, only so many rows and columns are looked at."""
_PRINT_RIM = 0.9
_PRINT_INSIDE = 0.7
"""In print, more than the first share of a character's rim is background, and somewhere inside less than the second."""
_LEAST_SHARED = 0.15
"""In a grid of tiles, at least this share of the detail is the same from square to square."""
_FAINTEST_DETAIL = 0.05
"""A mean squared step of colour that is only noise."""


def texture_of(pyramid: Pyramid, lattice: Lattice) -> Texture:
    """Whether the squares are characters on one background, or tiles that are drawn alike, or neither."""
    part = lattice.part(0, 0, min(lattice.columns, _MOST_LINES), min(lattice.rows, _MOST_LINES))
    picture = pyramid.sampled(part, _SAMPLES)
    if _is_print(picture):
        return "print"
    return "tiles" if _has_tiles(picture) else "none"


def _squares_of(picture: Floats) -> Floats:
    """Indexed by the square's row and column, and then as the picture is."""
    rows, columns = (length // _SAMPLES for length in picture.shape[:2])
    return picture.reshape(rows, _SAMPLES, columns, _SAMPLES, -1).swapaxes(1, 2)


def _is_print(picture: Floats) -> bool:
    background = np.median(picture[::2, ::2], axis=(0, 1))
    is_background = strongest(_squares_of(picture - background)) < SAME_COLOUR
    shares = is_background.mean(axis=(0, 1))
    rim = np.concatenate([shares[0], shares[-1], shares[:, 0], shares[:, -1]])
    return bool(rim.mean() > _PRINT_RIM and shares.min() < _PRINT_INSIDE)


def _has_tiles(picture: Floats) -> bool:
    """The pixels of an enlarged picture make a grid too, but the steps between them go up as often as down."""
    steps_down = np.diff(picture, axis=0, prepend=picture[:1])
    steps_across = np.diff(picture, axis=1, prepend=picture[:, :1])
    steps = _squares_of(np.concatenate([steps_down, steps_across], axis=2))
    # Some skins are chequered, so only the squares of one colour of a chessboard are compared.
    is_even = np.indices(steps.shape[:2]).sum(axis=0) % 2 == 0
    alike = steps[is_even]
    shared_detail = np.square(alike.mean(axis=0)).mean()
    all_detail = np.square(alike).mean()
    return bool(shared_detail > _LEAST_SHARED * all_detail + _FAINTEST_DETAIL)
