"""Proving a user's deductions and patterns before they are used, or finding a small board on which they fail."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from cogsweeper.board.cells import Cell, Mark, parse_cell
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError, UnsoundRuleError
from cogsweeper.rulebook import patterns as symbols
from cogsweeper.rulebook.deductions import compile_deduction
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source
from cogsweeper.rulecheck.counterexamples import UNPROVEN, deduction_fault
from cogsweeper.rulecheck.proven_files import remember_as_proven, was_proven
from cogsweeper.rulecheck.refutations import picture
from cogsweeper.solver.survey import fitting_layout

_CELLS: dict[str, Cell] = {symbols.KNOWN_MINE: Mark.MINE, symbols.CLEAR: Mark.BLANK}
_MARGINS = (0, 2)  # Against the edge of the board, and well away from it.
_SHIFTS = (0, 1)  # On an even row or column, and on an odd one.


@lru_cache(maxsize=64)
def require_sound(rules: Rulebook) -> None:
    """Raise UnsoundRuleError for the first of the user's deductions or patterns that is wrong.

    Files that pass are not proven again until they change.
    """
    own = [
        source for source in rules.sources if not source.built_in and (source.file.deductions or source.file.patterns)
    ]
    if not own or was_proven(rules):
        return
    for source in own:
        first_fault = next(faults_in(source, rules), None)
        if first_fault is not None:
            raise first_fault
    remember_as_proven(rules)


def faults_in(source: Source, rules: Rulebook) -> Iterator[Exception]:
    """An UnsoundRuleError, with its place, for each deduction or pattern of a file that cannot be proven."""
    for index, deduction in enumerate(source.file.deductions):
        if fault := deduction_fault(compile_deduction(deduction)):
            yield source.error(
                ("deductions", index),
                f"'{deduction.name}' is {'unproven' if fault is UNPROVEN else 'unsound'}. {fault}",
                UnsoundRuleError,
            )
    own_rules = _rules_of(source, rules)
    for index, pattern in enumerate(source.file.patterns):
        if fault := pattern_fault(pattern, own_rules):
            yield source.error(("patterns", index), f"'{pattern.name}' is unsound. {fault}", UnsoundRuleError)


def _rules_of(source: Source, rules: Rulebook) -> Rulebook:
    """The rules under which a file's patterns must be proven.

    A file that names or holds a variant is proven under that. A bare list of patterns is taken to be for the classic
    game if it is sound there, and else for the variant in force.
    """
    if source.file.use or source.file.changes_game:
        up_to_it = rules.sources[: rules.sources.index(source) + 1] if source in rules.sources else ()
        return Rulebook(up_to_it)
    classic = Rulebook()
    if rules.is_plain and rules.clue.over == "king":
        return classic
    fails_as_classic = any(pattern_fault(pattern, classic) for pattern in source.file.patterns)
    return rules if fails_as_classic else classic


def pattern_fault(spec: PatternSpec, rules: Rulebook) -> str | None:
    """Why the pattern fails, or None if it holds.

    Under a variant, the edge, a square's colour and its row can matter, so it must hold in one setting at least;
    every match is proven again on the real board.
    """
    faults = []
    settings = product(_MARGINS, _SHIFTS, _SHIFTS) if rules.names else [(0, 0, 0)]
    for margin, right, down in settings:
        try:
            fault = _fault_on(spec, rules, margin, right, down)
        except OverBudgetError:
            fault = "It could not be proven within the work allowed."
        if fault is None:
            return None
        faults.append(fault)
    return faults[0]


def _fault_on(spec: PatternSpec, rules: Rulebook, margin: int, right: int, down: int) -> str | None:
    """Why a pattern fails in one setting; None if it holds there.

    It is put on a board with `margin` squares all round it, and is moved `right` and `down` by so many more.
    """
    grid = {(x + margin + right, y + margin + down): symbol for (x, y), symbol in spec.symbols.items()}
    width = max(x for x, _ in grid) + 1 + margin
    height = max(y for _, y in grid) + 1 + margin
    beyond = Mark.COVERED if margin and symbols.ANYTHING in grid.values() else Mark.BLANK
    rows = [[_cell(grid[x, y]) if (x, y) in grid else beyond for x in range(width)] for y in range(height)]
    position = Position.from_rows(rows, None, rules)
    if spec.mines_left is not None:
        position = replace(position, total=spec.mines_left + position.cells.count(Mark.MINE))
    if fitting_layout(position) is None:
        return "No layout fits its grid, so it could never be seen."
    for (x, y), symbol in grid.items():
        if symbol in (symbols.SAFE, symbols.MINE):
            square = y * width + x
            opposite = Mark.BLANK if symbol == symbols.MINE else Mark.MINE
            mines = fitting_layout(position.showing({square: opposite}))
            if mines is not None:
                return picture(position, mines, square, symbol == symbols.MINE)
    return None


def _cell(symbol: str) -> Cell:
    """What a square of a pattern's picture shows on a board. Those that it settles are covered."""
    return parse_cell(symbol) if symbols.is_clue(symbol) else _CELLS.get(symbol, Mark.COVERED)
