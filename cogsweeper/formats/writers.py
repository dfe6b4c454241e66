"""Our own formats: board text for a position or a layout, and the game log. Each stands alone."""

from collections.abc import Mapping
from dataclasses import replace

from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.formats.puzzles.clue_keys import clue_keys
from cogsweeper.formats.puzzles.own_rules import built_in_rules, own_rules
from cogsweeper.game.log import GameLog
from cogsweeper.rulebook.rulebook import Rulebook

_NAMES_A_LINE = 24


def write_position(position: Position) -> str:
    return _board_text(position, {})


def write_layout(layout: Layout) -> str:
    """A numbered grid. The numbers that a file claimed are kept, right or wrong."""
    geometry = layout.geometry
    unclaimed = [square for square in geometry.squares if square not in layout.numbers]
    position = layout.showing(unclaimed).showing(layout.numbers)
    opened = geometry.names(layout.opened)
    lines = (" ".join(opened[start : start + _NAMES_A_LINE]) for start in range(0, len(opened), _NAMES_A_LINE))
    keys = {"first": "" if layout.first is None else geometry.name(layout.first), "opened": "\nopened: ".join(lines)}
    if not layout.tells_total:
        keys["mines"] = "unknown"
    return _board_text(position if layout.total is None else replace(position, total=layout.total), keys)


def write_log(log: GameLog, rules: Rulebook) -> str:
    """Rules that are not built in are written out in it."""
    custom = any(not source.built_in and source.file.changes_game for source in rules.sources)
    header = log.header.model_copy(update={"rules": rules.names, "variants": rules.variants if custom else None})
    return replace(log, header=header).text()


def _board_text(position: Position, more: Mapping[str, str]) -> str:
    width, cells = position.geometry.grid("board text").width, position.cells
    # Without a width, a single column of long clues, or a board with no # or *, could be read in another way.
    is_plainly_ours = width > 1 and (Mark.COVERED in cells or (position.total is not None and Mark.MINE in cells))
    has_long_marks = any(place < len(cells) for place in position.posted) and not position.rules.names
    keys = {
        "mines": "" if position.total is None else str(position.total),
        "rules": ", ".join(built_in_rules(position.rules)),
        "width": "" if is_plainly_ours and not has_long_marks else str(width),
        **clue_keys(position),
        **more,
    }
    lines = [*(f"{key}: {value}" for key, value in keys.items() if value), *map(str.rstrip, position.lines())]
    return "".join([*(f"{line}\n" for line in lines), *own_rules(position.rules)])
