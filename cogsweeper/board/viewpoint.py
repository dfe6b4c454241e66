"""The place from which an expression is read, and the squares and measures that its words stand for there."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import Unknown, UnknownValue
from cogsweeper.board.groups import Groups
from cogsweeper.board.items import Item, Items
from cogsweeper.board.measures import Group, Nearest, Runs, Sight, Sum
from cogsweeper.board.ordered_sets import OrderedSet, column_at, lines_of, ring_round, row_at, whole_board_set
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import Term, apply
from cogsweeper.errors import InputError
from cogsweeper.rulebook.shapes import Offset, Shape

Assumed = Mapping[Unknown, UnknownValue | None]
"""Unknowns that are taken to have these values. None is for one that does not exist, or is false."""
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class Viewpoint:
    """The place of one clue, or of one placement of a rule."""

    geometry: Geometry
    centre: int
    """The square that is `here`."""
    around: OrderedSet
    """The squares that the clue looks at, or that the placement covers."""
    by: Shape = "sides"
    """What joins the squares of a group."""
    weight: Callable[[int], int] = lambda _: 1
    """What a mine on a square adds to `mines()`."""
    turn: Callable[[int, int], Offset] = SYMMETRIES[0]
    """The turn or mirror image that is applied to every direction."""
    names: Mapping[str, Any] = field(default_factory=dict)
    """The values of further names, such as those of the comprehensions that are under way."""
    assumed: Assumed = field(default_factory=dict)

    @property
    def grid(self) -> Grid:
        """The board, which must have rows and columns. Raises InputError if it is a graph."""
        return self.geometry.grid("an expression about rows, columns or directions")

    def named(self, name: str) -> Any:
        """What a built-in name, such as `row` or `width`, stands for here. None of them depends on the mines."""
        match name:
            case "true" | "false":
                return name == "true"
            case "here":
                return OrderedSet((self.centre,))
            case "around" | "line" | "window":
                return self.around
            case "king" | "sides" | "corners" | "block":
                return ring_round(self.geometry, self.centre, name)
            case "board" | "edge" | "odd" | "even":
                return whole_board_set(self.geometry, name)
            case "up" | "down" | "left" | "right":
                return self.squares_at("ray", _DIRECTIONS[name])
        grid = self.geometry.grid(f"`{name}` in an expression")
        x, y = grid.xy(self.centre)
        match name:
            case "row":
                return row_at(grid, y)
            case "column":
                return column_at(grid, x)
            case "rows" | "columns" | "lines" | "diagonals":
                return Items([Item(line) for line in lines_of(grid, name)])
        return {"x": x, "y": y, "width": grid.width, "height": grid.height}[name]

    def squares_at(self, function: str, numbers: Sequence[int]) -> OrderedSet:
        """The squares that `row()`, `column()`, `square()`, `at()` or `ray()` picks for these coordinates."""
        grid = self.geometry.grid(f"{function}() in an expression")
        match function:
            case "row":
                return row_at(grid, numbers[0])
            case "column":
                return column_at(grid, numbers[0])
            case "square":
                return OrderedSet((grid.at(*numbers),))
        dx, dy = self.turn(*numbers)
        if function == "ray":
            return OrderedSet(tuple(grid.ray(self.centre, dx, dy)))
        x, y = grid.xy(self.centre)
        return OrderedSet((grid.at(x + dx, y + dy),))

    def nearest(self, rank: int) -> Nearest:
        """The measure of how far it is to the mine of this rank, 1 being the nearest. Distances are squared."""
        grid = self.geometry.grid("nearest() in an expression")
        others = (square for square in grid.squares if square != self.centre)
        by_distance = sorted((grid.squared_distance(self.centre, square), square) for square in others)
        squares = tuple(square for _, square in by_distance)
        distances = tuple(distance for distance, _ in by_distance)
        return Nearest(squares, distances, rank)

    def measured(self, function: str, sets: Sequence[OrderedSet]) -> Term:
        """The term for a function of the mines, such as `mines()` or `runs()`, on these sets of squares."""
        first_set = sets[0]
        squares = tuple(sorted(first_set.members))
        match function:
            case "mines":
                return self.sum_of_mines({square: self.weight(square) for square in first_set})
            case "mine":
                return _have_mines(squares, len(squares)) if squares else False
            case "safe":
                return _have_mines(squares, 0) if squares else True
            case "sight":
                return Sight.along([list(ray) for ray in sets])
            case "group" | "clearing":
                return Group(squares, self.geometry, self.by, of_mines=function == "group")
            case "groups" | "clearings":
                return Groups(squares, self.geometry, self.by, of_mines=function == "groups", aggregate="sorted")
        if not first_set.has_order:
            raise InputError("runs are read along a line or round a ring, but these squares have no such order")
        return Runs(first_set.slots, first_set.is_closed, function)  # type: ignore[arg-type]

    def sum_of_mines(self, weights: Mapping[int, int]) -> Sum:
        """The sum of the mines by these weights. A further mine that the rules allow on a square weighs the same."""
        all_weights = dict(weights)
        if unknowns := self.geometry.unknowns:
            for square, weight in weights.items():
                all_weights |= dict.fromkeys(unknowns.extra_mines_at(square), weight)
        return Sum.of(all_weights)


def _have_mines(squares: Sequence[int], mined: int) -> Term:
    """The claim that just so many of these squares are mined."""
    claim: Term = apply(operator.eq, Sum.of(dict.fromkeys(squares, 1)), mined)
    return claim
