"""Simon Tatham's Mosaic: a game ID such as `3x3:4a2b1c`, or the text that its Copy command gives."""

import re
from urllib.parse import unquote

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import check_size
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import keys_and_rest, whole_number
from cogsweeper.formats.text.lines import is_prose, numbered_lines, plain_symbols
from cogsweeper.formats.text.meaning import position_from

_HEAD_LENGTH = 20_000  # characters, within which the puzzle must start
_ID = re.compile(r"(?<![0-9a-z])([0-9]{1,7})x([0-9]{1,7})(?:h[01])?: ?([0-9a-z]++)(?!,[0-9])")
_DESCRIPTION_OF_MINES = re.compile(r"[um][0-9a-f]*|r[0-9]+")
_COPIED_ROW = re.compile(r"(\|[0-9 ]\|){2,}+")
_AROUND_A_ROW = " \t>`"


def is_mosaic_id(text: str) -> bool:
    """Whether the text holds a Mosaic's game ID.

    An ID of Mines with no first click looks alike, but its letters do not add up to the size of the board.
    """
    head = unquote(text[:_HEAD_LENGTH]).lower()
    found = _ID.search(head)
    if found is None:
        return False
    width, height, description = found.groups()
    if _DESCRIPTION_OF_MINES.fullmatch(description):
        return "mosaic" in head or _square_count(description) == int(width) * int(height)
    return "mines" not in head and " " not in found[0]


def read_mosaic_id(text: str, options: ReadOptions) -> Reading:
    """The position in a game ID, under the rules `mosaic` and with no total."""
    found = set(_ID.findall(unquote(text).lower()))
    if len(found) != 1:
        raise InputError("there are several game IDs here; give one")
    across, down, description = found.pop()
    width, height = int(across), int(down)
    check_size(width, height)
    given = _square_count(description)
    if given != width * height:
        raise InputError(f"a Mosaic of {width}x{height} has {width * height:,} squares, but this ID gives {given:,}")
    cells: list[Cell] = []
    for symbol in description:
        cells += [int(symbol)] if symbol.isdigit() else [Mark.COVERED] * _square_count(symbol)
    rules = options.rulebook(["mosaic"])
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return Reading(Position.from_rows(rows, None, rules), "mosaic_id", [], rules)


def _square_count(description: str) -> int:
    """How many squares this part of an ID gives. A digit is one clue, and `a` to `z` are 1 to 26 squares with none."""
    return sum(1 if symbol.isdigit() else ord(symbol) - ord("a") + 1 for symbol in description)


def is_copied_mosaic(text: str) -> bool:
    """Whether the text has rows such as `|2|| ||5|`, and nothing but digits and blanks in any row with such bars."""
    lines = [line.strip(_AROUND_A_ROW) for line in plain_symbols(text[:_HEAD_LENGTH]).split("\n")]
    barred = [line for line in lines if "||" in line and not is_prose(line)]
    return any(map(_COPIED_ROW.fullmatch, barred)) and not any(line.strip("0123456789| ") for line in barred)


def read_copied_mosaic(text: str, options: ReadOptions) -> Reading:
    """The position in rows such as `|2|| ||5|`, under the rules `mosaic`."""
    keys, lines = keys_and_rest(numbered_lines(text))
    rows = []
    line_numbers: list[int] = []
    for number, line in lines:
        row = line.strip(_AROUND_A_ROW)
        if "|" not in row or not row.strip("|") or is_prose(row):
            continue
        if not _COPIED_ROW.fullmatch(row):
            raise InputError("this is not a row of a Mosaic, in which each square is like |2| or | |", line=number)
        rows.append([cell.strip() for cell in re.findall(r"\|(.)\|", row)])
        line_numbers.append(number)
    grid = SymbolGrid(rows, line_numbers)
    rules = options.rulebook(["mosaic"])
    position = position_from(grid, {"": "covered"}, whole_number(keys, "mines"), rules)
    note = rules.say("read.mosaic", width=grid.width, height=grid.height)
    has_gaps = line_numbers[-1] - line_numbers[0] >= len(rows)
    return Reading(position, "mosaic_copy", [note], rules, may_be_several=has_gaps)
