"""Board sizes by name."""

import re
from typing import Literal, NamedTuple

from cogsweeper.board.geometry import check_size
from cogsweeper.errors import InputError, nearest, quoted

FirstProbe = Literal["safe", "zero", "any"]
FIRST_PROBES: tuple[FirstProbe, ...] = ("safe", "zero", "any")


class Level(NamedTuple):
    """A board's size and its number of mines."""

    width: int
    height: int
    mines: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
    "easy": Level(10, 10, 10),
    "medium": Level(16, 16, 40),
    "hard": Level(24, 20, 99),
}


class TotalError(InputError):
    """A number of mines that cannot be dealt."""

    total: int | None = None
    """One that can."""
    _reason: str | None = None

    @classmethod
    def offering(cls, reason: str, offer: str, total: int) -> "TotalError":
        """An error that gives the reason, and then the words that offer another total."""
        error = cls(f"{reason}; {offer}")
        error.total = total
        error._reason = reason
        return error

    @property
    def reason(self) -> str:
        """The message without any offer."""
        return self._reason or self.cause


def parse_level(text: str) -> Level:
    """The level with this name or size. Raises InputError if there is none, or if its mines leave no safe square."""
    level = level_as_written(text)
    if level.mines >= level.width * level.height:
        raise TotalError(f"the level {level} leaves no square without a mine")
    return level


def level_as_written(text: str) -> Level:
    """The level with this name or size, however many mines it has."""
    """The level with this name, or written as WIDTHxHEIGHT/MINES. Raises InputError for anything else."""
    name = text.strip().lower()
    if name in LEVELS:
        return LEVELS[name]
    match = re.fullmatch(r"([0-9]{1,7})x([0-9]{1,7})/([0-9]{1,9})", name)
    if match is None:
        choices = f"{', '.join(LEVELS)}, or WIDTHxHEIGHT/MINES as in 20x10/30"
        raise InputError(f"{quoted(text)} is not a level; use {choices}.{nearest(name, LEVELS)}")
    level = Level(*map(int, match.groups()))
    check_size(level.width, level.height)
    return level
