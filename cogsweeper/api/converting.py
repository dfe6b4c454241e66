"""Writing a position, a layout or a game in another format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import listed
from cogsweeper.errors import InputError, option
from cogsweeper.formats.boards.mbf import write_mbf
from cogsweeper.formats.boards.mine_file import write_mine_file
from cogsweeper.formats.read_any import Reading, ReadOptions, layout_in, position_in
from cogsweeper.formats.replays.log_file import LogFile, add_game
from cogsweeper.formats.writers import write_layout, write_log, write_position
from cogsweeper.game.log import GameLog

TARGETS = ("position", "layout", "log", "mine", "mbf", "text")
"""`text` is a position or a layout, as the file is."""
_DOUBTS_LISTED = 8
_SQUARES_LISTED = 3


class Converted(NamedTuple):
    content: str | bytes
    notes: list[str]
    """What the format could not hold."""


def convert(reading: Reading, to: str | None, options: ReadOptions, first: str | None = None) -> Converted:
    """What a file holds, written in the format `to`, which is one of TARGETS.

    With None, it is our own format for what the file holds. `first` names a square, to be a layout's first probe.
    """
    if first:
        layout = _layout(reading)
        reading = replace(reading, content=replace(layout, first=layout.geometry.find(first)))
    content = reading.content
    if makes_a_log(reading, to):
        if not isinstance(content, GameLog):
            raise InputError("holds no moves, so it cannot be written as a game log")
        return Converted(write_log(content, reading.rules), [])
    if to == "mbf":
        layout = _layout(reading)
        return Converted(write_mbf(layout), [*_lost_rules(layout, "An .mbf file"), *_lost_by_mbf(layout)])
    if to == "layout" or (to in (None, "text") and isinstance(content, Layout)):
        return Converted(write_layout(_layout(reading)), [])
    position = position_in(reading, options)
    if to == "mine":
        _require_no_doubts(position, "a .mine file")
        content_text = write_mine_file(position)
        return Converted(content_text, [*_lost_rules(position, "A .mine file"), *_lost_by_mine_file(position)])
    return Converted(write_position(position), [])


def makes_a_log(reading: Reading, to: str | None) -> bool:
    """Whether converting to this target gives a game log, which is added to a file rather than replacing it."""
    return to == "log" or (to is None and isinstance(reading.content, GameLog))


def require_log_can_grow(path: str | Path, force: bool) -> None:
    """Raise InputError unless a game can be added to the file. With `force`, a file that is no log may be replaced."""
    LogFile(path, force)


def add_to_log(path: str | Path, game: Converted, force: bool) -> int:
    """Put a converted game at the end of a log, which need not exist. Gives its number there, from 1."""
    text = game.content if isinstance(game.content, str) else game.content.decode()
    return add_game(path, text, force)


def _layout(reading: Reading) -> Layout:
    """The layout that a file holds, or its position's one solution. Raises InputError if it has neither."""
    if isinstance(reading.content, Position):
        _require_no_doubts(reading.content, "a layout")
    layout = layout_in(reading, solve=True)
    if layout is None:
        raise InputError("does not say where the mines are, and its clues do not settle it, so it has no layout")
    return layout


def _require_no_doubts(position: Position, target: str) -> None:
    """Raise InputError if the position has doubts, which the format that `target` names would drop."""
    if position.doubts:
        raise InputError(
            f"has doubts ({listed(position.doubts, most=_DOUBTS_LISTED)}), which {target} cannot hold. "
            f"Write it as board text, or check them and give {option('confirm', 'all')}"
        )


def _lost_rules(board: Position | Layout, file: str) -> Iterator[str]:
    """A note, if the board has rules, that a format for plain grids drops them. `file` is like `A .mine file`.

    Raises InputError if the board is a tiling or has clues off its uncovered squares, which cannot be given again.
    """
    if board.rules.board.is_tiled or board.posted:
        raise InputError(f"{file[0].lower()}{file[1:]} holds only a plain grid, with no clues but on uncovered squares")
    if board.rules.names:
        yield f"{file} cannot hold rules: read it with {' '.join(option('rules', name) for name in board.rules.names)}."


def _lost_by_mbf(layout: Layout) -> Iterator[str]:
    """A note for each part of the layout that an .mbf file cannot hold."""
    if layout.chosen:
        values = listed(layout.geometry.names(layout.chosen), most=_SQUARES_LISTED)
        yield f"An .mbf file drops the values of the unknowns: {values}."
    if layout.first is not None:
        first = layout.geometry.name(layout.first)
        yield f"An .mbf file drops the first probe: give it again with {option('first', first)}."
    if layout.opened:
        opened = layout.geometry.names(layout.opened)
        yield f"An .mbf file drops the squares that start uncovered: {listed(opened, most=_SQUARES_LISTED)}."
    if layout.silent:
        yield "An .mbf file has no squares without a number, so every safe square will show one."


def _lost_by_mine_file(position: Position) -> Iterator[str]:
    """A note for each part of the position that a .mine file cannot hold."""
    if Mark.MINE in position.cells:
        yield "A .mine file has no symbol for a shown mine, so each is written as a flag."
    if position.is_cropped:
        yield f"A .mine file cannot say that the board is cut off: read it with {option('crop')}."
