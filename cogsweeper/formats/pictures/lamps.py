"""Finding rows of red or green seven-segment lamps, and reading them by measuring each segment."""

import re
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices, Mask, boxes_of, without_short_runs
from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.formats.pictures.pixels import Box, Pixels, resampled

Colour = Literal["red", "green"]
_CHANNELS: dict[Colour, int] = {"red": 0, "green": 1}

# The tuned numbers here were set on drawn lamps and on scaled, blurred and compressed screenshots.
_LEAST_GLOW = 70
"""By how much a lamp's own colour must exceed both others, out of 255."""
_LIT_SHARE = 0.62
"""A pixel belongs to a lit segment above this share of the row's brightest glow. Unlit ones show at up to a half."""
_WHOLE_LIT_SHARE = 0.55
"""The same for the mean of a whole segment, whose ends taper."""
_DARK = 90
"""The panel between the segments is darker than this."""
_LEAST_DARK_SHARE, _LEAST_PURE_SHARE = 0.15, 0.75
"""Even a row of eights has so much of its box dark, and so much of it free of other colours."""
_FOREIGN = 125
"""No colour but the lamps' own is brighter than this on their panel."""
_MOST_FOREIGN = 0.004
"""The share of a panel that may be brighter all the same, through dithering."""
_BLEED = 0.08
"""How far the window's colour may be blurred into a panel, in heights of a digit."""
_LONGEST_OF_THREE = 2.4
"""A row that is more than so many heights long has a fourth digit."""
_LEAST_HEIGHT = 9
"""In pixels."""
_HEIGHTS_IN_SQUARES = (1 / 3, 4)
_LONGEST_ROW = 5
"""In heights of a digit."""
_MOST_ROWS = 8
_PLACES = 3
"""A counter has at least this many digits, though those in front may be unlit."""
_PITCHES = np.arange(0.5, 0.86, 0.02)
"""The distances from one digit to the next that are tried, in heights of a digit."""
_WIDTHS = (0.66, 0.72, 0.78, 0.84, 0.9)
"""The widths of a digit that are tried, in pitches."""
_THICKNESSES = (0.07, 0.11, 0.15)
"""The thicknesses of a segment that are tried, in heights of a digit."""
_HEIGHT = 42
"""The pixels to a digit at which a row is measured."""
_LEAST_GAP = 0.2
"""The dimmest lit segment must outshine the brightest unlit one by this share of full brightness."""

_SEGMENTS_OF = {
    " ": "",
    "-": "g",
    "0": "abcdef",
    "1": "bc",
    "2": "abdeg",
    "3": "abcdg",
    "4": "bcfg",
    "5": "acdfg",
    "6": "acdefg",
    "7": "abc",
    "8": "abcdefg",
    "9": "abcdfg",
}
"""By their usual letters: clockwise from the top, and then the middle."""
_PARTS = "abcdefg" + "xy"
"""The segments, and the two holes between them, which are never lit."""
_CHARACTERS = list(_SEGMENTS_OF)
_NUMBER = re.compile(r"-?[0-9]+| *-? *(0|[1-9][0-9]*)")
"""A display fills the places in front with zeros or leaves them unlit, but never both."""
_PATTERNS = np.array([[part in lit for part in _PARTS] for lit in _SEGMENTS_OF.values()])


class LampRow(NamedTuple):
    box: Box
    """Round the lit segments."""
    colour: Colour


def glow_of(pixels: Pixels, colour: Colour) -> Pixels:
    """By row and column, how far one colour exceeds both others."""
    own = _CHANNELS[colour]
    other = 1 - own
    rest = np.maximum(pixels[..., other], pixels[..., 2])
    glow: Pixels = np.maximum(pixels[..., own], rest) - rest
    return glow


def rows_of_lamps(pixels: Pixels, is_outside: Mask, side: float) -> list[LampRow]:
    """Whatever glows on a dark ground where `is_outside`, at a size that suits squares of `side` pixels."""
    rows = []
    for colour, channel in _CHANNELS.items():
        glow = glow_of(pixels, colour) * is_outside
        # An orange face or a pink button glows too, but has more of another colour than a lamp has.
        is_pure = pixels[..., channel] - glow < _FOREIGN
        for left, top, right, bottom in _smeared_boxes((glow > _LEAST_GLOW) & is_pure, side):
            patch = pixels[top:bottom, left:right]
            is_on_dark = (patch.max(axis=2) < _DARK).mean() > _LEAST_DARK_SHARE
            second_brightest = np.sort(patch, axis=2)[..., 1]
            is_one_colour = (second_brightest < _FOREIGN).mean() > _LEAST_PURE_SHARE
            if is_on_dark and is_one_colour:
                x0, y0, x1, y1 = _lit_box(glow[top:bottom, left:right])
                rows.append(LampRow((left + x0, top + y0, left + x1, top + y1), colour))
    return [row for row in rows if row.box[3] - row.box[1] >= _LEAST_HEIGHT][:_MOST_ROWS]


def _smeared_boxes(is_lit: Mask, side: float) -> list[list[int]]:
    """The segments of a digit do not touch, nor do the digits, so the gaps between them are filled first."""
    if not is_lit.any():
        return []
    gap_across = max(4, round(side))
    gap_down = max(2, round(side / 5))
    # The margin keeps the end of the picture from being taken for the far side of a gap.
    padded = np.pad(is_lit, gap_across)
    joined = ~without_short_runs(~padded, gap_across)
    joined = ~without_short_runs(~joined.T, gap_down).T
    boxes = boxes_of(joined) - gap_across
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    least, greatest = (squares * side for squares in _HEIGHTS_IN_SQUARES)
    is_row = (heights >= max(_LEAST_HEIGHT, least)) & (heights < greatest) & (widths < _LONGEST_ROW * heights)
    kept: list[list[int]] = boxes[is_row].tolist()
    return kept


def _lit_box(glow: Pixels) -> tuple[int, int, int, int]:
    """The box round the lit segments, which leaves out the faint glow of unlit ones."""
    is_lit = glow > _LIT_SHARE * np.percentile(glow, 98)
    across, down = np.flatnonzero(is_lit.any(axis=0)), np.flatnonzero(is_lit.any(axis=1))
    return int(across[0]), int(down[0]), int(across[-1]) + 1, int(down[-1]) + 1


def read_lamps(pixels: Pixels, row: LampRow) -> str | None:
    """What a row shows, with a space for an unlit digit; None unless each segment is plainly lit or unlit.

    Every digit lights a segment on its right, so the row is measured from that end. Many shapes of digit are tried,
    and the one whose lit segments cover the most light is taken.
    """
    left, top, right, bottom = row.box
    height = bottom - top
    length = (right - left) / height
    places = _PLACES + 1 if length > _LONGEST_OF_THREE else _PLACES
    patch = resampled(pixels, (right - places * height, top, right, bottom), places * _HEIGHT, _HEIGHT)
    light = _light(patch, row.colour)
    lit_part = light[:, -round(length * _HEIGHT) :]
    full_brightness = max(float(np.percentile(lit_part, 95)), 1.0)
    light /= full_brightness
    sums = np.pad(light.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    middles = _boxes_of_parts(places, is_whole=False)[_best_shape(sums, places)]
    if _is_covered(patch, row.colour, middles):
        return None
    levels, _ = _measured(sums, middles)
    return _spelled(levels)


def _best_shape(sums: Floats, places: int) -> int:
    """The shape of digit whose best characters cover the most light and the least dark."""
    levels, areas = _measured(sums, _boxes_of_parts(places, is_whole=True))
    # This is indexed by shape, digit and character.
    light_covered = ((levels - _WHOLE_LIT_SHARE) * areas) @ _PATTERNS.T
    return int(light_covered.max(axis=2).sum(axis=1).argmax())


def _spelled(levels: Floats) -> str | None:
    """The number that is spelled by the light in each part of each digit, if it is plain which parts are lit."""
    levels = levels / max(levels.max(), _WHOLE_LIT_SHARE)
    characters = ((levels - _LIT_SHARE) @ _PATTERNS.T).argmax(axis=1)
    is_lit = _PATTERNS[characters]
    text = "".join(_CHARACTERS[index] for index in characters)
    if not _NUMBER.fullmatch(text):
        return None
    gap = levels[is_lit].min() - levels[~is_lit].max()
    return text if gap > _LEAST_GAP else None


def _light(patch: Floats, colour: Colour) -> Floats:
    """The lamps' own colour, which JPEG keeps sharper than their hue, but nothing where that is part of grey."""
    own = patch[..., _CHANNELS[colour]]
    light: Floats = np.minimum(own, 2 * np.maximum(own - patch[..., 2], 0))
    return light


def _is_covered(patch: Floats, colour: Colour, parts: Indices) -> bool:
    """Whether something of another colour, such as a pointer or the window's own grey, lies where the digits should."""
    inset = round(_BLEED * _HEIGHT)
    panel = patch[inset:-inset, parts[..., 0].min() + inset : -inset]
    other_colours = np.delete(panel, _CHANNELS[colour], axis=2).max(axis=2)
    return bool((other_colours > _FOREIGN).mean() > _MOST_FOREIGN)


@cache
def _boxes_of_parts(places: int, is_whole: bool) -> Indices:
    """By shape, digit and part, its box in a row that is `places` heights long: all of the part, or only its middle."""
    shapes = []
    for pitch, share, thickness in product(_PITCHES, _WIDTHS, _THICKNESSES):
        width = pitch * share
        digit = _parts_of_digit(width, thickness, is_whole)
        lefts = places - width - pitch * np.arange(places)[::-1]
        shapes.append(digit + lefts[:, None, None] * (1, 0, 1, 0))
    boxes: Indices = (np.array(shapes) * _HEIGHT).round().astype(np.intp)
    return boxes


def _parts_of_digit(width: float, thickness: float, is_whole: bool) -> Floats:
    """The box of each of `_PARTS`, in a digit whose height is 1. Each is made of a span across and a span down."""
    if is_whole:
        bar = (thickness, width - thickness)
        upper, lower = (0.08, 0.45), (0.55, 0.92)
    else:
        bar = (0.38 * width, 0.62 * width)
        upper, lower = (0.2, 0.35), (0.65, 0.8)
    left = (0, thickness)
    right = (width - thickness, width)
    top = (0, thickness)
    middle = (0.5 - thickness / 2, 0.5 + thickness / 2)
    bottom = (1 - thickness, 1)
    segments = [(bar, top), (right, upper), (right, lower), (bar, bottom), (left, lower), (left, upper), (bar, middle)]
    hole = (0.43 * width, 0.57 * width)
    holes = [(hole, (0.24, 0.33)), (hole, (0.67, 0.76))]
    return np.array([(x[0], y[0], x[1], y[1]) for x, y in segments + holes], np.float32)


def _measured(sums: Floats, boxes: Indices) -> tuple[Floats, Indices]:
    """The mean light in each box, from a summed-area table, and the area of each."""
    left, top, right, bottom = np.moveaxis(boxes, -1, 0)
    areas = np.maximum((right - left) * (bottom - top), 1)
    inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return inside / areas, areas
