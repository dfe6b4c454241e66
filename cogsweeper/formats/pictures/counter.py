"""Reading the numbers that a game shows round its board."""

import re
from typing import NamedTuple

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import boxes_of, without_long_runs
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
    """`m` if the word or icon before it speaks of mines, `t` if of time or score, and otherwise empty."""
    box: Box
    digits: int


def numbers_round(pixels: Pixels, board: Lattice) -> list[Shown]:
    """Those that the network reads surely, the nearest to the board first. Times are left out."""
    found = []
    for box in _lines_of_text(pixels, board):
        text, sureness = _read(pixels, box, 0.15)
        matches = list(_NUMBER.finditer(text))
        if not matches or sureness < 0.5 or _NUMBER.findall(_read(pixels, box, 0.08)[0]) != _NUMBER.findall(text):
            continue
        for match in matches:
            label = text[: match.start()][-1:] or text[match.end() :][:1] or _label_before(pixels, box)
            out_of = int(match[2]) if match[2] else None
            found.append(Shown(int(match[1]), out_of, label if label in "mt" else "", box, len(match[1])))
    return found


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


def _lines_of_text(pixels: Pixels, board: Lattice) -> list[Box]:
    left, top, right, bottom = (max(0, round(side)) for side in board.grown(_REACH).box)
    step = max(1, int(board.down // 36))
    region = pixels[top:bottom:step, left:right:step]
    side = board.down / step
    upright, level = edges(region, 1)[:-1] > _SHARP, edges(region, 0)[:, :-1] > _SHARP
    inner = np.subtract(board.box, (left, top) * 2) / step
    for mask in (upright, level):
        mask[max(0, round(inner[1]) - 1) : round(inner[3]) + 1, max(0, round(inner[0]) - 1) : round(inner[2]) + 1] = (
            False
        )
    ink = without_long_runs(upright.T, 2.2 * side).T | without_long_runs(level, 1.5 * side)
    boxes = boxes_of(ink)
    widths, heights = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    is_letters = (
        (heights >= max(6, side / 8)) & (heights <= max(2.2 * side, 40)) & (widths > 2) & (widths < 8 * heights)
    )
    lines = _joined(boxes[is_letters][:2000].tolist())

    def distance(line: list[int]) -> float:
        return float(
            2 * max(inner[0] - line[2], line[0] - inner[2], 0) + max(inner[1] - line[3], line[1] - inner[3], 0)
        )

    nearest = sorted(lines, key=distance)[:_MOST_LINES]
    return [(left + (a + 1) * step, top + (b + 1) * step, left + c * step, top + d * step) for a, b, c, d in nearest]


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
