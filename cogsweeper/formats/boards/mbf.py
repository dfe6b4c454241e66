"""`.mbf` and `.abf` layouts: the width, the height, a 16-bit count, then x and y for each mine."""

import re
from collections.abc import Iterator

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.names import square_name
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions

_HEX = r"(?i)\s*+[0-9a-f]{2}(\s++[0-9a-f]{2}){3,}+\s*+"
_LONGEST_HEX_DUMP = 500_000  # characters, which is more than the largest layout needs
_HEADER_BYTES = 4
LARGEST_SIDE = 255


def promised_length(data: bytes) -> int:
    """How many bytes an MBF file must have, by the count of mines in its header."""
    return _HEADER_BYTES + 2 * int.from_bytes(data[2:4], "big")


def is_mbf(data: bytes) -> bool:
    """Whether the bytes are an MBF layout: their length agrees with the count, and the mines are on the board."""
    if len(data) != promised_length(data):
        return False
    width, height = data[:2]
    return width > 0 and height > 0 and all(x < width and y < height for x, y in _places(data))


def _places(data: bytes) -> Iterator[tuple[int, int]]:
    """The x and y of each mine that the file lists."""
    return zip(data[_HEADER_BYTES::2], data[_HEADER_BYTES + 1 :: 2], strict=True)


def is_hex_dump(text: str) -> bool:
    """Whether the text spells the bytes of an MBF layout in hex, as in `04 03 00 01 03 00`."""
    return is_mbf(_from_hex(text))


def read_hex_dump(text: str, options: ReadOptions) -> Reading:
    """The layout in an MBF file whose bytes were pasted as hex."""
    return read_mbf(_from_hex(text), options)


def _from_hex(text: str) -> bytes:
    """The bytes that a hex dump spells, which is how these layouts are pasted; none if it is not one."""
    if len(text) > _LONGEST_HEX_DUMP or not re.fullmatch(_HEX, text):
        return b""
    return bytes.fromhex("".join(text.split()))


def read_mbf(data: bytes, options: ReadOptions) -> Reading:
    """The layout in an MBF file. Raises InputError if it is damaged."""
    length = promised_length(data)
    if len(data) != length:
        raise InputError(f"this MBF layout is cut off or damaged: it has {len(data):,} bytes, not {length:,}")
    grid = make_grid(data[0], data[1], options.rulebook())
    mines: set[int] = set()
    for x, y in _places(data):
        square = grid.find(square_name(x, y))
        if square in mines:
            raise InputError(f"this MBF layout lists the mine at {grid.name(square)} twice")
        mines.add(square)
    layout = Layout(grid, frozenset(mines), options.rulebook())
    return Reading(layout, "mbf", [], layout.rules)


def write_mbf(layout: Layout) -> bytes:
    """The bytes of an MBF file with the layout's size and mines. Raises InputError if the board cannot be one."""
    grid = layout.geometry.grid("an MBF layout")
    if max(grid.width, grid.height) > LARGEST_SIDE or grid.holes:
        raise InputError(f"an MBF layout has no holes, and at most {LARGEST_SIDE} squares a side")
    coordinates = [coordinate for mine in sorted(layout.mines) for coordinate in grid.xy(mine)]
    return bytes([grid.width, grid.height, *len(layout.mines).to_bytes(2, "big"), *coordinates])
