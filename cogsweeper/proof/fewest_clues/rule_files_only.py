"""The hard steps that the rule files in force give by themselves: their deductions, patterns and arguments.

Nothing is supposed here, except to explain a pattern. The solver says only where to look.
"""

from collections.abc import Iterator

from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import split
from cogsweeper.proof.arguments.clearest import FEW_FACTS, by_combining
from cogsweeper.proof.arguments.cost import cost_of
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.fewest_clues.recall import Recall
from cogsweeper.proof.knowledge import Inference
from cogsweeper.rulebook.patterns import PatternSpec, is_clue
from cogsweeper.rulebook.rulebook import CLASSIC

_SETS_OF_A_DEDUCTION = 2
"""Steps from this many exact sets or fewer belong to the deductions, so that leaving those out loses them."""


class RuleFileSearch:
    """Finds the hard steps that the rule files in force give, and no others."""

    def __init__(self, arguer: Arguer) -> None:
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._targets = arguer.targets

    def next(self) -> Inference | None:
        """The next inference; None if the files give no further step, though squares may still be certain."""
        self._targets.drop_settled()
        inference = self._recalled() or self._combined(with_total=False) or self._arguer.by_counting_mines()
        if inference is None and self._arguer.deducer.takes_total:
            return self._combined(with_total=True)
        return inference

    def _recalled(self) -> Inference | None:
        """The inference from the smallest pattern, or deduction over three sets, that settles a target; or None."""
        recall = Recall(self._arguer, _is_more_than_a_name)
        near = self._knowledge.within_two_facts(self._targets.left)
        sizes = sorted({3, *self._arguer.matcher.catalogue.clue_counts})
        for size in sizes:
            if inference := recall.of_size(size, near):
                return inference
        return None

    def _combined(self, with_total: bool) -> Inference | None:
        """The sum or parity argument with the fewest facts that settles a target; or None."""
        found = [
            inference for inference in self._combinations(with_total) if not self._belongs_to_deductions(inference)
        ]
        return min(found, key=lambda inference: (len(inference.facts), cost_of(inference)), default=None)

    def _combinations(self, with_total: bool) -> Iterator[Inference]:
        """Yields the sums and parity arguments that are found by searching from each target in turn."""
        knowledge = self._knowledge
        if with_total and knowledge.mines_left is None:
            return
        parts = split(knowledge.live_facts(), knowledge.known)
        for square in self._targets.distinct():
            facts: list[Fact] = [fact for part in parts if with_total or square in part.squares for fact in part.facts]
            if len(facts) > FEW_FACTS:
                facts = knowledge.within_two_facts([square])
            yield from by_combining(knowledge, knowledge.with_total(facts, with_total), square, self._targets.layout)

    def _belongs_to_deductions(self, inference: Inference) -> bool:
        """Whether an inference uses so few exact sets that only a deduction from a rule file may make it."""
        are_exact = all(self._knowledge.mine_set(fact) for fact in inference.facts)
        return are_exact and not inference.uses_total and len(inference.facts) <= _SETS_OF_A_DEDUCTION


def _is_more_than_a_name(pattern: PatternSpec) -> bool:
    """Whether a pattern adds reasoning. Built-in patterns of one or two clues only name the deductions' steps."""
    clues = sum(map(is_clue, pattern.symbols.values()))
    return clues > _SETS_OF_A_DEDUCTION or pattern not in CLASSIC.patterns
