"""Reading the numbers that a game shows round its board."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import Mask, boxes_of, without_short_runs
from cogsweeper.formats.pictures.networks import LETTERS, TEXT_HEIGHT
from cogsweeper.formats.pictures.pixels import Box, Lattice, Pixels, edges, resampled

_REACH = 7
"""How many squares from the board a counter may be."""
_MOST_LINES = 30
_SHARP = np.log1p(44 / 4)
_NUMBER = re.compile(r"(?<![0-9:/-])(-?[0-9]{1,4})(?:/([0-9]{1,4}))?(?![0-9:/])")


class Shown(NamedTuple):
    """A number on the screen: `12`, or `12/40`."""

    number: int
    out_of: int | None
    label: str
    """`m` if the word or icon before it speaks of mines, `t` if of time or score, and otherwise `a` or empty."""
    box: Box
    digits: int


def numbers_round(pixels: Pixels, board: Lattice) -> list[Shown]:
    """Those that the network reads surely: rows of lamps, then text from the nearest outwards. Times are left out."""
    left, top, right, bottom = (max(0, round(side)) for side in board.grown(_REACH).box)
    step = max(1, int(board.down // 36))
    region, side = pixels[top:bottom:step, left:right:step], board.down / step
    inner = np.subtract(board.box, (left, top) * 2) / step
    is_outside = np.ones(region.shape[:2], bool)
    is_outside[max(0, round(inner[1]) - 1) : round(inner[3]) + 1, max(0, round(inner[0]) - 1) : round(inner[2]) + 1] = 0
    glow = _glow(region) * is_outside
    lit = np.broadcast_to(glow[..., None], region.shape)
    lamps = [shown for box in _rows_of_lamps(glow > 60, side) for shown in _numbers_in(lit, box) if shown.digits >= 3]

    def distance(box: Box) -> float:
        return float(2 * max(inner[0] - box[2], box[0] - inner[2], 0) + max(inner[1] - box[3], box[1] - inner[3], 0))

    lines = [box for box in _lines_of_text(region, is_outside, side) if not any(_meet(box, lamp.box) for lamp in lamps)]
    texts = [shown for box in sorted(lines, key=distance)[:_MOST_LINES] for shown in _numbers_in(region, box)]
    return lamps + [shown._replace(label=shown.label or _label_before(region, shown.box)) for shown in texts]


def _meet(first: Box, second: Box) -> bool:
    return all(first[axis] < second[axis + 2] and second[axis] < first[axis + 2] for axis in (0, 1))


def _numbers_in(pixels: Pixels, box: Box) -> Iterator[Shown]:
    """A number must come out the same with a wide margin and a narrow one."""
    text, sureness = _read(pixels, box, 0.17)
    numbers = _NUMBER.findall(text)
    if numbers and sureness > 0.5 and numbers == _NUMBER.findall(_read(pixels, box, 0.09)[0]):
        for match in _NUMBER.finditer(text):
            label = text[: match.start()][-1:] or text[match.end() :][:1]
            yield Shown(int(match[1]), int(match[2]) if match[2] else None, label, box, len(match[1]))


def _label_before(pixels: Pixels, box: Box) -> str:
    left, top, right, bottom = box
    text = _read(pixels, (left - 2.6 * (bottom - top), top, right, bottom), 0.2)[0]
    return re.sub("[^mta]", "", text)[-1:]


def _read(pixels: Pixels, box: Box, margin: float) -> tuple[str, float]:
    """A line of text, and the probability of its least sure digit."""
    left, top, right, bottom = box
    pad = (bottom - top) * margin
    width = 2 * round((right - left + 3 * pad) / (bottom - top + 2 * pad) * TEXT_HEIGHT / 2)
    line = resampled(pixels, (left - 1.5 * pad, top - pad, right + 1.5 * pad, bottom + pad), max(width, 6), TEXT_HEIGHT)
    ground = np.median(line[2:-2], axis=(0, 1)) if width > 3 * TEXT_HEIGHT else np.median(line[[1, -2]], axis=(0, 1))
    sides = np.broadcast_to(ground, (TEXT_HEIGHT, 12, 3))
    features = networks.ink_features(np.concatenate([sides, line, sides], axis=1, dtype=np.float32)[None], 2)
    outputs = networks.run("counter", features)[0, 0]
    chances = 1 / np.exp(outputs - outputs.max(axis=1, keepdims=True)).sum(axis=1)
    letters = outputs.argmax(axis=1)
    starts = np.flatnonzero(np.diff(letters, prepend=-1))
    runs = zip((LETTERS[letter] for letter in letters[starts]), np.maximum.reduceat(chances, starts), strict=True)
    said = [(letter, float(chance)) for letter, chance in runs if letter != "_"]
    return "".join(letter for letter, _ in said), min(
        (chance for letter, chance in said if letter.isdigit()), default=0
    )


def _glow(pixels: Pixels) -> Pixels:
    """How brightly each pixel shines in pure red or green. An unlit segment, at half the brightness, gives nothing."""
    red, green, blue = (pixels[..., colour].astype(np.int16) for colour in range(3))
    glow: Pixels = ((np.abs(red - green) - 120).clip(0, 100) * 2 * (blue < 110)).astype(np.uint8)
    return glow


def _rows_of_lamps(is_lit: Mask, side: float) -> list[Box]:
    """The segments of a digit do not touch, so they are first smeared together."""
    down, across = max(2, round(side / 5)), max(4, round(side * 0.75))
    is_lit = ~without_short_runs(~is_lit, across)
    boxes = boxes_of(~without_short_runs(~is_lit.T, down).T)
    return [(a, b, c, d) for a, b, c, d in boxes.tolist() if 9 < d - b < c - a < 5 * (d - b)][:6]


def _lines_of_text(pixels: Pixels, is_outside: Mask, side: float) -> list[Box]:
    upright, level = edges(pixels, 1)[:-1] > _SHARP, edges(pixels, 0)[:, :-1] > _SHARP
    frames = without_short_runs(upright.T, 2.2 * side).T | without_short_runs(level, 1.5 * side)
    boxes = boxes_of((upright | level) & ~frames & is_outside[1:, 1:])
    widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    is_letters = (heights >= max(6, side / 8)) & (heights <= max(2.2 * side, 40)) & (widths < 8 * heights)
    lines = _joined(boxes[is_letters & (widths > 2)][:2000].tolist())
    return [(a + 1, b + 1, c, d) for a, b, c, d in lines if c - a > 0.3 * (d - b)]


def _joined(boxes: list[list[int]]) -> list[list[int]]:
    """Letters of like height that stand side by side, as lines."""
    lines: list[list[int]] = []
    for box in sorted(boxes):
        for line in reversed(lines[-60:]):
            heights = sorted([line[3] - line[1], box[3] - box[1]])
            shared = min(line[3], box[3]) - max(line[1], box[1])
            if -0.3 * heights[0] < box[0] - line[2] < 0.75 * heights[0] and shared > 0.62 * heights[1]:
                line[1:] = min(line[1], box[1]), max(line[2], box[2]), max(line[3], box[3])
                break
        else:
            lines.append(box)
    return lines
