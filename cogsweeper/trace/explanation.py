"""The whole answer for a position, as `explain --json` prints it."""

from typing import Literal

from pydantic import Field, computed_field

from cogsweeper.trace.guess import Guess
from cogsweeper.trace.reading import PictureReading
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.report import Finding
from cogsweeper.trace.result import Result, Worded
from cogsweeper.trace.steps import Step, mines_by, safe_by


class Odds(Result):
    """Each covered square's chance of a mine, and how that was found."""

    method: Literal["exact", "estimate"]
    squares: dict[str, float]
    error: float | None = None
    """For an estimate, a 95% bound on the error of any one square."""
    layouts: int | None = None
    """How many layouts fit, where they were counted and the number has under 4,000 digits."""
    layouts_log10: float | None = None
    assumes: list[str] = []
    """The doubts about the position, all of which these odds take as they were read."""


class ConditionalMoves(Result):
    """Moves that are certain only if some doubts were read rightly."""

    assumes: list[str]
    safe: list[str] = []
    mines: list[str] = []
    text: str


class Flags(Result):
    """The flags that are proven wrong, and those that are not proven either way."""

    wrong: list[str] = []
    unproven: list[str] = []


class Explanation(Worded):
    """The answer of `explain`: the certain moves with their proofs, the odds, and a guess if no square is safe."""

    format: Literal[1] = 1
    consistent: bool = True
    complete: bool = True
    steps: list[Step] = []
    conditional: list[ConditionalMoves] = []
    warning: str | None = None
    """What to say before all else, when the whole reading is in doubt."""
    odds: Odds | None = None
    guess: Guess | None = None
    flags: Flags = Field(default_factory=Flags)
    findings: list[Finding] = []
    suspects: dict[str, float] | None = None
    first_probe: Literal["safe", "zero"] | None = None
    """What the game promises of the next probe, while that is still the first."""
    notes: list[str] = []
    position: PositionRecord | None = None
    reading: PictureReading | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def safe(self) -> list[str]:
        """The squares to probe: those that are safe whatever is in doubt."""
        return safe_by(self.steps)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def mines(self) -> list[str]:
        """The squares that are mines whatever is in doubt."""
        return mines_by(self.steps)
