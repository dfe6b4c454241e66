"""Follow a guess's likeliest lines of play several moves on, for a better outlook than one move gives."""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cogsweeper.kernels.search.lookahead import Lookahead

MOST_MOVES = 12
# Once the numbers left to try are together this unlikely, they cannot change the choice.
NEGLIGIBLE = 0.001


class Foresight:
    """A line goes on, by the move that `Traits` would make, for as long as its chance is at least `least_chance`.

    The network values the position where it stops. Like the network, this only ranks guesses.
    """

    def __init__(self, lookahead: Lookahead, least_chance: float) -> None:
        self.lookahead = lookahead
        self.counter = self.lookahead.counter
        self.field = self.lookahead.field
        self.traits = self.lookahead.traits
        self.least_chance = least_chance
        self.work_limit = 0

    def outlook(self, square: int, work_limit: int) -> float:
        """The chance of winning if this guess is survived, or -1 if the counter's work passed the limit."""
        self.work_limit = work_limit
        swaps = self.lookahead.swaps
        return self._after(square, 1.0 - swaps.risk[square], swaps.log_layouts, 1.0, MOST_MOVES)

    def _after(self, square: int, safety: float, log_layouts: float, line: float, moves: int) -> float:
        """The mean value over the numbers that the square could show. `line` is the chance of getting here."""
        seen = 0.0
        total = 0.0
        lowest = self.field.mines_near[square]
        for number in range(lowest, lowest + self.field.undecided_near[square] + 1):
            changes = self.field.changes
            outcome = self.lookahead.suppose(square, number)
            value = 0.0
            if outcome == 1:
                chance = exp(self.counter.log_layouts - log_layouts)
                value = self._value(line * chance, moves - 1)
                total += chance * value
                seen += chance
            self.field.undo(changes)
            if outcome == -1 or value < 0.0 or self.counter.work > self.work_limit:
                return -1.0
            if seen > safety * (1.0 - NEGLIGIBLE):
                break
        return total / seen if seen > 0.0 else -1.0

    def _value(self, line: float, moves: int) -> float:
        """Of the position that has just been supposed."""
        if self.traits.doubtful == 0:
            return 1.0
        square = self.traits.likely_move() if line >= self.least_chance and moves > 0 else -1
        if square < 0:
            network = self.lookahead.network
            return 0.0 if network is None else network.evaluate(self.traits.values)
        safety = 1.0 - self.counter.risk(square)
        return safety * self._after(square, safety, self.counter.log_layouts, line, moves)
