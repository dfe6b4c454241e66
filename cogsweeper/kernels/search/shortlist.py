"""The squares worth looking ahead from, by a rough score that needs no further count."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.search.swaps import Swaps

OPENING_BONUS = 0.2  # How much more a guess scores if it is sure to show its lowest number.
MOST_RELIEF = 0.5  # No 50/50 loses more than half of the layouts.


class Shortlist:
    def __init__(self, swaps: Swaps) -> None:
        """Shortlists by the risks and the relief that `swaps` has noted."""
        self.swaps = swaps
        self.field = self.swaps.field
        self.graph = self.swaps.graph
        self.group_of = ints(self.field.size)

    def begin(self) -> None:
        """Take note of each square's group. Call this straight after counting the real position."""
        for square in range(self.field.size):
            self.group_of[square] = self.swaps.counter.frontier.group_of[square]

    def squares(self, margin: float) -> list[int]:
        """Squares within the margin of the best by a rough score, best first, and one of each kind."""
        best = 0.0
        kinds: dict[int, tuple[float, int]] = {}
        for square in range(self.field.size):
            if not self.field.undecided[square]:
                continue
            safety = (1.0 - self.swaps.risk[square]) / (1.0 - min(self.swaps.relief[square], MOST_RELIEF))
            if safety * (1.0 + OPENING_BONUS) < best * (1.0 - margin):
                continue
            score = safety * (1.0 + OPENING_BONUS * self._rough_opening(square))
            if score >= best * (1.0 - margin):
                kind = self._kind(square)
                if kind not in kinds:
                    kinds[kind] = (-score, square)
                if self.field.undecided_near[square] > 0 and not self._is_enclosed(square):
                    best = max(best, score)
        return [pair[1] for pair in sorted(kinds.values())]

    def _rough_opening(self, square: int) -> float:
        """Roughly, the chance that the square shows its lowest possible number.

        Neighbours that make up a whole clue add nothing unknown to that number.
        """
        clear = 1.0
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if not self.field.undecided[other]:
                continue
            risk = self.swaps.risk[other]
            if self.group_of[other] < 0:
                clear *= 1.0 - risk
            elif not self._is_in_clue_seen_whole(other, square):
                clear *= max(risk, 1.0 - risk)
        return clear

    def _is_enclosed(self, square: int) -> bool:
        """Do its undecided neighbours all lie in clues that it sees whole? It is then most likely dead."""
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other] and not self._is_in_clue_seen_whole(other, square):
                return False
        return True

    def _is_in_clue_seen_whole(self, other: int, square: int) -> bool:
        """Whether `other` lies in a clue whose undecided squares are all `square` or its neighbours."""
        for i in range(self.graph.seen_start[other], self.graph.seen_start[other + 1]):
            if self.field.number[self.graph.seen_by[i]] >= 0 and self._sees_whole_clue(square, self.graph.seen_by[i]):
                return True
        return False

    def _sees_whole_clue(self, square: int, clue: int) -> bool:
        """Whether each undecided square of the clue is this square or one of its neighbours."""
        for i in range(self.graph.start[clue], self.graph.start[clue + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other] and other != square and not self._sees(square, other):
                return False
        return True

    def _sees(self, square: int, other: int) -> bool:
        """Whether a number on `square` would count `other`."""
        i = self.graph.start[square]
        while i < self.graph.start[square + 1] and self.graph.around[i] != other:
            i += 1
        return i < self.graph.start[square + 1]

    def _kind(self, square: int) -> int:
        """A hash that is equal for squares in the same clues with like neighbours, which would be judged alike."""
        kind = 7919 * (self.group_of[square] + 1)
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.field.undecided[other]:
                code = (3 * self.group_of[other] + (5 if self.field.undecided_near[other] > 3 else 4)) % 1009
                kind += code * code * code + 104729
        return kind
