"""What one move did to the odds, in the terms of Bayes' rule."""

from pydantic import Field

from cogsweeper.trace.result import Result


class Shift(Result):
    """Squares whose chance of a mine moved alike: posterior = prior * if_mine / the update's `chance`."""

    squares: list[str]
    prior: float
    if_mine: float
    """The likelihood of what was shown, were any one of these squares a mine."""
    if_safe: float
    posterior: float
    why: str


class Update(Result):
    """How what one move showed changed the odds."""

    chance: float | None = None
    """The share of the layouts that fit what the move showed. Null where they could not be counted."""
    shifts: list[Shift] = Field(default_factory=list)
    """Each has `squares`, `prior`, `if_mine`, `if_safe`, `posterior` and `why`. The largest is first."""
    recounted: int = 0
    """How many squares had their joint counts made anew."""
    kept: int = 0
    """How many kept theirs from before the move."""
    text: str
