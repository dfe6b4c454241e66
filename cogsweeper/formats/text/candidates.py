"""The ways in which a board's symbols could be meant: a known dialect, or any mixture of people's habits."""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import product
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.formats.text.dialects import RECOGNISED
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.habits import LAST_RESORT, OCCASIONAL, RARE, USUAL, habits_of, is_common_use, is_usual_use
from cogsweeper.formats.text.lines import CLUE
from cogsweeper.formats.text.roles import COVERED_ROLES, Roles, parse_roles, role_in, symbols_for

_HABITS_OF_AN_UNKNOWN_SYMBOL = {"mine": RARE, "covered": LAST_RESORT}


class Candidate(NamedTuple):
    """One way to read a board's symbols."""

    roles: Roles
    dialect: str | None = None
    """The known dialect that has these roles, if they come from one."""
    rarity: int = USUAL
    """For a mixture of habits, how unusual it is."""


def from_dialects(grid: SymbolGrid, symbols: Set[str], fixed: Roles, expected: str | None) -> Iterator[Candidate]:
    """A candidate for each known dialect that has a role for every one of these symbols, numbers aside.

    The board's other symbols keep their `fixed` roles. `expected` is the dialect that the rest of the file points to.
    """
    for name, its_roles in _dialects_for(grid).items():
        roles = {symbol: role for symbol in symbols if (role := role_in(its_roles, symbol))}
        numbers = symbols - roles.keys()
        if not all(map(CLUE.fullmatch, numbers)):
            continue
        if name != expected and "covered" not in roles.values():
            # With nothing else covered, the question marks are the covered squares.
            roles |= dict.fromkeys(symbols_for(roles, "question"), "covered")
        if name in (expected, "cogsweeper") or _is_recognisable(roles):
            yield Candidate({**roles, **dict.fromkeys(numbers, "number"), **fixed}, name)


def _dialects_for(grid: SymbolGrid) -> dict[str, Roles]:
    """The roles of each known dialect, by its name. One with a symbol for zero is left out if the grid has a 0."""
    dialects = {name: parse_roles(dialect.symbols) for name, dialect in RECOGNISED.items()}
    if "0" in grid.symbols:
        return {name: roles for name, roles in dialects.items() if "zero" not in roles.values()}
    return dialects


def _is_recognisable(roles: Roles) -> bool:
    """Whether the symbols that a board shares with another program's dialect are enough to tell that program by.

    One is too few. Two are enough if one of them is a usual symbol for covered, or both are in their usual roles.
    """
    if len(roles) < 2:
        return False
    if any(is_usual_use(symbol, "covered") for symbol in symbols_for(roles, "covered")):
        return True
    if not roles.keys().isdisjoint("#_"):
        return False  # These are likelier to be ours.
    return len(roles) > 2 or all(is_usual_use(symbol, role) for symbol, role in roles.items())


def from_habits(grid: SymbolGrid, symbols: Set[str], fixed: Roles) -> Iterator[Candidate]:
    """A candidate for each way to give these symbols roles that people use them for. The others keep `fixed` roles.

    A symbol that nobody uses is taken for a typing error, unless its squares are the only place for a mine.
    """
    if len(symbols) > limits.OPEN_SYMBOLS:
        return
    habits = {symbol: habits_of(symbol) or _HABITS_OF_AN_UNKNOWN_SYMBOL for symbol in sorted(symbols)}
    has_unknown_symbol = not all(map(habits_of, symbols))
    for chosen in product(*habits.values()):
        roles = {**dict(zip(habits, chosen, strict=True)), **fixed}
        if has_unknown_symbol and len(symbols_for(roles, "mine", *COVERED_ROLES)) > 1:
            continue
        symbol_count = Counter(roles.values())
        if "0" in grid.symbols:
            symbol_count["zero"] += 1
        rarity = sum(habits[symbol][roles[symbol]] for symbol in symbols)
        # People seldom have two symbols for one thing, and most boards have a zero somewhere.
        rarity += LAST_RESORT * sum(symbol_count[role] - 1 for role in set(chosen) - {"number"})
        if not symbol_count["zero"]:
            rarity += OCCASIONAL
        yield Candidate(roles, None, rarity)


def borrows_from_a_dialect(grid: SymbolGrid, candidate: Candidate) -> bool:
    """Whether a candidate agrees with some known dialect on the symbol for covered, and on one for a flag or a mine."""
    for its_roles in _dialects_for(grid).values():
        shared_roles = set()
        for symbol, role in candidate.roles.items():
            if role_in(its_roles, symbol) == role and is_common_use(symbol, role):
                shared_roles.add(role)
        if "covered" in shared_roles and shared_roles & {"flag", "mine"}:
            return True
    return False
