"""Screenshots: the clipboard, and the `reading` of an answer about a board that came from one."""

from typing import TypeVar

from cogsweeper.board.position import Position
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.report import CheckReport

AboutPosition = TypeVar("AboutPosition", Explanation, CheckReport)


def clipboard_bytes() -> bytes:
    """The clipboard's picture as a PNG file, or the file that was copied, or else its text."""
    from cogsweeper.formats.pictures import clipboard

    return clipboard.clipboard_bytes()


def with_reading(result: AboutPosition, position: Position) -> AboutPosition:
    """The result with its `reading`, if the position is as it was read from a screenshot."""
    if position.screenshot is None:
        return result
    from cogsweeper.formats.pictures.screenshot import screenshot_of

    screenshot = screenshot_of(position)
    if screenshot is None:
        return result
    reading = screenshot.reading_of(position)
    reading.warning = result.warning
    for step in result.steps:
        if step.assumes:
            reading.doubtful_moves |= dict.fromkeys(step.safe + step.mines, step.assumes)
    if isinstance(result, Explanation) and result.guess and result.guess.assumes:
        reading.doubtful_moves[result.guess.square] = result.guess.assumes
    return result.model_copy(update={"reading": reading})
