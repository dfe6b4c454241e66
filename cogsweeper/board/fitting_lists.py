"""What `fits` and `symbols` mean for a clue whose value is a list of numbers.

With symbols, each number of the list is written as one. Otherwise `fits` is about one number of the list, as `off_by`
is, and the others are shown as they are.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import Any

from cogsweeper.board.terms import Term, apply, both, either, joined
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.clue import ClueSpec

Fits = Callable[[int, Term], Term]
"""From a number that is shown and a true one, to the claim that the first may stand for the second."""
_LONGEST_UNORDERED = 5  # Each order of the numbers is one way to read such a list.


def list_fits(parts: Sequence[int | None], value: Term, fits: Fits, spec: ClueSpec) -> Term:
    """The claim that a list with this true value may be shown as these parts. Raises OverBudgetError if it is long."""
    if spec.is_unordered and len(parts) > _LONGEST_UNORDERED:
        raise OverBudgetError("the list can be read in too many orders")
    true_parts = [apply(part_of, value, index) for index in range(len(parts))]
    orders = dict.fromkeys(permutations(parts)) if spec.is_unordered else [parts]
    ways = []
    for order, changed in product(orders, _parts_that_change(len(parts), spec)):
        claims = [
            fits(shown, true_parts[index]) if index in changed else apply(operator.eq, true_parts[index], shown)
            for index, shown in enumerate(order)
            if shown is not None
        ]
        ways.append(joined(both, claims))
    has_the_length = apply(operator.eq, apply(_length_of, value), len(parts))
    return joined(both, [has_the_length, joined(either, ways)])


def lists_shown(
    true_parts: tuple[int, ...], may_show: Callable[[int], list[int]], spec: ClueSpec
) -> Iterator[tuple[int, ...]]:
    """Yields each list that may be shown for this true one. `may_show` gives the numbers that fit one true number."""
    parts = true_parts or (0,)
    for changed in _parts_that_change(len(parts), spec):
        choices = [may_show(part) if index in changed else [part] for index, part in enumerate(parts)]
        for shown in product(*choices):
            yield tuple(sorted(shown)) if spec.is_unordered else shown


def _parts_that_change(length: int, spec: ClueSpec) -> list[range]:
    """Each choice of the places in a list to which `fits` applies."""
    if spec.symbols:
        return [range(length)]
    return [range(index, index + 1) for index in range(length)]


def part_of(value: Any, index: int) -> int:
    """One number of a list, or 0 past its end. So an empty list reads as a 0, which is how it is shown."""
    return int(value[index]) if index < len(value) else 0


def _length_of(value: Any) -> int:
    """How many numbers a list is shown with."""
    return len(value) or 1
