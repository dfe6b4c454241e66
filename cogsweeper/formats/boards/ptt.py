"""The addresses of PTT and LlamaSweeper boards: `?b=SIZE&m=MINES`."""

import math
import re

from cogsweeper.board.geometry import check_size
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.boards.bitmaps import layout_of_bits
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.game.levels import LEVELS

_PARAMETER = re.compile(r"(?:^|[?&#\s]|&amp;)([bm])=(\w*+)", re.I)
_HEAD_LENGTH = 20_000  # characters, within which the address must start
_SQUARES_A_DIGIT = 5  # The bitmap is in base 32.
_STANDARD = {"1": LEVELS["beginner"], "2": LEVELS["intermediate"], "3": LEVELS["expert"]}


def is_ptt(text: str) -> bool:
    """Whether the text holds an address with the parameter `b` or `m`, as the site PTT writes a board."""
    return re.search(r"[?&][bm]=", text[:_HEAD_LENGTH], re.I) is not None


def read_ptt(text: str, options: ReadOptions) -> Reading:
    """The layout in an address whose `b` is the size, and whose `m` is a bitmap of the mines in base 32."""
    found = {(key.lower(), value.lower()) for key, value in _PARAMETER.findall(text)}
    parameters = dict(found)
    if len(parameters) < 2:
        raise InputError("this address holds no layout: it needs both b=, the size, and m=, the mines")
    if len(found) > 2:
        raise InputError("there are several addresses of boards here; give one")
    width, height = _size(parameters["b"])
    digits = parameters["m"]
    needed = math.ceil(width * height / _SQUARES_A_DIGIT)
    if not re.fullmatch("[0-9a-v]*", digits):
        raise InputError(f"m={quoted(digits)} is not a bitmap of mines, which has only 0 to 9 and a to v")
    if len(digits) != needed:
        raise InputError(f"a board of {width}x{height} needs {needed:,} digits after m=, but there are {len(digits):,}")
    layout = layout_of_bits("".join(f"{int(digit, 32):05b}" for digit in digits), width, height, options.rulebook())
    return Reading(layout, "ptt", [], layout.rules)


def _size(code: str) -> tuple[int, int]:
    """The width and height that `b=` gives: a standard level, or their digits run together, as in `3016`."""
    if code in _STANDARD:
        return _STANDARD[code][:2]
    if not re.fullmatch("[0-9]{2,8}", code):
        raise InputError(f"b={quoted(code)} is not a size; use 1, 2 or 3 for a level, or the width and the height")
    width, height = int(code[: len(code) // 2]), int(code[len(code) // 2 :])
    check_size(width, height)
    return width, height
