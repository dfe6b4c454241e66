"""`.mbf` and `.abf` layouts: the width, the height, a 16-bit count, then x and y for each mine."""

import re

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.names import square_name
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions

_HEX = re.compile(r"\s*+[0-9a-f]{2}(\s++[0-9a-f]{2}){3,}+\s*+", re.I)
LARGEST_SIDE = 255


def is_mbf(data: bytes) -> bool:
    """The length agrees with the count, and the mines are on the board."""
    if len(data) < 4 or len(data) != 4 + 2 * int.from_bytes(data[2:4], "big") or 0 in data[:2]:
        return False
    return all(x < data[0] for x in data[4::2]) and all(y < data[1] for y in data[5::2])


def is_hex_dump(text: str) -> bool:
    return is_mbf(_from_hex(text))


def read_hex_dump(text: str, options: ReadOptions) -> Reading:
    return read_mbf(_from_hex(text), options)


def _from_hex(text: str) -> bytes:
    """The bytes that a hex dump spells, which is how these layouts are pasted; none if it is not one."""
    return bytes.fromhex("".join(text.split())) if len(text) < 500_000 and _HEX.fullmatch(text) else b""


def read_mbf(data: bytes, options: ReadOptions) -> Reading:
    count = int.from_bytes(data[2:4], "big")
    if len(data) != 4 + 2 * count:
        raise InputError(f"this MBF layout is cut off or damaged: it has {len(data):,} bytes, not {4 + 2 * count:,}")
    grid = make_grid(data[0], data[1], options.rulebook())
    mines: set[int] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        square = grid.find(square_name(x, y))
        if square in mines:
            raise InputError(f"this MBF layout lists the mine at {grid.name(square)} twice")
        mines.add(square)
    layout = Layout(grid, frozenset(mines), options.rulebook())
    return Reading(layout, "an MBF layout", [], layout.rules)


def write_mbf(layout: Layout) -> bytes:
    grid = layout.geometry.grid("an MBF layout")
    if max(grid.width, grid.height) > LARGEST_SIDE or grid.holes:
        raise InputError(f"an MBF layout has no holes, and at most {LARGEST_SIDE} squares a side")
    places = (part for square in sorted(layout.mines) for part in grid.xy(square))
    return bytes([grid.width, grid.height, *len(layout.mines).to_bytes(2, "big"), *places])
