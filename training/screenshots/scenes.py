"""Whole screenshots: a game in progress, in a window, among clutter, damaged as pictures are."""

import io
import random
import string

import glyphs
import numpy as np
from fonts import Fonts, mask_of
from glyphs import Colour, any_colour, colour_on, inked, shifted
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from skins import Skin

Box = tuple[int, int, int, int]
_AROUND = np.ones((3, 3), int)
_WORDS = ["Game", "Help", "New game", "Mines: 10", "00:42", "Options", "099", "12/40", "Expert", "Time 7", "3BV 21"]


def game_rows(rng: random.Random, width: int, height: int) -> list[str]:
    """The rows of board text for a random game that is part of the way through."""
    chance = np.random.default_rng(rng.getrandbits(32))
    mines = chance.random((height, width)) < rng.uniform(0.1, 0.22)
    numbers = ndimage.convolve(mines.astype(int), _AROUND, mode="constant")
    openings, count = ndimage.label(numbers == 0, _AROUND)
    opened = openings == rng.randint(1, count) if count else ~mines & (chance.random(mines.shape) < 0.1)
    for _ in range(rng.choice([1, 1, 2, 3, 5, 8, 12])):
        opened |= ndimage.binary_dilation(opened, _AROUND) & ~mines & (chance.random(mines.shape) < 0.45)
        opened |= ndimage.binary_dilation(np.isin(openings, openings[opened & (numbers == 0)]), _AROUND)
    cells = np.where(opened, numbers.astype(str), "#")
    flagged = (
        mines & ndimage.binary_dilation(opened, _AROUND) & (chance.random(mines.shape) < rng.choice([0, 0.5, 0.9]))
    )
    cells[flagged] = "F"
    if rng.random() < 0.07:
        cells[mines & ~flagged] = "*"
    elif rng.random() < 0.07:
        cells[(cells == "#") & (chance.random(mines.shape) < 0.03)] = "?"
    return ["#" * width] * height if rng.random() < 0.03 else ["".join(row) for row in cells]


def damaged(rng: random.Random, image: Image.Image, side: int) -> Image.Image:
    """Blurred, dithered or compressed, no more than leaves squares of `side` pixels legible."""
    if rng.random() < 0.15:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.01, 0.035) * side))
    if rng.random() < 0.06:
        image = image.convert("P", dither=Image.Dither.FLOYDSTEINBERG).convert("RGB")
    if rng.random() < 0.3:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=rng.randint(65 if side < 20 else 35, 92))
        image = Image.open(file).convert("RGB")
    return image


def _panel(rng: random.Random, draw: ImageDraw.ImageDraw, box: Box, colour: Colour, side: int) -> None:
    """Draws a box of this colour, bevelled or flat. `side` is that of a square, and sets the scale."""
    left, top, right, bottom = box
    style = rng.random()
    thick = max(1, round(side * rng.uniform(0.03, 0.2)))
    if style < 0.4 and min(right - left, bottom - top) > 2 * thick:
        light = rng.choice([-65, 65])
        draw.rectangle(box, shifted(colour, -light))
        draw.polygon([(left, top), (right, top), (right - thick, top + thick), (left, bottom)], shifted(colour, light))
        draw.rectangle((left + thick, top + thick, right - thick, bottom - thick), colour)
    else:
        rim = rng.choice([None, shifted(colour, rng.uniform(-80, 80))])
        draw.rounded_rectangle(box, rng.choice([0, 0, side // 3]), colour, rim, 1 + thick // 2)


def _stamp(image: Image.Image, glyph: Image.Image, x: float, y: float, height: float) -> int:
    """Pastes a glyph at this height, centred on (x, y). Returns its width."""
    size = (max(1, round(glyph.width * height / glyph.height)), max(1, round(height)))
    glyph = glyph.resize(size, Image.Resampling.BOX)
    image.paste(glyph, (round(x - size[0] / 2), round(y - size[1] / 2)), glyph)
    return size[0]


def _widget(rng: random.Random, fonts: Fonts, image: Image.Image, x: int, y: int, side: int, height: float) -> None:
    """A label, icon, button or counter, centred on a point."""
    ground = image.getpixel((min(max(x, 0), image.width - 1), min(max(y, 0), image.height - 1)))
    style = rng.random()
    if rng.random() < 0.4:
        ground = rng.choice([ground, any_colour(rng)])
        reach = round(height * rng.choice([0.5, 0.5, 1, 2]))
        rise = round(height / 2)
        _panel(rng, ImageDraw.Draw(image), (x - reach, y - rise, x + reach, y + rise), ground, side)
    ink = colour_on(rng, ground)
    if style < 0.35:
        glyph = glyphs.picture(rng, fonts, ground)
    elif style < 0.5:
        glyph = inked(mask_of(fonts.pick(rng, "segment"), f"{rng.randint(0, 12) * 9:03}"), ink)
    else:
        glyph = inked(mask_of(fonts.pick(rng), rng.choice(_WORDS)), ink)
    _stamp(image, glyph, x, y, height * rng.uniform(0.4, 0.8))


def _backdrop(rng: random.Random, fonts: Fonts, size: tuple[int, int], colour: Colour, side: int) -> Image.Image:
    """What lies behind a game's window: a colour or a wallpaper, with some panels, lists and widgets."""
    image = Image.new("RGB", size, colour)
    if rng.random() < 0.25:
        blobs = np.random.default_rng(rng.getrandbits(32)).normal(colour, 30, (*[rng.choice([2, 6, 30, 90])] * 2, 3))
        image = Image.fromarray(blobs.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    draw = ImageDraw.Draw(image)
    for _ in range(rng.choice([0, 0, 1, 3])):
        x, y = rng.randrange(size[0]), rng.randrange(size[1])
        _panel(rng, draw, (x, y, x + rng.randint(1, 12) * side, y + rng.randint(1, 12) * side), any_colour(rng), side)
    if rng.random() < 0.3:
        _list(rng, fonts, image, side)
    for _ in range(rng.choice([0, 0, 3, 8])):
        _widget(rng, fonts, image, rng.randrange(size[0]), rng.randrange(size[1]), side, side * rng.uniform(0.6, 2))
    return image


def _list(rng: random.Random, fonts: Fonts, image: Image.Image, side: int) -> None:
    """Lines of text or a table, which repeat as a board does."""
    font = fonts.pick(rng)
    draw = ImageDraw.Draw(image)
    left, top = rng.randrange(image.width * 2 // 3), rng.randrange(image.height // 2)
    step = rng.choice([side, round(side * rng.uniform(0.6, 1.6))])
    wide = round(side * rng.uniform(2.3, 5))
    ink = colour_on(rng, image.getpixel((left, top)))
    is_ruled = rng.random() < 0.5
    columns = rng.randint(1, 5)
    for y in range(top, top + step * rng.randint(3, 16), step):
        for x in range(left, left + columns * wide, wide):
            if is_ruled:
                draw.rectangle((x, y, x + wide, y + step), None, ink)
            _stamp(image, inked(mask_of(font, rng.choice(_WORDS)), ink), x + wide / 2, y + step / 2, step * 0.5)


def scene(
    rng: random.Random, skin: Skin, rows: list[str] | None, size: tuple[int, int], at: tuple[int, int]
) -> Image.Image:
    """A screen of some size, with a board's top left corner `at` a point; with no rows, only the clutter."""
    side = skin.height
    fonts = skin.fonts
    own = [skin.opened.gap_colour, skin.opened.fill, skin.covered.fill, any_colour(rng)]
    # A board of merged squares on its own colour would have no edge to find.
    weights = [3, 3, 2 if skin.covered.gap or skin.covered.bevel else 0, 3]
    ground = rng.choices(own, weights)[0]
    if skin.family == "merged" and rng.random() < 0.5:
        ground = skin.opened.fill
    if rows and rng.random() < 0.2:
        image = Image.new("RGB", size, ground)
        image.paste(skin.board(rows), at)
        return image
    image = _backdrop(rng, fonts, size, rng.choice([ground, any_colour(rng)]), side)
    if rows is None:
        _list(rng, fonts, image, side)
        return image
    board = skin.board(rows)
    draw = ImageDraw.Draw(image)
    left, top, right, bottom = *at, at[0] + board.width, at[1] + board.height
    margin = round(side * rng.choice([0, rng.uniform(0.05, 0.8), rng.uniform(0.3, 1.2), rng.uniform(1, 5)]))
    header, footer = (round(side * rng.choice([0, rng.uniform(0.9, 3), rng.uniform(0.9, 3)])) for _ in range(2))
    aside = round(side * rng.choice([0, 0, rng.uniform(2, 6)]))
    window = (
        left - margin,
        top - margin - header,
        right + margin + aside,
        bottom + margin + footer * rng.randint(0, 1),
    )
    _panel(rng, draw, window, ground, side)
    rim = min(margin, round(side * rng.uniform(0.05, 0.5)))
    if rng.random() < 0.5:
        _panel(rng, draw, (left - rim, top - rim, right + rim, bottom + rim), rng.choices(own, weights)[0], side)
    if header:
        strip = (left - rim, top - margin // 2 - rim - header, right + rim, top - margin // 2 - rim)
        if rng.random() < 0.6:
            _panel(rng, draw, strip, rng.choice([ground, any_colour(rng)]), side)
        for _ in range(rng.randint(1, 5)):
            _widget(rng, fonts, image, rng.randint(left, right), strip[1] + header // 2, side, header * 0.8)
    for _ in range(rng.randint(0, 3)):
        y = bottom + margin // 2 + round(side * rng.uniform(0.6, 1.2))
        _widget(rng, fonts, image, rng.randint(left, right), y, side, side)
    for _ in range(rng.randint(1, 5) if aside else 0):
        _widget(rng, fonts, image, right + margin + aside // 2, rng.randint(top, bottom), side, side)
    if rng.random() < (0.5 if skin.family == "text" else 0.06):
        _label_lines(rng, skin, image, rows, at, colour_on(rng, ground))
    elif rng.random() < (0.4 if skin.family == "pictured" else 0.02):
        _fence(rng, skin, image, (left, top, right, bottom), ground)
    image.paste(board, at)
    if rng.random() < 0.15:
        arrow = glyphs.pointer(rng, round(side * rng.uniform(0.4, 1)))
        image.paste(arrow, (rng.randint(left, right), rng.randint(top, bottom)), arrow)
    if rng.random() < 0.06:
        x = rng.choice([left, right])
        y = bottom
        reach = round(side * rng.uniform(0.5, 0.9))
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), any_colour(rng))
        _stamp(image, glyphs.icon(rng, fonts, any_colour(rng)), x, y, reach)
    return image


def _label_lines(
    rng: random.Random, skin: Skin, image: Image.Image, rows: list[str], at: tuple[int, int], ink: Colour
) -> None:
    """Draws the names of the columns and rows beside a board whose top left corner is `at`."""
    font = skin.fonts.pick(rng, "sans")
    away = rng.uniform(0.4, 1)
    height = skin.height * rng.uniform(0.3, 0.55)
    names = rng.choice([string.ascii_uppercase, string.digits])
    for x in range(len(rows[0])):
        label = inked(mask_of(font, names[x % len(names)]), ink)
        _stamp(image, label, at[0] + (x + 0.5) * skin.width, at[1] - away * skin.height, height)
    for y in range(len(rows)):
        label = inked(mask_of(font, str(y + 1)), ink)
        _stamp(image, label, at[0] - away * skin.height, at[1] + (y + 0.5) * skin.height, height)


def _fence(rng: random.Random, skin: Skin, image: Image.Image, box: Box, ground: Colour) -> None:
    """A border made of tiles, which repeats at the board's own pitch."""
    left, top, right, bottom = box
    post = glyphs.picture(rng, skin.fonts, ground)
    away = skin.height * rng.uniform(0.2, 0.55)
    rail = (left - away, top - away, right + away, bottom + away)
    ImageDraw.Draw(image).rectangle(rail, None, colour_on(rng, ground), rng.randint(1, 3))
    shift = rng.choice([0, 0.5])
    height = skin.height * rng.uniform(0.3, 0.6)
    for x in np.arange(left + shift * skin.width, right + 1, skin.width):
        for y in rail[1::2]:
            _stamp(image, post, x, y, height)
    for y in np.arange(top + shift * skin.height, bottom + 1, skin.height):
        for x in rail[::2]:
            _stamp(image, post, x, y, height)
