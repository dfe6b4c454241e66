"""Finding the lines of text, and the icons, that lie round a board."""

from dataclasses import dataclass

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices, Mask, boxes_of, without_short_runs
from cogsweeper.formats.pictures.pixels import Box, Pixels, edges

# The tuned numbers here were set on drawn windows and on scaled, blurred and compressed screenshots.
_CONTRASTS = (20, 44, 64, 90)
"""The steps of colour, out of 255, that count as the outline of a letter. The least finds faint or blurred text, and
the greatest parts bold text from a panel that it touches."""
_FRAME_HEIGHT, _FRAME_WIDTH = 2.2, 1.5
"""A straight edge that is longer than so many squares belongs to a frame, and not to a letter."""
_LEAST_HEIGHT, _LEAST_HEIGHT_IN_SQUARES = 6, 1 / 8
"""A letter is at least so many pixels high, and so many squares."""
_TALLEST_IN_PIXELS = 40
"""Beside very small squares, letters may still be as tall as this."""
_MOST_BLOBS = 3000
_LONGEST_BLOB = 8
"""Letters that run together make a blob of up to so many heights."""
_NARROWEST_LINE = 0.2
"""The width of a lone 1, in heights."""
_MOST_OVERLAP = 0.3
"""How far two neighbours in a line may overlap, in heights of a letter."""
_WIDEST_SPACE = 0.75
"""The widest gap within a line, in heights of a letter."""
_LEAST_SHARED = 0.62
"""The share of their height that two neighbours in a line have in common."""


@dataclass(frozen=True)
class Ink:
    """What stands out from its ground at one contrast."""

    lines: list[Box]
    blobs: Indices
    """The box of each connected piece of ink, whether or not it is in a line."""


def ink_in(pixels: Pixels, is_outside: Mask, side: float) -> list[Ink]:
    """The ink where `is_outside`, beside squares of `side` pixels, as it appears at each of several contrasts."""
    upright_edges = edges(pixels, axis=1)[:-1] * is_outside[1:, 1:]
    level_edges = edges(pixels, axis=0)[:, :-1] * is_outside[1:, 1:]
    found = []
    for contrast in _CONTRASTS:
        least = np.log1p(contrast / 4)  # On the scale that `edges` uses.
        upright = upright_edges > least
        level = level_edges > least
        upright_frames = without_short_runs(upright.T, _FRAME_HEIGHT * side).T
        level_frames = without_short_runs(level, _FRAME_WIDTH * side)
        outlines = (upright | level) & ~upright_frames & ~level_frames
        # An outline starts one pixel before its ink.
        blobs = boxes_of(outlines) + np.array([1, 1, 0, 0])
        found.append(Ink(_lines_among(blobs, side), blobs))
    return found


def _lines_among(blobs: Indices, side: float) -> list[Box]:
    """The boxes round runs of blobs that have the size of letters and stand side by side."""
    widths, heights = (blobs[:, 2:] - blobs[:, :2]).T
    is_tall_enough = heights >= max(_LEAST_HEIGHT, _LEAST_HEIGHT_IN_SQUARES * side)
    is_short_enough = heights <= max(_FRAME_HEIGHT * side, _TALLEST_IN_PIXELS)
    letters = blobs[is_tall_enough & is_short_enough & (widths > 0) & (widths < _LONGEST_BLOB * heights)]
    lines: list[Box] = []
    # Letters come from left to right, so a line that has been left far behind can take no more of them.
    open_lines: list[int] = []
    for letter in sorted(map(tuple, letters[:_MOST_BLOBS].tolist())):
        open_lines = [index for index in open_lines if letter[0] - lines[index][2] < height_of(lines[index])]
        index = next((index for index in open_lines if _continues(lines[index], letter)), None)
        if index is None:
            open_lines.append(len(lines))
            lines.append(letter)
        else:
            lines[index] = _box_round([lines[index], letter])
    return [line for line in lines if width_of(line) > _NARROWEST_LINE * height_of(line)]


def _continues(line: Box, letter: Box) -> bool:
    shorter, taller = sorted([height_of(line), height_of(letter)])
    gap = letter[0] - line[2]
    is_next = -_MOST_OVERLAP * shorter < gap < _WIDEST_SPACE * shorter
    return is_next and shared_height(line, letter) > _LEAST_SHARED * taller


def width_of(box: Box) -> float:
    return box[2] - box[0]


def height_of(box: Box) -> float:
    return box[3] - box[1]


def shared_height(first: Box, second: Box) -> float:
    """How much of their height two boxes have in common. It is negative if one lies wholly above the other."""
    return min(first[3], second[3]) - max(first[1], second[1])


def do_meet(first: Box, second: Box) -> bool:
    return shared_height(first, second) > 0 and first[0] < second[2] and second[0] < first[2]


def _box_round(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
