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

_HEADER_LINE = 1


class NewReport(NamedTuple):
    """What a game says that a square shows, where that differs from what it last said."""

    square: int
    cell: Cell
    earlier_cell: Cell
    earlier_line: int
    """The line of the log on which the square showed `earlier_cell`."""


@dataclass
class MoveEffect:
    """One move: what it opened, and what it should have opened."""

    move: Move
    square: int
    state_before: Outcome
    new_reports: list[NewReport] = field(default_factory=list)
    revealed: dict[int, Cell] = field(default_factory=dict)
    """The numbers and mines on squares that were covered until now."""
    shown_mines: frozenset[int] = frozenset()
    """The mines among those."""
    aimed: frozenset[int] = frozenset()
    """What the move itself had to open."""
    due: frozenset[int] = frozenset()
    """What its flood had to open."""
    allowed: frozenset[int] = frozenset()
    """All that it could open, flagged squares included."""
    is_first: bool = False
    """Whether it is the first move to open anything."""

    @property
    def exploded(self) -> frozenset[int]:
        """The mines that the move set off, as against those that a game merely shows when it is over."""
        return self.shown_mines & self.allowed


class ReportedGame:
    """A game as its own reports describe it.

    Each square keeps its first report, so that a game which changes its story is held to the original.
    """

    def __init__(self, header: Header, rules: Rulebook, flood_rules: Rulebook | None = None) -> None:
        """`flood_rules` say where floods and chords reach, for an engine whose numbers follow other rules."""
        flood_rules = flood_rules or rules
        self.header = header
        self.start = header.start(rules)
        self.grid = self.start.geometry.grid("a game")
        self.reader = ClueReader(self.grid, rules.clue)
        self.floods = header.flood and flood_rules.clue.zero_is_clear
        """Whether a 0 opens the squares round it."""
        self.state: Outcome = "unfinished"
        self.first_probe: int | None = None
        self.exploded: frozenset[int] = frozenset()
        self.flag_lines: dict[int, int] = {}
        """For each square, the line of the log on which its flag was last set or taken off."""

        self._flood_reader = ClueReader(header.start(flood_rules).geometry, flood_rules.clue)
        self._board = Playback(self.start)
        self._cells = self._board.cells
        shown_at_start = self.start.uncovered | self.start.given_mines
        self._last_reports = {square: (self._cells[square], _HEADER_LINE) for square in shown_at_start}
        self._covered_again: set[int] = set()
        self._safe_squares_left = len(self.grid.squares) - header.mines - len(self.start.uncovered)

    @property
    def position(self) -> Position:
        return self._board.position

    def get_position(self) -> Position:
        """The position, as a function that can be handed to code which may never need it."""
        return self._board.position

    @property
    def promised_safe(self) -> frozenset[int]:
        """The squares that the game's promise about the first probe keeps free of mines."""
        if self.first_probe is None:
            return frozenset()
        return frozenset(kept_clear(self.start, self.first_probe, self.header.first_probe))

    def reader_of(self, square: int, cell: Cell) -> ClueReader:
        """What says which squares this clue counts, and how. Raises InputError for a kind that the rules lack."""
        if isinstance(cell, Labelled):
            return reader_at(self.grid, self.start.rules, square, cell.kind)
        return self.reader

    def is_covered(self, square: int) -> bool:
        return self._cells[square] in HIDDEN

    def record(self, move: Move, line: int) -> MoveEffect:
        """Apply a move from this line of the log, and say what it opened and what it should have opened.

        Raises InputError, and changes nothing, if the move names a square or a clue that this game cannot have.
        """
        square = self.grid.find(move.square)
        reports = self._board.reports(move)
        self._require_known_kinds(reports)
        self._board.post(move)

        effect = MoveEffect(move, square, self.state)
        for reported, cell in reports.items():
            report = self._report_if_new(reported, cell, line)
            if report is None:
                continue
            effect.new_reports.append(report)
            if report.earlier_cell is Mark.COVERED:
                effect.revealed[reported] = cell
        effect.shown_mines = frozenset([each for each, cell in effect.revealed.items() if cell is Mark.MINE])

        if move.type in ("probe", "chord"):
            self._work_out_reach(effect)
        elif self.is_covered(square):
            self._board.show({square: Mark.FLAG if move.type == "flag" else Mark.COVERED})
            self.flag_lines[square] = line
        self._apply(effect)
        return effect

    def _require_known_kinds(self, reports: dict[int, Cell]) -> None:
        """Raises InputError if a square is reported with a kind of clue that the game's rules do not have."""
        for square, cell in reports.items():
            if isinstance(cell, tuple) and not self.reader.spec.shows_lists:
                name = self.grid.name(square)
                raise InputError(f"{name} shows several numbers, which this game's rules do not allow")
            if isinstance(cell, Labelled):
                self.reader_of(square, cell)

    def _report_if_new(self, square: int, cell: Cell, line: int) -> NewReport | None:
        """Remember what a square is now said to show. None if the game only repeats what it said before."""
        earlier_cell, earlier_line = self._last_reports.get(square, (Mark.COVERED, 0))
        if cell is Mark.COVERED:
            if earlier_cell is Mark.COVERED or square in self._covered_again:
                return None
            self._covered_again.add(square)
        else:
            self._covered_again.discard(square)
            if cell == earlier_cell:
                return None
            self._last_reports[square] = cell, line
        return NewReport(square, cell, earlier_cell, earlier_line)

    def _work_out_reach(self, effect: MoveEffect) -> None:
        """Fill in what a probe or a chord had to open (`aimed` and `due`), and all that it was `allowed` to."""
        square, move_type = effect.square, effect.move.type
        targets: set[int] = set()
        if not self.is_covered(square):
            # Many games chord on a plain click too. Once a chord opens anything, it must open all its squares.
            targets = self._chord_targets(square)
            if move_type == "chord" and effect.revealed:
                effect.aimed = frozenset(targets)
        elif move_type == "probe":
            targets = {square}
            if self._cells[square] is not Mark.FLAG:
                effect.aimed = frozenset(targets)

        if self.floods and effect.revealed:
            effect.allowed, effect.due = self._flood_from(targets, effect.revealed)
        else:
            effect.allowed = frozenset(targets)

    def _chord_targets(self, square: int) -> set[int]:
        """The unflagged covered squares that a chord on this number may open: none, unless it has all its flags."""
        number = self._cells[square]
        around = self._flood_reader.looks_at(square)
        flags = {other for other in around if self._cells[other] in (Mark.FLAG, Mark.MINE)}
        reader = self.reader_of(square, number) if isinstance(number, Labelled) else self._flood_reader
        has_its_flags = number in reader.may_show(square, flags)
        # Some games also chord on a number that has flags to spare.
        is_plain_count = self._flood_reader.spec.counts_mines
        has_spare_flags = is_plain_count and isinstance(number, int) and len(flags) > number
        if has_its_flags or has_spare_flags:
            return {other for other in around if self._cells[other] is Mark.COVERED}
        return set()

    def _flood_from(self, starts: set[int], revealed: dict[int, Cell]) -> tuple[frozenset[int], frozenset[int]]:
        """The squares that a flood from `starts` may reach, and those that it must open, beside a new 0."""
        reached = set(starts)
        must_open: set[int] = set()
        to_visit = list(starts)
        while to_visit:
            square = to_visit.pop()
            if revealed.get(square, self._cells[square]) != 0:
                continue
            around = self._flood_reader.looks_at(square)
            to_visit.extend(other for other in around if other not in reached)
            reached.update(around)
            if square in revealed:
                must_open.update(other for other in around if self._cells[other] is Mark.COVERED)
        return frozenset(reached), frozenset(must_open)

    def _apply(self, effect: MoveEffect) -> None:
        """Put what a move revealed on the board, and note whether that won or lost the game."""
        self._board.show(effect.revealed)
        if not effect.revealed:
            return
        self._safe_squares_left -= len(effect.revealed) - len(effect.shown_mines)
        if self.first_probe is None:
            self.first_probe = effect.square
            effect.is_first = True
        if self.state != "unfinished":
            return
        # A game may show its mines with the move that wins it, but not before.
        shows_mines_early = bool(effect.shown_mines) and self._safe_squares_left > 0
        if effect.exploded or shows_mines_early:
            self.state = "lost"
            self.exploded = effect.exploded or effect.shown_mines
        elif self._safe_squares_left <= 0:
            self.state = "won"
