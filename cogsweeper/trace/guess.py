"""A guess, with its reason."""

from typing import Literal

from cogsweeper.trace.result import Result


class Guess(Result):
    square: str
    scope: Literal["local", "global"]
    mine_probability: float
    win_probability: float | None = None
    text: str
