"""Giving each symbol of a board its role.

The candidates are the known dialects that have all the board's symbols, and every mixture of people's habits. Those
that make no real board are dropped. Of the rest, a dialect is taken before a mixture, and a usual mixture before a
rare one. Where that leaves several, the user is asked.

Whether the numbers fit never picks a candidate, since that would hide a buggy game. It only turns an accusation into a
question.
"""

from collections.abc import Callable, Iterable, Set

from cogsweeper import limits
from cogsweeper.english import listed
from cogsweeper.errors import InputError, option
from cogsweeper.formats.text.candidates import Candidate, borrows_from_a_dialect, from_dialects, from_habits
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.habits import LAST_RESORT, OCCASIONAL, RARE, USUAL, habits_of, is_usual_use
from cogsweeper.formats.text.lines import CLUE
from cogsweeper.formats.text.roles import COVERED_ROLES, Roles, as_symbols_value, role_in, symbol_in_words, symbols_for

_MOST_OFFERS = 4  # values of --symbols in one message
# A layout's mines are sparse, so nearly all touch a safe square, while most covered squares touch only each other.
_MOST_ENCLOSED_SHARE = 0.1
_MORE_ENCLOSED_IF_USUAL = 4  # squares, so that a small, dense layout of * stays a layout

Fits = Callable[[Roles, int], bool]
"""Whether the board's numbers can be right under these roles, if so many wrong ones are overlooked."""


def assign_roles(grid: SymbolGrid, given: Roles, expected: str | None, is_classic: bool, fits: Fits) -> Candidate:
    """The role of each symbol on the grid, keeping those that are `given`.

    `expected` names the dialect that the rest of the file points to. Only on a whole, classic board can a number such
    as 9 be a symbol for something else. If the roles are in doubt, the InputError offers values for `--symbols`.
    """
    fixed = {symbol: role for symbol in grid.symbols if (role := role_in(given, symbol))}
    open_symbols = {symbol for symbol in grid.symbols - fixed.keys() if _needs_a_role(symbol, grid, is_classic)}
    unknown = {symbol for symbol in open_symbols if not habits_of(symbol)}
    candidates = [*from_dialects(grid, open_symbols, fixed, expected), *from_habits(grid, open_symbols, fixed)]
    if not candidates:
        raise _not_a_square(grid, unknown or open_symbols, fixed)

    candidates = _preferring(candidates, lambda each: _has_room_for_a_mine(grid, each))
    if is_classic:
        candidates = _preferring(candidates, lambda each: _has_numbers_if_begun(grid, each, expected))
    candidates = _preferring(candidates, _has_covered_squares_if_flagged)
    candidates = _preferring(candidates, lambda each: _has_sparse_mines(grid, each))
    candidates = _preferring(candidates, lambda each: _has_possible_explosions(grid, each))
    best, *tied = _likeliest(grid, candidates, expected)
    if tied:
        raise _ask_which([best, *tied], "the symbols can be read in more than one way")

    rivals = [each for each in _likely_rivals(grid, best, candidates) if fits(each.roles, 0)]
    if rivals and not fits(best.roles, 1):
        raise _ask_which([best, *rivals], "no layout fits the likeliest reading of the symbols, but one fits another")
    # A game opens every square round a zero, so a "zero" beside a covered square may well be something else.
    if is_classic and _has_zero_beside_covered(grid, best):
        if rivals := [each for each in rivals if not _has_zero_beside_covered(grid, each)]:
            raise _ask_which([best, *rivals], "the symbols can be read in more than one way")
    if unknown and not best.dialect and not fits(best.roles, 1):
        raise _not_a_square(grid, unknown, fixed)
    return best


def _needs_a_role(symbol: str, grid: SymbolGrid, is_classic: bool) -> bool:
    """Whether a symbol may be anything but a clue. Some numbers may: 9 for a mine, say, or 1 in a map of 0 and 1."""
    if not CLUE.fullmatch(symbol):
        return True
    if symbol == "1":
        return is_classic and grid.symbols <= {"0", "1", ".", "-"}
    return is_classic and bool(habits_of(symbol))


def _preferring(candidates: list[Candidate], test: Callable[[Candidate], bool]) -> list[Candidate]:
    """The candidates that pass the test, or all of them if none does."""
    return [each for each in candidates if test(each)] or candidates


def _has_numbers(grid: SymbolGrid, roles: Roles) -> bool:
    """Whether, under these roles, any square shows a number other than 0."""
    return any(roles.get(symbol, "number") == "number" for symbol in grid.symbols - {"0"})


def _has_covered(roles: Roles) -> bool:
    """Whether any symbol has a role in which its square is still covered."""
    return bool(symbols_for(roles, *COVERED_ROLES))


def _has_room_for_a_mine(grid: SymbolGrid, candidate: Candidate) -> bool:
    """Whether some square is a mine or may hide one. A board of nothing but the digit 0 needs none."""
    roles = set(candidate.roles.values())
    if roles & {*COVERED_ROLES, "mine", "flag"}:
        return True
    return not _has_numbers(grid, candidate.roles) and "zero" not in roles


def _has_numbers_if_begun(grid: SymbolGrid, candidate: Candidate, expected: str | None) -> bool:
    """False for covered squares beside zeros or mines, with no number anywhere. Such a grid is a map of the mines.

    Our own text and LeetCode's do write such boards, and so may the dialect that was expected.
    """
    if candidate.dialect and candidate.dialect in ("cogsweeper", "leetcode", expected):
        return True
    is_begun = "0" in grid.symbols or not {"zero", "mine"}.isdisjoint(candidate.roles.values())
    return _has_numbers(grid, candidate.roles) or not (is_begun and _has_covered(candidate.roles))


def _has_covered_squares_if_flagged(candidate: Candidate) -> bool:
    """False for flags on a board with nothing covered, unless it is a lost game as a known program shows it."""
    roles = set(candidate.roles.values())
    is_lost_game = candidate.dialect is not None and "mine" in roles
    return "flag" not in roles or _has_covered(candidate.roles) or is_lost_game


def _has_sparse_mines(grid: SymbolGrid, candidate: Candidate) -> bool:
    """False if the squares that it takes for mines lie in a solid mass, as covered squares do."""
    symbols = symbols_for(candidate.roles, "mine")
    if not symbols or not _has_numbers(grid, candidate.roles):
        return True
    if candidate.dialect and _has_covered(candidate.roles):
        return True
    touches_another = grid.touching(symbols, grid.symbols - symbols)
    enclosed = touches_another.count(False)
    if all(is_usual_use(symbol, "mine") for symbol in symbols) and "flag" not in candidate.roles.values():
        enclosed -= _MORE_ENCLOSED_IF_USUAL
    return enclosed <= _MOST_ENCLOSED_SHARE * len(touches_another)


def _has_possible_explosions(grid: SymbolGrid, candidate: Candidate) -> bool:
    """False if it reads `!` as mines that went off, as Tatham's text does, though there are several and no flag.

    Only a chord sets off several mines at once, and a chord needs flags.
    """
    if candidate.dialect != "tatham" or "flag" in candidate.roles.values():
        return True
    return grid.count("!") <= 1


def _has_zero_beside_covered(grid: SymbolGrid, candidate: Candidate) -> bool:
    """Whether a square whose symbol the candidate takes for a zero is next to one that it takes for covered."""
    zeros = symbols_for(candidate.roles, "zero")
    return bool(zeros) and any(grid.touching(zeros, symbols_for(candidate.roles, *COVERED_ROLES)))


def _likeliest(grid: SymbolGrid, candidates: list[Candidate], expected: str | None) -> list[Candidate]:
    """The expected dialect if it is a candidate, or else all the dialects, or else the least rare mixtures.

    A mixture that borrows from a dialect goes before one that is only a little less rare.
    """
    if dialects := [each for each in candidates if each.dialect]:
        return _distinct(_preferring(dialects, lambda each: each.dialect == expected))
    close = _least_rare(candidates, margin=OCCASIONAL)
    return _least_rare(_preferring(close, lambda each: borrows_from_a_dialect(grid, each)), margin=0)


def _least_rare(candidates: list[Candidate], margin: int) -> list[Candidate]:
    """The candidates that are no rarer than the least rare one, plus a margin."""
    least = min(each.rarity for each in candidates)
    return [each for each in candidates if each.rarity <= least + margin]


def _likely_rivals(grid: SymbolGrid, best: Candidate, candidates: list[Candidate]) -> list[Candidate]:
    """The candidates besides the best that the writer may well have meant, likeliest first.

    A known dialect has fewer rivals than a mixture has, unless it puts a zero beside a covered square.
    """
    mines = symbols_for(best.roles, "mine")
    if not _has_covered(best.roles) and grid.touching(mines, grid.symbols - mines).count(False) > 1:
        most_rarity = LAST_RESORT + OCCASIONAL  # Several enclosed mines hint that even a * may be a covered square.
    elif not best.dialect or _has_zero_beside_covered(grid, best):
        most_rarity = best.rarity + RARE
    elif "0" in grid.symbols or "zero" in best.roles.values():
        most_rarity = USUAL
    else:
        most_rarity = OCCASIONAL  # Every mixture is this rare on a board with no zero.
    likely = [each for each in candidates if each.rarity <= most_rarity and each.roles != best.roles]
    return _distinct(sorted(likely, key=lambda each: each.rarity))


def _distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The candidates in their order, without any that has the same roles as an earlier one."""
    by_roles: dict[str, Candidate] = {}
    for candidate in candidates:
        by_roles.setdefault(as_symbols_value(candidate.roles), candidate)
    return list(by_roles.values())


def _ask_which(candidates: list[Candidate], cause: str) -> InputError:
    """The error that offers each candidate as a value of `--symbols`."""
    offers = [option("symbols", as_symbols_value(each.roles)) for each in candidates[:_MOST_OFFERS]]
    return InputError(f"{cause}; say which with {listed(offers, 'or')}")


def _not_a_square(grid: SymbolGrid, unknown: Set[str], fixed: Roles) -> InputError:
    """The error that points to the rarest of the unknown symbols, with an example of how to give it a role.

    If no other symbol can be the covered square, the example makes that the commonest of them.
    """
    rarest = grid.rarest(unknown)
    example = {rarest.symbol[:20]: "flag"}
    has_covered_symbol = _has_covered(fixed) or any(is_usual_use(symbol, "covered") for symbol in grid.symbols)
    if not has_covered_symbol and len(unknown) <= limits.OPEN_SYMBOLS:
        commonest = max(sorted(unknown), key=grid.count)
        example = {symbol[:20]: "covered" if symbol == commonest else "flag" for symbol in unknown}
    cause = f"{symbol_in_words(rarest.symbol)} at {rarest.square} is not a square (0 1 # F ? _ * ~)"
    advice = f"if it is one, give its role, as in {option('symbols', as_symbols_value(example))}"
    return InputError(f"{cause}; {advice}", line=rarest.line)
