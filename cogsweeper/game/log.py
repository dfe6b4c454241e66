"""The game log: JSON Lines that record what a player did and what the game reported."""

import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError, field_serializer

from cogsweeper import limits
from cogsweeper.board.cells import Cell, Mark, cell_text, parse_cell
from cogsweeper.board.geometry import Grid, make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.game.levels import FirstProbe
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.record import dump_variant

MoveType = Literal["probe", "flag", "unflag", "chord"]
Outcome = Literal["won", "lost", "unfinished"]


class Line(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    def json_line(self) -> str:
        return json.dumps(self.model_dump(mode="json", exclude_none=True))


class Header(Line):
    type: Literal["game"] = "game"
    format: Literal[1] = 1
    width: StrictInt
    height: StrictInt
    mines: StrictInt = Field(ge=0)
    rules: list[str] = []
    first_probe: FirstProbe = "safe"
    flood: bool = True
    holes: list[str] | None = None
    variants: list[VariantSpec] | None = None
    """The rules written out, when they are not all built in."""
    played: datetime | None = None
    """When the game began."""

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec] | None) -> list[dict[str, Any]] | None:
        return None if variants is None else [dump_variant(variant) for variant in variants]

    def rulebook(self, folder: Path | None = None) -> Rulebook:
        """The game's rules. Paths in `rules` are followed only when a `folder` is given."""
        return Rulebook.of_variants(self.variants, "the log") if self.variants else load_rules(self.rules, folder)

    def start(self, rules: Rulebook) -> Position:
        """The position before the first move."""
        whole = Grid(self.width, self.height)
        grid = make_grid(self.width, self.height, rules, map(whole.find, self.holes or ()))
        return Position.untouched(grid, self.mines, rules)


class Move(Line):
    type: MoveType
    square: str
    time: float | None = None
    shown: dict[str, StrictInt | str | list[StrictInt]] | None = None

    def reports(self, grid: Grid) -> dict[int, Cell]:
        """What the game showed, by square."""
        return {grid.find(name): _reported_cell(name, value) for name, value in (self.shown or {}).items()}


class IdleClick(Line):
    """A click that changed nothing."""

    button: Literal["left", "right", "double"]
    square: str | None = None
    """None if it was off the board."""
    after: int = Field(ge=0)
    """How many moves were made before it."""
    time: float | None = None


class Mouse(Line):
    left: int = Field(ge=0)
    right: int = Field(ge=0)
    double: int = Field(ge=0)
    path: float | None = None
    """In pixels, at 16 to a square."""
    idle: list[IdleClick] = []


class End(Line):
    type: Literal["end"] = "end"
    result: Outcome
    time: float | None = None
    mines: list[str] | None = None
    mouse: Mouse | None = None


@dataclass
class GameLog:
    header: Header
    moves: list[Move] = field(default_factory=list)
    end: End | None = None

    def text(self) -> str:
        lines = [self.header, *self.moves, *([self.end] if self.end else [])]
        return "".join(line.json_line() + "\n" for line in lines)


_LINE_TYPES: dict[str, type[Header | Move | End]] = {
    "game": Header,
    "probe": Move,
    "flag": Move,
    "unflag": Move,
    "chord": Move,
    "end": End,
}


def shown_value(cell: Cell) -> int | str:
    return cell if isinstance(cell, int) else cell_text(cell)


def _reported_cell(name: str, value: int | str | list[int]) -> Cell:
    text = (",".join(map(str, value)) or "0") if isinstance(value, list) else str(value)
    cell = parse_cell(text)
    if cell in (Mark.FLAG, Mark.QUESTION, Mark.HOLE):
        raise InputError(f'shown.{name}: a game reports a number, "*" or "#", not {quoted(value)}')
    return cell


def parse_line(text: str) -> Header | Move | End:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        problem = "the line is cut off" if not text.rstrip().endswith("}") else f"{error.msg} at column {error.colno}"
        raise InputError(f"not valid JSON: {problem}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if not isinstance(content, dict) or content.get("type") is None:
        raise InputError(f'each line is an object with a "type", one of {", ".join(_LINE_TYPES)}')
    content = _tidied(content)
    kind = str(content["type"])
    if kind not in _LINE_TYPES:
        raise InputError(
            f'the "type" is one of {", ".join(_LINE_TYPES)}, not {quoted(kind)}.{nearest(kind, _LINE_TYPES)}'
        )
    try:
        return _LINE_TYPES[kind].model_validate(content)
    except ValidationError as failure:
        first = failure.errors()[0]
        key = ".".join(str(part)[:40] for part in first["loc"][:2])
        if first["type"] == "missing":
            raise InputError(f'a line of type "{kind}" needs "{key}"') from None
        wanted = first["msg"].lower().replace("input", "the value")
        raise InputError(f"{key}: {wanted}, but it is {quoted(first['input'])}") from None


def _tidied(content: dict[str, Any]) -> dict[str, Any]:
    """Other languages write null for nothing, [] for an empty object, 3.0 or "3" for 3, and WON for won."""
    tidy = {key: value for key, value in content.items() if value is not None}
    for key in tidy.keys() & {"type", "result", "first_probe"}:
        tidy[key] = tidy[key].strip().lower() if isinstance(tidy[key], str) else tidy[key]
    for key in tidy.keys() & {"format", "width", "height", "mines"}:
        tidy[key] = _whole(tidy[key])
    if tidy.get("shown") == []:
        tidy["shown"] = {}
    if isinstance(tidy.get("shown"), dict):
        tidy["shown"] = {name: _whole(value) for name, value in tidy["shown"].items()}
    return tidy


def _whole(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return int(value) if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value) else value


def line_count(text: str) -> int:
    return text.count("\n") + (not text.endswith("\n"))


def check_length(lines: int) -> None:
    """Called before any line is parsed, since parsing that many takes minutes."""
    if lines > limits.GAME_EVENTS:
        raise InputError(f"the log is longer than the limit of {limits.GAME_EVENTS:,} lines")
