"""What a kind of clue looks at, and what it shows for a given set of mines."""

import operator
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse
from typing import Any

from cogsweeper.board.cells import Labelled, Number, number_of, parts_of, parts_text, symbol_of
from cogsweeper.board.evaluation import Spot, with_extra_mines
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import Unknown, UnknownValue, is_option
from cogsweeper.board.lines import Line, line_named
from cogsweeper.board.places import has_one_value
from cogsweeper.board.shapes import offsets_of
from cogsweeper.board.terms import (
    Runs,
    Sight,
    Sum,
    Term,
    apply,
    both,
    either,
    joined,
    squares_in,
    value_for,
    variables_in,
)
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook.clue import REGION_KIND, ClueSpec
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.shapes import has_centre
from cogsweeper.rulebook.vocabulary import WEIGHTS

_READS = {"sum": "mines(around)", "run_lengths": "sorted(runs(around))", "run_count": "run_count(around)"}
_HEAVIEST = 100
_FURTHEST_LIE = 9  # Under `fits`, a number to show is looked for within this much of the true value.


class ClueReader:
    """One kind of clue on one board. A place is a square, or one of the board's regions."""

    def __init__(self, geometry: Geometry, spec: ClueSpec, kind: str = "") -> None:
        self.geometry = geometry
        self.spec = spec
        self.kind = kind
        has_extra_mines = geometry.unknowns is not None and any(
            each.in_total for each in geometry.unknowns.specs.values()
        )
        self.adds_up = spec.adds_up and not has_extra_mines
        """Whether its true value is a sum over the squares that it looks at, and says all that the clue does."""
        self.counts_mines = spec.counts_mines and self.adds_up
        self.sees_neighbours = spec.sees_neighbours and spec.over == geometry.over
        self.counts_neighbours = self.counts_mines and self.sees_neighbours
        self._formula = WEIGHTS.parse(spec.weight).evaluate if isinstance(spec.weight, str) else None
        self._terms: dict[int, tuple[list[Term], Term]] = {}
        self._scopes: dict[int, Sequence[int]] = {}
        self._fitting: dict[tuple[int, Number], Term] = {}
        if spec.transposed and (grid := geometry.grid("a transposed clue")).width != grid.height:
            raise InputError("a transposed clue needs a square board")

    def looks_at(self, place: int) -> tuple[int, ...]:
        """The squares `around` a clue. Its value may depend on others too, as with sight."""
        if self._formula:
            return tuple(sorted(self._weights(place)))
        if place >= self.geometry.size:
            return self.geometry.region(place).squares
        if self.sees_neighbours:
            return self.geometry.neighbours(place)
        centre = self._centre(place)
        own = (centre,) if has_centre(self.spec.over) else ()
        return tuple(sorted(filter(self._sees, (*self.geometry.around(centre, self.spec.over), *own))))

    def depends_on(self, place: int) -> Sequence[int]:
        """Every square that can change the clue's value."""
        if place not in self._scopes:
            values, claim = self.terms(place)
            terms = [*values, claim]
            if self.spec.fits:
                terms += [self.claim(place, shown) for shown in self._all_shown(0)]
            variables = {variable for term in terms for variable in variables_in(term)}
            self._scopes[place] = sorted(filterfalse(is_option, variables))
        return self._scopes[place]

    def weight(self, square: int, place: int | None = None) -> int:
        """What a mine here adds to the clue at `place`, which only a weight given as an expression needs."""
        weight = self.spec.weight
        if isinstance(weight, str):
            return 1 if place is None else self._weights(place).get(square, 0)
        if weight.odd == weight.even:
            return weight.even
        return weight.odd if self.geometry.grid("a weight by colour").is_odd(square) else weight.even

    def weights(self, place: int, squares: Iterable[int]) -> Iterable[int]:
        return map(self._weights(place).__getitem__ if self._formula else self.weight, squares)

    def ring(self, square: int) -> list[int | None]:
        """The squares in order round a clue; None stands where the ring leaves the board."""
        ring = self.geometry.ring(self._centre(square), self.spec.over)
        return [other if other is not None and self._sees(other) else None for other in ring]

    def rays(self, square: int) -> list[list[int]]:
        """The lines of sight, nearest square first. They run along the sides unless the clue names a shape."""
        grid = self.geometry.grid("a clue that reads sight")
        ways = offsets_of(self.spec.over if "over" in self.spec.model_fields_set else "sides")
        return [grid.ray(self._centre(square), dx, dy) for dx, dy in ways]

    def terms(self, place: int) -> tuple[list[Term], Term]:
        """The values of which the clue shows one, before any `off_by`; and what else it claims."""
        if place not in self._terms:
            self._terms[place] = self._built(place, {})
        return self._terms[place]

    def claim(self, place: int, shown: Number) -> Term:
        """All that a clue says about the mines and the unknowns. Raises InputError if it cannot show such a thing."""
        if self.geometry.unknowns is None and not self.spec.fits:
            return self._claim(place, shown, {})
        if (place, shown) not in self._fitting:
            claim = self._claim(place, shown, {})
            self._fitting[place, shown] = joined(both, [*self._taken_for_granted(claim), claim])
        return self._fitting[place, shown]

    def unknown_of(self, place: int, shown: Number) -> Unknown | None:
        """The unknown on which a clue's meaning turns, if there is just one."""
        return self._only_unknown_in(self.claim(place, shown)) if self.geometry.unknowns else None

    def claim_given(self, place: int, shown: Number, option: int, is_true: bool) -> Term:
        """What a clue says once its unknown is settled, by this option being true or, if it is the only one, false."""
        assert self.geometry.unknowns is not None
        unknown, value = self.geometry.unknowns.options[option]
        return self._claim(place, shown, {unknown: value if is_true else None})

    def _unknowns_in(self, claim: Term) -> list[Unknown]:
        options = self.geometry.unknowns.options if self.geometry.unknowns else {}
        return list(dict.fromkeys(options[variable].unknown for variable in squares_in(claim) if variable in options))

    def _only_unknown_in(self, claim: Term) -> Unknown | None:
        unknowns = self._unknowns_in(claim)
        return unknowns[0] if len(unknowns) == 1 and not unknowns[0].spec.in_total else None

    def _taken_for_granted(self, claim: Term) -> list[Term]:
        """What a player who reads one clue does not need to be told: that a letter stands for just one number, say, or
        that a second mine needs a first.
        """
        unknowns = self._unknowns_in(claim)
        return [has_one_value(each) for each in unknowns if each.spec.in_total or not each.is_truth]

    def _claim(self, place: int, shown: Number, assumed: Mapping[Unknown, UnknownValue | None]) -> Term:
        values, claim = self._built(place, assumed) if assumed else self.terms(place)
        parts = self._parts_meant(place, shown)
        if self.spec.fits:
            ways = self._ways_to_fit(place, parts[0], values, assumed)
        else:
            if self.spec.off_by == (0,) and min(part or 0 for part in parts) >= 0:
                values = [_looking_for(value, parts) for value in values]
            shows = _Shows(parts, self.spec.off_by, self.spec.is_unordered)
            ways = [apply(shows, value) for value in values]
        return joined(both, [joined(either, ways), claim])

    def _ways_to_fit(
        self, place: int, shown: int | None, values: list[Term], assumed: Mapping[Unknown, UnknownValue | None]
    ) -> list[Term]:
        """The clue's `fits` for each value that it may stand for. A number that is not given fits anything."""
        if shown is None:
            return [True]
        assert self.spec.fits is not None
        spot = replace(self._spot(place), assumed=assumed)
        told = [apply(operator.add, value, error) if error else value for value in values for error in self.spec.off_by]
        return [replace(spot, names={"shown": shown, "value": value}).term(self.spec.fits) for value in told]

    def _parts_meant(self, place: int, shown: Number) -> tuple[int | None, ...]:
        """The numbers that a clue shows, or the index of its symbol. Raises InputError if its kind shows no such."""
        symbol = symbol_of(shown)
        symbols = [each.upper() for each in self.spec.symbols]
        if symbol.upper() in symbols:
            return (symbols.index(symbol.upper()),)
        if parts_of(shown) == (None,) or not (symbol or symbols):
            return parts_of(shown)
        shows = f"{self.geometry.name(place)} shows {quoted(parts_text(shown))}"
        if symbols:
            raise InputError(
                f"{shows}, but such a clue is one of {' '.join(f'({each})' for each in self.spec.symbols)}"
            )
        raise InputError(f"{shows}, which only a variant with letters or arrows allows, such as `rules: letters`")

    def fits(self, place: int, shown: Number, mines: Container[int]) -> bool:
        return bool(value_for(self.claim(place, shown), mines))

    def true_value(self, place: int, mines: Container[int]) -> Number:
        """What the clue would show before any `off_by`; of several values, the first."""
        if self.counts_mines and not self.kind:
            return len([square for square in self.looks_at(place) if square in mines])
        if self.adds_up and not self.kind:
            total = sum(self.weights(place, filter(mines.__contains__, self.looks_at(place))))
            return abs(total) if self.spec.unsigned else total
        return number_of(_as_parts(value_for(self.terms(place)[0][0], mines)), self.kind)

    def may_show(self, place: int, mines: Container[int]) -> list[Number]:
        """Every number that the rules allow here: none, if what the kind claims is false."""
        if self.counts_mines:
            return [self.true_value(place, mines)]
        if self.adds_up:
            true = _as_parts(parts_of(self.true_value(place, mines)))
            return [number_of(parts, self.kind) for parts in sorted(set(self._told(true)))]
        values, claim = self.terms(place)
        if not value_for(claim, mines):
            return []
        if self.spec.fits or self.spec.symbols:
            true = value_for(values[0], mines)
            return [shown for shown in self._all_shown(true) if self.fits(place, shown, mines)]
        shown = {each for value in values for each in self._told(_as_parts(value_for(value, mines)))}
        return [number_of(parts, self.kind) for parts in sorted(shown)]

    def _all_shown(self, true: int) -> list[Number]:
        """Every symbol of this kind; or if it has none, the numbers that are tried for this true value."""
        if self.spec.symbols:
            return [Labelled(self.kind, (), symbol) for symbol in self.spec.symbols]
        lowest = true - _FURTHEST_LIE if true < 0 else max(true - _FURTHEST_LIE, 0)
        return [number_of((number,), self.kind) for number in range(lowest, true + _FURTHEST_LIE + 1)]

    def sums_shown_as(self, shown: int) -> tuple[int, ...]:
        sums = {shown - error for error in self.spec.off_by}
        if self.spec.unsigned:
            sums = {signed for value in sums if value >= 0 for signed in (value, -value)}
        return tuple(sorted(sums))

    def in_order(self, number: Number) -> Number:
        """One spelling for a list whose order says nothing, and for a symbol in either letter case."""
        for symbol in self.spec.symbols:
            if symbol.upper() == symbol_of(number).upper():
                return Labelled(self.kind, (), symbol)
        return tuple(sorted(number)) if isinstance(number, tuple) and self.spec.is_unordered else number

    def _told(self, true: tuple[int, ...]) -> list[tuple[int, ...]]:
        """One of the numbers is off. A lie goes below zero only when it has no other way."""
        told = _with_errors(true, self.spec.off_by)
        told = [parts for parts in told if min(parts) >= 0 or min(true, default=0) < 0] or told
        return [tuple(sorted(parts)) for parts in told] if self.spec.is_unordered else told

    def _spot(self, place: int) -> Spot:
        """Where the expressions of the clue at this place are evaluated."""
        geometry = self.geometry
        if place < geometry.size:
            around = Line(tuple(self.ring(place)), True, geometry.has_rings)
            return Spot(geometry, self._centre(place), around, self.spec.by, self.weight)
        around = self._region_line(place)
        centre = geometry.squares[0] if around.first is None else around.first
        return Spot(geometry, centre, around, self.spec.by, self.weight)

    def _region_line(self, place: int) -> Line:
        """A region's squares in order. A hole leaves a gap in a row or column, except on a tiling, which has none."""
        grid = self.geometry
        region = grid.region(place)
        if isinstance(grid, Grid) and grid.holes and not grid.outlines:
            lines = grid.lines("row") | grid.lines("column")
            if lines.get(region.name) == region.squares:
                return replace(line_named(grid, region.name), is_closed=False)
        return Line(region.squares)

    def _built(self, place: int, assumed: Mapping[Unknown, UnknownValue | None]) -> tuple[list[Term], Term]:
        spec = self.spec
        is_region = place >= self.geometry.size
        spot = replace(self._spot(place), assumed=assumed)
        values: list[Term]
        if spec.read == "sight":
            rays = [list(spot.around)] if is_region else self.rays(place)
            values = [apply(operator.add, Sight.along(rays), 0 if is_region else 1)]
        elif self._formula and spec.read == "sum":
            values = [Sum.of(with_extra_mines(self.geometry, self._weights(place)))]
        else:
            values = [spot.term(text) for text in spec.value or [_READS[spec.read]]]
        if spec.unsigned:
            values = [apply(_unsigned, value) for value in values]
        return values, spot.term(spec.holds) if spec.holds else True

    def _weights(self, place: int) -> dict[int, int]:
        """A square that two offsets reach, as on a narrow torus, has the weight of both."""
        assert self._formula is not None
        grid = self.geometry.grid("a weight given as an expression")
        clue_x, clue_y = grid.xy(self._spot(place).centre)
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
                if not 0 <= weight <= _HEAVIEST:
                    raise InputError(f"a weight lies from 0 to {_HEAVIEST}, but {grid.name(square)} gets {weight}")
                if weight:
                    weights[square] = weights.get(square, 0) + weight
        return weights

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


def reader_at(geometry: Geometry, rules: Rulebook, place: int, kind: str = "") -> ClueReader:
    """The reader for a clue of this kind at this place. Readers are shared, so that each place is worked out once."""
    return _shared_reader(geometry, rules, kind, place >= geometry.size)


@lru_cache(maxsize=64)
def _shared_reader(geometry: Geometry, rules: Rulebook, kind: str, is_region: bool) -> ClueReader:
    if not kind:
        return ClueReader(geometry, rules.kinds.get(REGION_KIND, CLASSIC.clue) if is_region else rules.clue)
    if kind not in rules.kinds:
        hint = nearest(kind, rules.kinds) or " A rule file defines kinds under `clues`."
        raise InputError(f"there is no kind of clue called {quoted(kind)}.{hint}")
    return ClueReader(geometry, rules.kinds[kind], kind)


def _looking_for(value: Term, parts: tuple[int | None, ...]) -> Term:
    """A long line has far too many lists of runs to tell apart, but a clue cares only whether it has its own."""
    if isinstance(value, Runs) and value.gives == "runs" and not value.is_closed and None not in parts:
        return replace(value, wanted=parts)
    return value


def _as_parts(value: Any) -> tuple[int, ...]:
    return tuple(map(int, value)) if isinstance(value, tuple) else (int(value),)


def _unsigned(value: Any) -> Any:
    return tuple(map(abs, value)) if isinstance(value, tuple) else abs(value)


def _with_errors(true: tuple[int, ...], errors: tuple[int, ...]) -> list[tuple[int, ...]]:
    parts = true or (0,)
    return [(*parts[:at], part + error, *parts[at + 1 :]) for at, part in enumerate(parts) for error in errors]


@dataclass(frozen=True)
class _Shows:
    """Whether a true value may be shown as these parts."""

    parts: tuple[int | None, ...]
    off_by: tuple[int, ...]
    is_unordered: bool

    def __call__(self, value: Any) -> bool:
        if isinstance(value, int):
            return len(self.parts) == 1 and (self.parts[0] is None or self.parts[0] - value in self.off_by)
        told = _with_errors(value, self.off_by)
        if self.parts == (None,):
            # An empty list shows as 0, but a ? stands for a number that is in the list.
            told = [parts for parts in told if parts != (0,)]
        return any(map(self._matches, told))

    def _matches(self, told: tuple[int, ...]) -> bool:
        if len(told) != len(self.parts):
            return False
        if self.is_unordered:
            return all(told.count(part) >= self.parts.count(part) for part in self.parts if part is not None)
        return all(part in (None, other) for part, other in zip(self.parts, told, strict=True))
