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
from cogsweeper.proof.arguments.tallies import Tally
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, Term
from cogsweeper.rulebook.arguments import ArgumentSpec

_SQUARES_PER_TRY = 30
"""A count with this many squares, as the total has, costs one more try."""


def settling_terms(tallies: Sequence[Tally], mines: Container[int], square: int, spec: ArgumentSpec) -> list[Term]:
    """The shortest sum that settles something, starting from a square; or none. `mines` must fit the tallies."""
    search = _Search(tallies, mines, spec, most_spare=0)
    return search.shortest(search.terms_on(square, ADDED if square in mines else TAKEN_AWAY))


def failing_terms(tallies: Sequence[Tally], mines: Container[int], spec: ArgumentSpec) -> list[Term]:
    """The shortest sum that asks too much; or none. Any layout will do, but one that nearly fits is quickest."""
    search = _Search(tallies, _nearest_fit(tallies, mines), spec, most_spare=-1)
    return search.shortest(search.broken)


def _nearest_fit(tallies: Sequence[Tally], start: Container[int]) -> set[Square]:
    """A layout that misses the counts by as little as flipping one square at a time can manage."""
    tallies_on: dict[Square, list[int]] = {}
    for index, tally in enumerate(tallies):
        for square in tally.squares:
            tallies_on.setdefault(square, []).append(index)
    mines = {square for square in tallies_on if square in start}
    held = [len(tally.squares & mines) for tally in tallies]

    def miss(index: int, change: int = 0) -> int:
        counts, count = tallies[index].counts, held[index] + change
        return max(counts[0] - count, count - counts[-1], 0)

    def change_at(square: Square) -> int:
        return -1 if square in mines else 1

    def gain(square: Square) -> int:
        return sum(miss(index) - miss(index, change_at(square)) for index in tallies_on[square])

    flipped: set[Square] = set()
    while True:
        suspects = {square for index, tally in enumerate(tallies) if miss(index) for square in tally.squares}
        gains = {square: gain(square) for square in sorted(suspects)}
        # A flip that gains nothing is taken too, but only once for each square, so that this ends.
        moves = [square for square in gains if gains[square] > 0 or (gains[square] == 0 and square not in flipped)]
        if not moves:
            return mines
        best = max(moves, key=gains.__getitem__)
        for index in tallies_on[best]:
            held[index] += change_at(best)
        mines ^= {best}
        flipped.add(best)


class _Search:
    """Iterative deepening over sums. Terms are known by their indices."""

    def __init__(self, tallies: Sequence[Tally], mines: Container[int], spec: ArgumentSpec, most_spare: int) -> None:
        self._mines, self._most_terms, self._most_spare = mines, spec.most_counts, most_spare
        both_ways = (Term(tally, sign) for tally in tallies for sign in (ADDED, TAKEN_AWAY))
        self._terms = [term for term in both_ways if term.says_something]
        self._slack = [
            term.sign * sum(each in mines for each in term.tally.squares) - term.amount for term in self._terms
        ]
        """By how much the layout does better than each term asks; negative if it breaks the term."""
        self.broken = [index for index, slack in enumerate(self._slack) if slack < 0]
        self._terms_on: dict[tuple[int, int], list[int]] = {}
        for index, (tally, sign) in enumerate(self._terms):
            for square in tally.squares:
                self._terms_on.setdefault((square, sign), []).append(index)
        self._budget = limits.Budget(spec.tries)
        self._chosen: list[int] = []
        self._times: Counter[Square] = Counter()
        self._was_cut_short = False

    def terms_on(self, square: int, sign: int) -> list[int]:
        return self._terms_on.get((square, sign), [])

    def shortest(self, starts: list[int]) -> list[Term]:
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
        """Whether the sum can be finished through one of these terms, with `room` more in all. If so, it is chosen."""
        for index in options:
            tally, sign = self._terms[index]
            waste = max(self._slack[index], 0)
            # A count may be added twice, but never both added and taken away.
            signs_so_far = [self._terms[each].sign for each in self._chosen if self._terms[each].tally is tally]
            if index in barred or waste > credit or signs_so_far not in ([], [sign]):
                continue
            if not room:
                self._was_cut_short = True
                return False
            self._budget.spend(1 + len(tally.squares) // _SQUARES_PER_TRY)
            self._chosen.append(index)
            self._count(tally, sign)
            if self._can_finish(room - 1, credit - waste, barred, tolerated):
                return True
            self._count(tally, -sign)
            self._chosen.pop()
            barred |= {index}
        return False

    def _count(self, tally: Tally, change: int) -> None:
        for square in tally.squares:
            self._times[square] += change

    def _can_finish(self, room: int, credit: int, barred: frozenset[int], tolerated: frozenset[Square]) -> bool:
        """Cancels the mismatch that has the fewest terms to cancel it, or else pays for it and tolerates it."""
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
