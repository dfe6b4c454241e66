"""Finding the board in a picture: its pitch, where its squares begin, and how far it goes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import runs_of
from cogsweeper.formats.pictures.networks import BOARD_SIDE, Floats
from cogsweeper.formats.pictures.pitch import refined_pitch, repeats
from cogsweeper.formats.pictures.pixels import Lattice, Pixels, Pyramid, resampled
from cogsweeper.trace.reading import Side

SIDES: tuple[Side, ...] = get_args(Side)
_PLACES_TRIED = 14
_WHOLE = 0.1
"""A square counts as whole when no more than this much of it lies past the picture's edge."""
_LEAST_MARGIN = 0.14
"""Less picture than this past a side cannot show whether the board ends there."""


@dataclass(frozen=True)
class Placing:
    """Where a board's whole squares lie, and what is known of each side."""

    lattice: Lattice
    cut: tuple[Side, ...] = ()
    """The board is seen to go on past the picture."""
    flush: tuple[Side, ...] = ()
    """The picture ends where the squares do, so that the board may go on or not."""
    doubtful: tuple[Side, ...] = ()
    """The board may have a line more or fewer."""
    loose: tuple[Side, ...] = ()
    """The line outside is not clearly off the board."""


class _Look(NamedTuple):
    """What the board network makes of each square of a lattice."""

    lattice: Lattice
    on_board: Floats
    """Log odds."""
    right_pitch: Floats
    """A probability."""
    phases: Floats
    pixels: Floats
    """Indexed by row, pixel row, column, pixel column and colour."""

    @property
    def aligned(self) -> Lattice:
        """The lattice, moved onto the board's own lines."""
        cos_x, cos_y, sin_x, sin_y = (self.phases * self.right_pitch[..., None]).sum(axis=(0, 1))
        x, y = -math.atan2(sin_x, cos_x) / math.tau, -math.atan2(sin_y, cos_y) / math.tau
        return self.lattice.part(x, y, x + self.lattice.columns, y + self.lattice.rows)

    @property
    def promise(self) -> float:
        """How surely some block of squares is a board at this pitch."""
        return float(np.sort(self.right_pitch, axis=None)[-30:].sum() / 30 + 0.1 * self.right_pitch.mean())


def placings(pixels: Pixels) -> Iterator[Placing]:
    """The boards that the picture may hold, likeliest first."""
    pyramid = Pyramid(pixels)
    looks = [
        _look(pyramid, _around(pixels, repeat.x, repeat.y, repeat.across, repeat.down))
        for repeat in repeats(pyramid, _PLACES_TRIED)
    ]
    tried: list[Lattice] = []
    for look in sorted(looks, key=lambda look: -look.promise):
        if look.promise > 0.15 and not any(_is_part_of(look.lattice, board) for board in tried):
            placing = _placing(pyramid, look)
            if placing:
                tried.append(placing.lattice)
                yield placing


def placed_by_hand(pixels: Pixels, lattice: Lattice) -> Placing:
    """A board that the user has marked out."""
    room = dict(zip(SIDES, lattice.room(pixels), strict=True))
    if min(room.values()) < -1 or min(lattice.across, lattice.down) < 2:
        raise InputError("the grid must lie on the picture, with squares at least 2 pixels wide")
    scores = _look(Pyramid(pixels), lattice.grown(3)).on_board[2:-2, 2:-2]
    left_out = [int(lines[0].mean() > 1) for lines in _from_each_side(scores)]
    return replace(_sides_of(pixels, lattice, scores, left_out), doubtful=())


def _is_part_of(window: Lattice, board: Lattice) -> bool:
    left, top, right, bottom = board.grown(2).box
    x, y = window.left + window.columns * window.across / 2, window.top + window.rows * window.down / 2
    is_alike = abs(window.across / board.across - 1) < 0.05 and abs(window.down / board.down - 1) < 0.05
    return is_alike and left < x < right and top < y < bottom


def _around(pixels: Pixels, x: float, y: float, across: float, down: float) -> Lattice:
    return _clipped(pixels, Lattice(x, y, across, down, 0, 0).grown(6))


def _clipped(pixels: Pixels, lattice: Lattice) -> Lattice:
    """Without the lines of squares that lie well outside the picture."""
    left, top, right, bottom = (max(0, math.ceil(-room) - 2) for room in lattice.room(pixels))
    return lattice.part(left, top, lattice.columns - right, lattice.rows - bottom)


def _look(pyramid: Pyramid, lattice: Lattice) -> _Look:
    pixels, (level, on_level) = pyramid.pixels, pyramid.shrunk(lattice, 1.25 * BOARD_SIDE)
    width, height = lattice.columns * BOARD_SIDE, lattice.rows * BOARD_SIDE
    xs = lattice.left + (np.arange(width) + 0.5) * lattice.across / BOARD_SIDE
    ys = lattice.top + (np.arange(height) + 0.5) * lattice.down / BOARD_SIDE
    seen_rows = (ys > 0) & (ys < pixels.shape[0])
    seen_columns = (xs > 0) & (xs < pixels.shape[1])
    shown = resampled(level, on_level.box, width, height)
    features = networks.board_features(shown, np.outer(seen_rows, seen_columns))
    outputs = networks.run("board", features[None])[0]
    shows = np.outer(*(seen.reshape(-1, BOARD_SIDE).sum(axis=1) >= 2 for seen in (seen_rows, seen_columns)))
    right_pitch = shows / (1 + np.exp(-outputs[..., 1].clip(-20, 20)))
    on_board = np.where(shows, outputs[..., 0].clip(-5, 5), -0.01)
    squares = shown.reshape(lattice.rows, BOARD_SIDE, lattice.columns, BOARD_SIDE, 3)
    return _Look(lattice, on_board, right_pitch, outputs[..., 2:], squares)


def _with_refined_pitch(pyramid: Pyramid, lattice: Lattice, slack: float) -> Lattice:
    """The middle of the lattice stays where it is."""
    level, small = pyramid.shrunk(lattice, 32)
    across = refined_pitch(level, small.box, 1, small.across, slack) * lattice.across / small.across
    down = refined_pitch(level, small.box, 0, small.down, slack) * lattice.down / small.down
    left = lattice.left + (lattice.across - across) * lattice.columns / 2
    top = lattice.top + (lattice.down - down) * lattice.rows / 2
    return replace(lattice, left=left, top=top, across=across, down=down)


def _placing(pyramid: Pyramid, look: _Look) -> Placing | None:
    pixels = pyramid.pixels
    board = look.aligned.part(*best_block(look.right_pitch - 0.5 * look.right_pitch.max()))
    board = _look(pyramid, _with_refined_pitch(pyramid, board, 0.05).grown(1)).aligned.grown(-1)
    margin = 6
    # Each round reaches further along a large board, with a pitch measured over all of it that is known so far.
    for _ in range(12):
        window = _clipped(pixels, board.grown(margin))
        if max(window.columns, window.rows) > limits.PICTURE_BOARD_SIDE + 2 * margin:
            return None
        look = _look(pyramid, window)
        left, top, right, bottom = block = _without_bare_ground(look, best_block(look.on_board))
        board = _with_refined_pitch(pyramid, look.aligned.part(*block), 0.015)
        if min(left, top, window.columns - right, window.rows - bottom) > 0:
            break
        margin = 12
    look = _look(pyramid, _clipped(pixels, board.grown(4)))
    return _with_sides(pixels, look)


def best_block(scores: Floats) -> tuple[int, int, int, int]:
    """The left, top, right and bottom lines of the rectangle whose scores add up to most."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, block = -np.inf, (0, 0, 1, 1)
    for top in range(len(scores)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands[:, 1:] - np.minimum.accumulate(bands[:, :-1], axis=1)
        depth, right = divmod(int(gains.argmax()), gains.shape[1])
        if gains[depth, right] > best:
            best, block = (
                gains[depth, right],
                (int(bands[depth, : right + 1].argmin()), top, right + 1, top + depth + 1),
            )
    return block


def _without_bare_ground(look: _Look, block: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    """Where empty squares are the colour of the window, the network may run on past them, over bare ground."""
    left, top, right, bottom = block
    wider, pitches = slice(max(0, left - 1), right + 1), look.right_pitch[:, left:right].sum(axis=1)
    top, bottom = _clothed_span(look.pixels[:, :, wider], pitches, top, bottom)
    taller, pitches = slice(max(0, top - 1), bottom + 1), look.right_pitch[top:bottom].sum(axis=0)
    left, right = _clothed_span(look.pixels[taller].transpose(2, 3, 0, 1, 4), pitches, left, right)
    return left, top, right, bottom


def _clothed_span(lines: Floats, scores: Floats, start: int, end: int) -> tuple[int, int]:
    """The best run of lines that has no two of one flat colour, right across the board and past its sides."""
    middles = lines[:, 2:-2:2, :, ::2].reshape(len(lines), -1, 3)
    lowest, highest = middles.min(axis=1), middles.max(axis=1)
    is_pair = (np.maximum(highest[1:], highest[:-1]) - np.minimum(lowest[1:], lowest[:-1])).max(axis=1) < 3
    is_bare = np.append(is_pair, False) | np.append(False, is_pair)
    starts, ends = (places + start for places in runs_of(~is_bare[None, start:end]))
    spans = zip(starts.tolist(), ends.tolist(), strict=True)
    return max(spans, key=lambda span: scores[span[0] : span[1]].sum(), default=(start, end))


def _with_sides(pixels: Pixels, look: _Look) -> Placing | None:
    found = _without_bare_ground(look, best_block(look.on_board))
    overhangs = [max(0, math.ceil(-room - _WHOLE)) for room in look.aligned.part(*found).room(pixels)]
    left, top, right, bottom = np.add(found, np.multiply(overhangs, (1, 1, -1, -1))).tolist()
    if min(right - left, bottom - top) < 2 or (right - left) * (bottom - top) < 9:
        return None
    lattice = look.aligned.part(left, top, right, bottom)
    return _sides_of(pixels, lattice, np.pad(look.on_board, 1)[top : bottom + 2, left : right + 2], overhangs)


def _from_each_side(scores: Floats) -> list[Floats]:
    """For each of `SIDES`, the lines of a board and its surround, from that side inwards."""
    return [scores[1:-1].T, scores[:, 1:-1], scores[1:-1].T[::-1], scores[::-1, 1:-1]]


def _sides_of(pixels: Pixels, lattice: Lattice, scores: Floats, overhangs: list[int]) -> Placing:
    """`scores` are for the board and one line round it; `overhangs` count the lines that are seen but not read."""
    lines = _from_each_side(scores)
    cut, flush, doubtful, loose = [], [], [], []
    for side, room, overhang, (outer, inner, *_) in zip(SIDES, lattice.room(pixels), overhangs, lines, strict=True):
        if room < _LEAST_MARGIN:
            flush.append(side)
        elif overhang or (room < 1 - _WHOLE and outer.mean() > -1):
            cut.append(side)
        elif outer.mean() > -1 or inner.mean() < 1:
            doubtful.append(side)
        if room >= 1 - _WHOLE and outer.mean() > -3:
            loose.append(side)
    return Placing(lattice, tuple(cut), tuple(flush), tuple(doubtful), tuple(loose))
