"""Playing a stored game, a turn at a time. Each function gives back the game as it is to be stored next."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from cogsweeper import limits
from cogsweeper.agent.autoplay import Agent
from cogsweeper.api.board_sources import BoardSource
from cogsweeper.api.games import mines_are_redealt
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.stored_games import NewGame, StoredGame
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.rulebook.language import Language
from cogsweeper.rulebook.statement import statement_of
from cogsweeper.trace.guess import Guess


class Action(PlainData):
    kind: Literal["look", "probe", "chord", "mark", "sweep", "turn", "undo"]
    """`mark` goes round flag, question mark and nothing; `sweep` probes through flags; `turn` is the agent's."""
    squares: tuple[Word, ...] = Field((), max_length=limits.APP_GAME_SQUARES)
    question_marks: bool = True
    follows_on: bool = False
    """Counts as part of the turn before it, so that one undo takes back both."""


@dataclass(frozen=True)
class GameState:
    """How a game stands. Its properties give only what the player may see."""

    stored: StoredGame
    game: Game
    clock: float = 0
    """The seconds on the player's clock when the action was asked for."""
    guess: Guess | None = None
    """The guess that the agent has just made."""

    @property
    def position(self) -> Position:
        """The position, with the player's question marks."""
        marked = _still_covered(self.game, self.stored.questions)
        return self.game.position.showing(dict.fromkeys(marked, Mark.QUESTION))

    @property
    def seconds(self) -> float:
        """The time on the clock, which stops at the last move of the game."""
        if self.game.is_over and self.game.moves:
            return self.game.moves[-1].time or 0
        return self.clock

    @property
    def is_started(self) -> bool:
        """Whether the clock has started: at the first probe of a deal, or at any first move in a puzzle or a log."""
        if self.stored.source is None:
            return self.stored.mines is not None
        return bool(self.stored.moves)

    @property
    def mines_left(self) -> int | None:
        """The figure on the mine counter. None for a puzzle that does not tell its total."""
        position = self.game.position
        if self.game.result == "won":
            return 0
        if position.total is None:
            return None
        return position.total - len(position.flags) - len(self.game.start.given_mines)

    @property
    def safe_squares_left(self) -> int | None:
        """None where this would give away a hidden total, or how many squares hold two mines."""
        return self.game.safe_squares_left if self.game.tells_safe_squares else None

    @property
    def shown_unknowns(self) -> list[str]:
        """The names of what is true of the rules' unknowns, once the game is over."""
        if self.game.layout is None or not self.game.is_over:
            return []
        return self.game.grid.names(self.game.layout.chosen)

    @property
    def shown_mines(self) -> list[str] | None:
        """The names of the mines, once the game is over."""
        if self.game.layout is None or not self.game.is_over:
            return None
        return self.game.grid.names(self.game.layout.mines)

    @property
    def has_other_mines(self) -> bool:
        """Whether the game goes on from a log that did not list its mines, so that they were dealt again to fit it."""
        log = self.stored.saved_log()
        return log is not None and mines_are_redealt(log)

    @property
    def has_squares_with_no_number(self) -> bool:
        """Whether some safe squares show nothing when they are probed, as in some puzzles."""
        return bool(self.game.layout and self.game.layout.silent)

    @property
    def rules_in_words(self) -> str:
        """All that a player must be told of the game's variant. It is empty for the classic game."""
        rules = self.game.rules
        return rules.wording.paragraph(statement_of(rules))


def deal(settings: NewGame, language: Language) -> GameState:
    """A new game. Raises InputError for settings under which none can be dealt or played."""
    stored = StoredGame.dealt(settings)
    return GameState(stored, stored.restored(language))


def take_up(source: BoardSource, moves: int | None, language: Language) -> GameState:
    """A puzzle or a layout at its start, or a log after so many of its `moves`. Raises InputError if it is over."""
    stored = StoredGame(source=source, source_moves=moves)
    game = stored.restored(language)
    if game.is_over:
        raise InputError("this game is over; go back to one of its moves to play on from there")
    clock = _time_of_last_move(game)
    log = stored.saved_log()
    if log is not None and log.end is not None and moves is None:
        clock = max(clock, log.end.time or 0)
    return GameState(stored, game, clock)


def act(stored: StoredGame, action: Action, clock: float, language: Language) -> GameState:
    """The game after an action. A move changes nothing once the game is over, and Undo is then refused."""
    game = stored.restored(language)
    if action.kind == "undo":
        if game.is_over:
            raise InputError("the mines have been shown, so a finished game cannot be taken back")
        earlier = stored.before_last_turn()
        return GameState(earlier, earlier.restored(language), clock)
    if action.kind == "look" or game.is_over:
        return GameState(stored, game, clock)
    if len(game.moves) >= limits.APP_GAME_MOVES:
        raise InputError(f"this game has reached the limit of {limits.APP_GAME_MOVES:,} moves")

    moves_before = len(game.moves)
    questions = set(stored.questions)
    guess = None
    # The clock of another tab may be a little ahead of this one's, and a log's times must not go back.
    clock = max(clock, _time_of_last_move(game))
    with stored.settings.offering_a_total() if stored.source is None else nullcontext():
        if action.kind == "turn":
            guess = _agents_turn(game, clock)
        else:
            _players_turn(game, action, questions, clock)
    later = _with_turn(stored, game, moves_before, questions, action.follows_on)
    return GameState(later, game, clock, guess)


def redo(stored: StoredGame, clock: float, language: Language) -> GameState:
    """The game after the turn that was last taken back."""
    later = stored.after_undone_turn()
    return GameState(later, later.restored(language), clock)


def _time_of_last_move(game: Game) -> float:
    return max((move.time or 0 for move in game.moves), default=0)


def _agents_turn(game: Game, clock: float) -> Guess | None:
    """Let the agent make one round of moves, and return its guess if it had to make one."""
    turn = Agent(game.first_probe).play(game, clock)
    if not turn.probe:
        raise InputError("the agent can neither prove a square safe nor find the odds here; the move is yours")
    return turn.guess


def _players_turn(game: Game, action: Action, questions: set[str], clock: float) -> None:
    """Make the action on each of its squares. `questions` names the question marks, and is changed in place."""
    for name in action.squares:
        square = game.grid.find(name)
        match action.kind:
            case "probe" | "chord":
                game.apply(action.kind, square, clock)
            case "sweep":
                game.probe_through_flag(square, clock)
            case "mark":
                _next_mark(game, square, questions, action.question_marks, clock)


def _next_mark(game: Game, square: int, questions: set[str], uses_questions: bool, clock: float) -> None:
    """Take a covered square from nothing to a flag, from a flag to a question mark, or from that to nothing."""
    name = game.grid.name(square)
    if name in questions:
        questions.remove(name)
    elif game.position.cells[square] is Mark.FLAG:
        game.apply("unflag", square, clock)
        if uses_questions:
            questions.add(name)
    else:
        game.apply("flag", square, clock)


def _with_turn(stored: StoredGame, game: Game, moves_before: int, questions: set[str], follows_on: bool) -> StoredGame:
    """The stored game with the turn that has just been made in `game`, which had `moves_before` until then.

    `questions` are the squares that bear a question mark. With `follows_on`, the moves join the last turn, so that one
    Undo takes back both.
    """
    new_moves = tuple((move.type, move.square, move.time) for move in game.moves[moves_before:])
    changes: dict[str, object] = {
        "moves": stored.moves + new_moves,
        "questions": tuple(game.grid.names(_still_covered(game, tuple(questions)))),
    }
    if game.layout is not None and stored.source is None:
        changes["mines"] = tuple(game.grid.names(game.layout.all_true))
    if new_moves:
        changes["undone"] = ()
    joins_last_turn = follows_on and bool(stored.turns)
    if new_moves and not joins_last_turn:
        changes["turns"] = (*stored.turns, len(stored.moves))
    return stored.model_copy(update=changes)


def _still_covered(game: Game, names: tuple[str, ...]) -> list[int]:
    """Those of the named squares that are covered and have no flag, in reading order."""
    cells = game.position.cells
    squares = sorted(game.grid.find(name) for name in names)
    return [square for square in squares if cells[square] is Mark.COVERED]
