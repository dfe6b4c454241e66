"""Going back over a review: the board before any move, and the game to try again from there."""

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.log import End, GameLog, Move
from cogsweeper.game.playback import Playback
from cogsweeper.game.resuming import resumed
from cogsweeper.game.unknowns import ending_with
from cogsweeper.reviewing.models import Review, ReviewedMove
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import position_of


def start_of(review: Review) -> Position:
    """The position before a reviewed game's first move, in the review's language."""
    return position_of(review.start).in_language(review.language)


def position_before(review: Review, number: int) -> Position:
    """The position just before the move with this number."""
    playback = Playback(start_of(review))
    for move in review.moves[: number - 1]:
        playback.play(_logged(move))
    return playback.position


def log_of(review: Review) -> GameLog:
    """A reviewed game as an unfinished log that ends with its mines, or with mines that fit all that it showed."""
    if review.log is None:
        raise InputError("a review that was stored cannot be played again; open the game's own file")
    end = review.log.end or End(result="unfinished")
    if end.mines is None:
        last = position_before(review, len(review.moves) + 1)
        fitting = fitting_layout(last)
        if fitting is None:
            raise InputError("no layout fits what this game showed, so it cannot be played again")
        found = ending_with(last, fitting)
        end = end.model_copy(update={"mines": found.mines, "unknowns": found.unknowns})
    end = end.model_copy(update={"result": "unfinished", "time": None, "mouse": None})
    return GameLog(review.log.header, [*map(_logged, review.moves)], end)


def game_before(review: Review, number: int) -> Game:
    """The game as it stood just before the move with this number, to play on from there."""
    return resumed(log_of(review), start_of(review).rules, moves=number - 1)


def _logged(move: ReviewedMove) -> Move:
    """A reviewed move as a line of a log, in which a flag is not among the squares that the game showed."""
    shown = dict(move.shown)
    if not move.uncovers:
        shown.pop(move.square, None)
    return Move(type=move.type, square=move.square, time=move.time, shown={**shown} or None, clue=move.clue)
