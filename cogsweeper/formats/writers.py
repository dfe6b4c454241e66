"""Our own formats: board text for a position or a layout, and the game log."""

import os
from dataclasses import replace
from pathlib import Path

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import InputError
from cogsweeper.game.log import GameLog
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source


def write_position(position: Position, folder: Path = Path()) -> str:
    """`folder` is where the text will be kept, since rule files are named by their path from there."""
    return _board_text(position, {}, folder)


def write_layout(layout: Layout, folder: Path = Path()) -> str:
    """A numbered grid. The numbers that a file claimed are kept, right or wrong."""
    geometry = layout.geometry
    reader = ClueReader(geometry, layout.rules.clue)
    cells: list[Cell] = [Mark.HOLE] * geometry.size
    for square in geometry.squares:
        if square in layout.mines:
            cells[square] = Mark.MINE
        else:
            cells[square] = (
                layout.numbers[square] if square in layout.numbers else reader.may_show(square, layout.mines)[0]
            )
    total = len(layout.mines) if layout.total is None else layout.total
    keys = {
        "first": "" if layout.first is None else geometry.name(layout.first),
        "opened": "\nopened: ".join(" ".join(names) for names in _batches(geometry.names(layout.opened))),
    }
    return _board_text(Position(geometry, tuple(cells), total, layout.rules), keys, folder)


def write_log(log: GameLog, rules: Rulebook) -> str:
    """A log stands alone, so rules that are not built in are written out in it."""
    custom = any(not source.built_in and source.file.changes_game for source in rules.sources)
    header = log.header.model_copy(update={"rules": rules.names, "variants": rules.variants if custom else None})
    return replace(log, header=header).text()


def _batches(names: list[str], size: int = 24) -> list[list[str]]:
    return [names[start : start + size] for start in range(0, len(names), size)]


def _board_text(position: Position, more: dict[str, str], folder: Path) -> str:
    rows = [row.rstrip() for row in position.lines()]
    grid = position.geometry.grid("board text")
    keys = {
        "mines": "" if position.total is None else str(position.total),
        "rules": ", ".join(_reference(source, folder) for source in position.rules.sources),
        # Without a key, a single column of long clues, or a row of ? and *, could be read in another way.
        "width": str(grid.width)
        if grid.width == 1
        or not (Mark.COVERED in position.cells or (position.total is not None and Mark.MINE in position.cells))
        else "",
        **more,
    }
    return "".join(f"{line}\n" for line in (*(f"{key}: {value}" for key, value in keys.items() if value), *rows))


def _reference(source: Source, folder: Path) -> str:
    if source.built_in:
        return Path(source.origin).stem
    if not os.path.isfile(source.origin):
        if source.file.name in built_in_names():
            return source.file.name
        raise InputError(f"board text names its rules by their file, and '{source.file.name}' has none")
    try:
        return Path(os.path.relpath(source.origin, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return str(Path(source.origin).resolve())
