"""Bayes' rule for one move, in the terminal."""

from cogsweeper.game.engine import Game
from cogsweeper.reviewing.bayes_updates import Follower
from cogsweeper.rulebook.wording import Wording
from cogsweeper.solver.bayes.update_words import fine_percent
from cogsweeper.terminal.output import table, wrapped
from cogsweeper.trace.update import Shift, Update

_ROWS = 6
_SQUARES_NAMED = 3
_COLUMNS = ("squares", "prior", "if_mine", "if_safe", "posterior", "why")


def update_lines(update: Update, words: Wording) -> list[str]:
    """How a move changed the odds: in a few sentences, and then as a table of the largest shifts."""
    lead = "  " + words.say("update.lead")
    lines = wrapped(update.text, lead=lead)
    if not update.shifts:
        return lines
    # The shift that reaches most squares is usually small, but it is the one that a blind guess depends on.
    widest = max(update.shifts, key=lambda shift: len(shift.squares))
    shown = [shift for place, shift in enumerate(update.shifts) if place < _ROWS - 1 or shift is widest]
    headings = [words.say(f"update.column.{column}") for column in _COLUMNS]
    lines += table(headings, (_row(shift, words) for shift in shown), "lrrrrl", indent=2)
    others = sum(len(shift.squares) for shift in update.shifts) - sum(len(shift.squares) for shift in shown)
    closing = [words.plural("update.more_squares", others)] if others else []
    if update.recounted or update.kept:
        closing.append(words.plural("update.recounted", update.recounted, kept=words.digits(update.kept)))
    if closing:
        lines += wrapped(words.paragraph(closing), lead=" " * len(lead))
    return lines


def _row(shift: Shift, words: Wording) -> list[str]:
    """A shift's cells: its squares, their prior, the two likelihoods, their posterior, and why they moved."""
    squares = " ".join(shift.squares)
    if len(shift.squares) > _SQUARES_NAMED:
        squares = words.plural("update.and_others", len(shift.squares) - 1, square=shift.squares[0])
    likelihoods = [fine_percent(shift.if_mine, words), fine_percent(shift.if_safe, words)]
    return [squares, words.percent(shift.prior), *likelihoods, words.percent(shift.posterior), shift.why]


class Commentary:
    """Keeps up with a game in play, undone moves included."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._catch_up()

    def _catch_up(self) -> None:
        """Start again from the beginning of the game, and follow all its moves so far without telling them."""
        self._follower = Follower(self.game.start, self.game.first_probe)
        self._told = 0
        self.updates(explain=False)

    def updates(self, explain: bool = True) -> list[Update]:
        """The updates of the odds for the moves made since the last call."""
        if len(self.game.moves) < self._told:
            self._catch_up()
        moves = self.game.moves[self._told :]
        self._told = len(self.game.moves)
        return [update for move in moves if (update := self._follower.follow(move.square, move.shown or {}, explain))]

    def lines(self) -> list[str]:
        """The terminal's lines for the moves made since the last call."""
        return [line for update in self.updates() for line in update_lines(update, self.game.rules.wording)]
