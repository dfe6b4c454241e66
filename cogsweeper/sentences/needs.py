"""One count in words: what it needs, and what it settles by itself."""

from collections.abc import Sequence

from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.subjects import TheClue, TheRule, TheTotal


def less_its_mines(need: Need, phrases: Phrases) -> str:
    """` (less the mine at F5)`, to follow the subject; empty if it has none."""
    if not need.mines:
        return ""
    key = "less.after_aside" if phrases.has_aside(need.subject, need.allowed) else "less.aside"
    return phrases.say(key, mines=phrases.the_mines_at(need.mines))


def owner(need: Need, phrases: Phrases) -> str:
    """The name of a need's clue or rule, followed by its known mines if the player cannot see those on the board."""
    subject = phrases.subject(need.subject, need.allowed)
    return subject if need.are_marked else subject + less_its_mines(need, phrases)


def further(need: Need, count: int, phrases: Phrases) -> str:
    """`one mine`, or `one more` if the player can see the mines that the need already has."""
    if need.are_marked:
        return phrases.words.plural("amount.further", count, count=phrases.words.spelled(count))
    return phrases.mines(count)


def mines_left(need: Need, phrases: Phrases) -> str:
    """`5 mines are left`, for a need whose subject is the total."""
    assert isinstance(need.subject, TheTotal)
    return phrases.mines_left(need.subject, need.mines, need.counts[0])


@clauses_of.register
def _need(need: Need, phrases: Phrases) -> list[str]:
    return [stated(need, phrases)]


def stated(need: Need, phrases: Phrases) -> str:
    """A need as one clause: `the 1 at B2 needs one mine in A1 and B1`."""
    squares = phrases.names(need.squares)
    counts = need.counts
    if isinstance(need.subject, TheTotal):
        return phrases.say("sum.total", left=mines_left(need, phrases), squares=squares)
    amount = phrases.amount(counts, len(need.squares))
    if need.is_implied:
        return _implied(need, amount, phrases)
    subject = owner(need, phrases)
    least = counts[0]
    most = counts[-1]
    if most == 0:
        return phrases.say("sum.no_more" if need.mines else "sum.none", subject=subject, squares=squares)
    is_unbroken = most - least == len(counts) - 1
    if least == most:
        key = "sum.exact"
        count = least
    elif is_unbroken and least == 0:
        key = "bound.most"
        count = most
    elif is_unbroken and most == len(need.squares):
        key = "bound.least"
        count = least
    else:
        key = "sum.some_more" if need.are_marked else "sum.some"
        return phrases.say(key, subject=subject, amount=amount, squares=squares)
    return phrases.say(key, subject=subject, count=further(need, count, phrases), squares=squares)


def _implied(need: Need, amount: str, phrases: Phrases) -> str:
    """The clause for a need that its clue or rule only implies. `amount` is its counts in words."""
    key = "sum.implied_by_rule" if isinstance(need.subject, TheRule) else "sum.implied"
    if len(need.counts) == 1:
        amount = phrases.words.plural("amount.mines", need.counts[0], count=amount)
    if need.ways:
        ways = phrases.say("cases.or").join(
            phrases.say("cases.mines", mines=phrases.mines_at(way.mines)) for way in need.ways
        )
        gaps = {"ways": ways, "amount": amount, "squares": phrases.names(need.squares)}
        return phrases.say("sum.implied_by_ways", subject=phrases.subject(need.subject), **gaps)
    return phrases.say(
        f"{key}_besides" if need.mines else key,
        subject=phrases.subject(need.subject),
        mines=phrases.the_mines_at(need.mines),
        amount=amount,
        squares=phrases.names(need.squares),
    )


def settling_alone(need: Need, so: Settled, phrases: Phrases) -> list[str]:
    """The clause for a count that settles squares by itself, since it has all its mines or only just room for them."""
    conclusion = phrases.conclusion(so)
    if isinstance(need.subject, TheTotal):
        key = "total.all_mines" if so.mines else "total.all_found"
        squares = phrases.squares(len(need.squares))
        return [phrases.say(key, left=mines_left(need, phrases), squares=squares, conclusion=conclusion)]
    if need.is_implied:
        return [phrases.say("sum.so", demand=stated(need, phrases), conclusion=conclusion)]
    if so.mines:
        return [_filled(need, conclusion, phrases)]
    return [_satisfied(need, conclusion, phrases)]


def _satisfied(need: Need, conclusion: str, phrases: Phrases) -> str:
    """Says that a count can take no more mines, and then the `conclusion` that its other squares are safe."""
    gaps = {
        "subject": phrases.subject(need.subject, need.allowed),
        "mines": phrases.the_mines_at(need.mines),
        "around": phrases.around(need.subject),
        "conclusion": conclusion,
    }
    if higher := _above(need.allowed, len(need.mines)):
        key = "count.cannot_rise" if need.mines else "count.cannot_reach"
        gaps |= {"count": phrases.mines(len(need.mines)), "mines": phrases.names(need.mines)}
        return phrases.say(key, higher=phrases.words.spelled(higher[0]), **gaps)
    if not need.mines:
        return phrases.say("count.clear_at" if gaps["around"] else "count.clear", **gaps)
    return phrases.say("count.met" if isinstance(need.subject, TheClue) else "count.satisfied", **gaps)


def _filled(need: Need, conclusion: str, phrases: Phrases) -> str:
    """Says that a count needs every square that it has left, and then the `conclusion` that those are mines."""
    found = len(need.mines)
    missing = need.counts[0]
    squares = phrases.squares(len(need.squares))
    if need.allowed[0] < found:
        return phrases.say(
            "count.must_rise",
            subject=phrases.subject(need.subject, need.allowed),
            count=phrases.mines(found),
            mines=phrases.names(need.mines),
            higher=phrases.words.spelled(found + missing),
            conclusion=conclusion,
        )
    wanted = further(need, missing, phrases)
    if isinstance(need.subject, TheRule) and len(need.allowed) > 1:
        wanted = phrases.say("amount.least", count=wanted)
    wanted += phrases.around(need.subject)
    return phrases.say("count.full", subject=owner(need, phrases), need=wanted, squares=squares, conclusion=conclusion)


def _above(allowed: Sequence[int], count: int) -> list[int]:
    return [total for total in allowed if total > count]
