"""Bayes' rule applied to each move of a game."""

from collections.abc import Mapping

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Cell, Mark, parse_cell
from cogsweeper.board.position import Position
from cogsweeper.errors import option
from cogsweeper.game.dealer import kept_clear
from cogsweeper.game.levels import FirstProbe
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.words import Words
from cogsweeper.solver.bayes.tracker import Tracker
from cogsweeper.trace.record import position_of
from cogsweeper.trace.update import Update


class Follower:
    """Is told each move in turn. Flags are only claims, so it never sees them."""

    def __init__(self, start: Position, promise: FirstProbe) -> None:
        self._promise = promise
        self.position = start.showing(dict.fromkeys(start.flags, Mark.COVERED))
        self._tracker = Tracker()

    def follow(self, played: str, shown: Mapping[str, object], explain: bool = True) -> Update | None:
        """None for a move that uncovered nothing."""
        before = self.position
        cells: dict[int, Cell] = {before.geometry.find(name): parse_cell(str(value)) for name, value in shown.items()}
        news = {square: cell for square, cell in cells.items() if cell not in HIDDEN and before.cells[square] in HIDDEN}
        self.position = before.showing(news)
        if not news:
            return None
        # What the game promised about the first probe was known before it.
        promised, self._promise = kept_clear(before, before.geometry.find(played), self._promise), "any"
        clear = {square: Mark.BLANK for square in promised if news.get(square, Mark.MINE) is not Mark.MINE}
        return self._tracker.update(before.showing(clear), news) if explain else None


def add_updates(review: Review, only: int | None = None) -> None:
    """Give each move its update, or `only` the move with this number."""
    follower = Follower(position_of(review.start), review.first_probe)
    affordable = limits.UPDATE_SQUARES // (review.width * review.height)
    for move in review.moves:
        move.bayes = follower.follow(
            move.square, move.shown, move.number == only if only else move.number <= affordable
        )
    if not only and len(review.moves) > affordable:
        words = Words(follower.position.rules)
        review.notes.append(words.say("note.bayes", move=f"{affordable:,}", option=option("move")))
