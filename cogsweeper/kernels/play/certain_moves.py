"""The player's side of bulk play: make every certain move, and stop where a guess is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter
    from cogsweeper.kernels.play.hidden_layout import HiddenLayout

# How far a player reasons.
FLOODS_ONLY, SINGLE_CLUES, EVERYTHING = 0, 1, 2


class CertainMoves:
    def __init__(self, counter: Counter, reasoning: int) -> None:
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        self.reasoning = reasoning
        self.flood = ints(self.field.size)
        self.counted = False  # Whether the counter holds the odds of the position as it stands.

    def has_won(self) -> bool:
        return self.field.uncovered_count == self.field.size - self.field.mines

    def play(self, dealer: HiddenLayout, square: int) -> bool:
        """Probe the square and then all that becomes certain. False if it was a mine."""
        number = dealer.probe(square)
        if number < 0:
            return False
        done = self.field.changes
        self.field.uncover(square, number)
        self.counted = False
        if self.reasoning == 0:
            self._flood(dealer, square)
            return True
        while True:
            self._probe_waiting(dealer, done)
            if self.reasoning == 1 or self.has_won():
                return True
            done = self.field.changes
            self.field.drop_spent_clues()
            self.counted = self.counter.count() == 1
            if not self.counted or self.counter.settle() == 0:
                return True

    def _probe_waiting(self, dealer: HiddenLayout, done: int) -> None:
        while done < self.field.changes:
            self.field.propagate()
            square = self.field.trail[done]
            done += 1
            if square >= 0 and self.field.is_waiting(square):
                number = dealer.probe(square)
                if number < 0:
                    raise RuntimeError("a square that was proven safe held a mine")
                self.field.uncover(square, number)

    def _flood(self, dealer: HiddenLayout, square: int) -> None:
        self.flood[0] = square
        pending = 1
        while pending:
            pending -= 1
            centre = self.flood[pending]
            if self.field.number[centre] != 0:
                continue
            for i in range(self.graph.start[centre], self.graph.start[centre + 1]):
                other = self.graph.around[i]
                if self.field.undecided[other]:
                    self.field.uncover(other, dealer.probe(other))
                    self.flood[pending] = other
                    pending += 1

    def safest(self) -> int:
        """The least risky square by the last count. Of equals, the one with the fewest undecided neighbours."""
        best = -1
        least = 2.0
        for square in range(self.field.size):
            if self.field.undecided[square]:
                risk = self.counter.risk(square) + 1e-10 * self.field.undecided_near[square]
                if risk < least - 1e-12:
                    best = square
                    least = risk
        return best
