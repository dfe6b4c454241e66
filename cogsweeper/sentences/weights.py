"""Words for the sums in which mines count for more than one, or cancel each other."""

from collections.abc import Iterable

from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.failures import Weighing, WrongSum, by_weight
from cogsweeper.trace.claims.one_fact import Weighs

_Weighted = Iterable[tuple[str, int]]


@clauses_of.register
def _weighs(claim: Weighs, phrases: Phrases) -> list[str]:
    """Says what a weighted sum still needs, the ways to make that up, and what they all agree on."""
    weighing = claim.weighing
    subject = phrases.subject(claim.subject)
    conclusion = phrases.conclusion(claim.so)
    mines = phrases.the_mines_at([square for square, _ in weighing.mines])
    if weighing.cancels:
        level = _difference(subject, weighing, phrases)
        if only_way := _only_way_to_differ(weighing, conclusion, phrases):
            return [phrases.say("cancel.has", level=level, mines=mines) if weighing.mines else level, only_way]
        key = "weights.level_with" if weighing.mines else "weights.level_so"
        return [phrases.say(key, level=level, mines=mines, conclusion=conclusion)]
    missing = [total - weighing.found for total in weighing.allowed]
    if missing == [0] and min(weight for _, weight in weighing.room) > 0:
        key = "weights.met" if weighing.mines else "count.clear"
        return [phrases.say(key, subject=subject, terms=_terms(weighing.mines, phrases), conclusion=conclusion)]
    intro = phrases.say(
        "weights.more" if weighing.mines else "weights.intro",
        subject=subject,
        mines=mines,
        found=weighing.found,
        totals=phrases.either(missing),
        weights=_weights(weighing.room, phrases),
    )
    ways = phrases.words.listed(map(_written_out, weighing.ways()), "or")
    return [intro, phrases.say("weights.ways", ways=ways, conclusion=conclusion)]


@clauses_of.register
def _wrong_sum(claim: WrongSum, phrases: Phrases) -> list[str]:
    """Says that a weighted sum must come out too high or too low, or must skip every total that it allows."""
    weighing = claim.weighing
    subject = phrases.subject(claim.subject)
    if weighing.cancels and (fault := _wrong_difference(subject, weighing, phrases)):
        return [fault]
    if not weighing.mines and not weighing.room:
        return [phrases.say("weights.nothing", subject=subject)]
    if weighing.least > weighing.allowed[-1]:
        lowest = [*weighing.mines, *((square, weight) for square, weight in weighing.room if weight < 0)]
        return [phrases.say("weights.over", subject=subject, least=weighing.least, terms=_terms(lowest, phrases))]
    if weighing.most < weighing.allowed[0]:
        highest = [*weighing.mines, *((square, weight) for square, weight in weighing.room if weight > 0)]
        return [phrases.say("weights.under", subject=subject, most=weighing.most, terms=_terms(highest, phrases))]
    key = "weights.gap" if weighing.room else "weights.stuck"
    missing = phrases.either(total - weighing.found for total in weighing.allowed)
    gaps = {"found": weighing.found, "terms": _terms(weighing.mines, phrases), "missing": missing}
    return [phrases.say(key, subject=subject, weights=_weights(weighing.room, phrases), **gaps)]


def _written_out(weights: list[int]) -> str:
    """Weights as a sum in figures: `1 + 2 - 1`."""
    first, *others = weights or [0]
    return " ".join([str(first), *(f"{'-' if weight < 0 else '+'} {abs(weight)}" for weight in others)])


def _weights(squares: _Weighted, phrases: Phrases) -> str:
    """What a mine counts on each of these squares: `at A1 or C1 counts 1 and at B1 counts 2`."""
    groups = by_weight(squares).items()
    return phrases.words.listed(
        phrases.say("weights.each", squares=phrases.names(each, "or"), weight=weight) for weight, each in groups
    )


def _terms(squares: _Weighted, phrases: Phrases) -> str:
    """What mines on these squares add to a sum: `1 from A1, and 2 each from B1 and A2`."""
    terms = [
        phrases.words.plural("weights.term", len(each), weight=weight, squares=phrases.names(each))
        for weight, each in by_weight(squares).items()
    ]
    return phrases.words.joined(terms) or phrases.say("weights.no_term")


def _side(squares: _Weighted, sign: int) -> list[str]:
    """The names of the squares whose weight is `sign`, which is 1 or -1."""
    return [square for square, weight in squares if weight == sign]


def _difference(subject: str, weighing: Weighing, phrases: Phrases) -> str:
    """What a clue whose mines cancel asks of its two sets of squares."""
    weighted = [*weighing.mines, *weighing.room]
    first = _side(weighted, 1)
    second = _side(weighted, -1)
    difference = weighing.allowed[-1]
    if not (first and second):
        squares = phrases.names(first + second)
        return phrases.say("cancel.one_side", subject=subject, count=phrases.mines(difference), squares=squares)
    key = "cancel.difference" if difference else "weights.level"
    return phrases.say(key, subject=subject, count=difference, first=phrases.names(first), second=phrases.names(second))


def _only_way_to_differ(weighing: Weighing, conclusion: str, phrases: Phrases) -> str | None:
    """Gives the mines on each side in the one filling that has the difference.

    None if there are other fillings, or there is no arithmetic to show, as with a difference of 0 or only one side.
    """
    ways = weighing.ways()
    has_two_sides = len(by_weight([*weighing.mines, *weighing.room])) == 2
    if len(ways) != 1 or not has_two_sides or weighing.allowed[-1] == 0:
        return None
    added = [(square, weight) for square, weight in weighing.room if weight in ways[0]]
    if len(added) != len(ways[0]):
        return None
    mines = [*weighing.mines, *added]
    smaller, larger = sorted((_side(mines, 1), _side(mines, -1)), key=len)

    def side(squares: list[str]) -> str:
        return phrases.say("cancel.side", count=phrases.mines(len(squares)), squares=phrases.names(squares))

    if not smaller:
        return phrases.say("cancel.reached_alone", larger=side(larger), conclusion=conclusion)
    return phrases.say("cancel.reached", larger=side(larger), smaller=side(smaller), conclusion=conclusion)


def _wrong_difference(subject: str, weighing: Weighing, phrases: Phrases) -> str | None:
    """Says that the difference between a clue's two sets must be too large, or too small.

    None if it could be either, and only skips the right value.
    """
    difference = weighing.allowed[-1]
    if weighing.least > difference or weighing.most < -difference:
        sign = 1 if weighing.least > difference else -1
        against = _side([*weighing.mines, *weighing.room], -sign)
        return phrases.say(
            "cancel.over" if against else "cancel.over_alone",
            subject=subject,
            mines=phrases.mines_at(_side(weighing.mines, sign)),
            against=phrases.names(against),
        )
    if max(weighing.most, -weighing.least) >= difference:
        return None
    first = _side(weighing.mines, 1)
    second = _side(weighing.mines, -1)
    room = [square for square, _ in weighing.room]
    if not (first and second):
        squares = first + second + room
        key = "cancel.too_few" if squares else "weights.nothing"
        return phrases.say(key, subject=subject, squares=phrases.names(squares), count=difference)
    key = "cancel.under" if room else "cancel.under_alone"
    gaps = {"first": phrases.names(first), "second": phrases.names(second), "room": phrases.names(room)}
    return phrases.say(key, subject=subject, count=difference, **gaps)
