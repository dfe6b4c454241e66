"""The steps that no deduction of one or two sets gives. They are searched for, for squares known to be certain."""

from cogsweeper.proof.arguments.cost import UNARGUED, cost_of
from cogsweeper.proof.fewest_clues.any_step import AnyStep
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.fewest_clues.shortening import Shortener
from cogsweeper.proof.fewest_clues.smallest import SmallestStep
from cogsweeper.proof.knowledge import Inference


class StepSearch:
    """Takes the smallest step if that is within reach, and else any step; then shortens it if it is long."""

    def __init__(self, arguer: Arguer) -> None:
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._targets = arguer.targets
        self.smallest = SmallestStep(arguer)
        self._any = AnyStep(arguer, self.smallest.proofs)
        self._shortener = Shortener(arguer)
        self._inferences_seen = len(arguer.knowledge.inferences)
        self.steps = 0

    def next(self) -> Inference | None:
        """The next inference, or None once every certain square is settled."""
        for earlier in self._knowledge.inferences[self._inferences_seen :]:
            self.smallest.learned({square.index: mine for square, mine in earlier.settled.items()})
        self._inferences_seen = len(self._knowledge.inferences)
        self._targets.drop_settled()
        if not self._targets.left:
            return None
        self.steps += 1
        inference = self.smallest.next() or self._any.next()
        if inference is None:
            return None
        inference = self._shortener.shortened(inference)
        if cost_of(inference) >= UNARGUED:
            self._arguer.setbacks += 1
        return inference
