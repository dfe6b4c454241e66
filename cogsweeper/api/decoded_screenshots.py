"""Screenshots that the caller has decoded itself, as a browser does. They need no Pillow."""

import zlib
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Base64Bytes, Field

from cogsweeper import limits
from cogsweeper.api.board_sources import BoardSource, position_in_source
from cogsweeper.api.plain_data import PlainData
from cogsweeper.api.rule_choices import RuleChoice, references_of
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions, position_in
from cogsweeper.rulebook.language import Language
from cogsweeper.trace.reading import PictureReading

if TYPE_CHECKING:
    from cogsweeper.formats.pictures.pixels import Pixels

Length = Annotated[int, Field(ge=1, le=limits.APP_PICTURE_PIXELS)]
SideInSquares = Annotated[int, Field(ge=1, le=limits.PICTURE_BOARD_SIDE)]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""
_CHANNELS = 4  # red, green, blue and opacity


class PlacedGrid(PlainData):
    box: Box
    columns: SideInSquares
    rows: SideInSquares


class DecodedScreenshot(PlainData):
    size: tuple[Length, Length]
    rgba: Base64Bytes
    """Four bytes a pixel, row by row, compressed as by zlib."""
    grid: PlacedGrid | None = None
    """Where the user has put it. Without one, the grid is looked for."""
    rules: RuleChoice = RuleChoice()


class HeldScreenshot(PlainData):
    """Where a board lies in a screenshot whose pixels the caller keeps."""

    size: tuple[Length, Length]
    box: Box


class ScreenshotBoard(NamedTuple):
    position: Position
    rows: list[str]
    looks: list[list[int]]
    """By row and column, a number that squares share when they look alike."""
    reading: PictureReading


def read_screenshot(picture: DecodedScreenshot, language: Language) -> ScreenshotBoard:
    """The board in a screenshot, and how it was read. Raises InputError if none is found."""
    from cogsweeper.formats.pictures.pixels import Lattice
    from cogsweeper.formats.pictures.reader import read_pixels
    from cogsweeper.formats.pictures.screenshot import screenshot_of

    grid = picture.grid
    lattice = Lattice.filling(grid.box, grid.columns, grid.rows) if grid else None
    options = ReadOptions(rules=references_of(picture.rules), folder=None, language=language)
    reading = read_pixels(_pixels_of(picture), options, lattice)
    position = position_in(reading, options)
    screenshot = screenshot_of(position)
    assert screenshot is not None and screenshot.looks is not None
    looks = screenshot.looks.tolist()
    return ScreenshotBoard(position, screenshot.rows, looks, screenshot.reading_of(position))


def position_to_draw(source: BoardSource, held: HeldScreenshot | None, language: Language) -> Position:
    """A source's position, such that a picture of it keeps a place for the screenshot that the caller holds."""
    position = position_in_source(source, language)
    if held is None:
        return position
    from cogsweeper.formats.pictures.screenshot import Screenshot

    return replace(position, screenshot=Screenshot(held.size, held.box, position.lines()))


def _pixels_of(picture: DecodedScreenshot) -> "Pixels":
    """The red, green and blue of each pixel. No more is unpacked than a picture of that size can hold."""
    import numpy as np

    width, height = picture.size
    if width * height > limits.APP_PICTURE_PIXELS:
        raise InputError(f"the picture has more than {limits.APP_PICTURE_PIXELS:,} pixels")
    try:
        unpacked = zlib.decompressobj().decompress(picture.rgba, _CHANNELS * width * height)
        rgba = np.frombuffer(unpacked, np.uint8).reshape(height, width, _CHANNELS)
    except (zlib.error, ValueError):
        raise InputError("the picture's pixels did not arrive whole") from None
    return np.ascontiguousarray(rgba[..., :3])
