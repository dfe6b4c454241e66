"""Giving each symbol of a board its role.

Every way to do so is scored for how odd it is, from the symbols and where they stand. Whether the numbers fit never
picks a reading, since that would hide a buggy game: it only turns an accusation into a question.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Set
from itertools import product
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.english import listed
from cogsweeper.errors import InputError, option
from cogsweeper.formats.text.dialects import RECOGNISED
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.lines import CLUE
from cogsweeper.formats.text.roles import Roles, parse_roles, role_in, spelt, spoken

# The symbols that people use for each role, in groups from the usual (oddness 0) to the rare.
_HABITS = {
    "covered": ("# ? . - _ space X H U E S G + ■ □ ▢ █ ░ ▒ ▓ ◻ ◼ ⬛ ⬜ 🟦 🟩 🟫 🔲 10", "O C ~ -1", "9 M @ -2", "*"),
    "flag": ("F ! P ⚑ ⚐ 🚩 ⛳ 🏴 ❌ 11", "* M + ^ -2 -3", "X 12 14"),
    "mine": ("* M B @ T TRUE 💣 💥 9 -1", "X 15 16", "# 1"),
    "zero": (". - / space O FALSE", "_ B", "⬜ ⬛ 🟦", "F"),
    "question": ("", "", "? ❓"),
    "blank": ("", "", "_"),
    "hole": ("", "", "~"),
    "number": ("1", "", "", "9 10 11 12 14 15 16 -1 -2 -3"),
}
_STRANGER = {"mine": 2, "covered": 3}
_LIKELY = 2  # a reading this much odder than the best one is still likely
_HIDDEN = {"covered", "question", "covered-mine"}


class Candidate(NamedTuple):
    oddness: int
    roles: Roles
    dialect: str | None


def assign_roles(
    grid: SymbolGrid, given: Roles, likely: str | None, is_classic: bool, fits: Callable[[Roles, int], bool]
) -> Candidate:
    """The least odd reading that keeps the `given` roles, unless another is as likely or would clear the game.

    Only on a whole classic board can a number be a symbol. `fits` takes roles, and how many slips to overlook.
    """
    fixed = {symbol: role for symbol in grid.symbols if (role := role_in(given, symbol))}
    free = {symbol for symbol in grid.symbols - fixed.keys() if not CLUE.fullmatch(symbol)}
    if is_classic:
        is_map = grid.symbols <= {"0", "1", ".", "-"}
        free |= {symbol for symbol in grid.symbols - fixed.keys() if _habits(symbol) and (symbol != "1" or is_map)}
    found: dict[str, Candidate] = {}
    for dialect, known, likeness in _dialects(grid, free, likely):
        for oddness, roles in _mixtures(sorted(free - known.keys()), {**known, **fixed}):
            oddness += (
                _oddness(grid, roles, is_classic and dialect not in (likely or "cogsweeper", "cogsweeper", "leetcode"))
                - likeness
            )
            if spelt(roles) not in found or oddness < found[spelt(roles)].oddness:
                found[spelt(roles)] = Candidate(oddness, roles, dialect)
    strangers = {symbol for symbol in free if not _habits(symbol)}
    if not found:
        raise _not_a_square(grid, strangers or free)
    best, *others = sorted(found.values(), key=lambda each: each.oddness)
    if rivals := [each for each in others if each.oddness == best.oddness]:
        raise _which([best, *rivals], "the symbols can be read in more than one way")
    rivals = [each for each in others if each.oddness <= best.oddness + _LIKELY and fits(each.roles, 0)]
    if rivals and not fits(best.roles, 1):
        raise _which([best, *rivals], "no layout fits the likeliest reading of the symbols, but one fits another")
    if strangers and not best.dialect and not fits(best.roles, 1):
        raise _not_a_square(grid, strangers)
    return best


def may_be_mine(symbol: str, role: str) -> bool:
    return role == "covered" and _habits(symbol).get("mine", _LIKELY) < _LIKELY


def _habits(symbol: str) -> dict[str, int]:
    name = symbol.upper() or "space"
    return {role: odd for role, groups in _HABITS.items() for odd, group in enumerate(groups) if name in group.split()}


def _dialects(grid: SymbolGrid, free: Set[str], likely: str | None) -> Iterator[tuple[str | None, Roles, int]]:
    """Each known program that the board resembles, with the roles that it gives and how strong the likeness is.

    The board must have the program's covered symbol and another, or no symbol that is not the program's.
    """
    yield None, {}, 0
    for name, dialect in RECOGNISED.items():
        roles = parse_roles(dialect.symbols)
        known = {symbol: role for symbol in free if (role := role_in(roles, symbol))}
        if name != likely and "covered" not in known.values():
            known = {symbol: role.replace("question", "covered") for symbol, role in known.items()}
        numbers = {symbol: "number" for symbol in free - known.keys() if CLUE.fullmatch(symbol)}
        if "0" in grid.symbols and "zero" in roles.values():
            continue
        if {*known, *numbers} == free and (
            name in (likely, "cogsweeper") or (len(known) > 1 and not known.keys() & {*"#_"})
        ):
            yield name, known | numbers, len(known) * (2 if name == likely else 1)
        elif len(known) > 1 and any(known[each] in _HIDDEN and _habits(each).get("covered") == 0 for each in known):
            yield name, known, len(known)


def _mixtures(symbols: list[str], known: Roles) -> Iterator[tuple[int, Roles]]:
    """Each way to give these symbols roles. People seldom have two symbols for one thing."""
    if len(symbols) > limits.OPEN_SYMBOLS:
        return
    for choice in product(*((_habits(symbol) or _STRANGER).items() for symbol in symbols)):
        roles = {**known, **{symbol: role for symbol, (role, _) in zip(symbols, choice, strict=True)}}
        uses = Counter(roles.values())
        # A symbol that nobody is known to use is a slip, unless there is nowhere else for a mine to be.
        if all(map(_habits, symbols)) or sum(uses[role] for role in (*_HIDDEN, "mine")) == 1:
            shared = sum(uses[role] - 1 for role in {role for role, _ in choice} - {"number"})
            yield sum(oddness for _, oddness in choice) + 3 * shared, roles


def _oddness(grid: SymbolGrid, roles: Roles, is_unfamiliar: bool) -> int:
    """How unlike a real board a reading is, whatever its numbers say."""
    used = set(roles.values())
    has_numbers = any(roles.get(symbol, "number") == "number" for symbol in grid.symbols - {"0"})
    has_covered = bool(used & _HIDDEN)
    has_mines = "mine" in used
    has_zero = "zero" in used or "0" in grid.symbols
    oddities = (
        (20, not (has_covered or has_mines or "flag" in used) and (has_numbers or "zero" in used)),  # no mine anywhere
        (5, is_unfamiliar and has_covered and not has_numbers and (has_zero or has_mines)),
        (3, "flag" in used and not has_covered),
        (3, "zero" in used and "0" in grid.symbols),
        (1, not has_zero),
    )
    # Mines are sparse, so few are out of touch with every number; most covered squares are.
    mines = {symbol for symbol, role in roles.items() if role == "mine"}
    buried = grid.count_buried(mines) if mines and has_numbers and (is_unfamiliar or not has_covered) else 0
    return buried + sum(oddness for oddness, holds in oddities if holds)


def _which(candidates: list[Candidate], cause: str) -> InputError:
    ways = [option("symbols", spelt(each.roles)) for each in candidates[:4]]
    return InputError(f"{cause}; say which with {listed(ways, 'or')}")


def _not_a_square(grid: SymbolGrid, symbols: Set[str]) -> InputError:
    symbol, square, line = grid.rarest(symbols)
    advice = f"if it is one, give its role, as in {option('symbols', spelt({symbol[:20]: 'flag'}))}"
    return InputError(f"{spoken(symbol)} at {square} is not a square (0 1 # F ? _ * ~); {advice}", line=line)
