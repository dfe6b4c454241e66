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
    """Check that once a need's shares are taken off, the rest of its squares must be all safe, or all mines."""
    rest = _rest_of(claim.need, claim.shares, scope)
    require(scope.states_in(claim.so).keys() <= rest.squares, "it settles squares that its count does not leave over")
    require(not claim.so.safe or rest.most == 0, "its count does not leave none for the other squares")
    require(not claim.so.mines or rest.least == len(rest.squares), "its count does not need all the other squares")


@check_claim.register
def _leaves(claim: Leaves, scope: Scope) -> None:
    """Check the bound that a need leaves on some of its squares once its shares are taken off."""
    rest = _rest_of(claim.need, claim.shares, scope)
    squares = scope.squares(claim.rest.squares)
    require(squares and squares <= rest.squares and not claim.rest.minus, "its count does not leave those squares over")
    least = rest.least - len(rest.squares - squares)
    _require_within(claim.rest, max(least, 0), min(rest.most, len(squares)))


@check_claim.register
def _tight(claim: Tight, scope: Scope) -> None:
    """Check that a need can be met only with its shares at their limits, and that the claim gives those limits."""
    rest = _rest_of(claim.need, claim.shares, scope)
    require(claim.exact and (rest.most == 0 or rest.least == len(rest.squares)), "its count has something to spare")
    # If no mine is left for the rest, each share is at its least. If the rest is full, each is at its most.
    end = 0 if rest.most == 0 else -1
    at_their_limits = [Bound(squares=share.squares, counts=(share.counts[end],)) for share in claim.shares]
    require(all(bound in at_their_limits for bound in claim.exact), "that is no share of it at its limit")


@check_claim.register
def _overdrawn(claim: Overdrawn, scope: Scope) -> None:
    """Check that a need's shares leave it too many mines for its other squares, or fewer than none."""
    rest = _rest_of(claim.need, claim.shares, scope)
    require(rest.most < 0 or rest.least > len(rest.squares), "its count can still be met")


@check_claim.register
def _combined(claim: Combined, scope: Scope) -> None:
    """Check that a bound follows from adding and subtracting bounds that earlier claims established."""
    require(claim.earlier, "it combines nothing")
    for bound in claim.earlier:
        scope.require_established(bound)
    weights = scope.weights_of(claim.result)
    opposite = {square: -weight for square, weight in weights.items()}
    least = _least(weights, claim.earlier, scope)
    most = -_least(opposite, claim.earlier, scope)
    _require_within(claim.result, least, most)


@check_claim.register
def _balanced(claim: Balanced, scope: Scope) -> None:
    """Check that one sum of needs can lead another by enough only if its own squares are all mines.

    The other's own squares must then all be safe.
    """
    balance = claim.balance
    require(_spare(balance, scope) == 0, "the first sum has room to spare")
    require(set(claim.so.mines) <= set(balance.only_in_first), "a mine of its own is not in the first sum alone")
    require(
        set(claim.so.safe) <= set(balance.only_in_second), "a safe square of its own is not in the second sum alone"
    )


@check_claim.register
def _unbalanced(claim: Unbalanced, scope: Scope) -> None:
    """Check that one sum of needs must lead another by more mines than it has squares of its own."""
    require(_spare(claim.balance, scope) < 0, "the first sum can lead by enough")


@check_claim.register
def _odd_one_out(claim: OddOneOut, scope: Scope) -> None:
    """Check that some needs count just one square an odd number of times, so their sum's parity settles it."""
    count = claim.count
    _check_even_count(count, scope)
    settled = claim.so.mines if count.total % 2 else claim.so.safe
    require(claim.so.squares == settled == (count.odd_one,), "that is not what the parity gives")


@check_claim.register
def _odd_total(claim: OddTotal, scope: Scope) -> None:
    """Check that some needs count every square an even number of times, and yet add up to an odd number."""
    _check_even_count(claim.count, scope)
    require(claim.count.odd_one is None and claim.count.total % 2, "the parity is no contradiction")


def _rest_of(need: Need, shares: Sequence[Bound | Need], scope: Scope) -> _Rest:
    """What is left of a need outside its shares. Raises RejectedError unless they are separate parts of it."""
    check_need(need, scope)
    for share in shares:
        if isinstance(share, Need):
            check_need(share, scope)
        else:
            require(share.counts and not share.minus, "a share is no plain count")
            scope.require_established(share)
    squares = scope.squares(need.squares)
    taken = scope.squares([square for share in shares for square in share.squares])
    require(taken <= squares, "a share lies outside its count")
    least = need.counts[0] - sum(max(share.counts) for share in shares)
    most = need.counts[-1] - sum(min(share.counts) for share in shares)
    return _Rest(squares - taken, least, most)


def _require_within(bound: Bound, least: int, most: int) -> None:
    """Raises RejectedError unless a bound allows every count from `least` to `most`."""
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
        left_over = Counter(weights)
        amount = 0
        for sign, bound in zip(signs, bounds, strict=True):
            amount += min(sign * count for count in bound.counts)
            left_over.subtract({square: sign * weight for square, weight in scope.weights_of(bound).items()})
        limits.append(amount + sum(min(weight, 0) for weight in left_over.values()))
    return max(limits)


def _spare(balance: Balance, scope: Scope) -> int:
    """How many of the first sum's own squares may be safe, while it still leads the second sum as it must.

    Raises RejectedError if either sum is not as the claim says.
    """
    for need in (*balance.first, *balance.second):
        check_need(need, scope)
    first = Counter(square for need in balance.first for square in need.squares)
    second = Counter(square for need in balance.second for square in need.squares)
    require(balance.least == sum(need.counts[0] for need in balance.first), "the first sum is wrong")
    require(balance.most == sum(need.counts[-1] for need in balance.second), "the second sum is wrong")
    require(Counter(balance.only_in_first) == first - second, "those are not the first sum's own squares")
    require(Counter(balance.only_in_second) == second - first, "those are not the second sum's own squares")
    return len(balance.only_in_first) - (balance.least - balance.most)


def _check_even_count(count: EvenCount, scope: Scope) -> None:
    """Raises RejectedError unless the needs add up as claimed, and count no square oddly but `odd_one`."""
    for need in count.needs:
        check_need(need, scope)
        require(len({each % 2 for each in need.counts}) == 1, "one of its counts may be odd or even")
    times = Counter(square for need in count.needs for square in need.squares)
    counted_oddly = [square for square in times if times[square] % 2]
    require(
        counted_oddly == ([count.odd_one] if count.odd_one else []), "other squares are counted an odd number of times"
    )
    require(count.total == sum(need.counts[0] for need in count.needs), f"its counts do not add up to {count.total}")
