"""What a square can show."""

import re
from enum import StrEnum

from cogsweeper import limits
from cogsweeper.errors import InputError, quoted


class Mark(StrEnum):
    COVERED = "#"
    FLAG = "F"
    QUESTION = "?"
    BLANK = "_"
    MINE = "*"
    HOLE = "~"


Clue = int | tuple[int, ...]
"""A number, or the sorted lengths of two or more runs."""
Cell = Clue | Mark
HIDDEN = frozenset({Mark.COVERED, Mark.FLAG, Mark.QUESTION})

_COMMON: dict[str, Cell] = {str(mark): mark for mark in Mark} | {str(number): number for number in range(10)}
_CLUE = re.compile(r"-?[0-9]{1,9}|[0-9]{1,2}(,[0-9]{1,2}){1,7}")


def parse_cell(token: str) -> Cell:
    cell = _COMMON.get(token.upper())
    if cell is not None:
        return cell
    if not _CLUE.fullmatch(token):
        raise InputError(f"{quoted(token)} is not a square; use a number or one of # F ? _ * ~")
    if "," in token:
        return tuple(sorted(map(int, token.split(","))))
    if abs(int(token)) > limits.CLUE_VALUE:
        raise InputError(f"the number {token} is past the limit of {limits.CLUE_VALUE:,}")
    return int(token)


def cell_text(cell: Cell) -> str:
    return ",".join(map(str, cell)) if isinstance(cell, tuple) else str(cell)
