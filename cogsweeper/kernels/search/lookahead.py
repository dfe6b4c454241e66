"""Suppose each number that a guess could show, and count the position that follows."""

from __future__ import annotations

from math import exp, log
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals
from cogsweeper.kernels.search.swaps import Swaps
from cogsweeper.kernels.search.traits import Traits

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter
    from cogsweeper.kernels.search.network import NeuralNetwork

# Once the numbers left to try are together this unlikely, they cannot change the choice.
NEGLIGIBLE = 0.001


class Lookahead:
    """After `examine`, the attributes describe that square's guess, given that it is survived."""

    def __init__(self, counter: Counter, network: NeuralNetwork | None) -> None:
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        self.network = network
        self.swaps = Swaps(counter)
        self.traits = Traits(counter)
        self.group_of = ints(self.field.size)
        self.chance_of = reals(self.graph.widest + 1)  # By number.
        self.numbers = 0
        self.progress = self.freed = self.opening = self.information = 0.0
        self.next_risk = self.second_risk = self.outlook = 0.0

    def begin(self) -> None:
        """Call this straight after counting the real position."""
        self.swaps.note_risks()
        self.traits.gather()
        for square in range(self.field.size):
            self.group_of[square] = self.counter.frontier.group_of[square]

    def shortlist(self, margin: float) -> list[int]:
        """Squares within the margin of the best by a rough score, best first, and one of each kind."""
        best = 0.0
        kinds: dict[int, tuple[float, int]] = {}
        for i in range(self.traits.pool_size):
            square = self.traits.pool[i]
            safety = (1.0 - self.swaps.risk[square]) / (1.0 - min(self.swaps.relief[square], 0.5))
            if safety * 1.2 < best * (1.0 - margin):
                continue
            score = safety * (1.0 + 0.2 * self._rough_opening(square))
            if score >= best * (1.0 - margin):
                kind = self._kind(square)
                if kind not in kinds:
                    kinds[kind] = (-score, square)
                if self.field.undecided_near[square] > 0 and not self._is_enclosed(square):
                    best = max(best, score)
        return [pair[1] for pair in sorted(kinds.values())]

    def _rough_opening(self, square: int) -> float:
        """The chance of the lowest number. Neighbours that make up a whole clue add nothing unknown to it."""
        clear = 1.0
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if not self.field.undecided[other]:
                continue
            risk = self.swaps.risk[other]
            if self.group_of[other] < 0:
                clear *= 1.0 - risk
            elif not self._is_in_covered_clue(other, square):
                clear *= max(risk, 1.0 - risk)
        return clear

    def _is_enclosed(self, square: int) -> bool:
        """Do its undecided neighbours all lie in clues that it sees whole? It is then most likely dead."""
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other] and not self._is_in_covered_clue(other, square):
                return False
        return True

    def _is_in_covered_clue(self, other: int, square: int) -> bool:
        for i in range(self.graph.seen_start[other], self.graph.seen_start[other + 1]):
            if self.field.number[self.graph.seen_by[i]] >= 0 and self._covers(square, self.graph.seen_by[i]):
                return True
        return False

    def _covers(self, square: int, clue: int) -> bool:
        for i in range(self.graph.start[clue], self.graph.start[clue + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other] and other != square and not self._sees(square, other):
                return False
        return True

    def _sees(self, square: int, other: int) -> bool:
        i = self.graph.start[square]
        while i < self.graph.start[square + 1] and self.graph.around[i] != other:
            i += 1
        return i < self.graph.start[square + 1]

    def _kind(self, square: int) -> int:
        """Equal for squares in the same clues, with like neighbours: they would be judged alike."""
        kind = 7919 * (self.group_of[square] + 1)
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other]:
                code = (3 * self.group_of[other] + (5 if self.field.undecided_near[other] > 3 else 4)) % 1009
                kind += code * code * code + 104729
        return kind

    def examine(self, square: int) -> bool:
        """False if a count ran out of budget."""
        self.numbers = 0
        self.progress = self.freed = self.opening = self.information = 0.0
        self.next_risk = self.second_risk = self.outlook = 0.0
        for number in range(self.graph.widest + 1):
            self.chance_of[number] = 0.0
        lowest = self.field.mines_near[square]
        seen = 0.0
        for number in range(lowest, lowest + self.field.undecided_near[square] + 1):
            changes = self.field.changes
            outcome = self.suppose(square, number)
            if outcome == 1:
                chance = exp(self.counter.log_layouts - self.swaps.log_layouts)
                self.chance_of[number] = chance / (1.0 - self.swaps.risk[square])
                self._add_outcome(self.chance_of[number])
                seen += self.chance_of[number]
            self.field.undo(changes)
            if outcome == -1:
                return False
            if seen > 1.0 - (NEGLIGIBLE if self.numbers > 1 else 1e-9):
                break
        if seen <= 0.0:
            return False
        self.opening = self.chance_of[lowest]
        self.progress /= seen
        self.next_risk /= seen
        self.second_risk /= seen
        self.outlook /= seen
        return True

    def suppose(self, square: int, number: int) -> int:
        """Count the position with this number uncovered, and read its traits. The caller undoes it."""
        self.field.uncover(square, number)
        outcome = self.counter.count() if self.field.propagate() else 0
        if outcome == 1:
            self.traits.read()
            self.counter.work += self.traits.pool_size
        return outcome

    def _add_outcome(self, chance: float) -> None:
        free = self.traits.free
        self.numbers += 1
        self.information -= chance * log(max(chance, 1e-300)) / log(2.0)
        self.freed += chance * free
        if self.traits.doubtful == 0:
            self.progress += chance
            self.outlook += chance
            return
        if free > 0:
            self.progress += chance
        else:
            self.next_risk += chance * self.traits.safest[0]
        if free < 2:
            self.second_risk += chance * self.traits.safest[1 - free]
        if self.network is not None:
            self.outlook += chance * self.network.evaluate(self.traits.values)
