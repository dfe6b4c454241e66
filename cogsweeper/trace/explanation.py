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
    """Whether the layouts were counted or sampled."""
    squares: dict[str, float]
    """The chance of a mine on each covered or flagged square. It is exactly 0 or 1 only for a proven square."""
    error: float | None = None
    """For an estimate, a bound that all squares meet together 19 times in 20."""
    layouts: int | None = None
    """How many layouts fit, where they were counted exactly and the number has under 4,000 digits."""
    layouts_log10: float | None = None
    """The logarithm of that number."""
    assumes: list[str] = []
    """The doubts about the position, all of which these odds take as they were read."""


class ConditionalMoves(Result):
    """Moves that are certain only if some doubts were read rightly."""

    assumes: list[str]
    """The doubts that these moves rest on."""
    safe: list[str] = []
    """The squares that are then safe."""
    mines: list[str] = []
    """The squares that are then mines."""
    text: str
    """The condition and the moves, in words."""


class Flags(Result):
    """The flags that are proven wrong, and those that are not proven either way."""

    wrong: list[str] = []
    unproven: list[str] = []


class Explanation(Worded):
    """The answer of `explain`: the certain moves with their proofs, the odds, and a guess if no square is safe."""

    format: Literal[1] = 1
    consistent: bool = True
    """Whether any layout fits. If none does, there are `findings`, and no steps or odds."""
    complete: bool = True
    """False when the work allowed ran out, so that more squares may be certain."""
    steps: list[Step] = []
    """The proof. Each certain square is concluded once."""
    conditional: list[ConditionalMoves] = []
    """The moves that are certain only if some doubts were read rightly."""
    warning: str | None = None
    """What to say before all else, when the whole reading is in doubt."""
    odds: Odds | None = None
    """Each covered square's chance of a mine, where that could be found."""
    guess: Guess | None = None
    """The best guess. Null while a square is proven safe."""
    flags: Flags = Field(default_factory=Flags)
    """The flags that are proven `wrong`, and those that are `unproven`."""
    findings: list[Finding] = []
    """On an impossible board, the clues that conflict."""
    suspects: dict[str, float] | None = None
    """With `--noise`, each number's chance of being wrong."""
    first_probe: Literal["safe", "zero"] | None = None
    """What the game promises of the next probe, while that is still the first."""
    notes: list[str] = []
    """What was assumed or left undecided."""
    position: PositionRecord | None = None
    """The board with its rules written out, so that the trace stands alone."""
    reading: PictureReading | None = None
    """How a screenshot was read."""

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
