"""A drill, the question that it puts, and the player's progress as it is stored."""

# ruff: noqa: RUF012  (pydantic copies defaults)

import zlib
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import AwareDatetime, Field, field_serializer, model_validator

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Source
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.grade import Grade
from cogsweeper.trace.record import dump_variant
from cogsweeper.trace.result import Result, Worded
from cogsweeper.trace.steps import Step

Goal = Literal["safe", "mine", "guess"]
FIFTY_FIFTY = "50/50"
BEST_GUESS = "best guess"
GUESS_TOPICS = (FIFTY_FIFTY, BEST_GUESS)
"""The topics that are no pattern. They are stored, so they are the same in every language."""
_FSRS_LEARNING = 1
_FSRS_REVIEW = 2


class Drill(Result):
    topic: str
    """The pattern that it needs, or one of `GUESS_TOPICS`."""
    goal: Goal
    rows: list[str]
    """Board text. Every flag is a mine."""
    mines: int | None = Field(None, ge=0)
    origin: str | None = None
    """The player's own game and move, if it comes from one, as `game_names.move_name` writes it."""
    square: str | None = None
    """The square that the player's move was about, where the board has other answers that are no harder."""
    variants: list[VariantSpec] = []
    """Its rules, written out, unless they are the classic ones. Such a drill is never kept in the progress."""
    patterns: list[PatternSpec] = []
    """The player's own patterns, by which its proof is named. A drill that has any is not kept either."""

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec]) -> list[dict[str, Any]]:
        return [dump_variant(variant) for variant in variants]

    @model_validator(mode="after")
    def _is_a_board(self) -> Self:
        """A variant's clues take many forms, so its rows are checked only as they are read."""
        if self.variants:
            return self
        rows = self.rows
        is_rectangle = len(set(map(len, rows))) == 1
        if not is_rectangle or not 0 < len(rows) * len(rows[0]) <= limits.DRILL_SQUARES:
            raise ValueError("the rows do not make a board of a size that can be drilled")
        if not set("".join(rows)) <= set("012345678#F_~"):
            raise ValueError("the rows are not board text")
        if self.square is not None and self.square not in self.position.geometry.names(self.known.covered):
            raise ValueError("the square that the drill is about is not covered")
        return self

    @property
    def key(self) -> int:
        """A checksum of its board, by which a stored drill is known."""
        return zlib.crc32("/".join(self.rows).encode())

    @property
    def is_classic(self) -> bool:
        """Whether it needs no rule file, and so can be kept in the progress."""
        return not (self.variants or self.patterns)

    @property
    def position(self) -> Position:
        """As the player sees it."""
        rules = Rulebook.of_variants(self.variants, "the drill") if self.variants else CLASSIC
        if self.patterns:
            own = Source(RuleFile(name="own patterns", patterns=tuple(self.patterns)), "the drill")
            rules = Rulebook([*rules.sources, own])
        return Position.from_lines(self.rows, self.mines, rules)

    @property
    def trusting_flags(self) -> Position:
        """As the player sees it, and with every flag taken as a mine."""
        return replace(self.position, trust_flags=True)

    @property
    def known(self) -> Position:
        """As reasoning sees it, with the flags as mines."""
        position = self.position
        return position.showing(dict.fromkeys(position.flags, Mark.MINE))


class Hint(Result):
    text: str
    clues: list[str] = []
    part: list[str] = []
    """The squares of the board to look among."""


class Question(Result):
    drill: Drill
    key: int
    """Of the drill before it was turned."""
    title: str
    text: str
    """The `task`, and then the rules unless they are the classic ones."""
    task: str = ""
    lesson: str = ""
    """How to see a pattern that is new to the player."""
    hints: list[Hint]
    """From the slightest."""


class Marking(Result):
    is_right: bool
    text: str
    answers: list[str]
    """The squares that the proof is about."""
    steps: list[Step] = []
    grade: Grade | None = None
    """Of the reason, if the player gave one for a right square."""


class Exercise(Result):
    board: str = ""
    """Board text that stands alone, to hand out."""
    question: Question
    solution: Marking


class Worksheet(Worded):
    format: Literal[1] = 1
    drills: list[Exercise]


class Memory(Result):
    """What the scheduler keeps of one card, in the fields of FSRS."""

    state: Literal[1, 2, 3] = 1
    step: int | None = Field(0, ge=0)
    stability: float | None = Field(None, gt=0, le=1e6)
    difficulty: float | None = Field(None, ge=1, le=10)
    due: AwareDatetime
    last_review: AwareDatetime | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        """Refuse a card that FSRS could not schedule."""
        lacks_step = self.step is None and self.state != _FSRS_REVIEW
        lacks_memory_state = None in (self.stability, self.difficulty) and self.state != _FSRS_LEARNING
        if lacks_step or lacks_memory_state:
            raise ValueError("a card lacks what its state needs")
        return self


class Card(Result):
    """A drill that is to come back."""

    drill: Drill
    memory: Memory
    times_shown: int = Field(0, ge=0)
    was_missed: bool = False
    """The last time."""


class Score(Result):
    tried: int = Field(0, ge=0, le=limits.GAMES)
    solved: int = Field(0, ge=0, le=limits.GAMES)
    """With no hint."""


class Progress(Result):
    format: Literal[1] = 1
    scores: dict[str, Score] = {}
    """By topic, the drills `tried`, and those `solved` with no hint."""
    cards: list[Card] = []
    """The drills that are to come back, each with its FSRS `memory`, `times_shown` and `was_missed`."""
    weaknesses: list[str] = []
    """The topics that cost most in the games last studied."""
