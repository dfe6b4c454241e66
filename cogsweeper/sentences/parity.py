"""An argument by parity in words."""

from collections import Counter

from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.counts import EvenCount, OddOneOut, OddTotal

_TERMS_WRITTEN_OUT = 8


@clauses_of.register
def _odd_one_out(claim: OddOneOut, phrases: Phrases) -> list[str]:
    count = claim.count
    square = phrases.names(claim.so.squares)
    return [
        phrases.say("parity.all_but", times=_times(count, phrases), square=square),
        phrases.say("parity.so", sum=_sum(count, phrases), conclusion=phrases.conclusion(claim.so)),
    ]


@clauses_of.register
def _odd_total(claim: OddTotal, phrases: Phrases) -> list[str]:
    return [
        phrases.say("parity.all", times=_times(claim.count, phrases)),
        phrases.say("parity.fails", sum=_sum(claim.count, phrases)),
    ]


def _times(count: EvenCount, phrases: Phrases) -> str:
    """`twice` if the needs count every square but the odd one just twice, and else `an even number of times`."""
    times = Counter(square for need in count.needs for square in need.squares)
    times.pop(count.odd_one or "", None)
    return phrases.say("parity.twice" if set(times.values()) == {2} else "parity.evenly")


def _sum(count: EvenCount, phrases: Phrases) -> str:
    """Says what the needs add up to, and whether that is odd or even."""
    is_exact = all(len(need.counts) == 1 for need in count.needs)
    parity = phrases.say("parity.odd" if count.total % 2 else "parity.even")
    terms = " + ".join(str(need.counts[0]) for need in count.needs)
    total = f"{terms} = {count.total}" if 1 < len(count.needs) <= _TERMS_WRITTEN_OUT else count.total
    return phrases.say("parity.sum" if is_exact else "parity.any_sum", total=total, parity=parity)
