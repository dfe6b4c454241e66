"""Pieces: the mines split into copies of one shape."""

from collections.abc import Callable, Collection, Iterable

from cogsweeper import limits
from cogsweeper.facts.fact import Fact, Known, Origin

Piece = tuple[int, ...]


class Tile(Fact):
    __slots__ = ("pieces", "pieces_at")
    is_global = True

    def __init__(self, origin: Origin, squares: Iterable[int], pieces: list[Piece]) -> None:
        self.origin, self.scope, self.pieces = origin, tuple(squares), pieces
        self.pieces_at: dict[int, list[Piece]] = {square: [] for square in self.scope}
        for piece in pieces:
            for square in piece:
                self.pieces_at[square].append(piece)

    def holds(self, mines: Collection[int]) -> bool:
        return not self._unplaceable([square for square in self.scope if square in mines], mines.__contains__)

    def split(self, mines: Collection[int]) -> list[Piece] | None:
        """The pieces of one way to split a whole layout."""
        options = {mine: [piece for piece in self.pieces_at[mine] if all(s in mines for s in piece)] for mine in mines}
        return _placed(sorted(mines), options)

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
                if _placed(rivals, options) is None:
                    return sorted(rivals)
        return []


def _placed(mines: list[int], options: dict[int, list[Piece]]) -> list[Piece] | None:
    """Give each mine a piece in turn, remembering only the taken squares that a later mine may want."""
    last_wanted = {square: turn for turn, mine in enumerate(mines) for piece in options[mine] for square in piece}
    budget = limits.Budget(limits.TILING_STATES)
    tried: set[tuple[int, frozenset[int]]] = set()
    stack: list[tuple[int, frozenset[int], Piece]] = [(0, frozenset(), ())]
    chosen: list[Piece] = []
    while stack:
        turn, taken, last = stack.pop()
        chosen[turn:] = [last]
        if turn == len(mines):
            return list(filter(None, chosen))
        budget.spend()
        mine = mines[turn]
        for piece in [()] if mine in taken else filter(taken.isdisjoint, options[mine]):
            state = turn + 1, frozenset(square for square in taken.union(piece) if last_wanted[square] > turn)
            if state not in tried:
                tried.add(state)
                stack.append((*state, piece))
    return None
