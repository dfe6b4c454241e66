"""Game IDs of Simon Tatham's Mines, such as `4x3:0,0,m6a4`: the size, the first click, and the mines in hex."""

import hashlib
import math
import re
from dataclasses import replace
from urllib.parse import unquote

from cogsweeper.board.geometry import check_size
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.boards.bitmaps import layout_of_bits
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.rulebook.rulebook import Rulebook

_HEAD_LENGTH = 20_000  # characters, within which the ID must start
_SQUARES_A_DIGIT = 4  # The bitmap is in hex.
_SIZE = r"([0-9]{1,7})x([0-9]{1,7})(?:n[0-9]++)?+[a-z]?+(?:x[0-9]++y[0-9]++)?+"
_ID = re.compile(rf"(?<![0-9a-z]){_SIZE}(?:: ?(?=[0-9]++,|[rum][0-9a-f])|(#)(?=[0-9]{{3}}))([\w,]++)", re.I)
_DESCRIPTION = re.compile(r"(?:([0-9]{1,7}),([0-9]{1,7}),)?([um]?)([0-9a-f]*)")


def is_game_id(text: str) -> bool:
    """Whether the text holds a game ID of Mines, alone or in an address."""
    return _ID.search(unquote(text[:_HEAD_LENGTH])) is not None


def read_game_id(text: str, options: ReadOptions) -> Reading:
    """The layout in the one game ID of the text, with its first click. An ID that is only a seed is refused."""
    found = set(_ID.findall(unquote(text).lower()))
    if len(found) != 1:
        raise InputError("there are several game IDs here; give one")
    width, height, seeded, description = found.pop()
    if seeded:
        raise InputError(
            "this game ID is only a seed, and holds no layout; "
            "make the first click, then copy the ID from Game > Specific"
        )
    layout = described_layout(description.rstrip(","), int(width), int(height), options.rulebook())
    return Reading(layout, "tatham_id", [], layout.rules)


def described_layout(description: str, width: int, height: int, rules: Rulebook) -> Layout:
    """The layout in the part of a game ID after the colon."""
    check_size(width, height)
    if description.startswith("r"):
        raise InputError("this game was saved before its first click, so it holds no layout")
    match = _DESCRIPTION.fullmatch(description)
    if match is None:
        raise InputError(f"{quoted(description)} is not a layout; a game ID looks like 4x3:0,0,m6a4")
    x, y, masking, digits = match.groups()
    size = width * height
    needed = math.ceil(size / _SQUARES_A_DIGIT)
    if len(digits) != needed:
        raise InputError(f"a board of {width}x{height} needs {needed:,} hex digits, but there are {len(digits):,}")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if masking == "m":
        data = _unmasked(data, size)
    layout = layout_of_bits("".join(f"{byte:08b}" for byte in data), width, height, rules)
    if x is None:
        return layout
    if int(x) >= width or int(y) >= height:
        raise InputError(f"the first click, {x},{y}, is off the board of {width}x{height}")
    return replace(layout, first=int(y) * width + int(x))


def _unmasked(data: bytes, bit_count: int) -> bytes:
    """Undo the scrambling that hides a bitmap from the player: each half was XORed with a hash of the other."""
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _xor_with_hashes(second, first)
    padding_bits = -bit_count % 8
    last_byte = second[-1] >> padding_bits << padding_bits
    second = second[:-1] + bytes([last_byte])
    return _xor_with_hashes(first, second) + second


def _xor_with_hashes(data: bytes, seed: bytes) -> bytes:
    """The data XORed with SHA-1(seed + "0"), SHA-1(seed + "1") and so on, joined."""
    seeded = hashlib.sha1(seed, usedforsecurity=False)
    stream = bytearray()
    for count in range(len(data) // seeded.digest_size + 1):
        block = seeded.copy()
        block.update(str(count).encode())
        stream += block.digest()
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))
