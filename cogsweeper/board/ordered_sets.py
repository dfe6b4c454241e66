"""Sets of squares as expressions see them: with an order, so that runs can be read along them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.measures import Slots
from cogsweeper.board.shapes import orientations
from cogsweeper.rulebook.shapes import Offset, Shape


@dataclass(frozen=True)
class OrderedSet:
    """A set of squares that keeps its order. What is taken out of it leaves a gap."""

    slots: Slots
    is_closed: bool = False
    """Whether the last square is next to the first, as in a ring."""
    has_order: bool = True
    """False if the order means nothing, so that no runs may be read along it."""

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self)

    @property
    def first(self) -> int | None:
        return next(iter(self), None)

    def __iter__(self) -> Iterator[int]:
        return (square for square in self.slots if square is not None)

    def __len__(self) -> int:
        return len(self.members)

    def __lt__(self, other: "OrderedSet") -> bool:
        """A list of sets is sorted by their squares, in reading order."""
        return sorted(self.members) < sorted(other.members)

    def __and__(self, other: "OrderedSet") -> "OrderedSet":
        """The squares in both. They keep the order of this set, or of the other if this has none."""
        if self.has_order:
            return self.keeping(other.members.__contains__)
        return other.keeping(self.members.__contains__)

    def __sub__(self, other: "OrderedSet") -> "OrderedSet":
        return self.keeping(lambda square: square not in other.members)

    def __or__(self, other: "OrderedSet") -> "OrderedSet":
        """This set's squares, and then those that only the other has."""
        return OrderedSet((*self.slots, *(square for square in other.slots if square not in self.members)))

    def keeping(self, wanted: Callable[[int], bool]) -> "OrderedSet":
        """The same set, with a gap in place of each square that is not wanted."""
        kept = (square if square is not None and wanted(square) else None for square in self.slots)
        return replace(self, slots=tuple(kept))

    def squares(self) -> list["OrderedSet"]:
        """Each of its squares, once, as a set of its own."""
        return [OrderedSet((square,)) for square in dict.fromkeys(self)]


NO_SQUARES = OrderedSet(())


@lru_cache(maxsize=4096)
def ring_round(geometry: Geometry, square: int, shape: Shape) -> OrderedSet:
    """The squares that a shape centred on this one covers, in order round it."""
    return OrderedSet(geometry.ring(square, shape), is_closed=True, has_order=geometry.has_rings)


def row_at(grid: Grid, y: int) -> OrderedSet:
    """A row from left to right, with a gap at each hole. It is empty if the board has no such row."""
    return OrderedSet(tuple(grid.at(x, y) for x in range(grid.width)), is_closed=grid.wrap in (True, "across"))


def column_at(grid: Grid, x: int) -> OrderedSet:
    """A column from top to bottom, with a gap at each hole. It is empty if the board has no such column."""
    return OrderedSet(tuple(grid.at(x, y) for y in range(grid.height)), is_closed=grid.wrap in (True, "down"))


def line_named(grid: Grid, name: str) -> OrderedSet:
    """The row or column that a name such as `row 3` stands for, which the board must have."""
    region = grid.line(name)
    assert region is not None
    x, y = grid.xy(region.squares[0])
    return row_at(grid, y) if name.startswith("row") else column_at(grid, x)


@lru_cache(maxsize=32)
def whole_board_set(geometry: Geometry, name: str) -> OrderedSet:
    """The squares that `board`, `edge`, `odd` or `even` stands for."""
    squares: Iterable[int] = geometry.squares
    if name == "edge":
        squares = filter(geometry.grid("the edge").is_edge, squares)
    elif name != "board":
        is_odd = geometry.grid(f"the set `{name}`").is_odd
        squares = [square for square in squares if is_odd(square) == (name == "odd")]
    return OrderedSet(tuple(squares), has_order=False)


@lru_cache(maxsize=32)
def lines_of(grid: Grid, name: str) -> list[OrderedSet]:
    """The `rows`, `columns`, `lines` (both) or `diagonals` of a board, less any that have no square."""
    lines = []
    if name in ("rows", "lines"):
        lines += [row_at(grid, y) for y in range(grid.height)]
    if name in ("columns", "lines"):
        lines += [column_at(grid, x) for x in range(grid.width)]
    if name == "diagonals":
        lines += [_diagonal(grid, start, 1) for start in range(1 - grid.height, grid.width)]
        lines += [_diagonal(grid, start, -1) for start in range(grid.width + grid.height - 1)]
    return [line for line in lines if line.members]


def _diagonal(grid: Grid, top_x: int, step: int) -> OrderedSet:
    """The diagonal that meets the top row's level at this x, from the top down. It stops at an edge, joined or not."""
    places = ((top_x + step * y, y) for y in range(grid.height))
    return OrderedSet(tuple(grid.at(x, y) for x, y in places if 0 <= x < grid.width))


def shape_number(offsets: Iterable[Offset]) -> int:
    """A number that two pieces share just if one is the other moved, turned or mirrored. It is 0 for no squares."""
    offsets = list(offsets)
    if not offsets:
        return 0
    return int.from_bytes(repr(min(orientations(offsets))).encode())
