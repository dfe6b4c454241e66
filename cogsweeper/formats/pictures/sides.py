"""Whether a screenshot shows where the board ends. A side is in doubt unless something confirms it.

The tuned numbers here were set by trial on drawn and real screenshots.
"""

from itertools import takewhile
from typing import NamedTuple

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.locating import Placing
from cogsweeper.formats.pictures.margins import is_same_colour
from cogsweeper.formats.pictures.networks import Floats, strongest
from cogsweeper.formats.pictures.pixels import SIDES, Lattice, Pixels, resampled
from cogsweeper.formats.pictures.totals import USUAL_TOTALS, Total, usual_total
from cogsweeper.trace.reading import Side

_PHONE_SHAPES = np.array([16, 18, 18.5, 19, 19.3, 19.5, 20, 20.5, 21]) / 9
"""The heights of phones' screens, as multiples of their widths."""
_SAME_SHAPE = 0.004
_TALL_SHAPES = (1.5, 2.4)
"""The least and greatest such height, for a screen from which the status bar or the keys may have been trimmed."""
_CENTRED = 0.1
"""By how much of a square the room at the left and right of a centred board may differ."""

_SKETCH_SAMPLES = 6
"""The samples to a square at which the picture is searched for lettering and buttons."""
_SKETCH_REACH = 8
"""How many squares outside the board that search goes."""
_PLAIN = 16
"""The most that a plain colour varies in a compressed picture, in levels of 255."""
_LEAST_DRAWN = 3
"""So many samples that stand out are a drawing, and not noise."""
_A_LINE = 0.9
"""In squares, the least depth of a cover that hides a line of them."""
_PLAIN_IN_A_MARGIN = 1 / 3
"""The least share of a line that shows the margin's colour, where the names of rows or columns are written in it."""
_CANVAS_COLOURS = np.array([[255, 255, 255], [0, 0, 0]], np.float32)
"""What an editor or a viewer most often puts round a picture."""


class _Margin(NamedTuple):
    depth: float
    """In squares, how far the margin's colour goes on, with or without lettering on it."""
    bare_depth: float
    """How far it goes on with nothing on it."""


def unconfirmed_sides(pixels: Pixels, placing: Placing, total: Total | None) -> list[Side]:
    """The sides on which the board is not seen to go on, but on which nothing shows that it ends."""
    in_doubt = {*placing.doubtful, *placing.overrun}
    if not _is_whole_level(placing, total):
        in_doubt |= set(SIDES) - _confirmed_by_looks(pixels, placing, total)
    return [side for side in SIDES if side in in_doubt and side not in placing.cut]


def _is_whole_level(placing: Placing, total: Total | None) -> bool:
    """Whether the size is a standard level's, and a counter or the user gives that level's total."""
    if placing.cut or total is None or not total.is_sure:
        return False
    shorter, longer = sorted((placing.lattice.columns, placing.lattice.rows))
    if total.mines != usual_total(shorter, longer):
        return False
    # An 8x8 board with 10 mines could as well be a piece of a 9x9 or a 10x8 one.
    sizes = [size for size, mines in USUAL_TOTALS.items() if mines == total.mines]
    sizes_that_hold_it = [size for size in sizes if size[0] >= shorter and size[1] >= longer]
    return len(sizes_that_hold_it) == 1


def _confirmed_by_looks(pixels: Pixels, placing: Placing, total: Total | None) -> set[Side]:
    """The sides at which the picture shows the board's frame, its header, or the edge of a screen that it fits."""
    surround = placing.surround
    framed = {side for side in SIDES if surround.is_framed(side) and side not in placing.flush}
    # Once the numbers show that one side only looks like an edge, the looks of the others are worth no more.
    if framed.intersection(placing.overrun) or _may_be_pasted(pixels, placing):
        return set()
    if _may_be_pasted_with_header(placing):
        framed &= {"top"}
    if usual_total(placing.lattice.columns, placing.lattice.rows) is None:
        framed -= _may_be_covered(pixels, placing.lattice)
    if surround.has_header() and framed >= {"left", "right"} and _has_drawing_above(pixels, placing.lattice):
        framed.add("top")
    has_counter = total is not None and total.source == "counter"
    return framed | _confirmed_on_a_phone(pixels, placing, has_counter)


def _confirmed_on_a_phone(pixels: Pixels, placing: Placing, has_counter: bool) -> set[Side]:
    """Where a board fills a phone's width, no corner is seen, so its top and bottom are compared with each other."""
    if not _fills_a_phone(pixels, placing, has_counter):
        return set()
    confirmed: set[Side] = {"left", "right"}
    top = placing.surround.outside["top"]
    bottom = placing.surround.outside["bottom"]
    lies_on_one_ground = is_same_colour(top.colour, bottom.colour)
    if not top.squares and (lies_on_one_ground or has_counter):
        confirmed.add("top")
    if not bottom.squares and lies_on_one_ground:
        confirmed.add("bottom")
    return confirmed


def _fills_a_phone(pixels: Pixels, placing: Placing, has_counter: bool) -> bool:
    """Whether the game has fitted the board to the width of a phone's screen.

    A board that is scrolled or cropped would hardly end on its own lines at both sides of such a screen.
    """
    left, _, right, _ = placing.lattice.room(pixels)
    if set(placing.flush) != {"left", "right"} or abs(left - right) > _CENTRED:
        return False
    height, width = pixels.shape[:2]
    shape = height / width
    if has_counter and _TALL_SHAPES[0] < shape < _TALL_SHAPES[1]:
        return True
    is_whole_screen = bool(np.abs(shape / _PHONE_SHAPES - 1).min() < _SAME_SHAPE)
    return is_whole_screen and _has_drawing_above(pixels, placing.lattice)


def _has_drawing_above(pixels: Pixels, lattice: Lattice) -> bool:
    """Whether there is lettering or a button over the board, as in a game's header."""
    left, top, right, _ = lattice.box
    height = round(top / lattice.down * _SKETCH_SAMPLES)
    if height < _SKETCH_SAMPLES / 2:
        return False
    sketch = resampled(pixels, (left, 0, right, top), lattice.columns * _SKETCH_SAMPLES, height)
    # The outermost samples are blurred with the board, and with what lies beside the header.
    header = sketch[:-1, 1:-1]
    stripes = np.median(header, axis=1, keepdims=True)
    return _count_standing_out(header, stripes) >= _LEAST_DRAWN


def _may_be_pasted(pixels: Pixels, placing: Placing) -> bool:
    """Whether all that lies round the squares could have been added to a snip of them: a canvas, or a border."""
    colours = [outside.colour for outside in placing.surround.outside.values() if outside.colour is not None]
    if not colours or not all(is_same_colour(each, colours[0]) for each in colours):
        return False
    is_canvas_colour = any(is_same_colour(colours[0], each) for each in _CANVAS_COLOURS)
    if placing.surround.is_ground(colours[0]) and not is_canvas_colour:
        return False
    return not _has_drawing_round(pixels, placing.lattice)


def _may_be_pasted_with_header(placing: Placing) -> bool:
    """Whether a bare canvas meets the squares on the three sides below a header, at a size that no level has.

    Some games look just so on a page, but so does a snip of a larger game that keeps a part of its header.
    """
    surround = placing.surround
    colour = surround.outside["bottom"].colour
    if colour is None or surround.is_ground(colour) or not surround.has_header():
        return False
    is_bare = all(outside.begins_with(colour) for side, outside in surround.outside.items() if side != "top")
    return is_bare and usual_total(placing.lattice.columns, placing.lattice.rows) is None


def _may_be_covered(pixels: Pixels, lattice: Lattice) -> set[Side]:
    """The sides whose bare margin is deeper than the others, by enough to be a cover of the margin's own colour.

    The top is no measure of a margin, since a header narrows it, and a board may be centred between two deep ones.
    """
    margins = _margins(pixels, lattice)
    usual = min(margins["left"].depth, margins["right"].depth, margins["bottom"].depth)
    covered: set[Side] = set()
    for index, side in enumerate(SIDES):
        opposite = SIDES[index - 2]
        is_centred = abs(margins[side].depth - margins[opposite].depth) < _A_LINE
        if margins[side].bare_depth >= usual + _A_LINE and not is_centred:
            covered.add(side)
    # Where the left and the right differ, the narrow one may be a cover too, with buttons near its edge.
    if covered & {"left", "right"}:
        covered |= {"left", "right"}
    return covered


def _margins(pixels: Pixels, lattice: Lattice) -> dict[Side, _Margin]:
    """The margin of one colour that lies outside each side. A frame leaves next to none."""
    sketch, depths = _sketch_round(pixels, lattice)
    rows, columns = np.nonzero(depths < 0)
    left, top, right, bottom = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    # In each strip, the rows run along the board, from the nearest outwards.
    strips = {
        "left": sketch[top:bottom, :left].swapaxes(0, 1)[::-1],
        "top": sketch[:top, left:right][::-1],
        "right": sketch[top:bottom, right:].swapaxes(0, 1),
        "bottom": sketch[bottom:, left:right],
    }
    margins: dict[Side, _Margin] = {}
    for side in SIDES:
        past_the_blur = strips[side][1:]
        colour = np.median(past_the_blur[0], axis=0) if len(past_the_blur) else 0
        is_plain = strongest(past_the_blur - colour) <= _PLAIN
        lines = list(takewhile(lambda line: line.mean() >= _PLAIN_IN_A_MARGIN, is_plain))
        bare_lines = list(takewhile(np.all, is_plain))
        margins[side] = _Margin(len(lines) / _SKETCH_SAMPLES, len(bare_lines) / _SKETCH_SAMPLES)
    return margins


def _has_drawing_round(pixels: Pixels, lattice: Lattice) -> bool:
    """Whether anything lies near the board but rings that are each of one colour."""
    sketch, depths = _sketch_round(pixels, lattice)
    rings = [sketch[depths == depth] for depth in range(1, depths.max() + 1)]
    colours = [np.median(ring, axis=0) for ring in rings]
    drawn = 0
    for index, ring in enumerate(rings):
        # Where one ring's colour gives way to the next one's, any blend of the two is plain.
        nearby = colours[max(0, index - 1) : index + 2]
        blends = ring.clip(np.min(nearby, axis=0), np.max(nearby, axis=0))
        drawn += _count_standing_out(ring, blends)
    return drawn >= _LEAST_DRAWN


def _sketch_round(pixels: Pixels, lattice: Lattice) -> tuple[Floats, Indices]:
    """The picture near a board at a low resolution, and how many samples lie between each place and the board."""
    rooms = np.clip(lattice.room(pixels), 0, _SKETCH_REACH)
    left, top, right, bottom = (int(room * _SKETCH_SAMPLES) for room in rooms)
    width = lattice.columns * _SKETCH_SAMPLES
    height = lattice.rows * _SKETCH_SAMPLES
    window = Lattice.filling(lattice.box, width, height).part(-left, -top, width + right, height + bottom)
    xs = np.arange(-left, width + right)
    ys = np.arange(-top, height + bottom)
    depths_across = np.maximum(-1 - xs, xs - width)
    depths_down = np.maximum(-1 - ys, ys - height)
    sketch = resampled(pixels, window.box, window.columns, window.rows)
    return sketch, np.maximum.outer(depths_down, depths_across)


def _count_standing_out(colours: Floats, ground: Floats) -> int:
    return int((strongest(colours - ground) > _PLAIN).sum())
