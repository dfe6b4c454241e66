"""A line of a game log as subjects for the checks: the move, and each square that it reported.

An honest line is cleared by a few of these values, so the others are worked out only on demand.
"""

from functools import cached_property
from typing import Any

from cogsweeper.audit.checklist import BoardValues, Squares
from cogsweeper.audit.evidence import Evidence, ProofValues
from cogsweeper.audit.ledger import Change, Ledger, News
from cogsweeper.audit.repairs import number_range
from cogsweeper.board.cells import Cell, Mark, cell_text, sum_of


class ReportValues(BoardValues):
    def __init__(self, ledger: Ledger, news: News, play: dict[str, Any]) -> None:
        super().__init__(ledger.view, **play)
        self._news = news
        cell = news.cell
        self["least"], self["most"] = number_range(ledger.reader_of(news.square, cell), news.square)
        self["is_number"] = isinstance(cell, int) or (isinstance(cell, tuple) and not ledger.reader.spec.value)
        self["number"] = 0 if isinstance(cell, Mark) else sum_of(cell)
        self["was_open"] = news.earlier is not Mark.COVERED

    @property
    def square(self) -> Squares:
        return frozenset({self._news.square})

    @property
    def shows(self) -> str:
        return cell_text(self._news.cell)

    @property
    def showed(self) -> str:
        return cell_text(self._news.earlier)

    @property
    def since(self) -> int:
        return self._news.since


class MoveValues(ProofValues):
    def __init__(self, ledger: Ledger, change: Change, fits: bool, play: dict[str, Any]) -> None:
        self._ledger, self._change = ledger, change
        super().__init__(
            ledger.view,
            **play,
            type=change.move.type,
            time=change.move.time or 0,
            opened=frozenset(change.revealed) - change.shown_mines,
            shown_mines=change.shown_mines,
            exploded=change.exploded,
            aimed=change.aimed,
            due=change.due,
            allowed=change.allowed,
            first=change.is_first,
            state_before=change.state_before,
            fits=fits,
        )

    @property
    def square(self) -> Squares:
        return frozenset({self._change.square})

    @property
    def _cell(self) -> Cell:
        return self._change.revealed.get(self._change.square, Mark.COVERED)

    @property
    def shows(self) -> str:
        return cell_text(self._cell)

    @property
    def shows_clear(self) -> bool:
        reader = self._ledger.reader
        return reader.spec.read == "sight" or self._cell in (Mark.BLANK, *reader.may_show(self._change.square, ()))

    @property
    def promised(self) -> Squares:
        return self._ledger.promised

    @cached_property
    def evidence(self) -> Evidence:
        """What was proven is judged by what the player could see before the move."""
        return Evidence(self.position.showing(dict.fromkeys(self._change.revealed, Mark.COVERED)))
