"""Labelling inferences with the patterns that they are, or are steps of."""

from dataclasses import dataclass
from functools import cached_property

from cogsweeper.facts.fact import Fact
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.patterns import Matcher


@dataclass
class _Run:
    """A compound pattern, such as 1-2-1, whose steps are still being taken."""

    name: str
    facts: list[Fact]
    squares: set[int]
    first: int
    """The index of its first inference."""


class Namer:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._runs: list[_Run] = []

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self._knowledge)

    def is_in_a_run(self, fact: Fact) -> bool:
        return bool(self._runs) and any(fact in run.facts for run in self._runs)

    def name(self, inference: Inference) -> None:
        """Sets the `pattern` and `run` of an inference that is about to be recorded."""
        if self._runs and self._continues_a_run(inference):
            return
        if len(inference.facts) + inference.uses_total < 2:
            return
        match = self.matcher.best_for(inference)
        if match is None:
            inference.pattern = inference.pattern or self.matcher.name_by_sizes(inference)
            return
        inference.pattern = match.spec.name
        if not match.settled.keys() <= inference.settled.keys():
            inference.run = len(self._knowledge.inferences)
            self._runs.append(_Run(match.spec.name, match.facts, set(match.settled), inference.run))

    def _continues_a_run(self, inference: Inference) -> bool:
        """If it does, it is labelled as a step of that run."""
        clues = {fact for fact in inference.facts if fact.origin.clue is not None}
        self._runs = [run for run in self._runs if not run.squares.isdisjoint(self._knowledge.unknown)]
        for run in self._runs:
            if clues and clues <= set(run.facts) and not run.squares.isdisjoint(inference.settled):
                inference.pattern, inference.run = run.name, run.first
                return True
        return False
