"""What the board network makes of each square of a lattice, and the block of squares that it takes for a board."""

import math
from typing import NamedTuple

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import runs_of
from cogsweeper.formats.pictures.networks import BOARD_SIDE, Floats
from cogsweeper.formats.pictures.pixels import Lattice, Pyramid

Block = tuple[int, int, int, int]
"""The left, top, right and bottom lines of a rectangle of squares."""

_MOST_LOG_ODDS = 5
"""No one square may count for more than this, for the board or against it."""
_UNSEEN_LOG_ODDS = -0.01
"""For a square off the picture: just enough to keep it out of a block."""
_LEAST_SAMPLES_SEEN = 2
"""A square is off the picture when fewer of its rows or columns of samples are on it."""
_FEWEST_PROMISING = 9
_PROMISING_SQUARES = 30
_WEIGHT_OF_THE_REST = 0.1
_FLAT = 3
"""Colours that differ by less than this, in levels of 255, are one flat colour."""


class BoardMap(NamedTuple):
    """The arrays are indexed by row and column."""

    lattice: Lattice
    on_board: Floats
    """The log odds that the square is part of a board."""
    right_pitch: Floats
    """The probability that it lies on a board with the lattice's pitch."""
    phases: Floats
    """The cosines, then the sines, of how far across and down the lattice is from the board's own lines."""
    pixels: Floats
    """Indexed by row, pixel row, column, pixel column and colour."""
    whole_squares: int
    """How many squares of this size the whole picture has room for."""

    @property
    def aligned(self) -> Lattice:
        """The lattice, moved onto the board's own lines."""
        cos_x, cos_y, sin_x, sin_y = (self.phases * self.right_pitch[..., None]).sum(axis=(0, 1))
        x = -math.atan2(sin_x, cos_x) / math.tau
        y = -math.atan2(sin_y, cos_y) / math.tau
        return self.lattice.part(x, y, x + self.lattice.columns, y + self.lattice.rows)

    @property
    def board_score(self) -> float:
        """How surely some of the picture is a board with squares of this size: from 0 to a little over 1."""
        # A close-up has room for only a few squares, which must not count against it.
        count = min(max(self.whole_squares, _FEWEST_PROMISING), _PROMISING_SQUARES)
        best = np.sort(self.right_pitch, axis=None)[-count:]
        return float(best.sum() / count + _WEIGHT_OF_THE_REST * self.right_pitch.mean())

    def board(self) -> Block:
        """The likeliest block of squares to be the board."""
        # Where empty squares are the colour of the window, the network may run on past them, over bare ground.
        left, top, right, bottom = best_block(self.on_board)
        rows = self.pixels[:, :, max(0, left - 1) : right + 1]
        top, bottom = _without_bare_lines(rows, self.right_pitch[:, left:right].sum(axis=1), top, bottom)
        columns = self.pixels[max(0, top - 1) : bottom + 1].transpose(2, 3, 0, 1, 4)
        left, right = _without_bare_lines(columns, self.right_pitch[top:bottom].sum(axis=0), left, right)
        return left, top, right, bottom


def board_map(pyramid: Pyramid, lattice: Lattice) -> BoardMap:
    """Runs the board network on the squares of a lattice, which may reach past the picture."""
    shown = pyramid.sampled(lattice, BOARD_SIDE)
    seen_ys, seen_xs = lattice.seen(pyramid.pixels, BOARD_SIDE)
    features = networks.board_features(shown, np.outer(seen_ys, seen_xs))
    outputs = networks.run("board", features[None])[0]
    seen_rows = seen_ys.reshape(-1, BOARD_SIDE).sum(axis=1) >= _LEAST_SAMPLES_SEEN
    seen_columns = seen_xs.reshape(-1, BOARD_SIDE).sum(axis=1) >= _LEAST_SAMPLES_SEEN
    is_seen = np.outer(seen_rows, seen_columns)
    on_board = np.where(is_seen, outputs[..., 0].clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS), _UNSEEN_LOG_ODDS)
    # This is the logistic function, in a form that cannot overflow.
    right_pitch = is_seen * (1 + np.tanh(outputs[..., 1] / 2)) / 2
    squares = shown.reshape(lattice.rows, BOARD_SIDE, lattice.columns, BOARD_SIDE, 3)
    height, width = pyramid.pixels.shape[:2]
    whole_squares = int(width // lattice.across) * int(height // lattice.down)
    return BoardMap(lattice, on_board, right_pitch, outputs[..., 2:], squares, whole_squares)


def best_block(scores: Floats) -> Block:
    """The rectangle whose scores add up to most. This is Kadane's algorithm, for all bottom lines at once."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best_sum = -np.inf
    block = (0, 0, 1, 1)
    for top in range(len(scores)):
        # For each bottom line and each upright line, the sum of all that lies to its left.
        bands = sums[top + 1 :] - sums[top]
        gains = bands[:, 1:] - np.minimum.accumulate(bands[:, :-1], axis=1)
        band, last_column = divmod(int(gains.argmax()), gains.shape[1])
        if gains[band, last_column] > best_sum:
            best_sum = gains[band, last_column]
            left = int(bands[band, : last_column + 1].argmin())
            block = (left, top, last_column + 1, top + band + 1)
    return block


def _without_bare_lines(lines: Floats, scores: Floats, start: int, end: int) -> tuple[int, int]:
    """The best-scoring run of lines between `start` and `end` in which no two neighbours are one flat colour."""
    # The borders of a line are left out, since the line next to it may show there.
    middles = lines[:, 2:-2:2, :, ::2].reshape(len(lines), -1, 3)
    lowest, highest = middles.min(axis=1), middles.max(axis=1)
    spreads = np.maximum(highest[1:], highest[:-1]) - np.minimum(lowest[1:], lowest[:-1])
    is_bare_pair = spreads.max(axis=1) < _FLAT
    is_bare = np.append(is_bare_pair, False) | np.append(False, is_bare_pair)
    starts, ends = runs_of(~is_bare[None, start:end])
    spans = zip((start + starts).tolist(), (start + ends).tolist(), strict=True)
    return max(spans, key=lambda span: scores[span[0] : span[1]].sum(), default=(start, end))
