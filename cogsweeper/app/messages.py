"""What the browser may ask for. Rules arrive as built-in names or as text, never as a path."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from cogsweeper import limits
from cogsweeper.game.levels import FirstProbe

Word = Annotated[str, Field(max_length=80)]
Engine = Literal["zero", "binary", "set", "complete"]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class RuleChoice(Message):
    variants: tuple[Word, ...] = Field((), max_length=limits.RULE_FILES)
    rule_text: str = Field("", max_length=limits.RULE_FILE_BYTES)


class NewGame(Message):
    level: Word = "beginner"
    rules: RuleChoice = RuleChoice()
    first_probe: FirstProbe = "safe"
    flood: bool = True
    no_guess: bool = False
    seed: Word = ""
    """Left empty, the server picks one and keeps it to itself."""


class Action(Message):
    kind: Literal["look", "probe", "chord", "mark", "sweep", "turn", "undo"]
    """`mark` goes round flag, question mark and nothing; `sweep` probes through flags; `turn` is the agent's."""
    squares: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    question_marks: bool = True


class AdviceRequest(Message):
    engines: frozenset[Engine] = frozenset({"zero", "binary", "set", "complete"})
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
    name: str = Field("", max_length=255)
    rules: RuleChoice = RuleChoice()
    mines: int | None = None
    density: float | None = None
    dialect: Word | None = None
    crop: bool = False
    trust_flags: bool = False
    why: Word | None = None
    """Asks only why this square is as it is."""
