"""The fewest clues from which a claim follows, found as a smallest unsatisfiable subset by implicit hitting sets.

A *correction set* is what must be dropped from the clues before a counterexample fits the rest. Every proof cites
something from each such set, so no proof is smaller than the smallest set that hits all those found so far.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cogsweeper.errors import OverBudgetError
from cogsweeper.grading.citations import THE_TOTAL, Citation
from cogsweeper.grading.counterexamples import Counterexamples
from cogsweeper.proof.fewest_clues.cores import shrunk
from cogsweeper.proof.fewest_clues.hitting_sets import hitting_set


class Fewest(NamedTuple):
    citations: list[Citation]
    is_smallest: bool
    """False if the work allowed ran out. The citations still prove the claim, but fewer might."""


def fewest_that_prove(
    tests: Counterexamples, candidates: Sequence[Citation], kept: Sequence[Citation] = (), at_least: int = 0
) -> Fewest:
    """The fewest of the `candidates` from which the claim follows, together with those that are `kept`.

    It must follow from them all, and be known to need `at_least` so many. Among equals, earlier candidates are
    preferred, and clues to the total.
    """
    best = _minimal(tests, candidates, kept)
    corrections: list[frozenset[Citation]] = []
    size = at_least
    with suppress(OverBudgetError):
        while size < len(best):
            chosen = hitting_set(list(corrections), size, tests.budget)
            if chosen is None:
                size += 1
            elif tests.are_ruled_out_by([*kept, *chosen]):
                return Fewest(chosen, is_smallest=True)
            else:
                corrections.append(_correction_set(tests, candidates, [*kept, *chosen]))
        return Fewest(best, is_smallest=True)
    return Fewest(best, is_smallest=False)


def _minimal(tests: Counterexamples, candidates: Sequence[Citation], kept: Sequence[Citation]) -> list[Citation]:
    """Some candidates that prove the claim, of which none can be left out as far as the budget can tell."""

    def is_known_to_prove(cited: list[Citation]) -> bool:
        with suppress(OverBudgetError):
            return tests.are_ruled_out_by(cited)
        return False

    clues = _without_total(candidates)
    if THE_TOTAL not in candidates or is_known_to_prove([*kept, *clues]):
        return shrunk(clues, is_known_to_prove, kept)
    return shrunk([THE_TOTAL, *clues], is_known_to_prove, kept)


def _correction_set(
    tests: Counterexamples, candidates: Sequence[Citation], too_few: Sequence[Citation]
) -> frozenset[Citation]:
    """Some other candidates, of which any proof must cite one. The claim must not follow from those `too_few`.

    A test with the total costs far more than one without, so the set is first sought without it.
    """
    others = [clue for clue in _without_total(candidates) if clue not in too_few]
    dropped = _to_drop(tests, others, _without_total(too_few))
    if THE_TOTAL not in (*candidates, *too_few):
        return dropped
    left = [clue for clue in others if clue not in dropped]
    if not tests.are_ruled_out_by([*too_few, *left, THE_TOTAL]):
        return dropped
    if THE_TOTAL not in too_few:
        return dropped | {THE_TOTAL}
    return _to_drop(tests, others, too_few)


def _to_drop(tests: Counterexamples, clues: Sequence[Citation], kept: Sequence[Citation]) -> frozenset[Citation]:
    """A minimal set of these clues without which the claim does not follow from the others and those `kept`."""

    def leaves_a_counterexample(dropped: list[Citation]) -> bool:
        gone = set(dropped)
        return not tests.are_ruled_out_by([*kept, *(clue for clue in clues if clue not in gone)])

    return frozenset(shrunk(clues, leaves_a_counterexample))


def _without_total(citations: Sequence[Citation]) -> list[Citation]:
    return [citation for citation in citations if citation != THE_TOTAL]
