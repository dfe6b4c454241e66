"""Screenshots in the app, and the picture that Copy makes. The browser decodes and paints, so Pillow is not needed."""

from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.api.board_sources import BoardSource
from cogsweeper.api.decoded_screenshots import DecodedScreenshot, HeldScreenshot, position_to_draw, read_screenshot
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.positions import answered, explain
from cogsweeper.app.messages import Reply, Request

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording


class Subject(PlainData):
    source: BoardSource
    seen: HeldScreenshot | None = None
    square: Word | None = None
    """The square whose proof is wanted. Without one, the picture is of the recommended move."""
    is_question: bool = False
    """Whether the user has asked why of a square that no step settles."""


def read(picture: DecodedScreenshot, words: "Wording") -> Reply:
    board = read_screenshot(picture, words.language)
    return {
        "rows": board.rows,
        "looks": board.looks,
        "mines": board.position.total,
        "doubts": board.position.doubts,
        "crop": board.position.cropped_sides,
        "reading": board.reading.model_dump(mode="json"),
    }


def draw(subject: Subject, words: "Wording") -> Reply:
    from cogsweeper.pages.picture import picture_of
    from cogsweeper.pages.picture_story import story_of

    position = position_to_draw(subject.source, subject.seen, words.language)
    if subject.is_question:
        answer, explanation = answered(position, subject.square, None)
        story = story_of(position, explanation, subject.square, answer)
    else:
        story = story_of(position, explain(position), subject.square)
    return {"svg": picture_of(position, story).svg()}


def page_values(words: "Wording") -> Reply:
    return {"picture_pixels": limits.APP_PICTURE_PIXELS, "picture_board_side": limits.PICTURE_BOARD_SIDE}


REQUESTS = {
    "screenshot/read": Request(DecodedScreenshot, read),
    "screenshot/draw": Request(Subject, draw),
}
