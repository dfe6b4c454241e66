"""Lines beside a board that were set aside. One that may be a spoilt row is refused, or at least named."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.separators import Cutter
from cogsweeper.formats.text.surroundings import DATE_OR_TIME, FENCE, Line, Sheet
from cogsweeper.formats.text.totals import speaks_of_total

_LOOK_ALIKES = frozenset("OolI")  # typed, or scanned, for 0 and 1
_PLAIN_WORD = re.compile(r"[A-Z][a-z]{2,}|[a-z]{4,}")


def skipped_line_notes(sheet: Sheet, rows: list[Sequence[str]], lines: list[int], cutter: Cutter) -> list[str]:
    symbols, width = set().union(*rows) - {""} | set("012345678#F"), len(rows[0])
    near = range(lines[0] - 1, lines[-1] + 2)
    doubtful = [
        line for line in sheet.captions if _may_be_row(line, cutter(line.text), symbols, width, line.number in near)
    ]
    underlines = {line.number + 1 for line in sheet.captions if line.text != FENCE}
    for line in sheet.frames:
        cells = cutter(line.text)
        if len(cells) == width and set(cells) <= set("+=-"):
            if set(cells) == {"+"} and line.number in near:
                raise _not_a_square("+", line)
            doubtful += [line] * (line.number not in underlines or "+" in cells)
    return [
        f"Line {number}, {quoted(text.strip())}, was skipped. If it is a row, write it in the board's own symbols."
        for number, text in sorted(doubtful)[:4]
    ]


def _may_be_row(line: Line, cells: Sequence[str], symbols: set[str], width: int, touches: bool) -> bool:
    """Whether a line of text is enough like a row to be named. One that is surely a row is refused."""
    text = line.text.strip()
    if text == FENCE or speaks_of_total(text) or (DATE_OR_TIME.search(text) and not symbols.issuperset(cells)):
        return False
    filled, known = sum(map(bool, cells)), sum(cell in symbols for cell in cells)
    alike = known + sum(cell in _LOOK_ALIKES for cell in cells if cell not in symbols)
    is_wordless = known > 0 and not _PLAIN_WORD.search(text) and any(not cell.isalpha() for cell in cells)
    if touches:
        squares = list(takewhile(symbols.__contains__, cells))
        if len(squares) >= max(width, 3) and not "".join(squares).isdigit():
            raise InputError("this row has text beside it; put the text above or below the board", line=line.number)
        if abs(len(cells) - width) < 3 and 2 * (alike if is_wordless else known) > filled:
            raise _not_a_square(next((cell for cell in cells if cell and cell not in symbols), text), line)
    is_cut_finely = 2 * sum(len(cell) == 1 for cell in cells) >= max(filled, 2)
    is_sentence = isinstance(cells, str) and " " in text and not is_wordless
    is_as_wide = len(cells) == width and is_cut_finely and not is_sentence
    return is_as_wide or 2 * (alike if is_wordless else known) >= max(filled, 3) or (is_wordless and "#" in cells)


def _not_a_square(symbol: str, line: Line) -> InputError:
    return InputError(f"{quoted(symbol)} is not a square, in what looks like a row", line=line.number)
