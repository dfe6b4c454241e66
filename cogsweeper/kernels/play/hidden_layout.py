"""The game's side of bulk play. It alone holds the layout, and all it answers is a probe."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.graph import Graph


class HiddenLayout:
    def __init__(self, graph: Graph, mines: Iterable[int]) -> None:
        """A board with mines on these squares."""
        self._graph = graph
        layout = ints(graph.size)
        for square in mines:
            layout[square] = 1
        self._mine = layout

    def probe(self, square: int) -> int:
        """The square's number, or -1 for a mine."""
        if self._mine[square]:
            return -1
        number = 0
        for i in range(self._graph.start[square], self._graph.start[square + 1]):
            number += self._mine[self._graph.around[i]]
        return number
