"""The total as a fact, set against what separate sets of squares must and can hold."""

from collections.abc import Collection, Iterable, Sequence

from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.facts.packing import Holding, best_packing, holdings


class Balance(Fact):
    """`scope` holds `mines` mines. It fails as soon as the `others` need more mines, or more room, than that."""

    __slots__ = ("mines", "others")
    is_global = True

    def __init__(self, squares: Iterable[int], mines: int, others: Sequence[Fact] = ()) -> None:
        self.origin, self.scope, self.mines, self.others = Origin(), tuple(sorted(squares)), mines, others

    def holds(self, mines: Collection[int]) -> bool:
        return sum(square in mines for square in self.scope) == self.mines

    def remainder(self, known: Known) -> tuple[list[int], int]:
        unknown = [square for square in self.scope if square not in known]
        return unknown, self.mines - sum(known.get(square, False) for square in self.scope)

    def overdrawn(self, known: Known) -> tuple[bool, list[Holding]] | None:
        """Whether it is mines or safe squares that run short, and the sets that show it."""
        unknown, left = self.remainder(known)
        for mine, available in ((True, left), (False, len(unknown) - left)):
            packing = best_packing(holdings(self.others, known, mine)) if available >= 0 else []
            if sum(holding.amount for holding in packing) > available:
                return mine, packing
        return None

    def forced(self, known: Known) -> dict[int, bool] | None:
        if self.overdrawn(known):
            return None
        unknown, left = self.remainder(known)
        return dict.fromkeys(unknown, left > 0) if left in (0, len(unknown)) else {}
