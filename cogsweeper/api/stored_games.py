"""A game as plain data. Its keeper stores it and hands it over with each move, so it outlives any process."""

import secrets
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.board_sources import BoardSource, read_source
from cogsweeper.api.games import game_from, log_in, require_playable
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.rule_choices import RuleChoice, chosen_rules
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import Reading, layout_in
from cogsweeper.formats.writers import write_layout, write_position
from cogsweeper.game.dealer import can_open_an_area, deal
from cogsweeper.game.engine import Dealer, Game
from cogsweeper.game.levels import FirstProbe, TotalError, parse_level
from cogsweeper.game.log import GameLog, MoveType
from cogsweeper.game.playable_totals import offering_a_total
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.solver.effort import random_seed

# The limit is checked before each turn, so the last turn can take a game past it.
_MOST_MOVES = 2 * limits.APP_GAME_MOVES

StoredMove = tuple[MoveType, Word, float | None]
"""Its type, its square, and the time on the clock."""


class NewGame(PlainData):
    """The settings for a deal."""

    level: Word = "beginner"
    rules: RuleChoice = RuleChoice()
    first_probe: FirstProbe = "safe"
    flood: bool = True
    no_guess: bool = False
    seed: Word = ""
    """Left empty, one is picked at random."""

    def offering_a_total(self) -> AbstractContextManager[None]:
        """Within this, a refusal of the settings' total of mines comes to name one that makes a game."""
        return offering_a_total(self.level, chosen_rules(self.rules), self.first_probe)


class UndoneTurn(PlainData):
    """A turn that Undo took back, with what Redo needs to make it again."""

    moves: tuple[StoredMove, ...] = Field(max_length=_MOST_MOVES)
    mines: tuple[Word, ...] | None = Field(None, max_length=limits.APP_GAME_SQUARES)
    """Only if this turn laid them."""
    questions: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    """Only those on the squares that it played."""


class StoredGame(PlainData):
    """It holds the seed and the mines. The assistant is given only the position that it leads to."""

    format: Literal[1] = 1
    settings: NewGame = NewGame()
    seed: Word = ""
    source: BoardSource | None = None
    """The puzzle, layout or log that is being played, in place of a deal."""
    source_moves: int | None = Field(None, ge=0)
    """How many of the log's moves come before the player's own."""
    opened_layout: str | None = None
    """A no-guess deal that starts with squares open, as text, where no first probe could give logic a start."""
    mines: tuple[Word, ...] | None = Field(None, max_length=limits.APP_GAME_SQUARES)
    """The mined squares, and then what is true of any unknowns, such as `liar(C2)`."""
    moves: tuple[StoredMove, ...] = Field((), max_length=_MOST_MOVES)
    turns: tuple[int, ...] = Field((), max_length=_MOST_MOVES)
    """How many moves had been made as each turn began. Undo goes back a turn."""
    questions: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    undone: tuple[UndoneTurn, ...] = Field((), max_length=_MOST_MOVES)
    """The turns that Redo can make again, with the next one last. A new move clears them."""

    @classmethod
    def dealt(cls, settings: NewGame) -> "StoredGame":
        """A game with no move made. Raises InputError for settings under which none can be dealt or played."""
        # The first part of a seed sets the effort of its deal. The rest keeps a player from meeting a board twice.
        seed = settings.seed.strip() or f"{random_seed()} {secrets.token_hex(16)}"
        stored = cls(settings=settings, seed=seed)
        with settings.offering_a_total():
            game = stored.restored()
            require_playable(game)
            _require_openings(game)
        if not settings.no_guess:
            return stored
        from cogsweeper.puzzles.no_guess import no_guess_game

        layout = no_guess_game(game.level, game.rules, seed, settings.first_probe).layout
        if layout is None:
            return stored
        return stored.model_copy(update={"opened_layout": write_layout(layout)})

    def restored(self, language: Language = ENGLISH) -> Game:
        """The game, played again from its first move. Whatever is said about it is in this language."""
        if self.opened_layout:
            game = self._from_source(BoardSource(text=self.opened_layout), language)
        elif self.source is not None:
            game = self._from_source(self.source, language)
        else:
            game = self._from_settings(language)
        for kind, name, seconds in self.moves:
            game.apply(kind, game.grid.find(name), seconds)
        return game

    def log_text(self, clock: float = 0) -> str:
        """The game's log. It ends with the mines and the time on the clock, so that the same game can be resumed."""
        log = self.restored().log(with_layout=True)
        if log.end is not None and log.end.result == "unfinished" and clock:
            log.end.time = clock
        return log.text()

    def text_for_study(self) -> str:
        """The log of a game that is over, or else its position as board text. Each holds its own rules."""
        game = self.restored()
        return game.log().text() if game.is_over else write_position(game.position)

    def before_last_turn(self) -> "StoredGame":
        """The game with its last turn taken back. At the start of the game, that is the game itself."""
        if not self.turns:
            return self
        turn_start = self.turns[-1]
        kept = self.moves[:turn_start]
        taken_back = self.moves[turn_start:]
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

    def after_undone_turn(self) -> "StoredGame":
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

    def saved_log(self) -> GameLog | None:
        """The log that this game goes on from, if it was taken up from one."""
        return None if self.source is None else log_in(_playable_reading(self.source.model_dump_json(), ENGLISH))

    def _from_source(self, source: BoardSource, language: Language) -> Game:
        reading = _playable_reading(source.model_dump_json(), language)
        game = game_from(reading, self.source_moves)
        _require_room(game.grid.size)
        return game

    def _from_settings(self, language: Language) -> Game:
        settings = self.settings
        level = parse_level(settings.level)
        _require_room(level.width * level.height)
        rules = chosen_rules(settings.rules, language)
        return Game(level, rules, self.seed, settings.first_probe, flood=settings.flood, dealer=self._dealer())

    def _dealer(self) -> Dealer:
        """What lays the mines at the first probe. Once they are stored, it lays the same ones without dealing."""
        mines = self.mines
        if mines is not None:
            return lambda start, *_: frozenset(map(start.geometry.index_of, mines))
        if not self.settings.no_guess:
            return deal
        from cogsweeper.puzzles.no_guess import deal_no_guess

        return deal_no_guess


@lru_cache(maxsize=4)
def _playable_reading(source_json: str, language: Language) -> Reading:
    """What a source holds, with a puzzle's solution. It is kept, so that this work is not done at every click."""
    reading, _ = read_source(BoardSource.model_validate_json(source_json), language)
    if isinstance(reading.content, Position):
        return replace(reading, other=layout_in(reading, solve=True))
    return reading


def _require_openings(game: Game) -> None:
    """Refuse a classic board so crowded that a first probe could open an area in a corner, but not in the middle."""
    if game.first_probe == "zero" and game.rules.is_plain and not can_open_an_area(game.start):
        raise TotalError(f"with {game.level.mines} mines, not every first probe can open an area")


def _require_room(squares: int) -> None:
    """Raises InputError if a board of so many squares is too large for the app."""
    if squares > limits.APP_GAME_SQUARES:
        raise InputError(f"a game in the browser has at most {limits.APP_GAME_SQUARES:,} squares")
