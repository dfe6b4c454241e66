"""The shape of a board: which squares there are, their names, and which touch. A square is an index from 0."""

import copy
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from cogsweeper.board.geometry.base import Geometry, Links, Region, SquareName, spread
from cogsweeper.board.geometry.graph import GraphBoard
from cogsweeper.board.geometry.grid import SIDES, CroppedGrid, Grid, check_size
from cogsweeper.board.geometry.unknowns import Unknowns
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook

if TYPE_CHECKING:
    from cogsweeper.rulebook.unknowns import UnknownSpec

__all__ = [
    "SIDES",
    "CroppedGrid",
    "Geometry",
    "GraphBoard",
    "Grid",
    "Links",
    "Region",
    "SquareName",
    "check_size",
    "make_grid",
    "spread",
]


def make_grid(width: int, height: int, rules: Rulebook = CLASSIC, holes: Iterable[int] = ()) -> Grid:
    """The grid that these rules play on. Equal grids are shared, so that neighbours are worked out once."""
    if rules.board.is_tiled:
        grid: Grid = _shared_tiling(width, height, frozenset(holes), rules)
    else:
        grid = _shared_grid(width, height, frozenset(holes), rules.board.wrap, rules.clue.over)
    return _with_unknowns(grid, tuple(rules.unknowns.items()), rules.symbols) if rules.unknowns else grid


@lru_cache(maxsize=16)
def _with_unknowns(grid: Grid, specs: tuple[tuple[str, "UnknownSpec"], ...], symbols: tuple[str, ...]) -> Grid:
    """A copy of a grid that has these unknowns."""
    own = copy.copy(grid)
    vars(own).pop("_indices", None)  # The names that it comes to know are not the plain grid's.
    own.unknowns = Unknowns(grid, dict(specs), symbols)
    return own


@lru_cache(maxsize=16)
def _shared_tiling(width: int, height: int, holes: frozenset[int], rules: Rulebook) -> Grid:
    from cogsweeper.board.geometry.tiled import Tiling

    return Tiling(width, height, holes, rules.board, rules.clue.over)


_shared_grid = lru_cache(maxsize=16)(Grid)
