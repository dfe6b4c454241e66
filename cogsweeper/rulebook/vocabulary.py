"""The words that a variant's expressions may use. `board/evaluation.py` gives them their meaning on a board."""

import ast
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.base import Text
from cogsweeper.rulebook.expressions import (
    ARITHMETIC,
    Expression,
    ExpressionError,
    Function,
    Kind,
    Language,
    Values,
    described,
    tree_of,
)
from cogsweeper.rulebook.unknowns import DIRECTIONS, RANGE, UnknownSpec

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
    "mines": Function(("set",), "number"),
    "mine": Function(("set",), "condition"),
    "safe": Function(("set",), "condition"),
    "runs": Function(("set",), "list"),
    "run_count": Function(("set",), "number"),
    "longest": Function(("set",), "number"),
    "sight": Function(("set",), "number", repeats=True),
    "nearest": Function(("number",), "number"),
    "group": Function(("set",), "number"),
    "clearing": Function(("set",), "number"),
    "groups": Function(("set",), "sets"),
    "clearings": Function(("set",), "sets"),
}
"""The functions whose value depends on where the mines are."""
_PLACES = {
    "at": Function(("number", "number"), "set"),
    "ray": Function(("number", "number"), "set"),
    "square": Function(("number", "number"), "set"),
    "row": Function(("number",), "set"),
    "column": Function(("number",), "set"),
    "placements": Function(("lists",), "sets"),
    "union": Function(("sets",), "set"),
}
"""The functions that pick squares."""
_OVER_ITEMS = {
    "sum": Function(("list",), "number"),
    "count": Function(("conditions",), "number", or_one=("set", "sets", "list", "lists")),
    "any": Function(("conditions",), "condition"),
    "all": Function(("conditions",), "condition"),
    "min": Function(("number", "number"), "number", repeats=True, or_one=("list",)),
    "max": Function(("number", "number"), "number", repeats=True, or_one=("list",)),
    "distinct": Function(("list",), "condition", or_one=("lists",)),
    "length": Function(("list",), "number", or_one=("sets", "conditions", "lists")),
    "sorted": Function(("list",), "list"),
}
_FUNCTIONS = {
    **ARITHMETIC,
    **_MEASURES,
    **_PLACES,
    **_OVER_ITEMS,
    "size": Function(("set",), "number"),
    "shape": Function(("set",), "number", or_one=("lists",)),
    "range": RANGE,
}
_NEEDING_FIXED_VALUES = (*_PLACES, "nearest", "range")
_LIST_OF: dict[Kind, Kind] = {"number": "list", "condition": "conditions", "set": "sets", "list": "lists"}
_ITEM_OF: dict[Kind, Kind] = {"list": "number", "set": "set", "sets": "set", "lists": "list"}
RESERVED = frozenset({*_NAMES, *_FUNCTIONS, "shown", "value", "true", "false"})
"""The words that cannot be the name of an unknown."""


def _needs_a_board(_: Values) -> Any:
    raise AssertionError("an expression about the mines is evaluated by board/evaluation.py")


class BoardLanguage(Language):
    """Adds comprehensions, indices, and names taken from another square. It checks types, and evaluates nothing."""

    def _dispatch(self, node: ast.expr, depth: int) -> Expression:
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
        kind = self._build(node, depth).kind
        if kind not in _ITEM_OF:
            raise ExpressionError(f"{quoted(ast.unparse(node))} is {described(kind)}, where a set or a list is needed")
        return _ITEM_OF[kind]

    def _name_from_a_square(self, node: ast.Attribute, depth: int) -> Kind:
        self._build(node.value, depth, "set")
        if node.attr not in _FROM_A_SQUARE:
            hint = nearest(node.attr, _FROM_A_SQUARE)
            raise ExpressionError(f"a square has no {quoted(node.attr)}; it has {', '.join(_FROM_A_SQUARE)}.{hint}")
        return _FROM_A_SQUARE[node.attr]


def _list_of(item: Kind, node: ast.expr) -> Kind:
    if item not in _LIST_OF:
        raise ExpressionError(f"in {quoted(ast.unparse(node))}: a list cannot hold {described(item)}")
    return _LIST_OF[item]


ON_BOARD = BoardLanguage(_NAMES, _FUNCTIONS)
WEIGHTS = Language(dict.fromkeys(("x", "y", "dx", "dy", "clue_x", "clue_y", "width", "height"), "number"), ARITHMETIC)


def with_unknowns(unknowns: Mapping[str, UnknownSpec]) -> BoardLanguage:
    """The language of a variant that has these unknowns.

    One for the whole board is a name. Any other is a function of what it belongs to, and its bare name lists them all.
    """
    names = dict(ON_BOARD.names)
    functions = dict(ON_BOARD.functions)
    for name, spec in unknowns.items():
        kind = _kind_of(spec)
        if spec.each == "board":
            names[name] = kind
        else:
            names[name] = _LIST_OF[kind]
            functions[name] = Function(("number" if spec.each == "letter" else "set",), kind)
    return BoardLanguage(names, functions)


def _kind_of(unknown: UnknownSpec) -> Kind:
    if unknown.values is None:
        return "condition"
    return "set" if unknown.values == DIRECTIONS else "number"


def with_shown(language: BoardLanguage) -> BoardLanguage:
    """The language of a clue's `fits`, which also knows what the clue shows and its true value."""
    return replace(language, names={**language.names, "shown": "number", "value": "number"})


def check(language: Language, text: str, kinds: tuple[Kind, ...]) -> None:
    """Raises ExpressionError unless the text is an expression of one of these kinds, which can be put on a board."""
    kind = language.parse(text).kind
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
                    f"in {quoted(text)}: the values given to {called(node)}() cannot depend on the mines"
                )


def called(call: ast.Call) -> str:
    """The name of the function, without the square that it may be taken from."""
    return call.func.attr if isinstance(call.func, ast.Attribute) else ast.unparse(call.func)


def _depends_on_mines(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Call) and called(part) in _MEASURES for part in ast.walk(node))


def words_in(text: str) -> set[str]:
    """The names and functions that an expression uses."""
    return {node.id for node in ast.walk(tree_of(text)) if isinstance(node, ast.Name)}


@lru_cache(maxsize=256)
def is_list(text: str) -> bool:
    """Whether this value of a clue is a list of numbers, and not just one."""
    node = tree_of(text)
    while isinstance(node, ast.IfExp):
        node = node.body
    if isinstance(node, ast.Call):
        return called(node) in _FUNCTIONS and _FUNCTIONS[called(node)].gives == "list"
    return isinstance(node, ast.List | ast.Tuple | ast.ListComp | ast.GeneratorExp)


@lru_cache(maxsize=256)
def is_sorted_list(text: str) -> bool:
    node = tree_of(text)
    return isinstance(node, ast.Call) and called(node) == "sorted"


@lru_cache(maxsize=256)
def is_zero_only_when_clear(text: str) -> bool:
    """Whether this value is 0 just when no mine is `around`."""
    forms = ("mines({})", "runs({})", "sorted(runs({}))", "run_count({})", "longest({})", "group({})")
    return ast.unparse(tree_of(text)) in [form.format("around") for form in forms]


def _as_text(value: Any) -> Any:
    """YAML reads a bare `true` as a truth value, which is an expression too."""
    return str(value).lower() if isinstance(value, bool) else value


def _well_formed(text: str) -> str:
    """Types are checked later, in `variant_checks.py`, since another file may declare an unknown that this one uses."""
    tree_of(text)
    return text


Value = Annotated[Text, AfterValidator(_well_formed)]
Claim = Annotated[Text, BeforeValidator(_as_text), AfterValidator(_well_formed)]


def checked_weight(text: str) -> str:
    check(WEIGHTS, text, ("number",))
    return text
