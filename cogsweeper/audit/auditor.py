"""Auditing a game line by line, as it is played or read."""

from collections import Counter
from typing import Any

from cogsweeper import limits
from cogsweeper.audit.checklist import BoardValues, Checklist, Squares
from cogsweeper.audit.evidence import ConflictValues
from cogsweeper.audit.layouts import check_mines
from cogsweeper.audit.ledger import Change, Ledger
from cogsweeper.audit.line_values import MoveValues, ReportValues
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.log import End, Header, Move, Outcome
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.following import Following
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import Finding


class Auditor:
    """Give it the header, then `feed` it each later line. `findings` starts with any about the header.

    It keeps one layout that fits all the reports so far, and searches for another only when that one fails.
    """

    def __init__(
        self,
        header: Header,
        rules: Rulebook,
        line: int = 1,
        *,
        witness: Squares | None = None,
        flood_rules: Rulebook | None = None,
    ) -> None:
        """A `witness` that obeys the total and the rules only saves time: it never changes a finding."""
        self.ledger = Ledger(header, rules, flood_rules)
        self.checklist = Checklist(rules, self.ledger.grid)
        self.mines: Squares | None = None
        """The final layout, once the game has given it."""
        self.first_fault: Position | None = None
        """The board when the game was first seen to be at fault."""
        self.is_possible = True
        self._witness, self._undecided, self._has_ended = witness, 0, False
        self.following = None if witness else Following(self.ledger.start)
        self.checklist.run("game", [BoardValues(self.ledger.view, **self._play(line))], line)
        may_not_fit = rules.rules or header.opened or header.clues or header.mines > len(self.ledger.grid.squares)
        if may_not_fit and not self._still_fits({}, line):
            self.checklist.run("conflict", [ConflictValues(self.position)], line)
        self._note_first_fault()

    @property
    def findings(self) -> list[Finding]:
        return self.checklist.findings

    @property
    def consistent(self) -> bool:
        return self.checklist.consistent

    @property
    def position(self) -> Position:
        return self.ledger.position

    @property
    def state(self) -> Outcome:
        """How the game stands by its reports, whatever it calls itself."""
        return self.ledger.state

    def feed(self, entry: Move | End, line: int) -> list[Finding]:
        """The findings on this line. Raises InputError for a line that does not belong to this game."""
        if self._has_ended:
            raise InputError('this follows the end of the game; a new one starts with a line of type "game"')
        before = len(self.findings)
        if isinstance(entry, Move):
            self._move(self.ledger.record(entry, line), line)
        else:
            self._end(entry, line)
        self._note_first_fault()
        return self.findings[before:]

    def _play(self, line: int) -> dict[str, Any]:
        ledger = self.ledger
        header = ledger.header
        return {
            "line": line,
            "total": header.mines,
            "promise": header.first_probe,
            "floods": ledger.floods,
            "state": ledger.state,
        }

    def _move(self, change: Change, line: int) -> None:
        ledger, play = self.ledger, self._play(line)
        self.checklist.run("report", [ReportValues(ledger, news, play) for news in change.news], line)
        fits = self._still_fits(change.revealed, line)
        self.checklist.run("move", [MoveValues(ledger, change, fits, play)], line)
        if not fits:
            self.checklist.run("conflict", [ConflictValues(self.position)], line)

    def _end(self, end: End, line: int) -> None:
        ledger = self.ledger
        dealt = Counter(map(ledger.grid.find, end.mines or ()))
        self._has_ended = True
        values = BoardValues(self.ledger.view, **self._play(line), result=end.result, exploded=ledger.exploded)
        self.checklist.run("end", [values], line)
        if end.mines is not None:
            self.mines = frozenset(dealt)
            check_mines(
                self.checklist,
                self.position,
                self.mines,
                line,
                listed_twice=frozenset(square for square, times in dealt.items() if times > 1),
                first=frozenset(() if ledger.first is None else {ledger.first}),
                promised=ledger.promised,
            )

    def _still_fits(self, revealed: dict[int, Cell], line: int) -> bool:
        """False once only: for the report after which no layout fits."""
        if not self.is_possible or self._undecided >= limits.UNDECIDED_MOVES:
            return True
        if revealed and self.following and self.following.still_fits(revealed):
            self._witness = None
            return True
        if self._witness is not None and all(self._agrees(*report, self._witness) for report in revealed.items()):
            return True
        if not revealed and self.ledger.first is not None:
            return True
        try:
            self._witness = fitting_layout(self.position)
        except OverBudgetError:
            self._witness, self._undecided = None, self._undecided + 1
            self.checklist.undecided(f"Whether a layout fits the reports up to line {line} is undecided.")
            return True
        self.is_possible = self._witness is not None
        return self.is_possible

    def _agrees(self, square: int, cell: Cell, mines: Squares) -> bool:
        if isinstance(cell, Mark):
            return (square in mines) == (cell is Mark.MINE)
        reader = self.ledger.reader_of(square, cell)
        if reader.counts_mines and isinstance(cell, int):
            return square not in mines and reader.true_value(square, mines) == cell
        return square not in mines and reader.fits(square, cell, mines)

    def _note_first_fault(self) -> None:
        if self.first_fault is None and not self.consistent:
            self.first_fault = self.position.showing(dict.fromkeys(self.mines or (), Mark.MINE))
