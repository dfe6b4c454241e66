"""What lets a phone put the site on its home screen: a manifest, and icons as PNG files, since iOS takes no SVG."""

import io
import json

from PIL import Image, ImageDraw

from cogsweeper.api.languages import built_in_wording

_PAPER = "#f4f1ea"
_BLUE = "#3f6be0"
_ICON_SIDES = (192, 512)
_SUPERSAMPLING = 4
_TEETH = 8
# These are in the units of static/icon.svg, whose cog is 30 across. The rest is a margin that a phone may crop.
_SIDE = 44
_BODY_RADIUS, _TEETH_RADIUS = 11.2, 15
_TICK = ((-5, 0.4), (-1.4, 4), (5.2, -3.6))
_TICK_WIDTH = 2.8


def home_screen_files() -> dict[str, bytes]:
    """The manifest and its icons, by their paths in the site."""
    manifest = {
        "name": "Cogsweeper",
        "short_name": "Cogsweeper",
        "description": built_in_wording("en").say("app.description"),
        "start_url": "./#analyse",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for side in _ICON_SIDES
        ],
    }
    return {"manifest.json": json.dumps(manifest).encode(), **{f"icon-{side}.png": _icon(side) for side in _ICON_SIDES}}


def _icon(side: int) -> bytes:
    """The cog with its tick, as a square PNG file."""
    pixels = side * _SUPERSAMPLING
    scale = pixels / _SIDE
    middle = pixels / 2

    def box_round(radius: float) -> tuple[float, float, float, float]:
        return middle - radius * scale, middle - radius * scale, middle + radius * scale, middle + radius * scale

    image = Image.new("RGB", (pixels, pixels), _PAPER)
    draw = ImageDraw.Draw(image)
    pitch = 360 / _TEETH
    for tooth in range(_TEETH):
        draw.pieslice(box_round(_TEETH_RADIUS), (tooth - 0.25) * pitch, (tooth + 0.25) * pitch, _BLUE)
    draw.ellipse(box_round(_BODY_RADIUS), _BLUE)
    tick = [(middle + x * scale, middle + y * scale) for x, y in _TICK]
    draw.line(tick, "white", round(_TICK_WIDTH * scale), "curve")
    file = io.BytesIO()
    image.reduce(_SUPERSAMPLING).quantize(32).save(file, "PNG", optimize=True)
    return file.getvalue()
