"""Cutting a file of several boards into one text for each."""

import re
from itertools import groupby

from cogsweeper.formats.text.lines import Line, has_squares, is_prose, numbered_lines
from cogsweeper.formats.text.totals import bare_numbers

_WHOLE_BOARD = re.compile(r"[0-9]x[0-9][a-z0-9]{0,40}+:\w|[?&][bm]=|\]\s*\][,\s]*$|^\s*\{.*\}")


def split_boards(text: str) -> list[Line]:
    """Each board's text, with the line that it starts on."""
    if nested := re.fullmatch(r"\s*+\[(\s*+(?:\[\s*+\[|\{).*)\]\s*+", text, re.S):
        return [Line(0, board) for board in re.findall(r"\[\s*+\[[^{]*?\]\s*+\]|\{[^{]*?\}", nested[1])]
    texts = [line.text for line in numbered_lines(text.rstrip("\n").removesuffix("\n0 0"))]
    roles = list(map(_role, ["", *texts], texts, [*texts[1:], ""]))
    starts, has_board = [0], False
    for is_row, group in groupby(range(len(texts)), lambda at: roles[at] in ("row", "whole")):
        run = list(group)
        if is_row:
            starts += [at + 1 for at in run[:-1] if roles[at] == "whole"]
            has_board = len(run) > 1 or roles[run[0]] == "whole" or roles[run[0] - 1] == "size"
        elif has_board and run[-1] + 1 < len(texts):
            starts.append(next((at + 1 for at in run if not texts[at].strip("` ")), run[0]))
    if len(starts) > 1 and roles[0] == "size" and bare_numbers(texts[0]) == [len(starts)]:
        starts[0] = 1  # the number of boards
    return [Line(at + 1, "\n".join(texts[at:end])) for at, end in zip(starts, [*starts[1:], None], strict=True)]


def _role(above: str, text: str, below: str) -> str:
    numbers = bare_numbers(text)
    is_size = len(text) != len(below) and bool({len(below), len(below.strip()), len(below.split())} & {*numbers})
    if _WHOLE_BOARD.search(text):
        return "whole"
    if len(above) != len(text) < len(below) if len(numbers) == 1 else is_size:
        return "size"
    is_blank_row = text.isspace() and len(text) in (len(above), len(below))
    is_row = has_squares(Line(0, text)) and not is_prose(text) and "```" not in text
    return "row" if is_row or is_blank_row or text.count("||") > 2 else "other"
