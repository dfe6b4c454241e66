"""The smallest set of facts that proves a square.

Every trial layout with the square the other way breaks some facts, and a proof must cite one of them. So the smallest
proof is the smallest set that hits all such lists, and the lists are gathered only as far as they are needed.
"""

from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.fewest_clues.trial_layouts import Trials

_LISTS_PER_WORK = 8


@dataclass
class _Evidence:
    """What has been learned so far about the proofs of one square."""

    escapes: list[tuple[set[int], frozenset[int]]] = field(default_factory=list)
    """Each trial layout's flipped squares, with the numbers of the facts that it breaks."""
    too_few: int = -1
    """No proof has this many facts, or fewer."""


class SmallestProofs:
    """Finds the smallest sets of local facts that prove squares, and remembers its trial layouts from step to step."""

    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.facts = trials.knowledge.local
        self._number = {fact: number for number, fact in enumerate(self.facts)}
        self._evidence: dict[tuple[int, bool], _Evidence] = {}
        self._flipped_in: dict[int, list[_Evidence]] = {}

    def learned(self, settled: Known) -> None:
        """Takes note of newly settled squares, by forgetting the trial layouts that flipped any of them."""
        if any(map(is_option, settled)):  # Plainer facts may have taken the places of some clues.
            self._number = {fact: number for number, fact in enumerate(self.facts)}
        for square in settled:
            for evidence in self._flipped_in.pop(square, ()):
                evidence.escapes = [(flips, broken) for flips, broken in evidence.escapes if square not in flips]
                evidence.too_few = -1

    def is_unprovable_locally(self, square: int, with_total: bool) -> bool:
        """Whether a trial layout has shown that all the local facts together cannot prove this square."""
        evidence = self._evidence.get((square, with_total))
        if evidence is None or not evidence.escapes:
            return False
        _, broken = evidence.escapes[-1]
        return not broken

    def find(self, square: int, mine: bool, size: int, with_total: bool, budget: limits.Budget) -> list[Fact] | None:
        """At most `size` local facts which prove that `square` is a mine, or safe; None if no such facts exist.

        Raises OverBudgetError if `budget` runs out.
        """
        evidence = self._evidence.setdefault((square, with_total), _Evidence())
        while evidence.too_few < size:
            chosen = hitting_set([broken for _, broken in evidence.escapes], size, budget)
            if chosen is None:
                evidence.too_few = size
                break
            facts = [self.facts[number] for number in sorted(chosen)]
            escape = self.trials.escape(facts, {square: not mine}, with_total, budget)
            if escape is None:
                return facts
            flips, broken = escape
            evidence.escapes.append((flips, frozenset(self._number[fact] for fact in broken)))
            for flipped in flips:
                self._flipped_in.setdefault(flipped, []).append(evidence)
        return None


def hitting_set(lists: list[frozenset[int]], size: int, budget: limits.Budget) -> list[int] | None:
    """At most `size` numbers that include one from each of the `lists`; None if there are none. It sorts `lists`."""
    if not lists:
        return []
    lists.sort(key=len)
    # Lists that share no member each need a number of their own, which gives a lower bound.
    apart: set[int] = set()
    needed = 0
    for members in lists:
        if apart.isdisjoint(members):
            apart |= members
            needed += 1
    if needed > size or not lists[0]:
        return None
    budget.spend(len(lists) // _LISTS_PER_WORK)
    for member in sorted(lists[0], key=lambda member: (-sum(member in members for members in lists), member)):
        rest = hitting_set([members for members in lists if member not in members], size - 1, budget)
        if rest is not None:
            return [member, *rest]
        lists = [members - {member} for members in lists]
    return None
