"""A picture's file to its pixels. This is all that the reader needs Pillow for."""

import io
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.pictures.pixels import Pixels

if TYPE_CHECKING:
    from PIL import Image

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def require_within_limit(width: int, height: int) -> None:
    """Refuses a picture that has too many pixels to read."""
    if width * height > limits.PICTURE_PIXELS:
        raise _too_large(f"is {width:,} by {height:,} pixels")


def _too_large(size: str) -> InputError:
    return InputError(f"the picture {size}, past the limit of {limits.PICTURE_PIXELS:,}; crop it to the board")


def decoded(data: bytes) -> tuple[Pixels, bool]:
    """The picture upright and on white, and whether it is one frame of several.

    A file that is damaged or too large raises `InputError`. Damage to its metadata alone is passed over.
    """
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            require_within_limit(*image.size)
            is_animated = _is_animated(image)
            image.load()
            _turn_upright(image)
            return np.asarray(_in_plain_colours(image)), is_animated
    except Image.DecompressionBombError:
        raise _too_large("has too many pixels") from None
    except (InputError, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise errors of any type on a damaged file
        raise InputError("the picture is damaged or cut short, and cannot be opened") from None


def _is_animated(image: "Image.Image") -> bool:
    # A phone's JPEG may hold a preview or a depth map, which Pillow counts as a frame.
    return image.format != "MPO" and getattr(image, "is_animated", False)


def _turn_upright(image: "Image.Image") -> None:
    """Turns a loaded picture as its EXIF data asks, if that much of the data can be read."""
    from PIL import ImageOps

    # Pillow turns the picture before it writes the other tags back, so a bad one among those does not stop the turn.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)


def _in_plain_colours(image: "Image.Image") -> "Image.Image":
    """With 8 bits each of red, green and blue, and white wherever it was transparent."""
    from PIL import Image

    has_16_bits = image.mode.startswith("I")
    if has_16_bits:
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return image if image.mode == "RGB" else image.convert("RGB")
