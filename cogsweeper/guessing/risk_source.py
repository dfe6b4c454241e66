"""Which numbers account for a square's risk: the one that it lies under, and the one that makes it safer or riskier.

The risks are exact, and owe something to every number. This only picks the few numbers that come nearest to giving the
same risk by themselves, so that a player can see where it comes from.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

_AS_IT_LOOKS = 0.01  # A risk this near to an even share of a number's mines needs no second number.

# What a longer or less natural account costs, in the units of its error in risk. Set by reading guesses from play.
_COST_OF_A_SQUARE = 0.004
_COST_OF_A_NUMBER = 0.03
_COST_OF_BEING_RISKIER = 0.03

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
    count: Count
    """The square is one of its squares."""
    is_even: bool
    """Whether the square's risk is about an even share of the count's mines."""
    overlap: Count | None = None
    """A number that sees only some of the count's squares, and so moves its mines to or from the square."""


def risk_source(
    square: int, risk: Callable[[int], float], counts_over: Callable[[int], list[Count]], density: float
) -> RiskSource:
    """`counts_over` gives the numbers that see a square, of which this one must have some.

    If the source has an overlap, then the two numbers alone move the risk the same way from an even share as the whole
    board does, and on the whole board the same holds for the squares on its side of the overlap, taken together.
    """
    density = min(max(density, _DENSITY_RANGE[0]), _DENSITY_RANGE[1])
    own_risk = risk(square)
    accounts: list[tuple[float, RiskSource]] = []
    for count in _counts_and_remainders(square, counts_over):
        cost = _COST_OF_A_SQUARE * len(count.squares) + (_COST_OF_A_NUMBER if count.inner else 0.0)
        lean = own_risk - count.share
        if abs(lean) < _AS_IT_LOOKS:
            accounts.append((cost + abs(lean), RiskSource(count, is_even=True)))
            continue
        cost += _COST_OF_A_NUMBER + (_COST_OF_BEING_RISKIER if lean > 0 else 0.0)
        for other in _overlapping(count, counts_over):
            side = count.squares & other.squares if square in other.squares else count.squares - other.squares
            risk_on_side = sum(map(risk, side)) / len(side)
            risk_by_pair = _risk_by_two_numbers(square, count, other, density)
            moves = (risk_on_side - count.share, risk_by_pair - count.share)
            if all(move * lean > 0 and abs(move) >= _AS_IT_LOOKS / 2 for move in moves):
                error = abs(risk_on_side - own_risk) + abs(risk_by_pair - own_risk) / 2
                accounts.append((cost + error, RiskSource(count, is_even=False, overlap=other)))
    if accounts:
        return min(accounts, key=lambda account: round(account[0], 9))[1]
    nearest = min(counts_over(square), key=lambda count: round(abs(count.share - own_risk), 9))
    return RiskSource(nearest, is_even=False)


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
