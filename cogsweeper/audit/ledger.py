"""What a game has reported so far, and what each move should have opened. Nothing is judged here."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cogsweeper.board.cells import HIDDEN, Cell, Labelled, Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.errors import InputError
from cogsweeper.game.dealer import kept_clear
from cogsweeper.game.log import Header, Move, Outcome
from cogsweeper.game.playback import Playback
from cogsweeper.rulebook.rulebook import Rulebook


class News(NamedTuple):
    """A report that differs from the last one about its square."""

    square: int
    cell: Cell
    earlier: Cell
    since: int
    """The line of the earlier report."""


@dataclass
class Change:
    """One move, and what came of it."""

    move: Move
    square: int
    state_before: Outcome
    news: list[News] = field(default_factory=list)
    revealed: dict[int, Cell] = field(default_factory=dict)
    """The numbers and mines on squares that were covered until now."""
    shown_mines: frozenset[int] = frozenset()
    aimed: frozenset[int] = frozenset()
    """What the move itself had to open."""
    due: frozenset[int] = frozenset()
    """What its flood had to open."""
    allowed: frozenset[int] = frozenset()
    """All that it could open, flagged squares included."""
    is_first: bool = False

    @property
    def exploded(self) -> frozenset[int]:
        return self.shown_mines & self.allowed


class Ledger:
    """Each square keeps its first report, so that a game which changes its story is held to the original."""

    def __init__(self, header: Header, rules: Rulebook, flood_rules: Rulebook | None = None) -> None:
        """`flood_rules` say where floods and chords reach, for an engine whose numbers follow other rules."""
        self.header, self.start = header, header.start(rules)
        self.grid = self.start.geometry.grid("a game")
        self.reader = ClueReader(self.grid, rules.clue)
        spreading = flood_rules or rules
        self._spread = ClueReader(header.start(spreading).geometry, spreading.clue)
        self.floods = header.flood and spreading.clue.zero_is_clear
        self.state: Outcome = "unfinished"
        self.first: int | None = None
        self.exploded: frozenset[int] = frozenset()
        self.flag_lines: dict[int, int] = {}
        self._board = Playback(self.start)
        self._cells = self._board.cells
        self._said: dict[int, tuple[Cell, int]] = {
            square: (self._cells[square], 1) for square in self.start.uncovered | self.start.given_mines
        }
        self._covered_again: set[int] = set()
        self._safe_left = len(self.grid.squares) - header.mines - len(self.start.uncovered)

    @property
    def position(self) -> Position:
        return self._board.position

    def view(self) -> Position:
        """The position, for those who may never need it."""
        return self._board.position

    @property
    def promised(self) -> frozenset[int]:
        """The squares that the promise about the first probe keeps free of mines."""
        return frozenset(() if self.first is None else kept_clear(self.start, self.first, self.header.first_probe))

    def reader_of(self, square: int, cell: Cell) -> ClueReader:
        """Raises InputError for a kind of clue that the rules lack."""
        return reader_at(self.grid, self.start.rules, square, cell.kind) if isinstance(cell, Labelled) else self.reader

    def is_covered(self, square: int) -> bool:
        return self._cells[square] in HIDDEN

    def record(self, move: Move, line: int) -> Change:
        """Raises InputError, and changes nothing, if the move names no square of this board."""
        square, reports = self.grid.find(move.square), self._board.reports(move)
        for each, cell in reports.items():
            if isinstance(cell, tuple) and not self.reader.spec.shows_lists:
                raise InputError(f"{self.grid.name(each)} shows several numbers, which this game's rules do not allow")
            if isinstance(cell, Labelled):
                self.reader_of(each, cell)
        self._board.post(move)
        change = Change(move, square, self.state)
        change.news = [news for each, cell in reports.items() if (news := self._news(each, cell, line))]
        change.revealed = {news.square: news.cell for news in change.news if news.earlier is Mark.COVERED}
        change.shown_mines = frozenset([each for each, cell in change.revealed.items() if cell is Mark.MINE])
        if move.type in ("probe", "chord"):
            self._trace_reach(change)
        elif self.is_covered(square):
            self._board.show({square: Mark.FLAG if move.type == "flag" else Mark.COVERED})
            self.flag_lines[square] = line
        self._apply(change)
        return change

    def _news(self, square: int, cell: Cell, line: int) -> News | None:
        earlier, since = self._said.get(square, (Mark.COVERED, 0))
        if cell is Mark.COVERED:
            if earlier is Mark.COVERED or square in self._covered_again:
                return None
            self._covered_again.add(square)
        else:
            self._covered_again.discard(square)
            if cell == earlier:
                return None
            self._said[square] = cell, line
        return News(square, cell, earlier, since)

    def _targets(self, change: Change) -> set[int]:
        """The squares that a move may open directly. Those that it must open go in `change.aimed`."""
        square = change.square
        if self.is_covered(square):
            targets = {square} if change.move.type == "probe" else set()
            change.aimed = frozenset(target for target in targets if self._cells[target] is Mark.COVERED)
        else:
            # Many games chord on a plain click, and some when a number has flags to spare.
            around = self._spread.looks_at(square)
            flags = {other for other in around if self._cells[other] in (Mark.FLAG, Mark.MINE)}
            number = self._cells[square]
            reader = self.reader_of(square, number) if isinstance(number, Labelled) else self._spread
            is_met = number in reader.may_show(square, flags)
            is_exceeded = self._spread.spec.counts_mines and isinstance(number, int) and len(flags) > number
            targets = {other for other in around if self._cells[other] is Mark.COVERED and (is_met or is_exceeded)}
            change.aimed = frozenset(targets if change.revealed and change.move.type == "chord" else ())
        return targets

    def _trace_reach(self, change: Change) -> None:
        allowed = self._targets(change)
        due: set[int] = set()
        waiting = list(allowed) if self.floods and change.revealed else []
        for zero in waiting:
            if change.revealed.get(zero, self._cells[zero]) == 0:
                around = self._spread.looks_at(zero)
                waiting.extend(other for other in around if other not in allowed)
                allowed.update(around)
                if zero in change.revealed:
                    due.update(other for other in around if self._cells[other] is Mark.COVERED)
        change.allowed, change.due = frozenset(allowed), frozenset(due)

    def _apply(self, change: Change) -> None:
        self._board.show(change.revealed)
        mines = change.shown_mines
        self._safe_left -= len(change.revealed) - len(mines)
        if self.first is None and change.revealed:
            self.first, change.is_first = change.square, True
        if self.state == "unfinished" and change.revealed:
            if change.exploded or (mines and self._safe_left > 0):
                self.state, self.exploded = "lost", change.exploded or mines
            elif self._safe_left <= 0:
                self.state = "won"
