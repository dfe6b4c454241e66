"""What `check` reports about a position, a layout, a game log, or several of them."""

from typing import Literal

from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.claims.claim import AnyClaim
from cogsweeper.trace.reading import PictureReading
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.result import Result, Worded
from cogsweeper.trace.steps import Step

_REPAIRS_SAID = 5
_WHOLE_FROM = 20  # A mean this large is given without a decimal.
_ROUNDS_TO_ZERO = 0.05


class Finding(Result):
    """One thing that is wrong with a board or a game."""

    kind: str
    """What sort of fault it is."""
    squares: list[str] = []
    """The squares that it is about. In a conflict, the clues that cannot all hold."""
    uses_total: bool = False
    line: int | None = None
    """In a log, the line at which it was found, from 1."""
    text: str
    rules: list[str] = []
    """The variants whose rules it rests on."""
    repairs: list[str] = []
    """Changes that would make the position possible, the slightest first."""
    check: str | None = None
    """The name of the check that found it, which a rule file's `without` can switch off."""
    blame: Literal["game", "player", "reading"] = "game"
    """Whose fault it is."""
    assumes: list[str] = []
    """The doubts that it rests on. If there are any, the reading is blamed."""
    argument: tuple[AnyClaim, ...] = ()
    """For a conflict in a position, the contradiction as data."""
    edition: str = ""
    """The language and version of the sentences that the argument was worded with."""
    is_minimal: bool = True
    """False if the work ran out before a conflict was narrowed down, so that some of its clues may not be needed."""


class FairnessTest(Result):
    """One statistical test of whether games were dealt fairly."""

    name: str
    about: str
    """What was counted, in words."""
    observed: float
    expected: float
    p: float | None = None
    """The chance that a fair game strays this far. Null when there are too few games to tell."""
    corrected_p: float | None = None
    """The same, allowing for the number of tests."""
    band: str | None = None
    """For a test of rows or of columns, which they are, in words."""
    is_side_effect: bool = False
    """Whether its alarm goes away once the uneven places are set aside. It then makes no finding."""


class Fairness(Result):
    """Whether the layouts of many games look as if they were dealt at random."""

    verdict: Literal["no_bias_found", "biased", "too_few_games"]
    """It is `biased` if some corrected p-value is at most `level`."""
    games: int
    level: float
    """The chance, at most, that fair games are called biased."""
    tests: list[FairnessTest] = []
    text: str = ""


class InferredCause(Result):
    """A way of counting, or a few bugs in how moves work, under which all the games fit."""

    name: str
    text: str
    rule_file: str
    """The description of such an engine, as YAML."""


class CheckReport(Worded):
    """The answer of `check` for one position, layout or game, or for several together."""

    format: Literal[1] = 1
    consistent: bool = True
    """False if any finding blames the game."""
    complete: bool = True
    """False when a budget ran out or a line could not be read, so that a fault may have been missed."""
    subject: Literal["position", "layout", "game", "several"] = "position"
    """What was checked."""
    source: str | None = None
    """The name of the file."""
    line: int | None = None
    """Where a game starts in its file."""
    verdict: str = ""
    """One sentence that says whose fault it is."""
    warning: str | None = None
    """Set when the position was probably misread. It is then the verdict too."""
    findings: list[Finding] = []
    """What is wrong. In a log they come in order of lines, with wrong flags last."""
    causes: list[str] = []
    """The names of the bugs, known or inferred, under which everything fits."""
    cause_texts: dict[str, str] = {}
    """Each cause in words."""
    inferred: list[InferredCause] = []
    """Each inferred cause with its `name`, `text` and `rule_file`, the simplest first. They are among the `causes`
    unless the evidence is a single number."""
    suspects: dict[str, float] | None = None
    """On an impossible board, the likeliest wrong numbers, each with its probability."""
    notes: list[str] = []
    """What was assumed, or could not be checked."""
    error: str | None = None
    """Why reading stopped early. The rest of the report covers what came before."""
    position: PositionRecord | None = None
    """The board to draw: at the first finding, or where logic ends, or else as it was left."""
    unique: bool | None = None
    """Whether exactly one layout of mines fits a position, whatever the other unknowns. Null if undecided."""
    spare_clues: list[str] = []
    """In a puzzle with one solution, the clues of which any one can go."""
    no_guess: bool | None = None
    """With `--no-guess`, whether logic alone finishes the board."""
    steps: list[Step] = []
    """With `no_guess`, the steps from the first probe to the end, or to where logic ends."""
    start: PositionRecord | None = None
    """With `no_guess`, the board that those steps start from."""
    layouts: list[list[str]] = []
    """The mines of a puzzle's one solution, or of two layouts that both fit."""
    fairness: Fairness | None = None
    """With `--fairness`, the tests and their verdict."""
    reading: PictureReading | None = None
    reports: list["CheckReport"] = []
    """One report for each file and game, when there are several."""

    @property
    def findings_on_board(self) -> list[Finding]:
        """The findings that `position` shows: in a faulty game, only those of its first bad line."""
        if self.consistent or not self.findings or self.findings[0].line is None:
            return list(self.findings)
        first_bad_line = self.findings[0].line
        return [finding for finding in self.findings if finding.line == first_bad_line]

    @property
    def has_read_anything(self) -> bool:
        """Whether any board or game was read and checked, as against only refused."""
        return any(part.position for part in self.reports or [self])

    @property
    def passed(self) -> bool:
        """Whether the game is blamed for nothing, all of it could be read, and no guess was found to be needed."""
        return self.consistent and self.error is None and self.no_guess is not False


def repair_sentence(finding: Finding, words: Wording) -> str:
    """`It fits if C4 shows 2, or if the total is 11.`; empty when no repair is known."""
    if not finding.repairs:
        return ""
    or_if = words.say("repair.or_if")
    others = len(finding.repairs) - _REPAIRS_SAID
    # A single further repair is as quickly said as counted.
    if others <= 1:
        return words.say("repair.fits", repairs=or_if.join(finding.repairs))
    return words.say("repair.fits_or_others", repairs=or_if.join(finding.repairs[:_REPAIRS_SAID]), count=others)


def amount(value: float, words: Wording) -> str:
    """A count, or the mean of one, with no more digits than matter."""
    if value >= _WHOLE_FROM or value < _ROUNDS_TO_ZERO or value == int(value):
        return words.digits(round(value))
    return words.decimal(value, 1)
