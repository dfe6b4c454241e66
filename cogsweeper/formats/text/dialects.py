"""What the symbols of a board mean. They alone decide: choosing the solvable reading would hide a buggy board."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, parse_cell
from cogsweeper.board.names import square_name
from cogsweeper.english import capitalised, listed
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.formats.text.table import Table

COVERED, FLAG, QUESTION, MINE = Mark.COVERED, Mark.FLAG, Mark.QUESTION, Mark.MINE
_FILLERS = (".", "-", "")
_BLOCKS = "\u25a0\u25a1\u2588\u2591\u2592\u2593\u25fb\u25fc\u2b1b\U0001f7e6\U0001f7e9"
_NUMBER = re.compile(r"-?[0-9]+(\.0+)?|[0-9]+(,[0-9]+)+")
_WORDS: dict[Cell, str] = {
    0: "a zero",
    COVERED: "covered",
    QUESTION: "covered",
    FLAG: "a flag",
    MINE: "a mine",
    Mark.BLANK: "uncovered with no number",
    Mark.HOLE: "no square",
}


@dataclass(frozen=True)
class Dialect:
    name: str
    title: str
    symbols: Mapping[str, Cell]
    signature: str = ""
    """One of these must be on the board for the dialect to be recognised unasked."""

    def meaning(self, symbol: str) -> Cell | None:
        for spelling in (symbol, symbol.upper()):
            if spelling in self.symbols:
                return self.symbols[spelling]
        return parse_cell(symbol.split(".")[0]) if _NUMBER.fullmatch(symbol) else None


_OWN: dict[str, Cell] = {str(mark): mark for mark in Mark}
_EMOJI: dict[str, Cell] = {
    "\u2b1c": COVERED,
    "\U0001f6a9": FLAG,
    "\u2753": QUESTION,
    "\U0001f4a5": MINE,
    "\U0001f4a3": MINE,
    "\u274c": FLAG,
}
_CODES: dict[str, Cell] = {"10": COVERED, "11": FLAG, "12": COVERED, "14": FLAG, "15": MINE, "16": MINE}
_LISTED = (
    Dialect("cogsweeper", "board text", _OWN),
    Dialect("mine", "a .mine board", {"H": COVERED, "?": COVERED, "m": COVERED, "F": FLAG, "M": FLAG}, "H"),
    Dialect("minesweepr", "minesweepr text", {".": 0, "X": COVERED, "*": MINE}, "X*"),
    Dialect("codewars", "Codewars text", {"?": COVERED, "X": MINE}, "?X"),
    Dialect("tatham", "Tatham's text", {"-": 0, "?": COVERED, "*": FLAG}, "?"),
    Dialect("exercism", "a numbered grid", {"": 0, "*": MINE}, "*"),
    Dialect("leetcode", "a LeetCode board", {"B": 0, "E": COVERED, "M": COVERED, "X": MINE}, "BE"),
    Dialect(
        "metasweeper",
        "a Metasweeper view",
        {"U": COVERED, "F": FLAG, "?": QUESTION, "X": MINE, "@": MINE, "#": FLAG},
        "U",
    ),
    Dialect("emoji", "emoji", _EMOJI, "".join(_EMOJI)),
    Dialect("picture", "a Cogsweeper picture", _OWN | dict.fromkeys("SMG", COVERED), "#SG"),
)
_ASKED_FOR = (
    Dialect("integers", "an integer array", _CODES),
    Dialect("blank-zero", "board text", _OWN | dict.fromkeys(_FILLERS, 0)),
    Dialect("blank-covered", "board text", _OWN | dict.fromkeys(_FILLERS, COVERED)),
)
DIALECTS = {dialect.name: dialect for dialect in (*_LISTED, *_ASKED_FOR)}


class Meanings(NamedTuple):
    dialect: Dialect
    cells: dict[str, Cell]

    def note(self) -> str | None:
        """The reading in words, unless it is plain board text."""
        if self.dialect.name == "cogsweeper" and all(map(_is_own, self.cells)):
            return None
        said = [_said(symbol, cell) for symbol, cell in sorted(self.cells.items()) if not _is_number(symbol, cell)]
        return f"Read as {self.dialect.title}{': ' if said else ''}{listed(said)}."


def _is_own(symbol: str) -> bool:
    return symbol.upper() in _OWN or _NUMBER.fullmatch(symbol) is not None


def _is_number(symbol: str, cell: Cell) -> bool:
    return not isinstance(cell, Mark) and _NUMBER.fullmatch(symbol) is not None


def _spoken(symbol: str) -> str:
    return quoted(symbol) if symbol else "a blank"


def _said(symbol: str, cell: Cell) -> str:
    return f"{_spoken(symbol)} is {_WORDS.get(cell, cell)}"


def dialect_named(name: str) -> Dialect:
    key = {"native": "cogsweeper", "jsminesweeper": "mine"}.get(name.lower(), name.lower())
    if key not in DIALECTS:
        raise InputError(f"there is no dialect {quoted(name)}; use {listed(DIALECTS, 'or')}.{nearest(key, DIALECTS)}")
    return DIALECTS[key]


def interpret(table: Table, asked: str | None = None, likely: str | None = None) -> Meanings:
    """The meaning of each symbol, in the dialect `asked` for, else the `likely` one if it fits, else the only one."""
    symbols = table.symbols
    _check_numbers(table, symbols)
    if asked:
        dialect = dialect_named(asked)
        found = _as_listed(dialect, symbols) or _stretched(dialect, symbols)
        if found is None:
            raise _unknown_symbol(table, symbols, [dialect])
        return found
    if likely and (found := _as_listed(DIALECTS[likely], symbols)):
        return found
    if "10" in symbols and symbols <= {*"012345678", *_CODES}:
        return interpret(table, "integers")
    dialects = [dialect for dialect in _LISTED if _may_be(dialect, symbols, table.separated)]
    for way in (_as_listed, _stretched):
        fitting = [found for dialect in dialects if (found := way(dialect, symbols)) and not _has_two_zeros(found)]
        if fitting:
            return _only_one(fitting)
    if any(filler in symbols for filler in _FILLERS) and not symbols & {"0", "#", "?"}:
        both = [found for dialect in _ASKED_FOR[1:] if (found := _as_listed(dialect, symbols))]
        if both:
            return _only_one(both)
    raise _unknown_symbol(table, symbols, dialects)


def _may_be(dialect: Dialect, symbols: set[str], separated: bool) -> bool:
    present = {symbol.upper() for symbol in symbols}
    if dialect.name == "codewars" and not separated and "?" not in present:
        return False
    if dialect.name == "tatham" and "0" in present:
        return False
    if dialect.name == "minesweepr" and separated and "0" in present and present <= set("0123456789X"):
        return False  # this is how Codewars writes a solved board
    return not dialect.signature or bool(present & set(dialect.signature))


def _has_two_zeros(found: Meanings) -> bool:
    return "0" in found.cells and any(found.cells.get(filler) == 0 for filler in _FILLERS)


def _as_listed(dialect: Dialect, symbols: set[str]) -> Meanings | None:
    cells = {symbol: cell for symbol in symbols if (cell := dialect.meaning(symbol)) is not None}
    return Meanings(dialect, cells) if len(cells) == len(symbols) else None


def _with_borrowed(dialect: Dialect, symbols: set[str]) -> dict[str, Cell]:
    """Any dialect may use F for a flag, and board text one kind of block in place of #."""
    known = {**dialect.symbols, "F": FLAG}
    if dialect.name == "cogsweeper" and "#" not in symbols and len(blocks := symbols & set(_BLOCKS)) == 1:
        known |= {blocks.pop(): COVERED} | {symbol: cell for symbol, cell in _EMOJI.items() if cell is not COVERED}
    return known


def _stretched(dialect: Dialect, symbols: set[str]) -> Meanings | None:
    """The dialect with F for a flag, and with a filler for whichever of zero and covered has no symbol yet."""
    known = _with_borrowed(dialect, symbols)
    meant = {symbol: replace(dialect, symbols=known).meaning(symbol) for symbol in symbols}
    spare = [symbol for symbol, cell in meant.items() if cell is None]
    has_zero, has_covered = 0 in meant.values(), bool({COVERED, QUESTION} & set(meant.values()))
    if len(spare) == 1 and spare[0] in _FILLERS and has_zero != has_covered:
        known[spare[0]] = COVERED if has_zero else 0
    elif not has_covered:
        return None
    return _as_listed(replace(dialect, symbols=known), symbols)


def _only_one(fitting: list[Meanings]) -> Meanings:
    def outcome(found: Meanings, symbol: str) -> Cell:
        return COVERED if found.cells[symbol] is QUESTION else found.cells[symbol]

    first = fitting[0]
    for other in fitting[1:]:
        for symbol in sorted(first.cells):
            if outcome(first, symbol) != outcome(other, symbol):
                ways = [f"{_WORDS[each.cells[symbol]]} (--dialect {each.dialect.name})" for each in (first, other)]
                raise InputError(f"{_spoken(symbol)} may be {ways[0]} or {ways[1]}; say which")
    # Where ? is the only covered square, it is not a question mark.
    chosen = next((found for found in fitting if COVERED in found.cells.values()), None)
    return chosen or Meanings(first.dialect, {symbol: outcome(first, symbol) for symbol in first.cells})


def _place(table: Table, symbols: set[str]) -> tuple[str, str, int | None]:
    """The first of these symbols on the board, with its square and its line."""
    y, row = next((y, row) for y, row in enumerate(table.rows) if not symbols.isdisjoint(row))
    x = next(x for x, symbol in enumerate(row) if symbol in symbols)
    return row[x], square_name(x, y), table.lines[y] or None


def _check_numbers(table: Table, symbols: set[str]) -> None:
    for symbol in sorted(symbols):
        try:
            DIALECTS["cogsweeper"].meaning(symbol)
        except InputError as error:
            _, square, line = _place(table, {symbol})
            raise InputError(f"at {square}, {error.cause}", line=line) from None


def _unknown_symbol(table: Table, symbols: set[str], dialects: list[Dialect]) -> InputError:
    def strange(dialect: Dialect) -> set[str]:
        return {symbol for symbol in symbols if dialect.meaning(symbol) is None}

    def inexcusable(dialect: Dialect) -> set[str]:
        lenient = replace(dialect, symbols=_with_borrowed(dialect, symbols))
        return strange(lenient) - set(_FILLERS)

    def misfits(dialect: Dialect) -> tuple[int, bool, int]:
        """A stranger keeps to few rows, however many squares of them it fills. Our own # wins a tie."""
        unknown = inexcusable(dialect)
        counts = [sum(map(unknown.__contains__, row)) for row in table.rows[:50]]
        return sum(map(bool, counts)), "#" in unknown, sum(counts)

    dialect = min((each for each in dialects if strange(each)), key=misfits)
    symbol, square, line = _place(table, inexcusable(dialect) or strange(dialect) & set(_FILLERS) or strange(dialect))
    if symbol in _FILLERS:
        ways = "--dialect blank-zero or --dialect blank-covered"
        return InputError(f"{_spoken(symbol)} at {square} may be a zero or covered; say which with {ways}", line=line)
    known = " ".join(symbol for symbol in dialect.symbols if symbol)
    cause = f"{quoted(symbol)} at {square} is not a square. {capitalised(dialect.title)} has numbers and {known}"
    return InputError(cause, line=line)
