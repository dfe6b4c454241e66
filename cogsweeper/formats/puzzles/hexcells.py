"""`.hexcells` levels, as SixCells writes them: five lines of heading, then rows of cells two characters wide."""

import re
from math import sqrt

from cogsweeper import limits
from cogsweeper.board.geometry import Region
from cogsweeper.board.layout import Layout
from cogsweeper.board.tiling import lay_out
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.puzzles.regions import line_name, with_region_clues
from cogsweeper.formats.text.lines import Line, numbered_lines, pieces_at

_HEADING = re.compile(r"^[ \t>]*+hexcells level v([0-9]+)", re.I | re.M)
_CELL = re.compile(r"[.oOxX|\\/][.+cn]")
_RING = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_ONWARD = {"|": (0, 2), "\\": (1, 1), "/": (-1, 1)}
_KINDS = {"+": "", "c": "together", "n": "apart"}
_HALF_HEIGHT = sqrt(3) / 2
_CORNERS = ((-1, 0), (-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1))


def is_hexcells(text: str) -> bool:
    return _HEADING.search(text, 0, 4000) is not None


def split_levels(text: str) -> list[Line]:
    return pieces_at(text, [heading.start() for heading in _HEADING.finditer(text)][1:])


def read_hexcells(text: str, options: ReadOptions) -> Reading:
    cells = _cells(text)
    slots = [slot for slot, cell in cells.items() if cell[0] in "oOxX"]
    if not slots:
        raise InputError("this Hexcells level has no cells")
    left, top = (min(slot[axis] for slot in slots) for axis in (0, 1))
    cells = {(x - left, y - top): cell for (x, y), cell in cells.items()}
    index = {(x - left, y - top): number for number, (x, y) in enumerate(slots)}
    outlines = [[_point(x + dx / 1.5, y + dy) for dx, dy in _CORNERS] for x, y in index]
    touches = [[index[x + dx, y + dy] for dx, dy in _RING if (x + dx, y + dy) in index] for x, y in index]
    grid, rules, squares = lay_out(outlines, touches, options.rulebook(["hexcells"]), list(index))
    shown = dict(zip(squares, map(cells.__getitem__, index), strict=True))
    kinds = {
        square: "flower" if cell[0] in "xX" else _KINDS[cell[1]] for square, cell in shown.items() if cell[1] != "."
    }
    layout = Layout(
        grid,
        frozenset(square for square, cell in shown.items() if cell[0] in "xX"),
        rules,
        opened=frozenset(square for square, cell in shown.items() if cell[0].isupper()),
        silent=frozenset(square for square, cell in shown.items() if cell.lower() == "o."),
        kinds={square: kind for square, kind in kinds.items() if kind},
    )
    clues = []
    for (x, y), cell in cells.items():
        sign, kind = cell[0], cell[1]
        if sign in _ONWARD and kind in _KINDS:
            dx, dy = _ONWARD[sign]
            onward = ((x + dx * step, y + dy * step) for step in range(1, grid.width + grid.height + abs(x) + abs(y)))
            if line := tuple(squares[index[slot]] for slot in onward if slot in index):
                clues.append((Region(line_name(grid, line), line, _point(x, y)), _KINDS[kind]))
    for square, kind in layout.kinds.items():
        layout.number(square, kind)  # refuses a clue that the level's own mines belie
    return Reading(with_region_clues(layout, clues), "a Hexcells level", [], rules)


def _cells(text: str) -> dict[tuple[int, int], str]:
    """By column and row, what is not empty. Rows are known by their look, as forums drop the heading's blank lines."""
    headings = _HEADING.findall(text)
    if headings != ["1"]:
        raise InputError("holds several Hexcells levels" if headings[1:] else "only Hexcells levels of v1 can be read")
    lines = [Line(number, row) for number, line in numbered_lines(text) if (row := line.strip(" \t>`"))]
    start = next(
        (at for at, line in enumerate(lines) if re.fullmatch(f"({_CELL.pattern}){{3,}}", line.text)), len(lines)
    )
    rows = [line for line in lines[start:] if ".." in line.text or _CELL.match(line.text)]
    if rows and _is_spoilt_row(above := lines[start - 1], len(rows[0].text)):
        raise InputError(f"{quoted(above.text)} is not a row of {len(rows[0].text) // 2} cells", line=above.number)
    if rows and len(rows) * len(rows[0].text) > 2 * limits.LEVEL_SQUARES:
        raise InputError(f"this level is past the limit of {limits.LEVEL_SQUARES:,} cells")
    cells = {}
    for y, (number, row) in enumerate(rows):
        if len(row) != len(rows[0].text):
            raise InputError(f"this row has {len(row)} characters, but the first has {len(rows[0].text)}", line=number)
        for x, cell in enumerate(re.findall("..", row)):
            if not _CELL.fullmatch(cell):
                raise InputError(f"{quoted(cell)}, at character {2 * x + 1}, is not a cell of Hexcells", line=number)
            if cell[0] != ".":
                cells[x, y] = cell
    return cells


def _is_spoilt_row(line: Line, length: int) -> bool:
    """Taken for the heading's last line, a first row with one slip would be lost without a word."""
    in_cells = 2 * len(_CELL.findall(line.text))
    return abs(len(line.text) - length) <= 2 and in_cells >= max(length - 4, 6)


def _point(x: float, y: float) -> tuple[float, float]:
    """From columns and half rows to the plane, in which a cell's side is 1."""
    return round(1.5 * x, 3), round(_HALF_HEIGHT * y, 3)
