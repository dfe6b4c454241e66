"""Finding the board in a picture: its pitch, where its squares begin, and how far it goes.

The tuned numbers here were set by trial on drawn and real screenshots.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.pictures.board_map import BoardMap, best_block, board_map
from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.formats.pictures.pitch import Repeat, refined_pitch, repeats
from cogsweeper.formats.pictures.pixels import SIDES, Lattice, Pixels, Pyramid
from cogsweeper.formats.pictures.surround import MOST_OF_A_SIDE, Surround
from cogsweeper.trace.reading import Side

_PLACES_TRIED = 14
_LEAST_PROMISE = 0.15
_WEIGHT_OF_STRENGTH = 0.5
"""How much a pattern's strength adds to its promise. The network alone can take a blank wall for covered squares."""
_SAME_PITCH = 0.05

_FIRST_REACH = 6
_LATER_REACH = 12
"""How many squares past what is known of a board the network looks, in the first round and in later ones."""
_MOST_ROUNDS = 12
_FIRST_SLACK = 0.05
_LATER_SLACK = 0.015
"""By what share a pitch may change when it is measured again."""
_PITCH_MEASURED_AT = 32
"""Squares of this many pixels are large enough to measure a pitch on."""
_CONTEXT = 4
_CONTEXT_BY_HAND = 3
"""How many lines round a board the network is shown when it judges the sides."""
FEWEST_LINES = 2
_FEWEST_SQUARES = 9
_SMALLEST_PITCH_BY_HAND = 2

_MOST_LOST = 0.2
"""A square is still read when no more than this much of it lies past the picture's edge."""
_LEAST_MARGIN = 0.14
"""Less picture than this past a side, in squares, cannot show whether the board ends there."""
_SURELY_ON = 1
_SURELY_OFF = -1
_FAR_OFF = -3
"""The mean log odds at which a line of squares is taken to be on the board, off it, and not worth trying."""


@dataclass(frozen=True)
class Placing:
    """Where a board's whole squares lie, and what is known of each side."""

    lattice: Lattice
    surround: Surround
    cut: tuple[Side, ...] = ()
    """The board is seen to go on past the picture."""
    flush: tuple[Side, ...] = ()
    """The picture ends where the squares do, so that the board may go on or not."""
    doubtful: tuple[Side, ...] = ()
    """The board may have a line more or fewer."""
    loose: tuple[Side, ...] = ()
    """The line outside is not clearly off the board."""
    overrun: tuple[Side, ...] = ()
    """The numbers along the side make sense only if there are mines past it."""


def placings(pyramid: Pyramid) -> Iterator[tuple[Placing, Repeat]]:
    """The boards that the picture may hold, likeliest first, each with the pattern that led to it."""
    leads = []
    for repeat in repeats(pyramid, _PLACES_TRIED):
        spot = Lattice(repeat.x, repeat.y, repeat.across, repeat.down, 0, 0)
        lead = board_map(pyramid, _clipped(pyramid.pixels, spot.grown(_FIRST_REACH)))
        if lead.board_score > _LEAST_PROMISE:
            leads.append((lead.board_score + _WEIGHT_OF_STRENGTH * repeat.strength, lead, repeat))
    leads.sort(key=lambda each: each[0], reverse=True)

    found: list[Lattice] = []
    for _, lead, repeat in leads:
        if any(_is_part_of(lead.lattice, board) for board in found):
            continue
        board = _whole_board(pyramid, lead)
        placing = _with_sides(pyramid, board) if board else None
        if placing and not any(_is_part_of(placing.lattice, board) for board in found):
            found.append(placing.lattice)
            yield placing, repeat


def placed_by_hand(pixels: Pixels, lattice: Lattice) -> Placing:
    """A board that the user has marked out. Its size is not doubted, but it may be a piece of a larger one."""
    if min(lattice.room(pixels)) < -1 or min(lattice.across, lattice.down) < _SMALLEST_PITCH_BY_HAND:
        raise InputError(
            f"the grid must lie on the picture, with squares at least {_SMALLEST_PITCH_BY_HAND} pixels wide"
        )
    pyramid = Pyramid(pixels)
    further_out = _CONTEXT_BY_HAND - 1
    scores = board_map(pyramid, lattice.grown(_CONTEXT_BY_HAND)).on_board
    scores = scores[further_out:-further_out, further_out:-further_out]
    left_out = [side for side, lines in _from_each_side(scores).items() if lines[0].mean() > _SURELY_ON]
    return replace(_judged(pyramid, lattice, scores, left_out), doubtful=())


def _is_part_of(window: Lattice, board: Lattice) -> bool:
    is_same_across = abs(window.across / board.across - 1) < _SAME_PITCH
    is_same_down = abs(window.down / board.down - 1) < _SAME_PITCH
    return is_same_across and is_same_down and board.grown(2).holds(*window.middle)


def _clipped(pixels: Pixels, lattice: Lattice) -> Lattice:
    """Without the lines of squares that lie more than two squares outside the picture."""
    left, top, right, bottom = (max(0, math.ceil(-room) - 2) for room in lattice.room(pixels))
    return lattice.part(left, top, lattice.columns - right, lattice.rows - bottom)


def _with_refined_pitch(pyramid: Pyramid, lattice: Lattice, slack: float) -> Lattice:
    """With the pitch measured again over the whole lattice, whose middle stays where it is."""
    level, small = pyramid.shrunk(lattice, _PITCH_MEASURED_AT)
    across = refined_pitch(level, small.box, 1, small.across, slack) * lattice.across / small.across
    down = refined_pitch(level, small.box, 0, small.down, slack) * lattice.down / small.down
    left = lattice.left + (lattice.across - across) * lattice.columns / 2
    top = lattice.top + (lattice.down - down) * lattice.rows / 2
    return replace(lattice, left=left, top=top, across=across, down=down)


def _whole_board(pyramid: Pyramid, lead: BoardMap) -> Lattice | None:
    """The board of which `lead` shows a part; None if it has more squares than a board may."""
    above_half_the_best = lead.right_pitch - lead.right_pitch.max() / 2
    board = lead.aligned.part(*best_block(above_half_the_best))
    board = _with_refined_pitch(pyramid, board, _FIRST_SLACK)
    board = board_map(pyramid, board.grown(1)).aligned.grown(-1)
    reach = _FIRST_REACH
    # Each round reaches further along a large board, with a pitch measured over all of it that is known so far.
    for _ in range(_MOST_ROUNDS):
        window = _clipped(pyramid.pixels, board.grown(reach))
        if max(window.columns, window.rows) > limits.PICTURE_BOARD_SIDE + 2 * reach:
            return None
        seen = board_map(pyramid, window)
        left, top, right, bottom = seen.board()
        board = _with_refined_pitch(pyramid, seen.aligned.part(left, top, right, bottom), _LATER_SLACK)
        if left > 0 and top > 0 and right < window.columns and bottom < window.rows:
            break
        reach = _LATER_REACH
    return board


def _with_sides(pyramid: Pyramid, board: Lattice) -> Placing | None:
    """The squares of a board that can be read, and what is known of its sides; None if too few can be."""
    seen = board_map(pyramid, _clipped(pyramid.pixels, board.grown(_CONTEXT)))
    left, top, right, bottom = seen.board()
    rooms = seen.aligned.part(left, top, right, bottom).room(pyramid.pixels)
    lost = {side: max(0, math.ceil(-room - _MOST_LOST)) for side, room in zip(SIDES, rooms, strict=True)}
    left += lost["left"]
    top += lost["top"]
    right -= lost["right"]
    bottom -= lost["bottom"]
    lattice = seen.aligned.part(left, top, right, bottom)
    if min(lattice.columns, lattice.rows) < FEWEST_LINES or lattice.columns * lattice.rows < _FEWEST_SQUARES:
        return None
    scores = np.pad(seen.on_board, 1)[top : bottom + 2, left : right + 2]
    return _judged(pyramid, lattice, scores, [side for side in SIDES if lost[side]])


def _from_each_side(scores: Floats) -> dict[Side, Floats]:
    """The scores of a board and of one line round it, as lines from each side inwards, without the corners."""
    columns, rows = scores[1:-1].T, scores[:, 1:-1]
    return {"left": columns, "top": rows, "right": columns[::-1], "bottom": rows[::-1]}


def _judged(pyramid: Pyramid, lattice: Lattice, scores: Floats, left_out: list[Side]) -> Placing:
    """`scores` are for the board and one line round it. On the sides `left_out`, squares are seen but not read."""
    surround = Surround(pyramid, lattice)
    lines = _from_each_side(scores)
    cut, flush, doubtful, loose = [], [], [], []
    for side, room in zip(SIDES, lattice.room(pyramid.pixels), strict=True):
        outer, inner = lines[side][0].mean(), lines[side][1].mean()
        has_room_for_a_line = room >= 1 - _MOST_LOST
        shows_squares = outer > _SURELY_OFF or surround.outside[side].squares > MOST_OF_A_SIDE
        if room < _LEAST_MARGIN:
            flush.append(side)
        elif side in left_out or (shows_squares and not has_room_for_a_line):
            cut.append(side)
        elif outer > _SURELY_OFF or inner < _SURELY_ON:
            doubtful.append(side)
        if has_room_for_a_line and outer > _FAR_OFF:
            loose.append(side)
    return Placing(lattice, surround, tuple(cut), tuple(flush), tuple(doubtful), tuple(loose))
