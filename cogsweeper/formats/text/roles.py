"""The roles that a symbol can have, and how `--symbols` spells them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cogsweeper.board.cells import Cell, Mark, Number, parse_square
from cogsweeper.english import listed
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.wording import Wording

Roles = Mapping[str, str]
"""Each symbol's role. An empty cell, or a space that is a square, is the empty symbol."""


_CELL_OF_ROLE: dict[str, Cell | None] = {
    "covered": Mark.COVERED,
    "flag": Mark.FLAG,
    "mine": Mark.MINE,
    "zero": 0,
    "question": Mark.QUESTION,
    "blank": Mark.BLANK,
    "hole": Mark.HOLE,
    "covered-mine": Mark.COVERED,
    "number": None,
}
"""What a square in each role shows. None where the symbol is itself the clue."""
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
        if role not in _CELL_OF_ROLE:
            advice = f"use {listed(_CELL_OF_ROLE, 'or')}.{nearest(role, _CELL_OF_ROLE)}"
            raise InputError(f"no symbol can be {quoted(name)}; {advice}")
        for written in symbols.rstrip(",;").split(","):
            symbol = "" if written.lower() == "space" else written.strip("'\"\ufe0f")
            earlier_role = roles.setdefault(symbol, role)
            if earlier_role != role:
                both = listed(_role_in_words(each, CLASSIC.wording) for each in (earlier_role, role))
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
    cell = _CELL_OF_ROLE[roles.get(symbol, "number")]
    if cell is not None:
        return cell, None
    return parse_square(re.sub(r"\.0+$", "", symbol))  # A spreadsheet may write 3 as 3.0.


def as_symbols_value(roles: Roles) -> str:
    """The roles as a value of `--symbols`."""
    return " ".join(f"{role}={symbol or 'space'}" for symbol, role in sorted(roles.items()))


def symbol_in_words(symbol: str) -> str:
    """A symbol as a message names it."""
    return quoted(symbol) if symbol else "a blank"


def roles_in_words(roles: Roles, words: Wording) -> str:
    """The roles as a note tells them, such as `'.' is a zero and 'x' is covered`."""
    clauses = []
    for symbol, role in sorted(roles.items()):
        key = "read.symbol_is" if symbol else "read.blank_is"
        clauses.append(words.say(key, symbol=quoted(symbol), role=_role_in_words(role, words)))
    return words.listed(clauses)


def _role_in_words(role: str, words: Wording) -> str:
    return words.say(f"read.role.{role.replace('-', '_')}")
