"""A board written as rows of symbols: our own board text, and every dialect of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.text.blanks import blank_edge_notes, without_padding
from cogsweeper.formats.text.dialects import Meanings, interpret
from cogsweeper.formats.text.surroundings import Line, read_sheet
from cogsweeper.formats.text.table import Table, cut
from cogsweeper.formats.text.totals import total_in_words
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.rulebook import Rulebook

Keys = dict[str, Line]


def read_board_text(text: str, options: ReadOptions) -> Reading:
    sheet = read_sheet(text)
    return read_table(cut(sheet), sheet.keys, options, "cogsweeper" if sheet.keys else None, sheet.prose)


def read_table(
    table: Table, keys: Keys, options: ReadOptions, likely: str | None = None, prose: Sequence[Line] = ()
) -> Reading:
    """A position, or a layout if the table shows mines and nothing covered. The prose may give its total."""
    table = without_padding(table, options.dialect)
    notes = list(table.notes)
    if "mines" not in keys and options.mines is None and not options.crop:
        total, total_notes = total_in_words(prose, len(table.rows[0]), len(table.rows))
        notes += total_notes
        keys = keys if total is None else keys | {"mines": Line(0, str(total))}
    meanings = interpret(table, options.dialect, likely)
    check_claimed_size(table, keys)
    rules = _rules(keys, options)
    position = position_from(table, meanings, whole_number(keys, "mines"), rules)
    if "" in meanings.cells and not options.dialect:
        notes += blank_edge_notes(table, meanings.cells[""])
    if note := meanings.note():
        notes.append(f"{note.removesuffix('.')} ({len(table.rows[0])} wide, {len(table.rows)} high).")
    reading = Reading(position, meanings.dialect.title, notes, rules)
    shown = set(meanings.cells.values())
    if meanings.dialect.name == "leetcode":
        _add_leetcode_mines(reading, position, table)
    elif Mark.MINE in shown and not shown & HIDDEN:
        layout = layout_from(position)
        if not any(symbol[:1].isdigit() for symbol in meanings.cells) and Mark.BLANK not in shown:
            layout = replace(layout, numbers={})
            notes.append("It has no numbers, so it was read as the mines alone.")
        reading.content, reading.other = _with_start(layout, keys), position if keys else None
    return reading


def position_from(table: Table, meanings: Meanings, total: int | None, rules: Rulebook) -> Position:
    return Position.from_rows([list(map(meanings.cells.__getitem__, row)) for row in table.rows], total, rules)


def layout_from(position: Position) -> Layout:
    """The layout of a board that is wholly uncovered."""
    mines = frozenset(square for square, cell in enumerate(position.cells) if cell is Mark.MINE)
    return Layout(position.geometry, mines, position.rules, position.clues, position.total)


def whole_number(keys: Keys, key: str) -> int | None:
    if key not in keys:
        return None
    value = re.sub(r"\s+(#|//|\().*", "", keys[key].text)
    if not re.fullmatch(r"[0-9]{1,9}(\.0)?|[0-9]{1,3}([, ][0-9]{3}){1,2}", value):
        raise InputError(f"{key} must be a whole number, not {quoted(value)}", line=keys[key].number or None)
    return int(re.sub(r"\.0|[, ]", "", value))


def check_claimed_size(table: Table, keys: Keys) -> None:
    for key, found, noun in (("width", len(table.rows[0]), "column"), ("height", len(table.rows), "row")):
        claimed = whole_number(keys, key)
        if claimed not in (None, found):
            cause = f"this says that the board has {counted(claimed or 0, noun)}, but it has {found:,}"
            raise InputError(cause, line=keys[key].number or None)


def _names(text: str) -> list[str]:
    """A list written with commas, or else with spaces. A lone path may have spaces in it."""
    text = text.strip("[] ")
    words = text.lower().split()
    is_one_path = sum(word.endswith((".yaml", ".yml")) for word in words) == 1 and not {*words} & {*built_in_names()}
    parts = re.split(r"[,;\t]" if is_one_path or re.search("[,;\t]", text) else r"[\s+]+", text)
    return [name for part in parts if (name := part.strip(" \"'[]"))]


def _rules(keys: Keys, options: ReadOptions) -> Rulebook:
    chosen = options.rulebook()
    if "rules" not in keys:
        return chosen
    names = [name for name in _names(keys["rules"].text) if name.lower() not in ("none", "classic")]
    try:
        return options.rulebook(names)
    except InputError as error:
        raise error if error.source else InputError(error.cause, line=keys["rules"].number or None) from None


def _with_start(layout: Layout, keys: Keys) -> Layout:
    squares: dict[str, list[int]] = {"first": [], "opened": []}
    for key in squares.keys() & keys.keys():
        try:
            squares[key] = [layout.geometry.find(name) for name in re.split(r"[\s,;]+", keys[key].text)]
        except InputError as error:
            raise InputError(error.cause, line=keys[key].number) from None
    return replace(layout, first=next(iter(squares["first"]), None), opened=frozenset(squares["opened"]))


def _add_leetcode_mines(reading: Reading, position: Position, table: Table) -> None:
    symbols = (symbol.upper() for row in table.rows for symbol in row)
    mines = frozenset(square for square, symbol in enumerate(symbols) if symbol in ("M", "X"))
    if mines:
        total = len(mines) if position.total is None else position.total
        reading.content = replace(position, total=total)
        reading.other = Layout(
            position.geometry, mines, position.rules, position.clues, total, None, frozenset(position.clues)
        )
