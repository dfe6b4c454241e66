"""The ways to cut one line into squares, and the choice among them."""

import csv
import re
from collections.abc import Callable, Sequence

from cogsweeper.formats.text.surroundings import Line

Cutter = Callable[[str], Sequence[str]]

TOKEN = re.compile(r"[^\s,;|]?|-?[0-9]+(\.0+)?|[0-9]+(,[0-9]+)+")
_MARKED = re.compile(r"[\[(]([^\s\[\]()]{1,15})[\])]")


def cells_in(text: str) -> Sequence[str]:
    """The squares of a line, judged by that line alone."""
    cutter = separator([Line(0, text)])
    return cutter(text) if cutter else without_spaces(text)


def separator(lines: list[Line]) -> Cutter | None:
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
    return None if best is at_spaces and _has_unspaced_squares(sample) else best


def _is_one_square(cell: str) -> bool:
    return TOKEN.fullmatch(cell) is not None and not (cell[:1] == "0" and cell[1:2].isdigit())


def _has_unspaced_squares(texts: list[str]) -> bool:
    """Whether these are rows like `1*1 1*1`, in which a space is a square."""
    cells = {cell for text in texts for cell in text.split()}
    if len(set(map(len, texts))) > 1 or any("0" in cell for cell in cells):
        return False
    if cells == {"*"} or any("*" in cell and cell != "*" for cell in cells):
        return True
    return any(len(cell) > 1 for cell in cells) and not is_rectangle(texts, at_spaces)


def is_rectangle(texts: list[str], cutter: Cutter) -> bool:
    return len({len(cutter(text)) for text in texts}) == 1


def at_each(text: str) -> list[str]:
    return [symbol.strip() for symbol in text]


def without_spaces(text: str) -> str:
    return "".join(text.split()).strip('|",;')


def at_spaces(text: str) -> list[str]:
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


at_tabs = _at("\t")
_CUTTERS: tuple[tuple[str, Cutter], ...] = (
    ("\t", at_tabs),
    (";", _at(";")),
    (",", _at(",")),
    ("|", _at_bars),
    (" ", at_spaces),
)
