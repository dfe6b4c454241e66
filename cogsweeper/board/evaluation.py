"""From the text of a variant's expression to a term about particular squares."""

import ast
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import Unknowns
from cogsweeper.board.groups import AGGREGATES, Groups
from cogsweeper.board.items import Item, Items, aggregated, as_term, indexed, item_at, separate_items
from cogsweeper.board.ordered_sets import NO_SQUARES, OrderedSet, shape_number
from cogsweeper.board.terms import Term, apply, both, either, if_else, is_fixed, joined, option_is_true
from cogsweeper.board.unknown_terms import ValueNeededError, fixed_value, unknown_owned_by, unknowns_named
from cogsweeper.board.viewpoint import Viewpoint
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook import vocabulary
from cogsweeper.rulebook.expressions import ARITHMETIC, OPERATORS, Kind, called
from cogsweeper.rulebook.shapes import Offset, checked_offset
from cogsweeper.rulebook.unknowns import whole_numbers

_Comprehension = ast.GeneratorExp | ast.ListComp
_OF_COORDINATES = ("at", "ray", "square", "row", "column")
_WHICH_SQUARES = "which squares are meant"


def term_of(text: str, viewpoint: Viewpoint) -> Term:
    """An expression that has passed `vocabulary.check`, as a term about the squares that it means from this viewpoint.

    Raises InputError if it has no meaning there, and OverBudgetError if its comprehensions are too long.
    """
    try:
        tree, kinds = _typed_tree(text, viewpoint.geometry.unknowns)
        return _Builder(viewpoint, kinds, limits.Budget(limits.COMPREHENSION_ITEMS)).whole_term(tree)
    except ValueError as fault:
        raise InputError(f"in {quoted(text)}: {fault}") from None


@lru_cache(maxsize=256)
def _typed_tree(text: str, unknowns: Unknowns | None) -> vocabulary.TypedTree:
    return vocabulary.typed_tree(text, unknowns.specs if unknowns else {})


@dataclass(frozen=True)
class _Builder:
    """Builds the value of each part of an expression: a term, an `OrderedSet` of squares, or a list of `Items`."""

    viewpoint: Viewpoint
    kinds: Mapping[ast.expr, Kind]
    """The kind of value that each part of the expression has."""
    work: limits.Budget

    def whole_term(self, node: ast.expr) -> Term:
        """The term for a whole expression.

        If an unknown decides which squares are meant, it is built for each value of that, and picks among the results.
        """
        try:
            return self._term(node)
        except ValueNeededError as needed:
            unknown = needed.unknown

        def assuming(value: Any) -> Term:
            self.work.spend()
            return self._with(assumed={**self.viewpoint.assumed, unknown: value}).whole_term(node)

        options = list(unknown.options.items())
        may_have_none = unknown.is_truth or unknown.needs_mine is not None
        last_value = None if may_have_none else options.pop()[1]
        term = assuming(last_value)
        for option, value in reversed(options):
            term = apply(if_else, option_is_true(option), assuming(value), term)
        return term

    def build(self, node: ast.expr) -> Any:
        """The value of one part of the expression. Raises ValueNeededError if an unknown's value must be assumed."""
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return self._named(node.id)
            case ast.Attribute():
                there = self._moved_to(node.value)
                return self._empty_value(node) if there is None else there.viewpoint.named(node.attr)
            case ast.Tuple() | ast.List():
                return Items([Item(self._term(item)) for item in node.elts])
            case ast.GeneratorExp() | ast.ListComp():
                return self._comprehension(node)
            case ast.Subscript():
                return self._subscript(node)
            case ast.UnaryOp():
                function = operator.not_ if isinstance(node.op, ast.Not) else operator.neg
                return apply(function, self.build(node.operand))
            case ast.BoolOp():
                return joined(both if isinstance(node.op, ast.And) else either, map(self.build, node.values))
            case ast.BinOp():
                return apply(OPERATORS[type(node.op)], self.build(node.left), self.build(node.right))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._choice(node)
        assert isinstance(node, ast.Call)
        arguments = [self.build(argument) for argument in node.args]
        there = self._moved_to(node.func.value) if isinstance(node.func, ast.Attribute) else self
        return self._empty_value(node) if there is None else there._called(called(node), arguments)

    def _term(self, node: ast.expr) -> Term:
        """As `build`, but with a list of `Items` made into one term."""
        term: Term = as_term(self.build(node))
        return term

    def _with(self, **changes: Any) -> "_Builder":
        """The same builder with these fields of its viewpoint changed."""
        return _Builder(replace(self.viewpoint, **changes), self.kinds, self.work)

    def _moved_to(self, squares: ast.expr) -> "_Builder | None":
        """The builder whose centre is the first square of a set; None if the set is empty."""
        centre = self.build(squares).first
        return None if centre is None else self._with(centre=centre)

    def _empty_value(self, node: ast.expr) -> Any:
        """What a part gives where it has nothing to give, as past the end of a list: 0, or an empty set or list."""
        return {"set": NO_SQUARES, "list": ()}.get(self.kinds[node], 0)

    def _named(self, name: str) -> Any:
        """The value of a bare name: a comprehension's own, an unknown's, or a built-in one."""
        if name in self.viewpoint.names:
            return self.viewpoint.names[name]
        unknowns = self.viewpoint.geometry.unknowns
        if unknowns is not None and name in unknowns.specs:
            return unknowns_named(name, unknowns, self.viewpoint)
        return self.viewpoint.named(name)

    def _comparison(self, node: ast.Compare) -> Term:
        """The claim that each comparison in a chain such as `a < b <= c` holds."""
        operands: list[Any] = [self._term(operand) for operand in (node.left, *node.comparators)]
        operands = [each.members if isinstance(each, OrderedSet) else each for each in operands]
        links = zip(node.ops, operands, operands[1:], strict=False)
        return joined(both, [apply(OPERATORS[type(sign)], left, right) for sign, left, right in links])

    def _choice(self, node: ast.IfExp) -> Any:
        """The value of `a if test else b`. A choice between squares must be made before the mines are known."""
        test = self.build(node.test)
        if self.kinds[node] in ("set", "sets"):
            test = fixed_value(test, self.viewpoint, _WHICH_SQUARES)
        if is_fixed(test):
            return self.build(node.body if test else node.orelse)
        return apply(if_else, test, self._term(node.body), self._term(node.orelse))

    def _subscript(self, node: ast.Subscript) -> Any:
        """One item of a list, or one square of a set."""
        listed = self.build(node.value)
        index = self._term(node.slice)
        if self.kinds[node] != "set":
            return indexed(listed, index, self._empty_value(node))
        sets = self._fixed_sets(listed)
        return item_at(sets, fixed_value(index, self.viewpoint, _WHICH_SQUARES), NO_SQUARES)

    def _fixed_sets(self, listed: Any) -> list[OrderedSet]:
        """The items of a list of sets, or the squares of a set. Raises ValueError if the mines decide them."""
        items = separate_items(listed)
        if items is None:
            raise ValueError(f"{_WHICH_SQUARES} cannot depend on the mines")
        return [item.value for item in items if fixed_value(item.is_kept, self.viewpoint, _WHICH_SQUARES)]

    def _called(self, name: str, arguments: list[Any]) -> Any:
        """What the function or the unknown of this name gives for these arguments."""
        viewpoint = self.viewpoint
        first = arguments[0]
        unknowns = viewpoint.geometry.unknowns
        if unknowns is not None and name in unknowns.specs:
            return unknown_owned_by(first, name, unknowns, viewpoint)
        if name in AGGREGATES and len(arguments) == 1:
            if name == "distinct" and isinstance(first, Items):
                self.work.spend(len(first.items) ** 2 // 2)  # It compares every pair.
            return aggregated(name, first)
        if name in ARITHMETIC:
            return apply(ARITHMETIC[name].run or abs, *arguments)
        if name in _OF_COORDINATES:
            return viewpoint.squares_at(name, self._fixed_numbers(name, arguments))
        match name:
            case "range":
                return whole_numbers(*self._fixed_numbers(name, arguments))
            case "nearest":
                return viewpoint.nearest(*self._fixed_numbers(name, arguments))
            case "size":
                return len(first)
            case "shape" if isinstance(first, OrderedSet):
                return shape_number(map(viewpoint.grid.xy, first.members))
            case "shape":
                return shape_number(self._offsets(first))
            case "placements":
                windows = viewpoint.geometry.placements(self._offsets(first))
                return Items([Item(OrderedSet(window)) for window in windows])
            case "union":
                return reduce(operator.or_, self._fixed_sets(first), NO_SQUARES)
        return viewpoint.measured(name, arguments)

    def _fixed_numbers(self, function: str, arguments: list[Any]) -> list[int]:
        """The arguments of a function that needs them before the mines are known, as plain numbers."""
        return [fixed_value(argument, self.viewpoint, f"the values given to {function}()") for argument in arguments]

    def _offsets(self, pairs: Any) -> tuple[Offset, ...]:
        """A list of [dx, dy] pairs as distinct offsets. Raises ValueError if it is no such list."""
        offsets = fixed_value(as_term(pairs), self.viewpoint, "a shape")
        return tuple(dict.fromkeys(checked_offset(offset, limits.BOARD_SIDE) for offset in offsets))

    def _comprehension(self, node: _Comprehension) -> Any:
        """A comprehension's `Items`; or, if its first `for` goes through runs or groups, one term for its list."""
        listed = self.build(node.generators[0].iter)
        if separate_items(listed) is not None:
            return Items(list(self.items_from(node, 0, listed, True)))
        items_for = _DeferredItems(self, node)
        if isinstance(listed, Groups) and listed.items_of is None:
            return replace(listed, items_of=items_for, may_add_several=len(node.generators) > 1)
        return apply(items_for.each_of, as_term(listed))

    def items_from(self, node: _Comprehension, level: int, listed: Any, condition: Term) -> Iterator[Item]:
        """The items that a comprehension gives from its `for` at this level, which goes through `listed`.

        `condition` is that under which the `for`s outside this one keep their present items.
        """
        loop = node.generators[level]
        items = separate_items(listed)
        if items is None:
            raise ValueError(
                "a later `for` cannot go through runs or groups; give it a comprehension of its own, "
                "as in sum(sum(n for n in runs(r)) for r in rows)"
            )
        assert isinstance(loop.target, ast.Name)
        for item in items:
            self.work.spend()
            inner = self._with(names={**self.viewpoint.names, loop.target.id: item.value})
            is_kept = joined(both, [condition, item.is_kept, *map(inner.build, loop.ifs)])
            if is_kept is False:
                continue
            if level + 1 < len(node.generators):
                next_listed = inner.build(node.generators[level + 1].iter)
                yield from inner.items_from(node, level + 1, next_listed, is_kept)
            else:
                yield Item(inner._term(node.elt), is_kept)


class _DeferredItems:
    """A comprehension whose first `for` goes through a list that the mines decide, such as runs or groups.

    The rest of it is worked out for each member of that list when a search meets it.
    """

    def __init__(self, builder: _Builder, node: _Comprehension) -> None:
        self._builder = builder
        self._node = node
        self._found: dict[Any, tuple[Any, ...]] = {}
        # One trial refuses what cannot be worked out at once, and not part-way through a search.
        samples = {"sets": frozenset([builder.viewpoint.centre]), "lists": (1,)}
        self._worked_out(samples.get(builder.kinds[node.generators[0].iter], 1))

    def __call__(self, member: Any) -> tuple[Any, ...]:
        """The items that one run or group gives. Raises InputError if they depend on other mines."""
        if member not in self._found:
            try:
                self._found[member] = self._worked_out(member)
            except (ValueError, ValueNeededError):
                written = quoted(ast.unparse(self._node))
                raise InputError(f"{written} cannot be worked out for every run or group") from None
        return self._found[member]

    def each_of(self, members: Sequence[Any]) -> tuple[Any, ...]:
        """All the items that these runs or groups give, in order."""
        return tuple(item for member in members for item in self(member))

    def _worked_out(self, member: Any) -> tuple[Any, ...]:
        """The plain values of the items that the comprehension keeps for one member of its first list."""
        if isinstance(member, frozenset):
            member = OrderedSet(tuple(sorted(member)), has_order=False)
        builder = replace(self._builder, work=limits.Budget(limits.COMPREHENSION_ITEMS))
        what = "what is said of each run or group"
        values = []
        for item in builder.items_from(self._node, 0, Items([Item(member)]), True):
            if fixed_value(item.is_kept, builder.viewpoint, what):
                values.append(fixed_value(item.value, builder.viewpoint, what))
        return tuple(values)
