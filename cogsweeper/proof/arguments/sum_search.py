"""The search for the shortest sum that has nothing to spare, or that asks too much.

It is steered by a layout that fits. A sum settles squares only if it has nothing to spare in that layout. So each
square that it adds but is safe there, or takes away but is a mine, is a mismatch that another count has to cancel.
"""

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
_MATCHED = 0x7F
"""The byte of a square that is no mismatch. A sum has too few terms to take a byte out of its range."""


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
    flipped: set[Square] = set()
    while True:
        suspects: set[Square] = set()
        # For each quota, how much closer to it one more mine would bring the layout, and how much one fewer.
        gains_by_adding, gains_by_removing = [], []
        for quota, count in zip(quotas, held, strict=True):
            least, most = quota.counts[0], quota.counts[-1]
            gains_by_adding.append((count < least) - (count >= most))
            gains_by_removing.append((count > most) - (count <= least))
            if not least <= count <= most:
                suspects |= quota.squares
        gains = {}
        for square in sorted(suspects):
            by_quota = gains_by_removing if square in mines else gains_by_adding
            gains[square] = sum(map(by_quota.__getitem__, quotas_on[square]))
        # A flip that gains nothing is taken too, but only once for each square, so that this ends.
        moves = [square for square, gain in gains.items() if gain > 0 or (gain == 0 and square not in flipped)]
        if not moves:
            return mines
        best = max(moves, key=gains.__getitem__)
        for index in quotas_on[best]:
            held[index] += -1 if best in mines else 1
        mines ^= {best}
        flipped.add(best)


class _Search:
    """Iterative deepening over sums. Terms are known by their indices, and sets of them are bit sets.

    How far each square is a mismatch is kept in one integer, with a byte for each square, so that a term is added in
    one operation. A byte holds `_MATCHED` plus the mismatch, so its top bit is set just where there is one. The squares
    that the fewest terms can cancel have the lowest bytes.
    """

    def __init__(self, quotas: Sequence[Quota], mines: Container[int], spec: ArgumentSpec, most_spare: int) -> None:
        """`most_spare` is 0 to find a sum that settles squares, and -1 to find one that cannot hold."""
        self._most_terms = spec.most_counts
        self._most_spare = most_spare
        both_ways = (SumTerm(quota, sign) for quota in quotas for sign in (ADDED, TAKEN_AWAY))
        self._terms = [term for term in both_ways if term.says_something]
        squares = {square for quota in quotas for square in quota.squares}
        mined = {square for square in squares if square in mines}
        self._slack = [term.sign * len(term.quota.squares & mined) - term.amount for term in self._terms]
        """By how much the layout does better than each term asks; negative if it breaks the term."""
        self.broken = [index for index, slack in enumerate(self._slack) if slack < 0]
        self._terms_on: dict[tuple[int, int], list[int]] = {}
        self._of_quota: dict[int, int] = {}
        """For each quota, by its identity, the bit set of its terms."""
        for index, (quota, sign) in enumerate(self._terms):
            self._of_quota[id(quota)] = self._of_quota.get(id(quota), 0) | 1 << index
            for square in quota.squares:
                self._terms_on.setdefault((square, sign), []).append(index)

        cures = {square: self.terms_on(square, ADDED if square in mined else TAKEN_AWAY) for square in squares}
        in_order = sorted(squares, key=lambda square: (len(cures[square]), square))
        self._cures = [cures[square] for square in in_order]
        """For each byte, the terms that cancel a mismatch on its square."""
        if_added = {square: (-1 if square in mined else 1) << 8 * place for place, square in enumerate(in_order)}
        self._changes = [sign * sum(map(if_added.__getitem__, quota.squares)) for quota, sign in self._terms]
        self._lowest_bits = int.from_bytes(b"\x01" * len(in_order))
        self._all_matched = _MATCHED * self._lowest_bits

        self._budget = limits.Budget(spec.tries)
        self._chosen: list[int] = []
        self._mismatches = self._all_matched
        self._chosen_slack = 0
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
                if self._add_one_of(starts, length, credit, barred=0, tolerated=0):
                    return [self._terms[index] for index in self._chosen]
                if not self._was_cut_short:
                    break
        return []

    def _add_one_of(self, options: list[int], room: int, credit: int, barred: int, tolerated: int) -> bool:
        """Tries to finish the sum through one of the terms in `options`, and returns whether it could.

        On success the terms are left in `_chosen`. At most `room` more terms may be added, none of them `barred`, and
        at most `credit` may be wasted on slack and mismatches. The `tolerated` mismatches, each given by the lowest bit
        of its byte, have been paid for already.
        """
        for index in options:
            slack = self._slack[index]
            waste = slack if slack > 0 else 0
            if barred >> index & 1 or waste > credit:
                continue
            if not room:
                self._was_cut_short = True
                return False
            quota = self._terms[index].quota
            self._budget.spend(1 + len(quota.squares) // _SQUARES_PER_TRY)
            # A count may be added twice, but never both added and taken away.
            used_up = self._of_quota[id(quota)]
            if index not in self._chosen:
                used_up ^= 1 << index
            self._chosen.append(index)
            self._mismatches += self._changes[index]
            self._chosen_slack += slack
            if self._can_finish(room - 1, credit - waste, barred | used_up, tolerated):
                return True
            self._mismatches -= self._changes[index]
            self._chosen_slack -= slack
            self._chosen.pop()
            barred |= 1 << index
        return False

    def _can_finish(self, room: int, credit: int, barred: int, tolerated: int) -> bool:
        """Tries to finish the sum from the terms chosen so far, and returns whether it could.

        It takes the mismatch that the fewest terms can cancel, and either cancels it or pays for it out of `credit`.
        The arguments are those of `_add_one_of`.
        """
        mismatched = self._mismatches >> 7 & self._lowest_bits
        sizes = ((self._mismatches & _MATCHED * mismatched) + mismatched).to_bytes(len(self._cures), "little")
        if sum(sizes) + self._chosen_slack <= self._most_spare:
            return self._most_spare < 0 or self._mismatches != self._all_matched
        unpaid = mismatched & ~tolerated
        if not unpaid:
            return self._add_one_of(self.broken, room, credit, barred, tolerated)
        first = unpaid & -unpaid
        place = first.bit_length() // 8
        cures = self._cures[place]
        if self._add_one_of(cures, room, credit, barred, tolerated):
            return True
        if sizes[place] > credit:
            return False
        barred |= sum(1 << index for index in cures)
        return self._can_finish(room, credit - sizes[place], barred, tolerated | first)
