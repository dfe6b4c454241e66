"""The ways to cut one line into squares, and the choice among them."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import partial

from cogsweeper.formats.text.lines import CLUE

Splitter = Callable[[str], Sequence[str]]

_ONE_SQUARE = re.compile(rf"[^\s,;|]?|true|false|(?!0[0-9]|[#F_*])(?:{CLUE.pattern})", re.I)
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,15})[\])]")


def cells_in(text: str) -> Sequence[str]:
    """The squares of a line, judged by that line alone."""
    return (separator([text]) or without_spaces)(text)


def separator(texts: list[str]) -> Splitter | None:
    """The splitter that leaves most cells looking like one square, if it leaves nearly all so."""
    sample = texts[:: len(texts) // 40 + 1]
    best, best_share = None, 0.7
    for sign, splitter in _SPLITTERS.items():
        if 2 * sum(sign in text for text in sample) >= len(sample):
            rows = [splitter(text) for text in sample]
            cells = [cell for row in rows for cell in row if cell] or [""]
            share = sum(_ONE_SQUARE.fullmatch(cell) is not None for cell in cells) / len(cells)
            if share > best_share and 2 * sum(len(row) > 1 for row in rows) > len(rows):
                best, best_share = splitter, share
    return None if best is at_spaces and _has_unspaced_squares(sample) else best


def _has_unspaced_squares(texts: list[str]) -> bool:
    """Whether these are rows like `1*1 1*1`, in which a space is a square."""
    cells = {cell for text in texts for cell in text.split()}
    if len(set(map(len, texts))) > 1 or any("0" in cell for cell in cells):
        return False
    if cells == {"*"} or any("*" in cell and cell != "*" for cell in cells):
        return True
    return any(len(cell) > 1 for cell in cells) and not is_rectangle(texts, at_spaces)


def is_rectangle(texts: list[str], splitter: Splitter) -> bool:
    return len({len(splitter(text)) for text in texts}) == 1


def at_each(text: str) -> list[str]:
    return [symbol.strip() for symbol in text]


def without_spaces(text: str) -> str:
    return "".join(text.split()).strip('|",;')


def at_spaces(text: str) -> list[str]:
    """Brackets round a square, as `explain` prints them, are dropped. An empty pair is a blank square."""
    return [
        cell.strip("\0") for cell in _BOXED.sub(lambda box: f" {box[1].strip()}\0 ", text.strip().strip('|"')).split()
    ]


def _at_bars(text: str) -> list[str]:
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def _at(delimiter: str, text: str) -> list[str]:
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        cells = text.split(delimiter)
    return [cell.strip() for cell in cells]


at_tabs = partial(_at, "\t")
_SPLITTERS: dict[str, Splitter] = {"\t": at_tabs, ";": partial(_at, ";"), ",": partial(_at, ","), "|": _at_bars}
_SPLITTERS |= {" ": at_spaces, "][": at_spaces}
