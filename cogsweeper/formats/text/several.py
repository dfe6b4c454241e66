"""Cutting a file of several boards into one text for each."""

import re
from itertools import groupby
from typing import Literal

from cogsweeper.formats.text.lines import Line, is_filled, is_prose, numbered_lines
from cogsweeper.formats.text.totals import bare_numbers

_LineKind = Literal["whole board", "size", "row", "other"]

_WHOLE_BOARD = (
    r"[0-9]x[0-9][a-z0-9]{0,40}+:\w"  # a game ID
    r"|[?&][bm]=|\?mines/"  # an address
    r"|\]\s*\][,\s]*$|^\s*\{.*\}"  # an array or an object
)


def split_boards(text: str) -> list[Line]:
    """Each board's text, with the line that it starts on. Items of a JSON list have no line."""
    if json_list := re.fullmatch(r"\s*+\[(\s*+(?:\[\s*+\[|\{).*)\]\s*+", text, re.S):
        items = re.findall(r"\[\s*+\[[^{]*?\]\s*+\]|\{[^{]*?\}", json_list[1])
        return [Line(0, item) for item in items]
    text = text.rstrip("\n").removesuffix("\n0 0")  # Programming contests end their input with this size.
    texts = [line.text for line in numbered_lines(text)]
    kinds = list(map(_kind_of_line, ["", *texts], texts, [*texts[1:], ""]))
    starts = _starts_of_boards(texts, kinds)
    if len(starts) > 1 and kinds[0] == "size" and bare_numbers(texts[0]) == [len(starts)]:
        starts[0] = 1  # The first line only says how many boards follow.
    ends = [*starts[1:], len(texts)]
    return [Line(start + 1, "\n".join(texts[start:end])) for start, end in zip(starts, ends, strict=True)]


def _starts_of_boards(texts: list[str], kinds: list[_LineKind]) -> list[int]:
    """The index of the line at which each board starts, counting its title and keys as part of it."""
    starts = [0]
    follows_a_board = False
    for is_board, group in groupby(range(len(texts)), lambda index: kinds[index] in ("row", "whole board")):
        indexes = list(group)
        first, last = indexes[0], indexes[-1]
        if is_board:
            starts += [index + 1 for index in indexes[:-1] if kinds[index] == "whole board"]
            # A lone row may be a stray line, unless a size announces it.
            follows_a_board = len(indexes) > 1 or kinds[first] == "whole board" or kinds[first - 1] == "size"
        elif follows_a_board and last + 1 < len(texts):
            # Words up to a blank line or a code fence belong to the board above.
            breaks = [index for index in indexes if not texts[index].strip("` ")]
            starts.append(breaks[0] + 1 if breaks else first)
    return starts


def _kind_of_line(above: str, text: str, below: str) -> _LineKind:
    """What a line is in a file of boards, judged with the lines above and below it."""
    if re.search(_WHOLE_BOARD, text):
        return "whole board"
    if _is_size(above, text, below):
        return "size"
    is_row_of_squares = is_filled(text) and not is_prose(text) and "```" not in text
    is_row_of_blanks = text.isspace() and len(text) in (len(above), len(below))
    is_row_of_spoilers = text.count("||") > 2
    if is_row_of_squares or is_row_of_blanks or is_row_of_spoilers:
        return "row"
    return "other"


def _is_size(above: str, text: str, below: str) -> bool:
    """Whether a line is bare numbers that head a board, rather than a row of clues."""
    numbers = bare_numbers(text)
    if len(numbers) == 1:
        return len(text) != len(above) and len(text) < len(below)
    possible_widths = {len(below), len(below.strip()), len(below.split())}
    return len(text) != len(below) and not possible_widths.isdisjoint(numbers)
