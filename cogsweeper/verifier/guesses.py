"""Checking that a guess was forced: no square was provably safe, or none could ever have told more."""

from collections.abc import Collection, Iterable, Sequence

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.layouts import FIT_ROUNDS


def is_forced(position: Position, targets: Sequence[int], sealed: Collection[int]) -> bool:
    """`sealed` are the squares among which it is said that a guess had to be made. May raise OverBudgetError."""
    layouts = _Layouts(position, {*targets, *sealed})
    if not layouts.allow():
        return True  # Nothing can be said of a guess on an impossible board.
    if not all(layouts.allow(-layouts.formula.mine(target)) for target in targets):
        return False
    if not sealed:
        return layouts.may_each_be_a_mine(position.covered)
    return position.is_plain and layouts.is_sealed(sealed) and layouts.is_only_risk(sealed, targets)


class _Layouts:
    """All that fit a position: its clues, its rules and its total."""

    def __init__(self, position: Position, of_interest: set[int]) -> None:
        self.position = position
        self.formula = formula = Formula(position, {})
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
        return self.formula.is_possible([*self._everything, *literals], FIT_ROUNDS, limits.FIT_CONFLICTS)

    def _mines_found(self) -> set[int]:
        true = set(self.formula.solver.get_model())
        return {square for square, literal in self.formula.variables.items() if literal in true}

    def may_each_be_a_mine(self, squares: Iterable[int]) -> bool:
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
        neighbours, cells = self.position.geometry.neighbours, self.position.cells
        watchers = {other for square in squares for other in neighbours(square) if other not in squares}
        return (
            self.may_each_be_a_mine(squares)
            and self._hold_one_count(squares)
            and all(
                self._hold_one_count([each for each in neighbours(watcher) if each in squares], watcher)
                for watcher in sorted(watchers)
                if cells[watcher] not in (Mark.MINE, Mark.BLANK)
            )
        )

    def _hold_one_count(self, squares: Collection[int], safe: int | None = None) -> bool:
        """Whether every layout, or every one that has the `safe` square so, has as many mines on these."""
        formula = self.formula
        assumed = [] if safe is None else [-formula.mine(safe)]
        if not self.allow(*assumed):
            return True
        others = set(range(len(squares) + 1)) - {len(self._mines_found().intersection(squares))}
        differs = formula.gates.fresh()
        formula.gates.sum([-differs], list(map(formula.mine, squares)), [1] * len(squares), others)
        return not self.allow(*assumed, differs)
