"""Screenshots in skins that are made up on the spot, whose numbers are drawings that no network can know."""

import random

from damaged_screens import DAMAGE, Scene, game_in_progress
from PIL import Image, ImageDraw

SIZES = [(9, 9, 10), (12, 10, 22), (16, 16, 40)]
_DRAWN_AT = 96


def _colour(rng, lowest, highest):
    return tuple(rng.randint(lowest, highest) for _ in range(3))


def _scribble(draw, rng, ink):
    for _ in range(3):
        x, y = rng.uniform(26, 70), rng.uniform(26, 70)
        shape = rng.choice(["disc", "bar", "triangle"])
        if shape == "disc":
            draw.circle((x, y), rng.uniform(6, 12), ink)
        elif shape == "bar":
            draw.line((x, y, rng.uniform(20, 76), rng.uniform(20, 76)), ink, 8)
        else:
            draw.regular_polygon((x, y, rng.uniform(9, 16)), 3, rng.randrange(120), ink)


def _tiles(rng, ground):
    """A drawing for each symbol. In half of the skins, covered and empty squares have drawings too."""
    covered_face, open_face = _colour(rng, 110, 170), _colour(rng, 200, 250)
    plain = rng.choice(["#0", ""])
    ink = rng.choice([None, _colour(rng, 0, 70)])
    tiles = {}
    for symbol in "#F012345678":
        tiles[symbol] = Image.new("RGB", (_DRAWN_AT, _DRAWN_AT), ground)
        draw = ImageDraw.Draw(tiles[symbol])
        draw.rectangle((4, 4, _DRAWN_AT - 5, _DRAWN_AT - 5), covered_face if symbol in "#F" else open_face)
        if symbol not in plain:
            _scribble(draw, rng, ink or _colour(rng, 0, 110))
    return tiles


def in_a_strange_skin(damage, seed, sizes=SIZES):
    """The scene that a seed gives: a game with no counter, and one kind of `DAMAGE`."""
    rng = random.Random(f"strange {damage} {seed}")
    width, height, total = rng.choice(sizes)
    rows = game_in_progress(rng, width, height, total)
    side = rng.choice([24, 32, 40])
    ground = _colour(rng, 40, 90)
    tiles = {
        symbol: tile.resize((side, side), Image.Resampling.LANCZOS) for symbol, tile in _tiles(rng, ground).items()
    }
    image = Image.new("RGB", ((width + 3) * side, (height + 4) * side), ground)
    ImageDraw.Draw(image).text((side * 1.5, side / 2), "New game", "white", font_size=side * 0.7)
    left, top = side * 3 // 2, side * 5 // 2
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            image.paste(tiles[symbol], (left + x * side, top + y * side))
    box = (left, top, left + width * side, top + height * side)
    scene = Scene(image, rows, total, "strange", box, (0, 0, width, height))
    for harm in DAMAGE[damage]:
        scene = harm(scene, rng)
    return scene
