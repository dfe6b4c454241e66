"""A few shapes on a sheet, written as SVG or painted as PNG."""

import base64
import io
import math
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper.english import printable

if TYPE_CHECKING:
    from PIL import Image, ImageFont

    from cogsweeper.formats.pictures.pixels import Pixels

Point = tuple[float, float]
Box = tuple[float, float, float, float]
PHOTO_PLACEHOLDER = "screenshot"
"""The address that an SVG gives its photo when it has no pixels for it, for a browser to replace."""
_FAMILIES = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_FONT_FILES = {
    False: ("LiberationSans-Regular.ttf", "arial.ttf", "Arial.ttf", "DejaVuSans.ttf"),
    True: ("LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "DejaVuSans-Bold.ttf"),
}
_SMOOTHING = 2


class Shape(NamedTuple):
    """Colours are `#rrggbb`, or `#rrggbbaa`."""

    points: list[Point]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    is_closed: bool = True


class Text(NamedTuple):
    """`at` is on the baseline: the text's start, or with `is_centred`, its middle."""

    at: Point
    text: str
    size: float
    colour: str
    is_bold: bool = False
    is_centred: bool = False


class Photo(NamedTuple):
    size: tuple[int, int]
    source: Box
    target: Box
    pixels: "Pixels | None"


def circle(centre: Point, radius: float, corners: int = 28) -> list[Point]:
    turns = (math.tau * step / corners for step in range(corners))
    return [(centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)) for turn in turns]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def text_width(text: str, size: float) -> float:
    """Near enough for any sans-serif font, since an SVG cannot know which one will show it."""

    def ems(letter: str) -> float:
        if letter in " iljtfr.,:;'()1-":
            return 0.56 if letter == "1" else 0.32
        if letter > "\u2e7f":
            return 1
        if letter in "mwMW%":
            return 0.85
        return 0.69 if letter.isupper() else 0.57

    return size * sum(map(ems, text))


@dataclass
class Canvas:
    width: int
    height: int = 0
    paper: str = "#fffefb"
    items: list[Shape | Text | Photo] = field(default_factory=list)

    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}" '
        head += f'font-family="{_FAMILIES}" stroke-linejoin="round" stroke-linecap="round">'
        opening = [head, "<title>Drawn by Cogsweeper</title>", f'<rect {size} fill="{self.paper}"/>']
        return "\n".join([*opening, *map(_element, self.items), "</svg>\n"])

    def png(self) -> bytes:
        from PIL import Image, PngImagePlugin

        image = Image.new("RGB", (self.width * _SMOOTHING, self.height * _SMOOTHING), self.paper)
        for item in self.items:
            _paint(image, item)
        details, file = PngImagePlugin.PngInfo(), io.BytesIO()
        details.add_text("Software", "Cogsweeper")
        image.reduce(_SMOOTHING).save(file, "PNG", pnginfo=details)
        return file.getvalue()


def _element(item: Shape | Text | Photo) -> str:
    if isinstance(item, Text):
        style = ' font-weight="bold"' if item.is_bold else ""
        style += ' text-anchor="middle"' if item.is_centred else ""
        place = f'x="{item.at[0]:.1f}" y="{item.at[1]:.1f}" font-size="{item.size:.1f}"'
        return f'<text {place} fill="{item.colour}"{style}>{escape(printable(item.text))}</text>'
    if isinstance(item, Shape):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in item.points)
        stroke = f' {_paint_of("stroke", item.stroke)} stroke-width="{item.width:.1f}"' if item.stroke else ""
        return (
            f'<{"polygon" if item.is_closed else "polyline"} points="{points}" {_paint_of("fill", item.fill)}{stroke}/>'
        )
    left, top, right, bottom = item.target
    place = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
    place += ' preserveAspectRatio="none"'
    if item.pixels is None:
        x, y, far_x, far_y = item.source
        whole = f'<image href="{PHOTO_PLACEHOLDER}" width="{item.size[0]}" height="{item.size[1]}"/>'
        return f'<svg {place} viewBox="{x:.1f} {y:.1f} {far_x - x:.1f} {far_y - y:.1f}">{whole}</svg>'
    # Only the part that is shown goes in, as the rest of someone's screen is not for posting.
    file = io.BytesIO()
    _cut(item, 1).save(file, "PNG")
    return f'<image {place} href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'


def _paint_of(part: str, colour: str | None) -> str:
    opacity = f' {part}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour and colour[7:] else ""
    return f'{part}="{colour[:7] if colour else "none"}"{opacity}'


def _cut(photo: Photo, zoom: int) -> "Image.Image":
    from PIL import Image

    assert photo.pixels is not None
    left, top, right, bottom = photo.target
    size = round((right - left) * zoom), round((bottom - top) * zoom)
    return Image.fromarray(photo.pixels).transform(size, Image.Transform.EXTENT, photo.source, Image.Resampling.BICUBIC)


def _paint(image: "Image.Image", item: Shape | Text | Photo) -> None:
    from PIL import ImageDraw

    draw, zoom = ImageDraw.Draw(image, "RGBA"), _SMOOTHING
    if isinstance(item, Photo):
        image.paste(_cut(item, zoom), (round(item.target[0] * zoom), round(item.target[1] * zoom)))
    elif isinstance(item, Text):
        font, has_signs = _font(round(item.size * zoom), item.is_bold)
        text = printable(item.text if has_signs else item.text.replace("≤", "<=").replace("≥", ">="))
        draw.text((item.at[0] * zoom, item.at[1] * zoom), text, item.colour, font, "ms" if item.is_centred else "ls")
    else:
        points = [(x * zoom, y * zoom) for x, y in item.points]
        if item.fill:
            draw.polygon(points, item.fill)
        if item.stroke:
            draw.line(points + points[:2] if item.is_closed else points, item.stroke, round(item.width * zoom), "curve")


@cache
def _font(size: int, is_bold: bool) -> "tuple[ImageFont.FreeTypeFont | ImageFont.ImageFont, bool]":
    """One of the system's if it has any, and whether it is; Pillow's own has little more than ASCII."""
    from PIL import ImageFont

    for name in _FONT_FILES[is_bold]:
        try:
            return ImageFont.truetype(name, size), True
        except OSError:
            continue
    return ImageFont.load_default(size), False
