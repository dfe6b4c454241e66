"""Checking that a guess was forced: no square was provably safe, or none could ever have told more."""

from collections.abc import Collection, Iterable, Sequence

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.layouts import FIT_ROUNDS


def is_forced(position: Position, targets: Sequence[int], sealed: Collection[int]) -> bool:
    """Whether a move that opens the `targets` was a guess that had to be made. May raise OverBudgetError.

    It was if no square was provably safe; or if it risked only some `sealed` squares, about which nothing could ever
    have told more.
    """
    layouts = _Layouts(position, {*targets, *sealed})
    if not layouts.allow():
        return True  # Nothing can be said of a guess on an impossible board.
    if not all(layouts.allow(-layouts.formula.mine(target)) for target in targets):
        return False
    if not sealed:
        return layouts.may_each_be_a_mine(position.covered)
    return position.is_plain and layouts.is_sealed(sealed) and layouts.is_only_risk(sealed, targets)


class _Layouts:
    """The layouts that fit a position's clues, rules and total. Questions may be about the squares `of_interest`."""

    def __init__(self, position: Position, of_interest: set[int]) -> None:
        self.position = position
        formula = Formula(position, {})
        self.formula = formula
        self._everything = formula.clues_and_rules()
        # Squares that nothing mentions are all alike, so one of them stands for the rest.
        near = {other for square in of_interest for other in position.geometry.neighbours(square)} | of_interest
        mentioned = near.union(formula.variables)
        stand_in = [square for square in position.covered if square not in mentioned][:1]
        for square in (*sorted(near), *stand_in):
            formula.mine(square)
        if position.total is not None:
            self._everything.append(formula.total((), bool(position.rules.rules)))

    def allow(self, *literals: int) -> bool:
        """Whether some layout that fits makes all these literals true."""
        return self.formula.is_possible([*self._everything, *literals], FIT_ROUNDS, limits.FIT_CONFLICTS)

    def _mines_found(self) -> set[int]:
        """The mines of the layout that was last found, among the squares that have variables."""
        true = set(self.formula.solver.get_model())
        return {square for square, literal in self.formula.variables.items() if literal in true}

    def may_each_be_a_mine(self, squares: Iterable[int]) -> bool:
        """Whether none of these squares is certainly safe."""
        seen: set[int] = set()
        for square in squares:
            if square in self.formula.variables and square not in seen:
                if not self.allow(self.formula.mine(square)):
                    return False
                seen |= self._mines_found()
        return True

    def is_only_risk(self, sealed: Collection[int], targets: Sequence[int]) -> bool:
        """Whether all that a move risks is among these squares. A chord may open safe ones as well."""
        return not any(self.allow(self.formula.mine(target)) for target in targets if target not in sealed)

    def is_sealed(self, squares: Collection[int]) -> bool:
        """Whether no number outside them, now or later, and not the total, can depend on how they are filled."""
        neighbours = self.position.geometry.neighbours
        cells = self.position.cells
        if not (self.may_each_be_a_mine(squares) and self._hold_one_count(squares)):
            return False
        outside = {other for square in squares for other in neighbours(square) if other not in squares}
        for other in sorted(outside):
            may_show_a_number = cells[other] not in (Mark.MINE, Mark.BLANK)
            counted = [square for square in neighbours(other) if square in squares]
            if may_show_a_number and not self._hold_one_count(counted, safe=other):
                return False
        return True

    def _hold_one_count(self, squares: Collection[int], safe: int | None = None) -> bool:
        """Whether every layout, or every one that has the `safe` square so, has as many mines on these."""
        formula = self.formula
        assumed = [] if safe is None else [-formula.mine(safe)]
        if not self.allow(*assumed):
            return True
        count_found = len(self._mines_found().intersection(squares))
        others = set(range(len(squares) + 1)) - {count_found}
        differs = formula.gates.fresh()
        formula.gates.count([-differs], list(map(formula.mine, squares)), others)
        return not self.allow(*assumed, differs)
