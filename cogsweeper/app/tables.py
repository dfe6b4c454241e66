"""The games being played. The server keeps each as plain data, which any child process can take up."""

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field

import anyio
from starlette.exceptions import HTTPException

from cogsweeper import limits
from cogsweeper.app.messages import NewGame
from cogsweeper.game.log import MoveType


@dataclass(frozen=True)
class Table:
    """It holds the seed and the mines, so it is never sent to the browser."""

    settings: NewGame
    seed: str
    mines: frozenset[int] | None = None
    moves: tuple[tuple[MoveType, int, float | None], ...] = ()
    questions: frozenset[int] = frozenset()

    @classmethod
    def set_for(cls, settings: NewGame) -> "Table":
        return cls(settings, settings.seed.strip() or secrets.token_hex(16))


@dataclass
class Seat:
    table: Table
    lock: anyio.Lock = field(default_factory=anyio.Lock)
    """Moves are made one at a time."""
    started: float = 0.0

    def seconds(self) -> float:
        """Since the first probe was answered."""
        return 0.0 if self.table.mines is None else round(time.monotonic() - self.started, 2)

    def move_on(self, table: Table) -> None:
        if self.table.mines is None:
            self.started = time.monotonic()
        self.table = table


class Room:
    def __init__(self) -> None:
        self._seats: OrderedDict[str, Seat] = OrderedDict()

    def add(self, table: Table) -> str:
        key = secrets.token_urlsafe(16)
        self._seats[key] = Seat(table)
        while len(self._seats) > limits.APP_GAMES:
            self._seats.popitem(last=False)
        return key

    def find(self, key: str) -> Seat:
        if key not in self._seats:
            kept = f"the app keeps the last {limits.APP_GAMES} games, until it is stopped"
            raise HTTPException(404, f"this game is no longer here: {kept}. Start a new one")
        self._seats.move_to_end(key)
        return self._seats[key]
