"""Any file seen as the thing that a command needs: a position, or a layout.

Most files hold a position, so the game and its log are imported only for those that do not.
"""

from dataclasses import replace

from cogsweeper.board.cells import kind_of
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions


def position_in(reading: Reading, options: ReadOptions) -> Position:
    """A position as it stands, a game's last position, or a layout's position once its start is uncovered."""
    content = reading.content
    if isinstance(content, Position):
        return content
    if not isinstance(content, Layout):
        from cogsweeper.game.playback import last_position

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
    """The layout that a file holds, or None if it has none.

    A position gives its solution, if it has just one, when `solve` is set or it has clues off its uncovered squares.
    """
    content = reading.content
    if not isinstance(content, Position | Layout):
        from cogsweeper.game.playback import layout_of

        return layout_of(content, reading.rules)
    if isinstance(content, Layout):
        return content
    if isinstance(reading.other, Layout):
        return reading.other
    if solve or content.posted:
        return solution_of(content)
    return None


def layout_from(position: Position, mines: frozenset[int] | None = None) -> Layout:
    """The layout of a board that shows all its mines, or else of the board with these `mines`.

    The board's numbers are kept as its claims. With no number but 0, it is a map of the mines and claims nothing.
    """
    if mines is None:
        mines = position.given_mines
        if not (any(position.numbers.values()) or position.rules.names or position.posted):
            return Layout(position.geometry, mines, position.rules, total=position.total)
    # As in Hexcells, a mine may show a number once it is found. Other clues off uncovered squares show from the start.
    shown_when_found = {}
    shown_from_start = {}
    for place, number in position.posted.items():
        if place in position.given_mines and not position.clue(place).kind.covered:
            shown_when_found[place] = number
        else:
            shown_from_start[place] = number
    kinds = {square: kind_of(number) for square, number in position.numbers.items() if kind_of(number)}
    kinds |= {mine: kind_of(number) for mine, number in shown_when_found.items()}
    return Layout(
        position.geometry,
        mines,
        position.rules,
        position.numbers,
        position.total,
        silent=position.uncovered.difference(position.clues),
        kinds=kinds,
        posted=shown_from_start,
    )


def solution_of(puzzle: Position) -> Layout | None:
    """The one layout that fits a puzzle, or None unless every square is certain.

    As on paper, no square of that layout shows a new number when it is found to be safe.
    """
    from cogsweeper.game.unknowns import with_unknowns
    from cogsweeper.solver.assessment import Assessment

    if puzzle.is_cropped or puzzle.doubts:
        return None
    found = Assessment(puzzle)
    if not found.consistent or not found.certain.keys() >= puzzle.in_question:
        return None
    mines = puzzle.given_mines.union(square for square in puzzle.in_question if found.certain[square])
    solution = replace(
        layout_from(puzzle, mines),
        opened=puzzle.uncovered | puzzle.given_mines,
        silent=frozenset(puzzle.geometry.squares).difference(mines, puzzle.clues),
        tells_total=puzzle.total is not None,
    )
    return with_unknowns(solution)


def _start_of(layout: Layout) -> Position:
    """The position once a layout's start is uncovered.

    Numbers are shown as the file claims them, so that a wrong one is not quietly put right.
    """
    from cogsweeper.game.playback import opened_game

    position = opened_game(layout).position
    claimed = {square: layout.numbers[square] for square in position.numbers if square in layout.numbers}
    return replace(position.showing(claimed), total=position.total if layout.total is None else layout.total)
