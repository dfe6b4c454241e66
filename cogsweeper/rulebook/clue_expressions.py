"""The expressions in a clue or a rule as text, and what their outer form alone tells. `vocabulary.py` checks them."""

import ast
from copy import deepcopy
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from cogsweeper.rulebook.base import Text, truth_as_text
from cogsweeper.rulebook.expressions import ARITHMETIC, Vocabulary, called, tree_of

WEIGHTS = Vocabulary(dict.fromkeys(("x", "y", "dx", "dy", "clue_x", "clue_y", "width", "height"), "number"), ARITHMETIC)
"""What a clue's `weight` may use."""
_GIVING_LISTS = ("runs", "sorted", "range")
_IN_BETWEEN = "altered_value"


@lru_cache(maxsize=256)
def is_list(text: str) -> bool:
    """Whether this value of a clue is a list of numbers, and not just one."""
    node = tree_of(text)
    while isinstance(node, ast.IfExp):
        node = node.body
    if isinstance(node, ast.Call):
        return called(node) in _GIVING_LISTS
    return isinstance(node, ast.List | ast.Tuple | ast.ListComp | ast.GeneratorExp)


@lru_cache(maxsize=256)
def is_sorted_list(text: str) -> bool:
    """Whether this value of a clue is a `sorted(...)`, so that the order of its numbers says nothing."""
    node = tree_of(text)
    return isinstance(node, ast.Call) and called(node) == "sorted"


@lru_cache(maxsize=256)
def is_zero_only_when_clear(text: str) -> bool:
    """Whether this value is 0 just when no mine is `around`."""
    forms = ("mines({})", "runs({})", "sorted(runs({}))", "run_count({})", "longest({})", "group({})")
    return ast.unparse(tree_of(text)) in [form.format("around") for form in forms]


def fits_in_turn(altering: str, writing: str, symbols: int) -> str:
    """The `fits` by which a true value is first altered, and that number is then written as one of so many symbols."""
    altered = _renamed(altering, "shown", _IN_BETWEEN)
    written = _renamed(writing, "value", _IN_BETWEEN)
    return f"any(({altered}) and ({written}) for {_IN_BETWEEN} in range({symbols}))"


def _renamed(text: str, old: str, new: str) -> str:
    """An expression with one name in place of another."""
    tree = deepcopy(tree_of(text))
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == old:
            node.id = new
    return ast.unparse(tree)


def _well_formed(text: str) -> str:
    """The text itself. Raises ExpressionError if it is no expression.

    Types are checked later, in `variant_checks.py`, since another file may declare an unknown that this one uses.
    """
    tree_of(text)
    return text


ValueText = Annotated[Text, AfterValidator(_well_formed)]
ClaimText = Annotated[Text, BeforeValidator(truth_as_text), AfterValidator(_well_formed)]


def checked_weight(text: str) -> str:
    """The expression for a clue's weight. Raises ExpressionError unless it gives a whole number."""
    from cogsweeper.rulebook.vocabulary import check

    check(WEIGHTS, text, ("number",))
    return text
