"""The `.mine` files of JSMinesweeper and its Java sibling: `WIDTHxHEIGHTxMINES`, then the rows."""

import re
from dataclasses import replace

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import check_size
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import keys_and_rest
from cogsweeper.formats.text.lines import Line, is_prose, numbered_lines
from cogsweeper.formats.text.meaning import read_grid

_SIZE = re.compile(r"^[ \t]*([0-9]{1,7}) ?[x\u00d7] ?([0-9]{1,7}) ?[x\u00d7] ?([0-9]{1,9})[ \t]*$", re.I | re.M)
_SYMBOLS: dict[Cell, str] = {Mark.COVERED: "H", Mark.QUESTION: "H", Mark.FLAG: "F", Mark.MINE: "F"}


def is_mine_file(text: str) -> bool:
    """The size line comes first, and is not a row like `1x2x1` in a dialect where x is a square."""
    size = _SIZE.search(text, 0, 4000)
    if size is None or not all(is_prose(line) or not line.strip(" \t`=-") for line in text[: size.start()].split("\n")):
        return False
    rows = [row for row in text[size.end() : size.end() + 4000].upper().split() if not is_prose(row)]
    is_a_row = bool(rows) and len(rows[0]) == len(size[0].strip())
    return not is_a_row or (int(size[1]) == len(rows[0]) and not any("X" in row or "." in row for row in rows))


def read_mine_file(text: str, options: ReadOptions) -> Reading:
    size = _SIZE.search(text)
    assert size is not None
    width, height, at = int(size[1]), int(size[2]), text.count("\n", 0, size.start()) + 1
    check_size(width, height)
    lines = numbered_lines(text)
    keys = keys_and_rest(lines[: at - 1])[0] | {"width": Line(at, size[1]), "mines": Line(at, size[3])}
    rows = [Line(number, row) for number, line in lines[at:] if (row := "".join(line.split()))]
    found = sum(not _is_trailer(row.text, width) for row in rows[:height])
    if found < height:
        raise InputError(f"this says that the board has {counted(height, 'row')}, but it has {found:,}", line=at)
    grid = SymbolGrid([row.text for row in rows[:height]], [row.number for row in rows[:height]], is_separated=False)
    if len(rows) > height and len(rows[height].text) == width and not is_prose(rows[height].text):
        grid.notes.append(
            f"Line {rows[height].number} looks like a row, but the size says {height} rows; it was left out."
        )
    return replace(read_grid(grid, keys, options, "mine"), may_be_several=len(_SIZE.findall(text)) > 1)


def _is_trailer(text: str, width: int) -> bool:
    return text.startswith("```") or (len(text) != width and is_prose(text))


def write_mine_file(position: Position) -> str:
    grid = position.geometry.grid("a .mine file")
    if position.total is None:
        raise InputError("a .mine file needs the total of mines; give it with --mines")
    symbols = _SYMBOLS | {number: str(number) for number in range(9)}
    for square, cell in enumerate(position.cells):
        if cell not in symbols:
            raise InputError(f"a .mine file has no symbol for what {grid.name(square)} shows")
    squares = "".join(map(symbols.__getitem__, position.cells))
    rows = [squares[start : start + grid.width] for start in range(0, grid.size, grid.width)]
    return "\n".join([f"{grid.width}x{grid.height}x{position.total}", *rows, ""])
