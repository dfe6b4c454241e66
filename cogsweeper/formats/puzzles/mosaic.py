"""Game IDs of Simon Tatham's Mosaic, such as `3x3:4a2b1c`: a digit is a clue, a letter 1 to 26 squares with none."""

import re
from urllib.parse import unquote

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import check_size
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions

_ID = re.compile(r"(?<![0-9a-z])([0-9]{1,7})x([0-9]{1,7})(?:h[01])?: ?([0-9a-z]++)(?!,[0-9])")
_MINES_BITMAP = re.compile(r"[um][0-9a-f]*|r[0-9]+")


def is_mosaic(text: str) -> bool:
    """An ID of Mines with no first click looks alike, but its letters do not add up to the board."""
    found = _ID.search(unquote(text[:20_000]).lower())
    if found is None:
        return False
    if _MINES_BITMAP.fullmatch(found[3]):
        return "mosaic" in text[:20_000].lower() or _length(found[3]) == int(found[1]) * int(found[2])
    return "mines" not in text[:20_000].lower() and " " not in found[0]


def read_mosaic(text: str, options: ReadOptions) -> Reading:
    found = set(_ID.findall(unquote(text).lower()))
    if len(found) != 1:
        raise InputError("there are several game IDs here; give one")
    across, down, description = found.pop()
    width, height = int(across), int(down)
    check_size(width, height)
    if _length(description) != width * height:
        raise InputError(
            f"a Mosaic of {width}x{height} has {width * height:,} squares, but this ID gives {_length(description):,}"
        )
    cells: list[Cell] = []
    for symbol in description:
        cells += [int(symbol)] if symbol.isdigit() else [Mark.COVERED] * _length(symbol)
    rules = options.rulebook(["mosaic"])
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return Reading(Position.from_rows(rows, None, rules), "a Mosaic game ID", [], rules)


def _length(description: str) -> int:
    return sum(1 if symbol.isdigit() else ord(symbol) - ord("a") + 1 for symbol in description)
