"""Bayes' rule applied to each move of a game."""

from collections.abc import Mapping

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Cell, Mark, parse_cell
from cogsweeper.board.position import Position
from cogsweeper.errors import option
from cogsweeper.game.dealer import kept_clear
from cogsweeper.game.levels import FirstProbe
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.retracing import start_of
from cogsweeper.trace.update import Update


class Follower:
    """Is told each move in turn, and says how it changed the odds. Flags are only claims, so it ignores them."""

    def __init__(self, start: Position, promise: FirstProbe) -> None:
        """`promise` is what the game guarantees about the first probe."""
        from cogsweeper.solver.bayes.tracker import Tracker

        self._promise = promise
        self.position = start.showing(dict.fromkeys(start.flags, Mark.COVERED))
        self._tracker = Tracker()

    def follow(self, played: str, shown: Mapping[str, object], explain: bool = True) -> Update | None:
        """Take in a move at the square `played`, and return how the squares that it showed changed the odds.

        None if it uncovered nothing, or is not to be explained.
        """
        before = self.position
        cells: dict[int, Cell] = {before.geometry.find(name): parse_cell(str(value)) for name, value in shown.items()}
        uncovered = {
            square: cell for square, cell in cells.items() if cell not in HIDDEN and before.cells[square] in HIDDEN
        }
        self.position = before.showing(uncovered)
        if not uncovered:
            return None
        # What the game promised about the first probe was known before it, so it belongs to the prior.
        promised = kept_clear(before, before.geometry.find(played), self._promise)
        self._promise = "any"
        if not explain:
            return None
        known_safe = [square for square in promised if square in uncovered and uncovered[square] is not Mark.MINE]
        return self._tracker.update(before.showing(dict.fromkeys(known_safe, Mark.BLANK)), uncovered)


def add_updates(review: Review, only: int | None = None) -> None:
    """Give each move of a review its change of odds by Bayes' rule, or `only` the move with this number."""
    follower = Follower(start_of(review), review.first_probe)
    last_in_budget = limits.UPDATE_SQUARES // (review.width * review.height)
    for move in review.moves:
        is_wanted = move.number == only if only else move.number <= last_in_budget
        move.bayes = follower.follow(move.square, move.shown, is_wanted)
    if not only and len(review.moves) > last_in_budget:
        words = review.wording
        review.notes.append(words.say("review.note.bayes", move=words.digits(last_in_budget), option=option("move")))
