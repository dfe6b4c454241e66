"""Screenshots: the clipboard, and what an answer must say about a board that was read from one."""

from cogsweeper.agent.screenshot_doubts import Answer, doubted
from cogsweeper.board.position import Position


def clipboard_bytes() -> bytes:
    """The clipboard's picture as a PNG file, or the file that was copied, or else its text."""
    from cogsweeper.formats.pictures import clipboard

    return clipboard.clipboard_bytes()


def with_reading(result: Answer, position: Position) -> Answer:
    """For a position read from a screenshot, the result with its `reading` and with notes on what may be misread."""
    if position.screenshot is None:
        return result
    from cogsweeper.formats.pictures.screenshot import screenshot_of

    screenshot = screenshot_of(position)
    return doubted(result, position, screenshot.reading) if screenshot else result
