"""Going back over a review: the board before any move, and the game to try again from there."""

from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.log import End, GameLog, Move
from cogsweeper.game.playback import Playback
from cogsweeper.game.resuming import resumed
from cogsweeper.reviewing.models import Review, ReviewedMove
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import position_of


def position_before(review: Review, number: int) -> Position:
    playback = Playback(position_of(review.start))
    for move in review.moves[: number - 1]:
        playback.play(_logged(move))
    return playback.position


def log_of(review: Review) -> GameLog:
    """The moves with the mines. Where the file had none, they are a layout that fits all that the game showed."""
    last = position_before(review, len(review.moves) + 1)
    mines = fitting_layout(last) if review.layout is None else frozenset(map(last.geometry.find, review.layout))
    if mines is None:
        raise InputError("no layout fits what this game showed, so it cannot be played again")
    header = Game.on_layout(Layout(last.geometry, mines, last.rules), review.first_probe, review.flood).log().header
    return GameLog(header, [*map(_logged, review.moves)], End(result="unfinished", mines=last.geometry.names(mines)))


def game_before(review: Review, number: int) -> Game:
    return resumed(log_of(review), position_of(review.start).rules, moves=number - 1)


def _logged(move: ReviewedMove) -> Move:
    shown = {name: value for name, value in move.shown.items() if name != move.square or "flag" not in move.type}
    return Move(type=move.type, square=move.square, shown={**shown} or None)
