"""The functions over a comprehension's items, as terms: `sum`, `count`, `any`, `all`, `min`, `max` and the rest.

Each is put in the simplest form that says it, since a plain sum of mines is by far the quickest fact to reason with.
"""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from cogsweeper.board.groups import GATHERINGS
from cogsweeper.board.lines import Line
from cogsweeper.board.terms import (
    Apply,
    Choice,
    Fold,
    Nearest,
    Sum,
    Term,
    apply,
    both,
    chosen,
    either,
    every,
    is_fixed,
    joined,
    measures_in,
    total,
    value_for,
)

_HEAVIEST = 100  # A sum's values are held as a bit set, so its weights must stay small.


class Item(NamedTuple):
    value: Any
    """A term, or a set of squares."""
    is_there: Term = True
    """The condition on the mines under which the comprehension keeps it."""


@dataclass(frozen=True)
class Items:
    """A list whose items can be told apart before the mines are known."""

    items: Sequence[Item]
    is_sorted: bool = False

    @property
    def are_all_there(self) -> bool:
        return all(item.is_there is True for item in self.items)

    def as_term(self) -> Term:
        """The list as one value, to compare or to show."""
        parts = [part for item in self.items for part in (item.is_there, item.value)]
        if self.are_all_there:
            listed: Term = apply(_as_list, *parts[1::2])
        else:
            listed = apply(_kept, *parts)
        return apply(GATHERINGS["sorted"], listed) if self.is_sorted else listed


def _as_list(*values: Any) -> tuple[Any, ...]:
    return values


def _kept(*parts: Any) -> tuple[Any, ...]:
    """From conditions and values in turn, the values whose condition is true."""
    return tuple(value for is_there, value in zip(parts[::2], parts[1::2], strict=True) if is_there)


def gathered(name: str, items: Sequence[Item]) -> Term:
    """One of the `GATHERINGS` other than `sorted`, over these items."""
    match name:
        case "sum":
            return _sum([_if_there(item, 0) for item in items])
        case "count":
            return _sum([_one_if(joined(both, [item.is_there, _is_true(item.value)])) for item in items])
        case "length":
            return _sum([_one_if(item.is_there) for item in items])
        case "any":
            return joined(either, [joined(both, [item.is_there, item.value]) for item in items])
        case "all":
            return joined(every, [joined(either, [_is_absent(item), item.value]) for item in items])
        case "distinct":
            return _distinct(items)
    return ranked(items, 0 if name == "min" else -1)


def _if_there(item: Item, otherwise: Any) -> Term:
    term: Term = item.value if item.is_there is True else apply(chosen, item.is_there, item.value, otherwise)
    return term


def _is_absent(item: Item) -> Term:
    absent: Term = apply(operator.not_, item.is_there)
    return absent


def _is_true(value: Any) -> Term:
    """What `count` counts: a true condition, a number other than 0, or a set that has a square."""
    is_true: Term = bool(value) if isinstance(value, Line) else apply(bool, value)
    return is_true


def _one_if(condition: Term) -> Term:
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
    return parts[0] if len(parts) == 1 else Apply(total, tuple(parts))


class _Linear(NamedTuple):
    constant: int
    weights: dict[int, int]


def _as_linear(number: Term) -> _Linear | None:
    """A number as a constant and a weight for each mine, if it plainly is one. Any that turns on one square is."""
    if isinstance(number, int):
        return _Linear(number, {})
    if isinstance(number, Sum):
        return _Linear(0, number.by_square())
    square = _only_square(number)
    if square is None:
        return None
    if_safe = value_for(number, ())
    weight = value_for(number, (square,)) - if_safe
    return _Linear(if_safe, {square: weight}) if abs(weight) <= _HEAVIEST else None


def _only_square(term: Term) -> int | None:
    """The one square, or option, that a term depends on; None if there are more, or none."""
    squares = {square for measure in measures_in(term) for square in measure.depends_on}
    return squares.pop() if len(squares) == 1 else None


def _distinct(items: Sequence[Item]) -> Term:
    if all(isinstance(item.value, Choice) and item.value.is_always_made for item in items):
        if all(item.is_there is True for item in items):
            return _all_different([item.value for item in items])
    pairs: list[Term] = []
    for first, second in combinations(items, 2):
        differ = apply(operator.ne, first.value, second.value)
        pairs.append(joined(either, [_is_absent(first), _is_absent(second), differ]))
    return joined(every, pairs)


def _all_different(choices: list[Choice]) -> Term:
    """Unknowns differ just if no value is taken twice. Said so, it shows when only one of them is left to take it."""
    options_by_value: dict[int, list[int]] = {}
    for choice in choices:
        for option, value in zip(choice.depends_on, choice.values, strict=True):
            options_by_value.setdefault(value, []).append(option)
    are_all_taken = len(options_by_value) == len(choices)
    compare = operator.eq if are_all_taken else operator.le
    takers = (_sum([Sum.of({option: 1}) for option in options]) for options in options_by_value.values())
    return joined(every, [apply(compare, count, 1) for count in takers])


def ranked(items: Sequence[Item], index: int) -> Term:
    """The item at this index once they are sorted, as in Python; 0 if there are too few."""
    rank = index + 1 if index >= 0 else -index
    is_falling = index < 0
    mined = [(item.value, _mine_that_keeps(item)) for item in items]
    squares = [square for _, square in mined]
    if all(is_fixed(item.value) for item in items) and None not in squares and items:
        mined.sort(reverse=is_falling)
        return Nearest(tuple(square for _, square in mined), tuple(value for value, _ in mined), rank)
    singles = [_if_there(item._replace(value=apply(_as_list, item.value)), ()) for item in items]
    leading = apply(_leading(rank, is_falling), *singles)
    value: Term = apply(item_at, leading, rank - 1)
    return value


def _mine_that_keeps(item: Item) -> int | None:
    """The square that is a mine just when this item is there, if there is such a square."""
    square = _only_square(item.is_there)
    if square is None or value_for(item.is_there, ()) or not value_for(item.is_there, (square,)):
        return None
    return square


@lru_cache(maxsize=32)
def _leading(length: int, is_falling: bool) -> Fold:
    """The fold that merges sorted lists, and keeps only their first few items."""

    def merged(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(first + second, reverse=is_falling)[:length])

    return Fold(merged, ())


def item_at(values: Sequence[Any], index: int) -> Any:
    """As `values[index]`, but 0 past either end."""
    return values[index] if -len(values) <= index < len(values) else 0
