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
    def __init__(self, arguer: Arguer, is_usable: Callable[[PatternSpec], bool] = lambda _: True) -> None:
        """Only the patterns for which `is_usable` holds are recalled."""
        self._arguer, self._knowledge, self._is_usable = arguer, arguer.knowledge, is_usable
        self._tried_up_to: dict[Fact, int] = {}
        """For each clue, the size up to which no pattern starts there."""

    def forget_round(self, squares: Iterable[int]) -> None:
        """These squares have been settled, so a pattern may now fit near them."""
        for fact in self._knowledge.within_two_facts(squares):
            self._tried_up_to.pop(fact, None)

    def of_size(self, size: int, near: list[Fact]) -> Inference | None:
        """A step from this many clues. Patterns are looked for only at the facts that are `near` a target."""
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
        deducer = self._arguer.deducer
        if not deducer.takes(3):
            return None
        groups = (group for fact in self._knowledge.live_facts() for group in deducer.overlapping_groups(fact, 3))
        return next(filter(None, map(deducer.from_sets, groups)), None)

    def _from_pattern(self, match: Match) -> Inference | None:
        """A match only proposes: it counts once the facts on the board bear it out."""
        matcher, targets = self._arguer.matcher, self._arguer.targets
        is_local = match.spec.mines_left is None
        if not (is_local and self._is_usable(match.spec) and match.settled.items() <= targets.left.items()):
            return None
        square = min(match.settled, key=lambda each: (match.settled[each], each))
        proves = partial(matcher.proves, square=square, mine=match.settled[square])
        support = matcher.support(match)
        return self._arguer.argued(shrunk(support, proves), square, with_total=False) if proves(support) else None
