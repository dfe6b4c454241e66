"""Labelled examples for each network, as arrays."""

import random

import glyphs
import numpy as np
from fonts import Fonts
from PIL import Image
from scenes import damaged, game_rows, scene
from skins import any_skin

from cogsweeper.formats.pictures.networks import BOARD_SIDE, GLYPHS, TILE_SIDE, board_features

SCENE_SQUARES = 17
FEATURE_SCALE = 48
"""Stored as bytes, the features of all the scenes fit in memory."""
_CELLS, _SHARES = "#012345678F?*", [2, 1.5, 1.3, 1.2, 1.2, 1, 1, 1, 0.8, 0.8, 1.8, 0.7, 0.9]
_WRONG_ZOOMS = [0.5, 0.5, 0.5, 2, 2, 2, 3, 1.5, 0.67, 0.75, 1.3, 4]


def _resized(image: Image.Image, size: tuple[int, int], box: tuple[float, ...]) -> np.ndarray:
    """The pixels of the `box` of an image at another size, resampled as the reader does it."""
    is_shrunk = box[2] - box[0] > size[0]
    return np.asarray(image.resize(size, Image.Resampling.BOX if is_shrunk else Image.Resampling.BILINEAR, box))


def tile_examples(rng: random.Random, fonts: Fonts, families: list[str]) -> list[tuple[np.ndarray, ...]]:
    """Nine squares of one new skin, each cut a little askew: its pixels, its glyph, and whether it is covered."""
    side = rng.choice([rng.randint(11, 20), 16, rng.randint(20, 32), rng.randint(28, 48), rng.randint(28, 48)])
    skin = any_skin(rng, fonts, families, side)
    if rng.random() < 0.15:
        skin.pictured |= {"#", "0"}
    cells = rng.choices(_CELLS, _SHARES, k=9)
    rows = ["".join(cells[start : start + 3]) for start in (0, 3, 6)]
    rows = [row[-1] + row + row[0] for row in [rows[-1], *rows, rows[0]]]
    image = skin.board(rows)
    if rng.random() < 0.35:
        arrow = glyphs.pointer(rng, round(side * rng.uniform(0.4, 0.9)))
        x, y = (rng.randint(1, 3) + rng.uniform(0.45, 0.95) for _ in range(2))
        image.paste(arrow, (round(x * skin.width), round(y * side)), arrow)
    zoom = rng.choice([1, 1, rng.uniform(max(0.5, 14 / side), 1.6), 2 if side < 20 else 1])
    image = image.resize(
        (round(image.width * zoom), round(image.height * zoom)), rng.choice([0, 2, 3]) if zoom > 1 else 3
    )
    image = damaged(rng, image, round(side * min(zoom, 1)))
    width, height = image.width / 5, image.height / 5
    examples = []
    for index, cell in enumerate(cells):
        x, y = (place + 1 + rng.gauss(0, 0.04) for place in (index % 3, index // 3))
        pixels = _resized(image, (TILE_SIDE, TILE_SIDE), (x * width, y * height, (x + 1) * width, (y + 1) * height))
        examples.append((pixels, np.array([GLYPHS.index(skin.kinds[cell]), cell in "#F?"])))
    return examples


def board_examples(rng: random.Random, fonts: Fonts, families: list[str]) -> list[tuple[np.ndarray, ...]]:
    """Part of a screen: its features, the board's box, and whether the pitch is right."""
    zooms = [1.0, 1.0]
    if rng.random() < 0.22:
        zoom = rng.choice(_WRONG_ZOOMS)
        zooms = rng.choice([[zoom, zoom], [zoom, zoom], [zoom, zoom], [zoom, 1], [1, zoom]])
    skin = any_skin(rng, fonts, families, 14 if min(zooms) < 1 else rng.choice([12, 16, 16, 20, 24, 28]))
    spans = [SCENE_SQUARES / zoom for zoom in zooms]
    columns, lines = (rng.choice([rng.randint(5, 12), rng.randint(8, 20), round(span)]) for span in spans)
    size = round(spans[0] * skin.width), round(spans[1] * skin.height)
    x, y = (
        rng.randint(min(-1, round(span) - count - 3), max(3, round(span) - count))
        for span, count in zip(spans, (columns, lines), strict=True)
    )
    has_board = rng.random() > 0.04
    rows = game_rows(rng, columns, lines) if has_board else None
    at = round((x + rng.uniform(-0.07, 0.07)) * skin.width), round((y + rng.uniform(-0.07, 0.07)) * skin.height)
    x, y = at[0] / skin.width, at[1] / skin.height
    image = damaged(rng, scene(rng, skin, rows, size, at), skin.height)
    pixels = _resized(image, (SCENE_SQUARES * BOARD_SIDE,) * 2, (0, 0, *size))
    box = np.array([x, y, x + columns, y + lines]) * np.tile(zooms, 2) * has_board
    seen = np.array([-1.0, -1, SCENE_SQUARES + 1, SCENE_SQUARES + 1])
    for index in range(4 if has_board and rng.random() < 0.5 else 0):
        outwards = rng.choice([0, rng.uniform(0, 0.6), rng.uniform(0, 2), -rng.uniform(0, 2), 20])
        seen[index] = box[index] + (outwards if index > 1 else -outwards)
    places = (np.arange(len(pixels)) + 0.5) / BOARD_SIDE
    is_seen = np.outer((places > seen[1]) & (places < seen[3]), (places > seen[0]) & (places < seen[2]))
    features = board_features(pixels.astype(np.float32), is_seen)
    return [((features * FEATURE_SCALE).round().astype(np.int8), np.array([*box, zooms == [1, 1]], np.float32))]
