"""Checking a trace, with none of the code that made it."""

import os
from pathlib import Path

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.files import read_text, source_name
from cogsweeper.trace.result import Result
from cogsweeper.verifier.outcome import Verification
from cogsweeper.verifier.traces import verify_trace


def verify(result: Result | str | os.PathLike[str]) -> Verification:
    """Check any result that holds steps or findings: the object, its JSON, or the path of a file that holds it."""
    if isinstance(result, Result):
        return verify_text(result.model_dump_json())
    if not isinstance(result, str | os.PathLike):
        raise InputError(f"verify takes a result, its JSON or a path, not {type(result).__name__}")
    if isinstance(result, str) and result.lstrip().startswith("{"):
        return verify_text(result)
    path = result if isinstance(result, str) else Path(result)
    try:
        return verify_text(read_text(path))
    except InputError as error:
        # The rules that a trace carries are part of its file, so their faults are placed there too.
        raise InputError(error.cause, source_name(path), error.line) from None


def verify_text(text: str) -> Verification:
    """Check the JSON of a result. The text is never taken for a path."""
    return verify_trace(text, _read_puzzle)


def _read_puzzle(text: str) -> tuple[Position, Position]:
    """The puzzle as it is set, and the same with every number that playing it would show."""
    from cogsweeper.board.layout import Layout
    from cogsweeper.formats.options_and_result import ReadOptions
    from cogsweeper.formats.read_any import position_in
    from cogsweeper.formats.read_any import read_text as read_board

    options = ReadOptions(folder=None)
    reading = read_board(text, options)
    start = position_in(reading, options)
    if isinstance(layout := reading.content, Layout):
        return start, layout.showing(layout.geometry.squares)
    return start, start
