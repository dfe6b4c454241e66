"""From inferences to numbered steps, each with its claims, their sentences, and all that it cites."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.doubts import Dependence
from cogsweeper.board.geometry import SIDES
from cogsweeper.board.geometry.unknowns import is_counted, is_option
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Square, names_of
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.unargued import OnTrust
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.sentences.arguments import sentences_for
from cogsweeper.sentences.conditions import assumption_sentence
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.sentences.steps import rule_sentences, step_text
from cogsweeper.trace.claims.arguments import NoneFits, Searched
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.steps import Sentence, Step


class StepWriter:
    """Writes the steps of one proof."""

    def __init__(self, position: Position, knowledge: Knowledge) -> None:
        """`position` is the one that was asked about, with any doubts."""
        self._position = position
        self._knowledge = knowledge
        self._phrases = Phrases(position)
        self._dependence = Dependence(position) if position.doubts else None
        self._steps: dict[int, Step] = {}
        """By the index of their inferences."""
        self._quoted: set[str] = set()

    def steps_for(self, ends: Iterable[int]) -> list[Step]:
        """The steps for the inferences at these indices, and for all that they rest on."""
        chain = self._chain(ends)
        ids = {index: number for number, index in enumerate(chain, 1)}
        for index in chain:
            self._steps[index] = self._step(index, ids)
        return list(self._steps.values())

    def flags_used(self) -> list[str]:
        """The trusted flags that the steps rest on."""
        if not self._position.trust_flags:
            return []
        used = {square for index in self._steps for square in _used(self._knowledge.inferences[index])}
        return self._position.geometry.names(used.intersection(self._position.flags))

    def _chain(self, ends: Iterable[int]) -> list[int]:
        """The indices of these inferences and of all that they rest on, in order."""
        needed = set(ends)
        waiting = list(needed) if len(needed) < len(self._knowledge.inferences) else []
        while waiting:
            fresh = set(self._premises(waiting.pop())) - needed
            needed |= fresh
            waiting += fresh
        return sorted(needed)

    def _premises(self, index: int) -> list[int]:
        """The indices of the inferences that this one rests on."""
        inference = self._knowledge.inferences[index]
        proved_by = self._knowledge.proved_by
        used = set(_used(inference))
        if self._dependence and _is_as_read(inference):
            is_global = _uses_total(inference) or _uses_rules(inference)
            used |= self._dependence.squares_taken_as_known(_clue_places(inference), is_global)
        return sorted({proved_by[square] for square in used if square in proved_by})

    def _assumed(self, inference: Inference, premises: Iterable[int]) -> list[str]:
        """The doubts that an inference rests on, through its premises too."""
        if not (self._dependence and _is_as_read(inference)):
            return []
        if isinstance(inference.argument, OnTrust):
            return self._dependence.in_order([*SIDES, *names_of(inference.settled)])
        own = self._dependence.doubts_behind(
            _clue_places(inference), _uses_total(inference), _uses_rules(inference), self._knowledge.proved_by
        )
        inherited = [doubt for index in premises for doubt in self._steps[index].assumes]
        return self._dependence.in_order([*own, *inherited])

    def _step(self, index: int, ids: Mapping[int, int]) -> Step:
        """The worded step for the inference at `index`.

        `ids` maps the indices of inferences to their steps' numbers.
        """
        position = self._position
        inference = self._knowledge.inferences[index]
        premises = self._premises(index)
        assumes = self._assumed(inference, premises)
        sentences = [*self._unquoted_rules(inference), *sentences_for(inference.claims, self._phrases)]
        if assumes:
            sentences.append(assumption_sentence(position, assumes))
        pattern = inference.pattern or inference.name()
        start = inference.compound_start
        is_basic = len(inference.facts) == 1 and start is None and not inference.uses_total
        options = {option: is_true for option, is_true in inference.settled.items() if is_option(option)}
        squares = [square for square in inference.settled if square not in options]
        moves = {square: inference.settled[square] for square in squares if position.cells[square] in HIDDEN}
        return Step(
            id=ids[index],
            kind=inference.argument.kind,
            pattern=None if is_basic and _uses_rules(inference) else pattern,
            safe=[square.name for square, is_mine in moves.items() if not is_mine],
            mines=[square.name for square, is_mine in moves.items() if is_mine],
            chosen=[option.name for option, is_true in options.items() if is_true],
            excluded=[option.name for option, is_true in options.items() if not is_true],
            confirms=[square.name for square in squares if square not in moves],
            assumes=assumes,
            clues=position.geometry.names(_clue_places(inference)),
            after=[ids[premise] for premise in premises],
            uses_total=_uses_total(inference),
            rules=variants_behind(inference.view.position, inference.facts),
            text=step_text(sentences, None if is_basic else pattern, position.wording),
            sentences=sentences,
            argument=tuple(inference.claims),
            edition=position.rules.edition,
            placements=sum(fact.origin.rule is not None for fact in inference.facts),
            shared=list(names_of(_shared(inference))),
            run=None if start is None else ids.get(start, ids[index]),
        )

    def _unquoted_rules(self, inference: Inference) -> list[Sentence]:
        """The sentences that quote an inference's rules, less those that an earlier step has quoted."""
        quotes = quoted_rules(inference.view.position, inference.facts)
        fresh = [quote for quote in quotes if quote.text not in self._quoted]
        self._quoted.update(quote.text for quote in fresh)
        return fresh


def variants_behind(position: Position, facts: Sequence[Fact]) -> list[str]:
    """The names of the variants that these facts rest on.

    A board whose edges are joined matters to every fact, and a change in what clues mean only to clues.
    """
    rules = position.rules
    if not rules.sources:
        return []
    clues = [position.clue(fact.origin.clue) for fact in facts if fact.origin.clue is not None]
    names = list(rules.clue_variants) if clues or (facts and rules.board.wrap) else []
    names += [fact.origin.rule.variant for fact in facts if fact.origin.rule]
    for file in (source.file for source in rules.sources):
        if any(clue.kind_name in (file.clues or {}) for clue in clues):
            names.append(file.name)
    return list(dict.fromkeys(names))


def quoted_rules(position: Position, facts: Sequence[Fact]) -> list[Sentence]:
    """The sentences that quote the variants' rules behind these facts."""
    variants = variants_behind(position, facts)
    if not variants:
        return []
    clues = position.geometry.names(fact.origin.clue for fact in facts if fact.origin.clue is not None)
    rules = [rule for fact in facts for rule in (fact.origin.rule, fact.origin.with_rule) if rule]
    return rule_sentences(position, variants, clues, dict.fromkeys(rules))


def _used(inference: Inference) -> Iterable[int]:
    """The known squares that an inference rests on."""
    known = inference.argument.rests_on(inference.view, set(inference.settled.values()))
    if not inference.view.position.options:
        return known
    if any(any(claim.parts(NoneFits)) or any(claim.parts(Searched)) for claim in inference.claims):
        return known
    # A rule may be about every value of every unknown, but an argument names those that it needs.
    named = {name for claim in inference.claims for settled in claim.parts(Settled) for name in settled.squares}
    return [each for each in known if is_counted(each) or inference.view.position.geometry.name(each) in named]


def _is_as_read(inference: Inference) -> bool:
    """Whether an inference took the doubtful parts of the position to have been read rightly."""
    return bool(inference.view.position.doubts)


def _clue_places(inference: Inference) -> list[int]:
    return [fact.origin.clue for fact in inference.facts if fact.origin.clue is not None]


def _uses_total(inference: Inference) -> bool:
    return inference.uses_total or any(fact.origin.from_total for fact in inference.facts)


def _uses_rules(inference: Inference) -> bool:
    return any(fact.origin.rule for fact in inference.facts)


def _shared(inference: Inference) -> list[Square]:
    """The unsettled squares on the board that several of its local facts are about."""
    if len(inference.facts) < 2:
        return []
    uses = Counter(square for fact in inference.facts if not fact.is_global for square in fact.scope)
    shared = inference.view.position.squares_at(square for square, times in uses.items() if times > 1)
    return [square for square in shared.difference(inference.view.known) if square.is_on_board]
