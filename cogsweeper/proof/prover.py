"""From a position to worded steps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.simplest_first import ALL_ENGINES, ENGINES, StepFinder
from cogsweeper.proof.wording.lines import Statement
from cogsweeper.proof.wording.phrases import Phrases, told
from cogsweeper.solver.survey import Survey
from cogsweeper.trace.steps import Sentence, SquareSet, Step

__all__ = ["ALL_ENGINES", "ENGINES", "Proof", "prove", "quoted_rules", "variants_behind"]


@dataclass
class Proof:
    steps: list[Step]
    complete: bool
    """False when a budget ran out, or the engines were too weak to be sure, before the question was answered."""
    flags: list[str] = field(default_factory=list)
    """The trusted flags that the steps rest on."""


def prove(
    position: Position,
    goals: Iterable[int] | None = None,
    *,
    until_safe: bool = False,
    engines: frozenset[str] = ALL_ENGINES,
    survey: Survey | None = None,
    lists_flags: bool = True,
) -> Proof:
    """Steps for every certain square of a consistent position.

    With `goals`, or `until_safe`, only the chain behind those squares, or behind the first safe one.
    Trusted flags get a first step of their own, unless `lists_flags` is False.
    """
    step_finder = StepFinder(survey.problem if survey else problem_of(position), engines, survey)
    knowledge = step_finder.knowledge
    wanted = None if goals is None else set(goals)
    ends: list[int] | None = None
    for inference in step_finder.inferences(wanted, lists_flags) if wanted != set() else ():
        if until_safe and not all(inference.settled.values()):
            ends = [len(knowledge.inferences) - 1]
            break
        if wanted is not None and wanted <= knowledge.proved_by.keys():
            ends = [knowledge.proved_by[goal] for goal in wanted]
            break
    complete = ends is not None or wanted == set() or _is_complete(step_finder)
    if ends is None and (until_safe or wanted is not None):
        ends = [knowledge.proved_by[goal] for goal in wanted or () if goal in knowledge.proved_by]
    chosen = range(len(knowledge.inferences)) if ends is None else _chain(knowledge, ends)
    used = {square for index in chosen for square in _used(knowledge.inferences[index])} if position.trust_flags else ()
    return Proof(_worded(knowledge, chosen), complete, position.geometry.names(set(position.flags).intersection(used)))


def _is_complete(step_finder: StepFinder) -> bool:
    return (
        "complete" in step_finder.engines
        and len(step_finder.knowledge.inferences) < limits.STEPS
        and step_finder.survey.complete
    )


def _used(inference: Inference) -> list[int]:
    """The known squares that it rests on."""
    assert inference.context is not None
    return [square for square, mine in inference.context.items() if inference.leans_on in (None, mine)]


def _premises(knowledge: Knowledge, inference: Inference) -> list[int]:
    return sorted({knowledge.proved_by[square] for square in _used(inference) if square in knowledge.proved_by})


def _chain(knowledge: Knowledge, ends: Iterable[int]) -> list[int]:
    needed, waiting = set(ends), list(ends)
    while waiting:
        fresh = set(_premises(knowledge, knowledge.inferences[waiting.pop()])) - needed
        needed |= fresh
        waiting += fresh
    return sorted(needed)


def _worded(knowledge: Knowledge, chosen: Sequence[int]) -> list[Step]:
    position, names = knowledge.position, knowledge.position.geometry.names
    ids = {index: number for number, index in enumerate(chosen, 1)}
    steps = []
    quoted: set[str] = set()
    for index in chosen:
        inference = knowledge.inferences[index]
        assert inference.context is not None
        phrases = Phrases(position, inference.context)
        quotes = [line for line in quoted_rules(phrases, inference.facts) if line.text not in quoted]
        quoted.update(line.text for line in quotes)
        sentences = [
            _sentence(position, line) for line in (*quotes, *told(position, inference.context, inference.words))
        ]
        text = " ".join([sentence.text for sentence in sentences])
        is_basic = len(inference.facts) == 1 and inference.run is None and not inference.uses_total
        pattern = inference.pattern or (inference.argument(phrases) if inference.argument else None)
        if pattern and not is_basic:
            is_whole_name = "pattern" in pattern or inference.uses_total or not inference.pattern
            text += f" ({pattern if is_whole_name else phrases.say('name.pattern', name=pattern)})"
        steps.append(
            Step(
                id=ids[index],
                kind=inference.kind,
                pattern=None if is_basic and inference.facts[0].origin.rule else pattern,
                safe=names(square for square, mine in inference.settled.items() if not mine),
                mines=names(square for square, mine in inference.settled.items() if mine),
                clues=names(fact.origin.clue for fact in inference.facts if fact.origin.clue is not None),
                after=[ids[premise] for premise in _premises(knowledge, inference)],
                uses_total=inference.uses_total or any(fact.origin.from_total for fact in inference.facts),
                rules=variants_behind(position, inference.facts),
                text=text,
                sentences=sentences,
                placements=sum(fact.origin.rule is not None for fact in inference.facts),
                shared=names(_shared(knowledge, inference)) if len(inference.facts) > 1 else [],
                run=None if inference.run is None else ids.get(inference.run, ids[index]),
            )
        )
    return steps


def _sentence(position: Position, line: Statement) -> Sentence:
    geometry = position.geometry
    # A set that reaches past the edge of a cropped board has squares that cannot be pointed at.
    on_board = (claim for claim in line.claims if max([*claim.squares, *claim.minus]) < geometry.size)
    return Sentence(
        text=line.sentence,
        role=line.role,
        depth=line.depth,
        clues=geometry.names({fact.origin.clue for fact in line.facts if fact.origin.clue is not None}),
        uses_total=any(isinstance(fact, Total) or fact.origin.from_total for fact in line.facts),
        sets=[
            SquareSet(squares=geometry.names(squares), counts=list(counts), minus=geometry.names(minus))
            for squares, counts, minus in on_board
        ],
    )


def _shared(knowledge: Knowledge, inference: Inference) -> list[int]:
    assert inference.context is not None
    uses = Counter(square for fact in inference.facts if not fact.is_global for square in fact.scope)
    size = knowledge.position.geometry.size
    return [square for square, times in uses.items() if times > 1 and square not in inference.context and square < size]


def _clues(position: Position, facts: Sequence[Fact]) -> list[Clue]:
    return [position.clue(fact.origin.clue) for fact in facts if fact.origin.clue is not None]


def variants_behind(position: Position, facts: Sequence[Fact]) -> list[str]:
    """The rule files that these facts rest on. Joined edges matter to every fact, a clue's meaning only to clues."""
    rules = position.rules
    names = [fact.origin.rule.variant for fact in facts if fact.origin.rule]
    if facts and (rules.board.wrap or any(fact.origin.clue is not None for fact in facts)):
        names = [*rules.clue_variants, *names]
    if rules.kinds:
        kinds = [clue.kind for clue in _clues(position, facts)]
        files = (source.file for source in rules.sources)
        names += [file.name for file in files if any(kind in kinds for kind in (file.clues or {}).values())]
    return list(dict.fromkeys(names))


def quoted_rules(phrases: Phrases, facts: Sequence[Fact]) -> list[Statement]:
    said = phrases.position.rules.clue_variants
    quotes = [said[name] for name in variants_behind(phrases.position, facts) if name in said]
    if kinds := phrases.position.rules.kinds.values():
        named = (clue.kind for clue in _clues(phrases.position, facts) if clue.kind in kinds)
        quotes += [kind.say.strip().rstrip(".") for kind in named if kind.say]
    quotes += [rule.spec.quote for fact in facts for rule in (fact.origin.rule, fact.origin.with_rule) if rule]
    return [Statement(phrases.say("rule", rule=quote), role="rule") for quote in dict.fromkeys(quotes)]
