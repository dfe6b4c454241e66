"""Games that the server keeps for a script, under `/api/games`. Neither their mines nor their seeds leave it."""

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field

import anyio
from starlette.exceptions import HTTPException

from cogsweeper import limits
from cogsweeper.app.saved_games import SavedGame


@dataclass
class KeptGame:
    saved: SavedGame
    lock: anyio.Lock = field(default_factory=anyio.Lock)
    """Moves are made one at a time."""
    started: float = 0.0

    def seconds(self) -> float:
        """Since the first probe was answered."""
        return 0.0 if self.saved.mines is None else round(time.monotonic() - self.started, 2)

    def move_on(self, saved: SavedGame) -> None:
        if self.saved.mines is None:
            self.started = time.monotonic()
        self.saved = saved


class KeptGames:
    def __init__(self) -> None:
        self._games: OrderedDict[str, KeptGame] = OrderedDict()

    def add(self, saved: SavedGame) -> str:
        key = secrets.token_urlsafe(16)
        self._games[key] = KeptGame(saved)
        while len(self._games) > limits.APP_GAMES:
            self._games.popitem(last=False)
        return key

    def find(self, key: str) -> KeptGame:
        if key not in self._games:
            kept = f"the app keeps the last {limits.APP_GAMES} games, until it is stopped"
            raise HTTPException(404, f"this game is no longer here: {kept}. Start a new one")
        self._games.move_to_end(key)
        return self._games[key]
