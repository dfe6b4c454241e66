"""The words that a variant's expressions may use. `board/evaluation.py` gives them their meaning on a board."""

import ast
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from cogsweeper.errors import quoted
from cogsweeper.rulebook.base import Text
from cogsweeper.rulebook.expressions import ARITHMETIC, ExpressionError, Function, Kind, Language, tree_of

_SETS = (
    *("here", "around", "line", "window", "king", "sides", "corners", "block"),
    *("up", "down", "left", "right", "row", "column", "board", "edge", "odd", "even"),
)
_NAMES: dict[str, Kind] = dict.fromkeys(_SETS, "set")
_NAMES |= dict.fromkeys(("x", "y", "width", "height"), "number")
_MEASURES = {
    "mines": Function(("set",), "number"),
    "runs": Function(("set",), "list"),
    "run_count": Function(("set",), "number"),
    "longest": Function(("set",), "number"),
    "sight": Function(("set",), "number", repeats=True),
    "nearest": Function(("number",), "number"),
    "group": Function(("set",), "number"),
    "clearing": Function(("set",), "number"),
}
"""The functions whose value depends on where the mines are."""
_GROUP_MEASURES = {"group", "clearing"}


def _sorted(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(numbers))


def _distinct(numbers: tuple[int, ...]) -> bool:
    return len(set(numbers)) == len(numbers)


ON_BOARD = Language(
    _NAMES,
    {
        **ARITHMETIC,
        **_MEASURES,
        "at": Function(("number", "number"), "set"),
        "ray": Function(("number", "number"), "set"),
        "size": Function(("set",), "number", len),
        "sorted": Function(("list",), "list", _sorted),
        "length": Function(("list",), "number", len),
        "distinct": Function(("list",), "condition", _distinct),
    },
)
WEIGHTS = Language(dict.fromkeys(("x", "y", "dx", "dy", "clue_x", "clue_y", "width", "height"), "number"), ARITHMETIC)


def _calls(node: ast.AST) -> list[tuple[str, ast.Call]]:
    return [(ast.unparse(each.func), each) for each in ast.walk(node) if isinstance(each, ast.Call)]


def _measures(node: ast.AST) -> list[tuple[str, ast.Call]]:
    return [(name, call) for name, call in _calls(node) if name in _MEASURES]


def _checked(language: Language, text: str, kinds: tuple[Kind, ...]) -> str:
    kind = language.parse(text).kind
    if kind not in kinds:
        hint = f"; did you mean mines({text})?" if kind == "set" else ""
        raise ExpressionError(f"{quoted(text)} is a {kind}, where a {' or '.join(kinds)} is needed{hint}")
    tree = tree_of(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Div) or (isinstance(node, ast.Constant) and isinstance(node.value, float | str)):
            raise ExpressionError(f"in {quoted(text)}: only whole numbers are used here; divide with //")
        is_choice_of_sets = isinstance(node, ast.IfExp) and language.parse(ast.unparse(node)).kind == "set"
        if is_choice_of_sets and _measures(node):
            raise ExpressionError(f"in {quoted(text)}: which squares are meant cannot depend on the mines")
    for name, call in _calls(tree):
        if name in ("at", "ray", "nearest") and any(map(_measures, call.args)):
            raise ExpressionError(f"in {quoted(text)}: the values given to {name}() cannot depend on the mines")
    return text


def check_groups_stand_alone(*texts: str | None) -> None:
    """A group has no bounds, so it is solved in a way of its own that takes nothing else."""
    used = {ast.unparse(call): name for text in texts if text for name, call in _measures(tree_of(text))}
    if len(used) > 1 and (group := next((call for call in used if used[call] in _GROUP_MEASURES), None)):
        raise ExpressionError(f"{group} cannot be combined with {next(call for call in used if call != group)}")


@lru_cache(maxsize=256)
def is_list(text: str) -> bool:
    return ON_BOARD.parse(text).kind == "list"


@lru_cache(maxsize=256)
def is_sorted_list(text: str) -> bool:
    return ast.unparse(tree_of(text)).startswith("sorted(") and isinstance(tree_of(text), ast.Call)


@lru_cache(maxsize=256)
def is_zero_only_when_clear(text: str) -> bool:
    """Whether this value is 0 just when no mine is `around`."""
    forms = ("mines({})", "runs({})", "sorted(runs({}))", "run_count({})", "longest({})", "group({})")
    return ast.unparse(tree_of(text)) in [form.format("around") for form in forms]


def _as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


Value = Annotated[Text, AfterValidator(lambda text: _checked(ON_BOARD, text, ("number", "list")))]
Claim = Annotated[
    Text, BeforeValidator(_as_text), AfterValidator(lambda text: _checked(ON_BOARD, text, ("condition",)))
]


def checked_weight(text: str) -> str:
    return _checked(WEIGHTS, text, ("number",))
