"""From a sum to its claims."""

from collections.abc import Iterator, Sequence

from cogsweeper.board.squares import Square, names_of
from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.arguments.sum_order import Inequality, Stage, added
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, SumTerm, uncancelled
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.claim import Bound, Claim, Settled
from cogsweeper.trace.claims.counts import (
    Balance,
    Balanced,
    Combined,
    Leaves,
    Need,
    Overdrawn,
    Settles,
    Tight,
    Unbalanced,
)

_Shares = tuple[Bound | Need, ...]


def to_a_contradiction(last: Stage, view: View) -> list[Claim]:
    """The claims of a sum, in the order that ends with the stage `last`, whose count cannot be met."""
    claims, shares = _leading_to(last, view)
    return [*claims, Overdrawn(need=view.need(last.term.quota), shares=shares)]


def to_a_conclusion(last: Stage, view: View, wanted: frozenset[Square]) -> list[Claim]:
    """The claims of a sum, in the order that ends with the stage `last`, that settle the `wanted` squares in reach."""
    claims, shares = _leading_to(last, view)
    return [*claims, *_settling_from(last, shares, view, set(wanted))]


def _settling_from(stage: Stage, shares: _Shares, view: View, wanted: set[Square]) -> Iterator[Claim]:
    """Yields the claims that settle squares from a stage whose count, given these shares, is met exactly.

    It then goes back to the earlier stages that hold wanted squares. Squares are removed from `wanted` as they are
    settled.
    """
    need = view.need(stage.term.quota)
    are_mines = stage.term.sign == ADDED
    if stage.given_up & wanted:
        # A count that needs every square that it has left would seem to overlook any that went unsaid.
        squares = stage.given_up if are_mines else stage.given_up & wanted
        wanted -= squares
        yield Settles(need=need, shares=shares, so=Settled.of(dict.fromkeys(squares, are_mines)))
    leading_on = [earlier for earlier in stage.before if earlier.within_reach & wanted]
    exact = [_bound(earlier.result._replace(is_exact=True)) for earlier in leading_on]
    if leading_on:
        yield Tight(need=need, shares=shares, exact=tuple(exact))
    for earlier, result in zip(leading_on, exact, strict=True):
        _, own_shares = _leading_to(earlier, view)
        yield from _settling_from(earlier, (*own_shares, result), view, wanted)


def all_at_once(terms: Sequence[SumTerm], view: View, settled: Known | None) -> list[Claim]:
    """The claims of a whole sum as two totals that are compared, ending in `settled`, or for None in a contradiction.

    This is for a sum that cannot be taken one small fact at a time, as when it counts a square twice.
    """
    needs = {term: view.need(term.quota) for term in terms}
    left_over = sorted(uncancelled(terms).items())
    balance = Balance(
        first=tuple(needs[term] for term in terms if term.sign == ADDED),
        second=tuple(needs[term] for term in terms if term.sign == TAKEN_AWAY),
        least=sum(term.amount for term in terms if term.sign == ADDED),
        most=-sum(term.amount for term in terms if term.sign == TAKEN_AWAY),
        only_in_first=tuple(square.name for square, net in left_over for _ in range(net)),
        only_in_second=tuple(square.name for square, net in left_over for _ in range(-net)),
    )
    if settled is None:
        return [*needs.values(), Unbalanced(balance=balance)]
    return [*needs.values(), Balanced(balance=balance, so=view.settled(settled))]


def _leading_to(stage: Stage, view: View) -> tuple[list[Claim], _Shares]:
    """The claims of all the stages before this one, and the bounds that those put on parts of its squares."""
    claims: list[Claim] = []
    shares: list[Bound | Need] = []
    counts_off = isinstance(stage.term.quota.fact, MinesLeft) and stage.shape == "inside"
    for earlier in stage.before:
        if counts_off and not earlier.before and not earlier.given_up:
            shares.append(view.need(earlier.term.quota))
        else:
            claims += _establishing(earlier, view)
            shares.append(_bound(earlier.result))
    return claims, tuple(shares)


def _establishing(stage: Stage, view: View) -> Iterator[Claim]:
    """The claims that lead to a stage's result."""
    claims, shares = _leading_to(stage, view)
    yield from claims
    need = view.need(stage.term.quota)
    if stage.shape == "inside":
        yield Leaves(need=need, shares=shares, rest=_bound(stage.result))
        return
    results = [earlier.result for earlier in stage.before]
    together = added(results)
    assert together is not None
    if len(results) > 1:
        yield Combined(earlier=tuple(map(_bound, results)), result=_bound(together))
    if stage.given_up:
        yield Leaves(need=need, rest=_bound(stage.own))
    else:
        yield need
    if results:
        yield Combined(earlier=(_bound(together), _bound(stage.own)), result=_bound(stage.result))


def _bound(inequality: Inequality) -> Bound:
    """An inequality as the claim of which numbers of mines its squares may hold."""
    plus = inequality.plus
    minus = inequality.minus
    least = inequality.amount
    most = least if inequality.is_exact else len(plus)
    # An inequality that asks for more than its squares can hold is part of a contradiction, and keeps its own figure.
    counts = range(least, max(least, most) + 1)
    if plus:
        return Bound(squares=names_of(plus), counts=tuple(counts), minus=names_of(minus))
    return Bound(squares=names_of(minus), counts=tuple(-count for count in reversed(counts)))
