"""The lines of words next to a board. One may be a row with a typing error in it, and must not be lost in silence."""

import re
from collections.abc import Sequence, Set
from itertools import takewhile

from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.text.cutting import Splitter
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.lines import DATE_OR_TIME, Line
from cogsweeper.formats.text.roles import as_symbols_value
from cogsweeper.formats.text.totals import TOTAL_IN_WORDS
from cogsweeper.rulebook.wording import Wording

_LETTERS_LIKE_DIGITS = frozenset("OolI")
_FEWEST_SQUARES_BEFORE_TEXT = 3  # Fewer may be the start of a title, such as "#1 of today".
_MOST_SQUARES_MISCOUNTED = 2  # by which a mistyped row may be wider or narrower than the rest


def notes_on_captions(captions: list[Line], grid: SymbolGrid, splitter: Splitter, words: Wording) -> list[str]:
    """A note for each line of words next to the grid that might be a row. Raises InputError if one surely is."""
    symbols = (grid.symbols - {""}) | set("012345678#F")
    notes = []
    for number, text in captions:
        if re.search(TOTAL_IN_WORDS, text) or re.search(DATE_OR_TIME, text):
            continue
        cells = splitter(text)
        is_mostly_squares = _is_mostly_squares(text, cells, symbols)
        touches_the_rows = grid.lines[0] - 1 <= number <= grid.lines[-1] + 1
        if touches_the_rows and _starts_with_a_row(cells, symbols, grid.width):
            raise InputError("this row has text beside it; put the text above or below the board", line=number)
        if touches_the_rows and is_mostly_squares and abs(len(cells) - grid.width) <= _MOST_SQUARES_MISCOUNTED:
            unknown = next((cell for cell in cells if cell and cell not in symbols), text)
            advice = f"if it is one, give its role, as in {option('symbols', as_symbols_value({unknown[:20]: 'flag'}))}"
            raise InputError(f"{quoted(unknown)} is not a square, in what looks like a row; {advice}", line=number)
        is_shaped_like_a_row = len(cells) == grid.width == len("".join(cells))
        if is_mostly_squares or is_shaped_like_a_row:
            notes.append(words.say("read.skipped.row", line=quoted(text.strip())))
    return notes


def _starts_with_a_row(cells: Sequence[str], symbols: Set[str], width: int) -> bool:
    """Whether a line starts with a whole row of the board's symbols. Digits alone may be a number in a title."""
    start = "".join(takewhile(symbols.__contains__, cells))
    return len(start) >= max(width, _FEWEST_SQUARES_BEFORE_TEXT) and not start.isdigit()


def _is_mostly_squares(text: str, cells: Sequence[str], symbols: Set[str]) -> bool:
    """Whether over half the cells of a line are the board's symbols, or letters that were typed for 0 and 1."""
    has_a_square = re.search("[0-9#]", text)
    has_other_small_letters = re.search("[a-km-np-z]", text)
    if has_a_square and not has_other_small_letters:
        symbols = symbols | _LETTERS_LIKE_DIGITS
    filled = [cell for cell in cells if cell]
    return sum(cell in symbols for cell in filled) > len(filled) / 2
