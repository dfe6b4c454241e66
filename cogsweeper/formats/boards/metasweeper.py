"""Metasweeper's `.board` files: a `[view]` block with the position, a `[real]` block with the layout, or both."""

import re
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.text.board_text import Keys, check_claimed_size, layout_from, position_from, whole_number
from cogsweeper.formats.text.dialects import interpret
from cogsweeper.formats.text.surroundings import Line, is_prose, numbered_lines, plain_symbols
from cogsweeper.formats.text.table import Table

FORM = "a Metasweeper board"
_SIGN = re.compile(r"^[ \t]*+(#[ \t]*+MINESWEEPER-BOARD|\[(view|real)\])", re.I | re.M)
_KEYS = {"rows": "height", "columns": "width", "mines": "mines", "game_mode": "mode"}
_FROM_EMOJI = str.maketrans("\u2b1c\U0001f6a9\u2753\U0001f4a5\U0001f4a3\u274c", "UF?X@#")


def is_metasweeper(text: str) -> bool:
    return _SIGN.search(text, 0, 20_000) is not None


def read_metasweeper(text: str, options: ReadOptions) -> Reading:
    keys, blocks = _parts(text)
    if not blocks:
        raise InputError("this Metasweeper board is empty: it has no [view] or [real] block")
    rules, boards = options.rulebook(), {}
    for name, table in blocks.items():
        table.check_shape()
        check_claimed_size(table, keys)
        meanings = interpret(table, "metasweeper")
        boards[name] = position_from(table, meanings, whole_number(keys, "mines"), rules)
    notes = []
    if "mode" in keys and keys["mode"].text.lower() not in ("classic", "standard", "0"):
        notes.append("The game was not in classic mode, but its board is read by the classic rules.")
    view, real = boards.get("view"), boards.get("real")
    if real is not None and HIDDEN & set(real.cells):
        raise InputError("the [real] block may hold only numbers and mines", line=blocks["real"].lines[0])
    if view is None:
        return Reading(layout_from(boards["real"]), FORM, notes, rules)
    layout: Layout | None = None
    if real is not None:
        if real.geometry is not view.geometry:
            raise InputError("the [view] and [real] blocks differ in size")
        layout = replace(layout_from(real), opened=frozenset(view.clues))
    return Reading(view, FORM, notes, rules, layout)


def _parts(text: str) -> tuple[Keys, dict[str, Table]]:
    keys: Keys = {}
    blocks: dict[str, Table] = {}
    table = None
    for number, line in numbered_lines(text):
        row = "".join(plain_symbols(line).split()).translate(_FROM_EMOJI)
        key, _, value = row.lower().replace("=", ":").partition(":")
        if key in ("[view]", "[real]"):
            if key[1:-1] in blocks:
                raise InputError(f"this is a second {key} block; give one board", line=number)
            table = blocks[key[1:-1]] = Table([], [], separated=False)
        elif key in _KEYS:
            keys[_KEYS[key]] = Line(number, value.partition("#")[0])
        elif table is not None and row.strip("`") and not is_prose(row):
            table.rows.append(row.replace("*", "@"))
            table.lines.append(number)
    return keys, blocks
