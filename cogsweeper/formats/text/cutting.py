"""Cutting the lines of a board into squares, whatever stands between and around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from cogsweeper.board.geometry import check_size
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.labels import without_labels
from cogsweeper.formats.text.lines import CLUE, DATE_OR_TIME, Line
from cogsweeper.formats.text.separators import (
    Splitter,
    at_each,
    at_spaces,
    at_tabs,
    is_rectangle,
    separator,
    without_spaces,
)
from cogsweeper.formats.text.surroundings import BoardLines
from cogsweeper.formats.text.totals import TOTAL

_LAYOUT_SYMBOLS = frozenset("12345678* \U0001f4a3\U0001f4a5")
_LOOK_ALIKES = frozenset("OolI")  # typed, or scanned, for 0 and 1
_PLAIN_WORD = re.compile(r"[A-Z][a-z]{2,}|[a-z]{4,}")
_OWN_SQUARE = re.compile(rf"[#F?_*~]|(?!0[0-9])(?:{CLUE.pattern})")


def cut(board: BoardLines) -> SymbolGrid:
    notes: list[str] = []
    lines = without_labels(board, notes)
    texts = [line.text for line in lines if line.text.strip()]
    if not texts:
        raise InputError("the board is empty")
    splitter = at_spaces if _is_spaced_board_text(texts, board) else separator(texts)
    is_separated = splitter is not None
    splitter = splitter or (at_each if board.has_blank_squares or _spaces_are_squares(lines, texts) else without_spaces)
    check_size(max(len(splitter(max(texts, key=len))), 1), len(texts))
    blank_row = {at_tabs: r" *\t\s*", at_each: rf"\s{{{len(texts[0])}}}"}.get(splitter, "(?!)")
    kept = [line for line in lines if line.text.strip() or re.fullmatch(blank_row, line.text)]
    grid = SymbolGrid([splitter(line.text) for line in kept], [line.number for line in kept], is_separated, notes)
    notes += _skipped_lines(board.beside, grid, splitter)
    if board.columns and len(board.columns) != grid.width:
        cause = f"there are {len(board.columns)} column labels, but each row has {counted(grid.width, 'square')}"
        raise InputError(cause, line=grid.lines[0])
    return grid


def _is_spaced_board_text(texts: list[str], board: BoardLines) -> bool:
    """Our own long clues, such as `#3` or a single column of `1,3`, could pass for unspaced squares."""
    is_column = "width" in board.keys and board.keys["width"].text == "1"
    is_column |= all(text.endswith(" ") and len(text) < 8 for text in texts) and len({*map(len, texts)}) > 1
    is_spaced = bool(board.keys.keys() - {"mines", "first", "opened"}) and " " in texts[0].strip()
    is_own = (is_column or is_spaced) and all(_OWN_SQUARE.fullmatch(cell) for text in texts for cell in text.split())
    return is_own and is_rectangle(texts, str.split)


def _spaces_are_squares(lines: list[Line], texts: list[str]) -> bool:
    symbols = set().union(*texts)
    if "*" in symbols and symbols <= _LAYOUT_SYMBOLS and any(line.text == " " * len(texts[0]) for line in lines):
        return True
    if " " not in symbols or "\t" in symbols or (symbols & set("0.-") and symbols & set("#?xXHhUu.-\u2b1c")):
        return False
    if len(set(map(len, texts))) > 1 or "0" in symbols:
        inner = str.strip if len(set(map(len, texts))) == 1 else str.rstrip
        return not is_rectangle(texts, without_spaces) and any(" " in inner(text) for text in texts)
    shapes = {(len(text.lstrip()), " " in text.strip()) for text in texts}
    is_margin = len(shapes) == 1 and not shapes.pop()[1] and is_rectangle(texts, without_spaces)
    return symbols <= _LAYOUT_SYMBOLS or not is_margin


def _skipped_lines(beside: Sequence[Line], grid: SymbolGrid, splitter: Splitter) -> Iterator[str]:
    """A note for each line that was set aside but may be a spoilt row. One that surely is a row is refused."""
    symbols, numbers = grid.symbols - {""} | set("012345678#F"), {line.number for line in beside}
    for number, line in beside[:4]:
        text, cells = line.strip(), splitter(line)
        is_rule = not text.strip("+=-|: ")
        if TOTAL.search(text) or DATE_OR_TIME.search(text) or (is_rule and ("|" in text or number - 1 in numbers)):
            continue
        filled, known = sum(map(bool, cells)), sum(cell in symbols for cell in cells)
        is_wordless = known > 0 and not _PLAIN_WORD.search(text) and any(not cell.isalpha() for cell in cells)
        known += sum(cell in _LOOK_ALIKES - symbols for cell in cells) if is_wordless else 0
        if grid.lines[0] - 1 <= number <= grid.lines[-1] + 1 and not is_rule:
            squares = list(takewhile(symbols.__contains__, cells))
            if len(squares) >= max(grid.width, 3) and not "".join(squares).isdigit():
                raise InputError("this row has text beside it; put the text above or below the board", line=number)
            if abs(len(cells) - grid.width) < 3 and 2 * known > filled:
                stranger = next((cell for cell in cells if cell and cell not in symbols), text)
                raise InputError(f"{quoted(stranger)} is not a square, in what looks like a row", line=number)
        is_sentence = splitter is without_spaces and " " in text and not is_wordless
        is_as_wide = len(cells) == grid.width and 2 * sum(len(cell) == 1 for cell in cells) >= max(filled, 2)
        if (is_as_wide and not is_sentence) or (2 * known >= max(filled, 3) and not is_rule):
            yield f"The line {quoted(text)} was skipped. If it is a row, write it in the board's own symbols."


def without_padding(grid: SymbolGrid) -> SymbolGrid:
    """The grid less the empty rows and columns that a spreadsheet saves round it, if no other cell is empty."""
    kept = [y for y, row in enumerate(grid.rows) if any(row)]
    columns = [x for x in range(grid.width) if any(grid.rows[y][x] for y in kept)]
    rows = [grid.rows[y][columns[0] : columns[-1] + 1] for y in kept]
    if not grid.is_separated or not rows or any("" in row for row in rows):
        return grid
    return SymbolGrid(rows, [grid.lines[y] for y in kept] if grid.lines else (), True, grid.notes)
