"""Measures: the values that an expression can read off the mines, such as their sum or their runs along a line."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from cogsweeper.board.geometry import Geometry, spread
from cogsweeper.rulebook.shapes import Shape

HEAVIEST_WEIGHT = 100
"""The most that a mine is multiplied by within a `Sum`. A sum's values are held as a bit set, so must stay small."""
_MOST_STATES = 5_000  # Past this, it is quicker to allow any value than to list them.

Slots = tuple[int | None, ...]
"""Squares in order. None stands for one that cannot hold a mine: off the board, or uncovered."""
Possible = Collection[Any] | None
"""Values among which the true one lies. None stands for any value at all."""


@dataclass(frozen=True)
class Measure:  # It is no ABC, since `isinstance` is several times slower on one, and terms are full of that test.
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
        """The values that some filling of the unknown squares gives; None if they are too many to list."""
        states = {self.start}
        for index, square in enumerate(self.squares):
            mine = False if square is None else known.get(square)
            ways = (False, True) if mine is None else (mine,)
            states = {self.step(state, index, way) for state in states for way in ways}
            if len(states) > _MOST_STATES:
                return None
        return set(map(self.result, states))

    def value(self, mines: Container[int]) -> Any:
        """Its value in a whole layout, found by reading each of its squares in turn."""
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
        """The sum with these weights, by square. Squares that weigh nothing are left out."""
        squares = tuple(sorted(square for square, weight in weights.items() if weight))
        return cls(squares, tuple(map(weights.__getitem__, squares)))

    def by_square(self) -> dict[int, int]:
        """The weight of each of its squares that can hold a mine."""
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
_UNWANTED = (-1,)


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
        """The state after one more square. A mine lengthens the present run, and a safe square ends it."""
        first, ended, current = state
        if ended == _UNWANTED:
            return None, ended, 0
        if mine:
            length = 1 if self.gives == "run_count" else current + 1
            return first, ended, length
        if first is None and self.is_closed:
            return current, ended, 0
        return first, self._with_run(ended, current), 0

    def result(self, state: _RunState) -> Any:
        """What this measure `gives`, once the last run is ended. On a ring, that run joins the first."""
        first, runs, current = state
        if runs != _UNWANTED:
            runs = self._with_run(runs, current + (first or 0))
        if self.gives == "run_count":
            return len(runs)
        if self.gives == "longest":
            return sum(runs)  # Only the longest was kept.
        return runs

    def _with_run(self, ended: tuple[int, ...], length: int) -> tuple[int, ...]:
        """The runs that have `ended` and one more of this length, keeping only as much as `gives` needs."""
        if not length:
            return ended
        if self.wanted is not None and self.wanted[len(ended) : len(ended) + 1] != (length,):
            return _UNWANTED
        if self.gives == "longest":
            return (max((*ended, length)),)
        return tuple(sorted((*ended, length))) if self.gives == "sorted" else (*ended, length)


_SightState = tuple[int, bool, frozenset[int]]
"""How many squares were seen that are on one ray only; whether this ray has met a mine; and the other squares seen."""


@dataclass(frozen=True)
class Sight(RunningMeasure):
    """The safe squares before the first mine on each ray. One that two rays reach, as on a torus, counts once."""

    starts: tuple[int, ...]
    """Where in `squares` each ray begins."""
    repeats: tuple[int | None, ...]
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
        times_listed = Counter(squares)
        repeats = (None if times_listed[square] == 1 else squares.index(square) for square in squares)
        return cls(tuple(squares), tuple(starts), tuple(repeats))

    def rays(self) -> list[Slots]:
        """The squares of each ray, nearest first."""
        return [self.squares[start:end] for start, end in zip(self.starts, (*self.starts[1:], None), strict=False)]

    def step(self, state: _SightState, index: int, mine: bool) -> _SightState:
        """The state after one more square, which is seen if neither it nor a nearer one on its ray is a mine."""
        seen, is_blocked, repeats = state
        if mine or (is_blocked and index not in self.starts):
            return seen, True, repeats
        repeat = self.repeats[index]
        if repeat is None:
            return seen + 1, False, repeats
        return seen, False, repeats | {repeat}

    def result(self, state: _SightState) -> int:
        seen, _, repeats = state
        return seen + len(repeats)


@dataclass(frozen=True)
class Nearest(RunningMeasure):
    """The distance that goes with the mine of some rank, 1 being the nearest; 0 if there are too few mines."""

    distances: tuple[int, ...]
    rank: int
    start = (0, 0)

    def step(self, state: tuple[int, int], index: int, mine: bool) -> tuple[int, int]:
        """The state is how many mines were found, up to `rank`, and the distance of the one of that rank or else 0."""
        found, _ = state
        if not mine or found >= self.rank:
            return state
        is_the_one = found + 1 == self.rank
        return found + 1, self.distances[index] if is_the_one else 0

    def result(self, state: tuple[int, int]) -> int:
        _, distance = state
        return distance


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
    """How many squares those groups have between them."""

    def value(self, mines: Container[int]) -> int:
        return self._size(lambda square: (square in mines) == self.of_mines)

    def possible(self, known: Mapping[int, bool]) -> Possible:
        """The sizes from that with no unknown square in the groups, to that with every one that can join them."""
        least = self._size(lambda square: known.get(square) == self.of_mines)
        most = self._size(lambda square: known.get(square, self.of_mines) == self.of_mines)
        return range(least, most + 1)

    def _size(self, is_member: Callable[[int], bool]) -> int:
        """How many members are among the seeds, or are joined to a seed through other members."""
        return len(spread(filter(is_member, self.seeds), self.geometry.links(self.by), is_member))
