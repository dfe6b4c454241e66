"""Cutting the lines of a board into squares, whatever stands between and around them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from cogsweeper import limits
from cogsweeper.board.geometry import check_size
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.sheet import DATE_OR_TIME, FENCE, Line, Sheet

Cutter = Callable[[str], Sequence[str]]

_TOKEN = re.compile(r"[^\s,;|]?|-?[0-9]+(\.0+)?|[0-9]+(,[0-9]+)+")
_LEFT_LABEL = re.compile(r"""[\s|"]*+([0-9]{1,4})"?( *[|:)] ?|[,;\t]|\.? |$)""")
_MARKED = re.compile(r"[\[(]([^\s\[\]()]{1,15})[\])]")
_DASHES = re.compile(r"\s*-{3,}\s*")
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
                raise InputError(cause, line=self.lines[index] or None)
        check_size(usual, len(self.rows))


def cut(sheet: Sheet) -> Table:
    notes: list[str] = []
    lines = _without_labels(_without_underlines(sheet.rows), sheet, notes)
    filled = [line for line in lines if line.text.strip()]
    if len(filled) > limits.BOARD_SIDE + 2:
        check_size(len(filled[0].text.split()[0]), len(filled))
    table, cutter = _best_cut(lines, filled, sheet)
    table.notes += notes
    table.has_title = sheet.columns is None and any(
        line.number == table.lines[0] - 1 and line.text != FENCE for line in sheet.captions
    )
    _refuse_spoilt_rows(sheet.captions, table, cutter)
    table.check_shape()
    if sheet.columns not in (None, len(table.rows[0])):
        cause = f"there are {sheet.columns} column letters, but each row has {counted(len(table.rows[0]), 'square')}"
        raise InputError(cause, line=table.lines[0])
    gaps = {after - before > 1 for before, after in zip(table.lines, table.lines[1:], strict=False)}
    if len(gaps) > 1:
        table.notes.append(f"Lines between the rows were skipped: this is one board of {len(table.rows)} rows.")
    return table


def _best_cut(lines: list[Line], filled: list[Line], sheet: Sheet) -> tuple[Table, Cutter]:
    if not filled:
        raise InputError("the board is empty")
    cutter = _at_spaces if "width" in sheet.keys and sheet.keys["width"].text == "1" else _separator(filled)
    if cutter is not None:
        # A line of tabs alone is a row of empty cells.
        kept = [line for line in lines if line.text.strip() or ("\t" in line.text and cutter is _at_tabs)]
        return _table(kept, cutter, separated=True), cutter
    width = len(filled[0].text)
    if _spaces_are_squares(filled) or _has_blank_row(lines, width):
        table = _table([line for line in lines if line.text.strip() or len(line.text) == width], _at_each, False)
        if len({len(row) for row in table.rows}) > 1:
            try:
                table.check_shape()
            except InputError as error:
                raise InputError(f"{error.cause}, counting each space as a square", line=error.line) from None
        return table, _at_each
    if len({len(line.text.strip()) for line in filled}) > 1 and _is_one_column(filled):
        return _table(filled, _at_spaces, separated=True), _at_spaces
    return _table(filled, _without_spaces, separated=False), _without_spaces


def _is_one_column(lines: list[Line]) -> bool:
    """Our own text marks a single column of long clues by a space after each."""
    return all(line.text.endswith(" ") and len(line.text) < 8 and _TOKEN.fullmatch(line.text[:-1]) for line in lines)


def _table(lines: list[Line], cutter: Cutter, separated: bool) -> Table:
    check_size(max(len(cutter(max((line.text for line in lines), key=len))), 1), len(lines))
    return Table([cutter(line.text) for line in lines], [line.number for line in lines], separated)


def _separator(lines: list[Line]) -> Cutter | None:
    """The cutter that leaves most cells looking like one square, if it leaves nearly all so."""
    sample = [line.text for line in lines[:: len(lines) // 40 + 1]]
    best, best_share = None, 0.7
    for sign, cutter in _CUTTERS:
        if 2 * sum(sign in text for text in sample) >= len(sample):
            rows = [cutter(text) for text in sample]
            cells = [cell for row in rows for cell in row if cell] or [""]
            share = sum(map(_is_one_square, cells)) / len(cells)
            if share > best_share and 2 * sum(len(row) > 1 for row in rows) > len(rows):
                best, best_share = cutter, share
    return None if best is _at_spaces and _has_unspaced_squares(sample) else best


def _is_one_square(cell: str) -> bool:
    return _TOKEN.fullmatch(cell) is not None and not (cell[:1] == "0" and cell[1:2].isdigit())


def _has_unspaced_squares(texts: list[str]) -> bool:
    """Whether these are rows like `1*1 1*1`, in which a space is a square."""
    cells = {cell for text in texts for cell in text.split()}
    if len(set(map(len, texts))) > 1 or any("0" in cell for cell in cells):
        return False
    if cells == {"*"} or any("*" in cell and cell != "*" for cell in cells):
        return True
    return any(len(cell) > 1 for cell in cells) and not _is_rectangle(texts, _at_spaces)


def _is_rectangle(texts: list[str], cutter: Cutter) -> bool:
    return len({len(cutter(text)) for text in texts}) == 1


def _spaces_are_squares(lines: list[Line]) -> bool:
    texts = [line.text for line in lines]
    symbols = set().union(*texts)
    if " " not in symbols or "\t" in symbols or (symbols & set("0.-") and symbols & set("#?xXHhUu.-\u2b1c")):
        return False
    if len(set(map(len, texts))) > 1:
        return not _is_rectangle(texts, _without_spaces) and any(" " in text.rstrip() for text in texts)
    if "0" in symbols:
        return any(" " in text.strip() for text in texts) and not _is_rectangle(texts, _without_spaces)
    shapes = {(len(text.lstrip()), " " in text.strip()) for text in texts}
    is_margin = len(shapes) == 1 and not shapes.pop()[1] and _is_rectangle(texts, _without_spaces)
    return symbols <= _LAYOUT_SYMBOLS or not is_margin


def _has_blank_row(lines: list[Line], width: int) -> bool:
    """In a numbered grid with no other zero, a line of as many spaces as it has columns is a row."""
    texts = {line.text for line in lines}
    symbols = set().union(*texts)
    return " " * width in texts and "*" in symbols and symbols <= _LAYOUT_SYMBOLS


def _at_each(text: str) -> list[str]:
    return [symbol.strip() for symbol in text]


def _without_spaces(text: str) -> str:
    return "".join(text.split()).strip('|",;')


def _at_spaces(text: str) -> list[str]:
    return _MARKED.sub(r" \1 ", text.strip().strip('|"')).split()


def _at_bars(text: str) -> list[str]:
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def _at(delimiter: str) -> Cutter:
    def cutter(text: str) -> list[str]:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            cells = text.split(delimiter)
        return [cell.strip() for cell in cells]

    return cutter


_at_tabs = _at("\t")
_CUTTERS: tuple[tuple[str, Cutter], ...] = (
    ("\t", _at_tabs),
    (";", _at(";")),
    (",", _at(",")),
    ("|", _at_bars),
    (" ", _at_spaces),
)


def _without_underlines(lines: list[Line]) -> list[Line]:
    """A line of dashes above or below the board is a rule, unless it could be a row."""
    filled = [line for line in lines if line.text.strip()]
    rules = {line for line in (filled[0], filled[-1]) if _DASHES.fullmatch(line.text)}
    rest = [line.text.strip() for line in filled if line not in rules]
    symbols = set().union(*rest)
    if not rules or not rest or "-" in symbols:
        return lines
    has_no_use = "0" in symbols and bool(symbols & set("#?"))
    return [line for line in lines if line not in rules or (len(line.text.strip()) == len(rest[0]) and not has_no_use)]


def _without_labels(lines: list[Line], sheet: Sheet, notes: list[str]) -> list[Line]:
    """The lines without their row numbers, and without a line of column numbers."""
    filled = [line for line in lines if line.text.strip(' \t,;"')]
    if sheet.columns is None and len(filled) > 3 and (columns := _column_numbers(filled[0].text)):
        body = [line for line in filled[1:] if line.text != filled[0].text]
        if _labels(body) and len(_cells(body[0].text)) != columns:
            sheet.columns, filled = columns, body
            notes.append("The numbers round the board were read as labels. Squares are named from A1, top left.")
    labels = _labels(filled)
    if not labels or not _are_labels(labels, sheet, notes):
        return lines
    rows = [Line(line.number, line.text[label.end() :]) for line, label in zip(filled, labels, strict=True)]
    ends = [re.search(rf'(?:[,;\t]| ?\| ?| )"?{label[1]}"?[ |]*$', label.string[label.end() :]) for label in labels]
    if len(rows) > 1 and all(ends) and len(_cells(rows[0].text)) != sheet.columns:
        rows = [Line(row.number, row.text[: end.start()]) for row, end in zip(rows, ends, strict=True) if end]
    return rows


def _cells(text: str) -> Sequence[str]:
    cutter = _separator([Line(0, text)])
    return cutter(text) if cutter else _without_spaces(text)


def _column_numbers(text: str) -> int:
    words = re.split(r'[\s,;|"]+', text.strip(' \t,;|"'))
    counts_up = any(words == [str(start + x) for x in range(len(words))] for start in (0, 1))
    return len(words) if counts_up and len(words) > 2 else 0


def _labels(lines: list[Line]) -> list[re.Match[str]]:
    found = [match for line in lines if (match := _LEFT_LABEL.match(line.text))]
    numbers = [int(match[1]) for match in found]
    counts_up = any(numbers == list(range(start, start + len(lines))) for start in (0, 1))
    return found if counts_up else []


def _are_labels(labels: list[re.Match[str]], sheet: Sheet, notes: list[str]) -> bool:
    """Whether a first column that counts up is row numbers and not clues."""
    first, rest = labels[0], labels[0].string[labels[0].end() :]
    if sheet.columns is not None:
        return len(_cells(first.string)) != sheet.columns or len(_cells(rest)) == sheet.columns
    if first[2].strip() in ("|", ":", ")", ".") and rest.count(first[2].strip()) < 2 - (len(labels) < 3):
        return len(labels) > 1
    if len(labels) > 1 and all(len(label.string.split()) == 2 and len(label.string) > 5 for label in labels):
        return not any("," in label.string for label in labels)
    if len(labels) > 5 and "rules" not in sheet.keys:  # a classic square on the edge cannot show 6
        notes.append("The first column counts up, so it was read as row numbers.")
        return True
    if len(labels) > 2:
        notes.append("The first column was read as squares. If it is row numbers, put column letters over the board.")
    return False


def _refuse_spoilt_rows(captions: list[Line], table: Table, cutter: Cutter) -> None:
    """A first or last row with letters typed into it, or beside it, must not pass for a title."""
    symbols, width = table.symbols - {""} | set("012345678#F"), len(table.rows[0])
    for number, text in captions:
        cells = cutter(text)
        is_date = DATE_OR_TIME.search(text) and not symbols.issuperset(cells)
        if is_date or number not in (table.lines[0] - 1, table.lines[-1] + 1):
            continue
        squares = list(takewhile(symbols.__contains__, cells))
        if len(squares) >= max(width, 3) and not "".join(squares).isdigit():
            raise InputError("this row has text beside it; put the text above or below the board", line=number)
        if abs(len(cells) - width) < 3 and 2 * sum(cell in symbols for cell in cells) > sum(map(bool, cells)):
            strange = next((cell for cell in cells if cell and cell not in symbols), text)
            raise InputError(f"{quoted(strange)} is not a square, in what looks like a row", line=number)
