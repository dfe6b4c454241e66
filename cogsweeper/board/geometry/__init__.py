"""The shape of a board: which squares there are, their names, and which touch. A square is an index from 0."""

from collections.abc import Iterable
from functools import lru_cache

from cogsweeper.board.geometry.base import Geometry, Links, Region, SquareName, spread
from cogsweeper.board.geometry.graph import GraphBoard
from cogsweeper.board.geometry.grid import SIDES, CroppedGrid, Grid, check_size
from cogsweeper.board.geometry.tiled import Tiling
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook

__all__ = [
    "SIDES",
    "CroppedGrid",
    "Geometry",
    "GraphBoard",
    "Grid",
    "Links",
    "Region",
    "SquareName",
    "Tiling",
    "check_size",
    "make_grid",
    "spread",
]


def make_grid(width: int, height: int, rules: Rulebook = CLASSIC, holes: Iterable[int] = ()) -> Grid:
    """The grid that these rules play on. Equal grids are shared, so that neighbours are worked out once."""
    if rules.board.is_tiled:
        return _shared_tiling(width, height, frozenset(holes), rules)
    return _shared_grid(width, height, frozenset(holes), rules.board.wrap, rules.clue.over)


@lru_cache(maxsize=16)
def _shared_tiling(width: int, height: int, holes: frozenset[int], rules: Rulebook) -> Tiling:
    return Tiling(width, height, holes, rules.board, rules.clue.over)


_shared_grid = lru_cache(maxsize=16)(Grid)
