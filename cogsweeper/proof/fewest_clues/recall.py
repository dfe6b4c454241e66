"""The hard steps that need no search: a deduction over three sets, or a pattern that is known by heart."""

from collections.abc import Callable, Iterable
from functools import partial

from cogsweeper.facts.fact import Fact
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.fewest_clues.cores import shrunk
from cogsweeper.proof.knowledge import Inference
from cogsweeper.proof.patterns import Match
from cogsweeper.rulebook.patterns import PatternSpec


class Recall:
    """Finds the hard steps that a named pattern, or a deduction over three sets, gives without any search."""

    def __init__(self, arguer: Arguer, is_usable: Callable[[PatternSpec], bool] = lambda _: True) -> None:
        """Only the patterns for which `is_usable` holds are recalled."""
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._is_usable = is_usable
        self._tried_up_to: dict[Fact, int] = {}
        """For each clue, the size up to which no pattern starts there."""

    def forget_round(self, squares: Iterable[int]) -> None:
        """Marks the clues near these newly settled squares to be tried again, since a pattern may now fit there."""
        for fact in self._knowledge.within_two_facts(squares):
            self._tried_up_to.pop(fact, None)

    def of_size(self, size: int, near: list[Fact]) -> Inference | None:
        """An inference from `size` clues, or None. Patterns are looked for only at the facts in `near`."""
        if size == 3 and (inference := self._from_three_sets()):
            return inference
        for fact in near:
            if self._tried_up_to.get(fact, 0) < size:
                for match in self._arguer.matcher.starting_at(fact, size):
                    if inference := self._from_pattern(match):
                        return inference
                self._tried_up_to[fact] = size
        return None

    def _from_three_sets(self) -> Inference | None:
        """The first inference that a deduction over three overlapping sets gives, or None."""
        deducer = self._arguer.deducer
        if not deducer.takes(3):
            return None
        for fact in self._knowledge.live_facts():
            for group in deducer.overlapping_groups(fact, 3):
                if inference := deducer.from_sets(group):
                    return inference
        return None

    def _from_pattern(self, match: Match) -> Inference | None:
        """The inference that a pattern's match suggests; None unless the facts on the board really prove it."""
        matcher = self._arguer.matcher
        targets = self._arguer.targets
        is_local = match.spec.mines_left is None
        if not (is_local and self._is_usable(match.spec) and match.settled.items() <= targets.left.items()):
            return None
        square = min(match.settled, key=lambda each: (match.settled[each], each))
        proves = partial(matcher.proves, square=square, mine=match.settled[square])
        support = matcher.support(match)
        if not proves(support):
            return None
        return self._arguer.argued(shrunk(support, proves), square, with_total=False)
