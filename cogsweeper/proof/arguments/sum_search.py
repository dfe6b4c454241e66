"""The search for the shortest sum that has nothing to spare, or that asks too much.

It is steered by a layout that fits. A sum settles squares only if it has nothing to spare in that layout. So each
square that it adds but is safe there, or takes away but is a mine, is a mismatch that another count has to cancel.
"""

from collections import Counter
from collections.abc import Container, Sequence
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.board.squares import Square
from cogsweeper.errors import OverBudgetError
from cogsweeper.proof.arguments.quotas import Quota
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, SumTerm
from cogsweeper.rulebook.arguments import ArgumentSpec

_SQUARES_PER_TRY = 30
"""A count with this many squares, as the total has, costs one more try."""


def settling_terms(quotas: Sequence[Quota], mines: Container[int], square: int, spec: ArgumentSpec) -> list[SumTerm]:
    """The terms of the shortest sum that settles a square, searching from `square`; empty if none is found.

    `mines` is a layout that fits the quotas.
    """
    search = _Search(quotas, mines, spec, most_spare=0)
    sign = ADDED if square in mines else TAKEN_AWAY
    return search.shortest(search.terms_on(square, sign))


def failing_terms(quotas: Sequence[Quota], mines: Container[int], spec: ArgumentSpec) -> list[SumTerm]:
    """The terms of the shortest sum that cannot hold; empty if none is found.

    Any layout will do for `mines`, but one that nearly fits makes the search quickest.
    """
    search = _Search(quotas, _nearest_fit(quotas, mines), spec, most_spare=-1)
    return search.shortest(search.broken)


def _nearest_fit(quotas: Sequence[Quota], start: Container[int]) -> set[Square]:
    """The mines of a layout that nearly fits the quotas, found from `start` by flipping one square at a time."""
    quotas_on: dict[Square, list[int]] = {}
    for index, quota in enumerate(quotas):
        for square in quota.squares:
            quotas_on.setdefault(square, []).append(index)
    mines = {square for square in quotas_on if square in start}
    held = [len(quota.squares & mines) for quota in quotas]

    def miss(index: int, change: int = 0) -> int:
        """By how many mines the quota at `index` is missed, if it held `change` more than it does."""
        counts = quotas[index].counts
        count = held[index] + change
        return max(counts[0] - count, count - counts[-1], 0)

    def change_at(square: Square) -> int:
        return -1 if square in mines else 1

    def gain(square: Square) -> int:
        """How much closer flipping this square would bring the layout to all its quotas."""
        return sum(miss(index) - miss(index, change_at(square)) for index in quotas_on[square])

    flipped: set[Square] = set()
    while True:
        suspects = {square for index, quota in enumerate(quotas) if miss(index) for square in quota.squares}
        gains = {square: gain(square) for square in sorted(suspects)}
        # A flip that gains nothing is taken too, but only once for each square, so that this ends.
        moves = [square for square in gains if gains[square] > 0 or (gains[square] == 0 and square not in flipped)]
        if not moves:
            return mines
        best = max(moves, key=gains.__getitem__)
        for index in quotas_on[best]:
            held[index] += change_at(best)
        mines ^= {best}
        flipped.add(best)


class _Search:
    """Iterative deepening over sums. Terms are known by their indices."""

    def __init__(self, quotas: Sequence[Quota], mines: Container[int], spec: ArgumentSpec, most_spare: int) -> None:
        """`most_spare` is 0 to find a sum that settles squares, and -1 to find one that cannot hold."""
        self._mines = mines
        self._most_terms = spec.most_counts
        self._most_spare = most_spare
        both_ways = (SumTerm(quota, sign) for quota in quotas for sign in (ADDED, TAKEN_AWAY))
        self._terms = [term for term in both_ways if term.says_something]
        self._slack = [
            term.sign * sum(each in mines for each in term.quota.squares) - term.amount for term in self._terms
        ]
        """By how much the layout does better than each term asks; negative if it breaks the term."""
        self.broken = [index for index, slack in enumerate(self._slack) if slack < 0]
        self._terms_on: dict[tuple[int, int], list[int]] = {}
        for index, (quota, sign) in enumerate(self._terms):
            for square in quota.squares:
                self._terms_on.setdefault((square, sign), []).append(index)
        self._budget = limits.Budget(spec.tries)
        self._chosen: list[int] = []
        self._times: Counter[Square] = Counter()
        self._was_cut_short = False

    def terms_on(self, square: int, sign: int) -> list[int]:
        """The indices of the terms that have this square with this sign."""
        return self._terms_on.get((square, sign), [])

    def shortest(self, starts: list[int]) -> list[SumTerm]:
        """The shortest sum that has one of these terms; empty if there is none within the limits."""
        # What the layout misses the counts by is all that a sum may waste on slack and mismatches.
        credit = self._most_spare - sum(self._slack[index] for index in self.broken)
        with suppress(OverBudgetError):
            for length in range(2, self._most_terms + 1):
                self._was_cut_short = False
                if self._add_one_of(starts, length, credit, frozenset(), frozenset()):
                    return [self._terms[index] for index in self._chosen]
                if not self._was_cut_short:
                    break
        return []

    def _add_one_of(
        self, options: list[int], room: int, credit: int, barred: frozenset[int], tolerated: frozenset[Square]
    ) -> bool:
        """Tries to finish the sum through one of the terms in `options`, and returns whether it could.

        On success the terms are left in `_chosen`. At most `room` more terms may be added, none of them `barred`, and
        at most `credit` may be wasted on slack and mismatches. The `tolerated` mismatches have been paid for already.
        """
        for index in options:
            quota, sign = self._terms[index]
            waste = max(self._slack[index], 0)
            # A count may be added twice, but never both added and taken away.
            signs_so_far = [self._terms[each].sign for each in self._chosen if self._terms[each].quota is quota]
            if index in barred or waste > credit or signs_so_far not in ([], [sign]):
                continue
            if not room:
                self._was_cut_short = True
                return False
            self._budget.spend(1 + len(quota.squares) // _SQUARES_PER_TRY)
            self._chosen.append(index)
            self._count(quota, sign)
            if self._can_finish(room - 1, credit - waste, barred, tolerated):
                return True
            self._count(quota, -sign)
            self._chosen.pop()
            barred |= {index}
        return False

    def _count(self, quota: Quota, change: int) -> None:
        """Adds `change` to the number of times that the sum counts each of the quota's squares."""
        for square in quota.squares:
            self._times[square] += change

    def _can_finish(self, room: int, credit: int, barred: frozenset[int], tolerated: frozenset[Square]) -> bool:
        """Tries to finish the sum from the terms chosen so far, and returns whether it could.

        It takes the mismatch that the fewest terms can cancel, and either cancels it or pays for it out of `credit`.
        The arguments are those of `_add_one_of`.
        """
        mismatches = {
            square: net for square, net in self._times.items() if net and (net > 0) != (square in self._mines)
        }
        spare = sum(map(abs, mismatches.values())) + sum(self._slack[index] for index in self._chosen)
        if spare <= self._most_spare:
            return self._most_spare < 0 or any(self._times.values())
        cures = {
            square: self.terms_on(square, TAKEN_AWAY if net > 0 else ADDED)
            for square, net in mismatches.items()
            if square not in tolerated
        }
        if not cures:
            return self._add_one_of(self.broken, room, credit, barred, tolerated)
        square = min(cures, key=lambda each: (len(cures[each]), each))
        if self._add_one_of(cures[square], room, credit, barred, tolerated):
            return True
        waste = abs(mismatches[square])
        if waste > credit:
            return False
        return self._can_finish(room, credit - waste, barred.union(cures[square]), tolerated | {square})
