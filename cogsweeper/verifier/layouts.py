"""Questions about all the layouts that fit a position: its clues, its rules and its total."""

from collections.abc import Collection, Iterable, Mapping

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.verifier.formula import Formula

FIT_ROUNDS = 200
"""How often the solver may be asked again, in the search for one layout that fits the whole board."""


def has_layout(position: Position, unless: Mapping[int, bool] | None = None) -> bool:
    """Whether any layout fits, in which some square of `unless` is the other way. May raise OverBudgetError."""
    formula = Formula(position, dict.fromkeys(position.flags, True) if position.trust_flags else {})
    literals = formula.clues_and_rules()
    if unless:
        literals.append(formula.not_all(unless))
    if not formula.is_possible(literals, FIT_ROUNDS, limits.FIT_CONFLICTS):
        return False
    # The total is by far the dearest part, and the first layout found often meets it.
    if position.total is None or formula.meets_total():
        return True
    return formula.is_possible([*literals, formula.total((), False)], FIT_ROUNDS, limits.FIT_CONFLICTS)


def are_certain(position: Position, squares: Iterable[int], are_mines: bool) -> bool:
    """Whether all these squares are mines, or for False are safe, in every layout that fits."""
    return not has_layout(position, unless=dict.fromkeys(squares, are_mines))


def fits(position: Position, mines: Collection[int]) -> bool:
    """Whether the layout with just these mined squares fits, for some values of any unknowns."""
    if not (set(position.shown_mines) <= set(mines) <= {*position.covered, *position.shown_mines}):
        return False
    formula = Formula(position, {square: square in mines for square in position.covered})
    literals = formula.clues_and_rules()
    if position.total is not None and position.rules.has_extra_mines:
        return formula.is_possible([*literals, formula.total((), True)])
    return position.total in (None, len(mines)) and formula.is_possible(literals)
