"""Telling a wide margin from the board, where the network has taken it for lines of covered squares.

A band is a line of squares that looks the same all along its length. Some skins join their tiles, and then a line of
the board can be a band too, but it has the colour of some other square. A margin has a colour of its own.
"""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.locating import FEWEST_LINES, Placing
from cogsweeper.formats.pictures.margins import LIKE_COLOUR
from cogsweeper.formats.pictures.networks import Floats, strongest
from cogsweeper.formats.pictures.pixels import SIDES, Pyramid
from cogsweeper.formats.pictures.surround import Surround
from cogsweeper.trace.reading import Side

_SAMPLES = 8
"""The samples to a square's side. With fewer, the thin lines between squares would fade."""
_SAMPLES_CUT = 2
"""A square that has lost so many samples is not read."""


def without_margins(pyramid: Pyramid, placing: Placing) -> Placing:
    """The board less its outer lines that are a margin."""
    trimmed = without_lines(pyramid, placing, _lines_of_margin(pyramid.sampled(placing.lattice, _SAMPLES)))
    # A margin along one side crosses those of the next sides, which are seen to be bands only when it is gone.
    return placing if trimmed is placing else without_margins(pyramid, trimmed)


def without_lines(pyramid: Pyramid, placing: Placing, lines: dict[Side, int]) -> Placing:
    """The board less so many lines on each side, unless too few would be left. A side that loses one is in doubt."""
    trimmed = [side for side in SIDES if lines[side]]
    lattice = placing.lattice
    for side in trimmed:
        lattice = lattice.grown_at(side, -lines[side])
    if not trimmed or min(lattice.columns, lattice.rows) < FEWEST_LINES:
        return placing
    return replace(
        placing,
        lattice=lattice,
        surround=Surround(pyramid, lattice),
        cut=tuple(side for side in placing.cut if side not in trimmed),
        flush=tuple(side for side in placing.flush if side not in trimmed),
        loose=tuple(side for side in placing.loose if side not in trimmed),
        doubtful=tuple(side for side in SIDES if side in trimmed or side in placing.doubtful),
    )


def _lines_of_margin(picture: Floats) -> dict[Side, int]:
    """For each side of a sampled board, how many of its outermost lines are a margin, in whole or in part."""
    rows = len(picture) // _SAMPLES
    squares = picture.reshape(rows, _SAMPLES, -1, _SAMPLES, 3)
    colours = np.median(squares, axis=(1, 3))
    is_band_row = _are_bands(picture)
    is_band_column = _are_bands(picture.swapaxes(0, 1))
    board_colours = colours[~is_band_row][:, ~is_band_column].reshape(-1, 3)
    if not len(board_colours):
        return dict.fromkeys(SIDES, 0)

    is_margin_row = is_band_row & _are_unlike(np.median(colours, axis=1), board_colours)
    is_margin_column = is_band_column & _are_unlike(np.median(colours, axis=0), board_colours)
    from_each_side = (is_margin_column, is_margin_row, is_margin_column[::-1], is_margin_row[::-1])
    turned = picture.swapaxes(0, 1)
    pictures_from_each_side = (turned, picture, turned[::-1], picture[::-1])
    lines: dict[Side, int] = {}
    for side, are_margins, from_side in zip(SIDES, from_each_side, pictures_from_each_side, strict=True):
        whole_lines = len(list(takewhile(bool, are_margins)))
        lines[side] = whole_lines + _is_cut_by_a_margin(from_side[whole_lines * _SAMPLES :], board_colours)
    return lines


def _is_cut_by_a_margin(picture: Floats, board_colours: Floats) -> bool:
    """Whether a margin takes up the top of the first row of squares, whose edge could then pass for a stroke."""

    def begins_with_a_margin(row: int) -> bool:
        top = picture[row * _SAMPLES : row * _SAMPLES + _SAMPLES_CUT, 1:-1]
        is_plain = strongest(np.ptp(top, axis=(0, 1))) < LIKE_COLOUR
        return bool(is_plain and _are_unlike(top[0, :1], board_colours).all())

    # In a skin with wide gaps between its squares, every row begins so.
    return len(picture) > _SAMPLES and begins_with_a_margin(0) and not begins_with_a_margin(1)


def _are_bands(picture: Floats) -> Mask:
    """For each row of squares, whether each of its rows of samples is of one colour."""
    # The samples at the ends are blurred with whatever lies beside the board.
    inside = picture[:, 1:-1]
    is_plain = strongest(np.ptp(inside, axis=1)) < LIKE_COLOUR
    by_row_of_squares = is_plain.reshape(-1, _SAMPLES)
    # So are a row's first and last samples, with the rows above and below.
    is_band: Mask = np.all(by_row_of_squares[:, 1:-1], axis=1)
    return is_band


def _are_unlike(colours: Floats, others: Floats) -> Mask:
    """For each colour, whether none of the others is like it."""
    distances = strongest(colours[:, None] - others[None])
    is_unlike: Mask = distances.min(axis=1) >= LIKE_COLOUR
    return is_unlike
