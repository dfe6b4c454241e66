"""Which numbers account for a square's risk: the one that it lies under, and the one that makes it safer or riskier.

The risks are exact, and owe something to every number. This only picks the few numbers that come nearest to giving the
same risk by themselves, so that a player can see where it comes from.
"""

import math
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

_AS_IT_LOOKS = 0.01  # A risk this near to an even share of a number's mines needs no second number.

# What a longer or less natural account costs, in the units of its error in risk. Set by reading guesses from play.
_COST_OF_A_SQUARE = 0.004
_COST_OF_A_NUMBER = 0.02
_COST_OF_BEING_RISKIER = 0.03
_WEIGHT_OF_THE_PAIR = 0.25  # Of the error in the risk that two numbers alone would give.

_DENSITY_RANGE = (0.05, 0.95)


class Count(NamedTuple):
    """Exactly `need` of these undecided `squares` are mines."""

    clue: int
    need: int
    squares: frozenset[int]
    inner: "Count | None" = None
    """Another number, all of whose squares the clue sees. Its squares and its mines have been taken off."""

    @property
    def share(self) -> float:
        return self.need / len(self.squares)


class RiskSource(NamedTuple):
    home: Count
    """The count that is told first. The square is one of its squares."""
    overlaps: tuple[Count, ...]
    """Numbers that see only some of the count's squares, and so move its mines to or from the square.

    If there are several, none sees the square, and each draws mines away from it.
    """
    side: frozenset[int]
    """The count's squares that those numbers treat as they do the square. With no overlaps, that is all of them."""
    is_even: bool = False
    """Whether the square's risk is about an even share of the count's mines, so that there is nothing to explain."""


class _Account(NamedTuple):
    cost: float
    """Its error in risk, and what its length is worth. The cheapest account is told."""
    source: RiskSource


def risk_source(
    square: int, risk: Callable[[int], float], counts_over: Callable[[int], list[Count]], density: float
) -> RiskSource:
    """`counts_over` gives the numbers that see a square, of which this one must have some.

    Each overlap of the source, taken alone with its count, moves the square's risk the same way from an even share as
    the whole board does. On the whole board the squares of its side, taken together, lean that way too.
    """
    density = min(max(density, _DENSITY_RANGE[0]), _DENSITY_RANGE[1])
    accounts = [
        account
        for count in _counts_and_remainders(square, counts_over)
        for account in _accounts(square, count, _overlapping(count, counts_over), risk, density)
    ]
    if accounts:
        return min(accounts, key=lambda account: round(account.cost, 9)).source
    nearest = min(counts_over(square), key=lambda count: round(abs(count.share - risk(square)), 9))
    return RiskSource(nearest, (), nearest.squares)


def forced_mines(square: int, counts_over: Callable[[int], list[Count]]) -> list[int]:
    """The other mines that a mine on this square would force, one number at a time, in the order that they follow."""
    is_mine = {square: True}
    decided = [square]
    for latest in decided:  # The list grows as it is read.
        for count in counts_over(latest):
            left = sorted(count.squares - is_mine.keys())
            need = count.need - sum(is_mine.get(each, False) for each in count.squares)
            if need in (0, len(left)):
                is_mine |= dict.fromkeys(left, need > 0)
                decided += left
    return [each for each in decided[1:] if is_mine[each]]


def _accounts(
    square: int, count: Count, others: list[Count], risk: Callable[[int], float], density: float
) -> Iterator[_Account]:
    """Each way in which the count, alone or with the other numbers that overlap it, accounts for the square's risk."""
    own_risk = risk(square)
    lean = own_risk - count.share
    cost = _COST_OF_A_SQUARE * len(count.squares)
    if count.inner:
        cost += _COST_OF_A_NUMBER
    if abs(lean) < _AS_IT_LOOKS:
        yield _Account(cost + abs(lean), RiskSource(count, (), count.squares, is_even=True))
        return
    if lean > 0:
        cost += _COST_OF_BEING_RISKIER
    by_pair = {other: _risk_by_two_numbers(square, count, other, density) for other in others}
    helping = [other for other in others if _leans_alike(by_pair[other] - count.share, lean)]
    for overlaps, side in _overlaps_with_sides(square, count, helping, is_safer=lean < 0):
        risk_on_side = sum(map(risk, side)) / len(side)
        if _leans_alike(risk_on_side - count.share, lean):
            pair_error = min(abs(by_pair[other] - own_risk) for other in overlaps)
            error = abs(risk_on_side - own_risk) + _WEIGHT_OF_THE_PAIR * pair_error
            yield _Account(cost + _COST_OF_A_NUMBER * len(overlaps) + error, RiskSource(count, overlaps, side))


def _leans_alike(move: float, lean: float) -> bool:
    """Whether a move away from an even share is large enough to count, and goes the same way as the lean."""
    return move * lean > 0 and abs(move) >= _AS_IT_LOOKS / 2


def _overlaps_with_sides(
    square: int, count: Count, others: list[Count], is_safer: bool
) -> Iterator[tuple[tuple[Count, ...], frozenset[int]]]:
    """Each of the other numbers alone and, for a safer square, each two that draw mines away from it."""
    for other in others:
        yield (other,), count.squares & other.squares if square in other.squares else count.squares - other.squares
    if is_safer:
        for first, second in combinations([other for other in others if square not in other.squares], 2):
            yield (first, second), count.squares - first.squares - second.squares


def _counts_and_remainders(square: int, counts_over: Callable[[int], list[Count]]) -> Iterator[Count]:
    """Each number that sees the square, and what is left of it after each number that lies inside it."""
    for count in counts_over(square):
        yield count
        for inner in _overlapping(count, counts_over):
            if inner.squares < count.squares and square not in inner.squares:
                yield Count(count.clue, count.need - inner.need, count.squares - inner.squares, inner)


def _overlapping(count: Count, counts_over: Callable[[int], list[Count]]) -> list[Count]:
    """The numbers that see some of the count's squares, but not all."""
    others = {other.clue: other for square in sorted(count.squares) for other in counts_over(square)}
    return [other for other in others.values() if not count.squares <= other.squares]


def _risk_by_two_numbers(square: int, count: Count, other: Count, density: float) -> float:
    """The square's risk if there were only these two numbers, on a board with this density of mines."""
    shared = len(count.squares & other.squares)
    only_count, only_other = len(count.squares) - shared, len(other.squares) - shared
    odds_against_a_mine = (1 - density) / density
    total_weight = weighted_mines = 0.0
    for mines in range(min(shared, count.need, other.need) + 1):
        ways = math.comb(shared, mines) * math.comb(only_count, count.need - mines)
        ways *= math.comb(only_other, other.need - mines)
        weight = ways * odds_against_a_mine**mines  # Each shared mine does the work of two.
        total_weight += weight
        weighted_mines += weight * mines
    shared_mines = weighted_mines / total_weight
    return shared_mines / shared if square in other.squares else (count.need - shared_mines) / only_count
