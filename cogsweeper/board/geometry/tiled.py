"""Boards that their rules describe: any tiling, or layers."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product

from cogsweeper.board.geometry.base import TOUCHING
from cogsweeper.board.geometry.grid import Grid, check_size
from cogsweeper.board.names import coordinates
from cogsweeper.board.shapes import offsets_of, orientations
from cogsweeper.errors import InputError
from cogsweeper.rulebook.board import BoardSpec, Point
from cogsweeper.rulebook.shapes import Offset, Shape

_GAP_BETWEEN_LAYERS = 0.5  # As drawn, in squares.


class Tiling(Grid):
    """A grid whose rules say which squares touch, and how each is drawn. Its rows and columns only name them."""

    def __init__(self, width: int, height: int, holes: frozenset[int], board: BoardSpec, over: Shape) -> None:
        check_size(width, height)
        self.board = board
        self.has_rings = not board.layer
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
        """A shape's offsets from this square. The shapes that mean "touching" are as the rules' board describes."""
        if self.board.layer:
            return self._offsets_through_layers(square, shape)
        if shape not in (*TOUCHING, "block"):
            return super().offsets(square, shape)
        x, y = self._within_period(square)
        offsets = []
        for neighbour in self._specs[x, y].touches:
            if isinstance(neighbour, str):
                other_x, other_y = _slot(neighbour)
                offsets.append((other_x - x, other_y - y))
            else:
                offsets.append(neighbour)
        return [*offsets, (0, 0)] if shape == "block" else offsets

    def _offsets_through_layers(self, square: int, shape: Shape) -> Sequence[Offset]:
        """A shape's offsets within a square's own layer, and for `sides`, `king` and `block` in the next layers too."""
        x, y = self._within_period(square)
        across, down = self._period
        flat = super().offsets(square, shape)
        in_layer = [(dx, dy) for dx, dy in flat if 0 <= x + dx < across and 0 <= y + dy < down]
        if shape == "sides":
            return [*in_layer, *((dx * across, dy * down) for dx, dy in offsets_of("sides"))]
        if shape not in ("king", "block"):
            return in_layer
        layers = [(dx * across, dy * down) for dx, dy in offsets_of("king")]
        return [*in_layer, *((dx + right, dy + below) for right, below in layers for dx, dy in {*in_layer, (0, 0)})]

    def _within_period(self, square: int) -> Offset:
        """A square's column and row within its own layer, or within its own copy of the repeated squares."""
        x, y = self.xy(square)
        across, down = self._period
        return x % across, y % down

    def around(self, square: int, shape: Shape) -> tuple[int, ...]:
        return tuple(sorted({other for other in self.ring(square, shape) if other is not None and other != square}))

    def placements(self, shape: Shape) -> list[tuple[int, ...]]:
        """Each pair of neighbours, for a shape of two; or each way to lay another shape within one layer."""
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
        """Whether a side of this square faces the outside or a hole."""
        if self.board.layer:
            across, down = self._period
            dimensions = 2 + (self.width > across) + (self.height > down)
            return len(self.around(square, "sides")) < 2 * dimensions
        # A square that lists all its neighbours by name shows a free side only in having more sides than those.
        ring = self.ring(square, "sides")
        return None in ring or (self.outlines is not None and len(ring) < len(self.outlines[square]))

    @cached_property
    def outlines(self) -> Mapping[int, Sequence[Point]] | None:
        """The corners of each square, for drawing; None if the rules give none."""
        across, down = self._period
        step_x, step_y = self.board.repeat or (across + _GAP_BETWEEN_LAYERS, down + _GAP_BETWEEN_LAYERS)
        outlines = {}
        for square in self.squares:
            column, row = self.xy(square)
            copies_x, x = divmod(column, across)
            copies_y, y = divmod(row, down)
            corners = self._specs[x, y].outline if self._specs else ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
            if corners is None:
                return None
            outlines[square] = [(left + copies_x * step_x, top + copies_y * step_y) for left, top in corners]
        return outlines


def _slot(name: str) -> Offset:
    """The column and row of a square's name, which must be well formed."""
    slot = coordinates(name)
    assert slot is not None
    return slot
