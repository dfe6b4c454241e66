"""A picture's file to its pixels. This is all that the reader needs Pillow for."""

import io
import warnings

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.pictures.pixels import Pixels

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def require_within_limit(width: int, height: int) -> None:
    if width * height > limits.PICTURE_PIXELS:
        raise _too_large(f"is {width:,} by {height:,} pixels")


def _too_large(size: str) -> InputError:
    return InputError(f"the picture {size}, past the limit of {limits.PICTURE_PIXELS:,}; crop it to the board")


def decoded(data: bytes) -> tuple[Pixels, list[str]]:
    """The picture upright and on white, with a note if it is one frame of several."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            require_within_limit(*image.size)
            # A phone's JPEG may hold a preview or a depth map, which Pillow counts as a frame.
            is_animated = image.format != "MPO" and getattr(image, "is_animated", False)
            notes = ["The picture is animated; its first frame was read."] if is_animated else []
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                layer, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
                image.paste(layer, mask=layer)
            return np.asarray(image if image.mode == "RGB" else image.convert("RGB")), notes
    except Image.DecompressionBombError:
        raise _too_large("has too many pixels") from None
    except (InputError, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise errors of any type on a damaged file
        raise InputError("the picture is damaged or cut short, and cannot be opened") from None
