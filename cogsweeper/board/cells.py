"""What a square can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from cogsweeper import limits
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.clue import KIND_NAME, SYMBOL


class Mark(StrEnum):
    """What a square shows when it shows no number, with the symbol that board text writes for it."""

    COVERED = "#"
    FLAG = "F"
    QUESTION = "?"
    BLANK = "_"
    MINE = "*"
    HOLE = "~"


@dataclass(frozen=True)
class Labelled:
    """A number of a named kind, one with a part that is not given (None), or a `symbol` in place of any parts."""

    kind: str
    parts: tuple[int | None, ...]
    symbol: str = ""
    """A letter or an arrow; for a list, one for each number, with commas between them."""

    def __iter__(self) -> Iterator[int]:
        """The parts that are given, so that it adds up as a plain list of numbers does."""
        return (part for part in self.parts if part is not None)

    def __str__(self) -> str:
        if self.symbol:
            return f"({self.symbol}):{self.kind}" if self.kind else f"({self.symbol})"
        if self.kind:
            return f"{parts_text(self)}:{self.kind}"
        # A lone ? would be a covered square with a question mark.
        return parts_text(self) if len(self.parts) > 1 else f"({parts_text(self)})"


Number = int | tuple[int, ...] | Labelled
"""What a clue shows: a number, or two or more of them."""
Cell = Number | Mark
HIDDEN = frozenset({Mark.COVERED, Mark.FLAG, Mark.QUESTION})

_COMMON: dict[str, Cell] = {str(mark): mark for mark in Mark} | {str(number): number for number in range(10)}
_PART = r"(?:-?[0-9]{1,9}|\?)"
_PARTS = rf"(\()?(?P<parts>{_PART}(?:,{_PART}){{0,63}})(?(1)\))"
_NUMBER = rf"(?:{_PARTS}|\((?P<symbol>{SYMBOL}(?:,{SYMBOL}){{0,63}})\))(?::(?P<kind>{KIND_NAME}))?"
_MARKS_WITH_CLUES = "#F_*"
"""The marks that a clue may follow in one token, as in `#5`."""


def parse_cell(token: str) -> Cell:
    """The mark or number that one token of board text stands for. Raises InputError if it is neither."""
    cell = _COMMON.get(token.upper())
    if cell is not None:
        return cell
    if not re.fullmatch(_NUMBER, token):
        raise InputError(
            f"{quoted(token)} is not a square; use a number or one of # F ? _ * ~, or a clue such as 3:kind or (A)"
        )
    return parse_number(token)


def parse_number(token: str) -> Number:
    """The clue that a token such as `3`, `1,2`, `(A)` or `3:kind` stands for. Raises InputError if it is none."""
    match = re.fullmatch(_NUMBER, token)
    if match is None:
        raise InputError(f"{quoted(token)} is not a clue; write a number, as in 3, 1,2 or 3:kind")
    if match["symbol"]:
        return Labelled(match["kind"] or "", (), match["symbol"])
    parts = tuple(None if part == "?" else int(part) for part in match["parts"].split(","))
    for part in parts:
        if part and abs(part) > limits.CLUE_VALUE:
            raise InputError(f"the number {part} is past the limit of {limits.CLUE_VALUE:,}")
    return number_of(parts, match["kind"] or "")


def parse_square(token: str) -> tuple[Cell, Number | None]:
    """A square's state and, for a token such as `#5`, the clue that it bears in that state."""
    if len(token) > 1 and token[0].upper() in _MARKS_WITH_CLUES and re.fullmatch(_NUMBER, token[1:]):
        return parse_cell(token[0]), parse_number(token[1:])
    return parse_cell(token), None


def number_of(parts: tuple[int | None, ...], kind: str = "") -> Number:
    """The simplest `Number` for a clue that shows these numbers, with None for a `?`. An empty list shows as 0."""
    given = tuple(part for part in parts if part is not None)
    if kind or len(given) < len(parts):
        return Labelled(kind, parts or (0,))
    return given if len(given) > 1 else sum(given)


def parts_of(number: Number) -> tuple[int | None, ...]:
    """The numbers that a clue shows, with None for a `?`. A symbol has none."""
    if isinstance(number, Labelled):
        return number.parts
    return number if isinstance(number, tuple) else (number,)


def sum_of(number: Number) -> int:
    """The numbers that a clue shows, added up."""
    return number if isinstance(number, int) else sum(number)


def kind_of(number: Number) -> str:
    """The name of a clue's kind; empty for the usual kind."""
    return number.kind if isinstance(number, Labelled) else ""


def symbol_of(number: Number) -> str:
    """The letter or arrow that a clue shows; empty if it shows numbers."""
    return number.symbol if isinstance(number, Labelled) else ""


def symbols_of(number: Number) -> list[str]:
    """The letters or arrows that a clue shows, of which a list has several; none if it shows numbers."""
    return symbol.split(",") if (symbol := symbol_of(number)) else []


def parts_text(number: Number) -> str:
    """What a clue shows, without its kind: `3`, `1,?` or `A`."""
    if symbol := symbol_of(number):
        return symbol
    return ",".join("?" if part is None else str(part) for part in parts_of(number))


@lru_cache(maxsize=1024)
def cell_text(cell: Cell) -> str:
    """A mark or a number as board text writes it."""
    return parts_text(cell) if isinstance(cell, tuple) else str(cell)
