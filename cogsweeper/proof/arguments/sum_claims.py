"""From a sum to its claims."""

from collections.abc import Iterator, Sequence

from cogsweeper.board.squares import Square, names_of
from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.sum_order import Inequality, Stage, added
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, Term, uncancelled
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
    claims, shares = _leading_to(last, view)
    return [*claims, Overdrawn(need=view.need(last.term.tally), shares=shares)]


def to_a_conclusion(last: Stage, view: View, wanted: frozenset[Square]) -> list[Claim]:
    """The claims of an order, up to its last count and then back to any other that has some of the `wanted` squares."""
    claims, shares = _leading_to(last, view)
    return [*claims, *_settling_from(last, shares, view, set(wanted))]


def _settling_from(stage: Stage, shares: _Shares, view: View, wanted: set[Square]) -> Iterator[Claim]:
    """With these shares a stage's count has nothing to spare. The squares that get settled are taken from `wanted`."""
    need, are_mines = view.need(stage.term.tally), stage.term.sign == ADDED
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


def all_at_once(terms: Sequence[Term], view: View, settled: Known | None) -> list[Claim]:
    """For a sum that cannot be taken a small fact at a time, as when it counts a square twice."""
    needs = {term: view.need(term.tally) for term in terms}
    left_over = sorted(uncancelled(terms).items())
    balance = Balance(
        first=tuple(needs[term] for term in terms if term.sign == ADDED),
        second=tuple(needs[term] for term in terms if term.sign == TAKEN_AWAY),
        least=sum(term.amount for term in terms if term.sign == ADDED),
        most=-sum(term.amount for term in terms if term.sign == TAKEN_AWAY),
        only_in_first=tuple(square.name for square, net in left_over for _ in range(net)),
        only_in_second=tuple(square.name for square, net in left_over for _ in range(-net)),
    )
    ending = Unbalanced(balance=balance) if settled is None else Balanced(balance=balance, so=view.settled(settled))
    return [*needs.values(), ending]


def _leading_to(stage: Stage, view: View) -> tuple[list[Claim], _Shares]:
    """The claims of all that comes before a stage, and the shares that those give it."""
    claims: list[Claim] = []
    shares: list[Bound | Need] = []
    counts_off = isinstance(stage.term.tally.fact, Total) and stage.shape == "inside"
    for earlier in stage.before:
        if counts_off and not earlier.before and not earlier.given_up:
            shares.append(view.need(earlier.term.tally))
        else:
            claims += _establishing(earlier, view)
            shares.append(_bound(earlier.result))
    return claims, tuple(shares)


def _establishing(stage: Stage, view: View) -> Iterator[Claim]:
    """The claims that lead to a stage's result."""
    claims, shares = _leading_to(stage, view)
    yield from claims
    need = view.need(stage.term.tally)
    if stage.shape == "inside":
        yield Leaves(need=need, shares=shares, rest=_bound(stage.result))
        return
    results = [earlier.result for earlier in stage.before]
    together = added(results)
    assert together is not None
    if len(results) > 1:
        yield Combined(earlier=tuple(map(_bound, results)), result=_bound(together))
    yield Leaves(need=need, rest=_bound(stage.own)) if stage.given_up else need
    if results:
        yield Combined(earlier=(_bound(together), _bound(stage.own)), result=_bound(stage.result))


def _bound(inequality: Inequality) -> Bound:
    plus, minus, least = inequality.plus, inequality.minus, inequality.amount
    most = least if inequality.is_exact else len(plus)
    # An inequality that asks for more than its squares can hold is part of a contradiction, and keeps its own figure.
    counts = range(least, max(least, most) + 1)
    if plus:
        return Bound(squares=names_of(plus), counts=tuple(counts), minus=names_of(minus))
    return Bound(squares=names_of(minus), counts=tuple(-count for count in reversed(counts)))
