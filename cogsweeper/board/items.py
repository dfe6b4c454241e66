"""The functions over a comprehension's items, as terms: `sum`, `count`, `any`, `all`, `min`, `max` and the rest.

Each is put in the simplest form that says it, since a plain sum of mines is by far the quickest fact to reason with.
"""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from cogsweeper.board.groups import AGGREGATES, Groups
from cogsweeper.board.measures import HEAVIEST_WEIGHT, Choice, Nearest, Runs, Sum
from cogsweeper.board.ordered_sets import OrderedSet
from cogsweeper.board.terms import (
    Apply,
    Fold,
    Term,
    added,
    apply,
    both,
    either,
    every,
    if_else,
    is_fixed,
    joined,
    measures_in,
    value_for,
)


class Item(NamedTuple):
    """One member of a list."""

    value: Any
    """A term, or a set of squares."""
    is_kept: Term = True
    """The condition on the mines under which the comprehension keeps it."""


@dataclass(frozen=True)
class Items:
    """A list whose items can be told apart before the mines are known."""

    items: Sequence[Item]
    is_sorted: bool = False

    @property
    def are_all_kept(self) -> bool:
        return all(item.is_kept is True for item in self.items)

    def as_term(self) -> Term:
        """The list as one value, to compare or to show."""
        if self.are_all_kept:
            listed = apply(_as_list, *(item.value for item in self.items))
        else:
            conditions_and_values = (part for item in self.items for part in (item.is_kept, item.value))
            listed = apply(_kept, *conditions_and_values)
        term: Term = apply(AGGREGATES["sorted"], listed) if self.is_sorted else listed
        return term


def _as_list(*values: Any) -> tuple[Any, ...]:
    return values


def _kept(*parts: Any) -> tuple[Any, ...]:
    """From conditions and values in turn, the values whose condition is true."""
    return tuple(value for is_kept, value in zip(parts[::2], parts[1::2], strict=True) if is_kept)


def as_term(value: Any) -> Any:
    """A list of `Items` as one term; any other value as it is."""
    return value.as_term() if isinstance(value, Items) else value


def separate_items(listed: Any) -> Sequence[Item] | None:
    """The items of a list or the squares of a set; None if they cannot be told apart before the mines are known."""
    if isinstance(listed, Items) and listed.is_sorted:
        listed = listed.as_term()
    if isinstance(listed, Items):
        return listed.items
    if isinstance(listed, OrderedSet):
        return [Item(square) for square in listed.squares()]
    if isinstance(listed, tuple):
        return [Item(value) for value in listed]
    return None


def aggregated(name: str, listed: Any) -> Any:
    """The value of one of the `AGGREGATES`, such as `sum`, over a list of any form or over a set of squares."""
    if isinstance(listed, Groups):
        return replace(listed, aggregate=name)
    if isinstance(listed, Runs):
        # Their order does not matter to any of these, and forgetting it keeps the states of a long line few.
        runs = replace(listed, gives="sorted")
        return runs if name == "sorted" else apply(AGGREGATES[name], runs)
    if isinstance(listed, OrderedSet):
        return len(listed)  # Only `count` takes a set.
    if not isinstance(listed, Items):
        return apply(AGGREGATES[name], listed)
    if name == "sorted":
        return replace(listed, is_sorted=True)
    return _aggregated_items(name, listed.items)


def indexed(listed: Any, index: Term, missing: Term) -> Any:
    """The term for one item of a list of numbers, or of a list of lists. Past either end it is `missing`."""
    if isinstance(listed, Items) and isinstance(index, int):
        if listed.is_sorted:
            return _ranked(listed.items, index)
        if listed.are_all_kept:
            return item_at([item.value for item in listed.items], index, missing)
    return apply(item_at, as_term(listed), index, missing)


def _aggregated_items(name: str, items: Sequence[Item]) -> Term:
    """One of the `AGGREGATES` other than `sorted`, over these items."""
    match name:
        case "sum":
            return _sum([_if_kept(item, 0) for item in items])
        case "count":
            return _sum([_one_if(joined(both, [item.is_kept, _is_counted(item.value)])) for item in items])
        case "length":
            return _sum([_one_if(item.is_kept) for item in items])
        case "any":
            return joined(either, [joined(both, [item.is_kept, item.value]) for item in items])
        case "all":
            return joined(every, [joined(either, [_is_left_out(item), item.value]) for item in items])
        case "distinct":
            return _distinct(items)
    return _ranked(items, 0 if name == "min" else -1)


def _if_kept(item: Item, otherwise: Any) -> Term:
    """The term that is the item's value if the item is kept, and `otherwise` if it is not."""
    term: Term = item.value if item.is_kept is True else apply(if_else, item.is_kept, item.value, otherwise)
    return term


def _is_left_out(item: Item) -> Term:
    """The claim that the comprehension does not keep this item."""
    absent: Term = apply(operator.not_, item.is_kept)
    return absent


def _is_counted(value: Any) -> Term:
    """What `count` counts: a true condition, a number other than 0, or a set that has a square."""
    is_counted: Term = apply(bool, value)
    return is_counted


def _one_if(condition: Term) -> Term:
    """The term that is 1 if the condition holds, and 0 if it does not."""
    number: Term = apply(int, condition)
    return number


def _sum(numbers: list[Term]) -> Term:
    """The sum of some terms, in which all that is linear in the mines is joined into one weighted sum."""
    constant = 0
    weights: dict[int, int] = {}
    others = []
    for number in numbers:
        linear = _as_linear(number)
        if linear is None:
            others.append(number)
            continue
        constant += linear.constant
        for square, weight in linear.weights.items():
            weights[square] = weights.get(square, 0) + weight
    parts = others
    if any(weights.values()):
        parts.append(Sum.of(weights))
    if constant or not parts:
        parts.append(constant)
    return parts[0] if len(parts) == 1 else Apply(added, tuple(parts))


class _Linear(NamedTuple):
    """A constant, plus a weight for each square that is a mine."""

    constant: int
    weights: dict[int, int]


def _as_linear(number: Term) -> _Linear | None:
    """A number as a constant and a weight for each mine; None unless it plainly has that form.

    Any number that depends on just one square has.
    """
    if isinstance(number, int):
        return _Linear(number, {})
    if isinstance(number, Sum):
        return _Linear(0, number.by_square())
    square = _only_square(number)
    if square is None:
        return None
    if_safe = value_for(number, ())
    weight = value_for(number, (square,)) - if_safe
    return _Linear(if_safe, {square: weight}) if abs(weight) <= HEAVIEST_WEIGHT else None


def _only_square(term: Term) -> int | None:
    """The one square, or option, that a term depends on; None if there are more, or none."""
    squares = {square for measure in measures_in(term) for square in measure.depends_on}
    return squares.pop() if len(squares) == 1 else None


def _distinct(items: Sequence[Item]) -> Term:
    """The claim that no two of the items that are kept have the same value."""
    are_unknowns = all(isinstance(item.value, Choice) and item.value.is_always_made for item in items)
    if are_unknowns and all(item.is_kept is True for item in items):
        return _all_different([item.value for item in items])
    pairs: list[Term] = []
    for first, second in combinations(items, 2):
        differ = apply(operator.ne, first.value, second.value)
        pairs.append(joined(either, [_is_left_out(first), _is_left_out(second), differ]))
    return joined(every, pairs)


def _all_different(choices: list[Choice]) -> Term:
    """The claim that these unknowns all differ, put as: no value is taken by more than one of them.

    In that form, a single fact shows when only one unknown is left to take a value.
    """
    options_by_value: dict[int, list[int]] = {}
    for choice in choices:
        for option, value in zip(choice.depends_on, choice.values, strict=True):
            options_by_value.setdefault(value, []).append(option)
    are_all_taken = len(options_by_value) == len(choices)
    compare = operator.eq if are_all_taken else operator.le
    takers = (_sum([Sum.of({option: 1}) for option in options]) for options in options_by_value.values())
    return joined(every, [apply(compare, count, 1) for count in takers])


def _ranked(items: Sequence[Item], index: int) -> Term:
    """The term for `sorted(items)[index]`, which is 0 if too few items are kept. A negative index is from the end."""
    is_falling = index < 0
    rank = -index if is_falling else index + 1
    values = [item.value for item in items]
    squares = [_mine_that_keeps(item) for item in items]
    if items and all(map(is_fixed, values)) and None not in squares:
        # Each value goes with one mine, as a distance does, so the far quicker measure for those will do.
        in_order = sorted(zip(values, squares, strict=True), reverse=is_falling)
        return Nearest(tuple(square for _, square in in_order), tuple(value for value, _ in in_order), rank)
    lists_of_one = [_if_kept(Item(apply(_as_list, item.value), item.is_kept), ()) for item in items]
    leading = apply(_first_few(rank, is_falling), *lists_of_one)
    value: Term = apply(item_at, leading, rank - 1, 0)
    return value


def _mine_that_keeps(item: Item) -> int | None:
    """The square that is a mine just when this item is there, if there is such a square."""
    square = _only_square(item.is_kept)
    if square is None or value_for(item.is_kept, ()) or not value_for(item.is_kept, (square,)):
        return None
    return square


@lru_cache(maxsize=32)
def _first_few(length: int, is_falling: bool) -> Fold:
    """The fold that merges sorted lists, and keeps only their first few items."""

    def merged(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(first + second, reverse=is_falling)[:length])

    return Fold(merged, ())


def item_at(values: Sequence[Any], index: int, missing: Any) -> Any:
    """As `values[index]`, but `missing` past either end."""
    return values[index] if -len(values) <= index < len(values) else missing
