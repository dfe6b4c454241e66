"""The Minesweeper puzzles of puzz.link: an address such as `p?mines/4/4/00i0g12g3i3g`, or a saved `pzprv3` file."""

import re
from urllib.parse import unquote

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import check_size
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.lines import Line, numbered_lines

_FORM = "puzzlink"
_HEAD_LENGTH = 20_000  # characters, within which the address or the file must start
_ADDRESS = re.compile(
    r"(?:\b(?:p|p\.html|rules\.html)\?|\?(?=mines/))(?P<puzzle>[a-z]++)(?:_edit|_play)?/(?:v:[\w-]*+/)?"
    r"(?P<width>[0-9]{1,7})/(?P<height>[0-9]{1,7})/?(?P<squares>[\w.+-]*+)"
)
_FILE_START = re.compile(r"^[ \t>]*+pzprv3(\.[0-9])?[ \t,;]*+$", re.I | re.M)
_CLUES: dict[str, Cell] = {str(number): number for number in range(9)}
_CLUES_IN_A_FILE = _CLUES | {".": Mark.COVERED, "-": Mark.BLANK}
_MARK_OF_A_MINE = "#"
_OTHER_MARKS = (".", "+")  # nothing, and the player's dot for "safe", which proves nothing


def is_address(text: str) -> bool:
    """Whether the text holds the address of any puzzle of puzz.link, or of another site that runs its program."""
    return _ADDRESS.search(unquote(text[:_HEAD_LENGTH]).lower()) is not None


def read_address(text: str, options: ReadOptions) -> Reading:
    """The position in the address of a Minesweeper puzzle. It has no total."""
    addresses = set(_ADDRESS.findall(unquote(text).lower()))
    if len(addresses) != 1:
        raise InputError("there are several addresses of boards here; give one")
    puzzle, across, down, squares = addresses.pop()
    _require_minesweeper(puzzle)
    width, height = int(across), int(down)
    check_size(width, height)
    size = width * height
    cells: list[Cell] = []
    for symbol in squares:
        if len(cells) == size and symbol == ".":
            break  # This is the full stop of a sentence that ends with the address.
        cells += _cells_of(symbol)
        if len(cells) > size:
            raise InputError(f"this address gives more than the {size:,} squares of a board of {width}x{height}")
    if len(cells) < size:
        raise InputError(f"a board of {width}x{height} has {size:,} squares, but this address gives {len(cells):,}")
    return _reading_of([cells[start : start + width] for start in range(0, size, width)], options)


def _cells_of(symbol: str) -> list[Cell]:
    """The squares that one character of an address stands for: a clue, or from 1 (`g`) to 20 (`z`) covered ones."""
    if symbol in _CLUES:
        return [_CLUES[symbol]]
    if symbol == ".":  # The site draws it as ?, a clue whose number is not given.
        return [Mark.BLANK]
    if "g" <= symbol <= "z":
        return [Mark.COVERED] * (ord(symbol) - ord("g") + 1)
    raise InputError(f"{quoted(symbol)} in this address is neither a clue from 0 to 8 nor a letter from g to z")


def is_pzprv3(text: str) -> bool:
    """Whether the text has the first line of a file saved from puzz.link."""
    return _FILE_START.search(text, 0, _HEAD_LENGTH) is not None


def read_pzprv3(text: str, options: ReadOptions) -> Reading:
    """The position in a saved file, with a flag for each mine that the player has marked.

    After `pzprv3` come the puzzle's name, its height, its width, the rows of clues, and as many rows of marks.
    """
    lines = [Line(number, line.strip(" \t>`,;")) for number, line in numbered_lines(text)]
    lines = [line for line in lines if line.text]
    starts = [index for index, line in enumerate(lines) if _FILE_START.match(line.text)]
    if len(starts) != 1:
        raise InputError("holds several pzprv3 files; give one")
    lines = lines[starts[0] + 1 :]
    if len(lines) < 3:
        raise InputError("this pzprv3 file is cut off: it needs the puzzle's name, its height and its width")
    name, height_line, width_line, *row_lines = lines
    _require_minesweeper(name.text.lower())
    height = _side(height_line, "height")
    width = _side(width_line, "width")
    check_size(width, height)
    if len(row_lines) < height:
        cause = f"this says that the board has {counted(height, 'row')}, but it has {len(row_lines):,}"
        raise InputError(cause, line=height_line.number)

    rows = []
    for line in row_lines[:height]:
        rows.append([_CLUES_IN_A_FILE[word] for word in _words_of(line, width, list(_CLUES_IN_A_FILE))])
    for row, line in zip(rows, row_lines[height:], strict=False):
        for x, mark in enumerate(_words_of(line, width, [_MARK_OF_A_MINE, *_OTHER_MARKS])):
            if mark == _MARK_OF_A_MINE and row[x] == Mark.COVERED:
                row[x] = Mark.FLAG
    return _reading_of(rows, options)


def _side(line: Line, name: str) -> int:
    """The number that a line gives as the board's height or width, which `name` says."""
    if not re.fullmatch("[0-9]{1,7}", line.text):
        raise InputError(f"the {name} must be a whole number, not {quoted(line.text)}", line=line.number)
    return int(line.text)


def _words_of(line: Line, width: int, allowed: list[str]) -> list[str]:
    """The squares of one row of a file. Raises InputError unless there are `width` of them, each of them allowed."""
    words = line.text.split()
    if len(words) != width:
        raise InputError(f"this row has {counted(len(words), 'square')}, but the width is {width}", line=line.number)
    for word in words:
        if word not in allowed:
            raise InputError(f"{quoted(word)} is not one of {' '.join(allowed)}", line=line.number)
    return words


def _require_minesweeper(puzzle: str) -> None:
    """Raise InputError unless this is puzz.link's name for Minesweeper, as it has many other puzzles."""
    if puzzle not in ("mines", "minesweeper"):
        raise InputError(f"this is the puzz.link puzzle {quoted(puzzle)}, and only its Minesweeper ('mines') is read")


def _reading_of(rows: list[list[Cell]], options: ReadOptions) -> Reading:
    """The result for a puzzle with these rows: a position with no total, under the chosen rules."""
    rules = options.rulebook()
    return Reading(Position.from_rows(rows, None, rules), _FORM, [], rules)
