"""Labelling inferences with the patterns that they are, or are steps of."""

from dataclasses import dataclass
from functools import cached_property

from cogsweeper.facts.fact import Fact
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.patterns import Matcher


@dataclass
class _Compound:
    """A compound pattern, such as 1-2-1, whose steps are still being taken."""

    name: str
    facts: list[Fact]
    squares: set[int]
    first: int
    """The index of its first inference."""


class Namer:
    """Gives each inference the name of its pattern, and keeps track of compound patterns that take several steps."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._compounds: list[_Compound] = []

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self._knowledge)

    def is_in_a_compound(self, fact: Fact) -> bool:
        """Whether a fact belongs to a compound pattern whose steps are still being taken."""
        return bool(self._compounds) and any(fact in run.facts for run in self._compounds)

    def name(self, inference: Inference) -> None:
        """Sets the `pattern` and `compound_start` of an inference that is about to be recorded."""
        if self._compounds and self._continues_a_compound(inference):
            return
        if len(inference.facts) + inference.uses_total < 2:
            return
        match = self.matcher.best_for(inference)
        if match is None:
            inference.pattern = inference.pattern or self.matcher.name_by_sizes(inference)
            return
        inference.pattern = match.spec.name
        if not match.settled.keys() <= inference.settled.keys():
            inference.compound_start = len(self._knowledge.inferences)
            self._compounds.append(
                _Compound(match.spec.name, match.facts, set(match.settled), inference.compound_start)
            )

    def _continues_a_compound(self, inference: Inference) -> bool:
        """Labels an inference as a step of the unfinished compound pattern that it continues.

        False if there is none.
        """
        clues = {fact for fact in inference.facts if fact.origin.clue is not None}
        self._compounds = [each for each in self._compounds if not each.squares.isdisjoint(self._knowledge.unknown)]
        for compound in self._compounds:
            if clues and clues <= set(compound.facts) and not compound.squares.isdisjoint(inference.settled):
                inference.pattern = compound.name
                inference.compound_start = compound.first
                return True
        return False
