"""Find 50/50s before they are sprung."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter

MOST_MEMBERS = 8
MOST_WITNESSES = 3
NEGLIGIBLE = 0.002


class Swaps:
    """A *swap* is a few squares whose mines and gaps can change places without changing any clue.

    Its *witnesses* are the other covered squares whose numbers would change. When they are all mines, nothing
    can tell the two layouts apart: a 50/50, which loses one of them whatever the player does. `relief` is, for
    each square, the part of its risk that is lost anyway in this manner.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        size = self.field.size
        self.risk, self.relief = reals(size), reals(size)
        self.sign = ints(size)  # 1 for a member that is a mine in the first layout, -1 in the second.
        self.balance, self.banned, self.listed = ints(size), ints(size), ints(size)
        self.members = ints(MOST_MEMBERS)
        self.witnesses = ints(size)
        self.member_count = self.witness_count = 0
        self.log_layouts = 0.0
        self.work_limit = self.steps = 0
        self.may_force = True
        self.forced = -1
        self.found: list[tuple[float, list[int], list[int]]] = []  # The chance of one side, members, witnesses.

    def note_risks(self) -> None:
        """Keep the last count's results, which supposing anything overwrites."""
        self.log_layouts = self.counter.log_layouts
        for square in range(self.field.size):
            self.risk[square] = self.counter.risk(square)
            self.relief[square] = 0.0
        self.forced = -1

    def find(self, budget: int, may_force: bool) -> None:
        """Fill `relief`, or stop at a `forced` square: one that is a mine only as half of a 50/50."""
        self.forced = -1
        self.found = []
        for square in range(self.field.size):
            self.relief[square] = 0.0
        self.work_limit = self.counter.work + budget
        self.steps = budget // 100
        self.may_force = may_force
        for square in range(self.field.size):
            if self._may_join(square):
                self._try(square, 1)

    def _may_join(self, square: int) -> bool:
        if not self.field.undecided[square] or self.sign[square] or self.banned[square]:
            return False
        return self.field.undecided_near[square] <= MOST_WITNESSES + 2

    def _try(self, square: int, sign: int) -> None:
        if self.forced >= 0 or self.steps <= 0 or self.counter.work > self.work_limit:
            return
        self.steps -= 1
        self.members[self.member_count] = square
        self.member_count += 1
        self._shift(square, sign)
        self._extend()
        self._shift(square, -sign)
        self.member_count -= 1

    def _shift(self, square: int, change: int) -> None:
        self.sign[square] += change
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            self.balance[self.graph.seen_by[i]] += change

    def _extend(self) -> None:
        clue = self._inspect()
        if clue < 0 and self.member_count > 1:
            self._weigh()
        elif self.member_count < MOST_MEMBERS and self.witness_count <= 2 * MOST_WITNESSES:
            if clue >= 0:
                self._recruit(clue, -1 if self.balance[clue] > 0 else 1)
            else:
                self._recruit(self.members[0], -1)

    def _inspect(self) -> int:
        """List the witnesses, and return the tightest clue that the swap would change, or -1."""
        clue = -1
        self.witness_count = 0
        for m in range(self.member_count):
            for i in range(self.graph.seen_start[self.members[m]], self.graph.seen_start[self.members[m] + 1]):
                other = self.graph.seen_by[i]
                if self.balance[other] == 0 or self.sign[other] or self.listed[other]:
                    continue
                if self.field.undecided[other]:
                    self.listed[other] = 1
                    self.witnesses[self.witness_count] = other
                    self.witness_count += 1
                elif self._has_a_number(other) and (
                    clue < 0 or self.field.undecided_near[other] < self.field.undecided_near[clue]
                ):
                    clue = other
        for w in range(self.witness_count):
            self.listed[self.witnesses[w]] = 0
        return clue

    def _has_a_number(self, square: int) -> bool:
        """A safe square that is still covered has one to come, so no swap may change that either."""
        return self.field.number[square] >= 0 or self.field.is_waiting(square)

    def _recruit(self, centre: int, sign: int) -> None:
        """Try each neighbour in turn. Banning those already tried finds each swap once."""
        depth = self.member_count
        for i in range(self.graph.start[centre], self.graph.start[centre + 1]):
            square = self.graph.around[i]
            if square > self.members[0] and self._may_join(square):
                self._try(square, sign)
                self.banned[square] = depth
        for i in range(self.graph.start[centre], self.graph.start[centre + 1]):
            if self.banned[self.graph.around[i]] == depth:
                self.banned[self.graph.around[i]] = 0

    def _weigh(self) -> None:
        surplus = 0
        chance = 0.5
        for m in range(self.member_count):
            surplus += self.sign[self.members[m]]
            chance = min(chance, self.risk[self.members[m]])
        for w in range(self.witness_count):
            chance *= self.risk[self.witnesses[w]]
        if surplus != 0 or self.witness_count > MOST_WITNESSES or chance < NEGLIGIBLE:
            return
        chance = self._count_one_side()
        if chance > 0.0:
            members = sorted([self.members[m] for m in range(self.member_count)])
            self.found.append((chance, members, sorted([self.witnesses[w] for w in range(self.witness_count)])))
        for w in range(self.witness_count):
            self._relieve(self.witnesses[w], chance)
        for m in range(self.member_count):
            square = self.members[m]
            self._relieve(square, chance)
            if self.may_force and self.forced < 0 and chance > self.risk[square] * (1.0 - 1e-9):
                self.forced = square

    def _relieve(self, square: int, chance: float) -> None:
        """Two 50/50s at once lose three layouts in four, not all of them."""
        self.relief[square] += chance * (1.0 - self.relief[square] / self.risk[square])

    def _count_one_side(self) -> float:
        changes = self.field.changes
        for m in range(self.member_count):
            self.field.decide(self.members[m], 1 if self.sign[self.members[m]] > 0 else 0)
        for w in range(self.witness_count):
            self.field.decide(self.witnesses[w], 1)
        chance = 0.0
        if self.field.propagate() and self.counter.count() == 1:
            chance = exp(self.counter.log_layouts - self.log_layouts)
        self.field.undo(changes)
        return chance
