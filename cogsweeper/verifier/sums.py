"""Checking the claims that add and subtract counts. These are plain arithmetic, with no search."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from cogsweeper.trace.claims.claim import Bound
from cogsweeper.trace.claims.counts import (
    Balance,
    Balanced,
    Combined,
    EvenCount,
    Leaves,
    Need,
    OddOneOut,
    OddTotal,
    Overdrawn,
    Settles,
    Tight,
    Unbalanced,
)
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_need
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.scope import Scope

_ANY_SIGNS = 3
"""More bounds than this must all be added, or all taken away."""


class _Rest(NamedTuple):
    """A need's squares outside its shares, which hold from `least` to `most` mines."""

    squares: set[int]
    least: int
    most: int


@check_claim.register
def _need(claim: Need, scope: Scope) -> None:
    check_need(claim, scope)


@check_claim.register
def _settles(claim: Settles, scope: Scope) -> None:
    rest = _rest_of(claim.need, claim.shares, scope)
    require(scope.states_in(claim.so).keys() <= rest.squares, "it settles squares that its count does not leave over")
    require(not claim.so.safe or rest.most == 0, "its count does not leave none for the other squares")
    require(not claim.so.mines or rest.least == len(rest.squares), "its count does not need all the other squares")


@check_claim.register
def _leaves(claim: Leaves, scope: Scope) -> None:
    rest, squares = _rest_of(claim.need, claim.shares, scope), scope.squares(claim.rest.squares)
    require(squares and squares <= rest.squares and not claim.rest.minus, "its count does not leave those squares over")
    least = rest.least - len(rest.squares - squares)
    _require_within(claim.rest, max(least, 0), min(rest.most, len(squares)))


@check_claim.register
def _tight(claim: Tight, scope: Scope) -> None:
    rest = _rest_of(claim.need, claim.shares, scope)
    require(claim.exact and (rest.most == 0 or rest.least == len(rest.squares)), "its count has something to spare")
    end = 0 if rest.most == 0 else -1
    at_their_limits = [Bound(squares=share.squares, counts=(share.counts[end],)) for share in claim.shares]
    require(all(bound in at_their_limits for bound in claim.exact), "that is no share of it at its limit")


@check_claim.register
def _overdrawn(claim: Overdrawn, scope: Scope) -> None:
    rest = _rest_of(claim.need, claim.shares, scope)
    require(rest.most < 0 or rest.least > len(rest.squares), "its count can still be met")


@check_claim.register
def _combined(claim: Combined, scope: Scope) -> None:
    require(claim.earlier, "it combines nothing")
    for bound in claim.earlier:
        scope.require_established(bound)
    weights = scope.weights_of(claim.result)
    opposite = {square: -weight for square, weight in weights.items()}
    _require_within(claim.result, _least(weights, claim.earlier, scope), -_least(opposite, claim.earlier, scope))


@check_claim.register
def _balanced(claim: Balanced, scope: Scope) -> None:
    balance = claim.balance
    require(_spare(balance, scope) == 0, "the first sum has room to spare")
    require(set(claim.so.mines) <= set(balance.only_in_first), "a mine of its own is not in the first sum alone")
    require(
        set(claim.so.safe) <= set(balance.only_in_second), "a safe square of its own is not in the second sum alone"
    )


@check_claim.register
def _unbalanced(claim: Unbalanced, scope: Scope) -> None:
    require(_spare(claim.balance, scope) < 0, "the first sum can lead by enough")


@check_claim.register
def _odd_one_out(claim: OddOneOut, scope: Scope) -> None:
    count = claim.count
    _check_even_count(count, scope)
    settled = claim.so.mines if count.total % 2 else claim.so.safe
    require(claim.so.squares == settled == (count.odd_one,), "that is not what the parity gives")


@check_claim.register
def _odd_total(claim: OddTotal, scope: Scope) -> None:
    _check_even_count(claim.count, scope)
    require(claim.count.odd_one is None and claim.count.total % 2, "the parity is no contradiction")


def _rest_of(need: Need, shares: Sequence[Bound | Need], scope: Scope) -> _Rest:
    """Checks the need and its shares, which must be separate parts of its squares."""
    check_need(need, scope)
    for share in shares:
        if isinstance(share, Need):
            check_need(share, scope)
        else:
            require(share.counts and not share.minus, "a share is no plain count")
            scope.require_established(share)
    squares, taken = (
        scope.squares(need.squares),
        scope.squares([square for share in shares for square in share.squares]),
    )
    require(taken <= squares, "a share lies outside its count")
    least = need.counts[0] - sum(max(share.counts) for share in shares)
    most = need.counts[-1] - sum(min(share.counts) for share in shares)
    return _Rest(squares - taken, least, most)


def _require_within(bound: Bound, least: int, most: int) -> None:
    require(bound.counts and list(bound.counts) == sorted(set(bound.counts)), "it gives no count, or one twice")
    is_true = set(range(least, most + 1)) <= set(bound.counts)
    require(is_true, f"{', '.join(bound.squares)} could hold anything from {least} to {most}")


def _least(weights: Mapping[int, int], bounds: Sequence[Bound], scope: Scope) -> int:
    """The least that the mines can come to by these weights, as far as adding up the bounds shows."""
    if len(bounds) <= _ANY_SIGNS:
        choices: Iterable[Sequence[int]] = product((1, -1, 0), repeat=len(bounds))
    else:
        choices = ([sign] * len(bounds) for sign in (1, -1, 0))
    limits = []
    for signs in choices:
        left_over, amount = Counter(weights), 0
        for sign, bound in zip(signs, bounds, strict=True):
            amount += min(sign * count for count in bound.counts)
            left_over.subtract({square: sign * weight for square, weight in scope.weights_of(bound).items()})
        limits.append(amount + sum(min(weight, 0) for weight in left_over.values()))
    return max(limits)


def _spare(balance: Balance, scope: Scope) -> int:
    """Checks both sums, and returns by how much the first could lead beyond what it must."""
    for need in (*balance.first, *balance.second):
        check_need(need, scope)
    first, second = (
        Counter(square for need in side for square in need.squares) for side in (balance.first, balance.second)
    )
    require(balance.least == sum(need.counts[0] for need in balance.first), "the first sum is wrong")
    require(balance.most == sum(need.counts[-1] for need in balance.second), "the second sum is wrong")
    require(Counter(balance.only_in_first) == first - second, "those are not the first sum's own squares")
    require(Counter(balance.only_in_second) == second - first, "those are not the second sum's own squares")
    return len(balance.only_in_first) - (balance.least - balance.most)


def _check_even_count(count: EvenCount, scope: Scope) -> None:
    for need in count.needs:
        check_need(need, scope)
        require(len({each % 2 for each in need.counts}) == 1, "one of its counts may be odd or even")
    times = Counter(square for need in count.needs for square in need.squares)
    counted_oddly = [square for square in times if times[square] % 2]
    require(
        counted_oddly == ([count.odd_one] if count.odd_one else []), "other squares are counted an odd number of times"
    )
    require(count.total == sum(need.counts[0] for need in count.needs), f"its counts do not add up to {count.total}")
