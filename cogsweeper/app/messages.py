"""What the browser may ask for. Rules arrive as built-in names or as text, never as a path."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from cogsweeper import limits
from cogsweeper.game.levels import FirstProbe

Word = Annotated[str, Field(max_length=80)]
FileName = Annotated[str, Field(max_length=255)]
RuleText = Annotated[str, Field(max_length=limits.RULE_FILE_BYTES)]
Reasoning = Literal["zero", "binary", "set", "complete"]
Reply = dict[str, Any]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Request(NamedTuple):
    """A handler keeps nothing between calls, so any process can answer any request."""

    message: type[Message]
    handle: Callable[[Any], Reply]


class RuleChoice(Message):
    variants: tuple[Word, ...] = Field((), max_length=limits.RULE_FILES)
    rule_text: RuleText = ""
    rule_name: FileName = "my-rules.yaml"


class NewGame(Message):
    level: Word = "beginner"
    rules: RuleChoice = RuleChoice()
    first_probe: FirstProbe = "safe"
    flood: bool = True
    no_guess: bool = False
    seed: Word = ""
    """Left empty, one is picked at random."""


class Action(Message):
    kind: Literal["look", "probe", "chord", "mark", "sweep", "turn", "undo"]
    """`mark` goes round flag, question mark and nothing; `sweep` probes through flags; `turn` is the agent's."""
    squares: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    question_marks: bool = True
    follows_on: bool = False
    """Counts as part of the turn before it, so that one undo takes back both."""


class AdviceRequest(Message):
    engines: frozenset[Reasoning] = frozenset({"zero", "binary", "set", "complete"})
    recommend: bool = True
    marks_only: bool = False
    """Leaves out the odds and any guess, which some variants take seconds to sample."""


class Question(Message):
    """Why of a `square`, or without one, a hint of this `grade`."""

    square: Word | None = None
    grade: Literal[1, 2, 3] = 1


class Analysis(Message):
    text: str = ""
    data: Base64Bytes | None = None
    """A file's bytes, in place of `text`."""
    name: FileName = ""
    rules: RuleChoice = RuleChoice()
    rule_files: dict[FileName, RuleText] = Field({}, max_length=limits.APP_RULE_FILES)
    """The user's rule files by name. One is in force only if the board names it."""
    mines: int | None = None
    density: float | None = None
    dialect: Word | None = None
    symbols: str | None = Field(None, max_length=400)
    crop: bool = False
    trust_flags: bool = False
    why: Word | None = None
    """Asks only why this square is as it is."""
