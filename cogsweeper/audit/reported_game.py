"""What a game has reported so far, and what each move should have opened. Nothing is judged here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from cogsweeper.audit.conduct import Answer, Conduct
from cogsweeper.audit.engine_flags import EngineFlags
from cogsweeper.audit.reach import Click, Content, Reach, ReachFinder, content_of
from cogsweeper.board.cells import HIDDEN, Cell, Labelled, Mark, symbol_of
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.dealer import kept_clear
from cogsweeper.game.log import Header, Move, Outcome
from cogsweeper.game.playback import Playback
from cogsweeper.rulebook.engines import EngineSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.survey import fitting_layout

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
    reach: Reach = field(default_factory=Reach)
    wrongly_passed_over: frozenset[int] = frozenset()
    """The revealed squares that, as it now turns out, an earlier move had to open."""
    is_on_flag: bool = False
    is_first: bool = False
    """Whether it is the first move to open anything."""

    @property
    def exploded(self) -> frozenset[int]:
        """The mines that the move set off, as against those that a game merely shows when it is over."""
        return self.shown_mines & self.reach.allowed


class ReportedGame:
    """A game as its own reports describe it.

    Each square keeps its first report, so that a game which changes its story is held to the original.
    """

    def __init__(
        self, header: Header, rules: Rulebook, flood_rules: Rulebook | None = None, bugs: Sequence[EngineSpec] = ()
    ) -> None:
        """`flood_rules` say where floods and chords reach, for an engine whose numbers follow other rules.

        The engine is taken to act as the rule files describe it, and to have these `bugs` besides.
        """
        self.header = header
        self.start = header.start(rules)
        self.grid = self.start.geometry.grid("a game")
        self.reader = ClueReader(self.grid, rules.clue)
        described = [source.file.engine for source in rules.sources if source.file.engine]
        self.conduct = Conduct(header, [*described, *bugs])
        self.state: Outcome = "unfinished"
        self.first_probe: int | None = None
        self.exploded: frozenset[int] = frozenset()
        self.flag_lines: dict[int, int] = {}
        """For each square, the line of the log on which its flag was last set or taken off."""

        self._board = Playback(self.start)
        self._cells = self._board.cells
        self._flags = EngineFlags(self._board, self.conduct, header.mines)
        self._reach_finder = ReachFinder(header, self._board, self._flags, self.conduct, flood_rules or rules)
        self.floods = self._reach_finder.floods
        """Whether a 0 opens the squares round it."""
        self._passed_over: dict[int, set[Content]] = {}
        self._has_probed = False
        self._repeated_probes = 0
        self._result_values: dict[str, Any] | None = None
        """What `won` was last decided on."""
        shown_at_start = self.start.uncovered | self.start.given_mines
        self._last_reports = {square: (self._cells[square], _HEADER_LINE) for square in shown_at_start}
        self._covered_again: set[int] = set()
        fewest_mined = rules.fewest_mined_squares(header.mines)
        self.safe_squares_left = len(self.grid.squares) - fewest_mined - len(self.start.uncovered)
        """The most that can still be covered. Where each square holds at most one mine, that is how many are."""
        self._is_cleared = Answer.of(self.safe_squares_left <= 0)
        """Whether every safe square is uncovered, as far as the reports show."""

    @property
    def position(self) -> Position:
        return self._board.position

    def get_position(self) -> Position:
        """The position, as a function that can be handed to code which may never need it."""
        return self._board.position

    @property
    def cleared(self) -> frozenset[int]:
        """The squares that the header's promise about the first probe keeps free of mines."""
        if self.first_probe is None:
            return frozenset()
        return frozenset(kept_clear(self.start, self.first_probe, self.header.first_probe))

    @property
    def promised_safe(self) -> frozenset[int]:
        """Those of the `cleared` squares that the engine, as it is described, really keeps free of mines."""
        if self.first_probe is None:
            return frozenset()
        first_x, first_y = self.grid.xy(self.first_probe)

        def is_kept_clear(square: int) -> bool:
            x, y = self.grid.xy(square)
            answer = self.conduct.decide(
                "first_probe.keeps_clear", Answer.YES, x=x, y=y, dx=x - first_x, dy=y - first_y
            )
            return answer is Answer.YES

        return frozenset(filter(is_kept_clear, self.cleared))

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

        effect.is_on_flag = self._cells[square] is Mark.FLAG
        click = Click(move.type, square, effect.revealed, not self._has_probed, self.first_probe is None)
        effect.reach = self._reach_finder.reach_of(click)
        if move.type == "probe":
            self._has_probed = True
            if not self.is_covered(square):
                self._repeated_probes += 1
        elif move.type in ("flag", "unflag"):
            self._record_flag(square, move.type == "flag", line)
        self._apply(effect)
        return effect

    def conclude(self, result: Outcome, mines: frozenset[int] | None) -> None:
        """Take in a game's last line. Where its reports left open whether it is won, the layout or its word decides."""
        if self.state != "unfinished":
            return
        is_won = self._is_won(mines)
        if is_won is Answer.YES or (is_won is Answer.MAYBE and result == "won"):
            self.state = "won"

    def wrongly_passed_over(self, mines: frozenset[int]) -> frozenset[int]:
        """The squares, still covered, that some move had to open if these are the mines."""
        wrong = set()
        for square, contents in self._passed_over.items():
            cell = Mark.MINE if square in mines else self.reader.true_value(square, mines)
            if content_of(cell) in contents:
                wrong.add(square)
        return frozenset(wrong)

    def _record_flag(self, square: int, is_flag_move: bool, line: int) -> None:
        """Take in a `flag` move, or else an `unflag` move. The board shows what the player meant by it."""
        self._flags.record(square, is_flag_move)
        if self.is_covered(square):
            self._board.show({square: Mark.FLAG if is_flag_move else Mark.COVERED})
            self.flag_lines[square] = line

    def _require_known_kinds(self, reports: dict[int, Cell]) -> None:
        """Raises InputError if a square is reported with a kind of clue that the game's rules do not have."""
        for square, cell in reports.items():
            if isinstance(cell, tuple) and not self.reader.spec.shows_lists:
                name = self.grid.name(square)
                raise InputError(f"{name} shows several numbers, which this game's rules do not allow")
            if isinstance(cell, Labelled):
                self.reader_of(square, cell)
            if not isinstance(cell, Mark) and (symbol_of(cell) or self.reader.spec.symbols):
                self.reader_of(square, cell).claim(square, cell)  # Refuses a letter for a number, and the reverse.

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

    def _apply(self, effect: MoveEffect) -> None:
        """Put what a move revealed on the board, and note whether the move won or lost the game."""
        self._board.show(effect.revealed)
        self._flags.forget_opened(effect.revealed)
        self.safe_squares_left -= len(effect.revealed) - len(effect.shown_mines)
        if effect.revealed:
            self._is_cleared = self._are_only_mines_covered()
        if self._is_cleared is Answer.YES:
            self.safe_squares_left = min(self.safe_squares_left, 0)
        if effect.revealed and self.first_probe is None:
            self.first_probe = effect.square
            effect.is_first = True
        if self.state == "unfinished" and (effect.revealed or not self.conduct.is_usual("won")):
            self._update_state(effect)
        self._follow_passed_over(effect)

    def _are_only_mines_covered(self) -> Answer:
        """Whether no safe square is left. Where a square may hold several mines, the reports may leave that open."""
        if self.safe_squares_left <= 0 or not self.start.rules.has_extra_mines:
            return Answer.of(self.safe_squares_left <= 0)
        position = self.position
        if len(position.covered) + len(position.shown_mines) > self.header.mines:
            return Answer.NO
        found = Assessment(replace(position, total=self.header.mines))
        if found.mines.issuperset(position.covered):
            return Answer.YES
        with suppress(OverBudgetError):
            all_mines = found.position.showing(dict.fromkeys(position.covered, Mark.MINE))
            if found.consistent and fitting_layout(all_mines) is None:
                return Answer.NO
        return Answer.MAYBE

    def _update_state(self, effect: MoveEffect) -> None:
        """Decide whether a move has ended a game that was unfinished."""
        self.exploded |= effect.exploded
        self._result_values = {
            "type": effect.move.type,
            "safe_left": self.safe_squares_left,
            "flags": len(self._flags.squares),
            "exploded": len(self.exploded),
            "opened": len(effect.revealed),
            "repeats": self._repeated_probes,
            "direct": bool(effect.exploded & effect.reach.aimed),
        }
        if effect.exploded and self._decide_result("lost", Answer.YES, None) is not Answer.NO:
            self.state = "lost"
            return
        is_won = self._is_won(None)
        if is_won is Answer.YES:
            self.state = "won"
        elif is_won is Answer.NO and effect.shown_mines and not effect.exploded:
            # A game may show its mines with the move that wins it, but not before.
            self.state = "lost"
            self.exploded |= effect.shown_mines

    def _is_won(self, mines: frozenset[int] | None) -> Answer:
        """Whether the last move won the game. `mines` is its layout, if that is known."""
        if self._result_values is None:
            return Answer.NO
        is_cleared = self._is_cleared
        if is_cleared is Answer.MAYBE and mines is not None:
            is_cleared = Answer.of(mines.issuperset(self.position.covered))
        return self._decide_result("won", is_cleared, mines)

    def _decide_result(self, decision: str, usually: Answer, mines: frozenset[int] | None) -> Answer:
        """Whether the game is `won`, or `lost`, by the last move."""
        unknowns = {"wrong_flags": partial(self._possibly_wrong_flags, mines)}
        return self.conduct.decide(decision, usually, unknowns, **(self._result_values or {}))

    def _possibly_wrong_flags(self, mines: frozenset[int] | None) -> Iterable[int]:
        """How many of the flags may be wrong: just one number if the layout is known."""
        flags = self._flags.squares
        return self._flags.possibly_wrong(flags) if mines is None else [len(flags - mines)]

    def _follow_passed_over(self, effect: MoveEffect) -> None:
        """Hold what a move revealed against earlier moves that left it covered, and remember what this one left."""
        now_known = effect.revealed.keys() & self._passed_over.keys()
        effect.wrongly_passed_over = frozenset(
            square for square in now_known if content_of(effect.revealed[square]) in self._passed_over[square]
        )
        for square in now_known:
            del self._passed_over[square]
        if self.state == "lost":
            return  # A game may stop opening squares at the first mine.
        for square, contents in effect.reach.passed_over.items():
            if square not in effect.revealed:
                self._passed_over.setdefault(square, set()).update(contents)
