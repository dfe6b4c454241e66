"""The addresses of PTT and LlamaSweeper boards: `?b=SIZE&m=MINES`."""

import re

from cogsweeper.board.geometry import check_size
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.boards.bitmaps import layout_of_bits
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.game.levels import LEVELS

_PART = re.compile(r"(?:^|[?&#\s]|&amp;)([bm])=(\w*+)", re.I)
_STANDARD = {"1": LEVELS["beginner"], "2": LEVELS["intermediate"], "3": LEVELS["expert"]}


def is_ptt(text: str) -> bool:
    return re.search(r"[?&][bm]=", text[:20_000], re.I) is not None


def read_ptt(text: str, options: ReadOptions) -> Reading:
    found = {(key.lower(), value.lower()) for key, value in _PART.findall(text)}
    parts = dict(found)
    if len(parts) < 2:
        raise InputError("this address holds no layout: it needs both b=, the size, and m=, the mines")
    if len(found) > 2:
        raise InputError("there are several addresses of boards here; give one")
    width, height = _size(parts["b"])
    digits, needed = parts["m"], -(-width * height // 5)
    if not re.fullmatch("[0-9a-v]*", digits):
        raise InputError(f"m={quoted(digits)} is not a bitmap of mines, which has only 0 to 9 and a to v")
    if len(digits) != needed:
        raise InputError(f"a board of {width}x{height} needs {needed:,} digits after m=, but there are {len(digits):,}")
    layout = layout_of_bits("".join(f"{int(digit, 32):05b}" for digit in digits), width, height, options.rulebook())
    return Reading(layout, "a PTT address", [], layout.rules)


def _size(code: str) -> tuple[int, int]:
    if code in _STANDARD:
        return _STANDARD[code][:2]
    if not re.fullmatch("[0-9]{2,8}", code):
        raise InputError(f"b={quoted(code)} is not a size; use 1, 2 or 3 for a level, or the width and the height")
    width, height = int(code[: len(code) // 2]), int(code[len(code) // 2 :])
    check_size(width, height)
    return width, height
