"""The one way in: recognises a file by its content, and hands it to its reader."""

import re
from collections.abc import Iterable
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.files import decode, plain_newlines
from cogsweeper.formats.boards import discord, mbf, metasweeper, mine_file, ptt, tatham
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.replays import logs, rawvf, tatham_save
from cogsweeper.formats.text import arrays
from cogsweeper.formats.text.board_text import read_board_text
from cogsweeper.formats.views import layout_in, position_in
from cogsweeper.rulebook.loader import Reference

__all__ = ["ReadOptions", "Reading", "layout_in", "position_in", "read_data", "read_position", "read_text"]

_TEXT_READERS = (
    (logs.is_log, logs.read_log),
    (tatham_save.is_tatham_save, tatham_save.read_tatham_save),
    (rawvf.is_rawvf, rawvf.read_rawvf),
    (metasweeper.is_metasweeper, metasweeper.read_metasweeper),
    (arrays.is_json, arrays.read_json),
    (discord.is_discord, discord.read_discord),
    (mine_file.is_mine_file, mine_file.read_mine_file),
)
_ADDRESS_READERS = ((ptt.is_ptt, ptt.read_ptt), (tatham.is_game_id, tatham.read_game_id))
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_NOT_TEXT = bytes(range(9)) + bytes(range(14, 26))
_OTHER_FILES = {
    (
        b"\x89PNG",
        b"\xff\xd8\xff",
        b"GIF8",
        b"RIFF",
    ): "is a picture; type the board as text, with # for a covered square",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "is an archive or an office document; save the board as CSV or as plain text",
}


def read_data(data: bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """Whatever the bytes hold. `name` is for messages."""
    options = options or ReadOptions()
    try:
        if mbf.is_mbf(data):
            return _adjusted(mbf.read_mbf(data, options), options)
        text = _as_text(data, name)
        return _adjusted(_binary(data, name, options) if text is None else _text(text, options), options)
    except InputError as error:
        raise error.within(name) from None


def read_text(text: str, options: ReadOptions | None = None) -> Reading:
    """Whatever the text holds."""
    options = options or ReadOptions()
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the text is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    return _adjusted(_text(plain_newlines(text), options), options)


def read_position(text: str, mines: int | None = None, rules: Iterable[Reference] = ()) -> Position:
    """The position in any text that holds one. `mines` overrides its total, and `rules` add to its own."""
    options = ReadOptions(mines, (rules,) if isinstance(rules, str) else tuple(rules))
    return position_in(read_text(text, options), options)


def _as_text(data: bytes, name: str) -> str | None:
    try:
        text = decode(data, name)
    except InputError:
        return None
    return None if any(chr(code) in text for code in _NOT_TEXT) else text


def _binary(data: bytes, name: str, options: ReadOptions) -> Reading:
    from cogsweeper.formats.replays.video import read_video, video_kind

    for signs, advice in _OTHER_FILES.items():
        if data.startswith(signs):
            raise InputError(advice)
    is_named_mbf = name.lower().endswith((".mbf", ".abf"))
    kind = video_kind(data, name)
    if kind and not (is_named_mbf and len(data) <= 4 + 2 * int.from_bytes(data[2:4], "big") and kind == "evf"):
        return read_video(data, kind, options)
    if is_named_mbf:
        return mbf.read_mbf(data, options)
    raise InputError("is not text in UTF-8 or UTF-16, nor an MBF layout, nor an AVF, RMV, EVF or MVF replay")


def _text(text: str, options: ReadOptions) -> Reading:
    text = _COLOUR_CODE.sub("", text)
    for recognises, read in _TEXT_READERS:
        if recognises(text):
            return read(text, options)
    if mbf.is_mbf(spelt := mbf.from_hex(text)):
        return mbf.read_mbf(spelt, options)
    for recognises, read in _ADDRESS_READERS:
        if recognises(text) and not _has_rows(text):
            return read(text, options)
    return read_board_text(text, options)


def _has_rows(text: str) -> bool:
    """An address may be only the caption of a board."""
    return sum(bool(line.strip()) and not line.strip("0123456789#F?*.-_ ,") for line in text.split("\n", 50)[:50]) > 2


def _adjusted(reading: Reading, options: ReadOptions) -> Reading:
    if options.mines is not None and options.mines < 0:
        raise InputError(f"the total of mines cannot be {options.mines}")
    content, other = reading.content, reading.other
    if isinstance(content, Position | Layout):
        return replace(
            reading, content=_board_adjusted(content, options), other=other and _board_adjusted(other, options)
        )
    if options.mines is not None:
        content.header = content.header.model_copy(update={"mines": options.mines})
    return reading


def _board_adjusted(board: Position | Layout, options: ReadOptions) -> Position | Layout:
    if isinstance(board, Position):
        return options.applied_to(board)
    return board if options.mines is None else replace(board, total=options.mines)
