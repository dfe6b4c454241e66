"""Patterns: small pictures of a board with what they prove."""

import re

from pydantic import Field, field_validator

from cogsweeper import limits
from cogsweeper.errors import quoted
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.shapes import Offset

SAFE, MINE, COVERED, KNOWN_MINE, CLEAR, ANYTHING = "SM#F-?"
_SYMBOL = re.compile(r"[SM#F?-]|-?[0-9]{1,3}|[0-9](,[0-9])+")


def _rows(grid: str) -> list[list[str]]:
    """A pattern's picture as rows of symbols. It is cut at spaces if it has any, and else at each character."""
    lines = [line.strip().upper() for line in grid.splitlines() if line.strip()]
    spaced = any(" " in line for line in lines)
    return [line.split() if spaced else list(line) for line in lines]


class PatternSpec(Section):
    name: Name = Field(description="What steps and drills call it.")
    about: Text | None = Field(None, description="How to see it. A drill gives this as its first hint.")
    grid: Text = Field(
        description="The numbers, with `S` for a square proven safe, `M` a proven mine, `#` covered, `F` a known "
        "mine, `-` uncovered or off the board, and `?` anything."
    )
    mines_left: int | None = Field(
        None, ge=0, le=limits.PATTERN_SIDE**2, description="For an endgame pattern, how many mines are left."
    )
    any_shape: bool = Field(
        False,
        description="A pattern of two clues also names steps whose sets have the same sizes in another "
        "arrangement. Where it leaves several squares over, their number may differ too.",
    )

    @field_validator("grid")
    @classmethod
    def _is_a_picture(cls, grid: str) -> str:
        """Refuses a grid that is ragged, too large, has a stray symbol, or marks no square as settled."""
        rows = _rows(grid)
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise ValueError(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}")
            for symbol in row:
                if not _SYMBOL.fullmatch(symbol):
                    raise ValueError(f"row {number} has {quoted(symbol)}; use a number or one of S M # F - ?")
        if not any(SAFE in row or MINE in row for row in rows):
            raise ValueError("the grid proves nothing: mark a square S or M")
        if max(len(rows), len(rows[0])) > limits.PATTERN_SIDE:
            raise ValueError(f"a grid may be at most {limits.PATTERN_SIDE} squares a side")
        return grid

    @property
    def symbols(self) -> dict[Offset, str]:
        """The symbol at each column and row of its picture."""
        return {(x, y): symbol for y, row in enumerate(_rows(self.grid)) for x, symbol in enumerate(row)}


def is_clue(symbol: str) -> bool:
    """Whether a symbol of a pattern's picture is a number."""
    return symbol[-1].isdigit()


def has_words(name: str) -> bool:
    """Whether a pattern's name needs translating. One such as 1-2-1 or T2 is the same in every language."""
    return any(map(str.islower, name))
