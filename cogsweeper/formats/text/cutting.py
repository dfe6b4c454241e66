"""Cutting a line into squares, whatever stands between them."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import partial

from cogsweeper.formats.text.lines import CLUE

Splitter = Callable[[str], Sequence[str]]

_ONE_SQUARE = re.compile(rf"[^\s,;|]?|true|false|(?!0[0-9]|[#F_*])(?:{CLUE.pattern})", re.I)
_OWN_SQUARE = re.compile(rf"[#F?_*~]|(?!0[0-9])(?:{CLUE.pattern})")
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,15})[\])]")


def splitter_for(texts: list[str], is_ours: bool = False, has_blank_squares: bool = False) -> Splitter:
    """If the keys show that the board `is_ours`, a cell such as `#3` is one square and not two."""
    sample = texts[:: len(texts) // 40 + 1]
    symbols, words = set().union(*sample), [text.split() for text in sample]
    is_even, is_spaced = len({*map(len, sample)}) == 1, len({*map(len, words)}) == 1
    is_ours |= not is_even and all(re.fullmatch(r"\S{1,6} ", text) for text in sample)  # one column of long clues
    is_spaced &= all(_OWN_SQUARE.fullmatch(word) if is_ours else len(word) == 1 for row in words for word in row)
    is_spaced &= all(" " in text.strip() or text.endswith(" ") for text in sample)
    if is_spaced and is_ours:
        return str.split
    if is_even and "*" in symbols and symbols <= {*"12345678* "} and (not is_spaced or symbols <= {*"* "}):
        return at_each  # a numbered grid, with a space for zero
    found = separator(sample)
    if found and (found is not at_spaces or not is_even or "0" in symbols or len({len(found(t)) for t in sample}) == 1):
        return found
    gaps = {tuple(gap.start() for gap in re.finditer(" ", text)) for text in sample}
    is_ragged = len({len(without_spaces(text)) for text in sample}) > 1 or (is_even and "0" not in symbols)
    is_space_spare = "\t" in symbols or bool(symbols & {*"0.-"} and symbols & {*"#?xXHhUu.-\u2b1c"})
    return at_each if has_blank_squares or (len(gaps) > 1 and is_ragged and not is_space_spare) else without_spaces


def separator(texts: list[str]) -> Splitter | None:
    """The splitter that leaves most cells looking like one square, if it leaves nearly all so."""
    best, best_share = None, 0.7
    for sign, splitter in _SPLITTERS.items():
        if 2 * sum(sign in text for text in texts) >= len(texts):
            rows = [splitter(text) for text in texts]
            cells = [cell for row in rows for cell in row if cell] or [""]
            share = sum(_ONE_SQUARE.fullmatch(cell) is not None for cell in cells) / len(cells)
            if share > best_share and 2 * sum(len(row) > 1 for row in rows) > len(rows):
                best, best_share = splitter, share
    return best


def width_of(text: str) -> int:
    return len((separator([text]) or without_spaces)(text))


def at_each(text: str) -> list[str]:
    return [symbol.strip() for symbol in text]


def without_spaces(text: str) -> str:
    return "".join(text.split()).strip('|",;')


def at_spaces(text: str) -> list[str]:
    """Brackets round a square, as `explain` prints them, are dropped. An empty pair is a blank square."""
    unboxed = _BOXED.sub(lambda box: f" {box[1].strip()}\0 ", text.strip().strip('|"'))
    return [cell.strip("\0") for cell in unboxed.split()]


def _at_bars(text: str) -> list[str]:
    return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]


def _at(delimiter: str, text: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]


at_tabs = partial(_at, "\t")
_SPLITTERS: dict[str, Splitter] = {"\t": at_tabs, ";": partial(_at, ";"), ",": partial(_at, ","), "|": _at_bars}
_SPLITTERS |= {" ": at_spaces, "][": at_spaces}
