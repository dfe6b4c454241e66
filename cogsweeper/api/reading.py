"""From whatever a caller has (text, rows, a path, the clipboard) to what it holds."""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted
from cogsweeper.files import read_bytes, source_name
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.read_any import position_in, read_data
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.rulebook.loader import Reference, as_references

__all__ = [
    "CLIPBOARD",
    "DIALECTS",
    "Position",
    "ReadOptions",
    "Reading",
    "Tell",
    "beside",
    "content_of",
    "errors_in",
    "options_of",
    "position_in",
    "read_content",
    "read_file",
]


class _Clipboard(str):
    """Stands in place of a path. No name of a file is ever taken for it."""


CLIPBOARD = _Clipboard("the clipboard")
Tell = Callable[[str], object]
"""Is given each choice that a reader made and the user should know of."""


def options_of(mines: Any = None, rules: Reference | Iterable[Reference] = (), **others: Any) -> ReadOptions:
    """The options for reading, from a Python caller's arguments. Raises InputError if `mines` is no whole number."""
    if mines is not None:
        try:
            mines = operator.index(mines)
        except TypeError:
            raise InputError(f"mines must be a whole number, not the {type(mines).__name__} {quoted(mines)}") from None
    return ReadOptions(mines, as_references(rules), **others)


def content_of(path: str | Path) -> bytes:
    """The bytes of a file, of standard input for `-`, or of the clipboard for `CLIPBOARD`."""
    if isinstance(path, _Clipboard):
        from cogsweeper.api.pictures import clipboard_bytes

        return clipboard_bytes()
    return read_bytes(path)


def beside(path: str | Path, options: ReadOptions) -> ReadOptions:
    """The options, set so that rule files which the file at `path` names are looked for in its own folder."""
    return replace(options, folder=Path(path).parent)


def read_file(path: str | Path, options: ReadOptions, tell: Tell | None = None) -> Reading:
    """The board or game in a file of any format. `tell` is given each of the reader's notes, after the file's name."""
    options.rulebook()  # a fault in the chosen rules is not the file's
    return read_content(content_of(path), path, options, tell)


def read_content(content: bytes, path: str | Path, options: ReadOptions, tell: Tell | None = None) -> Reading:
    """As `read_file`, for a file whose bytes have been taken already. Standard input gives them only once."""
    reading = read_data(content, source_name(path), beside(path, options))
    if tell:
        for note in reading.notes:
            tell(f"{source_name(path)}: {note}")
    return reading


@contextmanager
def errors_in(path: str | Path) -> Iterator[None]:
    """Put this file's name in any InputError that is raised inside and names no file."""
    try:
        yield
    except InputError as error:
        raise error.within(source_name(path)) from None
