"""What a log or a layout amounts to: the changes that each move made, the last position, the game at its start."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Cell, Labelled, Mark, parse_number
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.reading import reader_at
from cogsweeper.game.engine import Game
from cogsweeper.game.log import GameLog, Move
from cogsweeper.game.unknowns import stated_at_end, with_unknowns
from cogsweeper.rulebook.rulebook import Rulebook


class Playback:
    """The board as moves change it. Nothing is checked: a report stands, whatever came before."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.grid = start.geometry.grid("a game")
        self.cells = list(start.cells)
        self._posted = start.posted
        self._position: Position | None = start

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = replace(self.start, cells=tuple(self.cells), posted=self._posted)
        return self._position

    def reports(self, move: Move) -> dict[int, Cell]:
        """What the game showed, with any list of numbers in the rules' order, and any letter in their case."""
        reports = move.reports(self.grid)
        for square, cell in reports.items():
            if isinstance(cell, tuple) and self.start.rules.clue.is_unordered:
                reports[square] = tuple(sorted(cell))
            elif isinstance(cell, Labelled) and cell.symbol:
                reports[square] = reader_at(self.grid, self.start.rules, square, cell.kind).in_order(cell)
        return reports

    def changes(self, move: Move) -> dict[int, Cell]:
        """What each square that the move would change would then show. Empty if it changes nothing."""
        square = self.grid.find(move.square)
        cells = self.cells
        shown: dict[int, Cell] = {}
        if move.type in ("flag", "unflag") and cells[square] in HIDDEN:
            shown[square] = Mark.FLAG if move.type == "flag" else Mark.COVERED
        for reported, cell in self.reports(move).items():
            # A report that a square is still covered does not take its flag away.
            if not (cell is Mark.COVERED and cells[reported] in HIDDEN):
                shown[reported] = cell
        return {changed: cell for changed, cell in shown.items() if cells[changed] != cell}

    def show(self, changes: Mapping[int, Cell]) -> None:
        for square, cell in changes.items():
            self.cells[square] = cell
            self._position = None

    def post(self, move: Move) -> None:
        """Show the clue that a flag found on its mine, if it found one."""
        if move.clue is not None:
            self._posted = {**self._posted, self.grid.find(move.square): parse_number(move.clue)}
            self._position = None

    def play(self, move: Move) -> dict[int, Cell]:
        """Makes a move on the board, and returns the cells that it changed."""
        changes = self.changes(move)
        self.show(changes)
        self.post(move)
        return changes


def changes_by_move(log: GameLog, start: Position) -> Iterator[tuple[Move, dict[int, Cell]]]:
    """Each move of a log in turn, with the cells that it changed."""
    playback = Playback(start)
    return ((move, playback.play(move)) for move in log.moves)


def last_position(log: GameLog, rules: Rulebook) -> Position:
    """The position after all the moves of a log."""
    playback = Playback(log.header.start(rules))
    for move in log.moves:
        playback.play(move)
    return playback.position


def layout_of(log: GameLog, rules: Rulebook) -> Layout | None:
    """The layout that a log closes with, including its first probe; None if the log does not give the mines."""
    if log.end is None or log.end.mines is None:
        return None
    start = log.header.start(rules)
    find = start.geometry.find
    first = next((find(move.square) for move in log.moves if move.type == "probe"), None)
    is_puzzle = bool(log.header.opened or start.posted)
    layout = Layout(
        start.geometry,
        frozenset(map(find, log.end.mines)),
        rules,
        first=None if is_puzzle else first,
        opened=start.uncovered | start.given_mines,
        silent=frozenset(map(find, log.end.silent or ())),
        kinds={find(name): kind for name, kind in (log.end.kinds or {}).items()},
        posted=start.posted,
        tells_total=start.total is not None,
    )
    if start.geometry.unknowns is None:
        return layout
    as_shown = replace(layout, numbers=last_position(log, rules).numbers, total=log.header.mines)
    filled_in = with_unknowns(as_shown, stated_at_end(start, log.end))
    return replace(layout, chosen=filled_in.chosen, stated=filled_in.stated)


def opened_game(layout: Layout) -> Game:
    """A game on the layout, with its first probe made and its opened squares uncovered."""
    probes = [] if layout.first is None else [layout.first]
    if layout.posted or layout.silent or layout.kinds or layout.opened & layout.mines or layout.rules.board.is_tiled:
        # A puzzle starts just as its maker set it out, with no flood.
        game = Game.on_layout(layout, start=layout.start())
    else:
        probes += sorted(layout.opened)
        game = Game.on_layout(layout, "safe" if probes and probes[0] not in layout.mines else "any")
    for square in probes:
        game.apply("probe", square)
    return game
