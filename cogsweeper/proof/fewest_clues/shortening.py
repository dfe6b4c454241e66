"""A long argument gets a wider search: first with its own clues and all the rules, and then with any clues."""

from itertools import islice

from cogsweeper import limits
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.clearest import COMPARED, FEW_FACTS, by_supposing
from cogsweeper.proof.arguments.cost import LONG, OVERLONG, cost_of
from cogsweeper.proof.arguments.supposing import MOST_WORK, Refuter
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.knowledge import Inference

_WORK = 60_000
"""For all such searches in one explanation."""
_WORK_WITH_RULES = 25_000
"""The same under a variant's rules, whose facts are slower to follow."""
_BREADTHS = (1, 4)
_TARGETS_TRIED = 2 * COMPARED


class Shortener:
    """Looks for easier proofs by contradiction to replace long inferences, within one allowance of work."""

    def __init__(self, arguer: Arguer) -> None:
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._targets = arguer.targets
        self._work_left = _WORK_WITH_RULES if arguer.knowledge.position.rules.rules else _WORK

    def shortened(self, inference: Inference) -> Inference:
        """The inference itself, or one that costs less. That may settle other squares."""
        knowledge = self._knowledge
        everything = knowledge.all_facts()
        if cost_of(inference) <= LONG or len(everything) > FEW_FACTS:
            return inference
        same_clues = [fact for fact in everything if fact.origin.rule or fact in inference.facts]
        inference = self._best_from(knowledge.with_total(same_clues, inference.uses_total), inference)
        if cost_of(inference) > OVERLONG:
            inference = self._best_from(knowledge.with_total(everything), inference)
        return inference

    def _best_from(self, facts: list[Fact], best: Inference) -> Inference:
        """The easiest to read of `best` and the proofs by contradiction that these facts give for a few targets."""
        knowledge = self._knowledge
        for breadth in _BREADTHS:
            if self._work_left <= 0 or cost_of(best) <= LONG:
                break
            refuter = Refuter(knowledge.position, facts, knowledge.known, self._targets.layout, breadth)
            allowed = min(self._arguer.share_of(MOST_WORK // 2), self._work_left)
            refuter.work = limits.Budget(allowed)
            targets = islice(self._targets.distinct().items(), _TARGETS_TRIED)
            best = by_supposing(knowledge, refuter, targets, best) or best
            self._work_left -= allowed - refuter.work.left
        return best
