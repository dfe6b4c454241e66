"""The order of reasoning: always the simplest step that is available."""

import heapq
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.deductions import Deducer
from cogsweeper.proof.arguments.one_fact import from_one_fact, in_the_rules_words
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.patterns import Matcher
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import Phrases, trigger_of
from cogsweeper.solver.survey import Survey, survey_problem

if TYPE_CHECKING:
    from cogsweeper.proof.fewest_clues.search import StepSearch

ENGINES = ("zero", "binary", "set", "complete")
ALL_ENGINES = frozenset(ENGINES)
_IN_A_RUN, _CLUE, _APPLYING_RULE, _SUPPOSED_RULE = range(4)


@dataclass
class _Run:
    """A compound pattern whose steps are still being taken."""

    name: str
    facts: list[Fact]
    squares: set[int]
    first: int


def _on_trust(flags: dict[int, bool], phrases: Phrases) -> list[Statement]:
    return [Statement(phrases.say("trusted", conclusion=phrases.conclusion(flags)), (), claims_of(flags))]


class StepFinder:
    def __init__(
        self, knowledge: Knowledge, engines: frozenset[str] = ALL_ENGINES, survey: Survey | None = None
    ) -> None:
        self.knowledge = knowledge
        self.engines = ALL_ENGINES if "complete" in engines else engines
        self.deducer = Deducer(self.knowledge)
        self._survey = survey
        self._singles: list[tuple[int, int, Fact]] = []
        self._clock = 0
        self._unpaired: OrderedDict[Fact, None] = OrderedDict()
        self._runs: list[_Run] = []
        for fact in self.knowledge.local:
            self._wake(fact)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.knowledge)

    @cached_property
    def survey(self) -> Survey:
        """Made only once the easy steps run out, when there is least left to count."""
        return self._survey or survey_problem(self.knowledge.now())

    @cached_property
    def search(self) -> "StepSearch":
        """Most positions have no hard step, and are spared loading the arguments for one."""
        from cogsweeper.proof.fewest_clues.search import StepSearch

        return StepSearch(self.knowledge, self.deducer, self.matcher, self.survey)

    def inferences(self, goals: set[int] | None = None, lists_flags: bool = True) -> Iterator[Inference]:
        """Every inference in turn. With `goals`, the search is skipped once none of them is certain."""
        knowledge = self.knowledge
        if lists_flags and knowledge.position.trust_flags and knowledge.position.flags:
            flags = dict.fromkeys(knowledge.position.flags, True)
            yield self._taken(Inference("trusted", flags, [], partial(_on_trust, flags)))
        while len(knowledge.inferences) < limits.STEPS:
            inference = self._from_one_fact() or self._from_the_whole_board() or self._from_two_facts()
            inference = inference or self._from_the_total_and_a_fact()
            if inference is None and "complete" in self.engines and self.survey.witness is not None:
                left = knowledge.unknown.intersection(self.survey.certain)
                if left and (goals is None or not left.isdisjoint(goals)):
                    inference = self.search.next()
            if inference is None:
                return
            yield self._taken(inference)

    def _taken(self, inference: Inference) -> Inference:
        if len(inference.facts) + inference.uses_total > 1 or self._runs:
            self._name(inference)
        for fact in self.knowledge.record(inference):
            self._wake(fact)
        return inference

    def _wake(self, fact: Fact) -> None:
        rank = _CLUE
        if fact.origin.rule is not None:
            trigger = trigger_of(fact)
            rank = _APPLYING_RULE if trigger is None or trigger[0] in self.knowledge.known else _SUPPOSED_RULE
        elif self._runs and any(fact in run.facts for run in self._runs):
            rank = _IN_A_RUN
        self._clock += 1
        heapq.heappush(self._singles, (rank, self._clock, fact))
        self._unpaired[fact] = None

    def _from_one_fact(self) -> Inference | None:
        knowledge = self.knowledge
        while self._singles:
            fact = heapq.heappop(self._singles)[2]
            is_zero = fact.origin.clue is not None and knowledge.position.clues[fact.origin.clue] == 0
            if ("binary" in self.engines or (is_zero and "zero" in self.engines)) and fact.forced(knowledge.known):
                given = knowledge.given(fact)
                inference = in_the_rules_words(knowledge, fact) or (given and self.deducer.from_sets([given]))
                if inference := inference or from_one_fact(knowledge, fact):
                    return inference
        return None

    def _from_the_whole_board(self) -> Inference | None:
        """A rule that spans the board, or the total, by itself."""
        knowledge = self.knowledge
        if "complete" not in self.engines:
            return None
        for fact in knowledge.global_facts:
            if inference := from_one_fact(knowledge, fact):
                return inference
        return self.deducer.from_total([]) if self._can_use_up_the_total() else None

    def _from_the_total_and_a_fact(self) -> Inference | None:
        if "complete" not in self.engines or not self._can_use_up_the_total():
            return None
        return next(filter(None, (self.deducer.from_total([fact]) for fact in self.knowledge.live_facts())), None)

    def _can_use_up_the_total(self) -> bool:
        left = self.knowledge.mines_left
        return left is not None and 0 <= min(left, len(self.knowledge.unknown) - left) <= self.knowledge.widest_fact

    def _from_two_facts(self) -> Inference | None:
        while self._unpaired and "set" in self.engines:
            fact = next(iter(self._unpaired))
            for givens in self.deducer.groups_with(fact, 2):
                # A neighbour that is still waiting will meet this fact in its own turn.
                if givens[1].origin not in self._unpaired and (inference := self.deducer.from_sets(givens)):
                    return inference
            del self._unpaired[fact]
        return None

    def _name(self, inference: Inference) -> None:
        """Label an inference with the pattern that it is, or is a step of."""
        clues = {fact for fact in inference.facts if fact.origin.clue is not None}
        self._runs = [run for run in self._runs if not run.squares.isdisjoint(self.knowledge.unknown)]
        for run in self._runs:
            if clues and clues <= set(run.facts) and not run.squares.isdisjoint(inference.settled):
                inference.pattern, inference.run = run.name, run.first
                return
        if len(inference.facts) + inference.uses_total < 2:
            return
        match = self.matcher.best_for(inference)
        if match is None:
            inference.pattern = inference.pattern or self.matcher.name_by_sizes(inference)
            return
        inference.pattern = match.spec.name
        if not match.settled.keys() <= inference.settled.keys():
            inference.run = len(self.knowledge.inferences)
            self._runs.append(_Run(match.spec.name, match.facts, set(match.settled), inference.run))
