"""The one way in: recognises a file by its content, and hands it to its reader in `registry.py`."""

import re
from collections.abc import Iterable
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
from cogsweeper.formats.registry import binary_format_of, text_format_of
from cogsweeper.formats.text.lines import Line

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
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_OFFICE_FILE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_data(data: bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """The one board or game that the bytes of a file hold. `name` is the file's, for messages."""
    return _read_file(data, name, options or ReadOptions(), allow_several=False)[0]


def read_boards(data: bytes, name: str, options: ReadOptions | None = None) -> list[Reading]:
    """Every board that the bytes of a file hold. `name` is the file's, for messages."""
    return _read_file(data, name, options or ReadOptions(), allow_several=True)


def read_text(text: str, options: ReadOptions | None = None) -> Reading:
    """The one board or game that the text holds."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the text is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    options = options or ReadOptions()
    [reading] = _boards_in_text(plain_newlines(text), options, allow_several=False)
    return _with_options_applied(reading, options)


def read_rows(rows: Iterable[Any], options: ReadOptions | None = None) -> Reading:
    """The board in a list of rows, or in a NumPy array."""
    from cogsweeper.formats.text import arrays

    options = options or ReadOptions()
    return _with_options_applied(arrays.read_rows(rows, options), options)


def as_text(data: bytes) -> str | None:
    """The text of a file, in whatever encoding it has. None for a video, a picture or any other binary file."""
    text = text_if_any(data)
    if text is None or _CONTROL_CHARACTER.search(text):
        return None
    return text


def _read_file(data: bytes, name: str, options: ReadOptions, allow_several: bool) -> list[Reading]:
    """What a file holds, in any format. Any InputError names the file."""
    try:
        if binary_format := binary_format_of(data):
            readings = [binary_format.read(data, options)]
        elif (text := as_text(data)) is not None:
            readings = _boards_in_text(text, options, allow_several)
        else:
            readings = [_read_other_binary(data, name, options)]
        return [_with_options_applied(reading, options) for reading in readings]
    except InputError as error:
        raise error.within(name) from None


def _read_other_binary(data: bytes, name: str, options: ReadOptions) -> Reading:
    """Read a binary replay, or say why the file is refused. Replays have no sure signature, so the name helps."""
    from cogsweeper.formats.replays.video import read_video, video_kinds

    if data.startswith(_OFFICE_FILE_STARTS):
        raise InputError("is an archive or an office document; save the board as CSV or as plain text")
    kinds = video_kinds(data, name)
    if name.lower().endswith((".mbf", ".abf")):
        # An MBF layout that is cut off can start as an EVF replay does.
        if not kinds or (kinds == ["evf"] and len(data) <= mbf.promised_length(data)):
            return mbf.read_mbf(data, options)
    if kinds:
        return read_video(data, kinds, options)
    raise InputError(
        "is not text, nor a PNG, JPEG, WebP, GIF or BMP picture, an MBF layout, or an AVF, RMV, EVF or MVF replay"
    )


def _boards_in_text(text: str, options: ReadOptions, allow_several: bool) -> list[Reading]:
    """The text read as one board if it plainly is one, or else as several. Several are refused unless allowed."""
    text = _without_inline_fences(_COLOUR_CODE.sub("", text))
    try:
        whole = text_format_of(text).read(text, options)
    except InputError:
        boards, errors = _read_apart(text, options)
        if not boards or (errors and not allow_several):
            raise
        if errors:
            raise errors[0] from None
        if allow_several:
            return boards
        cause = f"holds {len(boards):,} boards, and only `check` takes several; give one board"
        raise InputError(cause, line=boards[1].line) from None
    if allow_several and whole.may_be_several:
        boards, errors = _read_apart(text, options)
        if boards and not errors:
            return boards
    return [whole]


def _without_inline_fences(text: str) -> str:
    """If the whole text is one Markdown code block, the text without any fence that shares a line with content."""
    block = text.strip()
    if text.count("```") != 2 or not (block.startswith("```") and block.endswith("```")):
        return text
    before, content, after = text.split("```")
    opens_on_its_own_line = re.match(r"[a-zA-Z]*+[ \t]*+\n", content)  # perhaps with the name of a language
    if opens_on_its_own_line:
        if not content.rpartition("\n")[2].strip():
            return text
        content = f"```{content}"
    return "\n" * before.count("\n") + content + after


def _read_apart(text: str, options: ReadOptions) -> tuple[list[Reading], list[InputError]]:
    """Cut a text into boards and read each: those that could be read, and the errors of the rest.

    Both lists are empty if the text does not come apart.
    """
    split = text_format_of(text).split
    pieces = split(text) if split else []
    boards: list[Reading] = []
    errors: list[InputError] = []
    if len(pieces) < 2:
        return boards, errors
    for piece in pieces:
        try:
            reading = text_format_of(piece.text).read(piece.text, options)
            boards.append(replace(reading, line=piece.number or None))
        except InputError as error:
            errors.append(_placed_in_whole_text(error, piece))
    return boards, errors


def _placed_in_whole_text(error: InputError, piece: Line) -> InputError:
    """An error in one piece of a text, with its line counted from the top of the whole text."""
    if error.source or not piece.number:
        return error
    return InputError(error.cause, line=piece.number + (error.line or 1) - 1)


def _with_options_applied(reading: Reading, options: ReadOptions) -> Reading:
    """The reading with what the options say of the board, such as a total that overrides the file's."""
    if options.mines is not None and options.mines < 0:
        raise InputError(f"the total of mines cannot be {options.mines}")
    if not isinstance(reading.content, Position | Layout):
        reading.content.header = reading.content.header.with_total(options.mines)
        return reading
    other = None if reading.other is None else _board_with_options_applied(reading.other, options)
    return replace(reading, content=_board_with_options_applied(reading.content, options), other=other)


def _board_with_options_applied(board: Position | Layout, options: ReadOptions) -> Position | Layout:
    """A position takes all the options that bear on it. A layout takes the total, and values for any unknowns."""
    if isinstance(board, Position):
        return options.applied_to(board)
    layout = board if options.mines is None else replace(board, total=options.mines)
    if layout.geometry.unknowns is None:
        return layout
    from cogsweeper.game.unknowns import with_unknowns

    return with_unknowns(layout, layout.stated or frozenset())
