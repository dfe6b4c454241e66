"""A few shapes on a sheet, written as SVG or painted as PNG. Lengths are in pixels."""

import base64
import io
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper.english import printable
from cogsweeper.pages.picture_fonts import Typeface, font_of, spelled_for, typeface_for
from cogsweeper.pages.polygons import Box, Outline, Point

if TYPE_CHECKING:
    from PIL import Image

    from cogsweeper.formats.pictures.pixels import Pixels

PHOTO_PLACEHOLDER = "screenshot"
"""The address that an SVG gives its photo when it has no pixels for it, for a browser to replace."""
_SVG_FONTS = "Helvetica, Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
_PAPER = "#fffefb"
_SUPERSAMPLING = 2  # A PNG is painted this many times too large and then reduced, to smooth its edges.


class Shape(NamedTuple):
    """A polygon, or a line through its points. Colours are `#rrggbb`, or `#rrggbbaa`."""

    points: Outline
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
    """The part `source` of a screenshot, stretched over the part `target` of the canvas."""

    size: tuple[int, int]
    source: Box
    target: Box
    pixels: "Pixels | None"


Item = Shape | Text | Photo


@dataclass
class Canvas:
    width: int
    language_code: str
    height: int = 0
    items: list[Item] = field(default_factory=list)
    """From the back to the front."""

    def svg(self) -> str:
        """The picture as an SVG document, with a title that marks it as ours."""
        size = f'width="{self.width}" height="{self.height}"'
        start_tag = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}" '
            f'font-family="{_SVG_FONTS}" stroke-linejoin="round" stroke-linecap="round" lang="{self.language_code}">'
        )
        paper = f'<rect {size} fill="{_PAPER}"/>'
        return "\n".join(
            [start_tag, "<title>Drawn by Cogsweeper</title>", paper, *map(_svg_of, self.items), "</svg>\n"]
        )

    def png(self) -> bytes:
        """The picture as a PNG file, marked as ours. Raises InputError if no installed font has its letters."""
        from PIL import Image, PngImagePlugin

        typeface = typeface_for(printable(item.text) for item in self.items if isinstance(item, Text))
        image = Image.new("RGB", (self.width * _SUPERSAMPLING, self.height * _SUPERSAMPLING), _PAPER)
        for item in self.items:
            if isinstance(item, Text):
                _paint_text(image, item, typeface)
            elif isinstance(item, Shape):
                _paint_shape(image, item)
            else:
                _paint_photo(image, item)
        metadata = PngImagePlugin.PngInfo()
        metadata.add_text("Software", "Cogsweeper")
        file = io.BytesIO()
        image.reduce(_SUPERSAMPLING).save(file, "PNG", pnginfo=metadata)
        return file.getvalue()


def _svg_of(item: Item) -> str:
    if isinstance(item, Text):
        return _svg_of_text(item)
    if isinstance(item, Shape):
        return _svg_of_shape(item)
    return _svg_of_photo(item)


def _svg_of_text(text: Text) -> str:
    x, y = text.at
    attributes = f'x="{x:.1f}" y="{y:.1f}" font-size="{text.size:.1f}" fill="{text.colour}"'
    if text.is_bold:
        attributes += ' font-weight="bold"'
    if text.is_centred:
        attributes += ' text-anchor="middle"'
    return f"<text {attributes}>{escape(printable(text.text))}</text>"


def _svg_of_shape(shape: Shape) -> str:
    tag = "polygon" if shape.is_closed else "polyline"
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
    attributes = f'points="{points}" {_svg_colour("fill", shape.fill)}'
    if shape.stroke:
        attributes += f' {_svg_colour("stroke", shape.stroke)} stroke-width="{shape.width:.1f}"'
    return f"<{tag} {attributes}/>"


def _svg_colour(attribute: str, colour: str | None) -> str:
    """The attributes that give a fill or a stroke its colour. Opacity is apart, as some viewers need that."""
    if colour is None:
        return f'{attribute}="none"'
    rgb, alpha = colour[: len("#rrggbb")], colour[len("#rrggbb") :]
    if not alpha:
        return f'{attribute}="{rgb}"'
    return f'{attribute}="{rgb}" {attribute}-opacity="{int(alpha, 16) / 255:.2f}"'


def _svg_of_photo(photo: Photo) -> str:
    """An element that holds the photo's pixels, or if it has none, one that shows the right part of a placeholder."""
    source, target = photo.source, photo.target
    place = f'x="{target.left:.1f}" y="{target.top:.1f}" width="{target.width:.1f}" height="{target.height:.1f}"'
    place += ' preserveAspectRatio="none"'
    if photo.pixels is None:
        width, height = photo.size
        whole = f'<image href="{PHOTO_PLACEHOLDER}" width="{width}" height="{height}"/>'
        part = f"{source.left:.1f} {source.top:.1f} {source.width:.1f} {source.height:.1f}"
        return f'<svg {place} viewBox="{part}">{whole}</svg>'
    # Only the part that is shown goes in, as the rest of someone's screen is not for posting.
    file = io.BytesIO()
    _shown_part(photo, zoom=1).save(file, "PNG")
    return f'<image {place} href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'


def _shown_part(photo: Photo, zoom: int) -> "Image.Image":
    """The photo's `source` part, at `zoom` times the size of its `target`."""
    from PIL import Image

    assert photo.pixels is not None
    size = round(photo.target.width * zoom), round(photo.target.height * zoom)
    return Image.fromarray(photo.pixels).transform(size, Image.Transform.EXTENT, photo.source, Image.Resampling.BICUBIC)


def _enlarged(point: Point) -> Point:
    return point[0] * _SUPERSAMPLING, point[1] * _SUPERSAMPLING


def _paint_photo(image: "Image.Image", photo: Photo) -> None:
    left, top = _enlarged((photo.target.left, photo.target.top))
    image.paste(_shown_part(photo, _SUPERSAMPLING), (round(left), round(top)))


def _paint_text(image: "Image.Image", text: Text, typeface: Typeface) -> None:
    from PIL import ImageDraw

    font = font_of(typeface, max(round(text.size * _SUPERSAMPLING), 1), text.is_bold)
    anchor = "ms" if text.is_centred else "ls"  # Pillow's codes for the middle, or the left end, of the baseline
    letters = spelled_for(typeface, printable(text.text))
    ImageDraw.Draw(image, "RGBA").text(_enlarged(text.at), letters, text.colour, font, anchor)


def _paint_shape(image: "Image.Image", shape: Shape) -> None:
    from PIL import ImageDraw

    draw = ImageDraw.Draw(image, "RGBA")
    points = [_enlarged(point) for point in shape.points]
    if shape.fill:
        draw.polygon(points, shape.fill)
    if shape.stroke:
        # Going over the first side again rounds the corner at which the line starts.
        path = points + points[:2] if shape.is_closed else points
        draw.line(path, shape.stroke, round(shape.width * _SUPERSAMPLING), "curve")
