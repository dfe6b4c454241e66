"""The review of a game, as `replay --json` prints it and its page draws it."""

# ruff: noqa: RUF012  (pydantic copies defaults)

from datetime import datetime
from typing import Literal

from pydantic import Field, InstanceOf

from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import GameLog, MoveType, Outcome
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.report import Finding
from cogsweeper.trace.result import Result, Worded
from cogsweeper.trace.steps import Step
from cogsweeper.trace.update import Update

Verdict = Literal[
    "first",
    "proven",
    "forced_guess",
    "needless_guess",
    "proven_mine",
    "unproven_flag",
    "wrong_flag",
    "unflag",
    "undecided",
]
GUESSES: frozenset[Verdict] = frozenset({"forced_guess", "needless_guess"})
Grade = Literal["sound", "inaccuracy", "mistake", "blunder"]
Waste = Literal["idle probe", "idle flag", "idle chord", "flag removed", "wrong flag", "flag put back", "mine hit"]
HUNCH_FLAG = "hunch flag"
WRONG_FLAG = "wrong flag"
POOR_GUESS = "poor guess"
HABITS = (HUNCH_FLAG, WRONG_FLAG, POOR_GUESS)
"""The names of the lessons that are no missed pattern. Like all values here, they are the same in every language."""


class MoveOdds(Result):
    """Each covered square's chance of a mine before a move, to four places. Only a certainty is 0 or 1."""

    squares: dict[str, float] = {}
    elsewhere: float | None = None
    """The chance for every covered square that is not listed."""
    error: float | None = None
    """For an estimate, a 95% bound."""


class Alternative(Result):
    """The move to compare a guess with: a safe square if there was one, else the best guess."""

    square: str
    mine_probability: float
    text: str = ""


class ReviewedMove(Result):
    number: int
    """Its place in the game, from 1."""
    type: MoveType
    square: str
    verdict: Verdict
    mine_probability: float | None = None
    """The risk before the move. For a chord, the chance that it opens any mine."""
    error: float | None = None
    """Where the odds were sampled, a 95% bound on the error of `mine_probability`, and so of the cost."""
    cost: float | None = 0.0
    """The chance of winning that it gave up against the best move. Null if that is unknown, or within the `error`."""
    cost_method: Literal["exact", "estimate"] | None = None
    """Null where nothing was weighed, as for a flag or the first probe."""
    win_probability: float | None = None
    """For a guess, the chance of winning by it and good play after; as exact as its cost."""
    grade: Grade = "sound"
    lesson: str | None = None
    """What caused a mistake: the pattern that was missed, `hunch flag`, `wrong flag` or `poor guess`."""
    text: str = ""
    steps: list[Step] = []
    """A proof that stands alone: of the move itself, or for a needless guess, of the safe move that was there."""
    position: PositionRecord | None = None
    """The board before the move, when there are steps."""
    pattern: str | None = None
    """The name of the hardest thing to see in those steps that the player had not used before."""
    key_step: int | None = None
    """The id of that step. Null if single clues were enough."""
    sealed: list[str] = []
    """For a guess that no safe move could ever have helped, the squares among which one had to be guessed."""
    targets: list[str] = []
    """The squares that the move is judged by: for a chord, the neighbours that it opened."""
    shown: dict[str, int | str] = {}
    """Each square that changed, as board text. Laid over `start` in order, these give every position."""
    clue: str | None = None
    """What a flag found on its mine, in a puzzle whose mines bear clues."""
    exploded: bool = False
    """Whether it opened a mine."""
    relied_on: list[int] = []
    """The moves that placed the unproven flags which made this one look safe."""
    misled_by: list[int] = []
    """Those of them whose flags were wrong."""
    best: Alternative | None = None
    """The move to compare a guess with: a safe square if there was one, and otherwise the best guess."""
    odds: MoveOdds | None = None
    """The odds before the move. They are left out where a game is too long to keep them all."""
    bayes: Update | None = None
    """How what the move showed changed the odds, where that was asked for."""
    time: float | None = None
    """When it was made, in seconds."""
    pause: float | None = None
    """Seconds since the move before."""

    @property
    def is_mistake(self) -> bool:
        return self.grade != "sound"

    @property
    def uncovers(self) -> bool:
        """Whether it is a probe or a chord, and not the placing or removing of a flag."""
        return self.type in ("probe", "chord")

    @property
    def key_steps(self) -> list[Step]:
        """The hardest new step of its proof, as a list that is empty if single clues were enough."""
        return [step for step in self.steps if step.id == self.key_step]


class GameFinding(Finding):
    """A fault of the game. It has a `line` only in one of our own logs."""

    move: int | None = None


class Luck(Result):
    survival: float = 1.0
    """The chance of living through every guess that was made."""
    expected_mines: float = 0.0
    """The sum of the guesses' risks."""
    mines_hit: int = 0
    """By guesses: a provable mine is no bad luck."""
    undone_deaths: int = 0
    """How often the player hit a mine and took the move back. Those moves are not reviewed."""
    text: str = ""


class Skill(Result):
    proven_share: float | None = None
    """Of the probes and chords after the first."""
    avoidable_risk: float = 0.0
    """The share of its chance of winning that the game's mistakes gave up."""
    text: str = ""


class MissedPattern(Result):
    pattern: str
    moves: list[int]


class Lesson(Result):
    """What some of a game's mistakes came from."""

    name: str
    """A pattern, `hunch flag`, `wrong flag` or `poor guess`."""
    cost: float
    """Its part of the game's cost."""
    moves: list[int]
    text: str = ""


class WastedClick(Result):
    kind: Waste
    square: str | None = None
    """Null off the board."""
    move: int
    """The move that it made or, for an idle click, the next one."""
    time: float | None = None


class Hesitation(Result):
    move: int
    """The move that ended it. The steps are on the board before that move."""
    seconds: float
    text: str
    steps: list[Step] = []
    pattern: str | None = None
    key_step: int | None = None


class Summary(Result):
    headline: str = ""
    deciding_move: int | None = None
    """The fatal move. In a win, the riskiest guess, or else the hardest deduction."""
    deciding_text: str = ""
    verdicts: dict[str, int] = {}
    """How many moves had each verdict."""
    luck: Luck = Field(default_factory=Luck)
    skill: Skill = Field(default_factory=Skill)
    cost: float = 0.0
    """The chance of winning that the mistakes gave up between them, which is at most 1. The lessons share it out."""
    lessons: list[Lesson] = []
    """The causes of the faults, the costliest first."""
    missed_patterns: list[MissedPattern] = []
    bbbv: int | None = None
    """3BV: the fewest clicks that clear the layout without flags, where the layout is known."""
    bbbv_solved: int | None = None
    """How much of the 3BV was done."""
    seconds: float | None = None
    pace_text: str = ""
    """3BV and time, in words."""
    zini: int | None = None
    """An estimate of the fewest clicks that clear the layout with flags and chords."""
    clicks: int | None = None
    """How many clicks there were. Like the mouse's other figures, it is null unless the file records the mouse."""
    left_clicks: int | None = None
    right_clicks: int | None = None
    double_clicks: int | None = None
    wasted_clicks: int | None = None
    wasted: list[WastedClick] = []
    ioe: float | None = None
    """3BV done for each click."""
    path: float | None = None
    """How far the mouse went, in pixels at 16 to a square."""
    clicks_text: str = ""
    hesitations: list[Hesitation] = []
    """The longest pauses, each with the deduction that was there to be seen."""


class Review(Worded):
    """The review of one game."""

    format: Literal[1] = 1
    width: int
    height: int
    mines: int
    """The total of mines."""
    result: Outcome
    summary: Summary = Field(default_factory=Summary)
    consistent: bool = True
    """Whether the game's own reports can all be true. If not, see `findings` and `causes`."""
    findings: list[GameFinding] = []
    """What is wrong with the game's reports. Each finding has its `move`."""
    causes: list[str] = []
    notes: list[str] = []
    source: str | None = None
    played: datetime | None = None
    """When the game was played, if the file says."""
    first_probe: FirstProbe = "safe"
    start: PositionRecord
    """The board before the first move."""
    layout: list[str] | None = None
    """The mines, if the file has them. No probe is judged by these."""
    unknowns: list[str] = []
    """What is true in that layout of the rules' unknowns, such as `liar(C2)`."""
    moves: list[ReviewedMove] = []
    """One for each move that changed the board."""
    log: InstanceOf[GameLog] | None = Field(None, exclude=True, repr=False)
    """The game itself, to try again. It is not stored."""
