"""Screenshots of known games, hidden in part, snipped, marked or degraded, under counters with tempting timers."""

import random
from dataclasses import dataclass, replace
from itertools import product

from drawn_counters import icon, ink_of, lamps, side_by_side, text, window
from drawn_screens import SKINS
from marked_boards import MARKS, degraded, marked
from PIL import Image, ImageDraw, ImageFilter, ImageOps

SIDES = ["left", "top", "right", "bottom"]
USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (10, 8): 10, (16, 16): 40, (18, 14): 40, (30, 16): 99}
SIZES = [(8, 8), (9, 9), (9, 9), (9, 9), (10, 8), (16, 16), (18, 14), (30, 16), (12, 10), (13, 11), (11, 15), (20, 12)]
COVER_COLOURS = ["white", "black", "#3c4043", "#d1d4db", "#2a62c9", "#f1f3f4", "#202124"]
DESKTOP_COLOURS = ["#2f5d7c", "#008080", "white", "#1e1e1e", "#b0a090"]


@dataclass(frozen=True)
class Scene:
    """A picture, and the truth about the game in it."""

    image: Image.Image
    rows: list[str]
    total: int
    skin: str
    box: tuple[float, float, float, float]
    """Where the whole board lies, which may reach past the picture."""
    in_view: tuple[float, float, float, float]
    """The left, top, right and bottom of what is neither hidden nor cut off, in squares."""

    @property
    def pitch(self):
        return (self.box[2] - self.box[0]) / len(self.rows[0])


def game_in_progress(rng, width, height, total):
    """The rows of a game at any stage. Near the end the total decides moves, so a wrong one does harm."""
    squares = list(product(range(width), range(height)))
    mines = set(rng.sample(squares, total))
    safe = [square for square in squares if square not in mines]

    def around(x, y):
        block = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return [(x, y) for x, y in block if 0 <= x < width and 0 <= y < height]

    numbers = {square: len(mines.intersection(around(*square))) for square in safe}
    wanted = len(safe) * rng.choice([0.25, 0.4, 0.6, 0.85])
    shown = {}
    while len(shown) < wanted:
        to_open = [min(rng.sample(safe, 2), key=numbers.get)]
        while to_open:
            square = to_open.pop()
            if square not in shown and numbers[square] == 0:
                to_open += around(*square)
            shown[square] = str(numbers[square])
    flagging = rng.choice([0, 0.3, 0.8])
    known_mines = [mine for mine in sorted(mines) if shown.keys() & around(*mine)]
    shown |= {mine: "F" for mine in known_mines if rng.random() < flagging}
    return ["".join(shown.get((x, y), "#") for x in range(width)) for y in range(height)]


def _counter_and_timer(rng, mines_left, seconds, ink):
    """The items at the left and right of a game's header. Only lamps rely on their order to be told apart."""
    style = rng.choice(["lamps", "lamps", "icons", "words", "bare", "timer alone", "nothing"])
    if style == "lamps":
        return [lamps(mines_left), lamps(seconds)]
    if style == "icons":
        counter = side_by_side(icon(rng.choice(["mine", "flag"]), ink), text(str(mines_left), ink))
        items = [counter, side_by_side(icon("clock", ink), text(str(seconds), ink))]
    elif style == "words":
        items = [text(f"Mines: {mines_left}", ink), text(f"Time: {seconds}", ink)]
    elif style == "bare":
        items = [text(str(mines_left), ink), text(str(seconds), ink)]
    elif style == "timer alone":
        items = [None, text(str(seconds), ink)]
    else:
        items = [None, None]
    return rng.sample(items, 2)


def undamaged(rng, sizes=SIZES):
    """A game's window. Half of the totals are not the usual one for the size, and then the timer often suggests it."""
    width, height = rng.choice(sizes)
    usual = USUAL_TOTALS.get((width, height), width * height // 7)
    total = usual + rng.choice([0, 0, 0, 0, -2, 1, 2, 5])
    rows = game_in_progress(rng, width, height, total)
    flags = "".join(rows).count("F")
    seconds = rng.choice([abs(usual - flags), usual, rng.randint(1, 300)])
    skin = rng.choice(list(SKINS))
    left, right = _counter_and_timer(rng, total - flags, seconds, ink_of(skin))
    image, box = window(rows, left, right, skin, rng.choice([16, 20, 24, 32]))
    scene = Scene(image, rows, total, skin, box, (0, 0, width, height))
    return _on_a_canvas(scene, rng.choice([0, 0, 50]), rng.choice(DESKTOP_COLOURS))


def _on_a_canvas(scene, border, colour):
    box = tuple(edge + border for edge in scene.box)
    return replace(scene, image=ImageOps.expand(scene.image, border, colour), box=box)


def _moved_in(scene, side, squares):
    """Where a side of the board lies when it is moved inwards by so many squares, and what is then in view."""
    index = SIDES.index(side)
    inwards = squares if side in ("left", "top") else -squares
    whole = (0, 0, len(scene.rows[0]), len(scene.rows))
    in_view = list(scene.in_view)
    in_view[index] = whole[index] + inwards
    return round(scene.box[index] + inwards * scene.pitch), tuple(in_view)


def _lines_lost(rng):
    """Half of the cuts fall just on a line of the grid, where no part of a square gives them away."""
    return rng.randint(1, 2) + rng.choice([0, rng.random()])


def hidden(scene, rng):
    """With one side of the board under a toolbar, a window or a keyboard."""
    side = rng.choice([*SIDES, "bottom"])
    kind = rng.choice(["toolbar", "window", "keyboard"])
    image = scene.image.copy()
    cover = [0, 0, *image.size]
    if kind == "window":
        cover = [_moved_in(scene, each, -rng.uniform(1, 2))[0] for each in SIDES]
    edge, in_view = _moved_in(scene, side, _lines_lost(rng))
    opposite = SIDES.index(side) - 2
    cover[opposite] = edge
    if kind == "window":
        shadow = Image.new("L", image.size)
        ImageDraw.Draw(shadow).rectangle(cover, 140)
        image.paste("black", mask=shadow.filter(ImageFilter.BoxBlur(4)))
    draw = ImageDraw.Draw(image)
    draw.rectangle(cover, rng.choice(COVER_COLOURS))
    if kind == "keyboard":
        for x, y in product(range(cover[0] + 6, cover[2] - 30, 33), range(cover[1] + 6, cover[3] - 40, 44)):
            draw.rounded_rectangle((x, y, x + 27, y + 36), 4, "#9a9da3")
            draw.text((x + 9, y + 9), rng.choice("qwerty"), "black", font_size=15)
    return replace(scene, image=image, in_view=in_view)


def snipped(scene, rng):
    """Cut on one side or more, and perhaps pasted on a canvas."""
    snip = [0, 0, *scene.image.size]
    for side in rng.sample(SIDES, rng.randint(1, 4)):
        snip[SIDES.index(side)], in_view = _moved_in(scene, side, _lines_lost(rng))
        scene = replace(scene, in_view=in_view)
    left, top, right, bottom = scene.box
    box = (left - snip[0], top - snip[1], right - snip[0], bottom - snip[1])
    scene = replace(scene, image=scene.image.crop(snip), box=box)
    return _on_a_canvas(scene, rng.choice([0, 0, 40]), rng.choice(COVER_COLOURS))


def with_marks(scene, rng):
    """With one or two pointers, pen strokes, rings, click markers or tooltips on the board."""
    image = scene.image
    for mark in rng.choices(MARKS, k=rng.randint(1, 2)):
        image = marked(image, scene.box, scene.pitch, rng, mark)
    return replace(scene, image=image)


def with_less_quality(scene, rng):
    image, box = degraded(scene.image, scene.box, scene.pitch, rng)
    return replace(scene, image=image, box=box)


DAMAGE = {
    "undamaged": [],
    "hidden": [hidden],
    "snipped": [snipped],
    "marked": [with_marks],
    "degraded": [with_less_quality],
    "hidden and degraded": [hidden, with_less_quality],
    "marked and degraded": [with_marks, with_less_quality],
    "marked, snipped and degraded": [with_marks, snipped, with_less_quality],
}


def damaged(damage, seed, sizes=SIZES):
    """The scene that a seed gives, with one kind of `DAMAGE`."""
    rng = random.Random(f"{damage} {seed}")
    scene = undamaged(rng, sizes)
    for harm in DAMAGE[damage]:
        scene = harm(scene, rng)
    return scene
