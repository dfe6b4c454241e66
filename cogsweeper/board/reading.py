"""What a clue looks at, and what it shows for a given set of mines."""

from collections.abc import Container, Iterable, Sequence

from cogsweeper.board.cells import Clue
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.shapes import offsets_of, ring_of
from cogsweeper.errors import InputError
from cogsweeper.rulebook.variant import ClueSpec


class ClueReader:
    def __init__(self, geometry: Geometry, spec: ClueSpec) -> None:
        self.geometry, self.spec = geometry, spec
        self._is_direct = not spec.transposed and not spec.blind_to
        if spec.transposed and (grid := geometry.grid("a transposed clue")).width != grid.height:
            raise InputError("a transposed clue needs a square board")

    def looks_at(self, square: int) -> tuple[int, ...]:
        if self._is_direct:
            return self.geometry.neighbours(square)
        return tuple(other for other in self.geometry.neighbours(self._centre(square)) if self._sees(other))

    def weight(self, square: int) -> int:
        weight = self.spec.weight
        if weight.odd == weight.even:
            return weight.even
        return weight.odd if self.geometry.grid("a weight by colour").is_odd(square) else weight.even

    def ring(self, square: int) -> list[int | None]:
        """The squares in order round a clue; None stands where the ring leaves the board."""
        grid = self.geometry.grid("a clue that reads runs")
        x, y = grid.xy(self._centre(square))
        ring = (grid.at(x + dx, y + dy) for dx, dy in ring_of(self.spec.over, y))
        return [other if other is not None and self._sees(other) else None for other in ring]

    def rays(self, square: int) -> list[list[int]]:
        """The lines of sight, nearest square first. They run along the sides unless the clue names a shape."""
        grid = self.geometry.grid("a clue that reads sight")
        centre = self._centre(square)
        x, y = grid.xy(centre)
        rays = []
        for dx, dy in offsets_of(self.spec.over if "over" in self.spec.model_fields_set else "sides"):
            ray: list[int] = []
            while (seen := grid.at(x + dx * (len(ray) + 1), y + dy * (len(ray) + 1))) not in (None, centre):
                assert seen is not None
                ray.append(seen)
            rays.append(ray)
        return rays

    def true_value(self, square: int, mines: Container[int]) -> Clue:
        """What the clue would show before any `off_by`."""
        if self.spec.read == "sum":
            total = sum(self.weight(other) for other in self.looks_at(square) if other in mines)
            return abs(total) if self.spec.unsigned else total
        if self.spec.read == "sight":
            return 1 + len({seen for ray in self.rays(square) for seen in _until_mine(ray, mines)})
        return runs_value([other is not None and other in mines for other in self.ring(square)], self.spec.read)

    def may_show(self, square: int, mines: Container[int]) -> list[Clue]:
        """Every clue that the rules allow here. A lie goes below zero only when it has no other way."""
        true = self.true_value(square, mines)
        if isinstance(true, tuple):
            return [true]
        shown = sorted({true + error for error in self.spec.off_by})
        return [value for value in shown if value >= 0 or true < 0] or list(shown)

    def meanings(self, shown: Clue) -> list[Clue]:
        """The true values that a shown clue may stand for."""
        return [shown] if isinstance(shown, tuple) else list({shown - error: 0 for error in self.spec.off_by})

    def _centre(self, square: int) -> int:
        if not self.spec.transposed:
            return square
        grid = self.geometry.grid("a transposed clue")
        x, y = grid.xy(square)
        return x * grid.width + y

    def _sees(self, square: int) -> bool:
        if not self.spec.blind_to:
            return True
        grid = self.geometry.grid("a clue that is blind to an edge")
        x, y = grid.xy(square)
        on = {"top": y == 0, "bottom": y == grid.height - 1, "left": x == 0, "right": x == grid.width - 1}
        return not any(on[edge] for edge in self.spec.blind_to)


def _until_mine(ray: Iterable[int], mines: Container[int]) -> Iterable[int]:
    for square in ray:
        if square in mines:
            return
        yield square


def runs_value(ring: Sequence[bool], read: str) -> Clue:
    runs = _run_lengths(ring)
    if read == "run_count":
        return len(runs)
    return tuple(runs) if len(runs) > 1 else sum(runs)


def _run_lengths(ring: Sequence[bool]) -> list[int]:
    if all(ring):
        return [len(ring)]
    start = list(ring).index(False)
    unrolled = "".join("*" if mine else " " for mine in (*ring[start:], *ring[:start]))
    return sorted(map(len, unrolled.split()))
