"""What a kind of clue says about the mines and the unknowns, as terms."""

import operator
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from cogsweeper.board.cells import Number, number_of, parts_of, parts_text, symbol_of, symbols_of
from cogsweeper.board.evaluation import term_of
from cogsweeper.board.fitting_lists import Fits, list_fits, lists_shown, part_of
from cogsweeper.board.geometry import Grid
from cogsweeper.board.geometry.unknowns import Unknown, is_option
from cogsweeper.board.measures import Runs, Sight
from cogsweeper.board.ordered_sets import OrderedSet, line_named
from cogsweeper.board.shown_numbers import as_parts, parts_to_show, with_error_at, with_errors
from cogsweeper.board.terms import Term, apply, both, either, joined, squares_in, value_for, variables_in
from cogsweeper.board.unknown_terms import has_one_value
from cogsweeper.board.viewpoint import Assumed, Viewpoint
from cogsweeper.errors import InputError, quoted

if TYPE_CHECKING:
    from cogsweeper.board.reading import ClueReader

_READS = {"sum": "mines(around)", "run_lengths": "sorted(runs(around))", "run_count": "run_count(around)"}
"""The expression that each value of the key `read` is short for."""
_FURTHEST_LIE = 9  # Under `fits`, a number to show is looked for within this much of the true value.


class ClueTerms(NamedTuple):
    """The expressions of one clue, whatever it shows."""

    values: list[Term]
    """Its true values, of which it shows any one."""
    holds: Term
    """What else is true wherever it stands."""


class ClueClaims:
    """The terms of one kind of clue on one board. Those of each place are built once."""

    def __init__(self, reader: "ClueReader") -> None:
        self._reader = reader
        self._geometry = reader.geometry
        self._spec = reader.spec
        self._terms: dict[int, ClueTerms] = {}
        self._scopes: dict[int, Sequence[int]] = {}
        self._claims: dict[tuple[int, Number], Term] = {}
        self._given_value: dict[tuple[int, int], dict[int, Term]] = {}

    def terms(self, place: int) -> ClueTerms:
        """The true values of the clue at this place, before any `off_by`, and what else it claims."""
        if place not in self._terms:
            self._terms[place] = self._built(place, {})
        return self._terms[place]

    def depends_on(self, place: int) -> Sequence[int]:
        """Every square that can change what the clue at this place may show, in reading order."""
        if place not in self._scopes:
            values, holds = self.terms(place)
            terms = [*values, holds]
            if self._spec.fits:
                any_number = apply(part_of, values[0], 0) if self._spec.shows_lists else values[0]
                terms += [self._fits_at(place, {})(shown, any_number) for shown in self._candidates(0)]
                terms += [claim for term in terms for claim in self._taken_for_granted(term)]
            variables = {variable for term in terms for variable in variables_in(term)}
            self._scopes[place] = sorted(variable for variable in variables if not is_option(variable))
        return self._scopes[place]

    def claim(self, place: int, shown: Number) -> Term:
        """All that a clue says about the mines and the unknowns. Raises InputError if it cannot show such a thing."""
        if self._geometry.unknowns is None and not self._spec.fits:
            return self._claim(place, shown, {})
        if (place, shown) not in self._claims:
            claim = self._claim(place, shown, {})
            self._claims[place, shown] = joined(both, [*self._taken_for_granted(claim), claim])
        return self._claims[place, shown]

    def unknown_of(self, place: int, shown: Number) -> Unknown | None:
        """The unknown on which a clue's meaning depends; None unless there is just one, and it is no further mine."""
        if self._geometry.unknowns is None:
            return None
        unknowns = self._unknowns_in(self.claim(place, shown))
        if len(unknowns) != 1 or unknowns[0].spec.in_total:
            return None
        return unknowns[0]

    def claim_given(self, place: int, shown: Number, option: int, is_true: bool) -> Term:
        """What a clue says once its unknown is settled, by this option being true or, if it is the only one, false."""
        assert self._geometry.unknowns is not None
        unknown, value = self._geometry.unknowns.options[option]
        return self._claim(place, shown, {unknown: value if is_true else None})

    def fits(self, place: int, shown: Number, mines: Container[int]) -> bool:
        """Whether the clue at this place may show this number in the layout with these mines."""
        return bool(value_for(self.claim(place, shown), mines))

    def true_value(self, place: int, mines: Container[int]) -> Number:
        """The first of the clue's true values in the layout with these mines."""
        value = value_for(self.terms(place).values[0], mines)
        return number_of(as_parts(value), self._reader.kind)

    def may_show(self, place: int, mines: Container[int]) -> list[Number]:
        """Every number that the clue may show in this layout; none if what its kind `holds` is false there."""
        values, holds = self.terms(place)
        if not value_for(holds, mines):
            return []
        spec = self._spec
        true_values = [as_parts(value_for(value, mines)) for value in values]
        if spec.fits:
            choices = {shown for parts in true_values for shown in self._fitting_lists(place, parts, mines)}
        else:
            choices = {shown for parts in true_values for shown in parts_to_show(parts, spec)}
        if not spec.symbols:
            return [number_of(parts, self._reader.kind) for parts in sorted(choices)]
        written = (parts for parts in sorted(choices) if all(0 <= part < len(spec.symbols) for part in parts))
        return list(map(self._reader.in_symbols, written))

    def _fitting_lists(self, place: int, parts: tuple[int, ...], mines: Container[int]) -> Iterator[tuple[int, ...]]:
        """Yields all that `fits` lets a clue show for these true parts, in the layout with these mines."""

        def may_show(true_number: int) -> list[int]:
            claims = self._claims_given_value(place, true_number)
            return [shown for shown, claim in claims.items() if value_for(claim, mines)]

        for erring in with_errors(parts, self._spec.off_by):
            yield from lists_shown(erring, may_show, self._spec)

    def _claims_given_value(self, place: int, true_number: int) -> dict[int, Term]:
        """For each number to try showing, what `fits` claims beyond this true one. Mostly that is just False."""
        if (place, true_number) not in self._given_value:
            fits = self._fits_at(place, {})
            claims = {shown: fits(shown, true_number) for shown in self._candidates(true_number)}
            self._given_value[place, true_number] = {
                shown: joined(both, [*self._taken_for_granted(claim), claim]) for shown, claim in claims.items()
            }
        return self._given_value[place, true_number]

    def _candidates(self, true_number: int) -> range:
        """What to try as a clue's number: the index of each symbol, or if it has none, the numbers near its value."""
        if self._spec.symbols:
            return range(len(self._spec.symbols))
        lowest = true_number - _FURTHEST_LIE
        if true_number >= 0:
            lowest = max(lowest, 0)
        return range(lowest, true_number + _FURTHEST_LIE + 1)

    def _unknowns_in(self, claim: Term) -> list[Unknown]:
        """The unknowns that a claim mentions, each once."""
        options = self._geometry.unknowns.options if self._geometry.unknowns else {}
        return list(dict.fromkeys(options[variable].unknown for variable in squares_in(claim) if variable in options))

    def _taken_for_granted(self, claim: Term) -> list[Term]:
        """The claims about a clue's unknowns that a player who reads it does not need to be candidates.

        They say that a letter stands for just one number, for example, or that a second mine needs a first.
        """
        unknowns = self._unknowns_in(claim)
        return [has_one_value(each) for each in unknowns if each.spec.in_total or not each.is_truth]

    def _claim(self, place: int, shown: Number, assumed: Assumed) -> Term:
        """The claim that one of a clue's true values may be shown so, and that what its kind `holds` is true."""
        spec = self._spec
        values, holds = self._built(place, assumed) if assumed else self.terms(place)
        parts = self._parts_meant(place, shown)
        if spec.fits:
            ways = self._ways_to_fit(place, parts, values, assumed)
        else:
            is_never_off = spec.off_by == (0,)
            if is_never_off and all(part is None or part >= 0 for part in parts):
                values = [_looking_for(value, parts) for value in values]
            shows = _Shows(parts, spec.off_by, spec.is_unordered)
            ways = [apply(shows, value) for value in values]
        return joined(both, [joined(either, ways), holds])

    def _ways_to_fit(
        self, place: int, parts: tuple[int | None, ...], values: list[Term], assumed: Assumed
    ) -> list[Term]:
        """The clue's `fits` as a claim, for each true value and each `off_by`. A clue that shows `?` always fits."""
        spec = self._spec
        fits = self._fits_at(place, assumed)
        shown = parts[0]
        ways: list[Term] = []
        for value, error in product(values, spec.off_by):
            if spec.shows_lists:
                erring = [apply(with_error_at, value, error, at) for at in range(len(parts))] if error else [value]
                ways += [list_fits(parts, each, fits, spec) for each in erring]
            elif shown is None:
                return [True]
            else:
                ways.append(fits(shown, apply(operator.add, value, error) if error else value))
        return ways

    def _fits_at(self, place: int, assumed: Assumed) -> Fits:
        """The clue's `fits` at this place, as a function of the number that is shown and the true one."""
        text = self._spec.fits
        assert text is not None
        viewpoint = self._viewpoint(place, assumed)
        return lambda shown, value: term_of(text, replace(viewpoint, names={"shown": shown, "value": value}))

    def _parts_meant(self, place: int, shown: Number) -> tuple[int | None, ...]:
        """The numbers that a clue shows, or its symbols' indices. Raises InputError if its kind cannot show that."""
        symbol = symbol_of(shown)
        symbols = self._spec.symbols
        if indices := self._spec.indices_of(symbols_of(shown)):
            return indices
        is_not_given = parts_of(shown) == (None,)
        if is_not_given or not (symbol or symbols):
            return parts_of(shown)
        shows = f"{self._geometry.name(place)} shows {quoted(parts_text(shown))}"
        if symbols:
            allowed = " ".join(f"({each})" for each in self._spec.symbols)
            raise InputError(f"{shows}, but such a clue is one of {allowed}")
        raise InputError(f"{shows}, which only a variant with letters or arrows allows, such as `rules: letters`")

    def _built(self, place: int, assumed: Assumed) -> ClueTerms:
        """The terms of the clue at this place, built afresh with some unknowns taken to have these values."""
        spec = self._spec
        viewpoint = self._viewpoint(place, assumed)
        values: list[Term]
        if spec.read == "sight":
            is_on_a_square = place < self._geometry.size
            rays = self._reader.rays(place) if is_on_a_square else [list(viewpoint.around)]
            own_square = 1 if is_on_a_square else 0
            values = [apply(operator.add, Sight.along(rays), own_square)]
        elif isinstance(spec.weight, str) and spec.read == "sum":
            values = [viewpoint.sum_of_mines(self._reader.formula_weights(place))]
        else:
            values = [term_of(text, viewpoint) for text in spec.value or [_READS[spec.read]]]
        if spec.unsigned:
            values = [apply(_unsigned, value) for value in values]
        holds = term_of(spec.holds, viewpoint) if spec.holds else True
        return ClueTerms(values, holds)

    def _viewpoint(self, place: int, assumed: Assumed) -> Viewpoint:
        """Where the expressions of the clue at this place are read from."""
        reader = self._reader
        if place < self._geometry.size:
            around = OrderedSet(tuple(reader.ring(place)), is_closed=True, has_order=self._geometry.has_rings)
        else:
            around = self._region_squares(place)
        return Viewpoint(self._geometry, reader.centre_of(place), around, self._spec.by, reader.weight, assumed=assumed)

    def _region_squares(self, place: int) -> OrderedSet:
        """A region's squares in order. A hole leaves a gap in a row or column, except on a tiling, which has none."""
        grid = self._geometry
        region = grid.region(place)
        if isinstance(grid, Grid) and grid.holes and not grid.outlines:
            lines = grid.lines("row") | grid.lines("column")
            if lines.get(region.name) == region.squares:
                return replace(line_named(grid, region.name), is_closed=False)
        return OrderedSet(region.squares)


@dataclass(frozen=True)
class _Shows:
    """Whether a true value may be shown as these parts."""

    parts: tuple[int | None, ...]
    off_by: tuple[int, ...]
    is_unordered: bool

    def __call__(self, value: Any) -> bool:
        """Whether this number, or list of numbers, comes to the clue's parts once one error is added."""
        if isinstance(value, int):
            return len(self.parts) == 1 and (self.parts[0] is None or self.parts[0] - value in self.off_by)
        candidates = with_errors(value, self.off_by)
        if self.parts == (None,):
            # An empty list shows as 0, but a ? stands for a number that is in the list.
            candidates = [parts for parts in candidates if parts != (0,)]
        return any(map(self._matches, candidates))

    def _matches(self, numbers: tuple[int, ...]) -> bool:
        """Whether these numbers are the clue's parts. A `?` matches any number."""
        if len(numbers) != len(self.parts):
            return False
        if self.is_unordered:
            return all(numbers.count(part) >= self.parts.count(part) for part in self.parts if part is not None)
        return all(part in (None, other) for part, other in zip(self.parts, numbers, strict=True))


def _looking_for(value: Term, parts: tuple[int | None, ...]) -> Term:
    """A measure of runs that tells only whether they are these `parts`; any other term as it is.

    A long line has far too many lists of runs to tell apart, and a clue cares only whether it has its own.
    """
    if isinstance(value, Runs) and value.gives == "runs" and not value.is_closed and None not in parts:
        return replace(value, wanted=parts)
    return value


def _unsigned(value: Any) -> Any:
    """A number, or each number of a list, without its sign."""
    return tuple(map(abs, value)) if isinstance(value, tuple) else abs(value)
