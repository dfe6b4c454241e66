"""From a position to worded steps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.doubts import Dependence, weakened
from cogsweeper.board.geometry import SIDES
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.simplest_first import ALL_ENGINES, ENGINES, StepFinder
from cogsweeper.proof.wording.conditions import condition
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

    Whatever holds without the position's doubts is proven first. The other steps follow, each with what it assumes.
    """
    wanted = None if goals is None else set(goals)
    if wanted == set():
        return Proof([], True)
    knowledge, ends, complete = None, None, True
    for problem, found in _readings(position, survey):
        step_finder = StepFinder(Knowledge(problem, earlier=knowledge), engines, found)
        is_first, knowledge = knowledge is None, step_finder.knowledge
        for inference in step_finder.inferences(wanted, lists_flags and is_first):
            if until_safe and _frees_a_square(position, inference):
                ends = [len(knowledge.inferences) - 1]
                break
            if wanted is not None and wanted <= knowledge.proved_by.keys():
                ends = [knowledge.proved_by[goal] for goal in wanted]
                break
        if ends is not None:
            break
        complete = complete and _is_complete(step_finder)
    assert knowledge is not None
    if ends is None and (until_safe or wanted is not None):
        ends = [knowledge.proved_by[goal] for goal in wanted or () if goal in knowledge.proved_by]
    elif ends is None:
        ends = [index for index, each in enumerate(knowledge.inferences) if _settles_a_covered_square(position, each)]
    return _Steps(position, knowledge).proof_of(ends, complete)


def _readings(position: Position, survey: Survey | None) -> Iterator[tuple[Problem, Survey | None]]:
    """The position without its doubts, if it has any, and then as it was read, of which `survey` is."""
    if position.doubts and (weak := weakened(position)):
        yield problem_of(weak), None
    yield (survey.problem if survey else problem_of(position)), survey


def _frees_a_square(position: Position, inference: Inference) -> bool:
    return any(position.cells[square] in HIDDEN for square, mine in inference.settled.items() if not mine)


def _settles_a_covered_square(position: Position, inference: Inference) -> bool:
    return any(position.cells[square] in HIDDEN for square in inference.settled)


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


def _clue_places(inference: Inference) -> list[int]:
    return [fact.origin.clue for fact in inference.facts if fact.origin.clue is not None]


def _uses_total(inference: Inference) -> bool:
    return inference.uses_total or any(fact.origin.from_total for fact in inference.facts)


def _uses_rules(inference: Inference) -> bool:
    return any(fact.origin.rule for fact in inference.facts)


class _Steps:
    """Turns the inferences of one position into numbered and worded steps."""

    def __init__(self, position: Position, knowledge: Knowledge) -> None:
        self.position, self.knowledge = position, knowledge
        self.dependence = Dependence(position) if position.doubts else None
        self.steps: dict[int, Step] = {}
        """By the index of their inferences."""
        self.quoted: set[str] = set()

    def proof_of(self, ends: Iterable[int], complete: bool) -> Proof:
        """The steps for the inferences at these indices, and for all that they rest on."""
        position, chain = self.position, self._chain(ends)
        ids = {index: number for number, index in enumerate(chain, 1)}
        for index in chain:
            self.steps[index] = self._step(index, ids)
        inferences = [self.knowledge.inferences[index] for index in chain] if position.trust_flags else []
        used = {square for inference in inferences for square in _used(inference)}
        return Proof(list(self.steps.values()), complete, position.geometry.names(used.intersection(position.flags)))

    def _chain(self, ends: Iterable[int]) -> list[int]:
        needed = set(ends)
        waiting = list(needed) if len(needed) < len(self.knowledge.inferences) else []
        while waiting:
            fresh = set(self._premises(waiting.pop())) - needed
            needed |= fresh
            waiting += fresh
        return sorted(needed)

    def _premises(self, index: int) -> list[int]:
        inference, proved_by = self.knowledge.inferences[index], self.knowledge.proved_by
        used = set(_used(inference))
        if self.dependence and self._is_as_read(inference):
            is_global = _uses_total(inference) or _uses_rules(inference)
            used |= self.dependence.squares_taken_as_known(_clue_places(inference), is_global)
        return sorted({proved_by[square] for square in used if square in proved_by})

    def _is_as_read(self, inference: Inference) -> bool:
        return inference.position is not None and bool(inference.position.doubts)

    def _assumed(self, inference: Inference, premises: Iterable[int]) -> list[str]:
        if not (self.dependence and self._is_as_read(inference)):
            return []
        if inference.kind == "trusted":
            return self.dependence.in_order([*SIDES, *self.position.geometry.names(inference.settled)])
        own = self.dependence.doubts_behind(
            _clue_places(inference), _uses_total(inference), _uses_rules(inference), self.knowledge.proved_by
        )
        return self.dependence.in_order([*own, *(doubt for index in premises for doubt in self.steps[index].assumes)])

    def _step(self, index: int, ids: Mapping[int, int]) -> Step:
        inference, premises = self.knowledge.inferences[index], self._premises(index)
        position = inference.position
        assert inference.context is not None and position is not None
        names = position.geometry.names
        phrases = Phrases(position, inference.context)
        lines = [line for line in quoted_rules(phrases, inference.facts) if line.text not in self.quoted]
        self.quoted.update(line.text for line in lines)
        lines += told(position, inference.context, inference.words)
        if assumes := self._assumed(inference, premises):
            assumption = phrases.say("doubt.step_assumes", condition=condition(position, assumes))
            lines.append(Statement(assumption, role="assumption"))
        sentences = [_sentence(position, line) for line in lines]
        text = " ".join([sentence.text for sentence in sentences])
        is_basic = len(inference.facts) == 1 and inference.run is None and not inference.uses_total
        pattern = inference.pattern or (inference.argument(phrases) if inference.argument else None)
        if pattern and not is_basic:
            is_whole_name = "pattern" in pattern or inference.uses_total or not inference.pattern
            text += f" ({pattern if is_whole_name else phrases.say('name.pattern', name=pattern)})"
        moves = {square: mine for square, mine in inference.settled.items() if self.position.cells[square] in HIDDEN}
        return Step(
            id=ids[index],
            kind=inference.kind,
            pattern=None if is_basic and inference.facts[0].origin.rule else pattern,
            safe=names(square for square, mine in moves.items() if not mine),
            mines=names(square for square, mine in moves.items() if mine),
            confirms=names(inference.settled.keys() - moves.keys()),
            assumes=assumes,
            clues=names(_clue_places(inference)),
            after=[ids[premise] for premise in premises],
            uses_total=_uses_total(inference),
            rules=variants_behind(position, inference.facts),
            text=text,
            sentences=sentences,
            placements=sum(fact.origin.rule is not None for fact in inference.facts),
            shared=names(_shared(self.knowledge, inference)) if len(inference.facts) > 1 else [],
            run=None if inference.run is None else ids.get(inference.run, ids[index]),
        )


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
    quotes += [
        phrases.position.rules.quote(rule)
        for fact in facts
        for rule in (fact.origin.rule, fact.origin.with_rule)
        if rule
    ]
    return [Statement(phrases.say("rule", rule=quote), role="rule") for quote in dict.fromkeys(quotes)]
