"""The numbers that a game shows round its board, each with its look and with what its caption speaks of."""

import re
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.captions import captions_of
from cogsweeper.formats.pictures.lamps import Colour, LampRow, glow_of, read_lamps, rows_of_lamps
from cogsweeper.formats.pictures.pixels import Box, Lattice, Pixels, Pyramid
from cogsweeper.formats.pictures.text_lines import do_meet, height_of, ink_in, width_of
from cogsweeper.formats.pictures.words import Subject, Word, words_in

# The tuned numbers here were set on drawn windows and on scaled, blurred and compressed screenshots.
_REACH = 7
"""How many squares from the board a counter may be."""
_ENOUGH_PIXELS = 36
"""A picture is halved for as long as that leaves its squares so many pixels wide."""
_LARGE_AREA, _ENOUGH_PIXELS_IF_LARGE = 3_000_000, 20
"""A search of more pixels than this would take too long, so it makes do with smaller squares."""
_MOST_LINES = 40
"""Only so many lines are read at each contrast, the nearest to the board first."""
_LEGIBLE_NUMBER, _LEGIBLE_CAPTION = 0.45, 0.55
"""The chance that each needs to be used at all."""
_CLEAR_NUMBER, _CLEAR_ICON = 0.8, 0.9
"""The chance that each needs to be relied on. Neither is reached unless every view of the line reads it alike."""
_WIDEST_ICON = 1.6
"""A caption that is wider than so many heights is a word."""
_SHORTEST_ICON = 0.9
"""In heights of its number. Anything as narrow as an icon and shorter than this is a few small letters."""
_CROWDED = 0.3
"""Other ink that is nearer to a number than so many heights may be another digit, or may hide one."""
_LETTER_GAP = 0.9
"""Letters that are nearer to a caption than so many of its heights are more of the same word."""
_WIDEST_DIGIT = 1.1
"""In heights. A number that is wider than its digits can be has lost one."""
_WHOLE_SHARE = 0.8
"""A reading that spans less than this share of another's width is only a piece of that number."""
_PANEL_STEP = 50
"""By how much a panel is darker than its bar, and by how much a blue panel's blue exceeds its red, out of 255."""
_NUMBER = re.compile(r"(?P<number>-?[0-9]{1,4})(/(?P<out_of>[1-9][0-9]{0,3}))?")

Panel = Literal["blue", "plain"]


@dataclass(frozen=True)
class Shown:
    """A number on the screen: `12`, `12/40`, or a time such as `1:07`, whose `number` is 0."""

    number: int
    box: Box
    """In squares, from the board's top left corner."""
    out_of: int | None = None
    subject: Subject | None = None
    """What the word or icon beside it speaks of."""
    has_clear_icon: bool = False
    """Whether that is an icon, stands before the number, and was recognised beyond doubt."""
    has_colon: bool = False
    has_zeros_in_front: bool = False
    """Whether it is filled up to three digits or more, as in `007`."""
    lamps: Colour | None = None
    panel: Panel | None = None
    """The darker patch of the bar on which it stands, if there is one."""
    is_clear: bool = True
    """Whether its digits were read beyond doubt, with nothing in the way."""


def numbers_round(pixels: Pixels, board: Lattice) -> list[Shown]:
    """The legible numbers near a board. Text is sought at several contrasts, and the readings are then merged."""
    region, board = _surroundings(pixels, board)
    is_outside = _outside(region, board)
    lamps: dict[Word, Colour] = {}
    for row in rows_of_lamps(region, is_outside, board.down):
        if word := _lamp_word(region, row):
            lamps[word] = row.colour

    read_line = cache(partial(words_in, region))
    readings = []
    for ink in ink_in(region, is_outside, board.down):
        lines = [line for line in ink.lines if not any(do_meet(line, lamp.box) for lamp in lamps)]
        lines.sort(key=lambda line: _distance(line, board))
        words = list(lamps)
        for line in lines[:_MOST_LINES]:
            words += [word for word in read_line(line) if word.subject or word.chance > _LEGIBLE_NUMBER]

        captions = captions_of(words)
        for word in words:
            shown = _shown(word, region, board)
            if shown is None:
                continue
            if word in lamps:
                shown = replace(shown, lamps=lamps[word])
            elif _may_have_lost_digit(word, ink.blobs):
                shown = replace(shown, is_clear=False)
            caption = captions.get(word)
            # The face between two rows of lamps can look like a clock or a mine.
            if caption and not (word in lamps and _is_central(caption.box, board)):
                shown = _with_caption(shown, word, caption, _is_end_of_word(caption, words, ink.blobs))
            readings.append(shown)
    return _merged(readings)


def _surroundings(pixels: Pixels, board: Lattice) -> tuple[Pixels, Lattice]:
    """The part of the picture to search, at no greater size than is needed, and where the board lies on that part."""
    left, top, right, bottom = (max(0, round(side)) for side in board.grown(_REACH).box)
    moved = replace(board, left=board.left - left, top=board.top - top)
    region = pixels[top:bottom, left:right]
    is_large = region.shape[0] * region.shape[1] > _LARGE_AREA
    return Pyramid(region).shrunk(moved, _ENOUGH_PIXELS_IF_LARGE if is_large else _ENOUGH_PIXELS)


def _outside(pixels: Pixels, board: Lattice) -> Mask:
    """By row and column, whether a pixel is clear of the board."""
    left, top, right, bottom = (round(side) for side in board.box)
    is_outside = np.ones(pixels.shape[:2], bool)
    is_outside[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1] = False
    return is_outside


def _distance(box: Box, board: Lattice) -> float:
    """Counters are above or below a board more often than beside it, so a way to the side counts double."""
    left, top, right, bottom = board.box
    across = max(left - box[2], box[0] - right, 0)
    down = max(top - box[3], box[1] - bottom, 0)
    return 2 * across + down


def _is_central(box: Box, board: Lattice) -> bool:
    """Whether something is within a square of the board's upright middle line."""
    middle = (box[0] + box[2]) / 2
    middle_of_board = (board.box[0] + board.box[2]) / 2
    return abs(middle - middle_of_board) < board.across


def _lamp_word(pixels: Pixels, row: LampRow) -> Word | None:
    """Lamps are clear only if their segments are measured. The network reads the rest, such as red print on black."""
    if measured := read_lamps(pixels, row):
        return Word(measured.replace(" ", ""), row.box, chance=1)
    left, top, right, bottom = (round(side) for side in row.box)
    margin = bottom - top
    x, y = max(0, left - margin), max(0, top - margin)
    glow = glow_of(pixels[y : bottom + margin, x : right + margin], row.colour)
    in_grey = np.repeat(glow[..., None], 3, axis=2)
    words = words_in(in_grey, (left - x, top - y, right - x, bottom - y))
    if len(words) != 1 or words[0].chance <= _LEGIBLE_NUMBER:
        return None
    if not re.fullmatch("[-0-9][0-9]{2,3}", words[0].text):
        return None
    return Word(words[0].text, row.box, chance=_LEGIBLE_NUMBER)


def _shown(word: Word, pixels: Pixels, board: Lattice) -> Shown | None:
    """The number that a word gives, without its caption. None if it gives none."""
    left, top, right, bottom = word.box
    in_squares = (
        (left - board.left) / board.across,
        (top - board.top) / board.down,
        (right - board.left) / board.across,
        (bottom - board.top) / board.down,
    )
    if word.is_time:
        return Shown(0, in_squares, subject="time", has_colon=True)
    match = _NUMBER.fullmatch(word.text)
    if not match:
        return None
    is_cut_off = left <= 1 or top <= 0 or right >= pixels.shape[1] - 1 or bottom >= pixels.shape[0]
    return Shown(
        int(match["number"]),
        in_squares,
        out_of=int(match["out_of"]) if match["out_of"] else None,
        has_zeros_in_front=bool(re.match("0[0-9]{2}", word.text)),
        panel=_panel_under(word.box, pixels, board),
        is_clear=word.chance > _CLEAR_NUMBER and not is_cut_off,
    )


def _panel_under(box: Box, pixels: Pixels, board: Lattice) -> Panel | None:
    """Compares the ground behind a number with the rest of its bar, which is as wide as the board."""
    left, top, right, bottom = (max(0, round(side)) for side in box)
    bar_left, _, bar_right, _ = (max(0, round(side)) for side in board.box)
    behind = pixels[top:bottom, max(0, left - 2) : right + 2]
    bar = pixels[top:bottom, bar_left:bar_right].reshape(-1, 3)
    if behind.size == 0 or bar.size == 0:
        return None
    both_ends = np.concatenate([behind[:, 0], behind[:, -1]])
    red, green, blue = np.median(both_ends, axis=0)
    # Green stands for brightness here.
    if np.median(bar[:, 1]) - green < _PANEL_STEP:
        return None
    return "blue" if blue - red > _PANEL_STEP else "plain"


def _with_caption(shown: Shown, word: Word, caption: Word, is_end_of_word: bool) -> Shown:
    if word.is_time or caption.chance < _LEGIBLE_CAPTION:
        return shown
    is_icon = width_of(caption.box) < _WIDEST_ICON * height_of(caption.box)
    is_small_letters = is_icon and height_of(caption.box) < _SHORTEST_ICON * height_of(word.box)
    if is_end_of_word or is_small_letters:
        # The "es:" of "Mines:" can look like a clock, and the "ds:" of "Seconds:" like a mine.
        return replace(shown, subject="mines" if caption.subject == "mines" else "other")
    # What follows a number may be a unit, such as the "s" of "12 s", which is as narrow as an icon.
    is_before = caption.box[0] < word.box[0]
    has_clear_icon = is_icon and is_before and caption.chance > _CLEAR_ICON
    return replace(shown, subject=caption.subject, has_clear_icon=has_clear_icon)


def _is_end_of_word(caption: Word, words: list[Word], blobs: Indices) -> bool:
    """Whether ink that is no number ends just before a caption, on the same line."""
    left, top, _, bottom = caption.box
    height = bottom - top
    lefts, tops, rights, bottoms = blobs.T
    is_level = np.minimum(bottoms, bottom) - np.maximum(tops, top) > height / 2
    is_just_before = (lefts < left) & (np.abs(left - rights) < _LETTER_GAP * height)
    numbers = [word for word in words if not word.subject and word.chance > _CLEAR_NUMBER]
    for blob in blobs[is_level & is_just_before].tolist():
        if not any(do_meet(blob, number.box) for number in numbers):
            return True
    return False


def _may_have_lost_digit(word: Word, blobs: Indices) -> bool:
    """Whether a number is too wide for its digits, or other ink of a digit's height lies against it."""
    left, top, right, bottom = word.box
    height = bottom - top
    if right - left > _WIDEST_DIGIT * len(word.text) * height:
        return True
    lefts, tops, rights, bottoms = blobs.T
    middles = (lefts + rights) / 2
    is_beside = (middles < left) | (middles > right)
    is_level = np.minimum(bottoms, bottom) - np.maximum(tops, top) > _WHOLE_SHARE * height
    is_near = np.maximum(lefts - right, left - rights) < _CROWDED * height
    is_frame = (lefts < left) & (rights > right)
    return bool((is_beside & is_level & is_near & ~is_frame).any())


def _merged(readings: list[Shown]) -> list[Shown]:
    """One number for each place: the commonest of its whole readings, which is clear only if none contradicts it."""
    whole = [shown for shown in readings if not any(_is_piece_of(shown, other) for other in readings)]

    def support(shown: Shown) -> tuple[int, bool, bool, bool, bool]:
        alike = sum(do_meet(shown.box, other.box) and _is_same_number(shown, other) for other in whole)
        return alike, shown.panel is not None, shown.has_clear_icon, shown.subject in ("mines", "time"), shown.is_clear

    merged: list[Shown] = []
    for shown in sorted(whole, key=support, reverse=True):
        if any(do_meet(shown.box, kept.box) for kept in merged):
            continue
        same_place = [other for other in whole if do_meet(shown.box, other.box)]
        is_undisputed = all(_is_same_number(shown, other) for other in same_place)
        number = replace(shown, is_clear=shown.is_clear and is_undisputed)
        # At a low contrast, an icon may run together with the words before it and take on their subject.
        subjects = {other.subject for other in same_place if other.has_clear_icon or not shown.has_clear_icon}
        if {"mines", "time"} <= subjects:
            number = replace(number, subject=None, has_clear_icon=False)
        merged.append(number)
    return merged


def _is_same_number(first: Shown, second: Shown) -> bool:
    return first.number == second.number and first.out_of == second.out_of


def _is_piece_of(shown: Shown, other: Shown) -> bool:
    """Whether a reading covers only part of another, as where faint strokes fall apart at a high contrast."""
    if not do_meet(shown.box, other.box) or _is_same_number(shown, other):
        return False
    is_narrower = width_of(shown.box) < _WHOLE_SHARE * width_of(other.box)
    # The panel round a number may be read as well, with its rim as further digits.
    is_only_its_panel = shown.panel is not None and other.panel is None
    return is_narrower and not is_only_its_panel
