"""From a set of facts that proves a square to an inference."""

from collections.abc import Hashable, Iterator

from cogsweeper.facts.fact import Fact
from cogsweeper.facts.packing import best_packing, holdings
from cogsweeper.facts.problem import split
from cogsweeper.proof.arguments.clearest import from_facts
from cogsweeper.proof.arguments.deductions import Deducer
from cogsweeper.proof.arguments.supposing import MOST_WORK
from cogsweeper.proof.fewest_clues.targets import Targets
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.patterns import Matcher

_MOST_HALVINGS = 3
_PROMISING_FACTS = 12
"""So few facts often have an argument even after several setbacks, so they keep more of the allowance."""
_HOPELESS_FACTS = 24
"""Under a variant, so many facts hardly ever have an argument unless it is found at once."""


class Arguer:
    """What all the searches for a hard step share: the knowledge, the targets, and the arguments made so far."""

    def __init__(self, knowledge: Knowledge, deducer: Deducer, matcher: Matcher, targets: Targets) -> None:
        self.knowledge = knowledge
        self.deducer = deducer
        self.matcher = matcher
        self.targets = targets
        self._made: dict[Hashable, Inference] = {}
        """The inferences made so far. One that loses a comparison is often wanted again at the next step."""
        self.setbacks = 0
        """How many steps so far had no argument that a reader would follow, for all the search that they were given."""

    def share_of(self, work: int) -> int:
        """How much of an allowance of work a search gets now.

        After a step that is beyond telling, the next ones mostly are too, and those that are not are found early. So
        each such step halves the allowances, and all of them together cost about as much as two.
        """
        return work >> min(self.setbacks, _MOST_HALVINGS)

    def argued(self, facts: list[Fact], square: int, with_total: bool) -> Inference:
        """The clearest argument from these facts, which prove the square. It may settle another target instead."""
        if with_total:
            # Among proofs of one size, separate sets that use up the total are the easiest to follow.
            packings = [packing for packing in self._packings() if len(packing) <= len(facts)]
            for family in [*reversed(packings), facts]:
                if inference := self.deducer.from_total(family):
                    return inference
        cited = self.knowledge.with_total(facts, with_total)
        key = tuple(facts), square, with_total, len(self.knowledge.known_to(cited))
        if key not in self._made:
            provable = self._provable(facts, square, with_total)
            work = self._work_for(facts)
            self._made[key] = from_facts(self.knowledge, cited, provable, self.targets.layout, work)
        return self._made[key]

    def _work_for(self, facts: list[Fact]) -> int:
        """The allowance for the search for an argument from these facts."""
        work = self.share_of(MOST_WORK)
        if len(facts) <= _PROMISING_FACTS:
            return max(work, MOST_WORK // 3)
        is_hopeless = len(facts) >= _HOPELESS_FACTS and not self.knowledge.position.is_plain
        return work >> _MOST_HALVINGS if is_hopeless else work

    def by_counting_mines(self) -> Inference | None:
        """An inference from the total and the separate sets that hold the most mines or safe squares; or None."""
        for packing in self._packings():
            if inference := self.deducer.from_total(packing):
                return inference
        return None

    def _provable(self, facts: list[Fact], square: int, with_total: bool) -> Iterator[tuple[int, bool]]:
        """Yields (square, is_mine) for `square`, and then for the other targets that the same facts prove."""
        yield square, self.targets.left[square]
        if any(fact.is_global for fact in facts):
            return
        scope = {each for fact in facts for each in fact.scope}
        for other, is_mine in self.targets.distinct(scope).items():
            if other != square and self.matcher.proves(facts, other, is_mine, with_total):
                yield other, is_mine

    def _packings(self) -> Iterator[list[Fact]]:
        """Yields two lists of facts that share no square: one with many mines, then one with many safe squares."""
        known = self.knowledge.known
        parts = split(self.knowledge.live_facts(), known)
        for of_mines in (True, False):
            yield [each.fact for part in parts for each in best_packing(holdings(part.facts, known, of_mines))]
