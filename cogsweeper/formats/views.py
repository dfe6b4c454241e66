"""Any file seen as the thing that a command needs: a position, or a layout."""

from dataclasses import replace

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.game.log import GameLog
from cogsweeper.game.playback import last_position, layout_of, opened_game


def position_in(reading: Reading, options: ReadOptions) -> Position:
    """A position as it stands, a game's last position, or a layout's position once its start is uncovered."""
    content = reading.content
    if isinstance(content, Position):
        return content
    if isinstance(content, GameLog):
        return options.applied_to(last_position(content, reading.rules))
    if content.first is not None or content.opened:
        return options.applied_to(_start_of(content))
    if isinstance(reading.other, Position):
        return reading.other
    raise InputError(
        "this is a layout, with no square covered and no first probe, so there is no position to reason about. "
        "`replay` lets the agent play it, `check` tests it, and `convert --first SQUARE --to position` opens it"
    )


def layout_in(reading: Reading) -> Layout | None:
    if isinstance(reading.content, GameLog):
        return layout_of(reading.content, reading.rules)
    return next((each for each in (reading.content, reading.other) if isinstance(each, Layout)), None)


def _start_of(layout: Layout) -> Position:
    """Numbers are shown as the file claims them, so that a wrong one is not quietly put right."""
    position = opened_game(layout).position
    claimed: dict[int, Cell] = {square: layout.numbers[square] for square in position.clues if square in layout.numbers}
    if layout.numbers:
        claimed |= {square: Mark.BLANK for square in position.clues if square not in layout.numbers}
    return replace(position.showing(claimed), total=position.total if layout.total is None else layout.total)
