"""Find 50/50s before they are sprung."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals
from cogsweeper.kernels.counting.status import COUNTED

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter

MOST_MEMBERS = 8
MOST_OBSERVERS = 3
NEGLIGIBLE = 0.002  # A 50/50 that is roughly less likely than this is not worth a count.
WORK_A_STEP = 100
ROUNDING = 1e-9


class Swaps:
    """A *swap* is a few squares whose mines and gaps can change places without changing any clue.

    Its *observers* are the other covered squares whose numbers would change. When they are all mines, nothing
    can tell the two layouts apart: a 50/50, which loses one of them whatever the player does. `relief` is, for
    each square, the part of its risk that is lost anyway in this manner.
    """

    def __init__(self, counter: Counter) -> None:
        """Get ready to look for swaps on this counter's field."""
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        size = self.field.size
        self.risk, self.relief = reals(size), reals(size)
        self.sign = ints(size)  # 1 for a member that is a mine in the first layout, -1 in the second.
        self.balance, self.banned, self.listed = ints(size), ints(size), ints(size)
        self.members = ints(MOST_MEMBERS)
        self.observers = ints(size)
        self.member_count = self.observer_count = 0
        self.log_layouts = 0.0
        self.work_limit = self.steps = 0
        self.may_force = True
        self.forced = -1
        self.found: list[tuple[float, list[int], list[int]]] = []  # The chance of one side, members, observers.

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
        self.steps = budget // WORK_A_STEP
        self.may_force = may_force
        for square in range(self.field.size):
            if self._may_join(square):
                self._try(square, 1)

    def _may_join(self, square: int) -> bool:
        """Whether an undecided square can still be added to the swap, and has few enough undecided neighbours."""
        if not self.field.undecided[square] or self.sign[square] or self.banned[square]:
            return False
        return self.field.undecided_near[square] <= MOST_OBSERVERS + 2

    def _try(self, square: int, sign: int) -> None:
        """Add the square to the swap with this sign, search on from there, and take it out again."""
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
        """Change the square's sign in the swap, and with it the balance of every square whose number counts it."""
        self.sign[square] += change
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            self.balance[self.graph.seen_by[i]] += change

    def _extend(self) -> None:
        """Weigh the swap if it changes no clue. Otherwise try adding squares that would put a changed clue right."""
        clue = self._inspect()
        if clue < 0 and self.member_count > 1:
            self._weigh()
        elif self.member_count < MOST_MEMBERS and self.observer_count <= 2 * MOST_OBSERVERS:
            if clue >= 0:
                self._try_neighbours(clue, -1 if self.balance[clue] > 0 else 1)
            else:
                self._try_neighbours(self.members[0], -1)

    def _inspect(self) -> int:
        """List the covered squares whose numbers the swap would change, as `observers`.

        Returns the changed clue with the fewest undecided neighbours, or -1 if no clue changes.
        """
        clue = -1
        self.observer_count = 0
        for m in range(self.member_count):
            for i in range(self.graph.seen_start[self.members[m]], self.graph.seen_start[self.members[m] + 1]):
                other = self.graph.seen_by[i]
                if self.balance[other] == 0 or self.sign[other] or self.listed[other]:
                    continue
                if self.field.undecided[other]:
                    self.listed[other] = 1
                    self.observers[self.observer_count] = other
                    self.observer_count += 1
                elif self._has_a_number(other) and (
                    clue < 0 or self.field.undecided_near[other] < self.field.undecided_near[clue]
                ):
                    clue = other
        for i in range(self.observer_count):
            self.listed[self.observers[i]] = 0
        return clue

    def _has_a_number(self, square: int) -> bool:
        """Whether the square is a clue, or is safe and so will be one. No swap may change such a number."""
        return self.field.number[square] >= 0 or self.field.is_waiting(square)

    def _try_neighbours(self, centre: int, sign: int) -> None:
        """Try adding each neighbour of `centre` to the swap. Banning those already tried finds each swap once."""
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
        """Record a finished swap with its chance of being a 50/50, if it keeps the total and is likely enough.

        A square that is a mine only as half of this 50/50 becomes `forced`.
        """
        surplus = 0
        chance = 0.5
        for m in range(self.member_count):
            surplus += self.sign[self.members[m]]
            chance = min(chance, self.risk[self.members[m]])
        for i in range(self.observer_count):
            chance *= self.risk[self.observers[i]]
        if surplus != 0 or self.observer_count > MOST_OBSERVERS or chance < NEGLIGIBLE:
            return
        chance = self._count_one_side()
        if chance > 0.0:
            members = sorted([self.members[m] for m in range(self.member_count)])
            self.found.append((chance, members, sorted([self.observers[i] for i in range(self.observer_count)])))
        for i in range(self.observer_count):
            self._add_relief(self.observers[i], chance)
        for m in range(self.member_count):
            square = self.members[m]
            self._add_relief(square, chance)
            if self.may_force and self.forced < 0 and chance > self.risk[square] * (1.0 - ROUNDING):
                self.forced = square

    def _add_relief(self, square: int, chance: float) -> None:
        """Add a 50/50's chance to the part of the square's risk that is lost whatever the player does.

        Two 50/50s at once lose three layouts in four, not all of them, so the chances do not simply add up.
        """
        self.relief[square] += chance * (1.0 - self.relief[square] / self.risk[square])

    def _count_one_side(self) -> float:
        """The exact chance that the swap's squares lie one given way, with a mine on every observer."""
        changes = self.field.changes
        for m in range(self.member_count):
            self.field.decide(self.members[m], 1 if self.sign[self.members[m]] > 0 else 0)
        for i in range(self.observer_count):
            self.field.decide(self.observers[i], 1)
        chance = 0.0
        if self.field.propagate() and self.counter.count() == COUNTED:
            chance = exp(self.counter.log_layouts - self.log_layouts)
        self.field.undo(changes)
        return chance
