"""The shape of a board: which squares there are, their names, and which touch. A square is an index from 0."""

import copy
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cogsweeper import limits
from cogsweeper.board.names import column_name, coordinates, square_name
from cogsweeper.board.shapes import offsets_of, orientations, ring_of
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.board import BoardSpec, Point, Wrap
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.shapes import Offset, Shape

if TYPE_CHECKING:
    import networkx as nx

SquareName = str | tuple[int, int]
"""`C4`, or x and y from 0."""
Links = Mapping[int, tuple[int, ...]]
SIDES = ("left", "top", "right", "bottom")
_TABLED_SQUARES = 10_000
_TOUCHING = ("king", "sides", "hex")
"""On a graph or a tiling, these shapes all mean a square's neighbours."""
_LINE = re.compile(r"\s*(?:row\s*([0-9]{1,7})|col(?:umn)?\s+([a-z]{1,3}))\s*", re.IGNORECASE)


class Region(NamedTuple):
    """Squares that a clue off the board's squares looks at: a row, a column, a colour."""

    name: str
    squares: tuple[int, ...]
    """In order, for the kinds of clue that read runs."""
    at: Point | None = None
    """Where its clue is drawn, in the coordinates of the outlines."""
    colour: str | None = None


class Geometry(ABC):
    size: int
    """How many indices the board has, holes included."""
    squares: Sequence[int]
    """The indices that are squares."""
    over: Shape
    has_rings = True
    """Whether a square's neighbours have an order round it."""
    regions: tuple[Region, ...] = ()
    """As places for clues, they are numbered on from `size`."""

    @abstractmethod
    def name(self, square: int) -> str:
        """The name of a square, or of any other place."""

    @abstractmethod
    def find(self, name: SquareName) -> int:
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

    def ring(self, square: int, shape: Shape) -> tuple[int | None, ...]:
        """The squares that a shape covers, in order round its centre; None stands for one off the board."""
        return (*self.around(square, "king"), square) if shape == "block" else self.around(square, shape)

    @property
    def outlines(self) -> Mapping[int, Sequence[Point]] | None:
        """Each square's corners, where the board is not drawn as plain rows."""
        return None

    def region(self, place: int) -> Region:
        return self.regions[place - self.size]

    def line(self, name: SquareName) -> Region | None:
        """The row or column that a name such as `row 3` or `column B` stands for."""
        return None

    def find_place(self, name: SquareName) -> int:
        """The square or region with this name."""
        line = self.line(name)
        for spelling in (str, str.lower):
            for index, region in enumerate(self.regions):
                if spelling(region.name) == spelling(line.name if line else str(name)):
                    return self.size + index
        if line:
            raise InputError(f"{line.name} has no clue")
        return self.find(name)

    def with_regions(self, regions: Iterable[Region]) -> Self:
        """The same board with these regions too. Places keep their numbers."""
        by_name = {region.name: region for region in self.regions}
        for region in regions:
            if region.name not in by_name:
                self._check_region(region)
            elif by_name[region.name].squares != region.squares:
                raise InputError(f"two regions are called {quoted(region.name)}")
            by_name.setdefault(region.name, region)
        if len(by_name) == len(self.regions):
            return self
        grown = copy.copy(self)
        grown.regions = tuple(by_name.values())
        return grown

    def _check_region(self, region: Region) -> None:
        if len(set(region.squares)) < len(region.squares):
            raise InputError(f"the region {quoted(region.name)} lists a square twice")
        try:
            self.find(region.name)
        except InputError:
            return
        raise InputError(f"a region cannot be called {quoted(region.name)}, which is the name of a square")

    def links(self, by: Shape) -> Links:
        """For groups: the squares that each is joined to. A link that runs one way joins both."""
        return _links(self, by)

    def neighbours(self, square: int) -> tuple[int, ...]:
        """The squares that a clue here looks at."""
        if square < self.size <= _TABLED_SQUARES:
            return self.neighbour_table[square]
        return self.around(square, self.over)

    @cached_property
    def neighbour_table(self) -> list[tuple[int, ...]]:
        """The neighbours of every index at once; a hole has none."""
        table: list[tuple[int, ...]] = [()] * self.size
        for square in self.squares:
            table[square] = self.around(square, self.over)
        return table

    @cached_property
    def name_table(self) -> list[str]:
        return [self.name(index) for index in range(self.size)]

    def names(self, squares: Iterable[int]) -> list[str]:
        """Names in reading order."""
        return [self.name(square) for square in sorted(squares)]

    def graph(self) -> "nx.Graph[str]":
        """An edge runs from a square to each that it looks at. It is directed only if some square is not seen back."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.names(self.squares))
        graph.add_edges_from((self.name(a), self.name(b)) for a in self.squares for b in self.neighbours(a))
        return graph if self.is_directed else graph.to_undirected()

    @cached_property
    def is_directed(self) -> bool:
        table = self.neighbour_table
        return any(other < self.size and one not in table[other] for one in self.squares for other in table[one])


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
        if self.regions and square >= self.size:
            return self.region(square).name
        return square_name(*self.xy(square))

    def find(self, name: SquareName) -> int:
        place = coordinates(name) if isinstance(name, str) else _as_coordinates(name)
        if place is None:
            raise InputError(f"{quoted(name)} is not the name of a square; write a column and a row, as in C4")
        x, y = place
        if not (0 <= x < self.width and 0 <= y < self.height):
            spelled = square_name if isinstance(name, str) else lambda x, y: f"({x}, {y})"
            last = spelled(self.width - 1, self.height - 1)
            raise InputError(f"{spelled(x, y)} is off the board, which runs from {spelled(0, 0)} to {last}")
        if y * self.width + x in self.holes:
            raise InputError(f"{square_name(x, y)} is a hole in the board")
        return y * self.width + x

    def line(self, name: SquareName) -> Region | None:
        match = _LINE.fullmatch(name) if isinstance(name, str) else None
        if match is None:
            return None
        wanted = f"row {int(match[1])}" if match[1] else f"column {match[2].upper()}"
        lines = self.lines("row" if match[1] else "column")
        if wanted not in lines:
            raise InputError(f"the board has no {wanted}")
        return Region(wanted, lines[wanted])

    def lines(self, direction: str) -> dict[str, tuple[int, ...]]:
        """The squares of each row, or of each column, by its name."""
        if direction == "row":
            spans = {f"row {y + 1}": range(y * self.width, (y + 1) * self.width) for y in range(self.height)}
        else:
            spans = {f"column {column_name(x)}": range(x, self.size, self.width) for x in range(self.width)}
        lines = {name: tuple(square for square in span if square not in self.holes) for name, span in spans.items()}
        return {name: line for name, line in lines.items() if line}

    def offsets(self, square: int, shape: Shape) -> Sequence[Offset]:
        """A shape's offsets from this square, in order round it."""
        return ring_of(shape, self.xy(square)[1] % 2)

    def ring(self, square: int, shape: Shape) -> tuple[int | None, ...]:
        x, y = self.xy(square)
        ring = ((self.at(x + dx, y + dy), (dx, dy)) for dx, dy in self.offsets(square, shape))
        # On a narrow torus an offset can come round to the square itself, which is not its own neighbour.
        return tuple(other if other != square or offset == (0, 0) else None for other, offset in ring)

    def ray(self, square: int, dx: int, dy: int) -> list[int]:
        """The squares in one direction, nearest first, up to the edge, a hole or the square itself."""
        x, y = self.xy(square)
        ray: list[int] = []
        while (seen := self.at(x + dx * (len(ray) + 1), y + dy * (len(ray) + 1))) is not None and seen != square:
            ray.append(seen)
        return ray

    def squared_distance(self, square: int, other: int) -> int:
        across, down = (abs(a - b) for a, b in zip(self.xy(square), self.xy(other), strict=True))
        across = min(across, self.width - across) if self.wrap in (True, "across") else across
        down = min(down, self.height - down) if self.wrap in (True, "down") else down
        return across**2 + down**2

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

    def __init__(self, width: int, height: int, holes: frozenset[int], over: Shape, sides: Iterable[str]) -> None:
        super().__init__(width, height, holes, False, over)
        cut = set(sides)
        for side in sorted(cut - set(SIDES)):
            raise InputError(f"{quoted(side)} is no side of a board; give {', '.join(SIDES)}")
        self.sides = tuple(side for side in SIDES if side in cut)

        def sides_passed(x: int, y: int) -> set[str]:
            return {side for side, past in zip(SIDES, (x < 0, y < 0, x >= width, y >= height), strict=True) if past}

        reached = {(x + dx, y + dy) for x, y in map(self.xy, range(self.size)) for dx, dy in offsets_of(over, y)}
        self.margin = sorted((x, y) for x, y in reached if set() < sides_passed(x, y) <= cut)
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


class Tiling(Grid):
    """A grid whose rules say which squares touch, and how each is drawn. Its rows and columns only name them."""

    def __init__(self, width: int, height: int, holes: frozenset[int], board: BoardSpec, over: Shape) -> None:
        check_size(width, height)
        self.board, self.has_rings = board, not board.layer
        self._specs = {_slot(name): spec for name, spec in (board.squares or {}).items()}
        self._period = board.layer or (max(x for x, _ in self._specs) + 1, max(y for _, y in self._specs) + 1)
        across, down = self._period
        if board.layer and (width % across or height % down):
            raise InputError(f"a board of {width}x{height} is not made of whole layers of {across}x{down}")
        if board.squares:
            if not board.repeat and (width, height) != self._period:
                raise InputError(f"the rules' board is {across}x{down}, but this one is {width}x{height}")
            slots = product(range(width), range(height))
            holes |= {y * width + x for x, y in slots if (x % across, y % down) not in self._specs}
        super().__init__(width, height, holes, board.wrap, over)

    def offsets(self, square: int, shape: Shape) -> Sequence[Offset]:
        (x, y), (across, down) = self.xy(square), self._period
        x, y = x % across, y % down
        if self.board.layer:
            flat = [
                (dx, dy) for dx, dy in super().offsets(square, shape) if 0 <= x + dx < across and 0 <= y + dy < down
            ]
            if shape == "sides":
                return [*flat, *((dx * across, dy * down) for dx, dy in offsets_of("sides"))]
            if shape not in ("king", "block"):
                return flat
            layers = [(dx * across, dy * down) for dx, dy in offsets_of("king")]
            return [*flat, *((dx + right, dy + below) for right, below in layers for dx, dy in {*flat, (0, 0)})]
        if shape not in (*_TOUCHING, "block"):
            return super().offsets(square, shape)
        touches = self._specs[x, y].touches
        offsets = [(_slot(each)[0] - x, _slot(each)[1] - y) if isinstance(each, str) else each for each in touches]
        return [*offsets, (0, 0)] if shape == "block" else offsets

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        return tuple(sorted({other for other in self.ring(square, shape) if other is not None and other != square}))

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        if orientations(offsets_of(shape)) == orientations([(0, 0), (1, 0)]):
            return [(one, other) for one, others in self.links("sides").items() for other in others if one < other]
        if self.board.squares and len(offsets_of(shape)) > 1:
            raise InputError("on a tiling, a window or piece can only be one square or two neighbours")
        across, down = self._period
        return [
            squares
            for squares in super().placements(shape)
            if len({(x // across, y // down) for x, y in map(self.xy, squares)}) == 1
        ]

    def is_edge(self, square: int) -> bool:
        if self.board.layer:
            across, down = self._period
            dimensions = 2 + (self.width > across) + (self.height > down)
            return len(self.around(square, "sides")) < 2 * dimensions
        # A square that lists all its neighbours by name shows a free side only in having more sides than those.
        ring = self.ring(square, "sides")
        return None in ring or (self.outlines is not None and len(ring) < len(self.outlines[square]))

    @cached_property
    def outlines(self) -> Mapping[int, Sequence[Point]] | None:
        across, down = self._period
        step_x, step_y = self.board.repeat or (across + 0.5, down + 0.5)
        outlines = {}
        for square in self.squares:
            (copies_x, x), (copies_y, y) = map(divmod, self.xy(square), self._period)
            corners = self._specs[x, y].outline if self._specs else ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
            if corners is None:
                return None
            outlines[square] = [(left + copies_x * step_x, top + copies_y * step_y) for left, top in corners]
        return outlines


def _slot(name: str) -> Offset:
    slot = coordinates(name)
    assert slot is not None
    return slot


class GraphBoard(Geometry):
    """Any graph as a board: nodes are squares, and `king`, `sides` and `hex` all mean a node's neighbours."""

    has_rings = False

    def __init__(self, names: Sequence[str], edges: Iterable[tuple[int, int]], directed: bool = False) -> None:
        """In a `directed` graph, a clue looks along the edges that leave its node."""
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
            if not directed:
                touching[b].add(a)
        self._touching = [tuple(sorted(others - {index})) for index, others in enumerate(touching)]

    @classmethod
    def from_networkx(cls, graph: "nx.Graph[Any]") -> "GraphBoard":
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
        if shape not in (*_TOUCHING, "block"):
            self.grid("a shape given by offsets or corners")
        return self._touching[square]

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        if len(offsets_of(shape)) == 1:
            return [(square,) for square in self.squares]
        if orientations(offsets_of(shape)) != orientations([(0, 0), (1, 0)]):
            self.grid("a window or piece other than two neighbours")
        return [(a, b) for a in self.squares for b in self.links("sides")[a] if a < b]

    def grid(self, purpose: str) -> Grid:
        raise InputError(f"{purpose} needs rows and columns, but this board is a graph")


def _as_coordinates(value: Any) -> Offset | None:
    try:
        x, y = map(operator.index, value)
    except (TypeError, ValueError):
        return None
    return x, y


@lru_cache(maxsize=16)
def _links(geometry: Geometry, by: Shape) -> Links:
    links = {square: set(geometry.around(square, by)) for square in geometry.squares}
    for square in geometry.squares:
        for other in links[square]:
            links[other].add(square)
    return {square: tuple(sorted(others)) for square, others in links.items()}


def spread(seeds: Iterable[int], links: Links, may_enter: Callable[[int], bool]) -> set[int]:
    """The seeds and all that can be reached from them. Propagation does this too often to build a graph each time."""
    reached = set(seeds)
    waiting = list(reached)
    while waiting:
        for other in links[waiting.pop()]:
            if other not in reached and may_enter(other):
                reached.add(other)
                waiting.append(other)
    return reached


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
    if rules.board.is_tiled:
        return _shared_tiling(width, height, frozenset(holes), rules)
    return _shared_grid(width, height, frozenset(holes), rules.board.wrap, rules.clue.over)


@lru_cache(maxsize=16)
def _shared_tiling(width: int, height: int, holes: frozenset[int], rules: Rulebook) -> Tiling:
    return Tiling(width, height, holes, rules.board, rules.clue.over)


_shared_grid = lru_cache(maxsize=16)(Grid)
