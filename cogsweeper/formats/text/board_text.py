"""A board written as rows of symbols: our own board text, and anyone else's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from cogsweeper.board.geometry import check_size
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.cutting import Splitter, at_each, at_tabs, splitter_for, without_spaces
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import is_ours, key_in
from cogsweeper.formats.text.labels import without_labels
from cogsweeper.formats.text.lines import DATE_OR_TIME, RULE, Line, has_squares, numbered_lines
from cogsweeper.formats.text.meaning import read_grid
from cogsweeper.formats.text.roles import parse_roles
from cogsweeper.formats.text.surroundings import BoardLines, find_board
from cogsweeper.formats.text.totals import TOTAL, bare_numbers, total_above, total_in_words


def read_board_text(text: str, options: ReadOptions) -> Reading:
    lines = numbered_lines(text)
    board = find_board(lines, parse_roles(options.symbols or ""))
    grid, total = _cut_below_size(board)
    if total is None and "mines" not in board.keys and options.mines is None and not options.crop:
        total = total_in_words(board.prose, grid)
    spanned = [line for line in lines[grid.lines[0] - 1 : grid.lines[-1]] if not RULE.fullmatch(line.text)]
    rows = {*grid.lines}
    has_gaps = len({b - a > 1 for a, b in pairwise(at for at, line in enumerate(spanned) if line.number in rows)}) > 1
    if has_gaps and any(map(key_in, spanned)):
        raise InputError("a key stands between the rows; give one board, with its keys above it")
    if has_gaps:
        grid.notes.append(f"Lines between the rows were skipped: this is one board of {grid.height} rows.")
    keys = board.keys if total is None else {"mines": Line(0, str(total))} | board.keys
    if any(line.text.strip().startswith("Part of the board is shown") for line in board.prose):  # by `explain`
        keys = {"crop": Line(0, "left top right bottom")} | keys
    reading = read_grid(grid, keys, options, "cogsweeper" if board.keys else None)
    return replace(reading, may_be_several=(has_gaps and not board.keys and not board.columns) or text.count("```") > 2)


def _cut_below_size(board: BoardLines) -> tuple[SymbolGrid, int | None]:
    """The grid, and any total above it. Bare numbers above the rows are a row only if they are as wide as one."""
    filled = [line for line in board.rows if has_squares(line)]
    heading = list(takewhile(lambda line: bare_numbers(line.text), filled[:3]))
    for count in range(len(heading), 0, -1):
        numbers = [number for line in heading[:count] for number in bare_numbers(line.text)]
        end = filled[-1] if numbers[1:] and filled[-1].text == "0 0" else None  # as in a programming contest
        with suppress(InputError):
            grid = _cut(replace(board, rows=[line for line in board.rows if heading[count - 1] < line != end]))
            is_row = grid.is_separated and grid.width == len(numbers) and any(map(str.isdigit, grid.symbols))
            if not (is_row or (len(numbers) == 1 and len(heading[0].text) == len(filled[-1].text))):
                return grid, total_above(numbers, grid)
    return _cut(board), None


def _cut(board: BoardLines) -> SymbolGrid:
    lines, columns, notes = without_labels(board)
    if all(re.fullmatch(r"\s*+(\|[^|]++\|\s*+)?", line.text) for line in lines):
        lines = [Line(number, text.strip()[1:-1]) for number, text in lines]
    texts = [line.text for line in lines if line.text.strip() and not RULE.fullmatch(line.text)]
    texts = texts or [line.text for line in lines if line.text.strip()] or [""]
    is_column = "width" in board.keys and board.keys["width"].text == "1"
    splitter = str.split if is_column else splitter_for(texts, is_ours(board.keys), board.has_blank_squares)
    width = len(splitter(max(texts, key=len)))
    check_size(max(width, 1), len(texts))
    # A line of dashes is a row only if it is as wide as one, and a dash can be a square.
    symbols = set().union(*texts)
    is_dash_spare = "-" not in symbols and "0" in symbols and bool(symbols & {*"#?"})

    def is_row(text: str) -> bool:
        if not text.strip():
            return "\t" in text if splitter is at_tabs else splitter is at_each and len(text) == width
        if not RULE.fullmatch(text) or not symbols.isdisjoint(text.strip(" |")[:1]):
            return True
        return list(splitter(text)) in (["+"] * width, [] if is_dash_spare else ["-"] * width)

    kept = [line for line in lines if is_row(line.text)]
    rows = [splitter(line.text) for line in kept]
    is_separated = splitter not in (at_each, without_spaces)
    grid = SymbolGrid(rows, [line.number for line in kept], is_separated, notes)
    notes += _doubts_about(board.captions, grid, splitter)
    if columns not in (0, grid.width):
        cause = f"there are {columns} column labels, but each row has {counted(grid.width, 'square')}"
        raise InputError(cause, line=grid.lines[0])
    return grid


def _doubts_about(captions: list[Line], grid: SymbolGrid, splitter: Splitter) -> Iterator[str]:
    """A line of text that may be a spoilt row is named. If it touches the board and is mostly squares, it is one."""
    symbols = grid.symbols - {""} | {*"012345678#F"}
    for number, text in (line for line in captions if not (TOTAL.search(line.text) or DATE_OR_TIME.search(line.text))):
        cells, touches = splitter(text), grid.lines[0] - 1 <= number <= grid.lines[-1] + 1
        start = "".join(takewhile(symbols.__contains__, cells))
        if touches and len(start) >= max(grid.width, 3) and not start.isdigit():
            raise InputError("this row has text beside it; put the text above or below the board", line=number)
        look_alikes = {*"OolI"} if re.fullmatch(r"(?=.*[0-9#])[^a-km-np-z]*", text) else set()
        strangers = [cell for cell in cells if cell and cell not in symbols] or [text]
        is_mostly_squares = 2 * sum(cell in symbols | look_alikes for cell in cells) > sum(map(bool, cells))
        if touches and is_mostly_squares and abs(len(cells) - grid.width) < 3:
            raise InputError(f"{quoted(strangers[0])} is not a square, in what looks like a row", line=number)
        if is_mostly_squares or len(cells) == grid.width == len("".join(cells)):
            yield f"The line {quoted(text.strip())} was skipped. If it is a row, write it in the board's own symbols."
