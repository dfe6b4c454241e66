"""The one way in: recognises a file by its content, and hands it to its reader in `registry.py`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.files import plain_newlines, text_if_any
from cogsweeper.formats.boards import mbf
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_in, position_in
from cogsweeper.formats.registry import BINARY_FORMATS, TEXT_FORMATS, Format
from cogsweeper.formats.text import arrays

__all__ = [
    "ReadOptions",
    "Reading",
    "as_text",
    "layout_in",
    "position_in",
    "read_boards",
    "read_data",
    "read_rows",
    "read_text",
]

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_data(data: bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """The one board or game that the bytes hold. `name` is for messages."""
    return _read(data, name, options or ReadOptions(), several=False)[0]


def read_boards(data: bytes, name: str, options: ReadOptions | None = None) -> list[Reading]:
    """Every board that the bytes hold."""
    return _read(data, name, options or ReadOptions(), several=True)


def read_text(text: str, options: ReadOptions | None = None) -> Reading:
    """The one board or game that the text holds."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the text is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    options = options or ReadOptions()
    return _adjusted(_texts(plain_newlines(text), options, several=False)[0], options)


def read_rows(rows: Iterable[Any], options: ReadOptions | None = None) -> Reading:
    """The board in a list of rows, or in a NumPy array."""
    options = options or ReadOptions()
    return _adjusted(arrays.read_rows(rows, options), options)


def _read(data: bytes, name: str, options: ReadOptions, several: bool) -> list[Reading]:
    try:
        if binary := next((each for each in BINARY_FORMATS if each.recognises(data)), None):
            readings = [binary.read(data, options)]
        elif (text := as_text(data)) is None:
            readings = [_replay(data, name, options)]
        else:
            readings = _texts(text, options, several)
        return [_adjusted(reading, options) for reading in readings]
    except InputError as error:
        raise error.within(name) from None


def as_text(data: bytes) -> str | None:
    """None for a video, a picture or any other binary file."""
    text = text_if_any(data)
    return None if text is None or _NOT_TEXT.search(text) else text


def _replay(data: bytes, name: str, options: ReadOptions) -> Reading:
    """Binary replays have no sure sign, so they are tried last, and the file's name helps."""
    from cogsweeper.formats.replays.video import read_video, video_kinds

    if data.startswith(_OFFICE_FILES):
        raise InputError("is an archive or an office document; save the board as CSV or as plain text")
    is_named_mbf = name.lower().endswith((".mbf", ".abf"))
    kinds = video_kinds(data, name)
    if kinds and not (is_named_mbf and len(data) <= 4 + 2 * int.from_bytes(data[2:4], "big") and kinds == ["evf"]):
        return read_video(data, kinds, options)
    if is_named_mbf:
        return mbf.read_mbf(data, options)
    raise InputError(
        "is not text, nor a PNG, JPEG, WebP, GIF or BMP picture, an MBF layout, or an AVF, RMV, EVF or MVF replay"
    )


def _format_of(text: str) -> Format[str]:
    return next(each for each in TEXT_FORMATS if each.recognises(text))


def _texts(text: str, options: ReadOptions, several: bool) -> list[Reading]:
    """The text as one board if it plainly is one, or else as several."""
    text = _COLOUR_CODE.sub("", text)
    try:
        whole = _format_of(text).read(text, options)
    except InputError:
        if not (boards := _apart(text, options, sure=several)):
            raise
        if several:
            return boards
        cause = f"holds {len(boards):,} boards, and only `check` takes several; give one board"
        raise InputError(cause, line=boards[1].line) from None
    if several and whole.may_be_several:
        return _apart(text, options, sure=False) or [whole]
    return [whole]


def _apart(text: str, options: ReadOptions, sure: bool) -> list[Reading]:
    """The boards of a text that holds several. A fault in one is reported only if another can be read."""
    split = _format_of(text).split
    pieces = split(text) if split else []
    outcomes = list(_each_read(pieces, options)) if len(pieces) > 1 else []
    boards = [outcome for outcome in outcomes if isinstance(outcome, Reading)]
    errors = [outcome for outcome in outcomes if isinstance(outcome, InputError)]
    if errors and boards and sure:
        raise errors[0]
    return [] if errors else boards


def _each_read(pieces: Iterable[tuple[int, str]], options: ReadOptions) -> Iterator[Reading | InputError]:
    for line, text in pieces:
        try:
            yield replace(_format_of(text).read(text, options), line=line or None)
        except InputError as error:
            yield error if error.source or not line else InputError(error.cause, line=line + (error.line or 1) - 1)


def _adjusted(reading: Reading, options: ReadOptions) -> Reading:
    if options.mines is not None and options.mines < 0:
        raise InputError(f"the total of mines cannot be {options.mines}")
    content, other = reading.content, reading.other
    if isinstance(content, Position | Layout):
        return replace(
            reading, content=_board_adjusted(content, options), other=other and _board_adjusted(other, options)
        )
    content.header = content.header.with_total(options.mines)
    return reading


def _board_adjusted(board: Position | Layout, options: ReadOptions) -> Position | Layout:
    if isinstance(board, Position):
        return options.applied_to(board)
    return board if options.mines is None else replace(board, total=options.mines)
