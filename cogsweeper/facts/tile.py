"""Pieces: the mines split into copies of one shape."""

from collections.abc import Callable, Collection, Iterable

from cogsweeper import limits
from cogsweeper.facts.fact import Fact, Known, Origin

_TILING_STATES = 200_000
"""The most states that one search for a tiling may visit."""
Piece = tuple[int, ...]


class Tile(Fact):
    """The mines can be split into some of these `pieces`, which are all the places where the shape can lie."""

    __slots__ = ("pieces", "pieces_at")
    is_global = True

    def __init__(self, origin: Origin, squares: Iterable[int], pieces: list[Piece]) -> None:
        """`squares` are all those of the board, and `pieces` are all the places where the shape can lie."""
        self.origin = origin
        self.scope = tuple(squares)
        self.pieces = pieces
        self.pieces_at: dict[int, list[Piece]] = {square: [] for square in self.scope}
        for piece in pieces:
            for square in piece:
                self.pieces_at[square].append(piece)

    @staticmethod
    def possible_pieces(pieces: Iterable[Piece], known: Known) -> list[Piece]:
        """Those of the pieces that have no square which is known to be safe."""
        return [piece for piece in pieces if all(known.get(square, True) for square in piece)]

    def holds(self, mines: Collection[int]) -> bool:
        """Whether all the mines of a whole layout can be split into pieces."""
        return not self._unplaceable([square for square in self.scope if square in mines], mines.__contains__)

    def split(self, mines: Collection[int]) -> list[Piece] | None:
        """The pieces of one way to split a whole layout's mines, or None if there is no way."""
        return _disjoint_cover(sorted(mines), self._options(mines, mines.__contains__))

    def forced(self, known: Known) -> dict[int, bool] | None:
        """None if the known mines cannot all be given pieces.

        It settles nothing: each mine has a local fact for that.
        """
        return None if self.crowded(known) else {}

    def crowded(self, known: Known) -> list[int]:
        """Some known mines that cannot all be given a piece at once; none if they all can."""
        mines = [square for square in self.scope if known.get(square)]
        return self._unplaceable(mines, lambda square: known.get(square, True))

    def _options(self, mines: Iterable[int], may_be_mine: Callable[[int], bool]) -> dict[int, list[Piece]]:
        """For each of these mines, the pieces on it whose squares may all be mines."""
        return {mine: [piece for piece in self.pieces_at[mine] if all(map(may_be_mine, piece))] for mine in mines}

    def _unplaceable(self, mines: list[int], may_be_mine: Callable[[int], bool]) -> list[int]:
        """A cluster of these mines that compete for squares and cannot all be given a piece; none if all can."""
        options = self._options(mines, may_be_mine)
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
                if _disjoint_cover(rivals, options) is None:
                    return sorted(rivals)
        return []


def _disjoint_cover(mines: list[int], options: dict[int, list[Piece]]) -> list[Piece] | None:
    """Pieces from the `options` that cover all these mines and share no square, or None if there are none.

    The search gives each mine a piece in turn, and remembers only the taken squares that a later mine may want.
    """
    last_wanted = {square: turn for turn, mine in enumerate(mines) for piece in options[mine] for square in piece}
    budget = limits.Budget(_TILING_STATES)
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
        if mine in taken:
            choices: list[Piece] = [()]  # An earlier piece covers it.
        else:
            choices = [piece for piece in options[mine] if taken.isdisjoint(piece)]
        for piece in choices:
            state = turn + 1, frozenset(square for square in taken.union(piece) if last_wanted[square] > turn)
            if state not in tried:
                tried.add(state)
                stack.append((*state, piece))
    return None
