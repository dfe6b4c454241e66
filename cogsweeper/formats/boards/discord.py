"""Discord boards: each square an emoji between spoiler bars. A square without bars starts uncovered."""

import re
from dataclasses import replace

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import check_size
from cogsweeper.board.names import square_name
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.text.board_text import layout_from, whole_number
from cogsweeper.formats.text.surroundings import Line, is_prose, numbered_lines, plain_symbols, read_keys
from cogsweeper.formats.text.table import Table

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_BLANKS = (":white_large_square:", ":black_large_square:", ":blue_square:", "\u2b1c", "\u2b1b", "\U0001f7e6")
_CELLS: dict[str, Cell] = {
    **{f":{name}:": number for number, name in enumerate(_NAMES)},
    **{str(number): number for number in range(10)},
    **dict.fromkeys(_BLANKS, 0),
    **dict.fromkeys((":boom:", ":bomb:", ":collision:", "\U0001f4a3", "\U0001f4a5", "*"), Mark.MINE),
}
_SQUARE = re.compile(r"\|\|\s*+(:\w++:|[^\s|])\s*+\|\||(:\w++:|\S)")
_SIGN = re.compile(r"\|\| ?(:\w{3,20}:|[0-9]\ufe0f?\u20e3|[\U0001f4a3\U0001f4a5]) ?\|\||^\|\|[0-9*]\|\| ?\|\|", re.M)


def is_discord(text: str) -> bool:
    return _SIGN.search(text, 0, 200_000) is not None


def read_discord(text: str, options: ReadOptions) -> Reading:
    lines = [Line(number, plain_symbols(line)) for number, line in numbered_lines(text)]
    rows = [line for line in lines if _is_row(line.text)]
    check_size(max((line.text.count("||") // 2 for line in rows), default=0) or 1, len(rows) or 1)
    squares = [_SQUARE.findall(line.text.lower().strip("> ")) for line in rows]
    table = Table([[hidden or bare for hidden, bare in row] for row in squares], [line.number for line in rows])
    for y, row in enumerate(table.rows):
        for x in (x for x, symbol in enumerate(row) if symbol not in _CELLS):
            raise InputError(f"{quoted(row[x])} at {square_name(x, y)} is not a number or a mine", line=table.lines[y])
    table.check_shape()
    keys = read_keys(lines)
    cells = [[_CELLS[symbol] for symbol in row] for row in table.rows]
    layout = layout_from(Position.from_rows(cells, whole_number(keys, "mines"), options.rulebook()))
    bare = (bare for row in squares for _, bare in row)
    opened = frozenset(square for square, symbol in enumerate(bare) if symbol)
    return Reading(replace(layout, opened=opened), "a Discord board", [], layout.rules)


def _is_row(text: str) -> bool:
    """Spoilers make a row, and so do bare squares with no words. A lone emoji or number is decoration."""
    if text.count("||") > 2:
        return True
    squares = _SQUARE.findall(text.lower())
    known = sum((hidden or bare) in _CELLS for hidden, bare in squares)
    return not is_prose(re.sub(r":\w+:", " ", text)) and ("||" in text or 2 * known > len(squares) > 1)
