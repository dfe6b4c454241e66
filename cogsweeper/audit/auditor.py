"""Auditing a game line by line, as it is played or read."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cogsweeper.audit.checklist import BoardValues, Checklist, SilentChecklist, Squares
from cogsweeper.audit.evidence import ConflictValues, layout_fits
from cogsweeper.audit.layouts import check_mines, check_without_mines
from cogsweeper.audit.line_values import MoveValues, ReportValues
from cogsweeper.audit.reported_game import ReportedGame
from cogsweeper.audit.stale_numbers import counted_mines
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.log import End, Header, Move, Outcome
from cogsweeper.game.unknowns import stated_at_end
from cogsweeper.rulebook.engines import EngineSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.following import Following
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import Finding

_MOST_UNDECIDED_SEARCHES = 3
"""Once so many searches for a layout have run out of work, a game's numbers are no longer tested against each other."""


class Auditor:
    """Give it the header of a log, then `feed` it each later line. `findings` starts with any about the header.

    It keeps one layout that fits all the reports so far, and searches for another only when that one fails.
    """

    def __init__(
        self,
        header: Header,
        rules: Rulebook,
        line: int = 1,
        *,
        likely_mines: Squares | None = None,
        flood_rules: Rulebook | None = None,
        bugs: Sequence[EngineSpec] = (),
        is_trial: bool = False,
    ) -> None:
        """`likely_mines` is a layout to try first, which must obey the total and the rules. It only saves time.

        `flood_rules` say where floods and chords reach, for an engine whose numbers follow other rules. The engine is
        taken to have these `bugs`. An audit that `is_trial` only tries whether they fit, so its findings have no words.
        """
        self.game = ReportedGame(header, rules, flood_rules, bugs)
        self.checklist = (SilentChecklist if is_trial else Checklist)(rules, self.game.grid)
        self.final_mines: Squares | None = None
        """The layout that the game gave on its last line, if it did."""
        self.final_options: Squares = frozenset()
        """What that line gave as true of the rules' unknowns."""
        self.first_fault: Position | None = None
        """The board when the game was first seen to be at fault."""
        self.is_possible = True
        """False once no layout fits the reports."""
        self.following = None if likely_mines else Following(self.game.start)
        """A solver that is updated move by move, which is quicker than solving each position afresh."""
        self._fitting_mines = likely_mines
        self._stale = self.game.conduct.settings.get("first_probe.stale")
        """Set while the numbers may be put down to a mine that was moved away from the first probe."""
        self._undecided_searches = 0
        self._has_ended = False
        self._check_header(line)
        self._keep_first_fault()

    @property
    def findings(self) -> list[Finding]:
        return self.checklist.findings

    @property
    def consistent(self) -> bool:
        """Whether no finding so far blames the game."""
        return self.checklist.consistent

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def state(self) -> Outcome:
        """How the game stands by its reports, whatever it calls itself."""
        return self.game.state

    def feed(self, entry: Move | End, line: int) -> list[Finding]:
        """Check the next line of the log, and return its findings. Raises InputError if it is not of this game."""
        if self._has_ended:
            raise InputError('this follows the end of the game; a new one starts with a line of type "game"')
        earlier_findings = len(self.findings)
        if isinstance(entry, Move):
            self._check_move(entry, line)
        else:
            self._check_end(entry, line)
        self._keep_first_fault()
        return self.findings[earlier_findings:]

    def _line_values(self, line: int) -> dict[str, Any]:
        """The values that a check may ask for on any line of a log, by the names that rule files use."""
        header = self.game.header
        return {
            "line": line,
            "total": header.mines,
            "promise": header.first_probe,
            "won_by": "rules" if "won" in self.game.conduct.described_parts else header.won_by or "uncovering",
            "floods": self.game.floods,
            "state": self.game.state,
        }

    def _check_header(self, line: int) -> None:
        """Run the checks on a log's first line, and test that some layout fits the board before any move."""
        game, header = self.game, self.game.header
        self.checklist.run("game", [BoardValues(game.get_position, **self._line_values(line))], line)
        has_constraints = game.start.rules.rules or header.opened or header.clues
        has_too_many_mines = header.mines > len(game.grid.squares) * game.start.rules.mines_a_square
        if (has_constraints or has_too_many_mines) and self._has_just_become_impossible({}, line):
            self.checklist.run("conflict", [ConflictValues(self.position)], line)

    def _check_move(self, move: Move, line: int) -> None:
        """Record a move, and run the checks on each square that it reported, on the move, and on any new conflict."""
        effect = self.game.record(move, line)
        line_values = self._line_values(line)
        reports = [ReportValues(self.game, report, line_values) for report in effect.new_reports]
        self.checklist.run("report", reports, line)
        fits = not self._has_just_become_impossible(effect.revealed, line)
        if self._stale and effect.revealed and not self.is_possible:
            fits = self._stale_numbers_fit(line)
        self.checklist.run("move", [MoveValues(self.game, effect, fits, line_values)], line)
        if not fits:
            self.checklist.run("conflict", [ConflictValues(self.position)], line)

    def _check_end(self, end: End, line: int) -> None:
        """Run the checks on a log's last line: on the result that it claims, and on its layout if it gives one."""
        game = self.game
        times_listed = Counter(map(game.grid.find, end.mines or ()))
        self.final_options = stated_at_end(game.start, end)
        self._has_ended = True
        if end.mines is not None:
            self.final_mines = frozenset(times_listed)
        game.conclude(end.result, self.final_mines)
        values = BoardValues(
            game.get_position,
            **self._line_values(line),
            result=end.result,
            exploded=game.exploded,
            passed_over=frozenset() if self.final_mines is None else game.wrongly_passed_over(self.final_mines),
        )
        self.checklist.run("end", [values], line)
        if self.final_mines is None:
            check_without_mines(self.checklist, self.position, line)
            return
        most_on_a_square = game.start.rules.mines_a_square
        check_mines(
            self.checklist,
            self.position,
            self.final_mines,
            line,
            listed_twice=frozenset(square for square, times in times_listed.items() if times > most_on_a_square),
            first_probe=game.first_probe,
            promised_safe=game.promised_safe,
            counted=self._mines_that_numbers_count(self.final_mines),
            stated=self.final_options,
        )

    def _stale_numbers_fit(self, line: int) -> bool:
        """Whether the numbers, which fit no layout, would fit one from before a mine was moved. False at most once."""
        assert self._stale
        try:
            if counted_mines(self.position, self.game.cleared, self._stale) is not None:
                return True
        except OverBudgetError:
            self.checklist.undecided("check.note.line_undecided", line=line)
            return True
        self._stale = None
        return False

    def _mines_that_numbers_count(self, mines: Squares) -> Squares | None:
        """If a game's numbers are stale, the layout from before one of its final `mines` was moved; otherwise None."""
        if self._stale and not layout_fits(self.position, mines):
            with suppress(OverBudgetError):
                return counted_mines(self.position, self.game.cleared, self._stale, mines)
        return None

    def _has_just_become_impossible(self, revealed: dict[int, Cell], line: int) -> bool:
        """Whether a layout fitted until these squares were revealed, and none does now. True at most once a game.

        A search that runs out of work gives False, and leaves a note that the line is undecided.
        """
        if not self.is_possible or self._undecided_searches >= _MOST_UNDECIDED_SEARCHES:
            return False
        if self._fits_without_search(revealed):
            return False
        try:
            self._fitting_mines = fitting_layout(self.position)
        except OverBudgetError:
            self._fitting_mines = None
            self._undecided_searches += 1
            self.checklist.undecided("check.note.line_undecided", line=line)
            return False
        self.is_possible = self._fitting_mines is not None
        return not self.is_possible

    def _fits_without_search(self, revealed: dict[int, Cell]) -> bool:
        """Whether a quick test shows that some layout still fits now that these squares are revealed.

        False means only that a full search is needed.
        """
        if revealed and self.following and self.following.still_fits(revealed):
            self._fitting_mines = None  # It has not been tested against these squares.
            return True
        mines = self._fitting_mines
        if mines is not None and all(self._agrees(square, cell, mines) for square, cell in revealed.items()):
            return True
        has_started = self.game.first_probe is not None
        return has_started and not revealed

    def _agrees(self, square: int, cell: Cell, mines: Squares) -> bool:
        """Whether this square could show `cell` if the mines lay on `mines`."""
        if isinstance(cell, Mark):
            return (square in mines) == (cell is Mark.MINE)
        if square in mines:
            return False
        reader = self.game.reader_of(square, cell)
        if reader.counts_mines and isinstance(cell, int):
            return reader.true_value(square, mines) == cell
        return reader.fits(square, cell, mines)

    def _keep_first_fault(self) -> None:
        """If the game has just been found at fault, keep the board as it stands, for the report to draw."""
        if self.first_fault is None and not self.consistent:
            self.first_fault = self.position.showing(dict.fromkeys(self.final_mines or (), Mark.MINE))
