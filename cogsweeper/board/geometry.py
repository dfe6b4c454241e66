"""The shape of a board: which squares there are, their names, and which touch. A square is an index from 0."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from cogsweeper import limits
from cogsweeper.board.names import coordinates, square_name
from cogsweeper.board.shapes import offsets_of, orientations
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.variant import Offset, Shape, Wrap

if TYPE_CHECKING:
    import networkx as nx


class Geometry(ABC):
    size: int
    """How many indices the board has, holes included."""
    squares: Sequence[int]
    """The indices that are squares."""
    over: Shape

    @abstractmethod
    def name(self, square: int) -> str: ...

    @abstractmethod
    def find(self, name: str) -> int:
        """The square with this name, in either letter case."""

    @abstractmethod
    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        """The other squares that a shape centred here covers."""

    @abstractmethod
    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        """Every way to lay a shape wholly on the board, turned or mirrored."""

    @abstractmethod
    def grid(self, purpose: str) -> "Grid":
        """This board as a grid, for a `purpose` that has no meaning without coordinates."""

    def neighbours(self, square: int) -> tuple[int, ...]:
        """The squares that a clue here looks at."""
        return self.around(square, self.over)

    @cached_property
    def neighbour_table(self) -> list[tuple[int, ...]]:
        """The neighbours of every index at once; a hole has none."""
        table: list[tuple[int, ...]] = [()] * self.size
        for square in self.squares:
            table[square] = self.neighbours(square)
        return table

    @cached_property
    def name_table(self) -> list[str]:
        return [self.name(index) for index in range(self.size)]

    def names(self, squares: Iterable[int]) -> list[str]:
        """Names in reading order."""
        return [self.name(square) for square in sorted(squares)]

    def graph(self) -> "nx.Graph[str]":
        import networkx as nx

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.names(self.squares))
        graph.add_edges_from((self.name(a), self.name(b)) for a in self.squares for b in self.neighbours(a))
        return graph


class Grid(Geometry):
    """Rows and columns; the square at (x, y) has the index y * width + x."""

    def __init__(
        self,
        width: int,
        height: int,
        holes: frozenset[int] = frozenset(),
        wrap: Wrap = False,
        over: Shape = "king",
    ) -> None:
        check_size(width, height)
        self.width, self.height, self.holes, self.wrap, self.over = width, height, holes, wrap, over
        self.size = width * height
        self.squares = [index for index in range(self.size) if index not in holes] if holes else range(self.size)

    def grid(self, purpose: str) -> "Grid":
        return self

    def xy(self, square: int) -> Offset:
        return square % self.width, square // self.width

    def at(self, x: int, y: int) -> int | None:
        """The square at these coordinates, once edges are joined; None off the board or in a hole."""
        if self.wrap == "flat":
            y, x = divmod(y * self.width + x, self.width)
        elif self.wrap:
            x = x if self.wrap == "down" else x % self.width
            y = y if self.wrap == "across" else y % self.height
        if 0 <= x < self.width and 0 <= y < self.height and y * self.width + x not in self.holes:
            return y * self.width + x
        return None

    def name(self, square: int) -> str:
        return square_name(*self.xy(square))

    def find(self, name: str) -> int:
        place = coordinates(name)
        if place is None:
            raise InputError(f"{quoted(name)} is not the name of a square; write a column and a row, as in C4")
        x, y = place
        if not (x < self.width and 0 <= y < self.height):
            last = square_name(self.width - 1, self.height - 1)
            raise InputError(f"{square_name(x, y)} is off the board, which runs from A1 to {last}")
        if y * self.width + x in self.holes:
            raise InputError(f"{square_name(x, y)} is a hole in the board")
        return y * self.width + x

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        x, y = self.xy(square)
        width = self.width
        if shape == "king" and not self.holes and 0 < x < width - 1 and 0 < y < self.height - 1:
            up, down = square - width, square + width
            return up - 1, up, up + 1, square - 1, square + 1, down - 1, down, down + 1
        found = {self.at(x + dx, y + dy) for dx, dy in offsets_of(shape, y)}
        return tuple(sorted(other for other in found if other is not None and other != square))

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        if shape == "hex":
            rings = (self.around(square, shape) for square in self.squares)
            return [ring for ring in rings if len(ring) == len(offsets_of(shape))]
        found = set()
        for image in orientations(offsets_of(shape)):
            for x, y in map(self.xy, self.squares):
                covered = {square for dx, dy in image if (square := self.at(x + dx, y + dy)) is not None}
                if len(covered) == len(image):
                    found.add(tuple(sorted(covered)))
        return sorted(found)

    def is_odd(self, square: int) -> bool:
        return sum(self.xy(square)) % 2 == 1

    def is_edge(self, square: int) -> bool:
        """Whether a side of this square faces the outside or a hole."""
        x, y = self.xy(square)
        return any(self.at(x + dx, y + dy) is None for dx, dy in offsets_of("sides"))


class CroppedGrid(Grid):
    """A piece of a larger board. The unseen squares just past its edges have indices from `size` up."""

    def __init__(self, width: int, height: int, holes: frozenset[int], over: Shape) -> None:
        super().__init__(width, height, holes, False, over)
        reached = {(x + dx, y + dy) for x, y in map(self.xy, range(self.size)) for dx, dy in offsets_of(over, y)}
        self.margin = sorted((x, y) for x, y in reached if not (0 <= x < width and 0 <= y < height))
        self._margin_index = {place: self.size + index for index, place in enumerate(self.margin)}

    def xy(self, square: int) -> Offset:
        return self.margin[square - self.size] if square >= self.size else super().xy(square)

    def at(self, x: int, y: int) -> int | None:
        return self._margin_index[x, y] if (x, y) in self._margin_index else super().at(x, y)

    def name(self, square: int) -> str:
        x, y = self.xy(square)
        near_x, near_y = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
        ways = ["above"] * (near_y - y) + ["below"] * (y - near_y) + ["left"] * (near_x - x) + ["right"] * (x - near_x)
        return "-".join([*ways, square_name(near_x, near_y)])


class GraphBoard(Geometry):
    """Any graph as a board: nodes are squares, and `king`, `sides` and `hex` all mean a node's neighbours."""

    def __init__(self, names: Sequence[str], edges: Iterable[tuple[int, int]]) -> None:
        if not 0 < len(names) <= limits.BOARD_SQUARES:
            raise InputError(f"a graph needs between 1 and {limits.BOARD_SQUARES:,} nodes")
        self.size, self.squares, self.over = len(names), range(len(names)), "king"
        self._names = list(names)
        self._index = {name: index for index, name in enumerate(names)}
        if len(self._index) < self.size:
            raise InputError("two nodes of the graph have the same name when written as text")
        touching: list[set[int]] = [set() for _ in names]
        for a, b in edges:
            if not (0 <= a < self.size and 0 <= b < self.size):
                raise InputError(f"the edge {a}-{b} joins a node that the graph does not have")
            touching[a].add(b)
            touching[b].add(a)
        self._touching = [tuple(sorted(others - {index})) for index, others in enumerate(touching)]

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]") -> "GraphBoard":
        index = {node: number for number, node in enumerate(graph.nodes)}
        return cls([str(node) for node in index], ((index[a], index[b]) for a, b in graph.edges()))

    def name(self, square: int) -> str:
        return self._names[square]

    def find(self, name: str) -> int:
        for spelling in (name, name.upper(), name.lower()):
            if spelling in self._index:
                return self._index[spelling]
        raise InputError(f"the graph has no node {quoted(name)}")

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        if shape not in ("king", "sides", "hex"):
            self.grid("a shape given by offsets or corners")
        return self._touching[square]

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        if orientations(offsets_of(shape)) != orientations([(0, 0), (1, 0)]):
            self.grid("a window or piece other than two neighbours")
        return [(a, b) for a in self.squares for b in self._touching[a] if a < b]

    def grid(self, purpose: str) -> Grid:
        raise InputError(f"{purpose} needs rows and columns, but this board is a graph")


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise InputError(f"a board of {width}x{height} has no squares")
    if max(width, height) > limits.BOARD_SIDE or width * height > limits.BOARD_SQUARES:
        raise InputError(
            f"a board of {width}x{height} is past the limit of {limits.BOARD_SIDE:,} squares a side "
            f"and {limits.BOARD_SQUARES:,} in all"
        )


def make_grid(width: int, height: int, rules: Rulebook = CLASSIC, holes: Iterable[int] = ()) -> Grid:
    """The grid that these rules play on. Equal grids are shared, so that neighbours are worked out once."""
    return _shared_grid(width, height, frozenset(holes), rules.board.wrap, rules.clue.over)


_shared_grid = lru_cache(maxsize=16)(Grid)
