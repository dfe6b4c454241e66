"""From a position to worded steps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.reasoning.desk import Desk, Inference
from cogsweeper.reasoning.ladder import ALL_ENGINES, ENGINES, Ladder
from cogsweeper.reasoning.speaker import Speaker, as_sentences
from cogsweeper.solver.survey import Survey
from cogsweeper.trace.models import Step

__all__ = ["ALL_ENGINES", "ENGINES", "Proof", "prove", "quoted_rules", "variants_behind"]


@dataclass
class Proof:
    steps: list[Step]
    complete: bool
    """False when a budget ran out, or the engines were too weak to be sure, before the question was answered."""


def prove(
    position: Position,
    goals: Iterable[int] | None = None,
    *,
    until_safe: bool = False,
    engines: frozenset[str] = ALL_ENGINES,
    survey: Survey | None = None,
) -> Proof:
    """Steps for every certain square of a consistent position.

    With `goals`, or `until_safe`, only the chain behind those squares, or behind the first safe one.
    """
    ladder = Ladder(survey.problem if survey else problem_of(position), engines, survey)
    desk = ladder.desk
    wanted = None if goals is None else set(goals)
    ends: list[int] | None = None
    for inference in ladder.climb(wanted) if wanted != set() else ():
        if until_safe and not all(inference.settled.values()):
            ends = [len(desk.inferences) - 1]
            break
        if wanted is not None and wanted <= desk.proved_by.keys():
            ends = [desk.proved_by[goal] for goal in wanted]
            break
    complete = ends is not None or wanted == set() or _is_complete(ladder)
    if ends is None and (until_safe or wanted is not None):
        ends = [desk.proved_by[goal] for goal in wanted or () if goal in desk.proved_by]
    return Proof(_worded(desk, range(len(desk.inferences)) if ends is None else _chain(desk, ends)), complete)


def _is_complete(ladder: Ladder) -> bool:
    return "complete" in ladder.engines and len(ladder.desk.inferences) < limits.STEPS and ladder.survey.complete


def _premises(desk: Desk, inference: Inference) -> list[int]:
    assert inference.context is not None
    used = (square for square, mine in inference.context.items() if inference.leans_on in (None, mine))
    return sorted({desk.proved_by[square] for square in used if square in desk.proved_by})


def _chain(desk: Desk, ends: Iterable[int]) -> list[int]:
    needed, waiting = set(ends), list(ends)
    while waiting:
        fresh = set(_premises(desk, desk.inferences[waiting.pop()])) - needed
        needed |= fresh
        waiting += fresh
    return sorted(needed)


def _worded(desk: Desk, chosen: Sequence[int]) -> list[Step]:
    position, names = desk.position, desk.position.geometry.names
    ids = {index: number for number, index in enumerate(chosen, 1)}
    steps = []
    for index in chosen:
        inference = desk.inferences[index]
        assert inference.context is not None
        speaker = Speaker(position, inference.context)
        text = as_sentences(" ".join([*quoted_rules(speaker, inference.facts), inference.speak(speaker)]))
        is_basic = len(inference.facts) == 1 and inference.run is None and not inference.uses_total
        if inference.pattern and not is_basic:
            text += (
                f" ({inference.pattern}{'' if 'pattern' in inference.pattern or inference.uses_total else ' pattern'})"
            )
        steps.append(
            Step(
                id=ids[index],
                kind=inference.kind,
                pattern=None if is_basic and inference.facts[0].origin.rule else inference.pattern,
                safe=names(square for square, mine in inference.settled.items() if not mine),
                mines=names(square for square, mine in inference.settled.items() if mine),
                clues=names(fact.origin.clue for fact in inference.facts if fact.origin.clue is not None),
                after=[ids[premise] for premise in _premises(desk, inference)],
                uses_total=inference.uses_total or any(fact.origin.from_total for fact in inference.facts),
                rules=variants_behind(position, inference.facts),
                text=text,
                shared=names(_shared(desk, inference)) if len(inference.facts) > 1 else [],
                run=None if inference.run is None else ids.get(inference.run, ids[index]),
            )
        )
    return steps


def _shared(desk: Desk, inference: Inference) -> list[int]:
    assert inference.context is not None
    uses = Counter(square for fact in inference.facts if not fact.is_global for square in fact.scope)
    size = desk.position.geometry.size
    return [square for square, times in uses.items() if times > 1 and square not in inference.context and square < size]


def variants_behind(position: Position, facts: Sequence[Fact]) -> list[str]:
    """The rule files that these facts rest on. Joined edges matter to every fact, a clue's meaning only to clues."""
    rules = position.rules
    names = [fact.origin.rule.variant for fact in facts if fact.origin.rule]
    if facts and (rules.board.wrap or any(fact.origin.clue is not None for fact in facts)):
        names = [*rules.clue_variants, *names]
    return list(dict.fromkeys(names))


def quoted_rules(speaker: Speaker, facts: Sequence[Fact]) -> list[str]:
    said = speaker.position.rules.clue_variants
    quotes = [said[name] for name in variants_behind(speaker.position, facts) if name in said]
    quotes += [fact.origin.rule.spec.quote for fact in facts if fact.origin.rule]
    return [speaker.phrase("rule", rule=quote) for quote in dict.fromkeys(quotes)]
