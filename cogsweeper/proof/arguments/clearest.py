"""From facts that are known to prove something to the argument that costs a reader least."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.argument import Combination, SearchContext
from cogsweeper.proof.arguments.branches import Branch, Refutation
from cogsweeper.proof.arguments.cost import DIRECT_ENOUGH, SHORT, cost_of, rough_cost
from cogsweeper.proof.arguments.kinds import kinds_in_force
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.knowledge import Inference, Knowledge

COMPARED = 4
"""How many proofs of one size are compared."""
FEW_FACTS = 80
"""Among more facts than this, the first refutation that is found is taken."""


def clearest(inferences: Iterable[Inference]) -> Inference | None:
    """The inference that is easiest to read, or None if there are none. It stops looking once it has a short one."""
    best = None
    for inference in inferences:
        if best is None or cost_of(inference) < cost_of(best):
            best = inference
        if cost_of(best) <= SHORT:
            break
    return best


def from_facts(
    knowledge: Knowledge, facts: Sequence[Fact], provable: Iterable[tuple[int, bool]], layout: Container[int], work: int
) -> Inference:
    """The clearest argument for any of the squares that these facts prove.

    `provable` gives those squares, each with whether it is a mine, and must not be empty. `layout` is the mines of a
    layout that fits the board. If no argument is found within the `work`, the result says only that a search
    confirms the first square.
    """
    others = iter(provable)
    square, is_mine = next(others)
    best = None
    for inference in by_combining(knowledge, facts, square, layout):
        best = clearest(filter(None, [best, inference]))
        if cost_of(inference) <= DIRECT_ENOUGH:
            assert best is not None
            return best
    refuter = Refuter(knowledge.position, facts, knowledge.known_to(facts), layout)
    refuter.work = limits.Budget(work)
    best = by_supposing(knowledge, refuter, [(square, is_mine)], best)
    if best is None:
        return _refuting(knowledge, square, is_mine, list(facts), None)
    if len(facts) <= FEW_FACTS and cost_of(best) > SHORT:
        best = by_supposing(knowledge, refuter, islice(others, COMPARED), best) or best
    return best


def by_combining(
    knowledge: Knowledge, facts: Sequence[Fact], square: int, layout: Container[int]
) -> Iterator[Inference]:
    """Yields one inference for each kind of combination in force that settles something, searching from `square`."""
    context = SearchContext(knowledge.position, facts, knowledge.known, layout)
    for kind, spec in kinds_in_force(knowledge.position.rules):
        combination: Combination | None = kind.settling(context, square, spec)
        if combination:
            settled = combination.conclusion(knowledge.view_of(combination.facts))
            if inference := knowledge.inference(combination, settled):
                yield inference


def by_supposing(
    knowledge: Knowledge, refuter: Refuter, certain: Iterable[tuple[int, bool]], best: Inference | None
) -> Inference | None:
    """The clearest of `best` and the proofs by contradiction that are found for each (square, is_mine) of `certain`."""
    for square, is_mine in certain:
        with suppress(OverBudgetError):
            branch = refuter.refute({square: not is_mine}, to_beat=cost_of(best) if best else None)
            if best is None or rough_cost(0, branch.splits()) < cost_of(best):
                best = clearest(filter(None, [best, from_branch(knowledge, branch)]))
        if refuter.work.left < 0 or (best and cost_of(best) <= SHORT):
            break
    return best


def from_branch(knowledge: Knowledge, branch: Branch) -> Inference:
    """The inference that settles the one square which a failed branch supposed the wrong way."""
    ((square, supposed),) = branch.supposed.items()
    return _refuting(knowledge, square, not supposed, list(dict.fromkeys(branch.facts())), branch)


def _refuting(knowledge: Knowledge, square: int, is_mine: bool, facts: list[Fact], branch: Branch | None) -> Inference:
    """The inference by contradiction that settles `square`, and any squares that play the same part in the facts."""
    settled = dict.fromkeys(_alike(knowledge, facts, square), is_mine)
    inference = knowledge.inference(Refutation(square, facts, branch), settled)
    assert inference is not None, "only squares on the board are supposed"
    return inference


def _alike(knowledge: Knowledge, facts: Sequence[Fact], square: int) -> list[int]:
    """The unknown squares, `square` among them, that could swap places with it without changing any of these facts."""
    if any(fact.has_options for fact in facts):
        return [square]
    alike = {square, *(each for fact in facts for each in fact.scope)}
    for fact in facts:
        if square not in fact.scope:
            alike -= set(fact.scope)
        elif isinstance(fact, Count) and fact.weights is None and square in fact.squares:
            alike &= set(fact.squares)
        else:
            return [square]
    return sorted(alike & knowledge.unknown)
