"""Screenshots in the app, and the picture that Copy makes. The browser decodes and paints, so Pillow is not needed."""

import zlib
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Base64Bytes, Field

from cogsweeper import limits
from cogsweeper.agent.advice import advise
from cogsweeper.app.messages import Analysis, Message, Reply, Request, RuleChoice, Word
from cogsweeper.app.rules import references_of
from cogsweeper.app.sources import read
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions, position_in

if TYPE_CHECKING:
    from cogsweeper.formats.pictures.pixels import Pixels

Length = Annotated[int, Field(ge=1, le=limits.APP_PICTURE_PIXELS)]
Count = Annotated[int, Field(ge=1, le=limits.PICTURE_BOARD_SIDE)]


class Grid(Message):
    box: tuple[float, float, float, float]
    columns: Count
    rows: Count


class Upload(Message):
    size: tuple[Length, Length]
    rgba: Base64Bytes
    """Four bytes a pixel, row by row, compressed as by zlib."""
    grid: Grid | None = None
    """Where the user has put it."""
    rules: RuleChoice = RuleChoice()


class Seen(Message):
    """The screenshot that the browser holds for a board."""

    size: tuple[Length, Length]
    box: tuple[float, float, float, float]


class Subject(Message):
    source: Analysis
    seen: Seen | None = None
    square: Word | None = None


def read_screenshot(upload: Upload) -> Reply:
    from cogsweeper.formats.pictures.pixels import Lattice
    from cogsweeper.formats.pictures.reader import read_pixels
    from cogsweeper.formats.pictures.screenshot import screenshot_of

    lattice = Lattice.filling(upload.grid.box, upload.grid.columns, upload.grid.rows) if upload.grid else None
    options = ReadOptions(rules=references_of(upload.rules), folder=None)
    reading = read_pixels(_pixels_of(upload), options, lattice)
    position = position_in(reading, options)
    screenshot = screenshot_of(position)
    assert screenshot is not None and screenshot.looks is not None
    found: Reply = {"rows": screenshot.rows, "looks": screenshot.looks.tolist(), "mines": position.total}
    found |= {"doubts": position.doubts, "crop": position.cropped_sides}
    return {**found, "reading": screenshot.reading_of(position).model_dump(mode="json"), "notes": reading.notes}


def _pixels_of(upload: Upload) -> "Pixels":
    import numpy as np

    width, height = upload.size
    if width * height > limits.APP_PICTURE_PIXELS:
        raise InputError(f"the picture has more than {limits.APP_PICTURE_PIXELS:,} pixels")
    try:
        rgba = np.frombuffer(zlib.decompressobj().decompress(upload.rgba, 4 * width * height), np.uint8)
        return np.ascontiguousarray(rgba.reshape(height, width, 4)[..., :3])
    except (zlib.error, ValueError):
        raise InputError("the picture's pixels did not arrive whole") from None


def draw(subject: Subject) -> Reply:
    from cogsweeper.pages.picture import picture_of
    from cogsweeper.pages.picture_story import story_of

    position = _position_of(subject)
    explanation = advise(position)
    return {"svg": picture_of(position, story_of(position, explanation, subject.square)).svg()}


def _position_of(subject: Subject) -> Position:
    from cogsweeper.formats.pictures.screenshot import Screenshot

    position = position_in(*read(subject.source))
    if subject.seen is None:
        return position
    return replace(position, screenshot=Screenshot(subject.seen.size, subject.seen.box, position.lines()))


def page_values() -> Reply:
    return {"picture_pixels": limits.APP_PICTURE_PIXELS, "picture_board_side": limits.PICTURE_BOARD_SIDE}


REQUESTS = {
    "screenshot/read": Request(Upload, read_screenshot),
    "screenshot/draw": Request(Subject, draw),
}
