"""`.hexcells` levels, as SixCells writes them: five lines of heading, then rows of cells two characters wide."""

import re
from math import sqrt

from cogsweeper import limits
from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.layout import Layout
from cogsweeper.board.tiling import lay_out
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.puzzles.regions import line_name, with_region_clues
from cogsweeper.formats.text.lines import Line, numbered_lines, pieces_at

_HEADING = re.compile(r"^[ \t>]*+hexcells level v([0-9]+)", re.I | re.M)
_CELL = re.compile(r"[.oOxX|\\/][.+cn]")
_HEAD_LENGTH = 4000  # characters, within which the heading must stand
# Cells are placed by column and half row, so the cell straight below is two down.
_RING = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_STEP_OF_LINE_CLUE = {"|": (0, 2), "\\": (1, 1), "/": (-1, 1)}
_KINDS = {"+": "", "c": "together", "n": "apart"}
_MOST_CHARACTERS_MISTYPED = 2  # in a line that is still taken for a row
_HALF_HEIGHT = sqrt(3) / 2
_CORNERS = ((-1, 0), (-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1))

Slot = tuple[int, int]
"""A column and a half row of the file."""


def is_hexcells(text: str) -> bool:
    """Whether the heading of a Hexcells level stands near the top of the text."""
    return _HEADING.search(text, 0, _HEAD_LENGTH) is not None


def split_levels(text: str) -> list[Line]:
    """Cut a text of several levels at their headings."""
    return pieces_at(text, [heading.start() for heading in _HEADING.finditer(text)][1:])


def read_hexcells(text: str, options: ReadOptions) -> Reading:
    """The layout of a level, under the rules `hexcells`, with its revealed cells and its line clues."""
    codes = _moved_to_corner(_codes_by_slot(text))
    slots = [slot for slot, code in codes.items() if _is_cell(code)]
    index_of = {slot: index for index, slot in enumerate(slots)}
    outlines = [[_point(x + dx / 1.5, y + dy) for dx, dy in _CORNERS] for x, y in slots]
    touches = [[index_of[x + dx, y + dy] for dx, dy in _RING if (x + dx, y + dy) in index_of] for x, y in slots]
    grid, rules, squares = lay_out(outlines, touches, options.rulebook(["hexcells"]), slots)
    square_at = dict(zip(slots, squares, strict=True))
    code_of = {square: codes[slot] for slot, square in square_at.items()}
    layout = Layout(
        grid,
        frozenset(square for square, code in code_of.items() if code[0] in "xX"),
        rules,
        opened=frozenset(square for square, code in code_of.items() if code[0].isupper()),
        silent=frozenset(square for square, code in code_of.items() if code.lower() == "o."),
        kinds={square: _kind_of_clue(code) for square, code in code_of.items() if _kind_of_clue(code)},
    )
    for square, kind in layout.kinds.items():
        layout.number(square, kind)  # This refuses a clue, such as "together", that the level's own mines contradict.
    return Reading(with_region_clues(layout, _line_clues(codes, square_at, grid)), "hexcells", [], rules)


def _is_cell(code: str) -> bool:
    """Whether a two-character code is a safe cell or a mine, rather than a line clue."""
    return code[0] in "oOxX"


def _kind_of_clue(code: str) -> str:
    """The kind of clue that a cell's two-character code gives it. Empty for a plain number, or for none."""
    if code[1] == ".":
        return ""
    if code[0] in "xX":
        return "flower"  # the players' name for a mine whose number counts the 18 cells round it
    return _KINDS[code[1]]


def _moved_to_corner(codes: dict[Slot, str]) -> dict[Slot, str]:
    """The level moved so that its leftmost cell is in column 0, and its topmost in row 0."""
    slots = [slot for slot, code in codes.items() if _is_cell(code)]
    if not slots:
        raise InputError("this Hexcells level has no cells")
    left = min(x for x, _ in slots)
    top = min(y for _, y in slots)
    return {(x - left, y - top): code for (x, y), code in codes.items()}


def _line_clues(codes: dict[Slot, str], square_at: dict[Slot, int], grid: Grid) -> list[tuple[Region, str]]:
    """For each line clue of a level, the cells that it points at, as a region, and the kind of its clue."""
    clues = []
    for (x, y), code in codes.items():
        direction, kind = code[0], code[1]
        if direction not in _STEP_OF_LINE_CLUE or kind not in _KINDS:
            continue
        dx, dy = _STEP_OF_LINE_CLUE[direction]
        steps_to_leave_the_board = grid.width + grid.height + abs(x) + abs(y)
        slots = [(x + dx * step, y + dy * step) for step in range(1, steps_to_leave_the_board)]
        line = tuple(square_at[slot] for slot in slots if slot in square_at)
        if line:
            clues.append((Region(line_name(grid, line), line, _point(x, y)), _KINDS[kind]))
    return clues


def _codes_by_slot(text: str) -> dict[Slot, str]:
    """The two-character code at each place of a level that is not empty. Raises InputError at a spoilt row."""
    rows = _rows(text)
    codes = {}
    for y, (number, row) in enumerate(rows):
        if len(row) != len(rows[0].text):
            raise InputError(f"this row has {len(row)} characters, but the first has {len(rows[0].text)}", line=number)
        for x, code in enumerate(re.findall("..", row)):
            if not _CELL.fullmatch(code):
                raise InputError(f"{quoted(code)}, at character {2 * x + 1}, is not a cell of Hexcells", line=number)
            if code[0] != ".":
                codes[x, y] = code
    return codes


def _rows(text: str) -> list[Line]:
    """The lines of one level that are rows of cells. They are known by their look, as forums drop blank lines."""
    versions = _HEADING.findall(text)
    if len(versions) > 1:
        raise InputError("holds several Hexcells levels")
    if versions != ["1"]:
        raise InputError("only Hexcells levels of v1 can be read")
    lines = [Line(number, row) for number, line in numbered_lines(text) if (row := line.strip(" \t>`"))]
    whole_row = re.compile(f"({_CELL.pattern}){{3,}}")
    start = next((index for index, line in enumerate(lines) if whole_row.fullmatch(line.text)), None)
    if start is None:
        return []
    above, row_length = lines[start - 1], len(lines[start].text)
    if _is_spoilt_row(above.text, row_length):
        raise InputError(f"{quoted(above.text)} is not a row of {row_length // 2} cells", line=above.number)
    rows = [line for line in lines[start:] if ".." in line.text or _CELL.match(line.text)]
    if len(rows) * row_length > 2 * limits.LEVEL_SQUARES:
        raise InputError(f"this level is past the limit of {limits.LEVEL_SQUARES:,} cells")
    return rows


def _is_spoilt_row(text: str, row_length: int) -> bool:
    """Whether a line is a row but for a typing error. Taken for a line of the heading, it would be lost in silence."""
    cell_count = len(_CELL.findall(text))
    has_nearly_all_cells = cell_count >= 3 and cell_count >= row_length / 2 - _MOST_CHARACTERS_MISTYPED
    return has_nearly_all_cells and abs(len(text) - row_length) <= _MOST_CHARACTERS_MISTYPED


def _point(x: float, y: float) -> tuple[float, float]:
    """The point of the plane at a column and half row, where a hexagon's side is 1."""
    return round(1.5 * x, 3), round(_HALF_HEIGHT * y, 3)
