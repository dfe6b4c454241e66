"""The review of a game, as `replay --json` prints it and its page draws it."""

# ruff: noqa: RUF012  (pydantic copies defaults)

from typing import Literal

from pydantic import Field

from cogsweeper.game.log import MoveType, Outcome
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.report import Finding
from cogsweeper.trace.result import Result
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
MISTAKES: frozenset[Verdict] = frozenset({"needless_guess", "proven_mine", "wrong_flag"})
GUESSES: frozenset[Verdict] = frozenset({"forced_guess", "needless_guess"})


class MoveOdds(Result):
    """Each covered square's chance of a mine before a move, to four places. Only a certainty is 0 or 1."""

    squares: dict[str, float] = {}
    elsewhere: float | None = None
    """The chance for every covered square that is not listed."""
    error: float | None = None
    """For an estimate, a 95% bound."""


class Alternative(Result):
    """The move to compare a guess with: a safe square if there was one, else the agent's own guess."""

    square: str
    mine_probability: float
    text: str = ""


class ReviewedMove(Result):
    number: int
    """From 1."""
    type: MoveType
    square: str
    verdict: Verdict
    mine_probability: float | None = None
    """Before the move. For a chord, the chance that it opens any mine."""
    text: str = ""
    steps: list[Step] = []
    """A proof that stands alone: of the move itself, or for a needless guess, of the safe move that was there."""
    position: PositionRecord | None = None
    """The board before the move, when there are steps."""
    pattern: str | None = None
    """The name of the hardest thing to see in those steps."""
    targets: list[str] = []
    """The squares that the move is judged by: for a chord, the neighbours that it opened."""
    shown: dict[str, int | str] = {}
    """Each square that changed, as board text. Laid over `Review.start` in order, these give every position."""
    exploded: bool = False
    misled_by: list[int] = []
    """For a chord, the moves that placed the wrong flags which it relied on."""
    best: Alternative | None = None
    odds: MoveOdds | None = None
    """Left out where a game is too long to keep odds for every move."""
    bayes: Update | None = None
    """How what the move showed changed the odds, where that was asked for."""
    time: float | None = None
    pause: float | None = None
    """Seconds since the move before."""

    @property
    def is_mistake(self) -> bool:
        return self.verdict in MISTAKES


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
    text: str = ""


class Skill(Result):
    proven_share: float | None = None
    """Of the probes and chords after the first."""
    avoidable_risk: float = 0.0
    """The chance of losing to risks that the best move would not have run."""
    text: str = ""


class MissedPattern(Result):
    pattern: str
    moves: list[int]


class Hesitation(Result):
    move: int
    """The move that ended it. The steps are on the board before that move."""
    seconds: float
    text: str
    steps: list[Step] = []


class Summary(Result):
    headline: str = ""
    deciding_move: int | None = None
    deciding_text: str = ""
    verdicts: dict[str, int] = {}
    """How many moves had each verdict."""
    luck: Luck = Field(default_factory=Luck)
    skill: Skill = Field(default_factory=Skill)
    missed_patterns: list[MissedPattern] = []
    bbbv: int | None = None
    """The fewest clicks that clear the layout without flags, where the layout is known."""
    bbbv_solved: int | None = None
    seconds: float | None = None
    pace_text: str = ""
    """3BV and time, in words."""
    hesitations: list[Hesitation] = []


class Review(Result):
    format: Literal[1] = 1
    width: int
    height: int
    mines: int
    result: Outcome
    summary: Summary = Field(default_factory=Summary)
    consistent: bool = True
    """Whether the game's own reports can all be true."""
    findings: list[GameFinding] = []
    causes: list[str] = []
    notes: list[str] = []
    source: str | None = None
    start: PositionRecord
    """The board before the first move."""
    layout: list[str] | None = None
    """The mines, if the file has them. No probe is judged by these."""
    moves: list[ReviewedMove] = []
