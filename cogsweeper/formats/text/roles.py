"""The roles that a symbol can have, and how `--symbols` spells them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, Number, parse_square
from cogsweeper.english import listed
from cogsweeper.errors import InputError, nearest, quoted

Roles = Mapping[str, str]
"""Each symbol's role. An empty cell, or a space that is a square, is the empty symbol."""


class _Role(NamedTuple):
    cell: Cell | None
    """What a square in this role shows. None where the symbol is itself the clue."""
    in_words: str


_ROLES = {
    "covered": _Role(Mark.COVERED, "covered"),
    "flag": _Role(Mark.FLAG, "a flag"),
    "mine": _Role(Mark.MINE, "a mine"),
    "zero": _Role(0, "a zero"),
    "question": _Role(Mark.QUESTION, "a question mark"),
    "blank": _Role(Mark.BLANK, "uncovered with no number"),
    "hole": _Role(Mark.HOLE, "no square"),
    "covered-mine": _Role(Mark.COVERED, "a covered mine"),
    "number": _Role(None, "a number"),
}
COVERED_ROLES = ("covered", "question", "covered-mine")
_SYNONYMS = {"hidden": "covered", "unknown": "covered", "bomb": "mine", "empty": "zero", "safe": "zero"}
_ROLE_AND_SYMBOLS = re.compile(r"[\s,;]*+([a-z-]++) ?[=:] ?(\S*?)(?=\s|[,;][a-z-]{4,}[=:]|\Z)", re.I)


@lru_cache(maxsize=64)
def parse_roles(text: str) -> Roles:
    """Each symbol's role, from a value of `--symbols` such as `covered=x,h flag=! zero=space`."""
    if stray := _ROLE_AND_SYMBOLS.sub("", text).strip():
        raise InputError(f'{quoted(stray)} gives no symbol a role; write them as in "covered=x flag=! zero=space"')
    roles: dict[str, str] = {}
    for name, symbols in _ROLE_AND_SYMBOLS.findall(text):
        role = _SYNONYMS.get(name.lower(), name.lower())
        if role not in _ROLES:
            raise InputError(f"no symbol can be {quoted(name)}; use {listed(_ROLES, 'or')}.{nearest(role, _ROLES)}")
        for written in symbols.rstrip(",;").split(","):
            symbol = "" if written.lower() == "space" else written.strip("'\"\ufe0f")
            earlier_role = roles.setdefault(symbol, role)
            if earlier_role != role:
                both = f"{_ROLES[earlier_role].in_words} and {_ROLES[role].in_words}"
                raise InputError(f"{symbol_in_words(symbol)} cannot be both {both}")
    return roles


def role_in(roles: Roles, symbol: str) -> str | None:
    """The role of a symbol, or None if it has none. Letter case counts only where both cases have a role."""
    return roles.get(symbol) or roles.get(symbol.upper()) or roles.get(symbol.lower())


def symbols_for(roles: Roles, *wanted: str) -> set[str]:
    """The symbols that have any of the wanted roles."""
    return {symbol for symbol, role in roles.items() if role in wanted}


def square_of(symbol: str, roles: Roles) -> tuple[Cell, Number | None]:
    """What a square with this symbol shows, and the clue that it bears besides, as the covered square `#5` does.

    A symbol with no role is read as a square of our board text.
    """
    cell = _ROLES[roles.get(symbol, "number")].cell
    if cell is not None:
        return cell, None
    return parse_square(re.sub(r"\.0+$", "", symbol))  # A spreadsheet may write 3 as 3.0.


def as_symbols_value(roles: Roles) -> str:
    """The roles as a value of `--symbols`."""
    return " ".join(f"{role}={symbol or 'space'}" for symbol, role in sorted(roles.items()))


def symbol_in_words(symbol: str) -> str:
    """A symbol as a message names it."""
    return quoted(symbol) if symbol else "a blank"


def roles_in_words(roles: Roles) -> str:
    """The roles as a note tells them, such as `'.' is a zero and 'x' is covered`."""
    return listed(f"{symbol_in_words(symbol)} is {_ROLES[role].in_words}" for symbol, role in sorted(roles.items()))
