"""An expression at one place on a board: measures of the mines on particular squares, and arithmetic on them."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any, Literal, TypeAlias

from cogsweeper.board.geometry import Geometry, spread
from cogsweeper.rulebook.shapes import Shape

_MOST_STATES = 5_000  # Past this, it is quicker to allow any value than to list them.
_HEAVIEST = 100  # A sum's values are held as a bit set, so its weights must stay small.

Slots = tuple[int | None, ...]
"""Squares in order. None stands for one that cannot hold a mine: off the board, or uncovered."""
Possible = Collection[Any] | None
"""Values among which the true one lies. None stands for any value at all."""


@dataclass(frozen=True)
class Measure(ABC):
    """A value that is read off the mines. An option of an unknown is read as a square is: true is as a mine."""

    squares: Slots

    @property
    def depends_on(self) -> Iterable[int]:
        """Every square that can change its value."""
        return (square for square in self.squares if square is not None)

    @abstractmethod
    def value(self, mines: Container[int]) -> Any:
        """Its value in a whole layout."""

    @abstractmethod
    def possible(self, known: Mapping[int, bool]) -> Possible:
        """The values that it may have, given these squares. Once all are known, that is just its true value."""


class RunningMeasure(Measure):
    """A measure taken by going through its squares once, keeping a little state."""

    start: Hashable = 0

    @abstractmethod
    def step(self, state: Any, index: int, mine: bool) -> Hashable:
        """The state after the square at this index of `squares`."""

    def result(self, state: Any) -> Any:
        """The value that the last state stands for."""
        return state

    def possible(self, known: Mapping[int, bool]) -> Possible:
        states = {self.start}
        for index, square in enumerate(self.squares):
            mine = False if square is None else known.get(square)
            ways = (False, True) if mine is None else (mine,)
            states = {self.step(state, index, way) for state in states for way in ways}
            if len(states) > _MOST_STATES:
                return None
        return set(map(self.result, states))

    def value(self, mines: Container[int]) -> Any:
        state = self.start
        for index, square in enumerate(self.squares):
            state = self.step(state, index, square is not None and square in mines)
        return self.result(state)


@dataclass(frozen=True)
class Sum(RunningMeasure):
    """The mines on its squares, each counted by its weight."""

    weights: tuple[int, ...]

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Sum":
        squares = tuple(sorted(square for square, weight in weights.items() if weight))
        return cls(squares, tuple(map(weights.__getitem__, squares)))

    def by_square(self) -> dict[int, int]:
        return {square: weight for square, weight in zip(self.squares, self.weights, strict=True) if square is not None}

    def step(self, state: int, index: int, mine: bool) -> int:
        return state + self.weights[index] if mine else state


@dataclass(frozen=True)
class Choice(RunningMeasure):
    """The number that an unknown has. Its `squares` are its options, of which one is true; with none, it is 0."""

    values: tuple[int, ...]
    is_always_made: bool
    """Whether one option is true in every layout."""

    def step(self, state: int, index: int, mine: bool) -> int:
        return self.values[index] if mine else state


_RunState = tuple[int | None, tuple[int, ...], int]
"""On a ring, the length of the run that it began with; the runs that have ended; and the length of the present one."""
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
        """The sight along these rays, each of which lists its nearest square first."""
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
class GroupMeasure(Measure):
    """A measure of the groups, of mines or of safe squares, that include any of `squares`. Those may reach anywhere."""

    geometry: Geometry
    by: Shape
    of_mines: bool

    @property
    def seeds(self) -> list[int]:
        return [square for square in self.squares if square is not None]

    @property
    def depends_on(self) -> Iterable[int]:
        return self.geometry.squares


@dataclass(frozen=True)
class Group(GroupMeasure):
    """The total size of those groups."""

    def value(self, mines: Container[int]) -> int:
        return self._size(lambda square: (square in mines) == self.of_mines)

    def possible(self, known: Mapping[int, bool]) -> Possible:
        least = self._size(lambda square: known.get(square) == self.of_mines)
        most = self._size(lambda square: known.get(square, self.of_mines) == self.of_mines)
        return range(least, most + 1)

    def _size(self, is_member: Callable[[int], bool]) -> int:
        return len(spread(filter(is_member, self.seeds), self.geometry.links(self.by), is_member))


@dataclass(frozen=True, eq=False)
class Fold:
    """A function of any number of values, which may be combined two at a time and in any order."""

    combine: Callable[[Any, Any], Any]
    neutral: Any

    def __call__(self, *values: Any) -> Any:
        return reduce(self.combine, values, self.neutral)


both = Fold(operator.and_, True)
either = Fold(operator.or_, False)
every = Fold(operator.and_, True)
"""As `both`, for the items of a comprehension. A rule is split into one fact for each of those."""
total = Fold(operator.add, 0)


@dataclass(frozen=True)
class Apply:
    """A function of terms, of which at least one depends on the mines."""

    function: Callable[..., Any]
    arguments: tuple["Term", ...]


Term: TypeAlias = Measure | Apply | int | tuple[int, ...]
_COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)


def is_fixed(term: object) -> bool:
    """Whether it is a plain value, which the mines have no part in."""
    return not isinstance(term, Measure | Apply)


def is_true(option: int) -> Term:
    """The claim that this option of an unknown is true."""
    return Apply(operator.eq, (Sum.of({option: 1}), 1))


def chosen(test: bool, then: Any, otherwise: Any) -> Any:
    return then if test else otherwise


def apply(function: Callable[..., Any], *arguments: Any) -> Any:
    """A function of terms, worked out as far as it can be without knowing the mines. Sums stay sums."""
    if all(map(is_fixed, arguments)):
        return function(*arguments)
    match arguments:
        case (bool() as test, then, otherwise) if function is chosen:
            return chosen(test, then, otherwise)
        case (Choice() as choice, int() as number) if function is operator.eq and choice.is_always_made:
            options = dict(zip(choice.values, choice.depends_on, strict=True))
            return number in options and is_true(options[number])
        case (Sum() as first, Sum() as second) if function in (operator.add, operator.sub):
            weights = first.by_square()
            for square, weight in second.by_square().items():
                weights[square] = function(weights.get(square, 0), weight)
            return Sum.of(weights)
        case (Sum() as first, Sum() as second) if function in _COMPARISONS:
            return apply(function, apply(operator.sub, first, second), 0)
        case (Sum() as counted, int() as times) | (int() as times, Sum() as counted) if function is operator.mul:
            if abs(times) <= _HEAVIEST and all(abs(weight) <= _HEAVIEST for weight in counted.weights):
                return Sum.of({square: weight * times for square, weight in counted.by_square().items()})
    return Apply(function, arguments)


def joined(joiner: Fold, claims: list[Term]) -> Term:
    """`both`, `every` or `either` of some claims, less those that are settled or repeated."""
    neutral: bool = joiner.neutral
    open_claims: list[Term] = []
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
    """A term's value, given that of each of its measures."""
    if isinstance(term, Apply):
        return term.function(*[evaluated(argument, value_of) for argument in term.arguments])
    return value_of(term) if isinstance(term, Measure) else term


def value_for(term: Term, mines: Container[int]) -> Any:
    """A term's value in a whole layout."""
    return evaluated(term, lambda measure: measure.value(mines))


def values_allowed(claim: Term, values: range | tuple[Any, ...]) -> list[Any]:
    """For a claim about a single measure: those of these values for which it holds."""
    return _values_allowed(_anywhere(claim), values)


def _anywhere(term: Term) -> Term:
    """The term with its squares forgotten, so that like claims at all places share one entry of a cache."""
    if isinstance(term, Apply):
        return Apply(term.function, tuple(map(_anywhere, term.arguments)))
    return Sum((), ()) if isinstance(term, Measure) else term


@lru_cache(maxsize=1024)
def _values_allowed(claim: Term, values: Iterable[Any]) -> list[Any]:
    def holds_at(value: Any) -> bool:
        return bool(evaluated(claim, lambda _: value))

    return list(filter(holds_at, values))


def measures_in(term: Term) -> Iterator[Measure]:
    """Each measure in a term, as often as it occurs."""
    if isinstance(term, Apply):
        for argument in term.arguments:
            yield from measures_in(argument)
    elif isinstance(term, Measure):
        yield term


def squares_in(term: Term) -> list[int]:
    """The squares and options that its measures name, in the order in which they are first met."""
    slots = dict.fromkeys(square for measure in measures_in(term) for square in measure.squares)
    return [square for square in slots if square is not None]


def variables_in(term: Term) -> list[int]:
    """Every square and option that can change a term's value. For a group, that is more than it names."""
    return list(dict.fromkeys(variable for measure in measures_in(term) for variable in measure.depends_on))


def has_groups(term: Term) -> bool:
    return any(isinstance(measure, GroupMeasure) for measure in measures_in(term))


def items_claimed(claim: Term) -> list[Term]:
    """A claim as the separate claims of its `all(...)`, and of whatever is joined to that by `and`; else by itself."""
    if not isinstance(claim, Apply) or claim.function not in (both, every):
        return [claim]
    items = [item for argument in claim.arguments for item in items_claimed(argument)]
    return items if claim.function is every or len(items) > len(claim.arguments) else [claim]


def renumbered(term: Term, numbers: Mapping[int | None, int]) -> Term:
    """The same term on other squares. Those that are left out can hold no mine."""
    if isinstance(term, Apply):
        return Apply(term.function, tuple(renumbered(argument, numbers) for argument in term.arguments))
    return replace(term, squares=tuple(map(numbers.get, term.squares))) if isinstance(term, Measure) else term
