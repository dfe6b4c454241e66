"""A game as plain data. The browser stores it and sends it with each request, so it outlives any process."""

import secrets
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.games import game_from, require_playable
from cogsweeper.app.messages import Analysis, Message, NewGame, Word
from cogsweeper.app.rules import references_of
from cogsweeper.app.sources import read
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import Reading, layout_in
from cogsweeper.formats.writers import write_layout
from cogsweeper.game.dealer import deal
from cogsweeper.game.engine import Dealer, Game
from cogsweeper.game.levels import parse_level
from cogsweeper.game.log import MoveType
from cogsweeper.rulebook.loader import load_rules

SavedMove = tuple[MoveType, Word, float | None]
"""Its type, its square, and the time on the clock."""


class UndoneTurn(Message):
    """A turn that Undo took back, with what Redo needs to make it again."""

    moves: tuple[SavedMove, ...] = Field(max_length=2 * limits.APP_GAME_MOVES)
    mines: tuple[Word, ...] | None = Field(None, max_length=limits.APP_GAME_SQUARES)
    """Only if this turn laid them."""
    questions: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    """Only those on the squares that it played."""


class SavedGame(Message):
    """It holds the seed and the mines. The assistant is given only the position that it leads to."""

    format: Literal[1] = 1
    settings: NewGame = NewGame()
    seed: Word = ""
    source: Analysis | None = None
    """The puzzle, layout or log that is being played, in place of a deal."""
    source_moves: int | None = Field(None, ge=0)
    """How many of the log's moves come before the player's own."""
    opened_layout: str | None = None
    """A no-guess deal that starts with squares open, as text, where no first probe could give logic a start."""
    mines: tuple[Word, ...] | None = Field(None, max_length=limits.APP_GAME_SQUARES)
    moves: tuple[SavedMove, ...] = Field((), max_length=2 * limits.APP_GAME_MOVES)
    turns: tuple[int, ...] = Field((), max_length=2 * limits.APP_GAME_MOVES)
    """How many moves had been made as each turn began. Undo goes back a turn."""
    questions: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    undone: tuple[UndoneTurn, ...] = Field((), max_length=2 * limits.APP_GAME_MOVES)
    """The turns that Redo can make again, with the next one last. A new move clears them."""

    @classmethod
    def dealt(cls, settings: NewGame) -> "SavedGame":
        saved = cls(settings=settings, seed=settings.seed.strip() or secrets.token_hex(16))
        game = saved.game()
        require_playable(game)
        if not settings.no_guess:
            return saved
        from cogsweeper.puzzles.no_guess import no_guess_game

        layout = no_guess_game(game.level, game.rules, saved.seed, settings.first_probe).layout
        return saved.model_copy(update={"opened_layout": layout and write_layout(layout)})

    def game(self) -> Game:
        """The game, played again from its first move."""
        source = Analysis(text=self.opened_layout) if self.opened_layout else self.source
        game = self._from_settings() if source is None else self._from_source(source)
        for kind, name, seconds in self.moves:
            game.apply(kind, game.grid.find(name), seconds)
        return game

    def before_last_turn(self) -> "SavedGame":
        """The game with its last turn taken back. At the start of the game, that is the game itself."""
        if not self.turns:
            return self
        kept, taken_back = self.moves[: self.turns[-1]], self.moves[self.turns[-1] :]
        # The mines are laid at the first probe, so that another first probe is as safe as this one was.
        keeps_mines = any(kind == "probe" for kind, _, _ in kept)
        played = {square for _, square, _ in taken_back}
        turn = UndoneTurn(
            moves=taken_back,
            mines=None if keeps_mines else self.mines,
            questions=tuple(square for square in self.questions if square in played),
        )
        changes = {
            "moves": kept,
            "turns": self.turns[:-1],
            "mines": self.mines if keeps_mines else None,
            "questions": tuple(square for square in self.questions if square not in played),
            "undone": (*self.undone, turn),
        }
        return self.model_copy(update=changes)

    def after_undone_turn(self) -> "SavedGame":
        """The game with the turn that was last taken back made again. With no such turn, that is the game itself."""
        if not self.undone:
            return self
        turn = self.undone[-1]
        changes = {
            "moves": self.moves + turn.moves,
            "turns": (*self.turns, len(self.moves)),
            "mines": self.mines if turn.mines is None else turn.mines,
            "questions": self.questions + turn.questions,
            "undone": self.undone[:-1],
        }
        return self.model_copy(update=changes)

    def _from_source(self, source: Analysis) -> Game:
        game = game_from(_playable(source.model_dump_json()), self.source_moves)
        _require_room(game.grid.size)
        return game

    def _from_settings(self) -> Game:
        settings, level = self.settings, parse_level(self.settings.level)
        _require_room(level.width * level.height)
        rules = load_rules(references_of(settings.rules), folder=None)
        return Game(level, rules, self.seed, settings.first_probe, flood=settings.flood, dealer=self._dealer())

    def _dealer(self) -> Dealer:
        mines = self.mines
        if mines is not None:
            return lambda start, *_: frozenset(map(start.geometry.find, mines))
        if not self.settings.no_guess:
            return deal
        from cogsweeper.puzzles.no_guess import deal_no_guess

        return deal_no_guess


@lru_cache(maxsize=4)
def _playable(source: str) -> Reading:
    """Kept, so that a replay is not parsed, nor a puzzle solved, at every click."""
    reading = read(Analysis.model_validate_json(source))[0]
    if isinstance(reading.content, Position):
        return replace(reading, other=layout_in(reading, solve=True))
    return reading


def _require_room(squares: int) -> None:
    if squares > limits.APP_GAME_SQUARES:
        raise InputError(f"a game in the browser has at most {limits.APP_GAME_SQUARES:,} squares")
