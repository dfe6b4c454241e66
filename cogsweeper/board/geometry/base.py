"""What every board has: squares, their names, which touch, and regions for clues off the squares."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.board import Point
from cogsweeper.rulebook.shapes import Shape

if TYPE_CHECKING:
    import networkx as nx

    from cogsweeper.board.geometry.grid import Grid
    from cogsweeper.board.geometry.unknowns import Unknowns

SquareName = str | tuple[int, int]
"""`C4`, or x and y from 0."""
Links = Mapping[int, tuple[int, ...]]
"""For each square, those that it is joined to."""
_TABLED_SQUARES = 10_000  # On a larger board, neighbours are worked out when asked for, and not kept.
TOUCHING = ("king", "sides", "hex")
"""On a graph or a tiling, these shapes all mean a square's neighbours."""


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
    has_unseen_squares = False
    """Whether it is a piece of a larger board."""
    regions: tuple[Region, ...] = ()
    """As places for clues, they are numbered on from `size`."""
    unknowns: "Unknowns | None" = None
    """What the rules hide besides the mines, if anything."""
    _region_places: Mapping[str, int] = {}
    """By name, and by that name in lower case."""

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
        """The region whose clue has this place."""
        return self.regions[place - self.size]

    def line(self, name: SquareName) -> Region | None:
        """The row or column that a name such as `row 3` or `column B` stands for."""
        return None

    def find_place(self, name: SquareName) -> int:
        """The square or region with this name."""
        line = self.line(name)
        written = line.name if line else str(name)
        for spelling in (written, written.lower()):
            if spelling in self._region_places:
                return self._region_places[spelling]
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
        places = {name: place for place, name in enumerate(by_name, self.size)}
        # Of names that differ only in letter case, the first gets the lower-case spelling.
        in_lower_case = {name.lower(): places[name] for name in reversed(places)}
        grown._region_places = in_lower_case | places
        return grown

    def _check_region(self, region: Region) -> None:
        """Raises InputError if a new region lists a square twice, or has the name of a square."""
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

    def index_of(self, name: str) -> int:
        """As `find`, but also for the squares beyond a cropped board, and for the options of unknowns."""
        if name not in self._indices:
            option = self.unknowns.find(name) if self.unknowns else None
            self._indices[name] = self.find(name) if option is None else option
        return self._indices[name]

    @cached_property
    def _indices(self) -> dict[str, int]:
        """The names that were looked up so far, and those that `find` does not know."""
        return {}

    def graph(self) -> "nx.Graph[str]":
        """An edge runs from a square to each that it looks at. It is directed only if some square is not seen back."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.names(self.squares))
        graph.add_edges_from((self.name(a), self.name(b)) for a in self.squares for b in self.neighbours(a))
        return graph if self.is_directed else graph.to_undirected()

    @cached_property
    def is_directed(self) -> bool:
        """Whether some square has a neighbour that does not have it as a neighbour in turn."""
        table = self.neighbour_table
        return any(other < self.size and one not in table[other] for one in self.squares for other in table[one])


@lru_cache(maxsize=16)
def _links(geometry: Geometry, by: Shape) -> Links:
    """For each square, those that it reaches by this shape, and those that reach it."""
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
