"""Cutting a line into squares, whatever stands between them."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import partial

from cogsweeper.formats.text.lines import CLUE, LETTER_CLUE

Splitter = Callable[[str], Sequence[str]]
"""Cuts a row into the symbols of its squares. A blank square is the empty string."""

_SAMPLE_ROWS = 40  # enough to choose a splitter, however tall the board
_LEAST_SHARE_OF_SQUARES = 0.7  # Of the cells that a separator leaves. The rest may be typing errors, named later.
_ANYONES_SQUARE = rf"(?i)[^\s,;|]?|true|false|(?!0[0-9]|[#F_*])(?:{CLUE.pattern})"
_OUR_SQUARE = rf"[#F?_*~]|(?!0[0-9])(?:{CLUE.pattern})"
_BRACKETED = r"[\[(]([^\[\]()]{0,15})[\])]"
_BETWEEN_OWN_BARS = re.compile(r"\s*+(\|[^|]\|){2,}+\s*+")


def splitter_for(
    rows: list[str], is_our_text: bool = False, has_blank_squares: bool = False, has_rules: bool = False
) -> Splitter:
    """How to cut these rows into squares.

    `is_our_text` says that they are known to be Cogsweeper's board text, in which `#3` is one square.
    `has_blank_squares` says that the user gave the space a role. Only with `has_rules` is `(A)` a letter clue, since
    some programs put every square in brackets.
    """
    rows = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    has_letters = any(LETTER_CLUE.fullmatch(word) for row in rows for word in row.split())
    if has_letters and has_rules:
        return str.split
    if not has_letters and _is_spaced_board_text(rows, is_our_text):
        return str.split
    if _is_numbered_grid_with_blank_zeros(rows):
        return at_each_character
    if all(map(_BETWEEN_OWN_BARS.fullmatch, rows)):
        return _at_double_bars
    splitter = _best_separator(rows)
    if splitter is at_spaces and _have_one_length(rows) and not any("0" in row for row in rows):
        # Rows that line up, but differ in their count of words, have spaces for squares and not between them.
        if not _have_one_length([at_spaces(row) for row in rows]):
            splitter = None
    if splitter:
        return splitter
    if has_blank_squares or _spaces_are_squares(rows):
        return at_each_character
    return without_spaces


def width_of(row: str) -> int:
    """How many squares one row seems to have, when it is looked at alone."""
    splitter = _best_separator([row]) or without_spaces
    return len(splitter(row))


def _have_one_length(rows: Sequence[Sequence[str]]) -> bool:
    return len({len(row) for row in rows}) == 1


def _is_spaced(rows: list[str]) -> bool:
    """Whether every row has the same number of words, with a space between or after them."""
    has_spaces = all(" " in row.strip() or row.endswith(" ") for row in rows)
    return has_spaces and _have_one_length([row.split() for row in rows])


def _is_spaced_board_text(rows: list[str], is_our_text: bool) -> bool:
    """Whether each word of the rows is one square of our board text, even a long one such as `#3` or `1,2`."""
    words = [word for row in rows for word in row.split()]
    if not _is_spaced(rows) or not all(re.fullmatch(_OUR_SQUARE, word) for word in words):
        return False
    if is_our_text:
        return True
    words_a_row = len(rows[0].split())
    if words_a_row == 1:  # We write a single column of long clues with a space after each.
        return not _have_one_length(rows)
    if not any(word[0] in "#F_*" and len(word) > 1 for word in words):
        return False
    # With no key to go by, `*1` may be two squares. It is one if the rows make no rectangle in any other way.
    if _have_one_length(rows):
        return words_a_row > 2 and "#" in "".join(words)
    return words_a_row > 2 or not _have_one_length([without_spaces(row) for row in rows])


def _is_numbered_grid_with_blank_zeros(rows: list[str]) -> bool:
    """Whether the rows are a layout as Exercism writes it: `*` for a mine, digits, and a space for zero."""
    characters = set().union(*rows)
    if "*" not in characters or not characters <= set("12345678* ") or not _have_one_length(rows):
        return False
    is_spaced_out = _is_spaced(rows) and all(len(word) == 1 for row in rows for word in row.split())
    return not is_spaced_out or characters <= set("* ")


def _spaces_are_squares(rows: list[str]) -> bool:
    """Whether the spaces in rows that have no separator are blank squares, rather than padding."""
    characters = set().union(*rows)
    has_zero_and_covered = bool(characters & set("0.-")) and bool(characters & set("#?xXHhUu.-\u2b1c"))
    if has_zero_and_covered or "\t" in characters:
        return False
    places_of_spaces = {tuple(space.start() for space in re.finditer(" ", row)) for row in rows}
    if len(places_of_spaces) == 1:
        return False
    if _have_one_length(rows) and "0" not in characters:
        return True
    return not _have_one_length([without_spaces(row) for row in rows])


def _best_separator(rows: list[str]) -> Splitter | None:
    """The splitter that leaves most cells looking like one square. None if no separator leaves nearly all so."""
    best = None
    best_share = _LEAST_SHARE_OF_SQUARES
    for separator, splitter in _SPLITTERS.items():
        if sum(separator in row for row in rows) < len(rows) / 2:
            continue
        cut_rows = [splitter(row) for row in rows]
        if sum(len(row) > 1 for row in cut_rows) <= len(rows) / 2:
            continue
        cells = [cell for row in cut_rows for cell in row if cell] or [""]
        share = sum(re.fullmatch(_ANYONES_SQUARE, cell) is not None for cell in cells) / len(cells)
        if share > best_share:
            best = splitter
            best_share = share
    return best


def at_each_character(row: str) -> list[str]:
    """Each character is a square, and a space is a blank one."""
    return [character.strip() for character in row]


def without_spaces(row: str) -> str:
    """Each character is a square, except spaces, and any bars, quotes or commas at the ends."""
    return "".join(row.split()).strip('|",;')


def at_spaces(row: str) -> list[str]:
    """Each word is a square. Brackets round a square are dropped, and an empty pair is a blank square."""
    # The null character keeps an empty pair as a word until the row has been split.
    unbracketed = re.sub(_BRACKETED, lambda pair: f" {pair[1].strip()}\0 ", row.strip().strip('|"'))
    return [word.strip("\0") for word in unbracketed.split()]


def _at_bars(row: str) -> list[str]:
    """The cells of a table's row, such as `| 1 | # |`."""
    cells = row.strip().removeprefix("|").removesuffix("|").split("|")
    return [cell.strip() for cell in cells]


def _at_double_bars(row: str) -> list[str]:
    """The cells of a row in which each has a pair of bars to itself, such as `|1||#|`."""
    return [cell.strip() for cell in re.findall(r"\|([^|])\|", row)]


def _at_delimiter(delimiter: str, row: str) -> list[str]:
    """The cells of a row of CSV."""
    cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


at_tabs = partial(_at_delimiter, "\t")
_SPLITTERS: dict[str, Splitter] = {
    "\t": at_tabs,
    ";": partial(_at_delimiter, ";"),
    ",": partial(_at_delimiter, ","),
    "|": _at_bars,
    " ": at_spaces,
    "][": at_spaces,
}
