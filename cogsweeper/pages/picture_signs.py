"""The small drawings of a picture: mines, flags, the marks of what is proven, and the labels of borders."""

import math
from typing import Literal

from cogsweeper.pages.overlay import SquareMark
from cogsweeper.pages.picture_canvas import Item, Shape, Text
from cogsweeper.pages.picture_fonts import text_width
from cogsweeper.pages.polygons import Box, Outline, Point, circle

PictureMark = SquareMark | Literal["guess"]

INK = "#1d2733"
SOFT_INK = "#59657a"
WHITE = "#ffffff"
RED = "#d11f2d"
AMBER = "#c27c00"
_BORDER_COLOURS = ("#1565e0", "#d9640a", "#a32cc4", "#008b9e", "#d61f7a", "#7d7a00", "#5a45d6", "#8a5326")
_MARK_COLOURS = {
    "safe": "#0f9447",
    "mine": RED,
    "laid": RED,
    "safe-if": "#7d8f00",
    "mine-if": "#c2560a",
    "guess": AMBER,
}

# These lengths are in pixels.
_HALO = 2.5  # how much wider than a line the white one beneath it is
_RIM = 1.5
_RING_WIDTH = 3.5
_LABEL_HEIGHT = 20
_LABEL_LETTERS = 14
_LABEL_PADDING = 10
_DASH = 9

# These are shares of a sign's size, and points are measured from its centre.
_HALF_CAPITAL_HEIGHT = 0.36
_TICK = ((-0.48, 0.02), (-0.14, 0.38), (0.48, -0.34))
_FLAG_POLE = ((-0.12, -0.27), (-0.12, 0.27))
_FLAG_CLOTH = ((-0.12, -0.27), (0.24, -0.11), (-0.12, 0.05))
_POLE_WIDTH = 0.05
_STROKE_WIDTH = 0.23
_MINE_BODY = 0.66
_MINE_IN_A_MARK = 0.68
_LETTER_IN_A_MARK = 1.5
_RING_ROUND_A_NUMBER = 1.8


def border_colour(number: int) -> str:
    """The colour of the border with this number, and of its labels."""
    return _BORDER_COLOURS[number % len(_BORDER_COLOURS)]


def centred_text(centre: Point, text: str, size: float, colour: str, is_bold: bool = True) -> Text:
    """A short text whose capitals and digits are centred on a point."""
    x, y = centre
    return Text((x, y + size * _HALF_CAPITAL_HEIGHT), text, size, colour, is_bold, is_centred=True)


def haloed(loop: Outline, colour: str, width: float) -> list[Item]:
    """A closed line over a wider white one, so that it stands out on any screenshot."""
    return [Shape(loop, None, WHITE, width + _HALO), Shape(loop, None, colour, width)]


def dashes(start: Point, end: Point, colour: str, width: float) -> list[Item]:
    """A dashed line that begins and ends with a dash."""
    pieces = 2 * round(math.dist(start, end) / (2 * _DASH)) + 1
    step_x, step_y = (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
    points = [(start[0] + step_x * index, start[1] + step_y * index) for index in range(pieces + 1)]
    return [Shape(points[index : index + 2], None, colour, width, is_closed=False) for index in range(0, pieces, 2)]


def mine(centre: Point, radius: float, colour: str) -> list[Item]:
    """A round body with eight spikes."""
    tips = circle(centre, radius, corners=8)
    spikes = zip(tips[:4], tips[4:], strict=True)
    lines = [Shape(spike, None, colour, radius * _STROKE_WIDTH, is_closed=False) for spike in spikes]
    return [*lines, Shape(circle(centre, radius * _MINE_BODY), colour)]


def flag(centre: Point, size: float) -> list[Item]:
    """A red flag that fits a square of this width."""
    cloth = Shape(_placed(_FLAG_CLOTH, centre, size), RED)
    pole = Shape(_placed(_FLAG_POLE, centre, size), None, INK, size * _POLE_WIDTH, is_closed=False)
    return [cloth, pole]


def mark(kind: PictureMark, centre: Point, radius: float) -> list[Item]:
    """A disc with a tick, a mine or a question mark; or for a wrong number, a ring. Shapes differ as colours do."""
    if kind == "wrong":
        return haloed(circle(centre, radius * _RING_ROUND_A_NUMBER), RED, _RING_WIDTH)
    disc = Shape(circle(centre, radius), _MARK_COLOURS[kind], WHITE, _RIM)
    if kind == "safe":
        return [disc, Shape(_placed(_TICK, centre, radius), None, WHITE, radius * _STROKE_WIDTH, is_closed=False)]
    if kind in ("mine", "laid"):
        return [disc, *mine(centre, radius * _MINE_IN_A_MARK, WHITE)]
    return [disc, centred_text(centre, "?", radius * _LETTER_IN_A_MARK, WHITE)]


def label_width(text: str) -> float:
    return max(_LABEL_HEIGHT, text_width(text, _LABEL_LETTERS) + _LABEL_PADDING)


def label(centre: Point, text: str, colour: str) -> list[Item]:
    """The label of a border: white letters on a rectangle of its colour."""
    x, y = centre
    half_width, half_height = label_width(text) / 2, _LABEL_HEIGHT / 2
    box = Box(x - half_width, y - half_height, x + half_width, y + half_height)
    return [Shape(box.corners, colour, WHITE, _RIM), centred_text(centre, text, _LABEL_LETTERS, WHITE)]


def _placed(points: Outline, centre: Point, size: float) -> list[Point]:
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in points]
