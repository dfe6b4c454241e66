"""Bayes' rule for one move, in the terminal."""

from cogsweeper.english import counted, percent
from cogsweeper.game.engine import Game
from cogsweeper.reviewing.bayes_updates import Follower
from cogsweeper.solver.bayes.update_words import fine_percent
from cogsweeper.terminal.output import table, wrapped
from cogsweeper.trace.update import Shift, Update

_ROWS = 6
_LEAD = "  Bayes: "
_HEADING = ("Mine at", "Prior", "If mine", "If safe", "Posterior", "Why")


def update_lines(update: Update) -> list[str]:
    lines, indent = wrapped(update.text, lead=_LEAD), " " * len(_LEAD)
    if not update.shifts:
        return lines
    # The shift that reaches most squares is usually small, but it is the one that a blind guess depends on.
    widest = max(update.shifts, key=lambda shift: len(shift.squares))
    shown = [shift for place, shift in enumerate(update.shifts) if place < _ROWS - 1 or shift is widest]
    lines += table(_HEADING, map(_row, shown), "lrrrrl", indent=2)
    others = sum(len(shift.squares) for shift in update.shifts) - sum(len(shift.squares) for shift in shown)
    closing = [f"{counted(others, 'more square')} moved too."] if others else []
    if update.recounted or update.kept:
        closing.append(f"Recounted {counted(update.recounted, 'square')}; kept the counts of {update.kept:,}.")
    return lines + (wrapped(" ".join(closing), lead=indent) if closing else [])


def _row(shift: Shift) -> tuple[str, ...]:
    names = shift.squares
    squares = " ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1:,} more"
    likelihoods = fine_percent(shift.if_mine), fine_percent(shift.if_safe)
    return squares, percent(shift.prior), *likelihoods, percent(shift.posterior), shift.why


class Commentary:
    """Keeps up with a game in play, undone moves included."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._catch_up()

    def _catch_up(self) -> None:
        self._follower = Follower(self.game.start, self.game.first_probe)
        self._told = 0
        self.updates(explain=False)

    def updates(self, explain: bool = True) -> list[Update]:
        """For the moves made since the last call."""
        if len(self.game.moves) < self._told:
            self._catch_up()
        moves, self._told = self.game.moves[self._told :], len(self.game.moves)
        return [update for move in moves if (update := self._follower.follow(move.square, move.shown or {}, explain))]

    def lines(self) -> list[str]:
        return [line for update in self.updates() for line in update_lines(update)]
