"""Lines of text, and what tells a line of words from a row of squares."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.rulebook.clue import SYMBOL

LETTER_CLUE = re.compile(rf"[#F_*]?\({SYMBOL}(?:,{SYMBOL})*\)(:[\w-]+)?")
CLUE = re.compile(
    r"-?[0-9]+(\.0+)?"  # 3, or 3.0 from a spreadsheet
    r"|[#F_*]?(-?[0-9]+|[0-9?]+(,[0-9?]+)+)(:[\w-]+)?"  # #3, 1,3 or 2:together
    r"|[#F_*]?(\?:[\w-]+|\(\?\))"  # a clue whose number is not given
    rf"|{LETTER_CLUE.pattern}"
)
DATE_OR_TIME = (
    r"(?<![-\w])20[0-9]{2}-[01][0-9]-[0-3][0-9](?![-0-9])"  # 2026-03-01
    r"|\b[0-9]{1,2}/[0-9]{1,2}/(20)?[0-9]{2}(?![^\s,;])"  # 1/3/26
    r"|[0-9]:[0-5][0-9]:[0-5][0-9]"  # 9:15:00
    r"|[0-9][x\u00d7][0-9]+ ?/ ?[0-9]"  # a level such as 9x9/10, which is a caption just as a date is
    r"|^\s*[0-9]+/[0-9]+\s*$"  # 3/10
)
DASHED_LINE = re.compile(r"[|:\s]*+[-+][-+|:\s]*+")
"""Such as `-----` or `+-+-+`. It may be a border, or a row of squares that are written as dashes."""

# Sets of letters that programs use together for squares. A run of them, such as HHF, is not a word.
_SQUARE_ALPHABETS = tuple(map(frozenset, ("HFM", "BEMX", "UFX", "SMGF", "XFM", "XO", "TF")))
_RUN_OF_LETTERS = r"(?i)(?<![^\W\d_])(?!(?:true|false)\b)[^\W\d_]{2,}"
_KIND_OF_CLUE = r"(?<=[0-9?]):[a-z][\w-]*"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3\u00ad", "")
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00b7\u2022\u22c5", ".")
    | dict.fromkeys("\u2502\u2503\u2551", "|")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)


class Line(NamedTuple):
    number: int
    """Counted from 1. It is 0 for text that stands on no line of the user's file."""
    text: str


def plain_symbols(text: str) -> str:
    """Text without the look-alikes and invisible marks that editors and chat programs put in.

    The emoji for a digit becomes that digit.
    """
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES))


def numbered_lines(text: str) -> list[Line]:
    """The lines of a text, with look-alike characters made plain. Raises InputError if it is too large for a board."""
    if len(text) > limits.TEXT_SIZE:
        raise InputError(f"is longer than the limit of {limits.TEXT_SIZE:,} characters for one board")
    if text.count("\n") > limits.TEXT_LINES or text.count("```") > limits.TEXT_LINES:
        raise InputError(f"has more than the limit of {limits.TEXT_LINES:,} lines")
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.LINE_LENGTH:
            raise InputError(f"is longer than the limit of {limits.LINE_LENGTH:,} characters", line=number)
        lines.append(Line(number, plain_symbols(line)))
    return lines


def is_prose(text: str, square_letters: str = "") -> bool:
    """Whether a line holds a word, a date or a time, which no row of squares does.

    `square_letters` are known to stand for squares, so they make no word.
    """
    characters = set(text)
    if sum(map(str.isalpha, characters)) > 1:
        runs = re.findall(_RUN_OF_LETTERS, re.sub(_KIND_OF_CLUE, "", LETTER_CLUE.sub("0", text)))
        if any(_is_word(run, square_letters) for run in runs):
            return True
    if characters.isdisjoint("-:/"):
        return False  # This spares most rows the slower search.
    return re.search(DATE_OR_TIME, text) is not None


def _is_word(run: str, square_letters: str) -> bool:
    """Whether a run of letters is a word, rather than neighbouring squares that are written as letters."""
    letters = set(run.upper()) - set(square_letters.upper())
    if len(letters) < 2:
        return False
    foreign_count = min(len(letters - alphabet) for alphabet in _SQUARE_ALPHABETS)
    if len(run) == 2:
        return foreign_count == 2
    return foreign_count > 0


def is_filled(text: str) -> bool:
    """Whether a line holds anything but the spaces, separators and quotes of an empty row."""
    return bool(text.strip(" \t,;|\"'"))


def pieces_at(text: str, offsets: Sequence[int]) -> list[Line]:
    """The text cut at these offsets, each piece with the number of the line that it starts on."""
    pieces = []
    line_number = 1
    for start, end in pairwise([0, *offsets, len(text)]):
        pieces.append(Line(line_number, text[start:end]))
        line_number += text.count("\n", start, end)
    return pieces
