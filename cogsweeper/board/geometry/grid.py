"""Rows and columns, whole or cropped."""

import operator
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry.base import Geometry, Region, SquareName
from cogsweeper.board.names import column_name, coordinates, square_name
from cogsweeper.board.shapes import offsets_of, orientations, ring_of
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.board import Wrap
from cogsweeper.rulebook.shapes import Offset, Shape

SIDES = ("left", "top", "right", "bottom")
_LINE = r"(?i)\s*(?:row\s*([0-9]{1,7})|col(?:umn)?\s+([a-z]{1,3}))\s*"
_TOO_LONG_TO_PRINT = 10**12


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
        self.width = width
        self.height = height
        self.holes = holes
        self.wrap = wrap
        self.over = over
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
        if self.unknowns and square in self.unknowns.options:
            return self.unknowns.options[square].name
        if self.regions and square >= self.size:
            return self.region(square).name
        return square_name(*self.xy(square))

    def find(self, name: SquareName) -> int:
        """The square with this name, or these coordinates. Raises InputError if the board has none."""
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
        """The row or column that a name such as `row 3` stands for; None if it is no such name.

        Raises InputError if the board has no such line.
        """
        match = re.fullmatch(_LINE, name) if isinstance(name, str) else None
        if match is None:
            return None
        wanted = f"row {int(match[1])}" if match[1] else f"column {match[2].upper()}"
        lines = self.lines("row" if match[1] else "column")
        if wanted not in lines:
            raise InputError(f"the board has no {wanted}")
        return Region(wanted, lines[wanted])

    def lines(self, direction: str) -> dict[str, tuple[int, ...]]:
        """The squares of each row, or of each column, by its name."""
        return self._rows if direction == "row" else self._columns

    @cached_property
    def _rows(self) -> dict[str, tuple[int, ...]]:
        spans = {f"row {y + 1}": range(y * self.width, (y + 1) * self.width) for y in range(self.height)}
        return self._without_holes(spans)

    @cached_property
    def _columns(self) -> dict[str, tuple[int, ...]]:
        spans = {f"column {column_name(x)}": range(x, self.size, self.width) for x in range(self.width)}
        return self._without_holes(spans)

    def _without_holes(self, spans: dict[str, range]) -> dict[str, tuple[int, ...]]:
        lines = {name: tuple(square for square in span if square not in self.holes) for name, span in spans.items()}
        return {name: line for name, line in lines.items() if line}

    def offsets(self, square: int, shape: Shape) -> Sequence[Offset]:
        """A shape's offsets from this square, in order round it."""
        return ring_of(shape, self.xy(square)[1] % 2)

    def ring(self, square: int, shape: Shape) -> tuple[int | None, ...]:
        """The squares that a shape covers, in order round this one; None stands for one off the board."""
        x, y = self.xy(square)
        ring = ((self.at(x + dx, y + dy), (dx, dy)) for dx, dy in self.offsets(square, shape))
        # On a narrow torus an offset can come round to the square itself, which is not its own neighbour.
        return tuple(other if other != square or offset == (0, 0) else None for other, offset in ring)

    def ray(self, square: int, dx: int, dy: int) -> list[int]:
        """The squares in one direction, nearest first, up to the edge, a hole or the square itself."""
        x, y = self.xy(square)
        ray: list[int] = []
        while True:
            x += dx
            y += dy
            seen = self.at(x, y)
            if seen is None or seen == square:
                return ray
            ray.append(seen)

    def squared_distance(self, square: int, other: int) -> int:
        """The square of the straight distance between two squares, across joined edges if that is shorter."""
        across, down = (abs(a - b) for a, b in zip(self.xy(square), self.xy(other), strict=True))
        if self.wrap in (True, "across"):
            across = min(across, self.width - across)
        if self.wrap in (True, "down"):
            down = min(down, self.height - down)
        return across**2 + down**2

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        """The other squares that a shape centred here covers, in reading order."""
        x, y = self.xy(square)
        width = self.width
        if shape == "king" and not self.holes and 0 < x < width - 1 and 0 < y < self.height - 1:
            up = square - width
            down = square + width
            return up - 1, up, up + 1, square - 1, square + 1, down - 1, down, down + 1
        found = {self.at(x + dx, y + dy) for dx, dy in offsets_of(shape, y)}
        return tuple(sorted(other for other in found if other is not None and other != square))

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        """The squares of each way to lay a shape wholly on the board, turned or mirrored."""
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
        """Whether this square has the other colour from A1, were the board a chessboard."""
        return sum(self.xy(square)) % 2 == 1

    def is_edge(self, square: int) -> bool:
        """Whether a side of this square faces the outside or a hole."""
        x, y = self.xy(square)
        return any(self.at(x + dx, y + dy) is None for dx, dy in offsets_of("sides"))


class CroppedGrid(Grid):
    """A piece of a larger board. The unseen squares just past its edges have indices from `size` up."""

    has_unseen_squares = True

    def __init__(self, width: int, height: int, holes: frozenset[int], over: Shape, sides: Iterable[str]) -> None:
        super().__init__(width, height, holes, False, over)
        cut = set(sides)
        if strays := cut - set(SIDES):
            raise InputError(f"{quoted(min(strays))} is no side of a board; give {', '.join(SIDES)}")
        self.sides = tuple(side for side in SIDES if side in cut)
        reached = {(x + dx, y + dy) for x, y in map(self.xy, range(self.size)) for dx, dy in offsets_of(over, y)}
        self.margin = sorted((x, y) for x, y in reached if self._is_just_past_cuts(x, y))
        self._margin_index = {place: self.size + index for index, place in enumerate(self.margin)}

    def _is_just_past_cuts(self, x: int, y: int) -> bool:
        """Whether these coordinates lie outside the piece, and beyond only sides that were cut."""
        passed = self.sides_passed(x, y)
        return bool(passed) and passed.issubset(self.sides)

    def sides_passed(self, x: int, y: int) -> set[str]:
        """The sides of the piece that these coordinates lie beyond."""
        is_past = (x < 0, y < 0, x >= self.width, y >= self.height)
        return {side for side, past in zip(SIDES, is_past, strict=True) if past}

    def xy(self, square: int) -> Offset:
        return self.margin[square - self.size] if square >= self.size else super().xy(square)

    def at(self, x: int, y: int) -> int | None:
        return self._margin_index[x, y] if (x, y) in self._margin_index else super().at(x, y)

    def name(self, square: int) -> str:
        """A square's name. One beyond the piece is named by the way to it, as in `above-C1`."""
        ways, nearest = self.way_to(square)
        return "-".join([*ways, nearest])

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {self.name(square): square for square in self._margin_index.values()}

    def way_to(self, square: int) -> tuple[tuple[str, ...], str]:
        """The steps that lead to it from the nearest square that is seen, and that one's name."""
        x, y = self.xy(square)
        near_x = min(max(x, 0), self.width - 1)
        near_y = min(max(y, 0), self.height - 1)
        ways = ["above"] * (near_y - y) + ["below"] * (y - near_y) + ["left"] * (near_x - x) + ["right"] * (x - near_x)
        return tuple(ways), square_name(near_x, near_y)


def _as_coordinates(value: Any) -> Offset | None:
    """A pair of whole numbers as x and y; None for anything else."""
    try:
        x, y = map(operator.index, value)
    except (TypeError, ValueError):
        return None
    return x, y


def check_size(width: int, height: int) -> None:
    """Raises InputError if a board of this size would have no squares, or be past the limits."""
    size = f"{width}x{height}" if max(abs(width), abs(height)) < _TOO_LONG_TO_PRINT else "that size"
    if min(width, height) < 1:
        raise InputError(f"a board of {size} has no squares")
    if max(width, height) > limits.BOARD_SIDE or width * height > limits.BOARD_SQUARES:
        raise InputError(
            f"a board of {size} is past the limit of {limits.BOARD_SIDE:,} squares a side "
            f"and {limits.BOARD_SQUARES:,} in all"
        )
