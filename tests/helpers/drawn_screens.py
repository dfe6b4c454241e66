"""Screenshots drawn from board rows. They share no code and no font with the ones that the networks learned from."""

import io

from PIL import Image, ImageDraw, ImageFont

INKS = ["", "#1a3fe0", "#0b7d1e", "#e01a1a", "#14147a", "#7a1414", "#0b7d7d", "#111111", "#6e6e6e"]
# The window, a covered square, an uncovered one, and the lines between.
SKINS = {
    "bevel": ("#c0c0c0", "#c0c0c0", "#c0c0c0", "#808080"),
    "flat": ("#f6f5f4", "#8fa3bf", "#e4e2dd", "#f6f5f4"),
    "dark": ("#16181d", "#4b5563", "#23262e", "#16181d"),
    "lawn": ("#4a752c", "#a2d149", "#e5c29f", None),
}
ROWS = [
    "001F#####",
    "0012#####",
    "00012####",
    "11001####",
    "F2112####",
    "##1F2####",
    "##112####",
    "#########",
    "#########",
]


def _font(size):
    return ImageFont.load_default(round(size))


def _square(skin, cell, side, is_odd):
    _, covered, opened, line = SKINS[skin]
    size = 96
    image = Image.new("RGB", (size, size), line or "black")
    draw, is_covered = ImageDraw.Draw(image, "RGBA"), cell in "#F?"
    fill = covered if is_covered else opened
    if skin == "lawn":
        draw.rectangle((0, 0, size, size), fill)
        draw.rectangle((0, 0, size, size), (0, 0, 0, 14 * is_odd))
    elif skin != "bevel":
        draw.rounded_rectangle((3, 3, size - 4, size - 4), 10, fill)
    elif is_covered:
        draw.polygon([(0, 0), (size, 0), (0, size)], "white")
        draw.rectangle((11, 11, size - 12, size - 12), fill)
    else:
        draw.rectangle((5, 5, size, size), fill)
    ink = "#f0f0f0" if skin == "dark" else "black"
    if cell == "F":
        draw.polygon([(52, 18), (52, 52), (22, 35)], "#e01a1a")
        draw.rectangle((48, 48, 53, 72), ink)
        draw.rectangle((30, 70, 70, 78), ink)
    elif cell == "*":
        draw.ellipse((26, 26, 70, 70), ink)
        for spike in ((48, 16, 48, 80), (16, 48, 80, 48), (26, 26, 70, 70), (26, 70, 70, 26)):
            draw.line(spike, ink, 5)
    elif cell not in "#0":
        ink = ink if skin == "dark" or cell == "?" else INKS[int(cell)]
        draw.text((48, 48), cell, ink, _font(70), "mm", stroke_width=2)
    return image.resize((side, side), Image.Resampling.LANCZOS)


def screen(rows=ROWS, skin="bevel", side=32, counter=None, size=None):
    """A game's window, in the middle of a desktop of some `size`, and the box of its board."""
    width, height = len(rows[0]) * side, len(rows) * side
    margin, header = side * 2 // 3, 2 * side
    window = Image.new("RGB", (width + 2 * margin, height + 2 * margin + header), SKINS[skin][0])
    draw, ink = ImageDraw.Draw(window), "white" if skin in ("dark", "lawn") else "#202020"
    if counter is not None:
        draw.text((margin, margin + side * 0.7), counter, ink, _font(side * 0.7), "lm")
        draw.text((margin + width, margin + side * 0.7), "1:07", ink, _font(side * 0.7), "rm")
    squares = {(cell, is_odd): _square(skin, cell, side, is_odd) for cell in set("".join(rows)) for is_odd in (0, 1)}
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            window.paste(squares[cell, (x + y) % 2], (margin + x * side, margin + header + y * side))
    desktop = Image.new("RGB", size or window.size, "#2f5d7c")
    left, top = (desktop.width - window.width) // 2, (desktop.height - window.height) // 2
    desktop.paste(window, (left, top))
    left, top = left + margin, top + margin + header
    return desktop, (left, top, left + width, top + height)


def file_of(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
