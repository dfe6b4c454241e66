"""The words that a variant's expressions may use. `board/evaluation.py` gives them their meaning on a board."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.expressions import (
    ARITHMETIC,
    Expression,
    ExpressionError,
    Function,
    Kind,
    Values,
    Vocabulary,
    called,
    described,
    tree_of,
)
from cogsweeper.rulebook.unknowns import RANGE, UnknownSpec

_SETS_FROM_A_SQUARE = ("here", "king", "sides", "corners", "block", "up", "down", "left", "right", "row", "column")
_FROM_A_SQUARE: dict[str, Kind] = {**dict.fromkeys(_SETS_FROM_A_SQUARE, "set"), "x": "number", "y": "number"}
"""The names that can be taken from any square, as in `s.row`."""
_FUNCTIONS_FROM_A_SQUARE = ("at", "ray", "nearest")
_NAMES: dict[str, Kind] = {
    **_FROM_A_SQUARE,
    **dict.fromkeys(("around", "line", "window", "board", "edge", "odd", "even"), "set"),
    **dict.fromkeys(("rows", "columns", "lines", "diagonals"), "sets"),
    **dict.fromkeys(("width", "height"), "number"),
}
_MEASURES = {
    "mines": Function(("set",), "number", about="How many mines lie there."),
    "mine": Function(("set",), "condition", about="Whether the set has squares, and all are mines."),
    "safe": Function(("set",), "condition", about="Whether no square of the set is a mine."),
    "runs": Function(
        ("set",),
        "list",
        about="The lengths of the runs of mines along the set, in order. A shape round a square is a ring that "
        "closes, and a missing square breaks a run.",
    ),
    "run_count": Function(("set",), "number", about="How many runs of mines lie along the set."),
    "longest": Function(("set",), "number", about="The length of the longest run of mines along the set."),
    "sight": Function(
        ("set",),
        "number",
        repeats=True,
        about="How many safe squares come before the first mine, added up over these rays.",
    ),
    "nearest": Function(
        ("number",), "number", about="The squared distance to the nth nearest mine, or 0 if there is none."
    ),
    "group": Function(
        ("set",), "number", about="The total size of the groups of mines that include a square of the set."
    ),
    "clearing": Function(("set",), "number", about="As `group`, for groups of safe squares."),
    "groups": Function(
        ("set",), "sets", about="The groups of mines that include a square of the set. `by` says what joins them."
    ),
    "clearings": Function(("set",), "sets", about="As `groups`, for groups of safe squares."),
}
"""The functions whose value depends on where the mines are."""
_PLACES = {
    "at": Function(("number", "number"), "set", about="The square at this offset from `here`."),
    "ray": Function(
        ("number", "number"), "set", about="The squares in this direction, nearest first, as far as the edge or a hole."
    ),
    "square": Function(("number", "number"), "set", about="The square at this x and y, from 0."),
    "row": Function(("number",), "set", about="The row with this number, from 0."),
    "column": Function(("number",), "set", about="The column with this number, from 0."),
    "placements": Function(
        ("lists",), "sets", about="Each way to lay these offsets wholly on the board, turned or mirrored."
    ),
    "union": Function(("sets",), "set", about="All the squares of these sets."),
}
"""The functions that pick squares."""
_OVER_ITEMS = {
    "sum": Function(("list",), "number", about="The sum of the numbers."),
    "count": Function(
        ("conditions",),
        "number",
        or_one=("set", "sets", "list", "lists"),
        about="How many of the conditions are true. It also counts sets, and numbers other than 0.",
    ),
    "any": Function(("conditions",), "condition", about="Whether some condition is true."),
    "all": Function(("conditions",), "condition", about="Whether every condition is true."),
    "min": Function(
        ("number", "number"), "number", repeats=True, or_one=("list",), about="The least, or 0 for an empty list."
    ),
    "max": Function(
        ("number", "number"), "number", repeats=True, or_one=("list",), about="The greatest, or 0 for an empty list."
    ),
    "distinct": Function(("list",), "condition", or_one=("lists",), about="Whether no item repeats."),
    "length": Function(
        ("list",), "number", or_one=("sets", "conditions", "lists"), about="How many items the list has."
    ),
    "sorted": Function(("list",), "list", about="The numbers in rising order."),
}
_FUNCTIONS = {
    **ARITHMETIC,
    **_MEASURES,
    **_PLACES,
    **_OVER_ITEMS,
    "size": Function(("set",), "number", about="How many squares the set has."),
    "shape": Function(
        ("set",),
        "number",
        or_one=("lists",),
        about="A number that is the same just for sets of one shape, turned or mirrored. It also takes a list of "
        "offsets.",
    ),
    "range": RANGE,
}
_NEEDING_FIXED_VALUES = (*_PLACES, "nearest", "range")
_LIST_OF: dict[Kind, Kind] = {"number": "list", "condition": "conditions", "set": "sets", "list": "lists"}
_ITEM_OF: dict[Kind, Kind] = {"list": "number", "set": "set", "sets": "set", "lists": "list"}
RESERVED = frozenset({*_NAMES, *_FUNCTIONS, "shown", "value", "true", "false"})
"""The words that cannot be the name of an unknown."""


def _needs_a_board(_: Values) -> Any:
    raise AssertionError("an expression about the mines is evaluated by board/evaluation.py")


@dataclass(frozen=True)
class BoardVocabulary(Vocabulary):
    """Adds comprehensions, indices, and names taken from another square. It checks types, and evaluates nothing."""

    kinds: dict[ast.expr, Kind] = field(default_factory=dict)
    """The kind of each part of the expressions that it has checked."""

    def _build(self, node: ast.expr, depth: int, wanted: Kind | None = None) -> Expression:
        built = super()._build(node, depth, wanted)
        self.kinds[node] = built.kind
        return built

    def _dispatch(self, node: ast.expr, depth: int) -> Expression:
        """Check one part of an expression, and give its kind. Raises ExpressionError if it is faulty."""
        match node:
            case ast.GeneratorExp() | ast.ListComp():
                kind = self._comprehension(node, depth)
            case ast.Tuple(elts=[first, *others]) | ast.List(elts=[first, *others]):
                item = self._build(first, depth).kind
                for other in others:
                    self._build(other, depth, item)
                kind = _list_of(item, node)
            case ast.Subscript():
                self._build(node.slice, depth, "number")
                kind = self._item_of(node.value, depth)
            case ast.Attribute():
                kind = self._name_from_a_square(node, depth)
            case ast.Call(func=ast.Attribute(value=square, attr=name), keywords=[]):
                self._build(square, depth, "set")
                if name not in _FUNCTIONS_FROM_A_SQUARE:
                    raise ExpressionError(f"only at(), ray() and nearest() can follow a dot, and not {name[:40]}()")
                kind = self._call(name, node.args, depth).kind
            case ast.IfExp():
                kind = self._choice(node, depth).kind
                if kind in ("set", "sets") and _depends_on_mines(node):
                    raise ExpressionError(
                        f"in {quoted(ast.unparse(node))}: which squares are meant cannot depend on the mines"
                    )
            case _:
                return super()._dispatch(node, depth)
        return Expression(kind, _needs_a_board)

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp, depth: int) -> Kind:
        """Check a comprehension with its own names in force, and give the kind of its list."""
        inner = self
        for loop in node.generators:
            if not isinstance(loop.target, ast.Name) or loop.is_async:
                raise ExpressionError(f"in {quoted(ast.unparse(node))}: write one name between `for` and `in`")
            item = inner._item_of(loop.iter, depth)
            inner = replace(inner, names={**inner.names, loop.target.id: item})
            for test in loop.ifs:
                inner._build(test, depth, "condition")
        return _list_of(inner._build(node.elt, depth).kind, node)

    def _item_of(self, node: ast.expr, depth: int) -> Kind:
        """The kind of one item of this set or list. Raises ExpressionError if it is neither."""
        kind = self._build(node, depth).kind
        if kind not in _ITEM_OF:
            raise ExpressionError(f"{quoted(ast.unparse(node))} is {described(kind)}, where a set or a list is needed")
        return _ITEM_OF[kind]

    def _name_from_a_square(self, node: ast.Attribute, depth: int) -> Kind:
        """The kind of a name such as `s.row`. Raises ExpressionError if no square has it."""
        self._build(node.value, depth, "set")
        if node.attr not in _FROM_A_SQUARE:
            hint = nearest(node.attr, _FROM_A_SQUARE)
            raise ExpressionError(f"a square has no {quoted(node.attr)}; it has {', '.join(_FROM_A_SQUARE)}.{hint}")
        return _FROM_A_SQUARE[node.attr]


def _list_of(item: Kind, node: ast.expr) -> Kind:
    """The kind of a list of such items. Raises ExpressionError, which quotes `node`, if there can be none."""
    if item not in _LIST_OF:
        raise ExpressionError(f"in {quoted(ast.unparse(node))}: a list cannot hold {described(item)}")
    return _LIST_OF[item]


def with_unknowns(unknowns: Mapping[str, UnknownSpec]) -> BoardVocabulary:
    """The vocabulary of a variant that has these unknowns.

    One for the whole board is a name. Any other is a function of what it belongs to, and its bare name lists them all.
    """
    names = dict(_NAMES)
    functions = dict(_FUNCTIONS)
    for name, spec in unknowns.items():
        kind = _kind_of(spec)
        if spec.each == "board":
            names[name] = kind
        else:
            names[name] = _LIST_OF[kind]
            functions[name] = Function(("number" if spec.each == "letter" else "set",), kind)
    return BoardVocabulary(names, functions)


def _kind_of(unknown: UnknownSpec) -> Kind:
    """The kind of value that an unknown has in an expression. A direction is the square that lies that way."""
    if unknown.values is None:
        return "condition"
    return "set" if unknown.is_direction else "number"


def with_shown(vocabulary: BoardVocabulary) -> BoardVocabulary:
    """The vocabulary of a clue's `fits`, which also knows what the clue shows and its true value."""
    return replace(vocabulary, names={**vocabulary.names, "shown": "number", "value": "number"})


class TypedTree(NamedTuple):
    """The syntax tree of an expression, with the kind of value that each of its parts has."""

    tree: ast.expr
    kinds: Mapping[ast.expr, Kind]


def typed_tree(text: str, unknowns: Mapping[str, UnknownSpec]) -> TypedTree:
    """Parse any expression of a variant that has these unknowns. Raises ExpressionError if it is faulty."""
    vocabulary = with_shown(with_unknowns(unknowns))
    vocabulary.parse(text)
    return TypedTree(tree_of(text), vocabulary.kinds)


def check(vocabulary: Vocabulary, text: str, kinds: tuple[Kind, ...]) -> None:
    """Raises ExpressionError unless the text is an expression of one of these kinds, which can be put on a board."""
    kind = vocabulary.parse(text).kind
    if kind not in kinds:
        hint = f"; did you mean mines({text})?" if kind == "set" else ""
        raise ExpressionError(f"{quoted(text)} is {described(kind)}, where a {' or '.join(kinds)} is needed{hint}")
    for node in ast.walk(tree_of(text)):
        is_no_whole_number = isinstance(node, ast.Constant) and isinstance(node.value, float | str)
        if is_no_whole_number or isinstance(node, ast.Div):
            raise ExpressionError(f"in {quoted(text)}: only whole numbers are used here; divide with //")
        if isinstance(node, ast.Call) and called(node) in _NEEDING_FIXED_VALUES:
            if any(map(_depends_on_mines, node.args)):
                raise ExpressionError(
                    f"in {quoted(text)}: the values given to {called(node)}() cannot depend on the mines. "
                    "Try each number with any(... for n in range(...))"
                )


def _depends_on_mines(node: ast.expr) -> bool:
    """Whether any part of an expression calls a function of the mines."""
    return any(isinstance(part, ast.Call) and called(part) in _MEASURES for part in ast.walk(node))


def words_in(text: str) -> set[str]:
    """The names and functions that an expression uses."""
    return {node.id for node in ast.walk(tree_of(text)) if isinstance(node, ast.Name)}
