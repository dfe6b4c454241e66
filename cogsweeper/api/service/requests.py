"""The requests of the service. Each holds a board as text, and a public function's other arguments by name."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, Base64Bytes, ConfigDict, Field, model_validator

from cogsweeper import limits
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.rule_choices import RuleText, parsed_rule_file
from cogsweeper.board.position import Position
from cogsweeper.formats.read_any import Reading, ReadOptions, position_in, read_data, read_text
from cogsweeper.game.levels import FirstProbe
from cogsweeper.rulebook.language import Language, built_in_language
from cogsweeper.rulebook.loader import Reference
from cogsweeper.rulecheck.soundness import require_sound

Square = Annotated[Word | tuple[int, int], Field(description="A name such as C4, or [x, y] from 0. A1 is top left.")]
Engine = Literal["zero", "binary", "set", "rules", "complete"]
NO_FILES = ReadOptions(folder=None)
"""Under these options nothing that a request or its board names is looked for on disk."""

_BOARD = (
    "Board text: an optional line `mines: N`, then one line a row, with # for a covered square, F for a flag, "
    "and the number that each uncovered square shows, 0 included. Other programs' text formats are read too."
)
_RULES = "Variants by name, such as quad or knight, or whole rule files as YAML text. Never a path."


class Request(PlainData):
    # FastAPI draws a warning from pydantic for a model that is built only when it is first used.
    model_config = ConfigDict(defer_build=False)


class _RulesRequest(Request):
    """A request that may choose rules and a language."""

    rules: RuleText | Annotated[tuple[RuleText, ...], Field(max_length=limits.RULE_FILES)] = Field(
        (), description=_RULES
    )
    language: Word = Field("en", description="The language of the sentences: en or zh.")

    def references(self) -> Iterator[Reference]:
        """Each of the rules as a name, or as a parsed file if it is YAML, which no name can pass for."""
        texts = [self.rules] if isinstance(self.rules, str) else self.rules
        for number, text in enumerate(texts, 1):
            if ":" in text:
                yield parsed_rule_file(f"rules {number}", text)
            elif text.strip():
                yield text

    def chosen_language(self) -> Language:
        """Raises InputError for any but a built-in language, since another would be a path."""
        return built_in_language(self.language)


class FileRequest(_RulesRequest):
    """A request about a board or a game, which comes as text or as the bytes of a file."""

    board: str | None = Field(None, description=_BOARD)
    image: Base64Bytes | None = Field(
        None, description="In place of `board`: a screenshot, or any other file that can be read, in base64."
    )
    mines: int | None = Field(None, description="The total of mines, flagged ones included. It overrides the board's.")
    symbols: str | None = Field(None, max_length=400, description="What symbols mean, as in `covered=x flag=!`.")
    dialect: Word | None = Field(None, description="The program whose symbols the board uses.")

    @model_validator(mode="after")
    def _has_one_board(self) -> Self:
        if (self.board is None) == (self.image is None):
            raise ValueError("give either `board`, as text, or `image`, in base64")
        return self

    @property
    def content(self) -> bytes:
        return (self.board or "").encode(errors="replace") if self.image is None else self.image

    @property
    def source(self) -> str:
        """What messages call the board."""
        return "board" if self.image is None else "image"

    def options(self, defaults: ReadOptions = NO_FILES) -> ReadOptions:
        """How to read the board: as the request says, and otherwise by the `defaults`."""
        said = {name: getattr(self, name) for name in self.model_fields_set & _READING_OPTIONS}
        if "language" in self.model_fields_set:
            said["language"] = self.chosen_language()
        return replace(defaults, rules=(*defaults.rules, *self.references()), **said)

    def reading(self, options: ReadOptions) -> Reading:
        """What the board holds. Raises InputError if it cannot be read, or if its rules are unsound."""
        reading = (
            read_data(self.content, self.source, options) if self.board is None else read_text(self.board, options)
        )
        require_sound(reading.rules)
        return reading


class PositionRequest(FileRequest):
    """A request about one position."""

    trust_flags: bool = Field(False, description="Take every flag as a mine. Otherwise a flag counts only if proven.")
    crop: bool = Field(False, description="The board is a piece of a larger one.")
    density: float | None = Field(None, description="Each square's chance of a mine, for odds when there is no total.")
    confirm: tuple[Word, ...] = Field((), description="Doubts about a screenshot to take as they were read, or `all`.")

    def position(self, defaults: ReadOptions = NO_FILES) -> Position:
        options = self.options(defaults)
        return position_in(self.reading(options), options)


_READING_OPTIONS = {"mines", "symbols", "dialect", "trust_flags", "crop", "density", "confirm"}


class _ReasoningRequest(PositionRequest):
    engines: frozenset[Engine] | None = Field(None, description="Use only these kinds of reasoning.")
    first_probe: FirstProbe = Field(
        "any", description="What the game promises of the first probe on an untouched board."
    )


class ExplainRequest(_ReasoningRequest):
    noise: float | None = Field(None, description="Each number is wrong with this probability.")


class HintRequest(_ReasoningRequest):
    grade: Literal[1, 2, 3] = Field(1, description="1: is a square safe? 2: where to look. 3: the move and its proof.")


class WhyRequest(_ReasoningRequest):
    square: Square


class Move(Request):
    """A claim about one square, and the reason for it."""

    safe: Square | None = Field(None, description="The square that is claimed to be safe, as in C4 or [x, y] from 0.")
    mine: Square | None = Field(None, description="In place of `safe`: the square that is claimed to be a mine.")
    because: str | tuple[Square, ...] | None = Field(
        None, description="The squares of the numbers that the reason uses, and `total` if it uses the total of mines."
    )


class GradeRequest(PositionRequest, Move):
    pass


class CheckRequest(PositionRequest):
    fairness: bool = Field(False, description="For a log of many games: test whether the mines are dealt evenly.")
    no_guess: bool = Field(False, description="For a layout or a game: test whether logic alone finishes it.")
    first: Square | None = Field(None, description="The first probe on a layout.")


class ReviewRequest(FileRequest):
    board: str | None = Field(
        None,
        validation_alias=AliasChoices("board", "game"),
        description="A saved game as text, such as a game log, or a layout for the agent to play.",
    )
    image: Base64Bytes | None = Field(
        None,
        validation_alias=AliasChoices("replay", "image"),
        description="In place of `board`: a binary replay, such as an AVF file, in base64.",
    )


class VerifyRequest(Request):
    result: dict[str, Any] | str = Field(
        validation_alias=AliasChoices("result", "board"),
        description="An earlier answer that holds steps or findings, as an object or as JSON text.",
    )


class GenerateRequest(_RulesRequest):
    level: Word | None = Field(None, description="A level such as beginner, or WIDTHxHEIGHT/MINES.")
    seed: int | Word | None = Field(None, description="The same seed makes the same board.")
    difficulty: int | Word | None = Field(None, description="Of the hardest step: easy, medium, hard or expert.")
    minimal: bool = Field(False, description="No number can be covered and leave one solution.")
    played: bool = Field(False, description="A puzzle in which probes show more numbers.")
    no_guess: bool = Field(False, description="An ordinary layout that logic finishes from the `first` probe.")
    first: Square | None = Field(None, description="With `no_guess`: the first probe.")
