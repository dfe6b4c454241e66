"""A line of a game log as subjects for the checks: the move, and each square that it reported.

An honest line is cleared by a few of these values, so the others are worked out only on demand.
"""

from functools import cached_property
from typing import Any

from cogsweeper.audit.checklist import BoardValues, Squares
from cogsweeper.audit.evidence import Certainties, ProofValues
from cogsweeper.audit.repairs import number_range
from cogsweeper.audit.reported_game import MoveEffect, NewReport, ReportedGame
from cogsweeper.board.cells import Cell, Mark, cell_text, sum_of
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout


class ReportValues(BoardValues):
    """What a check may ask about one square that a move reported anew."""

    def __init__(self, game: ReportedGame, report: NewReport, line_values: dict[str, Any]) -> None:
        """`line_values` are those that every subject on this line of the log has."""
        super().__init__(game.get_position, **line_values)
        self._report = report
        cell = report.cell
        is_list_of_counts = isinstance(cell, tuple) and not game.reader.spec.value
        self["least"], self["most"] = number_range(game.reader_of(report.square, cell), report.square)
        self["is_number"] = isinstance(cell, int) or is_list_of_counts
        self["number"] = 0 if isinstance(cell, Mark) else sum_of(cell)
        self["was_open"] = report.earlier_cell is not Mark.COVERED

    @property
    def square(self) -> Squares:
        """The square that was reported, as a set, since that is how expressions hold squares."""
        return frozenset({self._report.square})

    @property
    def shows(self) -> str:
        """What the game now says that the square shows."""
        return cell_text(self._report.cell)

    @property
    def showed(self) -> str:
        """What the game said before that the square showed."""
        return cell_text(self._report.earlier_cell)

    @property
    def since(self) -> int:
        """The line of the log that held the earlier report about the square."""
        return self._report.earlier_line


class MoveValues(ProofValues):
    """What a check may ask about one move."""

    def __init__(self, game: ReportedGame, effect: MoveEffect, fits: bool, line_values: dict[str, Any]) -> None:
        """`fits` is False for the move after which no layout fits. `line_values` are common to the whole line."""
        self._game = game
        self._effect = effect
        super().__init__(
            game.get_position,
            **line_values,
            type=effect.move.type,
            time=effect.move.time or 0,
            opened=frozenset(effect.revealed) - effect.shown_mines,
            shown_mines=effect.shown_mines,
            exploded=effect.exploded,
            aimed=frozenset(effect.reach.aimed),
            due=frozenset(effect.reach.due),
            allowed=frozenset(effect.reach.allowed),
            passed_over=effect.wrongly_passed_over,
            on_flag=effect.is_on_flag,
            first=effect.is_first,
            state_before=effect.state_before,
            fits=fits,
        )

    @property
    def square(self) -> Squares:
        """The square that was clicked, as a set, since that is how expressions hold squares."""
        return frozenset({self._effect.square})

    @property
    def _revealed_cell(self) -> Cell:
        """What the move revealed on the square that was clicked, or COVERED if it revealed nothing there."""
        return self._effect.revealed.get(self._effect.square, Mark.COVERED)

    @property
    def shows(self) -> str:
        """What the move revealed on the square that was clicked, as text."""
        return cell_text(self._revealed_cell)

    @property
    def shows_clear(self) -> bool:
        """Whether the clicked square shows what it would with no mine near it: a 0, under the classic rules."""
        reader = self._game.reader
        if reader.spec.read == "sight":
            return True  # Such a clue looks far beyond the squares that a first probe keeps clear.
        if self._game.conduct.settings.get("first_probe.stale") == "old_place":
            return True  # It may count mines that have been moved away.
        if self.position.options or reader.spec.fits:
            return self._could_be_clear()
        with_no_mines = reader.may_show(self._effect.square, ())
        return self._revealed_cell is Mark.BLANK or self._revealed_cell in with_no_mines

    def _could_be_clear(self) -> bool:
        """Whether any layout that fits, with any values of the unknowns, keeps the promise about the first probe."""
        still_covered = filter(self._game.is_covered, self._game.cleared)
        try:
            return fitting_layout(self.position.showing(dict.fromkeys(still_covered, Mark.BLANK))) is not None
        except OverBudgetError:
            return True

    @property
    def takes_flags(self) -> bool:
        """Whether the game's first line says that it takes flags, so that each one in its log is a player's."""
        return "flag" in (self._game.header.takes or ())

    @property
    def usual_floods(self) -> bool:
        """Whether no rule file describes the engine's floods."""
        return "flood" not in self._game.conduct.described_parts

    @property
    def promised(self) -> Squares:
        """The squares that the game's promise about the first probe keeps free of mines."""
        return self._game.promised_safe

    @cached_property
    def certainties(self) -> Certainties:
        """What was certain from what the player could see before the move."""
        before_move = self.position.showing(dict.fromkeys(self._effect.revealed, Mark.COVERED))
        return Certainties(before_move)
