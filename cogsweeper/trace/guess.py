"""A guess, with its reason."""

from typing import Literal

from cogsweeper.trace.result import Result

Basis = Literal["exact", "estimate", "blind"]


class Guess(Result):
    """The square to probe when none is proven safe, with its risk and the reason for choosing it."""

    square: str
    scope: Literal["local", "global"]
    """`local` if a clue touches the square, and otherwise `global`."""
    mine_probability: float
    """Its chance of a mine."""
    win_probability: float | None = None
    """The chance of winning. Null unless the rest of the game was solved exactly."""
    text: str
    """The reason, in words."""
    mentions: list[str] = []
    """The squares that the text names, so that a drawing can show them all."""
    decided_by: str | None = None
    """The method or metric that put it above the rival. Null only in a trace from before this key."""
    rival: str | None = None
    """The square that it was compared with."""
    margins: dict[str, float] | None = None
    """Each metric's part of its lead over the rival, if metrics decided."""
    basis: Basis | None = None
    """How `mine_probability` was found. A blind guess had no odds, and gives only a rough share of mines."""
    error: float | None = None
    """For an estimate, a 95% bound on the error of `mine_probability`."""
    assumes: list[str] = []
    """The doubts about the position, all of which its figures take as they were read."""
