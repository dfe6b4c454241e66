"""Cutting a file of several boards into one text for each."""

import re
from itertools import groupby

from cogsweeper.formats.text.lines import Line, has_squares, is_prose, numbered_lines
from cogsweeper.formats.text.totals import bare_numbers

_ONE_LINE_BOARD = re.compile(r"[0-9]x[0-9]+[a-z0-9]*:\w|[?&][bm]=|\]\s*\][,\s]*$|^\s*\{.*\}")


def split_boards(text: str) -> list[Line]:
    """Each board's text, with the line that it starts on. A text with nothing to cut it at is one."""
    if nested := re.fullmatch(r"\s*+\[(\s*+(?:\[\s*+\[|\{).*)\]\s*+", text, re.S):
        boards = re.finditer(r"\[\s*+\[.*?\]\s*+\]|\{.*?\}", nested[1], re.S)
        return [Line(0, board[0]) for board in boards]
    lines = numbered_lines(text)
    while lines and lines[-1].text.split() in ([], ["0", "0"]):
        lines.pop()
    starts, rows = [0], 0
    for is_row, group in groupby(range(len(lines)), lambda index: _is_row(lines, index)):
        run = list(group)
        if is_row:
            starts += [index + 1 for index in run[:-1] if _ONE_LINE_BOARD.search(lines[index].text)]
            rows = len(run) + bool(_ONE_LINE_BOARD.search(lines[run[-1]].text) or _has_size(lines, run[0] - 1))
        elif rows > 1 and run[-1] + 1 < len(lines):
            closes = (index + 1 for index in run if not lines[index].text.strip("` "))
            starts.append(next(closes, run[0]))
    if len(starts) > 1 and lines[0].text.strip() == str(len(starts)) and _has_size(lines, 0):
        starts[0] = 1  # the number of boards
    return [
        Line(start + 1, "\n".join(line.text for line in lines[start:end]))
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def _is_row(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if _ONE_LINE_BOARD.search(line.text) or line.text.count("||") > 2:
        return True
    if not line.text.strip():  # in a numbered grid, a row of zeros
        return bool(line.text) and any(
            len(other.text) == len(line.text)
            for other in lines[max(index - 1, 0) : index + 2 : 2]
            if other.text.strip()
        )
    return has_squares(line) and not (is_prose(line.text) or "```" in line.text or _has_size(lines, index))


def _has_size(lines: list[Line], index: int) -> bool:
    """Whether a line is bare numbers that head the rows below: a total, or a size that they have."""
    above, text, below = (lines[at].text if 0 <= at < len(lines) else "" for at in range(index - 1, index + 2))
    numbers = bare_numbers(text)
    if len(numbers) == 1:
        return len(above) != len(text) < len(below)
    return len(text) != len(below) and not {len(below), len(below.strip()), len(below.split())}.isdisjoint(numbers)
