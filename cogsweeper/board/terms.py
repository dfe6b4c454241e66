"""An expression at one place on a board: measures of the mines on particular squares, and arithmetic on them."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from cogsweeper.board.geometry import Geometry, spread
from cogsweeper.rulebook.shapes import Shape

Slots = tuple[int | None, ...]
"""Squares in order. None stands for one that cannot hold a mine: off the board, or uncovered."""


@dataclass(frozen=True)
class Measure(ABC):
    squares: Slots

    @abstractmethod
    def value(self, mines: Container[int]) -> Any: ...


class RunningMeasure(Measure):
    """A measure taken by going through its squares once, keeping a little state."""

    start: Hashable = 0

    @abstractmethod
    def step(self, state: Any, index: int, mine: bool) -> Hashable: ...

    def result(self, state: Any) -> Any:
        return state

    def value(self, mines: Container[int]) -> Any:
        state = self.start
        for index, square in enumerate(self.squares):
            state = self.step(state, index, square is not None and square in mines)
        return self.result(state)


@dataclass(frozen=True)
class Sum(RunningMeasure):
    weights: tuple[int, ...]

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Sum":
        squares = tuple(sorted(square for square, weight in weights.items() if weight))
        return cls(squares, tuple(map(weights.__getitem__, squares)))

    def by_square(self) -> dict[int, int]:
        return {square: weight for square, weight in zip(self.squares, self.weights, strict=True) if square is not None}

    def step(self, state: int, index: int, mine: bool) -> int:
        return state + self.weights[index] if mine else state


_RunState = tuple[int | None, tuple[int, ...], int]
_ASTRAY = (-1,)


@dataclass(frozen=True)
class Runs(RunningMeasure):
    """The runs of mines along a line, or round a closed ring, where the last joins the first."""

    is_closed: bool
    gives: Literal["runs", "sorted", "run_count", "longest"]
    """No more is remembered than this needs, which keeps the states of a long line few."""
    wanted: tuple[int | None, ...] | None = None
    """If only these lengths matter, in this order, then all runs that depart from them are given as (-1,)."""
    start = (None, (), 0)

    def step(self, state: _RunState, index: int, mine: bool) -> _RunState:
        first, ended, current = state
        if ended == _ASTRAY:
            return None, ended, 0
        if mine:
            return first, ended, 1 if self.gives == "run_count" else current + 1
        if first is None and self.is_closed:
            return current, ended, 0
        return first, self._with(ended, current), 0

    def result(self, state: _RunState) -> Any:
        first, ended, current = state
        runs = ended if ended == _ASTRAY else self._with(ended, current + (first or 0))
        if self.gives == "run_count":
            return len(runs)
        return sum(runs) if self.gives == "longest" else runs

    def _with(self, ended: tuple[int, ...], length: int) -> tuple[int, ...]:
        if not length:
            return ended
        if self.wanted is not None and self.wanted[len(ended) : len(ended) + 1] != (length,):
            return _ASTRAY
        if self.gives == "longest":
            return (max((*ended, length)),)
        return tuple(sorted((*ended, length))) if self.gives == "sorted" else (*ended, length)


_SightState = tuple[int, bool, frozenset[int]]


@dataclass(frozen=True)
class Sight(RunningMeasure):
    """The safe squares before the first mine on each ray. One that two rays reach, as on a torus, counts once."""

    starts: tuple[int, ...]
    """Where in `squares` each ray begins."""
    twins: tuple[int | None, ...]
    """For a square that is listed more than once, where it is first listed."""
    start = (0, False, frozenset[int]())

    @classmethod
    def along(cls, rays: list[list[int]]) -> "Sight":
        squares: list[int] = []
        starts = []
        for ray in filter(None, rays):
            starts.append(len(squares))
            squares += ray
        is_simple = len(set(squares)) == len(squares)
        twins = (None if is_simple or squares.count(each) == 1 else squares.index(each) for each in squares)
        return cls(tuple(squares), tuple(starts), tuple(twins))

    def rays(self) -> list[Slots]:
        return [self.squares[start:end] for start, end in zip(self.starts, (*self.starts[1:], None), strict=False)]

    def step(self, state: _SightState, index: int, mine: bool) -> _SightState:
        seen, is_blocked, twins = state
        if mine or (is_blocked and index not in self.starts):
            return seen, True, twins
        twin = self.twins[index]
        if twin is None:
            return seen + 1, False, twins
        return seen, False, twins | {twin}

    def result(self, state: _SightState) -> int:
        return state[0] + len(state[2])


@dataclass(frozen=True)
class Nearest(RunningMeasure):
    """The distance that goes with the mine of some rank, 1 being the nearest; 0 if there are too few mines."""

    distances: tuple[int, ...]
    rank: int
    start = (0, 0)

    def step(self, state: tuple[int, int], index: int, mine: bool) -> tuple[int, int]:
        found = state[0] + 1
        if not mine or found > self.rank:
            return state
        return found, self.distances[index] if found == self.rank else 0

    def result(self, state: tuple[int, int]) -> int:
        return state[1]


@dataclass(frozen=True)
class Group(Measure):
    """The total size of the groups, of mines or of safe squares, that include any of `squares`."""

    geometry: Geometry
    by: Shape
    of_mines: bool

    def value(self, mines: Container[int]) -> int:
        def is_member(square: int) -> bool:
            return (square in mines) == self.of_mines

        seeds = [square for square in self.squares if square is not None and is_member(square)]
        return len(spread(seeds, self.geometry.links(self.by), is_member))


@dataclass(frozen=True)
class Apply:
    function: Callable[..., Any]
    arguments: tuple["Term", ...]


Term: TypeAlias = Measure | Apply | int | tuple[int, ...]
_COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)


def is_fixed(term: object) -> bool:
    return not isinstance(term, Measure | Apply)


def apply(function: Callable[..., Any], *arguments: Any) -> Any:
    """A function of terms, worked out as far as it can be without knowing the mines. Sums stay sums."""
    if all(map(is_fixed, arguments)):
        return function(*arguments)
    match arguments:
        case (Sum() as first, Sum() as second) if function in (operator.add, operator.sub):
            weights = first.by_square()
            for square, weight in second.by_square().items():
                weights[square] = function(weights.get(square, 0), weight)
            return Sum.of(weights)
        case (Sum() as first, Sum() as second) if function in _COMPARISONS:
            return apply(function, apply(operator.sub, first, second), 0)
        case (Sum() as total, int() as times) | (int() as times, Sum() as total) if function is operator.mul:
            if abs(times) <= 100 and all(abs(weight) <= 100 for weight in total.weights):
                return Sum.of({square: weight * times for square, weight in total.by_square().items()})
    return Apply(function, arguments)


def both(*claims: bool) -> bool:
    return all(claims)


def either(*claims: bool) -> bool:
    return any(claims)


def joined(joiner: Callable[..., bool], claims: list[Term]) -> Term:
    """`both` or `either` of some claims, less those that are settled or repeated."""
    neutral, open_claims = joiner(), list[Term]()
    for claim in claims:
        if isinstance(claim, Apply) and claim.function is joiner:
            open_claims += claim.arguments
        elif not is_fixed(claim):
            open_claims.append(claim)
        elif bool(claim) != neutral:
            return not neutral
    distinct = tuple(dict.fromkeys(open_claims) if len(open_claims) > 1 else open_claims)
    if len(distinct) > 1:
        return Apply(joiner, distinct)
    return distinct[0] if distinct else neutral


def evaluated(term: Term, value_of: Callable[[Measure], Any]) -> Any:
    if isinstance(term, Apply):
        return term.function(*[evaluated(argument, value_of) for argument in term.arguments])
    return value_of(term) if isinstance(term, Measure) else term


def value_for(term: Term, mines: Container[int]) -> Any:
    return evaluated(term, lambda measure: measure.value(mines))


def values_allowed(claim: Term, values: range | tuple[Any, ...]) -> list[Any]:
    """For a claim about a single measure: those of these values for which it holds."""
    return _values_allowed(_anywhere(claim), values)


def _anywhere(term: Term) -> Term:
    if isinstance(term, Apply):
        return Apply(term.function, tuple(map(_anywhere, term.arguments)))
    return Sum((), ()) if isinstance(term, Measure) else term


@lru_cache(maxsize=1024)
def _values_allowed(claim: Term, values: Iterable[Any]) -> list[Any]:
    def holds_at(value: Any) -> bool:
        return bool(evaluated(claim, lambda _: value))

    return list(filter(holds_at, values))


def measures_in(term: Term) -> Iterator[Measure]:
    if isinstance(term, Apply):
        for argument in term.arguments:
            yield from measures_in(argument)
    elif isinstance(term, Measure):
        yield term


def squares_in(term: Term) -> list[int]:
    """In the order in which they are first met."""
    slots = dict.fromkeys(square for measure in measures_in(term) for square in measure.squares)
    return [square for square in slots if square is not None]


def renumbered(term: Term, numbers: Mapping[int | None, int]) -> Term:
    """The same term on other squares. Those that are left out can hold no mine."""
    if isinstance(term, Apply):
        return Apply(term.function, tuple(renumbered(argument, numbers) for argument in term.arguments))
    return replace(term, squares=tuple(map(numbers.get, term.squares))) if isinstance(term, Measure) else term
