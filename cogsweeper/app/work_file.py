"""Checks the file that holds all of a user's work, before the browser imports any of it.

docs/reference/app.md has the format.
"""

import re
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from cogsweeper.api.plain_data import FileName, PlainData, Word
from cogsweeper.api.puzzle_orders import PuzzleOrder
from cogsweeper.api.rule_choices import RuleChoice
from cogsweeper.api.stored_games import StoredGame
from cogsweeper.app.messages import Reply, Request
from cogsweeper.errors import CogsweeperError, InputError

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording

_Entry = TypeVar("_Entry", bound=BaseModel)
_DRAWING_TAGS = {"svg", "g", "title", "path", "rect", "circle", "line", "polygon", "polyline", "text", "tspan"}


def _only_a_drawing(html: str) -> str:
    """The page shows this as it is, so a file must not be able to bring links, forms or styles with it."""
    if not set(re.findall(r"<([A-Za-z][^\s/>]*)", html)) <= _DRAWING_TAGS:
        raise ValueError("this is not the drawing of a board")
    return html


Drawing = Annotated[str, AfterValidator(_only_a_drawing)]
FormFields = dict[str, str | bool]


class Entry(BaseModel):
    """Something in the file. The browser uses it as it is written, so no value is converted to fit."""

    model_config = ConfigDict(alias_generator=to_camel, strict=True, allow_inf_nan=False, defer_build=True)


class ClosedEntry(Entry):
    model_config = ConfigDict(extra="forbid")


class KeptGame(ClosedEntry):
    origin: str = Field(pattern=r"^[0-9a-f]{24}$")
    game: StoredGame
    about: str
    language: Word = "en"
    """That of `about`."""
    result: Literal["unfinished", "won", "lost"]
    squares_left: int | None
    seconds: float = Field(ge=0)
    played_at: float
    notes: list[Word] = []
    """The player's claims about the unknowns, such as `liar(C2)`."""


class AttachedFile(ClosedEntry):
    """The browser has decoded the file's bytes, and sends this in its place."""

    decoded: FileName


class BoardOptions(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    mines: float | None = None
    density: float | None = None
    dialect: str | None = None
    symbols: str | None = None
    crop: bool | None = None
    trust_flags: bool | None = None


class Correction(ClosedEntry):
    at: tuple[float, float]
    cell: str


class ScreenshotReading(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    box: tuple[float, float, float, float]
    unsure: list[str]


class Screenshot(Entry):
    picture: AttachedFile
    size: tuple[int, int]
    rows: list[str] = Field(min_length=1)
    looks: list[list[int]] = Field(min_length=1)
    mines: int | None
    crop: list[str]
    reading: ScreenshotReading
    corrections: list[Correction]
    spread: list[Correction] = []
    """The corrections that were made only because the square looks like one that the user set."""


class Extra(ClosedEntry):
    screenshot: Screenshot


class Board(Entry):
    text: str
    file: AttachedFile | None
    name: str
    options: BoardOptions
    uses_rules: bool | str
    extra: Extra | None
    aliases: dict[str, str] = {}
    notes: list[Word] = []


class BoardWithRules(ClosedEntry):
    board: Board
    open_rules: str | None


class RuleFile(ClosedEntry):
    name: FileName
    text: str


class Replays(ClosedEntry):
    files: list[AttachedFile]
    rules: RuleChoice


class Puzzle(Entry):
    about: str
    name: str
    task: str
    text: str
    layout: str
    board: Drawing
    solved: Drawing
    steps: list[str]


class Puzzles(ClosedEntry):
    puzzles: list[Puzzle]
    sheet: str
    order: PuzzleOrder | None = None
    """The first release did not keep it."""
    language: Word = "en"


class TrainSettings(ClosedEntry):
    topic: Word = ""
    view: Literal["drills", "games"] = "drills"
    reasons: bool = False
    rules: FormFields = Field(default_factory=dict)


class Settings(ClosedEntry):
    play: dict[Literal["settings", "switches"], FormFields]
    generate: dict[Literal["settings"], FormFields]
    train: TrainSettings


class WorkFile(ClosedEntry):
    kind: Literal["cogsweeper-work"]
    format: Literal[1]
    games: list[KeptGame]
    boards: list[BoardWithRules]
    rule_files: list[RuleFile]
    progress: str | None
    """Drill progress as it is exported alone. It is checked as it is merged."""
    replays: Replays
    puzzles: Puzzles | None
    settings: Settings


class Check(PlainData):
    """A piece of the file, which may be too large for one request. Each text is JSON."""

    name: FileName
    outline: str | None = None
    """The file with its games left out."""
    games: tuple[str, ...] = ()
    first: int = 0
    """How many games come before these."""


def check(request: Check, words: "Wording") -> Reply:
    """The games as the browser should store them. An InputError names the first place that is damaged."""
    if request.outline is not None:
        _parsed(WorkFile, request.outline, request.name)
    games = []
    for number, text in enumerate(request.games, request.first + 1):
        kept = _parsed(KeptGame, text, request.name, f"game {number}")
        _require_playable(kept.game, request.name, f"game {number}")
        games.append(kept.model_dump(mode="json", by_alias=True, exclude=None if kept.notes else {"notes"}))
    return {"games": games}


def _parsed(model: type[_Entry], text: str, name: str, *within: str) -> _Entry:
    try:
        return model.model_validate_json(text)
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join([*within, *map(str, first["loc"])])
        raise InputError(f"this export is damaged ({place}: {first['msg'].lower()}).", name) from None


def _require_playable(stored: StoredGame, name: str, place: str) -> None:
    # The site cannot read every kind of replay, and one such game must not bar the rest of the work.
    if stored.source is not None:
        return
    try:
        stored.restored()
    except CogsweeperError as error:
        raise InputError(f"this export is damaged ({place}: {error}).", name) from None


REQUESTS = {"work/check": Request(Check, check)}
