"""Counters and timers, laid out as various games lay them out, round the boards of `drawn_screens`."""

from drawn_screens import SKINS, screen
from PIL import Image, ImageDraw, ImageFont

# Each segment's box, in a digit that is 11 wide and 21 high.
SEGMENTS = {
    "top": (1, 0, 10, 2.6),
    "upper left": (0, 1.5, 2.6, 10),
    "upper right": (8.4, 1.5, 11, 10),
    "middle": (1.5, 9.2, 9.5, 11.8),
    "lower left": (0, 11, 2.6, 19.5),
    "lower right": (8.4, 11, 11, 19.5),
    "bottom": (1, 18.4, 10, 21),
}
LIT_IN = {
    "top": "02356789",
    "upper left": "045689",
    "upper right": "01234789",
    "middle": "2345689-",
    "lower left": "0268",
    "lower right": "013456789",
    "bottom": "0235689",
}
ITEM_HEIGHT = 100
"""Every item is drawn this high, and then shrunk to suit the squares."""


def font(size):
    return ImageFont.load_default(size)


def lamps(number, lit="#ff0000", unlit="#500000"):
    """Three seven-segment digits on a black panel."""
    image = Image.new("RGBA", (41 * 4, ITEM_HEIGHT), "black")
    for lit_only in (False, True):
        for place, character in enumerate(f"{number:03}"):
            x, y = 2 + 13 * place, 2
            for name, (left, top, right, bottom) in SEGMENTS.items():
                if (character in LIT_IN[name]) == lit_only:
                    box = [4 * (x + left), 4 * (y + top), 4 * (x + right), 4 * (y + bottom)]
                    ImageDraw.Draw(image).rounded_rectangle(box, 5, lit if lit_only else unlit)
    return image


def text(words, ink, panel=None):
    width = round(font(56).getlength(words)) + (70 if panel else 10)
    image = Image.new("RGBA", (width, ITEM_HEIGHT))
    draw = ImageDraw.Draw(image)
    if panel:
        draw.rounded_rectangle((0, 10, width - 1, 90), 14, panel)
    draw.text((width / 2, 50), words, ink, font(56), "mm")
    return image


def icon(name, ink):
    """A `mine`, a `flag` or a `clock`."""
    image = Image.new("RGBA", (80, ITEM_HEIGHT))
    draw = ImageDraw.Draw(image)
    if name == "mine":
        draw.ellipse((20, 30, 60, 70), ink)
        for spike in ((40, 20, 40, 80), (10, 50, 70, 50), (19, 29, 61, 71), (19, 71, 61, 29)):
            draw.line(spike, ink, 6)
    elif name == "flag":
        draw.polygon([(22, 20), (66, 36), (22, 52)], "#e01a1a")
        draw.rectangle((17, 20, 23, 80), ink)
    else:
        draw.ellipse((10, 20, 70, 80), None, ink, 6)
        draw.line([(40, 31), (40, 51), (54, 59)], ink, 5)
    return image


def side_by_side(*items):
    image = Image.new("RGBA", (sum(item.width + 8 for item in items), ITEM_HEIGHT))
    x = 0
    for item in items:
        image.paste(item, (x, 0))
        x += item.width + 8
    return image


def ink_of(skin):
    return "white" if skin in ("dark", "lawn") else "#202020"


def window(rows, left, right, skin="bevel", side=32, is_below=False):
    """A game's window with an item at each end of a bar, where either may be None, and the box of its board."""
    bare, box = screen(rows, skin, side)
    image = Image.new("RGB", (bare.width, bare.height + 2 * side), SKINS[skin][0])
    image.paste(bare)
    height = round(1.2 * side)
    top = box[3] + side // 2 if is_below else box[1] - side // 2 - height
    for item, is_left in ((left, True), (right, False)):
        if item:
            shrunk = item.resize((item.width * height // item.height, height), Image.Resampling.LANCZOS)
            image.paste(shrunk, (box[0] if is_left else box[2] - shrunk.width, top), shrunk)
    return image, box
