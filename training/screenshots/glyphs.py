"""What is drawn on a square, in endless styles: digits, flags, mines and pictures."""

import math
import random
from collections.abc import Callable

from fonts import Fonts, emoji_of, mask_of
from PIL import Image, ImageChops, ImageDraw, ImageFilter

Colour = tuple[int, int, int]
_SIZE = 48
_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)

# Each digit's shapes as strokes; a point is two digits, x from 0 to 4 and y from 0 to 8.
_STROKES = {
    "0": ["00 40 48 08 00", "10 30 41 47 38 18 07 01 10"],
    "1": ["20 28", "12 20 28|08 48", "10 20 28|18 38", "02 20 28|08 48", "11 20 28", "00 20 28|08 48"],
    "2": ["00 40 44 04 08 48", "01 10 30 41 43 06 08 48", "02 00 40 43 06 08 48", "00 30 41 43 34 14 05 08 48"],
    "3": ["00 40 48 08|14 44", "00 30 41 43 34 45 47 38 08|14 34", "01 10 30 41 43 34 45 47 38 18 07|24 34"],
    "4": ["00 04 44|40 48", "10 04 44|30 38", "38 30 05 06 46", "00 05 45|32 38", "20 05 45|33 38"],
    "5": ["40 00 04 44 48 08", "40 00 04 34 45 47 38 08", "40 00 03 33 44 47 38 18 07"],
    "6": ["40 00 08 48 44 04", "30 10 01 07 18 38 47 45 34 04", "00 08 48 44 04"],
    "7": ["00 40 48", "00 40 42 28", "00 40 43 25 28", "02 00 40 18"],
    "8": ["00 40 48 08 00|04 44", "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34"],
    "?": ["02 00 40 43 24 25|28 28", "01 10 30 41 43 24 25|28 28"],
}
_PIPS = ["4", "08", "048", "0268", "02468", "023568", "0234568", "01235678"]
_PICTURES = [*range(0x1F330, 0x1F37F), *range(0x1F400, 0x1F43F), *range(0x1F600, 0x1F640), *range(0x1F68A, 0x1F6A8)]


def any_colour(rng: random.Random) -> Colour:
    """A random colour, often a light or a dark grey."""
    grey = rng.choice([rng.uniform(0, 255), rng.uniform(180, 255), rng.uniform(0, 70)])
    spread = rng.choice([0, 12, 90])
    return shifted((grey + rng.gauss(0, spread), grey + rng.gauss(0, spread), grey + rng.gauss(0, spread)), 0)


def shifted(colour: tuple[float, ...], by: float) -> Colour:
    """The colour made lighter by so many levels, or darker if that is negative."""
    red, green, blue = (int(min(255, max(0, part + by))) for part in colour)
    return red, green, blue


def apart(first: Colour, second: Colour) -> float:
    """How different two colours look. Hue counts for less than brightness, as JPEG keeps less of it."""
    red, green, blue = (a - b for a, b in zip(first, second, strict=True))
    return max(abs(0.3 * red + 0.6 * green + 0.1 * blue), 0.4 * max(abs(red), abs(green), abs(blue)))


def colour_on(rng: random.Random, ground: Colour, wished: Colour | None = None, least: float = 45) -> Colour:
    """A colour that stands out from `ground` by at least `least`: the `wished` one if that does, else a random one."""
    colour = wished or any_colour(rng)
    while apart(colour, ground) < least:
        colour = any_colour(rng)
    return colour


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    """An image of one colour, whose opacity is the mask."""
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def _trimmed(image: Image.Image) -> Image.Image:
    return image.crop(image.getbbox() or (0, 0, 1, 1))


def lettering(rng: random.Random, fonts: Fonts) -> Callable[[str], Image.Image]:
    """One style of digits, as a function from a character to its mask."""
    if rng.random() < 0.2:
        return _stroked(rng)
    font = fonts.pick(rng)
    bolder = rng.random() < 0.25
    coarse = rng.choice([0] * 8 + [rng.randint(8, 13)])

    def mask(character: str) -> Image.Image:
        ink = mask_of(font, character if mask_of(font, character).height > 3 else "7")
        is_bitmap = font.size < _SIZE
        if bolder:
            wide = ink.crop((0, 0, ink.width + (1 if is_bitmap else 3), ink.height))
            ink = ImageChops.lighter(wide, ImageChops.offset(wide, 1 if is_bitmap else 3, 0))
        if coarse and bolder and not is_bitmap:
            size = (max(2, round(ink.width * coarse / ink.height)), coarse)
            ink = ink.resize(size, Image.Resampling.BOX).point(lambda level: 255 * (level > 90))
        return ink.resize((ink.width * 4, ink.height * 4), Image.Resampling.NEAREST) if ink.height < 20 else ink

    return mask


def _stroked(rng: random.Random) -> Callable[[str], Image.Image]:
    """Blocky digits on a coarse grid, as old games drew them."""
    width, height = rng.choice([(3, 5), (4, 7), (5, 7), (5, 9), (8, 9), (8, 9), (7, 11), (9, 13), (12, 19)])
    tall = rng.randint(1, 1 + height // 7)
    wide = tall + (rng.random() < 0.5 and width > 4)
    shapes = {character: rng.choice(choices) for character, choices in _STROKES.items()}

    def mask(character: str) -> Image.Image:
        image = Image.new("L", (width + wide, height + tall))
        draw = ImageDraw.Draw(image)
        for stroke in shapes.get(character, shapes["7"]).split("|"):
            points = [(round(int(x) * (width - 1) / 4), round(int(y) * (height - 1) / 8)) for x, y in stroke.split()]
            for right in range(wide):
                for down in range(tall):
                    draw.line([(x + right, y + down) for x, y in points], 255)
        image = _trimmed(image)
        return image.resize((image.width * 4, image.height * 4), Image.Resampling.NEAREST)

    return mask


def pips(rng: random.Random, count: int) -> Image.Image:
    """The mask of so many dots, set out as on a die or in a ring."""
    image = Image.new("L", (_SIZE, _SIZE))
    radius = rng.uniform(5, 8)
    places = [(8 + 16 * (int(place) % 3), 8 + 16 * (int(place) // 3)) for place in _PIPS[count - 1]]
    if count > 1 and rng.random() < 0.5:
        start = rng.choice([0, -math.pi / 2, math.pi / 4])
        reach = min(16, 7 + 2 * count)
        turns = [start + 2 * math.pi * pip / count for pip in range(count)]
        places = [(24 + reach * math.cos(turn), 24 + reach * math.sin(turn)) for turn in turns]
    for x, y in places:
        ImageDraw.Draw(image).ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return image


def flag(rng: random.Random, fonts: Fonts, ground: Colour) -> Image.Image:
    """A flag in a random style that shows on this ground."""
    cloth = colour_on(rng, ground, (rng.randint(190, 255), rng.randint(0, 70), 10) if rng.random() < 0.6 else None)
    style = rng.random()
    if style < 0.07:
        return emoji_of(fonts.emoji, rng.choice("🚩🚩🚩🏴🏁⛳"))
    if style < 0.22:
        font, text = rng.choice([(fonts.awesome, "\uf024\uf11d\uf11e"), (fonts.symbola, "⚑⚐🚩🏴🏳")])
        return inked(mask_of(font, rng.choice(text)), cloth)
    if style < 0.26:
        return inked(mask_of(fonts.pick(rng, "sans"), rng.choice("FFP!")), cloth)
    pole = rng.choice([cloth, colour_on(rng, ground, rng.choice([_BLACK, _BLACK, _WHITE, (110, 70, 30)]))])
    image = Image.new("RGBA", (2 * _SIZE, _SIZE))
    draw = ImageDraw.Draw(image)
    x = 40
    thick = rng.randint(2, 6)
    reach = rng.randint(16, 34)
    drop = rng.randint(18, 30)
    tip = x + reach
    outline = rng.choice(
        [
            [(x, 0), (tip, drop / 2), (x, drop)],
            [(x, 0), (tip, drop / 2), (x, drop)],
            [(x, 0), (tip, drop * rng.uniform(0.2, 1)), (x, drop)],
            [(x, 0), (tip, 0), (tip, drop), (x, drop)],
            [(x, 0), (tip, 0), (tip - 8, drop / 2), (tip, drop), (x, drop)],
            [
                (x, 0),
                (x + 16, 0),
                (x + 18, 4),
                (tip, 4),
                (tip, drop + 4),
                (x + 14, drop + 4),
                (x + 12, drop),
                (x, drop),
            ],
        ]
    )
    draw.rectangle((x - thick, rng.choice([0, 0, drop]), x, _SIZE), pole)
    draw.polygon(outline, *((None, cloth, 3) if rng.random() < 0.08 else (cloth,)))
    if rng.random() < 0.55:
        foot = rng.randint(6, 22)
        rise = rng.randint(3, 9)
        middle = x - thick / 2 + rng.choice([0, 3])
        draw.rectangle((middle - foot, _SIZE - rise, middle + foot, _SIZE), pole)
        if rng.random() < 0.6:
            top = rng.choice([0, foot / 2])
            steps = [(-foot * 0.8, 0), (-top, 6), (top, 6), (foot * 0.8, 0)]
            draw.polygon([(middle + across, _SIZE - rise - up) for across, up in steps], pole)
    if rng.random() < 0.2:
        image = image.rotate(rng.uniform(-25, 25), Image.Resampling.BILINEAR, expand=True)
    return _trimmed(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if rng.random() < 0.45 else image)


def doubtful_flag(rng: random.Random, fonts: Fonts, ground: Colour) -> Image.Image:
    """A flag with a small question mark beside its pole."""
    ink = colour_on(rng, ground)
    image = Image.new("RGBA", (44, _SIZE))
    draw = ImageDraw.Draw(image)
    draw.polygon([(0, 0), (rng.randint(28, 40), 13), (0, rng.randint(22, 28))], ink)
    draw.rectangle((0, 0, rng.randint(2, 5), rng.randint(40, 48)), ink)
    mark = mask_of(fonts.pick(rng, "sans"), "?").resize((rng.randint(13, 17), 24))
    image.alpha_composite(inked(mark, ink), (rng.randint(18, 27), 24))
    return _trimmed(image)


def mine(rng: random.Random, fonts: Fonts, ground: Colour) -> Image.Image:
    """A mine in a random style that shows on this ground."""
    ink = colour_on(rng, ground, _BLACK if rng.random() < 0.6 else None)
    style = rng.random()
    if style < 0.1:
        return emoji_of(fonts.emoji, rng.choice("💣💣💥"))
    if style < 0.25:
        font, text = rng.choice([(fonts.awesome, "\uf1e2\uf0a3\uf069"), (fonts.symbola, "💣✹✸☀✱*")])
        return inked(mask_of(font, rng.choice(text)), ink)
    image = Image.new("RGBA", (_SIZE, _SIZE))
    radius = rng.uniform(13, 20)
    draw = ImageDraw.Draw(image)
    spikes = rng.choice([4, 6, 8, 8, 8, 12])
    thick = rng.randint(2, 7)
    is_sharp = style > 0.7
    start = rng.choice([0, 0, math.pi / 2, math.pi / spikes])
    for spike in range(spikes):
        turn = start + 2 * math.pi * spike / spikes
        x, y = math.cos(turn), math.sin(turn)
        if is_sharp:
            draw.polygon([(24 + 24 * x, 24 + 24 * y), (24 - 12 * y, 24 + 12 * x), (24 + 12 * y, 24 - 12 * x)], ink)
        else:
            draw.line((24, 24, 24 + 24 * x, 24 + 24 * y), ink, thick)
    draw.ellipse((24 - radius, 24 - radius, 24 + radius, 24 + radius), ink)
    if rng.random() < 0.6:
        draw.ellipse((15, 15, rng.randint(20, 25), rng.randint(20, 25)), shifted(ink, rng.uniform(70, 255)))
    return image


def wrong_flag(rng: random.Random, fonts: Fonts, ground: Colour) -> Image.Image:
    """A mine or flag that a lost game has crossed out."""
    image = rng.choice([mine, mine, flag])(rng, fonts, ground).resize((_SIZE, _SIZE))
    ink = colour_on(rng, ground, (rng.randint(200, 255), 0, 0))
    thick = rng.randint(4, 8)
    for stroke in ((0, 0, _SIZE, _SIZE), (0, _SIZE, _SIZE, 0)):
        ImageDraw.Draw(image).line(stroke, ink, thick)
    return image


def picture(rng: random.Random, fonts: Fonts, ground: Colour) -> Image.Image:
    """Anything that is no digit, flag or mine."""
    style = rng.random()
    if style < 0.55:
        return emoji_of(fonts.emoji, chr(rng.choice(_PICTURES)))
    if style < 0.7:
        return inked(mask_of(fonts.symbola, rng.choice("✝✚✖✕▲▼◆♥♠♣★✓☠⌂#xX%@&")), colour_on(rng, ground))
    return icon(rng, fonts, colour_on(rng, ground))


def icon(rng: random.Random, fonts: Fonts, ink: Colour) -> Image.Image:
    return inked(mask_of(fonts.icons, chr(rng.randint(0xF002, 0xF230))), ink)


def outlined(glyph: Image.Image, colour: Colour, is_shadow: bool) -> Image.Image:
    """The glyph with an outline, or a shadow, of this colour."""
    glyph = glyph.crop((-3, -3, glyph.width + 3, glyph.height + 3))
    alpha = glyph.getchannel("A")
    rim = ImageChops.offset(alpha, 2, 2) if is_shadow else alpha.filter(ImageFilter.BoxBlur(2)).point(lambda a: 4 * a)
    return Image.alpha_composite(inked(rim, colour), glyph)


def pointer(rng: random.Random, height: int) -> Image.Image:
    """A mouse pointer of this height, in black or white."""
    image, (fill, rim) = Image.new("RGBA", (26, 42)), rng.sample([_BLACK, _WHITE], 2)
    ImageDraw.Draw(image).polygon([(0, 0), (25, 25), (15, 26), (21, 39), (15, 41), (9, 28), (0, 35)], fill, rim, 2)
    return image.resize((max(1, height * 26 // 42), height), Image.Resampling.BOX)
