"""From a grid of symbols and its keys to a position or a layout."""

import re
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import Mark, Number
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, option
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_from
from cogsweeper.formats.puzzles.clue_keys import with_key_clues
from cogsweeper.formats.text.dialects import DIALECTS, dialect_named
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import Keys, at_key, is_ours, whole_number
from cogsweeper.formats.text.lines import CLUE
from cogsweeper.formats.text.roles import Roles, in_words, parse_roles, role_in, spelt, square_of
from cogsweeper.formats.text.symbols import assign_roles, may_be_mine
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.rulebook import Rulebook

_OWN = parse_roles(DIALECTS["cogsweeper"].symbols)


def read_grid(grid: SymbolGrid, keys: Keys, options: ReadOptions, likely: str | None = None) -> Reading:
    """A position, or a layout if the grid shows mines and nothing covered. `likely` names the dialect to prefer."""
    given, total = given_roles(keys, options), whole_number(keys, "mines")
    with at_key(keys, "rules"):
        rules = options.rulebook(_rule_names(keys["rules"].text) if "rules" in keys else ())
    is_classic = not (rules.names or options.crop or options.dialect or is_ours(keys))
    if not is_classic and keys and all(role_in(_OWN, each) or CLUE.fullmatch(each) for each in grid.symbols):
        given = {**_OWN, **given}
    if "" in grid.symbols and not role_in(given, ""):
        grid = _unpadded(grid, bool(options.dialect))
    check_claimed_size(grid, keys)
    if likely is None and "#" in grid.symbols:
        likely = "cogsweeper"
    elif grid.is_separated and grid.symbols - {*"12345678"} in ({"0", "x"}, {"0", "X"}):
        likely = "codewars"
    claimed = total if options.mines is None else options.mines

    def fits(roles: Roles, slips: int) -> bool:
        return not is_classic or _fits(position_from(grid, roles, claimed, rules), slips)

    taken = assign_roles(grid, given, likely, is_classic, fits)
    as_mines = {**taken.roles, **{each: "mine" for each, role in taken.roles.items() if may_be_mine(each, role)}}
    position = with_key_clues(position_from(grid, taken.roles, total, rules), keys)
    form = dialect_named(options.dialect or taken.dialect or "cogsweeper").title
    notes = grid.notes + _note(grid, taken.roles, given, form)
    reading = Reading(position, form, notes, rules, symbols=spelt(taken.roles))
    if Mark.MINE in position.cells and not position.covered and not (position.is_cropped or position.doubts):
        reading.content = _with_start(layout_from(position), keys)
        reading.other = position if keys else None
        if not (any(position.numbers.values()) or rules.names or position.posted):
            notes.append("It has no numbers, so it was read as the mines alone.")
    elif is_classic and as_mines != taken.roles and {*as_mines.values()} <= {"mine", "zero"} and fits(as_mines, 0):
        # The numbers count every one of them, so the file serves as a layout too.
        reading.other = layout_from(position_from(grid, as_mines, total, rules))
    elif "covered-mine" in taken.roles.values():
        _add_covered_mines(reading, position, grid, taken.roles)
    return reading


def given_roles(keys: Keys, options: ReadOptions) -> Roles:
    with at_key(keys, "symbols"):
        in_file = parse_roles(keys["symbols"].text) if "symbols" in keys else {}
    named = parse_roles(dialect_named(options.dialect).symbols) if options.dialect else {}
    return {**in_file, **named, **parse_roles(options.symbols or "")}


def position_from(grid: SymbolGrid, roles: Roles, total: int | None, rules: Rulebook) -> Position:
    cells = {}
    borne: dict[int, Number] = {}
    for symbol in sorted(grid.symbols):
        try:
            cells[symbol], number = square_of(symbol, roles)
        except InputError as error:
            _, square, line = grid.rarest({symbol})
            raise InputError(f"at {square}, {error.cause}", line=line) from None
        borne |= {} if number is None else {y * grid.width + x: number for x, y in grid.squares_of({symbol})}
    position = Position.from_rows([list(map(cells.__getitem__, row)) for row in grid.rows], total, rules)
    return replace(position, posted={**position.posted, **borne}) if borne else position


def check_claimed_size(grid: SymbolGrid, keys: Keys) -> None:
    for key, found, noun in (("width", grid.width, "column"), ("height", grid.height, "row")):
        if (claimed := whole_number(keys, key)) not in (None, found):
            cause = f"this says that the board has {counted(claimed or 0, noun)}, but it has {found:,}"
            raise InputError(cause, line=keys[key].number or None)


def _unpadded(grid: SymbolGrid, has_dialect: bool) -> SymbolGrid:
    """Empty rows and columns at the edge are squares only if zero or covered has no other symbol."""
    inner, symbols = grid.unpadded(), {symbol.upper() for symbol in grid.symbols}
    has_zero, has_covered = bool(symbols & set("0.-B")), bool(symbols & {*"#?XHUE\u2b1c", "10"})
    if inner is not grid and has_covered and not (has_zero or has_dialect):
        ways = f"{option('symbols', 'zero=space')}) or no part of the board ({option('dialect', 'cogsweeper')}"
        raise InputError(f"the empty rows or columns may be zeros ({ways}); say which")
    return inner if has_dialect or (has_zero and (has_covered or "*" in symbols)) else grid


def _fits(position: Position, slips: int) -> bool:
    """Whether some layout fits. A layout with so few `slips` is plainly meant as it reads."""
    from cogsweeper.solver.assessment import Assessment

    if len(position.cells) > limits.FITTED_SQUARES or not all(type(each) is int for each in position.clues.values()):
        return slips > 0
    if position.covered or not position.given_mines:
        return Assessment(position).consistent is not False
    claims = layout_from(position).numbers
    wrong = sum(not position.clue(each).fits(position.given_mines) for each in claims)
    if position.total not in (None, len(position.given_mines)):
        wrong += 1
    return wrong <= min(slips, len(claims) // 5)


def _note(grid: SymbolGrid, roles: Roles, given: Roles, form: str) -> list[str]:
    roles = {symbol: role for symbol, role in roles.items() if role != "number"}
    if all(role_in(given, each) or role_in(_OWN, each) == role or each == "?" for each, role in roles.items()):
        return []
    return [f"Read as {form}: {in_words(roles)} ({grid.width} wide, {grid.height} high)."]


def _rule_names(text: str) -> list[str]:
    """A list written with commas, or else with spaces. A lone path may have spaces in it."""
    words = text.strip("[] ").lower().split()
    is_one_path = sum(word.endswith((".yaml", ".yml")) for word in words) == 1 and not {*words} & {*built_in_names()}
    parts = re.split(r"[,;\t]" if is_one_path or re.search("[,;\t]", text) else r"[\s+]+", text)
    return [name for part in parts if (name := part.strip(" \"'[]")).lower() not in ("", "none", "classic")]


def _with_start(layout: Layout, keys: Keys) -> Layout:
    squares: dict[str, list[int]] = {"first": [], "opened": []}
    for key in squares.keys() & keys.keys():
        with at_key(keys, key):
            squares[key] = [layout.geometry.find(name) for name in re.split(r"[\s,;]+", keys[key].text)]
    tells_total = "mines" not in keys or layout.total is not None
    first, opened = next(iter(squares["first"]), None), frozenset(squares["opened"])
    return replace(layout, first=first, opened=opened, tells_total=tells_total)


def _add_covered_mines(reading: Reading, position: Position, grid: SymbolGrid, roles: Roles) -> None:
    symbols = {symbol for symbol, role in roles.items() if role in ("mine", "covered-mine")}
    mines = frozenset(y * grid.width + x for x, y in grid.squares_of(symbols))
    reading.content = position = replace(position, total=len(mines) if position.total is None else position.total)
    reading.other = replace(layout_from(position, mines), opened=position.uncovered)
