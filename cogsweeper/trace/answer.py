"""A hint, or the answer to "why this square?"."""

from typing import Literal

from pydantic import Field

from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.result import Worded
from cogsweeper.trace.steps import Step

Verdict = Literal["safe", "mine", "undecided", "uncovered"]


class Answer(Worded):
    """A hint, or why a square is as it is. It holds no more than its text gives away."""

    format: Literal[1] = 1
    heading: str = ""
    """The question: `Hint 2 of 3`, or `Why C4?`."""
    text: str
    verdict: Verdict | None = None
    """What `squares` are, where the answer says."""
    squares: list[str] = Field(default_factory=list)
    """The squares that it is about; in a hint of grade 2, the clues to look at."""
    mentions: list[str] = Field(default_factory=list)
    """The squares that the text names outside its steps, so that a drawing can show them all."""
    guess: str | None = None
    """The square to guess, where a hint names one."""
    steps: list[Step] = Field(default_factory=list)
    right_flags: list[str] = Field(default_factory=list)
    """The flags that the steps take as mines. Each can be proven."""
    trusts_flags: bool = False
    """True if the user asked for every flag to be trusted, so that `right_flags` need not be provable."""
    mine_probability: float | None = None
    assumes: list[str] = Field(default_factory=list)
    """The doubts that its steps, guess or probability rest on. With any, the verdict is never `safe` or `mine`."""
    consistent: bool = True
    complete: bool = True
    position: PositionRecord | None = None
    """What the steps can be verified against: if they rest on flags, it has only those, and trusts them."""
