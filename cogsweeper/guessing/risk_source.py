"""Which numbers account for a square's risk: the one that it lies under, and the one that makes it safer or riskier.

The risks are exact, and owe something to every number. A few numbers are given as the cause only if by themselves they
would move the risk most of the way from an even share to what it is. Otherwise no cause is given.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from cogsweeper.guessing.few_numbers import Count, CountsOver, Fillings, Link, fillings, forced_links

_AS_IT_LOOKS = 0.01  # A risk this near to an even share of a number's mines needs no second number.

# What a longer or less natural account costs, in the units of its error in risk. Set by reading guesses from play.
_COST_OF_A_SQUARE = 0.004
_COST_OF_A_NUMBER = 0.02
_COST_OF_BEING_RISKIER = 0.03
_WEIGHT_OF_THE_PAIR = 0.25  # Of the error in the risk that two numbers alone would give.

_DENSITY_RANGE = (0.05, 0.95)

_MOST_OF_THE_SKEW = 0.6
_A_REAL_SAVING = 0.3  # In mines, on average. With less, the mine that one number saves is being spent by the next.
_MOST_NUMBERS_NEARBY = 8
_MOST_LINKS = 3
_MOST_NUMBERS_IN_A_LINK = 2
_MOST_NUMBERS_COUNTED = 4
_MOST_WAYS_COUNTED = 40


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
    links: tuple[Link, ...] = ()
    """If no overlap is the cause, the mines that a mine on the square would force, provided that those are."""
    counted: tuple[tuple[Count, ...], Fillings] | None = None
    """If neither is the cause, a few numbers whose ways a player could count, and those ways."""


class _Account(NamedTuple):
    cost: float
    """Its error in risk, and what its length is worth. The cheapest account is told."""
    source: RiskSource


def risk_source(square: int, risk: Callable[[int], float], counts_over: CountsOver, density: float) -> RiskSource:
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
    causes = _Causes(square, risk(square), counts_over, density)
    for account in sorted(accounts, key=lambda account: round(account.cost, 9)):
        if account.source.is_even or causes.bears_out(account.source):
            return account.source
    nearest = min(counts_over(square), key=lambda count: round(abs(count.share - risk(square)), 9))
    links = causes.links(nearest)
    return RiskSource(nearest, (), nearest.squares, links=links, counted=None if links else causes.counted())


class _Causes:
    """Puts to the test each cause that might be given for one square's risk."""

    def __init__(self, square: int, risk: float, counts_over: CountsOver, density: float) -> None:
        self._square = square
        self._risk = risk
        self._counts_over = counts_over
        self._density = density

    def bears_out(self, source: RiskSource) -> bool:
        """Whether the source's overlaps are the cause, and work in the way that a player would be told."""
        home = source.home
        if not self._explains([home, *source.overlaps], home):
            return False
        is_safer = self._risk < home.share
        is_shared = self._square in source.overlaps[0].squares
        if is_safer == is_shared:
            return True  # The other number keeps mines off the shared squares, and no saving is claimed.
        if self._density >= 0.5:
            return False  # Layouts with fewer mines are then no likelier.
        if self._saves_mines(is_safer):
            return True
        # Taking two numbers away changes too much of a small area to show what they do.
        return len(source.overlaps) == 1 and self._is_lost_without(source.overlaps, home)

    def links(self, home: Count) -> tuple[Link, ...]:
        """The shortest chain of forced mines that is the cause of a low risk. Empty if no short one is."""
        if self._risk >= home.share:
            return ()
        links = forced_links(self._square, self._counts_over)[:_MOST_LINKS]
        counts = [home]
        for length, link in enumerate(links, start=1):
            if not 0 < len(link.cleared) <= _MOST_NUMBERS_IN_A_LINK:
                break
            counts += [*(full for full, _ in link.cleared), link.short]
            short = [each.short for each in links[:length]]
            if self._explains(counts, home) and (self._saves_mines(True) or self._is_lost_without(short, home)):
                return tuple(links[:length])
        return ()

    def counted(self) -> tuple[tuple[Count, ...], Fillings] | None:
        """The numbers nearby and their ways, if those are few and equally likely, and give the risk by themselves."""
        ways = self._ways_nearby
        total = ways.with_a_mine.total() + ways.without.total()
        are_few = len(self._nearby) <= _MOST_NUMBERS_COUNTED and total <= _MOST_WAYS_COUNTED
        if are_few and ways.are_equally_likely and abs(ways.risk(self._density) - self._risk) < _AS_IT_LOOKS:
            return self._nearby, ways
        return None

    def _explains(self, counts: Sequence[Count], home: Count) -> bool:
        """Whether these numbers alone would move the risk most of the way from an even share of `home`."""
        return self._is_most_of_the_skew(fillings(self._square, counts).risk(self._density) - home.share, home)

    def _is_lost_without(self, causes: Sequence[Count], home: Count) -> bool:
        """Whether most of the skew that the numbers nearby give would go if these were taken away."""
        taken_away = {count.squares for count in causes}
        others = [count for count in self._nearby if count.squares not in taken_away]
        if all(self._square not in count.squares for count in others):
            return False
        move = self._ways_nearby.risk(self._density) - fillings(self._square, others).risk(self._density)
        return self._is_most_of_the_skew(move, home)

    def _is_most_of_the_skew(self, move: float, home: Count) -> bool:
        skew = self._risk - home.share
        return move * skew > 0 and abs(move) >= _MOST_OF_THE_SKEW * abs(skew)

    def _saves_mines(self, is_safer: bool) -> bool:
        """Whether the likelier state of the square uses fewer mines nearby."""
        extra_mines = self._ways_nearby.extra_mines(self._density)
        saving = extra_mines if is_safer else -extra_mines
        return saving >= _A_REAL_SAVING

    @cached_property
    def _nearby(self) -> tuple[Count, ...]:
        """The numbers nearest to the square, going from each to those that share a square with it. No two are alike."""
        counts = list({count.squares: count for count in reversed(self._counts_over(self._square))}.values())
        for count in counts:  # The list grows as it is read.
            if len(counts) >= _MOST_NUMBERS_NEARBY:
                break
            for square in sorted(count.squares):
                for other in self._counts_over(square):
                    if all(other.squares != each.squares for each in counts):
                        counts.append(other)
        return tuple(counts[:_MOST_NUMBERS_NEARBY])

    @cached_property
    def _ways_nearby(self) -> Fillings:
        return fillings(self._square, self._nearby)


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


def _counts_and_remainders(square: int, counts_over: CountsOver) -> Iterator[Count]:
    """Each number that sees the square, and what is left of it after each number that lies inside it."""
    for count in counts_over(square):
        yield count
        for inner in _overlapping(count, counts_over):
            if inner.squares < count.squares and square not in inner.squares:
                yield Count(count.clue, count.need - inner.need, count.squares - inner.squares, inner)


def _overlapping(count: Count, counts_over: CountsOver) -> list[Count]:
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
