"""The step that uses the fewest facts, found by trying one size after another."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.clearest import COMPARED, clearest
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.fewest_clues.hitting_sets import SmallestProofs
from cogsweeper.proof.fewest_clues.recall import Recall
from cogsweeper.proof.fewest_clues.trial_layouts import Trials
from cogsweeper.proof.knowledge import Inference
from cogsweeper.rulebook.rulebook import CLASSIC

_ALLOWANCE_WITH_RULES = 1_500
"""For one step under a variant's rules, whose facts are slower to try. Other boards get `limits.PROOF_SEARCH`."""
_ALLOWANCE_IN_ALL = 150_000
"""For all the steps of one explanation."""
_ALLOWANCE_A_SQUARE = 300
"""Under a variant a small board gets less in all, since a puzzle may need a search for nearly every square."""
_FEWEST_SQUARES = 50
_STALE_SHARE = 0.9
"""The facts near the targets are found afresh once the targets have dwindled to this share, since that is slow."""
_WORK_PER_SIZE = 20
_TARGETS_PER_WORK = 4
_DIVISOR_ONCE_SPENT = 10
"""Once an explanation has used up its allowance, each further step gets the usual allowance divided by this."""


class SmallestStep:
    """Finds the step that needs the fewest facts, within an allowance of work."""

    def __init__(self, arguer: Arguer) -> None:
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._recall = Recall(arguer)
        self.proofs = SmallestProofs(Trials(arguer.knowledge, arguer.targets.layout))
        self.work = 0
        self._allowance_in_all = _ALLOWANCE_IN_ALL
        if not arguer.knowledge.position.is_plain:
            squares = len(arguer.knowledge.position.covered)
            self._allowance_in_all = min(max(squares, _FEWEST_SQUARES) * _ALLOWANCE_A_SQUARE, _ALLOWANCE_IN_ALL)
        self.recalled = 0
        """How many of its steps needed no search."""
        self._near: list[Fact] = []
        self._targets_then = math.inf

    def learned(self, settled: Known) -> None:
        """Takes note of newly settled squares, so that nothing which they have outdated is used again."""
        self.proofs.learned(settled)
        self._recall.forget_round(settled)

    def next(self) -> Inference | None:
        """The smallest inference; None if the allowance runs out, or the local facts and the total prove no target."""
        has_rules = bool(self._knowledge.position.rules.rules)
        allowance = _ALLOWANCE_WITH_RULES if has_rules else limits.PROOF_SEARCH
        if self.work >= self._allowance_in_all:
            allowance //= _DIVISOR_ONCE_SPENT
        else:
            allowance = self._arguer.share_of(allowance)
        budget = limits.Budget(allowance)
        inference = None
        with suppress(OverBudgetError):
            inference = self._size_by_size(budget)
        self.work += allowance - budget.left
        return inference

    def _size_by_size(self, budget: limits.Budget) -> Inference | None:
        """Tries proofs of one fact more each time, and returns the first inference found, or None if none can exist.

        The total counts as a clue and a half, since a player sees a local pattern sooner.
        """
        targets = self._arguer.targets.distinct()
        if len(targets) <= _STALE_SHARE * self._targets_then:
            self._near = self._knowledge.within_two_facts(targets)
            self._targets_then = len(targets)
        first_size = 3 if self._have_two_clues_been_tried() else 1
        for size in count(first_size):
            # With no rules to lean on, a pattern of one clue has nothing to add to the deductions.
            may_recall = size > 1 or self._knowledge.position.rules.rules
            if may_recall and (inference := self._recall.of_size(size, self._near)):
                self.recalled += 1
                return inference
            inference = clearest(self._of_size(targets, size, False, budget))
            if inference is None and size > 1 and self._can_total_matter(size - 1):
                inference = clearest(self._of_size(targets, size - 1, True, budget))
            if inference or all(map(self._is_unprovable_locally, targets)):
                return inference
            budget.spend(_WORK_PER_SIZE + len(targets) // _TARGETS_PER_WORK)
        return None

    def _of_size(self, targets: Known, size: int, with_total: bool, budget: limits.Budget) -> Iterator[Inference]:
        """Yields a few inferences from at most `size` facts, each for a target that the earlier ones do not settle."""
        found: list[Inference] = []
        for square, is_mine in targets.items():
            if len(found) == COMPARED:
                return
            if any(square in inference.settled for inference in found):
                continue
            try:
                facts = self.proofs.find(square, is_mine, size, with_total, budget)
            except OverBudgetError:
                if found:
                    return
                raise
            if facts is not None:
                found.append(self._arguer.argued(facts, square, with_total))
                yield found[-1]

    def _is_unprovable_locally(self, square: int) -> bool:
        """Whether all the local facts cannot prove it, even with the total."""
        has_total = self._knowledge.mines_left is not None
        return self.proofs.is_unprovable_locally(square, False) and (
            not has_total or self.proofs.is_unprovable_locally(square, True)
        )

    def _have_two_clues_been_tried(self) -> bool:
        """Whether the deductions have already found all that one or two clues prove.

        The built-in ones do so on plain clues.
        """
        position = self._knowledge.position
        built_in = sum(source.built_in for _, source in position.rules.deductions)
        return position.is_plain and built_in == len(CLASSIC.deductions)

    def _can_total_matter(self, size: int) -> bool:
        """Whether `size` facts could use up all the mines, or all the safe squares, that are left.

        If they cannot, the total adds nothing to a proof of that size.
        """
        knowledge = self._knowledge
        if knowledge.mines_left is None:
            return False
        mines_left = knowledge.mines_left
        safe_left = knowledge.room_left - mines_left
        if min(mines_left, safe_left) > knowledge.widest_fact * size:
            return False
        most_mines = []
        most_safe = []
        for fact in knowledge.live_facts():
            room = len(fact.open_squares(knowledge.known))
            mine_set = knowledge.mine_set(fact)
            most_mines.append(mine_set.need if mine_set else room)
            most_safe.append(room - mine_set.need if mine_set else room)
        if size >= len(most_mines):
            return True
        return sum(sorted(most_mines)[-size:]) >= mines_left or sum(sorted(most_safe)[-size:]) >= safe_left
