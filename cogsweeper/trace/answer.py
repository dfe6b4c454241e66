"""A hint, or the answer to "why this square?"."""

from typing import Literal

from pydantic import Field

from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.result import Worded
from cogsweeper.trace.steps import Step

Verdict = Literal["safe", "mine", "undecided", "uncovered"]
Move = Literal["safe", "mine", "guess"]


class Answer(Worded):
    """A hint, or why a square is as it is. It holds no more than its text gives away."""

    format: Literal[1] = 1
    heading: str = ""
    """The question: `Hint 2 of 3`, or `Why C4?`."""
    text: str
    """The answer in words."""
    verdict: Verdict | None = None
    """What `squares` are. Null in hints 1 and 2, which do not say."""
    leads_to: Move | None = None
    """In a hint of any grade, the kind of move that there is to make. Null if there is none."""
    squares: list[str] = Field(default_factory=list)
    """The squares that it is about; in a hint of grade 2, the clues to look at."""
    mentions: list[str] = Field(default_factory=list)
    """The squares that the text names outside its steps, so that a drawing can show them all."""
    guess: str | None = None
    """The square to guess, where a hint names one."""
    steps: list[Step] = Field(default_factory=list)
    """The proof, as far as the answer gives it."""
    right_flags: list[str] = Field(default_factory=list)
    """The flags that the steps take as mines. Each can be proven."""
    trusts_flags: bool = False
    """True if the user asked for every flag to be trusted, so that `right_flags` need not be provable."""
    mine_probability: float | None = None
    """Of `squares`: 0 or 1 if they are proven, and otherwise their chance of a mine, where the answer gives it."""
    unknowns: dict[str, bool | None] = Field(default_factory=dict)
    """In an answer about a variant's unknown: each value that it speaks of, as proven true or false, or null."""
    unknown_odds: dict[str, float] = Field(default_factory=dict)
    """The chance of each of those values that is undecided, where the answer gives it."""
    assumes: list[str] = Field(default_factory=list)
    """The doubts that its steps, guess or probability rest on. With any, the verdict is never `safe` or `mine`."""
    consistent: bool = True
    complete: bool = True
    position: PositionRecord | None = None
    """What the steps can be verified against: if they rest on flags, it has only those, and trusts them."""


class ExplainedAnswer(Explanation):
    """An answer as `explain --json` prints it: an explanation that gives no more away, with the answer's own data."""

    heading: str
    text: str
    verdict: Verdict | None
    leads_to: Move | None
    squares: list[str]
    mine_probability: float | None
    unknowns: dict[str, bool | None]
    unknown_odds: dict[str, float]
    assumes: list[str]
    right_flags: list[str]
    trusts_flags: bool

    @classmethod
    def of(cls, explanation: Explanation, answer: Answer) -> "ExplainedAnswer":
        own_fields = cls.model_fields.keys() - Explanation.model_fields.keys()
        return cls(**dict(explanation), **{name: getattr(answer, name) for name in own_fields})
