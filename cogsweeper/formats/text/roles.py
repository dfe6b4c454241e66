"""The roles that a symbol can have, and how `--symbols` spells them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cogsweeper.board.cells import Cell, Mark, Number, parse_square
from cogsweeper.english import listed
from cogsweeper.errors import InputError, nearest, quoted

Roles = Mapping[str, str]
"""Each symbol's role. An empty cell, or a space that is a square, is the empty symbol."""

_ROLES: dict[str, tuple[Cell | None, str]] = {
    "covered": (Mark.COVERED, "covered"),
    "flag": (Mark.FLAG, "a flag"),
    "mine": (Mark.MINE, "a mine"),
    "zero": (0, "a zero"),
    "question": (Mark.QUESTION, "a question mark"),
    "blank": (Mark.BLANK, "uncovered with no number"),
    "hole": (Mark.HOLE, "no square"),
    "covered-mine": (Mark.COVERED, "a covered mine"),
    "number": (None, "a number"),
}
_SYNONYMS = {"hidden": "covered", "unknown": "covered", "bomb": "mine", "empty": "zero", "safe": "zero"}
_ENTRY = re.compile(r"[\s,;]*+([a-z-]++) ?[=:] ?(\S*?)(?=\s|[,;][a-z-]{4,}[=:]|\Z)", re.I)


@lru_cache(maxsize=64)
def parse_roles(text: str) -> Roles:
    """From `covered=x,h flag=! zero=space`."""
    roles: dict[str, str] = {}
    if stray := _ENTRY.sub("", text).strip():
        raise InputError(f'{quoted(stray)} gives no symbol a role; write them as in "covered=x flag=! zero=space"')
    for name, symbols in _ENTRY.findall(text):
        role = _SYNONYMS.get(name.lower(), name.lower())
        if role not in _ROLES:
            raise InputError(f"no symbol can be {quoted(name)}; use {listed(_ROLES, 'or')}.{nearest(role, _ROLES)}")
        for part in symbols.rstrip(",;").split(","):
            symbol = "" if part.lower() == "space" else part.strip("'\"\ufe0f")
            if roles.setdefault(symbol, role) != role:
                raise InputError(f"{spoken(symbol)} cannot be both {_ROLES[roles[symbol]][1]} and {_ROLES[role][1]}")
    return roles


def role_in(roles: Roles, symbol: str) -> str | None:
    """Letter case counts only where both cases have a role."""
    return roles.get(symbol) or roles.get(symbol.upper()) or roles.get(symbol.lower())


def square_of(symbol: str, roles: Roles) -> tuple[Cell, Number | None]:
    """The square's state, and any clue that it bears in that state."""
    cell = _ROLES[roles.get(symbol, "number")][0]
    return parse_square(re.sub(r"\.0+$", "", symbol)) if cell is None else (cell, None)


def spelt(roles: Roles) -> str:
    return " ".join(f"{role}={symbol or 'space'}" for symbol, role in sorted(roles.items()))


def spoken(symbol: str) -> str:
    return quoted(symbol) if symbol else "a blank"


def in_words(roles: Roles) -> str:
    return listed(f"{spoken(symbol)} is {_ROLES[role][1]}" for symbol, role in sorted(roles.items()))
