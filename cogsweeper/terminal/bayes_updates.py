"""Bayes' rule for one move, in the terminal."""

from cogsweeper.api.assistant_in_play import OddsFollower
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


def commentary_lines(follower: OddsFollower) -> list[str]:
    """How the moves since the follower was last asked have changed the odds, as lines for the terminal."""
    words = follower.game.rules.wording
    return [line for update in follower.updates() for line in update_lines(update, words)]
