"""What the words of a variant's expressions mean at one place on a board."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import Unknown, UnknownValue, is_option
from cogsweeper.board.groups import GATHERINGS, Groups
from cogsweeper.board.items import Item, Items, gathered, item_at, ranked
from cogsweeper.board.lines import (
    NO_SQUARES,
    Line,
    column_at,
    lines_of,
    ring_round,
    row_at,
    shape_number,
    whole_board_set,
)
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import (
    Choice,
    Group,
    Nearest,
    Runs,
    Sight,
    Sum,
    Term,
    apply,
    both,
    chosen,
    either,
    is_fixed,
    is_true,
    joined,
    variables_in,
)
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.expressions import ARITHMETIC, OPERATORS, tree_of
from cogsweeper.rulebook.shapes import Offset, Shape, checked_offset
from cogsweeper.rulebook.unknowns import DIRECTIONS, whole_numbers
from cogsweeper.rulebook.vocabulary import called

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_Comprehension = ast.GeneratorExp | ast.ListComp


class _ValueNeededError(Exception):
    """Which squares are meant depends on this unknown, so the expression must be built for each of its values."""

    def __init__(self, unknown: Unknown) -> None:
        self.unknown = unknown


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
    names: Mapping[str, Any] = field(default_factory=dict)
    """The values of further names, such as those of the comprehensions that are under way."""
    assumed: Mapping[Unknown, UnknownValue | None] = field(default_factory=dict)
    """Unknowns that are taken to have these values. None is for one that does not exist, or is false."""

    def term(self, text: str) -> Term:
        """An expression that has passed `vocabulary.check`, as a term about particular squares.

        Raises InputError if it has no meaning here, and OverBudgetError if its comprehensions are too long.
        """
        try:
            return self._for_each_value(tree_of(text), limits.Budget(limits.COMPREHENSION_ITEMS))
        except ValueError as fault:
            raise InputError(f"in {quoted(text)}: {fault}") from None

    def _for_each_value(self, node: ast.expr, work: limits.Budget) -> Term:
        """The term, built once for each value of any unknown that decides which squares are meant."""
        try:
            return _as_term(_Builder(self, work).build(node))
        except _ValueNeededError as needed:
            unknown = needed.unknown
        cases: list[tuple[int | None, UnknownValue | None]] = list(unknown.options.items())
        if unknown.is_truth or unknown.needs_mine is not None:
            cases.append((None, None))
        term: Term | None = None
        for option, value in reversed(cases):
            work.spend()
            case = replace(self, assumed={**self.assumed, unknown: value})._for_each_value(node, work)
            term = case if term is None or option is None else apply(chosen, is_true(option), case, term)
        assert term is not None
        return term


def with_extra_mines(geometry: Geometry, weights: Mapping[int, int]) -> dict[int, int]:
    """These weights of squares, and the same weight for each further mine that the rules allow on one of them."""
    extended = dict(weights)
    if geometry.unknowns:
        for square, weight in weights.items():
            extended |= dict.fromkeys(geometry.unknowns.extra_mines_at(square), weight)
    return extended


def _as_term(value: Any) -> Term:
    term: Term = value.as_term() if isinstance(value, Items) else value
    return term


@dataclass(frozen=True)
class _Builder:
    """Builds the value of each part of an expression: a term, a `Line` of squares, or a list of `Items`."""

    spot: Spot
    work: limits.Budget

    def build(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return self._named(node.id)
            case ast.Attribute():
                return self._from_square(node.value, node.attr, lambda there: there._built_in_name(node.attr))
            case ast.Tuple() | ast.List():
                return Items([Item(self._term(item)) for item in node.elts])
            case ast.GeneratorExp() | ast.ListComp():
                return self._comprehension(node)
            case ast.Subscript():
                return self._indexed(self.build(node.value), self._term(node.slice))
            case ast.UnaryOp():
                return apply(operator.not_ if isinstance(node.op, ast.Not) else operator.neg, self.build(node.operand))
            case ast.BoolOp():
                return joined(both if isinstance(node.op, ast.And) else either, list(map(self.build, node.values)))
            case ast.BinOp():
                return apply(OPERATORS[type(node.op)], self.build(node.left), self.build(node.right))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._choice(node)
        assert isinstance(node, ast.Call)
        name = called(node)
        arguments = [self.build(argument) for argument in node.args]
        if isinstance(node.func, ast.Attribute):
            return self._from_square(node.func.value, name, lambda there: there._called(name, arguments))
        return self._called(name, arguments)

    def _term(self, node: ast.expr) -> Any:
        return _as_term(self.build(node))

    @property
    def _grid(self) -> Grid:
        return self.spot.geometry.grid("an expression about rows, columns or directions")

    def _fixed(self, value: Any, what: str) -> Any:
        """A value that must be known before the mines are. `what` names it, for the message if it is not."""
        if is_fixed(value):
            return value
        unknowns = self.spot.geometry.unknowns
        variables = variables_in(value)
        if unknowns is None or not all(map(is_option, variables)):
            raise ValueError(f"{what} cannot depend on the mines")
        raise _ValueNeededError(unknowns.options[variables[0]].unknown)

    def _comparison(self, node: ast.Compare) -> Term:
        sides = [self._term(side) for side in (node.left, *node.comparators)]
        sides = [side.members if isinstance(side, Line) else side for side in sides]
        links = zip(node.ops, sides, sides[1:], strict=False)
        return joined(both, [apply(OPERATORS[type(sign)], left, right) for sign, left, right in links])

    def _choice(self, node: ast.IfExp) -> Any:
        test = self.build(node.test)
        if is_fixed(test):
            return self.build(node.body if test else node.orelse)
        then = self.build(node.body)
        if _holds_squares(then):
            self._fixed(test, "which squares are meant")
        return apply(chosen, test, _as_term(then), self._term(node.orelse))

    def _from_square(self, square: ast.expr, name: str, read: Callable[["_Builder"], Any]) -> Any:
        """What `read` gives at the first square of a set. Where the set is empty, a number is 0 and a set is empty."""
        centre = self.build(square).first
        if centre is None:
            return 0 if name in ("x", "y", "nearest") else NO_SQUARES
        return read(replace(self, spot=replace(self.spot, centre=centre)))

    def _named(self, name: str) -> Any:
        if name in self.spot.names:
            return self.spot.names[name]
        unknowns = self.spot.geometry.unknowns
        if unknowns is None or name not in unknowns.specs:
            return self._built_in_name(name)
        owned = unknowns.by_owner[name]
        if None in owned:
            return self._unknown(owned[None])
        return Items([Item(self._unknown(unknown), self._exists(unknown)) for unknown in owned.values()])

    def _built_in_name(self, name: str) -> Any:
        spot = self.spot
        match name:
            case "true" | "false":
                return name == "true"
            case "here":
                return Line((spot.centre,))
            case "around" | "line" | "window":
                return spot.around
            case "king" | "sides" | "corners" | "block":
                return ring_round(spot.geometry, spot.centre, name)
            case "board" | "edge" | "odd" | "even":
                return whole_board_set(spot.geometry, name)
            case "up" | "down" | "left" | "right":
                return self._place("ray", _DIRECTIONS[name])
        grid = spot.geometry.grid(f"`{name}` in an expression")
        x, y = grid.xy(spot.centre)
        match name:
            case "row":
                return row_at(grid, y)
            case "column":
                return column_at(grid, x)
            case "rows" | "columns" | "lines" | "diagonals":
                return Items([Item(line) for line in lines_of(grid, name)])
        return {"x": x, "y": y, "width": grid.width, "height": grid.height}[name]

    def _called(self, name: str, arguments: list[Any]) -> Any:
        first = arguments[0]
        unknowns = self.spot.geometry.unknowns
        if unknowns is not None and name in unknowns.specs:
            return self._unknown_of(name, first)
        if name in GATHERINGS and len(arguments) == 1:
            return self._gathered(name, first)
        if name in ARITHMETIC:
            return apply(ARITHMETIC[name].run or abs, *arguments)
        if name in ("at", "ray", "square", "row", "column", "range", "nearest"):
            numbers = [self._fixed(argument, f"the values given to {name}()") for argument in arguments]
            return whole_numbers(*numbers) if name == "range" else self._place(name, numbers)
        match name:
            case "size":
                return len(first)
            case "shape":
                return shape_number(
                    map(self._grid.xy, first.members) if isinstance(first, Line) else self._offsets(first)
                )
            case "placements":
                return Items([Item(Line(window)) for window in self.spot.geometry.placements(self._offsets(first))])
            case "union":
                return reduce(operator.or_, self._fixed_items(first), NO_SQUARES)
        return self._measured(name, arguments)

    def _place(self, name: str, numbers: Sequence[int]) -> Line | Nearest:
        """What one of the functions of coordinates gives."""
        grid = self.spot.geometry.grid(f"{name}() in an expression")
        centre = self.spot.centre
        match name:
            case "row":
                return row_at(grid, numbers[0])
            case "column":
                return column_at(grid, numbers[0])
            case "square":
                return Line((grid.at(*numbers),))
            case "nearest":
                return _nearest(grid, centre, numbers[0])
        dx, dy = self.spot.turn(*numbers)
        if name == "ray":
            return Line(tuple(grid.ray(centre, dx, dy)))
        x, y = grid.xy(centre)
        return Line((grid.at(x + dx, y + dy),))

    def _offsets(self, pairs: Any) -> tuple[Offset, ...]:
        offsets = self._fixed(_as_term(pairs), "a shape")
        return tuple(dict.fromkeys(checked_offset(offset, limits.BOARD_SIDE) for offset in offsets))

    def _measured(self, name: str, sets: list[Line]) -> Term:
        """What one of the functions of the mines gives for these sets of squares."""
        spot = self.spot
        squares = sets[0]
        seeds = tuple(sorted(squares.members))
        match name:
            case "mines":
                return Sum.of(with_extra_mines(spot.geometry, {square: spot.weight(square) for square in squares}))
            case "mine":
                return bool(seeds) and apply(operator.eq, Sum.of(dict.fromkeys(seeds, 1)), len(seeds))
            case "safe":
                return not seeds or apply(operator.eq, Sum.of(dict.fromkeys(seeds, 1)), 0)
            case "sight":
                return Sight.along([list(ray) for ray in sets])
            case "group" | "clearing":
                return Group(seeds, spot.geometry, spot.by, of_mines=name == "group")
            case "groups" | "clearings":
                return Groups(seeds, spot.geometry, spot.by, of_mines=name == "groups", gathering="sorted")
        if not squares.has_order:
            raise InputError("runs are read along a line or round a ring, but these squares have no such order")
        return Runs(squares.slots, squares.is_closed, name)  # type: ignore[arg-type]

    def _gathered(self, name: str, listed: Any) -> Any:
        """One of the functions over a list."""
        if isinstance(listed, Groups):
            return replace(listed, gathering=name)
        if isinstance(listed, Runs):
            # Their order does not matter to any of these, and forgetting it keeps the states of a long line few.
            listed = replace(listed, gives="sorted")
            return listed if name == "sorted" else apply(GATHERINGS[name], listed)
        if isinstance(listed, Line):
            return len(listed)
        if not isinstance(listed, Items):
            return apply(GATHERINGS[name], listed)
        if name == "sorted":
            return replace(listed, is_sorted=True)
        if name == "distinct":
            self.work.spend(len(listed.items) ** 2 // 2)
        return gathered(name, listed.items)

    def _indexed(self, listed: Any, index: Any) -> Any:
        """One item of a list, or one square of a set. Past either end, a number is 0 and a set is empty."""
        if _holds_squares(listed):
            sets = self._fixed_items(listed)
            return item_at(sets, self._fixed(index, "which squares are meant")) or NO_SQUARES
        if isinstance(listed, Items) and is_fixed(index):
            if listed.is_sorted:
                return ranked(listed.items, index)
            if listed.are_all_there:
                return item_at([item.value for item in listed.items], index)
        return apply(item_at, _as_term(listed), index)

    def _fixed_items(self, listed: Any) -> list[Any]:
        """The items of a list of sets, or the squares of a set, none of which may depend on the mines."""
        items = _items_of(listed)
        if items is None:
            raise ValueError("which squares are meant cannot depend on the mines")
        return [item.value for item in items if self._fixed(item.is_there, "which squares are meant")]

    def _comprehension(self, node: _Comprehension) -> Any:
        listed = self.build(node.generators[0].iter)
        if _items_of(listed) is not None:
            return Items(list(self._items(node, 0, listed, True)))
        # Not even the items are known before the mines are, so the rest is worked out for each as it turns up.
        if isinstance(listed, Groups) and listed.items_of is None:
            return replace(listed, items_of=_ItemsFor(self.spot, node))
        return apply(_ItemsFor(self.spot, node).over, _as_term(listed))

    def _items(self, node: _Comprehension, level: int, listed: Any, is_there: Term) -> Iterator[Item]:
        """The items that a comprehension gives from its `for` at this level, which goes through `listed`."""
        loop = node.generators[level]
        items = _items_of(listed)
        if items is None:
            raise ValueError("only the first `for` can go through runs, groups or a list that the mines decide")
        for item in items:
            self.work.spend()
            inner = replace(
                self, spot=replace(self.spot, names={**self.spot.names, ast.unparse(loop.target): item.value})
            )
            is_kept = joined(both, [is_there, item.is_there, *map(inner.build, loop.ifs)])
            if is_kept is False:
                continue
            if level + 1 < len(node.generators):
                yield from inner._items(node, level + 1, inner.build(node.generators[level + 1].iter), is_kept)
            else:
                yield Item(inner._term(node.elt), is_kept)

    def _unknown_of(self, name: str, owner: Any) -> Any:
        """The unknown of this name that belongs to a letter, or to a square, its line or its direction."""
        unknowns = self.spot.geometry.unknowns
        assert unknowns is not None
        spec = unknowns.specs[name]
        owned = unknowns.by_owner[name]
        key: int | Offset | None
        if spec.each == "letter":
            key = self._fixed(owner, f"the letter given to {name}()")
        elif owner.first is None:
            key = None
        elif spec.each in ("row", "column"):
            x, y = self._grid.xy(owner.first)
            key = y if spec.each == "row" else x
        elif spec.each == "direction":
            key = next((way for way in owned if isinstance(way, tuple) and self._place("at", way) == owner), None)
        else:
            key = owner.first
        if key in owned:
            return self._unknown(owned[key])
        return _absent_value(spec.values)

    def _unknown(self, unknown: Unknown) -> Any:
        """An unknown's value. A direction is given as the square that lies that way."""
        is_direction = unknown.spec.values == DIRECTIONS
        if unknown not in self.spot.assumed:
            if is_direction:
                raise _ValueNeededError(unknown)
            if unknown.is_truth:
                return is_true(next(iter(unknown.options)))
            numbers = tuple(value for value in unknown.options.values() if isinstance(value, int))
            return Choice(tuple(unknown.options), numbers, is_always_made=unknown.needs_mine is None)
        value = self.spot.assumed[unknown]
        if value is None:
            return _absent_value(unknown.spec.values)
        if not isinstance(value, tuple):
            return value
        x, y = self._grid.xy(self.spot.centre if unknown.square is None else unknown.square)
        return Line((self._grid.at(x + value[0], y + value[1]),))

    def _exists(self, unknown: Unknown) -> Term:
        """The condition under which an unknown that belongs to each mine, or each safe square, is there."""
        if unknown.needs_mine is None or unknown.square is None:
            return True
        exists: Term = apply(operator.eq, Sum.of({unknown.square: 1}), int(unknown.needs_mine))
        return exists


def _absent_value(values: object) -> Any:
    """What an unknown with these `values` gives where there is none: false, no square, or 0."""
    if values is None:
        return False
    return NO_SQUARES if values == DIRECTIONS else 0


def _items_of(listed: Any) -> Sequence[Item] | None:
    """The items of a list or the squares of a set, if they can be told apart before the mines are known."""
    if isinstance(listed, Items) and listed.is_sorted:
        listed = listed.as_term()
    if isinstance(listed, Items):
        return listed.items
    if isinstance(listed, Line):
        return [Item(square) for square in listed.squares()]
    return [Item(value) for value in listed] if isinstance(listed, tuple) else None


def _holds_squares(value: Any) -> bool:
    """Whether this is a set of squares, or a list of such sets."""
    if isinstance(value, Items):
        return any(isinstance(item.value, Line) for item in value.items)
    return isinstance(value, Line) or (isinstance(value, Groups) and value.items_of is None)


class _ItemsFor:
    """The rest of a comprehension whose first `for` goes through runs or groups, for one of those at a time."""

    def __init__(self, spot: Spot, node: _Comprehension) -> None:
        self._spot = spot
        self._node = node
        self._found: dict[Any, tuple[Any, ...]] = {}
        # One trial refuses what cannot be worked out at once, and not part-way through a search.
        source = node.generators[0].iter
        if isinstance(source, ast.Call) and called(source) in ("groups", "clearings"):
            self._worked_out(frozenset([spot.centre]))
        elif isinstance(source, ast.Call):
            self._worked_out(1)

    def __call__(self, member: frozenset[int] | int) -> tuple[Any, ...]:
        if member not in self._found:
            try:
                self._found[member] = self._worked_out(member)
            except (ValueError, _ValueNeededError):
                raise InputError(
                    f"{quoted(ast.unparse(self._node))} cannot be worked out for every run or group"
                ) from None
        return self._found[member]

    def _worked_out(self, member: frozenset[int] | int) -> tuple[Any, ...]:
        value = Line(tuple(sorted(member)), has_order=False) if isinstance(member, frozenset) else member
        builder = _Builder(self._spot, limits.Budget(limits.COMPREHENSION_ITEMS))
        what = "what is said of each run or group"
        items = builder._items(self._node, 0, Items([Item(value)]), True)
        kept = [builder._fixed(item.value, what) for item in items if builder._fixed(item.is_there, what)]
        return tuple(len(each) if isinstance(each, Line) else each for each in kept)

    def over(self, members: Sequence[int]) -> tuple[Any, ...]:
        return tuple(item for member in members for item in self(member))


def _nearest(grid: Grid, centre: int, rank: int) -> Nearest:
    """Distances are squared, which keeps them whole."""
    others = (square for square in grid.squares if square != centre)
    by_distance = sorted((grid.squared_distance(centre, square), square) for square in others)
    return Nearest(tuple(square for _, square in by_distance), tuple(far for far, _ in by_distance), rank)
