"""What a log or a layout amounts to: the changes that each move made, the last position, the game at its start."""

from collections.abc import Iterator

from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.log import GameLog, Move
from cogsweeper.rulebook.rulebook import Rulebook


def changes_by_move(log: GameLog, start: Position) -> Iterator[tuple[Move, dict[int, Cell]]]:
    """Each move with the squares that it changed, which may be none."""
    grid, cells = start.geometry.grid("a game"), list(start.cells)
    for move in log.moves:
        changes = {square: cell for square, cell in _shown(move, grid, cells).items() if cells[square] != cell}
        for square, cell in changes.items():
            cells[square] = cell
        yield move, changes


def _shown(move: Move, grid: Grid, cells: list[Cell]) -> dict[int, Cell]:
    square, shown = grid.find(move.square), move.reports(grid)
    if move.type in ("flag", "unflag") and cells[square] in HIDDEN:
        return {square: Mark.FLAG if move.type == "flag" else Mark.COVERED, **shown}
    return shown


def last_position(log: GameLog, rules: Rulebook) -> Position:
    start = log.header.start(rules)
    return start.showing(
        {square: cell for _, changes in changes_by_move(log, start) for square, cell in changes.items()}
    )


def layout_of(log: GameLog, rules: Rulebook) -> Layout | None:
    """The mines that the log closes with, and its first probe."""
    if log.end is None or log.end.mines is None:
        return None
    grid = log.header.start(rules).geometry
    first = next((grid.find(move.square) for move in log.moves if move.type == "probe"), None)
    return Layout(grid, frozenset(map(grid.find, log.end.mines)), rules, first=first)


def opened_game(layout: Layout) -> Game:
    """A game on the layout, with its first probe made and its opened squares uncovered."""
    start = [*([] if layout.first is None else [layout.first]), *sorted(layout.opened - layout.mines)]
    game = Game.on_layout(layout, "safe" if start and start[0] not in layout.mines else "any")
    for square in start:
        game.apply("probe", square)
    return game
