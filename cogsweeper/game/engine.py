"""The game itself. It holds the layout; players get only `position` and the reports of their moves."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Cell, Clue, Mark
from cogsweeper.board.geometry import Grid, make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.game.dealer import deal
from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.game.log import End, GameLog, Header, Move, MoveType, Outcome, shown_value
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook

Dealer = Callable[[Position, int, FirstProbe, random.Random], frozenset[int]]
"""Places the mines, given the untouched position, the first probe and what was promised about it."""


class Game:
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
        self.level, self.rules, self.first_probe = level, rules, first_probe
        self.grid: Grid = make_grid(level.width, level.height, rules, holes)
        self.floods = flood and rules.clue.zero_is_clear
        self.moves: list[Move] = []
        self.result: Outcome = "unfinished"
        self._seed, self._dealer = seed, dealer
        self._reader = ClueReader(self.grid, rules.clue)
        self._cells = list(Position.untouched(self.grid, level.mines, rules).cells)
        self._mines: frozenset[int] | None = None
        self._numbers: dict[int, Clue] = {}
        self._history: list[dict[int, Cell]] = []
        self.safe_squares_left = len(self.grid.squares) - level.mines

    @classmethod
    def on_layout(cls, layout: Layout, first_probe: FirstProbe = "any", flood: bool = True) -> "Game":
        grid = layout.geometry.grid("a game")
        level = Level(grid.width, grid.height, len(layout.mines))
        game = cls(level, layout.rules, 0, first_probe, flood=flood, holes=grid.holes)
        game._mines = layout.mines
        # Where the rules leave a choice of number, the layout's own is kept.
        for square, number in layout.numbers.items():
            if len(layout.rules.clue.off_by) > 1 and number in game._reader.may_show(square, layout.mines):
                game._numbers[square] = number
        return game

    @property
    def position(self) -> Position:
        return Position(self.grid, tuple(self._cells), self.level.mines, self.rules)

    @property
    def is_over(self) -> bool:
        return self.result != "unfinished"

    @property
    def layout(self) -> Layout | None:
        """The hidden layout, once dealt: for saving and reviewing, never for a player."""
        return None if self._mines is None else Layout(self.grid, self._mines, self.rules)

    def apply(self, kind: MoveType, square: int, time: float | None = None) -> Move | None:
        """Make a move and return its report, or None if it changes nothing."""
        changes = {} if self.is_over else self._changes(kind, square)
        if not changes:
            return None
        self._history.append({changed: self._cells[changed] for changed in changes})
        self._show(changes)
        move = Move(type=kind, square=self.grid.name(square), time=time)
        if kind in ("probe", "chord"):
            move.shown = {self.grid.name(opened): shown_value(cell) for opened, cell in changes.items()}
            if Mark.MINE in changes.values():
                self.result = "lost"
            elif self.safe_squares_left == 0:
                self.result = "won"
        self.moves.append(move)
        return move

    def probe_through_flag(self, square: int, time: float | None = None) -> list[Move]:
        return [move for kind in ("unflag", "probe") if (move := self.apply(kind, square, time))]

    def undo(self) -> Move | None:
        """Take back the last move. With the first probe goes a layout that was dealt to keep a promise about it."""
        if not self.moves:
            return None
        self._show(self._history.pop())
        self.result = "unfinished"
        undone = self.moves.pop()
        if undone.shown and self.first_probe != "any" and not any(move.shown for move in self.moves):
            self._mines, self._numbers = None, {}
        return undone

    def log(self, with_layout: bool = False) -> GameLog:
        """The game so far. An unfinished one gives its mines only `with_layout`, so that it can be resumed."""
        custom = any(not source.built_in and source.file.changes_game for source in self.rules.sources)
        header = Header(
            width=self.level.width,
            height=self.level.height,
            mines=self.level.mines,
            rules=self.rules.names,
            first_probe=self.first_probe,
            flood=self.floods,
            holes=self.grid.names(self.grid.holes) or None,
            variants=self.rules.variants if custom else None,
        )
        end = None
        if self._mines is not None and (self.is_over or with_layout):
            end = End(result=self.result, mines=self.grid.names(self._mines))
        return GameLog(header, list(self.moves), end)

    def _show(self, changes: dict[int, Cell]) -> None:
        for square, cell in changes.items():
            self.safe_squares_left += isinstance(cell, Mark) - isinstance(self._cells[square], Mark)
            self._cells[square] = cell

    def _changes(self, kind: MoveType, square: int) -> dict[int, Cell]:
        cell = self._cells[square]
        if kind == "flag":
            return {square: Mark.FLAG} if cell is Mark.COVERED else {}
        if kind == "unflag":
            return {square: Mark.COVERED} if cell is Mark.FLAG else {}
        if kind == "probe":
            return self._open([square]) if cell is Mark.COVERED else {}
        return self._open(self._chord_targets(square))

    def _chord_targets(self, square: int) -> list[int]:
        """A chord opens the unflagged neighbours of a number that, with its flags, proves them safe."""
        cell = self._cells[square]
        if isinstance(cell, Mark) or not self.rules.clue.zero_is_clear:
            return []
        around = self._reader.looks_at(square)
        flags = {other for other in around if self._cells[other] is Mark.FLAG}
        rest = [other for other in around if self._cells[other] in HIDDEN and other not in flags]
        if self._reader.true_value(square, flags) != cell:
            return []
        return rest if self.rules.clue.counts_mines or self._proves_safe(square, rest) else []

    def _proves_safe(self, clue: int, squares: list[int]) -> bool:
        """Flags can meet a clue that more mines would meet too, as when it counts runs."""
        from cogsweeper.facts.compile import problem_of

        problem = problem_of(replace(self.position, trust_flags=True))
        forced = next((fact.forced(problem.known) for fact in problem.facts if fact.origin.clue == clue), None)
        return forced is not None and all(forced.get(square) is False for square in squares)

    def _open(self, squares: list[int]) -> dict[int, Cell]:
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
        if self._mines is None:
            start = Position.untouched(self.grid, self.level.mines, self.rules)
            self._mines = self._dealer(start, square, self.first_probe, random.Random(f"deal {self._seed}"))
        if square in self._mines:
            return Mark.MINE
        if square not in self._numbers:
            choices = self._reader.may_show(square, self._mines)
            if len(choices) > 1:
                # A lie depends on the layout alone, so that a dealer or a resumed game sees the same numbers.
                choices = [random.Random(f"lie {sum(self._mines)} {square}").choice(choices)]
            self._numbers[square] = choices[0]
        return self._numbers[square]
