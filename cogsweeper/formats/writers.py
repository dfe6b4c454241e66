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

_SQUARES_A_LINE = 24
_OPTIONS_A_LINE = 9


def write_position(position: Position) -> str:
    """The position as board text, with any rules of the user's written out below it."""
    return _board_text(position, {})


def write_layout(layout: Layout) -> str:
    """The layout as board text with every square shown. Numbers that a file claimed are kept, right or wrong."""
    geometry = layout.geometry
    unclaimed = [square for square in geometry.squares if square not in layout.numbers]
    position = layout.showing(unclaimed).showing(layout.numbers)
    if layout.total is not None:
        position = replace(position, total=layout.total)
    keys = {}
    if layout.first is not None:
        keys["first"] = geometry.name(layout.first)
    keys["opened"] = _on_several_lines("opened", geometry.names(layout.opened), _SQUARES_A_LINE)
    keys["unknowns"] = _on_several_lines("unknowns", geometry.names(layout.chosen), _OPTIONS_A_LINE)
    if not layout.tells_total:
        keys["mines"] = "unknown"
    return _board_text(position, keys)


def _on_several_lines(key: str, names: list[str], names_a_line: int) -> str:
    """The value of a key that lists these names, with the key repeated at the start of each further line."""
    lines = [" ".join(names[start : start + names_a_line]) for start in range(0, len(names), names_a_line)]
    return f"\n{key}: ".join(lines)


def write_log(log: GameLog, rules: Rulebook) -> str:
    """The game as a log in JSON Lines. Rules that are not built in are written out in its header."""
    has_own_rules = any(not source.built_in and source.file.changes_game for source in rules.sources)
    variants = rules.variants if has_own_rules else None
    header = log.header.model_copy(update={"rules": rules.names, "variants": variants})
    return replace(log, header=header).text()


def _board_text(position: Position, more_keys: Mapping[str, str]) -> str:
    """The keys, the rows, and then the user's rules. A key with an empty value is left out."""
    width = position.geometry.grid("board text").width
    keys = {
        "mines": "" if position.total is None else str(position.total),
        "rules": ", ".join(built_in_rules(position.rules)),
        "width": str(width) if _could_be_misread(position, width) else "",
        **clue_keys(position),
        **more_keys,
    }
    key_lines = [f"{key}: {value}\n" for key, value in keys.items() if value]
    rows = [f"{row.rstrip()}\n" for row in position.lines()]
    return "".join([*key_lines, *rows, *own_rules(position.rules)])


def _could_be_misread(position: Position, width: int) -> bool:
    """Whether the rows need a `width` key, which only our text has, to be read back as they were meant."""
    cells = position.cells
    has_squares_like_pairs = any(place < len(cells) for place in position.posted)  # such as #3
    # Other programs write a mine or a covered square as a number that no classic clue shows, such as 9 or -1.
    has_unusual_numbers = any(isinstance(cell, int) and not 0 <= cell <= 8 for cell in set(cells))
    if width == 1 or ((has_squares_like_pairs or has_unusual_numbers) and not position.rules.names):
        return True
    is_layout_with_total = position.total is not None and Mark.MINE in cells and not position.covered
    return Mark.COVERED not in cells and not is_layout_with_total
