"""Any graph as a board."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cogsweeper import limits
from cogsweeper.board.geometry.base import TOUCHING, Geometry, SquareName
from cogsweeper.board.geometry.grid import Grid
from cogsweeper.board.shapes import offsets_of, orientations
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.shapes import Shape

if TYPE_CHECKING:
    import networkx as nx


class GraphBoard(Geometry):
    """Any graph as a board: nodes are squares, and `king`, `sides` and `hex` all mean a node's neighbours."""

    has_rings = False

    def __init__(self, names: Sequence[str], edges: Iterable[tuple[int, int]], directed: bool = False) -> None:
        """In a `directed` graph, a clue looks along the edges that leave its node."""
        if not 0 < len(names) <= limits.BOARD_SQUARES:
            raise InputError(f"a graph needs between 1 and {limits.BOARD_SQUARES:,} nodes")
        self.size = len(names)
        self.squares = range(len(names))
        self.over = "king"
        self._names = list(names)
        self._index = {name: index for index, name in enumerate(names)}
        if len(self._index) < self.size:
            raise InputError("two nodes of the graph have the same name when written as text")
        touching: list[set[int]] = [set() for _ in names]
        for a, b in edges:
            if not (0 <= a < self.size and 0 <= b < self.size):
                raise InputError(f"the edge {a}-{b} joins a node that the graph does not have")
            touching[a].add(b)
            if not directed:
                touching[b].add(a)
        self._touching = [tuple(sorted(others - {index})) for index, others in enumerate(touching)]

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]") -> "GraphBoard":
        """The board whose squares are a graph's nodes, each named by its text."""
        index = {node: number for number, node in enumerate(graph.nodes)}
        edges = ((index[a], index[b]) for a, b in graph.edges())
        return cls([str(node) for node in index], edges, graph.is_directed())

    def name(self, square: int) -> str:
        return self._names[square] if square < self.size else self.region(square).name

    def find(self, name: SquareName) -> int:
        for spelling in (str(name), str(name).upper(), str(name).lower()):
            if spelling in self._index:
                return self._index[spelling]
        raise InputError(f"the graph has no node {quoted(name)}")

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        """A node's neighbours. Raises InputError for a shape that needs coordinates."""
        if shape not in (*TOUCHING, "block"):
            self.grid("a shape given by offsets or corners")
        return self._touching[square]

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        """Each node, or each pair of neighbours. Raises InputError for any other shape."""
        if len(offsets_of(shape)) == 1:
            return [(square,) for square in self.squares]
        if orientations(offsets_of(shape)) != orientations([(0, 0), (1, 0)]):
            self.grid("a window or piece other than two neighbours")
        return [(a, b) for a in self.squares for b in self.links("sides")[a] if a < b]

    def grid(self, purpose: str) -> Grid:
        raise InputError(f"{purpose} needs rows and columns, but this board is a graph")
