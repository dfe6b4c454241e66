"""How a screenshot was read, and what in an answer rests on a doubtful part of that reading."""

from typing import Literal

from cogsweeper.trace.result import Result

Side = Literal["left", "top", "right", "bottom"]
TotalSource = Literal["counter", "size", "given"]


class PictureReading(Result):
    """Where the board was found in a screenshot, and which parts of it may have been misread."""

    box: tuple[float, float, float, float]
    """The left, top, right and bottom of the board's whole squares, in pixels."""
    cut: list[Side] = []
    """The sides on which the board may go on past the picture."""
    unsure: list[str] = []
    """The squares that may have been misread, the least sure first."""
    suspects: list[str] = []
    """When no layout fits the reading, the squares likeliest to be at fault, likeliest first."""
    total_from: TotalSource | None = None
    """Where the total came from."""
    is_total_sure: bool = True
    """False when the total comes from the size alone, or from a counter that nothing else confirms."""
    doubtful_moves: dict[str, list[str]] = {}
    """For a square that is settled or offered as a guess, the doubts on which that rests."""
    warning: str | None = None
    """What to say before all else, when the whole reading is in doubt."""
