"""Pieces: the mines split into copies of one shape."""

from collections.abc import Callable, Collection, Iterable

from cogsweeper import limits
from cogsweeper.facts.fact import Fact, Known, Origin


class Tile(Fact):
    __slots__ = ("pieces", "pieces_at")
    is_global = True

    def __init__(self, origin: Origin, squares: Iterable[int], pieces: list[tuple[int, ...]]) -> None:
        self.origin, self.scope, self.pieces = origin, tuple(squares), pieces
        self.pieces_at: dict[int, list[tuple[int, ...]]] = {square: [] for square in self.scope}
        for piece in pieces:
            for square in piece:
                self.pieces_at[square].append(piece)

    def holds(self, mines: Collection[int]) -> bool:
        return not self._unplaceable([square for square in self.scope if square in mines], mines.__contains__)

    def forced(self, known: Known) -> dict[int, bool] | None:
        """Only notices failure. What one mine's piece needs is a local fact of its own."""
        return None if self.crowded(known) else {}

    def crowded(self, known: Known) -> list[int]:
        """Known mines that cannot all be given a piece, if there are such."""
        mines = [square for square in self.scope if known.get(square)]
        return self._unplaceable(mines, lambda square: known.get(square, True))

    def _unplaceable(self, mines: list[int], may_be_mine: Callable[[int], bool]) -> list[int]:
        options = {mine: [piece for piece in self.pieces_at[mine] if all(map(may_be_mine, piece))] for mine in mines}
        wanted_by: dict[int, list[int]] = {}
        for mine, pieces in options.items():
            for square in {square for piece in pieces for square in piece}:
                wanted_by.setdefault(square, []).append(mine)
        seen: set[int] = set()
        for start in mines:
            if start not in seen:
                seen.add(start)
                rivals = [start]
                for mine in rivals:
                    fresh = {other for piece in options[mine] for each in piece for other in wanted_by[each]} - seen
                    seen |= fresh
                    rivals.extend(sorted(fresh))
                if not _can_place(rivals, options):
                    return sorted(rivals)
        return []


def _can_place(mines: list[int], options: dict[int, list[tuple[int, ...]]]) -> bool:
    """Give each mine a piece in turn, remembering only the taken squares that a later mine may want."""
    last_wanted = {square: turn for turn, mine in enumerate(mines) for piece in options[mine] for square in piece}
    budget = limits.Budget(limits.TILING_STATES)
    tried: set[tuple[int, frozenset[int]]] = set()
    stack: list[tuple[int, frozenset[int]]] = [(0, frozenset())]
    while stack:
        turn, taken = stack.pop()
        if turn == len(mines):
            return True
        budget.spend()
        mine = mines[turn]
        for piece in [()] if mine in taken else filter(taken.isdisjoint, options[mine]):
            state = turn + 1, frozenset(square for square in taken.union(piece) if last_wanted[square] > turn)
            if state not in tried:
                tried.add(state)
                stack.append(state)
    return False
