"""The game itself. It holds the layout; players get only `position` and the reports of their moves."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Cell, Mark, cell_text
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.game.dealer import deal
from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.game.log import End, GameLog, Header, Move, MoveType, Outcome, shown_value
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.solver.effort import effort_of

Dealer = Callable[[Position, int, FirstProbe, random.Random], frozenset[int]]
"""Places the mines, given the untouched position, the first probe and what was promised about it.

The true options of any unknowns are among them.
"""
_NOT_SAFE = HIDDEN | {Mark.MINE}


class Game:
    """One game of Minesweeper. Its mines are dealt at the first probe, from the seed, unless a layout is given."""

    def __init__(
        self,
        level: Level,
        rules: Rulebook = CLASSIC,
        seed: int | str = 0,
        first_probe: FirstProbe = "safe",
        *,
        flood: bool = True,
        holes: frozenset[int] = frozenset(),
        dealer: Dealer = deal,
    ) -> None:
        self.level = level
        self.rules = rules
        self.first_probe = first_probe
        self.floods = flood and rules.clue.zero_is_clear
        self.moves: list[Move] = []
        self.result: Outcome = "unfinished"
        self.seed: int | str | None = seed
        """None if the mines were laid already."""
        self._dealer = dealer
        self._layout: Layout | None = None
        self._history: list[dict[int, Cell]] = []
        """For each move, what the squares that it changed showed before."""
        self._begin(Position.untouched(make_grid(level.width, level.height, rules, holes), level.mines, rules))

    def _begin(self, start: Position) -> None:
        """Sets the board to the position before the first move."""
        self.start = start
        self.grid = start.geometry.grid("a game")
        self._reader = ClueReader(self.grid, self.rules.clue)
        self._cells = list(start.cells)
        self._posted = dict(start.posted)
        self.uncovered_count = len(start.uncovered)

    @classmethod
    def on_layout(
        cls, layout: Layout, first_probe: FirstProbe = "any", flood: bool = True, start: Position | None = None
    ) -> "Game":
        """A game whose mines are already laid.

        `start` is what shows before the first move: by default, only the clues that the layout posts.
        """
        grid = layout.geometry.grid("a game")
        level = Level(grid.width, grid.height, layout.mine_count)
        game = cls(level, layout.rules, 0, first_probe, flood=flood, holes=grid.holes)
        game.seed = None
        game._layout = layout
        game._begin(start or layout.showing(()))
        return game

    @property
    def position(self) -> Position:
        return Position(self.grid, tuple(self._cells), self.start.total, self.rules, posted=dict(self._posted))

    @property
    def safe_squares_left(self) -> int:
        """How many safe squares are still covered. A player may be told that only if the game `tells_safe_squares`."""
        mined_squares = self.level.mines if self._layout is None else len(self._layout.mines)
        return len(self.grid.squares) - mined_squares - self.uncovered_count

    @property
    def tells_safe_squares(self) -> bool:
        """Whether their number follows from the total. It does not if that is hidden, or a square may hold two."""
        return self.start.mined_squares is not None

    @property
    def is_over(self) -> bool:
        return self.result != "unfinished"

    @property
    def layout(self) -> Layout | None:
        """The hidden layout, once dealt: for saving and reviewing, never for a player."""
        return self._layout

    def apply(self, kind: MoveType, square: int, time: float | None = None) -> Move | None:
        """Make a move and return its report, or None if it changes nothing."""
        changes = {} if self.is_over else self._changes(kind, square)
        if not changes:
            return None
        self._history.append({changed: self._cells[changed] for changed in changes})
        self._show(changes)
        move = Move(type=kind, square=self.grid.name(square), time=time)
        if kind == "flag":
            self._post_clue_of_mine(square, move)
        if kind in ("probe", "chord"):
            move.shown = {self.grid.name(opened): shown_value(cell) for opened, cell in changes.items()}
            if Mark.MINE in changes.values():
                self.result = "lost"
            elif self.safe_squares_left == 0:
                self.result = "won"
        self.moves.append(move)
        return move

    def _post_clue_of_mine(self, square: int, move: Move) -> None:
        """Shows the number that a newly flagged mine bears, as in some puzzles, and records it in the `move`."""
        layout = self._layout
        if layout and square in layout.mines and square in layout.kinds and square not in self._posted:
            self._posted[square] = layout.number(square, layout.kinds[square])
            move.clue = cell_text(self._posted[square])

    def probe_through_flag(self, square: int, time: float | None = None) -> list[Move]:
        """Removes any flag from a square and probes it. Returns the moves that changed something."""
        return [move for kind in ("unflag", "probe") if (move := self.apply(kind, square, time))]

    def undo(self) -> Move | None:
        """Takes back the last move and returns it; None if there is none.

        Undoing the first probe also drops a layout that was dealt to keep a promise about that probe.
        """
        if not self.moves:
            return None
        self._show(self._history.pop())
        self.result = "unfinished"
        undone = self.moves.pop()
        if undone.shown and self.first_probe != "any" and not any(move.shown for move in self.moves):
            self._layout = None
        if undone.clue:
            del self._posted[self.grid.find(undone.square)]
        return undone

    def log(self, with_layout: bool = False) -> GameLog:
        """The game so far. An unfinished one gives its mines only `with_layout`, so that it can be resumed."""
        layout = self._layout
        names = self.grid.names
        end = None
        header = Header.of(self.start, self.level.mines, self.first_probe, self.floods)
        if layout is not None and (self.is_over or with_layout):
            kinds = {self.grid.name(square): kind for square, kind in sorted(layout.kinds.items())}
            end = End(
                result=self.result,
                mines=names(layout.mines),
                unknowns=names(layout.chosen) or None,
                silent=names(layout.silent) or None,
                kinds=kinds or None,
            )
        return GameLog(header, list(self.moves), end)

    def _show(self, changes: dict[int, Cell]) -> None:
        """Puts these cells on the board, and keeps the count of uncovered squares right."""
        for square, cell in changes.items():
            self.uncovered_count += (self._cells[square] in _NOT_SAFE) - (cell in _NOT_SAFE)
            self._cells[square] = cell

    def _changes(self, kind: MoveType, square: int) -> dict[int, Cell]:
        """What each square that a move would change would then show. Empty if the move does nothing."""
        cell = self._cells[square]
        if kind == "flag":
            return {square: Mark.FLAG} if cell is Mark.COVERED else {}
        if kind == "unflag":
            return {square: Mark.COVERED} if cell is Mark.FLAG else {}
        if kind == "probe":
            return self._open([square]) if cell is Mark.COVERED else {}
        return self._open(self._chord_targets(square))

    def _chord_targets(self, square: int) -> list[int]:
        """The squares that a chord on `square` probes: its covered neighbours, if its flags make them safe."""
        if isinstance(self._cells[square], Mark) or not self.rules.clue.zero_is_clear:
            return []
        if self.rules.clue.counts_mines and isinstance(self._cells[square], int):
            around = self._reader.looks_at(square)
            flagged = sum(self._cells[other] in (Mark.FLAG, Mark.MINE) for other in around)
            if flagged != self._cells[square]:
                return []
            return [other for other in around if self._cells[other] is Mark.COVERED]
        # Flags can meet a clue that more mines would meet too, as when it counts runs.
        from cogsweeper.facts.compile import clue_fact

        position = replace(self.position, trust_flags=True)
        clue = position.clue(square)
        rest = sorted(other.index for other in clue.covered)
        known = dict.fromkeys(position.uncovered, False) | dict.fromkeys(position.given_mines, True)
        forced = clue_fact(clue).forced(known) or {}
        return rest if all(forced.get(other) is False for other in rest) else []

    def _open(self, squares: list[int]) -> dict[int, Cell]:
        """What probing these squares would show, with all that a flood opens. The board is not changed."""
        shown: dict[int, Cell] = {}
        waiting = deque(squares)
        while waiting:
            square = waiting.popleft()
            if square not in shown and self._cells[square] is Mark.COVERED:
                shown[square] = self._report(square)
                if self.floods and shown[square] == 0:
                    waiting.extend(self._reader.looks_at(square))
        return shown

    def _report(self, square: int) -> Cell:
        """What a square shows when it is probed. The first call deals the mines, if they are not laid yet."""
        if self._layout is None:
            with effort_of(self.seed):
                mines = self._dealer(self.start, square, self.first_probe, random.Random(f"deal {self.seed}"))
            self._layout = Layout.of(self.grid, mines, self.rules)
        return self._layout.cell(square)
