"""From facts that are known to prove something to the argument that reads best."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.parity import parities
from cogsweeper.proof.arguments.sum_order import easiest_order
from cogsweeper.proof.arguments.sums import settling_sum
from cogsweeper.proof.arguments.supposing import Branch, Refuter
from cogsweeper.proof.arguments.tallies import SetTally, Total, tallies_of
from cogsweeper.proof.knowledge import Inference, Knowledge, Words
from cogsweeper.proof.wording.lines import word_count
from cogsweeper.proof.wording.parity import parity_lines
from cogsweeper.proof.wording.phrases import told
from cogsweeper.proof.wording.sums import sum_lines, sum_name
from cogsweeper.proof.wording.supposing import refutation_lines, searched_lines, unargued_lines

# What each of these costs a reader, in words.
_SUPPOSITION = 25
_COMPARED_SQUARE = 3
_NOTHING_TO_PROBE = 5
_SECOND_BREATH = 25
_PARITY = 10
_UNORDERED_SUM = 25
UNARGUED = 1_000

_ONE_BREATH = 88
"""A direct argument of no more strain than this is taken as it is, without trying to suppose."""
SHORT_ENOUGH = 60
"""An argument of this strain is not worth the search for a better one."""


def strain(knowledge: Knowledge, inference: Inference) -> int:
    """How hard it is to read: its words, and what must be held in mind meanwhile."""
    if inference.strain is None:
        lines = told(knowledge.position, knowledge.known_to(inference.facts, inference.uses_total), inference.words)
        compared = sum(len(each.squares) + len(each.minus) - 2 for line in lines for each in line.claims if each.minus)
        suppositions = sum(line.role == "suppose" for line in lines)
        inference.strain = word_count(lines) + _COMPARED_SQUARE * compared + _SUPPOSITION * suppositions
        if word_count(lines) > _ONE_BREATH:
            inference.strain += _SECOND_BREATH
        if all(inference.settled.values()):
            inference.strain += _NOTHING_TO_PROBE
    return inference.strain


def clearest(knowledge: Knowledge, inferences: Iterable[Inference]) -> Inference | None:
    """The one that reads best; later ones are not even made once one is short enough."""
    best = None
    for inference in inferences:
        if best is None or strain(knowledge, inference) < strain(knowledge, best):
            best = inference
        if strain(knowledge, best) <= SHORT_ENOUGH:
            break
    return best


def with_total(knowledge: Knowledge, facts: Sequence[Fact], is_used: bool) -> list[Fact]:
    if not is_used or knowledge.mines_left is None:
        return list(facts)
    return [*facts, Total(knowledge.unknown, knowledge.mines_left)]


def from_facts(
    knowledge: Knowledge, facts: Sequence[Fact], provable: Iterable[tuple[int, bool]], layout: Container[int]
) -> Inference:
    """The clearest argument for any of the squares that these facts prove. `layout` is one that fits the board."""
    others = iter(provable)
    square, mine = next(others)

    left_out = knowledge.position.rules.left_out

    def arguments() -> Iterator[Inference]:
        tallies = tallies_of(facts, knowledge.known) if len(facts) <= limits.SUMMED_FACTS else []
        for name, argue in _DIRECT_ARGUMENTS.items():
            if name not in left_out and (inference := argue(knowledge, tallies, square, layout)):
                yield inference
                if strain(knowledge, inference) <= _ONE_BREATH:
                    return
        refuter = Refuter(facts, knowledge.known_to(facts), layout, left_out=left_out)
        first = list(by_supposing(knowledge, refuter, [(square, mine)]))
        yield from first
        if first and len(facts) <= limits.SUMMED_FACTS:
            yield from by_supposing(knowledge, refuter, islice(others, limits.COMPARED_ARGUMENTS))

    if best := clearest(knowledge, arguments()):
        return best
    settled = knowledge.on_board((each, mine) for each in _alike(knowledge, facts, square))
    unargued = _inference("suppose", settled, facts, partial(unargued_lines, facts, square, settled))
    unargued.strain = UNARGUED
    return unargued


def by_search_alone(knowledge: Knowledge, settled: Known) -> Inference:
    """The last resort: what the solver has proven from all the facts, with no argument."""
    facts = with_total(knowledge, knowledge.live_facts() + knowledge.global_facts, True)
    inference = _inference("search", settled, facts, partial(searched_lines, facts, dict(settled)))
    inference.strain = UNARGUED
    return inference


def by_supposing(knowledge: Knowledge, refuter: Refuter, claims: Iterable[tuple[int, bool]]) -> Iterator[Inference]:
    for square, mine in claims:
        with suppress(OverBudgetError):
            yield from_branch(knowledge, refuter.refute({square: not mine}))


def from_branch(knowledge: Knowledge, branch: Branch) -> Inference:
    facts = list(dict.fromkeys(branch.facts()))
    ((square, supposed),) = branch.assumed.items()
    settled = knowledge.on_board((each, not supposed) for each in _alike(knowledge, facts, square))
    return _inference("suppose", settled, facts, partial(refutation_lines, branch, settled))


def _by_sum(knowledge: Knowledge, tallies: Sequence[SetTally], square: int, layout: Container[int]) -> Inference | None:
    found = settling_sum(tallies, layout, square)
    if found is None:
        return None
    terms, settled = found.terms, knowledge.on_board(sorted((found.forced(knowledge.known) or {}).items()))
    if not settled:
        return None
    inference = _inference(
        "bounds", settled, found.facts, lambda phrases: sum_lines(phrases, terms, phrases.known, settled)
    )
    inference.argument = partial(sum_name, terms=terms)
    if easiest_order(terms, must_settle=True) is None:
        inference.strain = strain(knowledge, inference) + _UNORDERED_SUM
    return inference


def _by_parity(
    knowledge: Knowledge, tallies: Sequence[SetTally], square: int, layout: Container[int]
) -> Inference | None:
    parity = next(iter(parities(tallies)), None)
    if parity is None or not (settled := knowledge.on_board((parity.forced(knowledge.known) or {}).items())):
        return None
    inference = _inference(
        "parity", settled, parity.facts, lambda phrases: parity_lines(phrases, parity.tallies, phrases.known)
    )
    inference.argument = lambda phrases: phrases.say("name.parity")
    inference.strain = strain(knowledge, inference) + _PARITY
    return inference


_DIRECT_ARGUMENTS = {"sums": _by_sum, "parity": _by_parity}
"""In the order that they are tried, each by the name of its file in `rules/reasoning`."""


def _inference(kind: str, settled: Known, cited: Sequence[Fact], words: Words) -> Inference:
    facts = [fact for fact in cited if not isinstance(fact, Total)]
    return Inference(kind, dict(settled), facts, words, uses_total=len(facts) < len(cited))


def _alike(knowledge: Knowledge, facts: Sequence[Fact], square: int) -> list[int]:
    """The squares that these facts cannot tell from this one."""
    alike = {square, *(each for fact in facts for each in fact.scope)}
    for fact in facts:
        if square not in fact.scope:
            alike -= set(fact.scope)
        elif isinstance(fact, Count) and fact.weights is None and square in fact.squares:
            alike &= set(fact.squares)
        else:
            return [square]
    return sorted(alike & knowledge.unknown)
