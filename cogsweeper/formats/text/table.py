"""Cutting the lines of a board into squares, whatever stands between and around them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cogsweeper import limits
from cogsweeper.board.geometry import check_size
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.formats.text.labels import without_labels
from cogsweeper.formats.text.separators import (
    TOKEN,
    Cutter,
    at_each,
    at_spaces,
    at_tabs,
    is_rectangle,
    separator,
    without_spaces,
)
from cogsweeper.formats.text.skipped import skipped_line_notes
from cogsweeper.formats.text.surroundings import FENCE, Line, Sheet

_LAYOUT_SYMBOLS = frozenset("12345678* \U0001f4a3\U0001f4a5")


@dataclass
class Table:
    rows: list[Sequence[str]]
    """The symbol of each square. An empty cell, or a space that is a square, is the empty string."""
    lines: list[int]
    """The line of the file that each row is on."""
    separated: bool = True
    notes: list[str] = field(default_factory=list)
    has_title: bool = False
    """Whether a line of text stands directly over the first row."""

    @property
    def symbols(self) -> set[str]:
        return set().union(*self.rows)

    def check_shape(self) -> None:
        widths = Counter(map(len, self.rows))
        if not widths:
            raise InputError("the board is empty")
        usual = widths.most_common(1)[0][0]
        for index, row in enumerate(self.rows):
            if len(row) != usual:
                like = next(number for number, other in enumerate(self.rows, 1) if len(other) == usual)
                cause = f"row {index + 1} has {counted(len(row), 'square')}, but row {like} has {usual}"
                cause += "; a clue such as 1,3 needs spaces between the squares" * ("," in row)
                if index == 0 and len(row) == usual - 1 and all(map(str.isalnum, row)) and self.separated:
                    cause += "; labels round a board must run in order, or be deleted"
                raise InputError(cause, line=self.lines[index] or None)
        check_size(usual, len(self.rows))


def cut(sheet: Sheet) -> Table:
    notes: list[str] = []
    lines = without_labels(sheet, notes)
    filled = [line for line in lines if line.text.strip()]
    if len(filled) > limits.BOARD_SIDE + 2:
        check_size(len(filled[0].text.split()[0]), len(filled))
    table, cutter = _best_cut(lines, filled, sheet)
    table.notes += notes
    table.has_title = sheet.columns is None and any(
        line.number == table.lines[0] - 1 and line.text != FENCE for line in sheet.captions
    )
    table.notes += skipped_line_notes(sheet, table.rows, table.lines, cutter)
    table.check_shape()
    if sheet.columns not in (None, len(table.rows[0])):
        cause = f"there are {sheet.columns} column labels, but each row has {counted(len(table.rows[0]), 'square')}"
        raise InputError(cause, line=table.lines[0])
    gaps = {after - before > 1 + (before + 1 in sheet.markdown_rules) for before, after in pairwise(table.lines)}
    if len(gaps) > 1:
        table.notes.append(f"Lines between the rows were skipped: this is one board of {len(table.rows)} rows.")
    return table


def _best_cut(lines: list[Line], filled: list[Line], sheet: Sheet) -> tuple[Table, Cutter]:
    if not filled:
        raise InputError("the board is empty")
    cutter = at_spaces if "width" in sheet.keys and sheet.keys["width"].text == "1" else separator(filled)
    if cutter is not None:
        # A line of tabs alone is a row of empty cells.
        kept = [line for line in lines if line.text.strip() or ("\t" in line.text and cutter is at_tabs)]
        return _table(kept, cutter, separated=True), cutter
    width = len(filled[0].text)
    if _spaces_are_squares(filled) or _has_blank_row(lines, width):
        table = _table([line for line in lines if line.text.strip() or len(line.text) == width], at_each, False)
        if len({len(row) for row in table.rows}) > 1:
            try:
                table.check_shape()
            except InputError as error:
                raise InputError(f"{error.cause}, counting each space as a square", line=error.line) from None
        return table, at_each
    if len({len(line.text.strip()) for line in filled}) > 1 and _is_one_column(filled):
        return _table(filled, at_spaces, separated=True), at_spaces
    return _table(filled, without_spaces, separated=False), without_spaces


def _is_one_column(lines: list[Line]) -> bool:
    """Our own text marks a single column of long clues by a space after each."""
    return all(line.text.endswith(" ") and len(line.text) < 8 and TOKEN.fullmatch(line.text[:-1]) for line in lines)


def _table(lines: list[Line], cutter: Cutter, separated: bool) -> Table:
    check_size(max(len(cutter(max((line.text for line in lines), key=len))), 1), len(lines))
    return Table([cutter(line.text) for line in lines], [line.number for line in lines], separated)


def _spaces_are_squares(lines: list[Line]) -> bool:
    texts = [line.text for line in lines]
    symbols = set().union(*texts)
    if " " not in symbols or "\t" in symbols or (symbols & set("0.-") and symbols & set("#?xXHhUu.-\u2b1c")):
        return False
    if len(set(map(len, texts))) > 1:
        return not is_rectangle(texts, without_spaces) and any(" " in text.rstrip() for text in texts)
    if "0" in symbols:
        return any(" " in text.strip() for text in texts) and not is_rectangle(texts, without_spaces)
    shapes = {(len(text.lstrip()), " " in text.strip()) for text in texts}
    is_margin = len(shapes) == 1 and not shapes.pop()[1] and is_rectangle(texts, without_spaces)
    return symbols <= _LAYOUT_SYMBOLS or not is_margin


def _has_blank_row(lines: list[Line], width: int) -> bool:
    """In a numbered grid with no other zero, a line of as many spaces as it has columns is a row."""
    texts = {line.text for line in lines}
    symbols = set().union(*texts)
    return " " * width in texts and "*" in symbols and symbols <= _LAYOUT_SYMBOLS
