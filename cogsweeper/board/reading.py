"""What a kind of clue looks at, and what it shows for a given set of mines."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cogsweeper.board.cells import Labelled, Number, number_of, sum_of, symbols_of
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.shapes import offsets_of
from cogsweeper.board.shown_numbers import parts_to_show
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook.clue import REGION_KIND, ClueSpec
from cogsweeper.rulebook.clue_expressions import WEIGHTS
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.shapes import has_centre

if TYPE_CHECKING:
    from cogsweeper.board.clue_claims import ClueClaims
    from cogsweeper.board.terms import Term

_HEAVIEST_BY_FORMULA = 100  # The same as for a weight that a rule file gives as a number.


class ClueReader:
    """One kind of clue on one board. A place is a square, or one of the board's regions."""

    def __init__(self, geometry: Geometry, spec: ClueSpec, kind: str = "") -> None:
        self.geometry = geometry
        self.spec = spec
        self.kind = kind
        """The name of this kind of clue; empty for the usual one."""
        unknowns = geometry.unknowns.specs.values() if geometry.unknowns else ()
        has_extra_mines = any(unknown.in_total for unknown in unknowns)
        self.adds_up = spec.adds_up and not has_extra_mines
        """Whether its true value is a sum over the squares that it looks at, and says all that the clue does."""
        self.counts_mines = spec.counts_mines and self.adds_up
        self.sees_neighbours = spec.sees_neighbours and spec.over == geometry.over
        self.counts_neighbours = self.counts_mines and self.sees_neighbours
        self._formula = WEIGHTS.parse(spec.weight).evaluate if isinstance(spec.weight, str) else None
        if spec.transposed and (grid := geometry.grid("a transposed clue")).width != grid.height:
            raise InputError("a transposed clue needs a square board")

    def looks_at(self, place: int) -> tuple[int, ...]:
        """The squares `around` a clue. Its value may depend on others too, as with sight."""
        if self._formula:
            return tuple(sorted(self.formula_weights(place)))
        if place >= self.geometry.size:
            return self.geometry.region(place).squares
        if self.sees_neighbours:
            return self.geometry.neighbours(place)
        centre = self._centre(place)
        own = (centre,) if has_centre(self.spec.over) else ()
        return tuple(sorted(filter(self._sees, (*self.geometry.around(centre, self.spec.over), *own))))

    @cached_property
    def claims(self) -> "ClueClaims":
        """What these clues say, as terms. A clue that only adds up its mines can mostly do without them."""
        from cogsweeper.board.clue_claims import ClueClaims

        return ClueClaims(self)

    def depends_on(self, place: int) -> Sequence[int]:
        """Every square that can change the value of the clue at this place."""
        return self.claims.depends_on(place)

    def weight(self, square: int, place: int | None = None) -> int:
        """What a mine here adds to the clue at `place`, which only a weight given as an expression needs."""
        weight = self.spec.weight
        if isinstance(weight, str):
            return 1 if place is None else self.formula_weights(place).get(square, 0)
        if weight.odd == weight.even:
            return weight.even
        return weight.odd if self.geometry.grid("a weight by colour").is_odd(square) else weight.even

    def weights(self, place: int, squares: Iterable[int]) -> Iterable[int]:
        """What a mine on each of these squares adds to the clue at `place`, in the same order."""
        return map(self.formula_weights(place).__getitem__ if self._formula else self.weight, squares)

    def ring(self, square: int) -> list[int | None]:
        """The squares in order round a clue; None stands where the ring leaves the board."""
        ring = self.geometry.ring(self._centre(square), self.spec.over)
        return [other if other is not None and self._sees(other) else None for other in ring]

    def rays(self, square: int) -> list[list[int]]:
        """The lines of sight, nearest square first. They run along the sides unless the clue names a shape."""
        grid = self.geometry.grid("a clue that reads sight")
        ways = offsets_of(self.spec.over if "over" in self.spec.model_fields_set else "sides")
        return [grid.ray(self._centre(square), dx, dy) for dx, dy in ways]

    def claim(self, place: int, shown: Number) -> "Term":
        """All that a clue says about the mines and the unknowns. Raises InputError if it cannot show such a thing."""
        return self.claims.claim(place, shown)

    def fits(self, place: int, shown: Number, mines: Container[int]) -> bool:
        """Whether the clue at this place may show this number in the layout with these mines."""
        return self.claims.fits(place, shown, mines)

    def true_value(self, place: int, mines: Container[int]) -> Number:
        """What the clue would show in this layout before any `off_by`; if it has several values, the first."""
        if self.counts_mines and not self.kind:
            return len([square for square in self.looks_at(place) if square in mines])
        if self.adds_up and not self.kind:
            mined = [square for square in self.looks_at(place) if square in mines]
            value = sum(self.weights(place, mined))
            return abs(value) if self.spec.unsigned else value
        return self.claims.true_value(place, mines)

    def may_show(self, place: int, mines: Container[int]) -> list[Number]:
        """Every number that the clue may show in this layout; none if what its kind `holds` is false there."""
        if self.counts_mines:
            return [self.true_value(place, mines)]
        if not self.adds_up:
            return self.claims.may_show(place, mines)
        true_sum = sum_of(self.true_value(place, mines))
        return [number_of(parts, self.kind) for parts in sorted(set(parts_to_show((true_sum,), self.spec)))]

    def sums_shown_as(self, shown: int) -> tuple[int, ...]:
        """The true sums for which a clue may show this number, given its `off_by` and any lost sign."""
        sums = {shown - error for error in self.spec.off_by}
        if self.spec.unsigned:
            sums = {signed for value in sums if value >= 0 for signed in (value, -value)}
        return tuple(sorted(sums))

    def in_order(self, number: Number) -> Number:
        """A clue's number in its one standard form.

        A list whose order says nothing is sorted, and a symbol gets the letter case that the rule file gives it.
        """
        indices = self.spec.indices_of(symbols_of(number))
        if indices:
            return self.in_symbols(sorted(indices) if self.spec.is_unordered else indices)
        return tuple(sorted(number)) if isinstance(number, tuple) and self.spec.is_unordered else number

    def in_symbols(self, indices: Iterable[int]) -> Number:
        """The clue that shows its kind's symbols with these indices."""
        return Labelled(self.kind, (), ",".join(self.spec.symbols[index] for index in indices))

    def formula_weights(self, place: int) -> dict[int, int]:
        """For a clue whose weight is an expression, the weight of each square that it counts.

        A square that two offsets reach, as on a narrow torus, has the weight of both. Raises InputError if a weight is
        out of range.
        """
        assert self._formula is not None
        grid = self.geometry.grid("a weight given as an expression")
        clue_x, clue_y = grid.xy(self.centre_of(place))
        names = {"clue_x": clue_x, "clue_y": clue_y, "width": grid.width, "height": grid.height}
        if place < grid.size:
            offsets = grid.offsets(self._centre(place), self.spec.over)
        else:
            offsets = [(x - clue_x, y - clue_y) for x, y in map(grid.xy, grid.region(place).squares)]
        weights: dict[int, int] = {}
        for dx, dy in offsets:
            square = grid.at(clue_x + dx, clue_y + dy)
            if square is not None and self._sees(square):
                x, y = grid.xy(square)
                weight = int(self._formula({**names, "x": x, "y": y, "dx": dx, "dy": dy}))
                if not 0 <= weight <= _HEAVIEST_BY_FORMULA:
                    raise InputError(
                        f"a weight lies from 0 to {_HEAVIEST_BY_FORMULA}, but {grid.name(square)} gets {weight}"
                    )
                if weight:
                    weights[square] = weights.get(square, 0) + weight
        return weights

    def centre_of(self, place: int) -> int:
        """The square from which the clue at this place is read. For a region, that is its first square."""
        if place < self.geometry.size:
            return self._centre(place)
        squares = self.geometry.region(place).squares or self.geometry.squares
        return squares[0]

    def _centre(self, square: int) -> int:
        """The square whose surroundings a clue counts: its own, or if it is transposed, its mirror image."""
        if not self.spec.transposed:
            return square
        grid = self.geometry.grid("a transposed clue")
        x, y = grid.xy(square)
        return x * grid.width + y

    def _sees(self, square: int) -> bool:
        """Whether clues of this kind count a square, as they do unless it is on an edge that they are blind to."""
        if not self.spec.blind_to:
            return True
        grid = self.geometry.grid("a clue that is blind to an edge")
        x, y = grid.xy(square)
        is_on = {"top": y == 0, "bottom": y == grid.height - 1, "left": x == 0, "right": x == grid.width - 1}
        return not any(is_on[edge] for edge in self.spec.blind_to)


def reader_at(geometry: Geometry, rules: Rulebook, place: int, kind: str = "") -> ClueReader:
    """The reader for a clue of this kind at this place. Readers are shared, so that each place is worked out once."""
    return _shared_reader(geometry, rules, kind, is_region=place >= geometry.size)


@lru_cache(maxsize=64)
def _shared_reader(geometry: Geometry, rules: Rulebook, kind: str, is_region: bool) -> ClueReader:
    """The reader for a named kind, or else for the usual clue of a square or a region.

    Raises InputError if the rules have no such kind.
    """
    if rules.unknowns:
        geometry.grid(f"the unknown `{next(iter(rules.unknowns))}`")  # This refuses a graph.
    if not kind:
        return ClueReader(geometry, rules.kinds.get(REGION_KIND, CLASSIC.clue) if is_region else rules.clue)
    if kind not in rules.kinds:
        hint = nearest(kind, rules.kinds) or " A rule file defines kinds under `clues`."
        raise InputError(f"there is no kind of clue called {quoted(kind)}.{hint}")
    return ClueReader(geometry, rules.kinds[kind], kind)
