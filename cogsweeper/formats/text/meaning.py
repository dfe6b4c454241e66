"""From a grid of symbols and its keys to a position or a layout."""

import re
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import Cell, Mark, Number
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, option
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_from
from cogsweeper.formats.puzzles.clue_keys import with_key_clues
from cogsweeper.formats.text.dialects import DIALECTS, dialect_named
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.habits import is_common_use
from cogsweeper.formats.text.keys import Keys, at_key, has_our_own_key, whole_number
from cogsweeper.formats.text.lines import CLUE
from cogsweeper.formats.text.roles import (
    Roles,
    as_symbols_value,
    parse_roles,
    role_in,
    roles_in_words,
    square_of,
    symbols_for,
)
from cogsweeper.formats.text.symbols import assign_roles
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.wording import Wording

_OUR_ROLES = parse_roles(DIALECTS["cogsweeper"].symbols)
_FEWEST_NUMBERS_FOR_A_SLIP = 5  # With fewer, one wrong number is as likely to come from a wrong reading.


def read_grid(grid: SymbolGrid, keys: Keys, options: ReadOptions, expected_dialect: str | None = None) -> Reading:
    """The position that a grid shows, or its layout if it shows mines and nothing covered."""
    given = given_roles(keys, options)
    total = whole_number(keys, "mines")
    with at_key(keys, "rules"):
        rules = options.rulebook(_rule_names(keys["rules"].text) if "rules" in keys else ())
    is_classic = not (rules.names or options.crop or options.dialect or has_our_own_key(keys))
    if keys and not is_classic and _has_only_our_symbols(grid):
        given = {**_OUR_ROLES, **given}
    if "" in grid.symbols and not role_in(given, ""):
        grid = _without_padding(grid, bool(options.dialect))
    check_claimed_size(grid, keys)

    def fits(roles: Roles, slips: int) -> bool:
        """Whether the numbers can be right under these roles. Only a whole, classic board is tested."""
        if not is_classic:
            return True
        claimed_total = total if options.mines is None else options.mines
        return _numbers_can_be_right(position_from(grid, roles, claimed_total, rules), slips)

    roles, dialect, _ = assign_roles(grid, given, _dialect_to_expect(grid, expected_dialect), is_classic, fits)
    position = with_key_clues(position_from(grid, roles, total, rules), keys)
    form = dialect_named(options.dialect or dialect or "cogsweeper").form
    words = options.wording
    notes = [
        *grid.notes,
        *_notes_on_roles(grid, roles, given, form, words),
        *_notes_on_question_marks(grid, roles, given, words),
    ]
    reading = Reading(position, form, notes, rules, symbols=as_symbols_value(roles))

    if Mark.MINE in position.cells and not (position.covered or position.is_cropped or position.doubts):
        reading.content = _with_start(_with_its_unknowns(layout_from(position), keys), keys)
        reading.other = position if keys else None
        if not (any(position.numbers.values()) or rules.names or position.posted):
            notes.append(words.say("read.mines_alone"))
    elif "covered-mine" in roles.values():
        reading.content, hidden = _position_and_hidden_layout(position, grid, roles)
        reading.other = _with_its_unknowns(hidden, keys)
    elif "unknowns" in keys:
        cause = "only a layout, which shows all its mines and has no covered square, can give its `unknowns`"
        raise InputError(cause, line=keys["unknowns"].number)
    elif is_classic and (layout_roles := _with_covered_as_mines(roles)) and fits(layout_roles, 0):
        # The numbers count every covered square, so the file serves as a layout too.
        reading.other = layout_from(position_from(grid, layout_roles, total, rules))
    return reading


def given_roles(keys: Keys, options: ReadOptions) -> Roles:
    """The roles that the user has stated. `--symbols` overrides `--dialect`, which overrides the `symbols` key."""
    with at_key(keys, "symbols"):
        in_file = parse_roles(keys["symbols"].text) if "symbols" in keys else {}
    of_dialect = parse_roles(dialect_named(options.dialect).symbols) if options.dialect else {}
    return {**in_file, **of_dialect, **parse_roles(options.symbols or "")}


def position_from(grid: SymbolGrid, roles: Roles, total: int | None, rules: Rulebook) -> Position:
    """The position that a grid shows under these roles. Raises InputError at a symbol with no role that is no clue."""
    cell_of: dict[str, Cell] = {}
    clues_on_marks: dict[int, Number] = {}
    for symbol in sorted(grid.symbols):
        try:
            cell_of[symbol], clue = square_of(symbol, roles)
        except InputError as error:
            first = grid.rarest({symbol})
            raise InputError(f"at {first.square}, {error.cause}", line=first.line) from None
        if clue is not None:
            for x, y in grid.squares_of({symbol}):
                clues_on_marks[y * grid.width + x] = clue
    position = Position.from_rows([[cell_of[symbol] for symbol in row] for row in grid.rows], total, rules)
    if clues_on_marks:
        return replace(position, posted={**position.posted, **clues_on_marks})
    return position


def check_claimed_size(grid: SymbolGrid, keys: Keys) -> None:
    """Raise InputError if a `width` or `height` key disagrees with the grid."""
    for key, found, noun in (("width", grid.width, "column"), ("height", grid.height, "row")):
        claimed = whole_number(keys, key)
        if claimed is not None and claimed != found:
            cause = f"this says that the board has {counted(claimed, noun)}, but it has {found:,}"
            raise InputError(cause, line=keys[key].number or None)


def _has_only_our_symbols(grid: SymbolGrid) -> bool:
    """Whether every symbol on the grid is a clue, or one of the marks of Cogsweeper's own board text."""
    return all(role_in(_OUR_ROLES, symbol) or CLUE.fullmatch(symbol) for symbol in grid.symbols)


def _dialect_to_expect(grid: SymbolGrid, from_the_file: str | None) -> str | None:
    """The dialect that one telling symbol of the grid points to, or else the one that the rest of the file does."""
    if from_the_file is None and "#" in grid.symbols:
        return "cogsweeper"
    if grid.is_separated and grid.symbols - set("12345678") in ({"0", "x"}, {"0", "X"}):
        return "codewars"
    return from_the_file


def _without_padding(grid: SymbolGrid, has_dialect: bool) -> SymbolGrid:
    """The grid without the empty rows and columns at its edges, unless they are squares.

    They are squares if the board has no other symbol for covered. If it has one, but none for zero, the user is asked.
    """
    inner = grid.unpadded()
    if inner is grid or has_dialect:
        return inner
    symbols = {symbol.upper() for symbol in grid.symbols}
    has_zero = bool(symbols & set("0.-B"))
    has_covered = bool(symbols & {*"#?XHUE\u2b1c", "10"})
    if has_covered and not has_zero:
        as_zeros = option("symbols", "zero=space")
        as_padding = option("dialect", "cogsweeper")
        raise InputError(
            f"the empty rows or columns may be zeros ({as_zeros}) or no part of the board ({as_padding}); say which"
        )
    if has_zero and (has_covered or "*" in symbols):
        return inner
    return grid


def _numbers_can_be_right(position: Position, slips: int) -> bool:
    """Whether some layout fits the position. If it shows all its mines, `slips` wrong numbers are overlooked.

    A board that is too large or too unusual to test passes only where a slip would be overlooked.
    """
    from cogsweeper.solver.assessment import Assessment

    has_plain_numbers = all(type(number) is int for number in position.clues.values())
    if len(position.cells) > limits.FITTED_SQUARES or not has_plain_numbers:
        return slips > 0
    if position.covered or not position.given_mines:
        return Assessment(position).consistent is not False
    numbered = layout_from(position).numbers
    wrong = sum(not position.clue(square).fits(position.given_mines) for square in numbered)
    if position.total not in (None, len(position.given_mines)):
        wrong += 1
    return wrong <= min(slips, len(numbered) // _FEWEST_NUMBERS_FOR_A_SLIP)


def _notes_on_roles(grid: SymbolGrid, roles: Roles, given: Roles, form: str, words: Wording) -> list[str]:
    """A note that tells each symbol's role, unless all are as the user gave them or as in our own board text."""
    roles = {symbol: role for symbol, role in roles.items() if role != "number"}
    inferred = [symbol for symbol in roles if not role_in(given, symbol) and symbol != "?"]
    if all(role_in(_OUR_ROLES, symbol) == roles[symbol] for symbol in inferred):
        return []
    name = words.say(f"read.form.{form}")
    return [
        words.say("read.roles", form=name, roles=roles_in_words(roles, words), width=grid.width, height=grid.height)
    ]


def _notes_on_question_marks(grid: SymbolGrid, roles: Roles, given: Roles, words: Wording) -> list[str]:
    """A note if `?` was taken for a player's mark, though it may be an uncovered square that shows no number.

    A player marks only a few of the covered squares. So if `?` is the commoner, this raises InputError to ask which it
    is, unless the rows are written as we write them, with nothing between squares of one character.
    """
    covered = symbols_for(roles, "covered")
    if roles.get("?") != "question" or not covered or "blank" in roles.values() or given.get("?"):
        return []
    as_mark = option("symbols", "question=?")
    as_blank = option("symbols", "blank=?")
    may_be_ours = covered == {"#"} and (not grid.is_separated or any(len(symbol) > 1 for symbol in grid.symbols))
    if not may_be_ours and grid.count("?") > sum(map(grid.count, covered)):
        raise InputError(
            "'?' may be an uncovered square with no number, as in Tametsi, or a covered one with a question mark; "
            f"say which with {as_blank} or {as_mark}"
        )
    return [words.say("read.question_marks", as_mark=as_mark, as_blank=as_blank)]


def _rule_names(text: str) -> list[str]:
    """The names in the value of a `rules` key. They are parted by commas, or else by spaces.

    The path of a single rule file may have spaces in it.
    """
    words = text.strip("[] ").lower().split()
    file_count = sum(word.endswith((".yaml", ".yml")) for word in words)
    is_one_path = file_count == 1 and set(words).isdisjoint(built_in_names())
    if is_one_path or re.search("[,;\t]", text):
        parts = re.split("[,;\t]", text)
    else:
        parts = re.split(r"[\s+\]]+", text)
    names = [part.strip(' "[]') for part in parts]
    # An apostrophe at the end of a name is a part of a code, as in `2L'`, unless the names are in such quotes.
    if any(name.startswith("'") for name in names):
        names = [name.strip(" '[]") for name in names]
    return [name for name in names if name.lower() not in ("", "none", "classic")]


def _with_its_unknowns(layout: Layout, keys: Keys) -> Layout:
    """The layout with the values that its `unknowns` key gives. Any others are found once its total is settled."""
    if "unknowns" not in keys:
        return layout
    from cogsweeper.game.unknowns import option_names_in, options_named

    with at_key(keys, "unknowns"):
        stated = options_named(layout.geometry, option_names_in(keys["unknowns"].text))
    return replace(layout, chosen=stated, stated=stated)


def _with_start(layout: Layout, keys: Keys) -> Layout:
    """The layout with what its keys say of the start: the first probe, the opened squares, and `mines: unknown`."""
    first = _squares_under(keys, "first", layout)
    opened = _squares_under(keys, "opened", layout)
    hides_total = "mines" in keys and layout.total is None
    return replace(layout, first=first[0] if first else None, opened=frozenset(opened), tells_total=not hides_total)


def _squares_under(keys: Keys, key: str, layout: Layout) -> list[int]:
    """The squares that a key lists by name. Empty if the key is missing."""
    if key not in keys:
        return []
    with at_key(keys, key):
        return [layout.geometry.find(name) for name in re.split(r"[\s,;]+", keys[key].text)]


def _with_covered_as_mines(roles: Roles) -> Roles | None:
    """The roles that would make the board a layout, if its covered symbol, such as `x`, is often used for a mine."""
    changed = {symbol: "mine" for symbol in symbols_for(roles, "covered") if is_common_use(symbol, "mine")}
    layout_roles = {**roles, **changed}
    if changed and set(layout_roles.values()) <= {"mine", "zero"}:
        return layout_roles
    return None


def _position_and_hidden_layout(position: Position, grid: SymbolGrid, roles: Roles) -> tuple[Position, Layout]:
    """For a grid that marks which covered squares are mines: the position, which gains the total, and the layout."""
    symbols = symbols_for(roles, "mine", "covered-mine")
    mines = frozenset(y * grid.width + x for x, y in grid.squares_of(symbols))
    if position.total is None and not position.rules.has_extra_mines:
        position = replace(position, total=len(mines))
    return position, replace(layout_from(position, mines), opened=position.uncovered)
