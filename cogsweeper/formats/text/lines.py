"""Lines of text, and what tells a line of words from a row of squares."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.errors import InputError

CLUE = re.compile(r"-?[0-9]+(\.0+)?|[#F_*]?(-?[0-9]+|[0-9?]+(,[0-9?]+)+)(:[\w-]+)?|[#F_*]?(\?:[\w-]+|\(\?\))")
DATE_OR_TIME = re.compile(
    r"(?<![-\w])20[0-9]{2}-[01][0-9]-[0-3][0-9](?![-0-9])|[0-9]:[0-5][0-9]:[0-5][0-9]"
    r"|[0-9][x\u00d7][0-9]+ ?/ ?[0-9]|\b[0-9]{1,2}/[0-9]{1,2}/(20)?[0-9]{2}(?![^\s,;])|^\s*[0-9]+/[0-9]+\s*$"
)
RULE = re.compile(r"[|:\s]*+[-+][-+|:\s]*+")
_ALPHABETS = tuple(map(frozenset, ("HFM", "BEMX", "UFX", "SMGF", "XFM", "XO", "TF")))  # the letters of one board
_WORD = re.compile(r"(?<![^\W\d_])(?!(?:true|false)\b)[^\W\d_]{2,}", re.I)
_KIND = re.compile(r"(?<=[0-9?]):[a-z][\w-]*")
_PLAIN = str.maketrans(
    dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3\u00ad", "")
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00b7\u2022\u22c5", ".")
    | dict.fromkeys("\u2502\u2503\u2551", "|")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)


class Line(NamedTuple):
    number: int
    text: str


def plain_symbols(text: str) -> str:
    """Text without the look-alikes and invisible marks that editors and chat programs put in. A keycap is its digit."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_PLAIN))


def numbered_lines(text: str) -> list[Line]:
    if len(text) > limits.TEXT_SIZE:
        raise InputError(f"is longer than the limit of {limits.TEXT_SIZE:,} characters for one board")
    if text.count("\n") > limits.TEXT_LINES or text.count("```") > limits.TEXT_LINES:
        raise InputError(f"has more than the limit of {limits.TEXT_LINES:,} lines")
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    for line in lines:
        if len(line.text) > limits.LINE_LENGTH:
            raise InputError(f"is longer than the limit of {limits.LINE_LENGTH:,} characters", line=line.number)
    return [Line(number, plain_symbols(line)) for number, line in lines]


def is_prose(text: str, letters: str = "") -> bool:
    """Whether a line has a word in it, which no row of squares does. `letters` are known to be squares."""
    symbols = set(text)
    for word in _WORD.findall(_KIND.sub("", text)) if sum(map(str.isalpha, symbols)) > 1 else ():
        used = set(word.upper()) - set(letters.upper())
        if len(used) > 1 and min(len(used - each) for each in _ALPHABETS) >= (1 if len(word) > 2 else 2):
            return True
    return not symbols.isdisjoint("-:/") and DATE_OR_TIME.search(text) is not None


def has_squares(line: Line) -> bool:
    return bool(line.text.strip(" \t,;|\"'"))


def pieces_at(text: str, cuts: Sequence[int]) -> list[Line]:
    """The text cut at these offsets, each piece with the number of the line that it starts on."""
    pieces = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    return list(map(Line, accumulate((piece.count("\n") for piece in pieces), initial=1), pieces))
