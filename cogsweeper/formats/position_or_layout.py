"""Any file seen as the thing that a command needs: a position, or a layout."""

from dataclasses import replace

from cogsweeper.board.cells import kind_of
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.game.log import GameLog
from cogsweeper.game.playback import last_position, layout_of, opened_game


def position_in(reading: Reading, options: ReadOptions) -> Position:
    """A position as it stands, a game's last position, or a layout's position once its start is uncovered."""
    content = reading.content
    if isinstance(content, Position):
        return content
    if isinstance(content, GameLog):
        return options.applied_to(last_position(content, reading.rules))
    if content.first is not None or content.opened or content.posted or content.rules.board.is_tiled:
        return options.applied_to(_start_of(content))
    if isinstance(reading.other, Position):
        return reading.other
    raise InputError(
        "this is a layout, with no square covered and no first probe, so there is no position to reason about. "
        "`replay` lets the agent play it, `check` tests it, and `convert --first SQUARE --to position` opens it"
    )


def layout_in(reading: Reading, solve: bool = False) -> Layout | None:
    """With `solve`, or if it has clues off its uncovered squares, a position gives its solution, if it has just one."""
    content = reading.content
    if isinstance(content, GameLog):
        return layout_of(content, reading.rules)
    layout = next((each for each in (content, reading.other) if isinstance(each, Layout)), None)
    if layout is None and isinstance(content, Position) and (solve or content.posted):
        return solution_of(content)
    return layout


def layout_from(position: Position, mines: frozenset[int] | None = None) -> Layout:
    """The layout that a board shows, or that it has with these `mines`. With no number but 0, it is a bare map."""
    geometry, numbers, posted = position.geometry, position.numbers, position.posted
    if mines is None and not (any(numbers.values()) or position.rules.names or posted):
        return Layout(geometry, position.given_mines, position.rules, total=position.total)
    on_mines = {
        mine: posted[mine] for mine in position.given_mines & posted.keys() if not position.clue(mine).kind.covered
    }
    kinds = {square: kind_of(number) for square, number in numbers.items() if kind_of(number)}
    return Layout(
        geometry,
        position.given_mines if mines is None else mines,
        position.rules,
        numbers,
        position.total,
        silent=position.uncovered.difference(position.clues),
        kinds=kinds | {mine: kind_of(number) for mine, number in on_mines.items()},
        posted={place: number for place, number in posted.items() if place not in on_mines},
    )


def solution_of(puzzle: Position) -> Layout | None:
    """As on paper, no square shows a new number when it is found to be safe."""
    from cogsweeper.solver.assessment import Assessment

    if puzzle.is_cropped or puzzle.doubts:
        return None
    found = Assessment(puzzle)
    if not found.consistent or not found.certain.keys() >= puzzle.in_question:
        return None
    mines = puzzle.given_mines.union(square for square, is_mine in found.certain.items() if is_mine)
    return replace(
        layout_from(puzzle, mines),
        opened=puzzle.uncovered | puzzle.given_mines,
        silent=frozenset(puzzle.geometry.squares).difference(mines, puzzle.clues),
        tells_total=puzzle.total is not None,
    )


def _start_of(layout: Layout) -> Position:
    """Numbers are shown as the file claims them, so that a wrong one is not quietly put right."""
    position = opened_game(layout).position
    claimed = {square: layout.numbers[square] for square in position.numbers if square in layout.numbers}
    return replace(position.showing(claimed), total=position.total if layout.total is None else layout.total)
