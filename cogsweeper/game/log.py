"""The game log: JSON Lines that record what a player did and what the game reported."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Literal, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, StrictInt, field_serializer

from cogsweeper.board.cells import Cell, Mark, cell_text, parse_cell
from cogsweeper.board.geometry import Grid, make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted
from cogsweeper.game.levels import FirstProbe
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.record import ClueRecord, clue_records, dump_variant, with_clues

MoveType = Literal["probe", "flag", "unflag", "chord"]
Outcome = Literal["won", "lost", "unfinished"]
WonBy = Literal["uncovering", "flagging", "both", "either"]


class LogLine(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    def json_line(self) -> str:
        return json.dumps(self.model_dump(mode="json", exclude_none=True))


class Header(LogLine):
    """The line that starts a game in a log."""

    type: Literal["game"] = "game"
    format: Literal[1] = 1
    width: StrictInt
    """The number of columns."""
    height: StrictInt
    """The number of rows."""
    mines: StrictInt = Field(ge=0)
    """The total of mines."""
    rules: list[str] = []
    """Variants, by name or by path from the log."""
    first_probe: FirstProbe = "safe"
    """What the game promises: that the first probe is `safe`, that it shows a `zero`, or with `any`, nothing."""
    flood: bool = True
    """Whether a 0 opens its neighbours. It is ignored where a 0 proves nothing, as under `liar`."""
    takes: list[MoveType] | None = None
    """The moves that the engine takes, which the bot then uses. Every engine takes a probe."""
    won_by: WonBy | None = None
    """What wins: `uncovering` every safe square (the default), `flagging` the mines and nothing else, `both` or
    `either`."""
    lockstep: bool | None = None
    """Whether the game waits for the bot's answer even to a report that ends it."""
    holes: list[str] | None = None
    """The squares that the board lacks."""
    variants: list[VariantSpec] | None = None
    """The rules written out, when they are not all built in."""
    tells_total: Literal[False] | None = None
    """False where the player is not told `mines`."""
    opened: dict[str, StrictInt | str] | None = None
    """In a puzzle, the squares that show from the start."""
    clues: list[ClueRecord] | None = None
    """In a puzzle, the clues on regions and on covered squares."""
    played: datetime | None = None
    """When the game began, in ISO 8601."""
    undone_deaths: StrictInt | None = Field(default=None, ge=0)
    """How often the player hit a mine and took the move back. Those moves are not in the log."""

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec] | None) -> list[dict[str, Any]] | None:
        return None if variants is None else [dump_variant(variant) for variant in variants]

    @classmethod
    def of(cls, start: Position, mines: int, first_probe: FirstProbe, flood: bool) -> "Header":
        """The header of a game that begins at `start`. Rules that are not built in are written out in it."""
        grid = start.geometry.grid("a game")
        rules = start.rules
        is_custom = any(not source.built_in and source.file.changes_game for source in rules.sources)
        opened = sorted(start.uncovered | start.given_mines)
        return cls(
            width=grid.width,
            height=grid.height,
            mines=mines,
            rules=rules.names,
            first_probe=first_probe,
            flood=flood,
            holes=grid.names(grid.holes) or None,
            variants=rules.variants if is_custom else None,
            tells_total=False if start.total is None else None,
            opened={grid.name(square): shown_value(start.cells[square]) for square in opened} or None,
            clues=clue_records(start) or None,
        )

    @property
    def moves_taken(self) -> set[MoveType]:
        """The types of move that a player may send: those that the engine names, and those that a win needs."""
        moves: set[MoveType] = {"probe", *(self.takes or ())}
        if self.won_by in ("flagging", "both"):
            moves.add("flag")
        return moves

    def with_total(self, mines: int | None) -> "Header":
        """The same header with this number of mines, or unchanged for None."""
        return self if mines is None else self.model_copy(update={"mines": mines})

    def rulebook(self, folder: Path | None = None) -> Rulebook:
        """The game's rules. Paths in `rules` are followed only when a `folder` is given."""
        # With no origin of their own, a fault in the variants is placed in the log's file by whoever read that.
        return Rulebook.of_variants(self.variants, "") if self.variants else load_rules(self.rules, folder)

    def start(self, rules: Rulebook) -> Position:
        """The position before the first move."""
        whole = Grid(self.width, self.height)
        grid = make_grid(self.width, self.height, rules, map(whole.find, self.holes or ()))
        start = Position.untouched(grid, None if self.tells_total is False else self.mines, rules)
        if self.opened:
            start = start.showing({grid.find(name): _reported_cell(name, value) for name, value in self.opened.items()})
        return with_clues(start, self.clues or ())


class Move(LogLine):
    """One move, with what the game showed for it."""

    type: MoveType
    square: str
    """A name such as `C4`, or `[x, y]` from 0."""
    time: float | None = None
    """When the move was made, in seconds."""
    shown: dict[str, StrictInt | str | list[StrictInt]] | None = None
    """For a probe or a chord, what the game reported."""
    clue: str | None = None
    """For a flag in a puzzle, the number that its mine turned out to bear."""

    def answers(self, request: "Move") -> bool:
        """Whether this is the game's report for `request`: the same probe or chord, which had shown nothing yet."""
        is_request = request.type in ("probe", "chord") and request.shown is None
        return is_request and (self.type, self.square.upper()) == (request.type, request.square.upper())

    def reports(self, grid: Grid) -> dict[int, Cell]:
        """What the game showed, by square."""
        return {grid.find(name): _reported_cell(name, value) for name, value in (self.shown or {}).items()}


class IdleClick(LogLine):
    """A click that changed nothing."""

    button: Literal["left", "right", "double"]
    square: str | None = None
    """None if it was off the board."""
    after: int = Field(ge=0)
    """How many moves were made before it."""
    time: float | None = None


class Mouse(LogLine):
    """How the player used the mouse: the clicks of each kind, and the length of its path."""

    left: int = Field(ge=0)
    right: int = Field(ge=0)
    double: int = Field(ge=0)
    path: float | None = None
    """In pixels, at 16 to a square."""
    idle: list[IdleClick] = []


class End(LogLine):
    """The line that closes a game in a log, with its result and perhaps its mines."""

    type: Literal["end"] = "end"
    result: Outcome
    time: float | None = None
    """When the game ended, in seconds."""
    mines: list[str] | None = None
    """Every mine. It lets each number be checked. Under `double`, a square may be listed twice."""
    unknowns: list[str] | None = None
    """What was true of the rules' unknowns, such as `liar(C2)` or `number(A)=3`. What it leaves out is worked out."""
    silent: list[str] | None = None
    """In a puzzle, the safe squares that show no number."""
    kinds: dict[str, str] | None = None
    """In a puzzle, the squares whose clue is of a named kind."""
    mouse: Mouse | None = None
    """The `left`, `right` and `double` clicks, the `path` in pixels, and the `idle` clicks."""


@dataclass
class GameLog:
    """One game as a log records it."""

    header: Header
    moves: list[Move] = field(default_factory=list)
    end: End | None = None
    lines: list[int] = field(default_factory=list, compare=False)
    """Where the header, each move and the end stand in their file. Empty for a game that no log file holds."""
    error: InputError | None = field(default=None, compare=False)
    """What was wrong with the line after the last one."""

    @property
    def line(self) -> int:
        """The line of its file at which the game starts."""
        return self.lines[0] if self.lines else 1

    @property
    def entries(self) -> list[tuple[int, Move | End]]:
        """The moves and the end, each with its line: in its file, or else in `text`."""
        entries: list[Move | End] = [*self.moves]
        if self.end:
            entries.append(self.end)
        numbers = self.lines[1:] or count(2)
        return list(zip(numbers, entries, strict=False))

    def add(self, line: int, entry: Move | End) -> None:
        """Adds the move or the end that stands at this line. Raises InputError if the game has ended already.

        A probe without `shown` is a request, as a bot writes it, and the game's answer takes its place.
        """
        if self.end:
            raise InputError('this follows the end of the game; a new one starts with a line of type "game"')
        if isinstance(entry, End):
            self.end = entry
        elif self.moves and entry.answers(self.moves[-1]):
            self.moves[-1] = entry
            self.lines.pop()
        else:
            self.moves.append(entry)
        self.lines.append(line)

    def before(self, line: int, error: InputError | None = None) -> "GameLog":
        """A copy of the game with only the entries before `line`. `error` says what is wrong with that line."""
        kept = GameLog(self.header, lines=[self.line], error=error and InputError(error.cause, line=line))
        for number, entry in self.entries:
            if number < line:
                kept.add(number, entry)
        return kept

    def text(self) -> str:
        return "".join(line.json_line() + "\n" for line in (self.header, *self.moves, self.end) if line)


def shown_value(cell: Cell) -> int | str:
    """A cell as a log writes it: a plain number as it is, and anything else as its text."""
    return cell if isinstance(cell, int) else cell_text(cell)


def _reported_cell(name: str, value: int | str | list[int]) -> Cell:
    """The cell for a value that a log reports at the square `name`. Raises InputError if no game could show it."""
    if isinstance(value, int) and 0 <= value <= 8:
        return value
    if isinstance(value, list):
        text = ",".join(map(str, value)) or "0"
    else:
        text = str(value)
    cell = parse_cell(text)
    if cell in (Mark.FLAG, Mark.QUESTION, Mark.HOLE):
        raise InputError(f'shown.{name}: a game reports a number, "*" or "#", not {quoted(value)}')
    return cell


@runtime_checkable
class Logged(Protocol):
    """A game that can give its log."""

    def log(self) -> GameLog: ...
