"""What the words of a variant's expressions mean at one place on a board."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import (
    Group,
    Nearest,
    Runs,
    Sight,
    Slots,
    Sum,
    Term,
    apply,
    both,
    either,
    is_fixed,
    joined,
)
from cogsweeper.errors import InputError
from cogsweeper.rulebook.expressions import OPERATORS, tree_of
from cogsweeper.rulebook.shapes import Offset, Shape
from cogsweeper.rulebook.vocabulary import ON_BOARD

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class Line:
    """A set of squares that keeps its order, so that runs can be read along it. What is taken out leaves a gap."""

    slots: Slots
    is_closed: bool = False
    has_order: bool = True

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self)

    def __iter__(self) -> Iterator[int]:
        return (square for square in self.slots if square is not None)

    def __len__(self) -> int:
        return len(self.members)

    def __and__(self, other: "Line") -> "Line":
        ordered, sieve = (self, other) if self.has_order else (other, self)
        return ordered.keeping(sieve.members.__contains__)

    def __sub__(self, other: "Line") -> "Line":
        return self.keeping(lambda square: square not in other.members)

    def __or__(self, other: "Line") -> "Line":
        return Line((*self.slots, *(square for square in other.slots if square not in self.members)))

    def keeping(self, wanted: Callable[[int], bool]) -> "Line":
        kept = (square if square is not None and wanted(square) else None for square in self.slots)
        return replace(self, slots=tuple(kept))


def ring_round(geometry: Geometry, square: int, shape: Shape) -> Line:
    return Line(geometry.ring(square, shape), is_closed=True, has_order=geometry.has_rings)


@lru_cache(maxsize=32)
def _whole_board_set(geometry: Geometry, name: str) -> Line:
    squares: Iterable[int] = geometry.squares
    if name == "edge":
        squares = filter(geometry.grid("the edge").is_edge, squares)
    elif name != "board":
        is_odd = geometry.grid(f"the set `{name}`").is_odd
        squares = [square for square in squares if is_odd(square) == (name == "odd")]
    return Line(tuple(squares), has_order=False)


def _as_list(*items: int) -> tuple[int, ...]:
    return items


def _chosen(test: bool, then: Any, otherwise: Any) -> Any:
    return then if test else otherwise


@dataclass(frozen=True)
class Spot:
    """The place of one clue, or of one placement of a rule."""

    geometry: Geometry
    centre: int
    around: Line
    by: Shape = "sides"
    weight: Callable[[int], int] = lambda _: 1
    """What a mine on a square adds to `mines()`."""
    turn: Callable[[int, int], Offset] = SYMMETRIES[0]

    def term(self, text: str) -> Term:
        term: Term = self._build(tree_of(text))
        return term

    def _build(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return self.named(node.id)
            case ast.Tuple() | ast.List():
                return apply(_as_list, *map(self._build, node.elts))
            case ast.UnaryOp():
                return apply(operator.not_ if isinstance(node.op, ast.Not) else operator.neg, self._build(node.operand))
            case ast.BoolOp():
                return joined(both if isinstance(node.op, ast.And) else either, list(map(self._build, node.values)))
            case ast.BinOp():
                return apply(OPERATORS[type(node.op)], self._build(node.left), self._build(node.right))
            case ast.Compare():
                sides = [self._build(side) for side in (node.left, *node.comparators)]
                sides = [side.members if isinstance(side, Line) else side for side in sides]
                links = zip(node.ops, sides, sides[1:], strict=False)
                return joined(both, [apply(OPERATORS[type(sign)], left, right) for sign, left, right in links])
            case ast.IfExp():
                test, then, otherwise = map(self._build, (node.test, node.body, node.orelse))
                return _chosen(test, then, otherwise) if is_fixed(test) else apply(_chosen, test, then, otherwise)
        assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return self._called(node.func.id, [self._build(argument) for argument in node.args])

    def named(self, name: str) -> Any:
        match name:
            case "true" | "false":
                return name == "true"
            case "here":
                return Line((self.centre,))
            case "around" | "line" | "window":
                return self.around
            case "king" | "sides" | "corners" | "block":
                return ring_round(self.geometry, self.centre, name)
            case "board" | "edge" | "odd" | "even":
                return _whole_board_set(self.geometry, name)
            case "up" | "down" | "left" | "right":
                return self._called("ray", list(_DIRECTIONS[name]))
        grid = self.geometry.grid(f"`{name}` in an expression")
        x, y = grid.xy(self.centre)
        if name == "row":
            return Line(tuple(grid.at(other, y) for other in range(grid.width)), grid.wrap in (True, "across"))
        if name == "column":
            return Line(tuple(grid.at(x, other) for other in range(grid.height)), grid.wrap in (True, "down"))
        return {"x": x, "y": y, "width": grid.width, "height": grid.height}[name]

    def _called(self, name: str, arguments: list[Any]) -> Any:
        first = arguments[0]
        if run := ON_BOARD.functions[name].run:
            if name in ("sorted", "distinct", "length") and isinstance(first, Runs):
                return (
                    replace(first, gives="sorted") if name == "sorted" else apply(run, replace(first, gives="sorted"))
                )
            return apply(run, *arguments)
        match name:
            case "mines":
                return Sum.of({square: self.weight(square) for square in first})
            case "runs" | "run_count" | "longest":
                if not first.has_order:
                    raise InputError("runs are read along a line or round a ring, but these squares have no such order")
                return Runs(first.slots, first.is_closed, name)
            case "sight":
                return Sight.along([list(ray) for ray in arguments])
            case "group" | "clearing":
                return Group(tuple(sorted(first.members)), self.geometry, self.by, of_mines=name == "group")
        grid = self.geometry.grid(f"{name}() in an expression")
        if name == "nearest":
            return _nearest(grid, self.centre, grid.squares, first)
        (x, y), (dx, dy) = grid.xy(self.centre), self.turn(*arguments)
        return Line((grid.at(x + dx, y + dy),) if name == "at" else tuple(grid.ray(self.centre, dx, dy)))


def _nearest(grid: Grid, centre: int, squares: Iterable[int], rank: int) -> Nearest:
    """Distances are squared, which keeps them whole."""
    by_distance = sorted((grid.squared_distance(centre, square), square) for square in squares if square != centre)
    return Nearest(tuple(square for _, square in by_distance), tuple(far for far, _ in by_distance), rank)
