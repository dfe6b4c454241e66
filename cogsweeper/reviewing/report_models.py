"""The report on many games, as `replay --json` prints it and its page draws it."""

# ruff: noqa: RUF012  (pydantic copies defaults)

from datetime import datetime
from typing import Literal

from cogsweeper.game.log import Outcome
from cogsweeper.reviewing.models import Review
from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.result import Result, Worded
from cogsweeper.trace.steps import Step


class Moment(Result):
    """One move behind a line of the report. The first few of each line carry their board and their proof."""

    game: int
    """From 1, in the order of `games`."""
    move: int
    square: str
    cost: float = 0.0
    charged: float | None = None
    """For a mistake, its part of its game's cost."""
    error: float | None = None
    """A 95% bound on the error of `charged`, where that rests on sampled odds."""
    seconds: float | None = None
    """The pause before it."""
    is_fatal: bool = False
    text: str = ""
    pattern: str | None = None
    best: str | None = None
    position: PositionRecord | None = None
    steps: list[Step] = []
    key_step: int | None = None


class Cause(Result):
    name: str
    """A pattern that was missed, or a habit: `hunch flag`, `wrong flag` or `poor guess`."""
    title: str
    cost: float
    """The sum of what its moves were charged, in games."""
    cost_error: float | None = None
    """A 95% bound on the error of `cost`, where that rests on sampled odds."""
    games_lost: int
    moves: list[Moment]
    """The costliest first."""


class PatternRecord(Result):
    pattern: str
    met: int
    missed: int
    seconds: float | None = None
    """The median pause before the moves that found it."""
    slowest: list[Moment] = []


class GameRow(Result):
    """The figures of one game: a row of the CSV."""

    game: int = 1
    file: str = ""
    played: datetime | None = None
    width: int
    height: int
    mines: int
    result: Outcome
    moves: int
    mistakes: int
    cost: float
    risk: float
    """The chance that any of its moves would hit a mine."""
    costliest: str | None = None
    """The name of its first lesson."""
    seconds: float | None = None
    bbbv: int | None = None
    bbbv_solved: int | None = None
    bbbv_per_second: float | None = None
    zini: int | None = None
    clicks: int | None = None
    wasted_clicks: int | None = None
    ioe: float | None = None
    path: float | None = None
    consistent: bool = True
    cost_error: float | None = None
    """A 95% bound on the error of `cost`, where that rests on sampled odds. It is no column of the CSV."""


class Period(Result):
    """A run of games, in the order of their dates if most have one."""

    label: str
    is_in_order: bool = True
    """False for the games with no date, where the others go by date."""
    games: list[int]
    won: int
    expected_wins: float
    expected_wins_error: float | None = None
    cost: float
    """For each game."""
    cost_error: float | None = None
    bbbv_per_second: float | None = None
    ioe: float | None = None


class GameNote(Result):
    """Something to know about some of the games, such as that the player had seen their layouts before."""

    text: str
    games: list[int]


class Overview(Result):
    headline: str
    games: int
    won: int
    lost: int
    unfinished: int
    expected_wins: float
    """The sum of the finished games' chances of being won, as they were played."""
    expected_wins_error: float | None = None
    """A 95% bound on the error of `expected_wins`, where that rests on sampled or unknown odds."""
    luck_text: str
    cost: float
    """What all the mistakes cost, in games."""
    cost_error: float | None = None
    """A 95% bound on the error of `cost`, where that rests on sampled odds."""
    causes: list[Cause]
    """The lessons, the costliest first. Each of their `moves` has its own `cost` and what it was `charged`."""
    bad_luck: list[Moment]
    """The sound guesses that hit a mine."""
    patterns: list[PatternRecord]
    """How often each pattern was `met` and `missed`."""
    trend: list[Period]
    """The figures for each run of games."""
    trend_text: str = ""
    clicks: int | None = None
    wasted_clicks: int | None = None
    ioe: float | None = None
    clicks_text: str = ""
    notes: list[GameNote] = []
    rows: list[GameRow]
    """The figures of each game, as in the CSV."""


class Skipped(Result):
    file: str
    reason: str
    is_game: bool = True
    """False for a file that only lay among the games, such as a README."""


class Reviews(Worded):
    """The report on many games."""

    format: Literal[1] = 1
    games: list[Review] = []
    """A review of each game, in order."""
    summary: Overview
    skipped: list[Skipped] = []
    """The files that were left out, each with its `reason`. `is_game` tells a damaged game from any other file."""
