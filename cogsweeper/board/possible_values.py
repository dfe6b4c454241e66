"""The values that a term may still take when only some squares are known.

No value that it can take is ever missing. Some that it cannot take may be listed, since its parts are taken to be
independent; but once every square is known, just its true value is left.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from cogsweeper.board.measures import Measure, Possible
from cogsweeper.board.terms import Apply, Fold, Term, added

_MOST_COMBINATIONS = 20_000  # Past this, it is quicker to allow any value than to list them.


def possible_values(term: Term, known: Mapping[int, bool]) -> Possible:
    """The values that a term may take, given the `known` squares; None stands for any value."""
    if isinstance(term, Apply):
        return possible_results(term.function, [possible_values(argument, known) for argument in term.arguments])
    return term.possible(known) if isinstance(term, Measure) else {term}


def may_hold(claim: Term, known: Mapping[int, bool]) -> bool:
    """False only if the claim fails however the other squares are filled."""
    values = possible_values(claim, known)
    return values is None or True in values


def possible_results(function: Callable[..., Any], arguments: Sequence[Possible]) -> Possible:
    """What a function may give, if each argument may take any of its possible values."""
    if isinstance(function, Fold):
        so_far: Possible = {function.neutral}
        for values in arguments:
            so_far = folded_values(function, so_far, values)
        return so_far
    return _each_result(function, arguments)


def folded_values(fold: Fold, first: Possible, second: Possible) -> Possible:
    """What a fold may give for two arguments, each of which may take any of its possible values."""
    if isinstance(fold.neutral, bool):
        # A condition of which nothing is known still has only two values, so the other one may decide the matter.
        return _each_result(fold.combine, [first or (False, True), second or (False, True)])
    if fold is added and first and second:
        return range(_least(first) + _least(second), _most(first) + _most(second) + 1)
    return _each_result(fold.combine, [first, second])


def _each_result(function: Callable[..., Any], arguments: Sequence[Possible]) -> Possible:
    """The function's result for every choice of arguments; None if one is unbounded, or choices are too many."""
    bounded = [values for values in arguments if values is not None]
    if len(bounded) < len(arguments) or prod(map(len, bounded)) > _MOST_COMBINATIONS:
        return None
    return {function(*values) for values in product(*bounded)}


def _least(numbers: Any) -> int:
    return numbers[0] if isinstance(numbers, range) else int(min(numbers))


def _most(numbers: Any) -> int:
    return numbers[-1] if isinstance(numbers, range) else int(max(numbers))
