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
        if shape not in (*TOUCHING, "block"):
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
