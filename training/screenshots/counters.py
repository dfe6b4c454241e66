"""Examples for the counter network: the lines of text and the lamps that games put round a board."""

import random
import string

import glyphs
import numpy as np
from fonts import Fonts, emoji_of, mask_of
from glyphs import Colour, any_colour, colour_on, inked, shifted
from PIL import Image, ImageChops, ImageDraw
from scenes import damaged

from cogsweeper.formats.pictures.networks import LETTERS, TEXT_HEIGHT

TEXT_WIDTH = 88
LONGEST = 12
_WORDS = {
    "m": ["Mines", "mines", "MINES", "Bombs", "Flags", "Marked", "BOMBS", "left", "Left", "Remaining"],
    "t": ["Time", "time", "TIME", "Timer", "sec", "Score", "Moves", "Best", "Level"],
    "a": ["Game", "Help", "New", "Options", "Save", "Easy", "Hard", "Expert", "Play", "Pause", "Beginner", "%", "x"],
}
_LIT = "abcdef bc abged abgcd fgbc afgcd afgecd abc abcdefg abfgcd g"
_SEGMENTS = dict(zip("0123456789-", _LIT.split(), strict=True))


def _number(rng: random.Random) -> str:
    """A random number as a game might show it: a count, a fraction or a time."""
    first = rng.choice([rng.randint(0, 9), rng.randint(10, 99), rng.randint(0, 999)])
    second = rng.randint(5, 130)
    time = f"{rng.randint(0, 12):0{rng.randint(1, 2)}}:{rng.randint(0, 59):02}"
    forms = [f"{first}", f"{first:03}", f"{first}/{second}", f"{first} / {second}", time, f"-{first % 20}"]
    return rng.choices([*forms, f"{first}.{second}"], [5, 2, 2, 1, 2, 0.3, 0.4])[0]


def _lamps(rng: random.Random, text: str, ink: Colour, ground: Colour) -> Image.Image:
    """Draws the text as a seven-segment display, with the unlit segments showing faintly."""
    width = rng.randint(19, 28)
    height = 42
    thick = rng.randint(3, 7)
    gap = rng.uniform(0, 2.2)
    step = width + rng.randint(3, 9)
    lit, unlit = (Image.new("L", (step * len(text), height + 1)) for _ in range(2))
    for place, character in enumerate(text):
        left = place * step
        right = place * step + width
        half = height / 2
        shapes = {"g": [(left + gap + 1, half), (left + thick + gap, half - thick / 2)]}
        shapes["g"] += [(right - thick - gap, half - thick / 2), (right - gap - 1, half)]
        shapes["g"] += [(right - thick - gap, half + thick / 2), (left + thick + gap, half + thick / 2)]
        for name, y, inwards in (("a", 0, thick), ("d", height, -thick)):
            ends = [(right - thick - gap, y + inwards), (left + thick + gap, y + inwards)]
            shapes[name] = [(left + gap, y), (right - gap, y), *ends]
        for names, x, inwards in (("fe", left, thick), ("bc", right, -thick)):
            upper = [(x, gap), (x + inwards, thick + gap), (x + inwards, half - thick / 2 - gap), (x, half - gap)]
            shapes[names[0]] = upper
            shapes[names[1]] = [(across, height - down) for across, down in upper]
        for name, shape in shapes.items():
            ImageDraw.Draw(lit if name in _SEGMENTS[character] else unlit).polygon(shape, 255)
    faint = rng.choice([0, rng.uniform(0.1, 0.4), 0.5])
    if faint == 0.5:
        y, x = np.indices((unlit.height, unlit.width)) // 2
        unlit = ImageChops.multiply(unlit, Image.fromarray(((x + y) % 2 * 255).astype(np.uint8)))
    return inked(ImageChops.lighter(lit, unlit.point(lambda level: level * faint)), ink)


def _icon(rng: random.Random, fonts: Fonts, kind: str, ink: Colour, ground: Colour) -> Image.Image:
    """Draws an icon of this kind: `m` for mines, `t` for time, or `a` for anything else."""
    if kind == "m":
        image = rng.choice([glyphs.flag, glyphs.mine])(rng, fonts, ground)
    elif kind == "a":
        image = glyphs.picture(rng, fonts, ground)
    elif rng.random() < 0.3:
        image = emoji_of(fonts.emoji, rng.choice("⏱⏰⌛🕒"))
    else:
        font, text = rng.choice([(fonts.awesome, "\uf017\uf252"), (fonts.symbola, "⏱⏲🕒🕓🕙")])
        image = inked(mask_of(font, rng.choice(text)), ink)
    return inked(image.getchannel("A"), ink) if kind == "m" and rng.random() < 0.5 else image


def _line(rng: random.Random, fonts: Fonts, ink: Colour, ground: Colour) -> tuple[Image.Image, str]:
    """Draws a random line, such as a counter with its caption. Returns the ink, and how it should be read."""
    style = rng.random()
    font = fonts.pick(rng)
    if style < 0.22:
        text = f"{rng.choice([rng.randint(-9, 99), rng.randint(0, 999)]):0{rng.choice([1, 3, 3, 3, 4])}}"
        return _lamps(rng, text, ink, ground), text
    kind = rng.choice("mmta")
    if style < 0.28:
        return _icon(rng, fonts, kind, ink, ground), kind
    number = _number(rng)
    word = rng.choice(_WORDS[kind])
    if kind == "a" and rng.random() < 0.5:
        word = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 6))).capitalize()
    said = number.replace(" ", "").replace(".", ":")
    choices = [(number, said), (f"{word}: {number}", kind + said), (f"{word} {number}", kind + said)]
    choices += [(word, kind), (f"{number} {word}", said + kind), (f"[{number}]", said)]
    text, said = rng.choices(choices, [8, 2.5, 0.7, 1.5, 1, 0.3])[0]
    image = Image.new("L", (50 * len(text) + 20, 90))
    ImageDraw.Draw(image).text((10, 10), text, 255, font)
    image = inked(image.crop(image.getbbox() or (0, 0, 1, 1)), ink)
    if text == number and rng.random() < 0.3:
        icon = _icon(rng, fonts, kind, ink, ground)
        height = round(image.height * rng.uniform(1, 1.7))
        icon = icon.resize((max(1, icon.width * height // icon.height), height))
        image = image.crop((-icon.width - round(image.height * rng.uniform(0.2, 1)), 0, image.width, image.height))
        image.paste(icon, (0, (image.height - height) // 2))
        said = kind + said
    return image, said


def counter_examples(rng: random.Random, fonts: Fonts, families: list[str]) -> list[tuple[np.ndarray, ...]]:
    """One drawn line as the network's pixels, with its letters as indices; or nothing if it does not fit."""
    ground = rng.choice([any_colour(rng), any_colour(rng), (0, 0, 0)])
    ink = colour_on(rng, ground, rng.choice([None, (255, 0, 0), (255, 255, 255), (0, 0, 0)]), least=70)
    line, said = _line(rng, fonts, ink, ground)
    height = rng.choice([rng.randint(8, 13), rng.randint(12, 26)])
    width = max(2, round(line.width * height / line.height * rng.uniform(0.85, 1.15)))
    above, below, before = (round(height * rng.uniform(0.05, 0.28)) for _ in range(3))
    full = above + height + below
    room = round(full * TEXT_WIDTH / TEXT_HEIGHT)
    if width + before > room * 1.15 or len(said) > LONGEST:
        return []
    line = line.resize((min(width, room - before), height), Image.Resampling.BOX)
    image = Image.new("RGB", (room, full), ground)
    before += rng.choice([0, rng.randint(0, room - before - line.width)])
    if rng.random() < 0.3:
        rim = [rng.randint(1, 2 + height // 5) for _ in range(4)]
        panel = (before - rim[0], above - rim[1], before + line.width + rim[2], above + height + rim[3])
        image.paste(rng.choice([any_colour(rng), shifted((192, 192, 192), rng.gauss(0, 40))]), (0, 0, room, full))
        image.paste(ground, panel)
    image.paste(line, (before, above), line)
    pixels = np.asarray(damaged(rng, image, height).resize((TEXT_WIDTH, TEXT_HEIGHT), Image.Resampling.BILINEAR))
    return [(pixels, np.array([LETTERS.index(letter) for letter in said.ljust(LONGEST, "_")]))]
