"""An argument by parity in words."""

from collections import Counter
from collections.abc import Sequence

from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.tallies import SetTally
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import Phrases
from cogsweeper.proof.wording.sums import stated


def parity_lines(phrases: Phrases, tallies: Sequence[SetTally], known: Known) -> list[Statement]:
    tallies = [tally for tally in tallies if tally.squares]
    times = Counter(square for tally in tallies for square in tally.squares)
    odd = [square for square, count in times.items() if count % 2]
    total, facts = sum(tally.counts[0] for tally in tallies), [tally.fact for tally in tallies]
    gaps = {
        "parity": phrases.say("parity.odd" if total % 2 else "parity.even"),
        "times": phrases.say("parity.twice" if max(times.values()) == 2 else "parity.evenly"),
        "square": phrases.names(odd),
    }
    is_exact = all(len(tally.counts) == 1 for tally in tallies)
    gaps["sum"] = phrases.say("parity.sum" if is_exact else "parity.any_sum", total=total, **gaps)
    lines = stated(phrases, tallies, known)
    if not odd:
        lines.append(Statement(phrases.say("parity.all", **gaps), facts))
        return [*lines, Statement(phrases.say("parity.fails", **gaps), role="contradiction")]
    settled = {odd[0]: total % 2 == 1}
    ending = Statement(phrases.say("parity.so", conclusion=phrases.conclusion(settled), **gaps), (), claims_of(settled))
    return [*lines, Statement(phrases.say("parity.all_but", **gaps), facts), ending]
