"""The player's side of bulk play: make every certain move, and stop where a guess is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints
from cogsweeper.kernels.counting.status import COUNTED

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter
    from cogsweeper.kernels.play.hidden_layout import HiddenLayout

# How far a player reasons.
FLOODS_ONLY, SINGLE_CLUES, EVERYTHING = 0, 1, 2
RISK_A_NEIGHBOUR = 1e-10  # So small that it only breaks ties.
ROUNDING = 1e-12


class CertainMoves:
    """Plays the counter's field, with `reasoning` that is FLOODS_ONLY, SINGLE_CLUES or EVERYTHING."""

    def __init__(self, counter: Counter, reasoning: int) -> None:
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        self.reasoning = reasoning
        self.flood = ints(self.field.size)
        self.has_odds = False  # Whether the counter holds the odds of the position as it stands.

    def has_won(self) -> bool:
        """Whether every safe square is uncovered."""
        return self.field.uncovered_count == self.field.size - self.field.mines

    def play(self, layout: HiddenLayout, square: int) -> bool:
        """Probe the square and then all that becomes certain. False if it was a mine."""
        number = layout.probe(square)
        if number < 0:
            return False
        done = self.field.changes
        self.field.uncover(square, number)
        self.has_odds = False
        if self.reasoning == FLOODS_ONLY:
            self._flood(layout, square)
            return True
        while True:
            self._probe_safe_squares(layout, done)
            if self.reasoning == SINGLE_CLUES or self.has_won():
                return True
            done = self.field.changes
            self.field.drop_spent_clues()
            self.has_odds = self.counter.count() == COUNTED
            if not self.has_odds or self.counter.settle() == 0:
                return True

    def _probe_safe_squares(self, layout: HiddenLayout, done: int) -> None:
        """Probe each square decided safe since the field had `done` changes, and all that single clues then free."""
        while done < self.field.changes:
            self.field.propagate()
            square = self.field.trail[done]
            done += 1
            if square >= 0 and self.field.is_waiting(square):
                number = layout.probe(square)
                if number < 0:
                    raise RuntimeError("a square that was proven safe held a mine")
                self.field.uncover(square, number)

    def _flood(self, layout: HiddenLayout, square: int) -> None:
        """Uncover the neighbours of this square if it shows 0, and so on from each further 0."""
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
                    self.field.uncover(other, layout.probe(other))
                    self.flood[pending] = other
                    pending += 1

    def safest(self) -> int:
        """The least risky square by the last count. Of equals, the one with the fewest undecided neighbours."""
        best = -1
        least = 2.0
        for square in range(self.field.size):
            if self.field.undecided[square]:
                risk = self.counter.risk(square) + RISK_A_NEIGHBOUR * self.field.undecided_near[square]
                if risk < least - ROUNDING:
                    best = square
                    least = risk
        return best
