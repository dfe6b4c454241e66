"""Metasweeper's `.board` files: a `[view]` block with the position, a `[real]` block with the layout, or both."""

import re
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_from
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import Keys, whole_number
from cogsweeper.formats.text.lines import Line, is_prose, numbered_lines
from cogsweeper.formats.text.meaning import check_claimed_size, position_from
from cogsweeper.formats.text.roles import parse_roles

FORM = "metasweeper"
_SIGNATURE = re.compile(r"^[ \t]*+(#[ \t]*+MINESWEEPER-BOARD|\[(view|real)\])", re.I | re.M)
_HEAD_LENGTH = 20_000  # characters, within which the signature must stand
_OUR_NAME_OF_KEY = {"rows": "height", "columns": "width", "mines": "mines", "game_mode": "mode"}
_ROLES = parse_roles(DIALECTS["metasweeper"].symbols)
_FROM_EMOJI = str.maketrans("\u2b1c\U0001f6a9\u2753\U0001f4a5\U0001f4a3\u274c", "UF?X@#")


def is_metasweeper(text: str) -> bool:
    """Whether the text has the first line, or a block, of the program Metasweeper's `.board` files."""
    return _SIGNATURE.search(text, 0, _HEAD_LENGTH) is not None


def read_metasweeper(text: str, options: ReadOptions) -> Reading:
    """The position in the `[view]` block, with the layout in `[real]` beside it; or that layout alone."""
    keys, blocks = _keys_and_blocks(text)
    if not blocks:
        raise InputError("this Metasweeper board is empty: it has no [view] or [real] block")
    rules = options.rulebook()
    boards = {}
    for name, rows in blocks.items():
        grid = SymbolGrid([row.text for row in rows], [row.number for row in rows], is_separated=False)
        check_claimed_size(grid, keys)
        boards[name] = position_from(grid, _ROLES, whole_number(keys, "mines"), rules)
    notes = []
    if "mode" in keys and keys["mode"].text.lower() not in ("classic", "standard", "0"):
        notes.append(rules.say("read.other_mode"))
    view, real = boards.get("view"), boards.get("real")
    if real is not None and HIDDEN & set(real.cells):
        raise InputError("the [real] block may hold only numbers and mines", line=blocks["real"][0].number)
    if view is None:
        return Reading(layout_from(boards["real"]), FORM, notes, rules)
    layout: Layout | None = None
    if real is not None:
        if real.geometry is not view.geometry:
            raise InputError("the [view] and [real] blocks differ in size")
        layout = replace(layout_from(real), opened=frozenset(view.clues))
    return Reading(view, FORM, notes, rules, layout)


def _keys_and_blocks(text: str) -> tuple[Keys, dict[str, list[Line]]]:
    """The file's keys, under the names that board text has for them, and the rows of its `view` and `real` blocks."""
    keys: Keys = {}
    blocks: dict[str, list[Line]] = {}
    block = None
    for number, line in numbered_lines(text):
        row = "".join(line.split()).translate(_FROM_EMOJI)
        key, _, value = row.lower().replace("=", ":").partition(":")
        if key in ("[view]", "[real]"):
            name = key.strip("[]")
            if name in blocks:
                raise InputError(f"this is a second {key} block; give one board", line=number)
            block = blocks.setdefault(name, [])
        elif key in _OUR_NAME_OF_KEY:
            keys[_OUR_NAME_OF_KEY[key]] = Line(number, value.partition("#")[0])
        elif block is not None and row.strip("`") and not is_prose(row):
            block.append(Line(number, row.upper().replace("*", "@")))
    return keys, blocks
