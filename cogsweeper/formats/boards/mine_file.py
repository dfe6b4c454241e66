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
_HEAD_LENGTH = 4000  # characters, within which the size must stand
_SYMBOLS: dict[Cell, str] = {Mark.COVERED: "H", Mark.QUESTION: "H", Mark.FLAG: "F", Mark.MINE: "F"}


def is_mine_file(text: str) -> bool:
    """Whether the text starts, after any title, with a size such as `9x9x10`.

    That line must not be a row, as `1x2x1` is in a dialect where x is a square.
    """
    size = _SIZE.search(text, 0, _HEAD_LENGTH)
    if size is None:
        return False
    lines_above = text[: size.start()].split("\n")
    if any(line.strip(" \t`=-") and not is_prose(line) for line in lines_above):
        return False
    rows = [row for row in text[size.end() : size.end() + _HEAD_LENGTH].upper().split() if not is_prose(row)]
    if not rows or len(rows[0]) != len(size[0].strip()):
        return True
    has_foreign_symbols = any("X" in row or "." in row for row in rows)
    return int(size[1]) == len(rows[0]) and not has_foreign_symbols


def read_mine_file(text: str, options: ReadOptions) -> Reading:
    """The position in a text that `is_mine_file` accepts. Lines after the last row are ignored."""
    size = _SIZE.search(text)
    assert size is not None
    width, height = int(size[1]), int(size[2])
    check_size(width, height)
    size_line = text.count("\n", 0, size.start()) + 1
    lines = numbered_lines(text)
    keys, _ = keys_and_rest(lines[: size_line - 1])
    keys |= {"width": Line(size_line, size[1]), "mines": Line(size_line, size[3])}

    below = [Line(number, "".join(line.split())) for number, line in lines[size_line:] if line.strip()]
    rows, trailer = below[:height], below[height:]
    row_count = sum(not _is_trailer(row.text, width) for row in rows)
    if row_count < height:
        cause = f"this says that the board has {counted(height, 'row')}, but it has {row_count:,}"
        raise InputError(cause, line=size_line)
    grid = SymbolGrid([row.text for row in rows], [row.number for row in rows], is_separated=False)
    if trailer and len(trailer[0].text) == width and not is_prose(trailer[0].text):
        grid.notes.append(options.wording.say("read.skipped.past_size", line=trailer[0].number, height=height))
    return replace(read_grid(grid, keys, options, "mine"), may_be_several=len(_SIZE.findall(text)) > 1)


def _is_trailer(text: str, width: int) -> bool:
    """Whether a line is what may follow the rows, such as a code fence or a program's name, and not a row."""
    return text.startswith("```") or (len(text) != width and is_prose(text))


def write_mine_file(position: Position) -> str:
    """The position as a `.mine` file, with shown mines as flags. Raises InputError if the format cannot hold it."""
    grid = position.geometry.grid("a .mine file")
    if position.total is None:
        raise InputError("a .mine file needs the total of mines; give it with --mines")
    symbols = _SYMBOLS | {number: str(number) for number in range(9)}
    for square, cell in enumerate(position.cells):
        if cell not in symbols:
            raise InputError(f"a .mine file has no symbol for what {grid.name(square)} shows")
    squares = "".join(symbols[cell] for cell in position.cells)
    rows = [squares[start : start + grid.width] for start in range(0, grid.size, grid.width)]
    return "\n".join([f"{grid.width}x{grid.height}x{position.total}", *rows, ""])
