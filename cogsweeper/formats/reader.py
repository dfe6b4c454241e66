"""The one way in: recognises a file by its content, and hands it to its reader."""

from collections.abc import Iterable
from dataclasses import replace

from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.files import decode, plain_newlines
from cogsweeper.formats.board_text import read_board_text
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.rulebook.loader import Reference

__all__ = ["ReadOptions", "Reading", "read_data", "read_position"]


def read_data(data: bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """Whatever the bytes hold. `name` is for messages."""
    options = options or ReadOptions()
    try:
        return _adjusted(read_board_text(decode(data, name), options), options)
    except InputError as error:
        raise error.within(name) from None


def read_position(text: str, mines: int | None = None, rules: Iterable[Reference] = ()) -> Position:
    options = ReadOptions(mines, tuple(rules))
    return position_in(_adjusted(read_board_text(plain_newlines(text), options), options), options)


def position_in(reading: Reading, options: ReadOptions) -> Position:
    for content in (reading.content, reading.other):
        if isinstance(content, Position):
            return content
    raise InputError("is a layout")


def _adjusted(reading: Reading, options: ReadOptions) -> Reading:
    content = reading.content
    if isinstance(content, Position | Layout) and options.mines is not None:
        content = replace(content, total=options.mines)
    if isinstance(content, Position):
        content = replace(content, trust_flags=options.trust_flags, density=options.density)
        content = content.cropped() if options.crop else content
    return replace(reading, content=content)
