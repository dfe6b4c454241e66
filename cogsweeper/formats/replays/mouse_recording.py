"""What a binary replay holds, whatever its format: a layout, and what the mouse did on it."""

import io
from typing import NamedTuple

PREFLAG = "pf"
"""The code of a flag that was set before the recording began."""


class MouseEvent(NamedTuple):
    code: str
    """As `Buttons.feed` takes it, or `PREFLAG`."""
    x: int
    y: int
    """In pixels from the board's top left corner."""
    milliseconds: int


class MouseRecording(NamedTuple):
    width: int
    height: int
    mines: list[tuple[int, int]]
    """Each as (x, y), from 0."""
    square_pixels: int
    events: list[MouseEvent]
    has_question_marks: bool
    is_classic_mode: bool
    began: float
    """In seconds since 1970, or 0 if the file does not say."""


class WholeReads(io.BytesIO):
    """Raises EOFError instead of reading past its end, where a parser might wait for ever for some byte."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size is not None and len(data) < size:
            raise EOFError
        return data
