"""From whatever a caller has (text, rows, a path, the clipboard) to what it holds."""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from cogsweeper.errors import InputError, quoted
from cogsweeper.files import read_bytes, source_name
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.read_any import read_data
from cogsweeper.rulebook.loader import Reference, as_references


class _Clipboard(str):
    """Stands in place of a path. No name of a file is ever taken for it."""


CLIPBOARD = _Clipboard("the clipboard")
Tell = Callable[[str], object]
"""Is given each choice that a reader made and the user should know of."""


def options_of(mines: Any = None, rules: Reference | Iterable[Reference] = (), **others: Any) -> ReadOptions:
    """A Python caller's arguments, checked."""
    if mines is not None:
        try:
            mines = operator.index(mines)
        except TypeError:
            raise InputError(f"mines must be a whole number, not the {type(mines).__name__} {quoted(mines)}") from None
    return ReadOptions(mines, as_references(rules), **others)


def content_of(path: str | Path) -> bytes:
    if isinstance(path, _Clipboard):
        from cogsweeper.api.pictures import clipboard_bytes

        return clipboard_bytes()
    return read_bytes(path)


def beside(path: str | Path, options: ReadOptions) -> ReadOptions:
    """Rule files that a file names are looked for in its own folder."""
    return replace(options, folder=Path(path).parent)


def read_file(path: str | Path, options: ReadOptions, tell: Tell | None = None) -> Reading:
    options.rulebook()  # a fault in the chosen rules is not the file's
    reading = read_data(content_of(path), source_name(path), beside(path, options))
    for note in reading.notes:
        if tell:
            tell(f"{source_name(path)}: {note}")
    return reading


@contextmanager
def errors_in(path: str | Path) -> Iterator[None]:
    """Names the file in any refusal that names none."""
    try:
        yield
    except InputError as error:
        raise error.within(source_name(path)) from None
