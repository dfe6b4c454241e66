"""A sum in words, one small fact a sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cogsweeper.sentences.counting_off import counted_off
from cogsweeper.sentences.needs import further, mines_left, owner, settling_alone, stated
from cogsweeper.sentences.phrases import NAMED_SQUARES, Phrases, clauses_of
from cogsweeper.trace.claims.claim import Bound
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
from cogsweeper.trace.claims.subjects import TheTotal

_Shares = Sequence[Bound | Need]


@clauses_of.register
def _settles(claim: Settles, phrases: Phrases) -> list[str]:
    """Says what a count needs and what its shares give it, and then what that makes of its other squares."""
    need = claim.need
    so = claim.so
    if not claim.shares:
        return settling_alone(need, so, phrases)
    conclusion = phrases.conclusion(so)
    others = _outside(need, claim.shares)
    if so.mines:
        count = phrases.words.spelled(len(others))
        squares = phrases.squares(len(others))
        key = "sum.total_rest" if isinstance(need.subject, TheTotal) else "sum.takes_rest"
        ending = phrases.words.plural(key, len(others), count=count, squares=squares, conclusion=conclusion)
    elif isinstance(need.subject, TheTotal):
        ending = phrases.say("sum.total_spent", others=phrases.others(so.safe))
    else:
        ending = phrases.say("sum.takes_no_more", conclusion=conclusion)
    return [*_getting(need, claim.shares, bool(so.safe), phrases), ending]


@clauses_of.register
def _leaves(claim: Leaves, phrases: Phrases) -> list[str]:
    """Says what a count needs and what its shares give it, and then how many mines that leaves for the rest."""
    need = claim.need
    rest = claim.rest
    is_upper_limit = rest.counts[0] == 0
    outside = _outside(need, [*claim.shares, rest])
    gaps = {
        "amount": phrases.amount(rest.counts, len(rest.squares)),
        "squares": phrases.names(rest.squares),
        "outside": phrases.mines_at(outside),
    }
    has_room_outside = bool(outside) and not is_upper_limit
    if claim.shares:
        ending = phrases.say("sum.rest_spill" if has_room_outside else "sum.rest_of_it", **gaps)
        return [*_getting(need, claim.shares, is_upper_limit, phrases), ending]
    if isinstance(need.subject, TheTotal) and is_upper_limit:
        return [phrases.say("sum.total_part", left=mines_left(need, phrases), **gaps)]
    if has_room_outside:
        return [phrases.say("sum.spill", demand=_demand(need, False, phrases), **gaps)]
    if need.is_implied:
        return [phrases.say("sum.part", demand=stated(need, phrases), **gaps)]
    return [stated(need.model_copy(update={"squares": rest.squares, "counts": rest.counts}), phrases)]


@clauses_of.register
def _tight(claim: Tight, phrases: Phrases) -> list[str]:
    """Says that a count is met with nothing to spare, so that some earlier bounds are exact."""
    need = claim.need
    words = phrases.words
    is_full = sum(share.counts[0] for share in claim.shares) == need.counts[-1]
    amounts = [phrases.say("amount.exactly", count=words.spelled(bound.counts[0])) for bound in claim.exact]
    holds = words.joined(map(phrases.hold, (bound.squares for bound in claim.exact), amounts))
    key = "sum.no_spare_room" if is_full else "sum.no_spare_mine"
    return [phrases.say(key, subject=phrases.subject(need.subject), holds=holds)]


@clauses_of.register
def _overdrawn(claim: Overdrawn, phrases: Phrases) -> list[str]:
    """Says that a count gets too many mines from its shares, or too few for its other squares to make up."""
    need = claim.need
    others = _outside(need, claim.shares)
    if sum(share.counts[0] for share in claim.shares) > need.counts[-1]:
        if isinstance(need.subject, TheTotal):
            ending = phrases.words.plural("sum.total_over", need.counts[0], left=mines_left(need, phrases))
            return [counted_off(claim.shares, phrases), ending]
        return [*_getting(need, claim.shares, True, phrases), phrases.say("sum.too_many")]
    missing = need.counts[0] - sum(share.counts[-1] for share in claim.shares)
    room = phrases.names(others) if len(others) <= NAMED_SQUARES else phrases.squares(len(others))
    key = "sum.too_little_room" if others else "sum.no_room"
    ending = phrases.say(key, missing=phrases.words.spelled(missing), squares=room)
    return [*_getting(need, claim.shares, False, phrases), ending]


def _outside(need: Need, parts: _Shares) -> list[str]:
    """The squares of a need that are in none of these parts."""
    taken = {square for part in parts for square in part.squares}
    return [square for square in need.squares if square not in taken]


def _demand(need: Need, is_upper_limit: bool, phrases: Phrases) -> str:
    """A clause that says how many mines a count needs in all its squares, or if `is_upper_limit`, allows there."""
    if isinstance(need.subject, TheTotal):
        return mines_left(need, phrases)
    if need.is_implied:
        return stated(need, phrases)
    if need.counts == (0,):
        key = "sum.allows_none"
    elif len(need.counts) == 1:
        key = "sum.needs"
    else:
        key = "sum.allows" if is_upper_limit else "sum.needs_least"
    count = need.counts[-1 if is_upper_limit else 0]
    return phrases.say(key, subject=owner(need, phrases), need=further(need, count, phrases))


def _getting(need: Need, shares: _Shares, is_upper_limit: bool, phrases: Phrases) -> list[str]:
    """Clauses that say what a count needs, and how much of that its shares give it."""
    demand = _demand(need, is_upper_limit, phrases)
    if isinstance(need.subject, TheTotal):
        return [demand, counted_off(shares, phrases, at_least=is_upper_limit)]
    given = phrases.words.joined(_share(share, phrases) for share in shares)
    if need.is_implied:
        return [demand, phrases.say("sum.it_gets", shares=given)]
    return [phrases.say("sum.gets", demand=demand, shares=given)]


def _share(share: Bound | Need, phrases: Phrases) -> str:
    """The mines in one part of a count's squares: `at most one in A1 and B1`."""
    amount = phrases.amount(share.counts, len(share.squares))
    return phrases.say("sum.share", amount=amount, squares=phrases.names(share.squares))


@clauses_of.register
def _combined(claim: Combined, phrases: Phrases) -> list[str]:
    """Says what earlier bounds give when they are compared, swapped for each other, subtracted or added."""
    result = claim.result
    if result.minus:
        shared = set(claim.earlier[0].squares).intersection(claim.earlier[-1].squares)
        return [phrases.say("sum.compared", shared=phrases.names(shared), comparison=_comparison(result, phrases))]
    gaps = {"amount": phrases.amount(result.counts, len(result.squares)), "squares": phrases.names(result.squares)}
    if comparison := next((bound for bound in claim.earlier if bound.minus), None):
        if set(comparison.squares) <= set(result.squares):
            new = comparison.squares
            old = comparison.minus
        else:
            new = comparison.minus
            old = comparison.squares
        return [phrases.say("sum.swapped", new=phrases.names(new), old=phrases.names(old), **gaps)]
    whole = max(claim.earlier, key=lambda bound: len(bound.squares))
    if len(whole.squares) > len(result.squares):
        in_all = phrases.amount(whole.counts, len(whole.squares))
        return [phrases.say("sum.taken_from", in_all=in_all, whole=phrases.names(whole.squares), **gaps)]
    if corners := phrases.corners(result.squares):
        return [phrases.say("sum.box", first=corners[0], last=corners[1], **gaps)]
    return [phrases.say("sum.together", **gaps)]


def _comparison(bound: Bound, phrases: Phrases) -> str:
    """`B1 holds one more than B4`. Unless it is exact, the bound is the least by which `squares` lead."""
    lead = bound.counts[0]
    is_exact = len(bound.counts) == 1
    more = bound.squares if lead >= 0 else bound.minus
    fewer = bound.minus if lead >= 0 else bound.squares
    if is_exact and lead == 0 and len(more) == len(fewer) == 1:
        return phrases.say("compare.alike", squares=phrases.names(more + fewer))
    if is_exact:
        key = "compare.more" if lead else "compare.as_many"
    elif lead:
        key = "compare.more_at_least" if lead > 0 else "compare.more_at_most"
    else:
        key = "compare.no_fewer"
    gaps = {"squares": phrases.names(more), "others": phrases.names(fewer), "count": phrases.words.spelled(abs(lead))}
    return phrases.words.plural(key, len(more), **gaps)


@clauses_of.register
def _balanced(claim: Balanced, phrases: Phrases) -> list[str]:
    balance = claim.balance
    ending = phrases.say("sum.gap", gap=balance.least - balance.most, conclusion=phrases.conclusion(claim.so))
    return [*_both_sums(balance, phrases), ending]


@clauses_of.register
def _unbalanced(claim: Unbalanced, phrases: Phrases) -> list[str]:
    balance = claim.balance
    return [*_both_sums(balance, phrases), phrases.say("sum.gap_fails", gap=balance.least - balance.most)]


def _both_sums(balance: Balance, phrases: Phrases) -> list[str]:
    """Three clauses: what the first sum comes to, what the second does, and which squares only one of them counts."""

    def with_repeats(items: Iterable[str]) -> str:
        """A list in words, in which an item that comes several times is given once, with how often."""
        named = [
            item if times == 1 else phrases.say("sum.times", what=item, times=phrases.words.spelled(times))
            for item, times in Counter(items).items()
        ]
        return phrases.words.listed(named, most=len(named)) or phrases.say("sum.no_square")

    first = [phrases.subject(need.subject) for need in balance.first]
    second = [phrases.subject(need.subject) for need in balance.second]
    only_in_first = [phrases.names([square]) for square in balance.only_in_first]
    only_in_second = [phrases.names([square]) for square in balance.only_in_second]
    return [
        phrases.say("sum.first_side", subjects=with_repeats(first), count=balance.least),
        phrases.say("sum.second_side", subjects=with_repeats(second), count=balance.most),
        phrases.say("sum.same_squares", first=with_repeats(only_in_first), second=with_repeats(only_in_second)),
    ]
