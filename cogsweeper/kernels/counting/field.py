"""What the player knows of a board, kept closed under single-clue deduction, with undo."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.graph import Graph

# What `Field.load` reads, besides the numbers.
COVERED = -1
MINE = -2
NO_CLUE = -3  # Uncovered, but showing no number.
# The same three again: compiled, these are C variables, which loops read far faster but Python cannot import.
_COVERED = COVERED
_MINE = MINE
_NO_CLUE = NO_CLUE


class Field:
    """Each square is undecided, a mine, or safe; a safe square may be uncovered, and may then be a clue."""

    def __init__(self, graph: Graph, mines: int) -> None:
        """A wholly covered board with this total of mines."""
        self.graph = graph
        self.size = graph.size
        self.mines = mines
        self.undecided = ints(self.size)
        self.mine = ints(self.size)
        self.uncovered = ints(self.size)
        self.number = ints(self.size)  # Negative unless the square is a clue.
        self.undecided_near = ints(self.size)
        self.mines_near = ints(self.size)
        self.clues = ints(self.size)  # Every clue with undecided neighbours, and perhaps others.
        self.trail = ints(2 * self.size)  # `square` when it was decided, `~square` when uncovered.
        self.reset()

    def reset(self) -> None:
        """Cover every square again, and forget all that was known."""
        for square in range(self.size):
            self.undecided[square] = 1
            self.mine[square] = 0
            self.uncovered[square] = 0
            self.number[square] = -1
            self.undecided_near[square] = self.graph.start[square + 1] - self.graph.start[square]
            self.mines_near[square] = 0
        self.mines_left = self.mines
        self.undecided_count = self.size
        self.uncovered_count = 0
        self.clue_count = 0
        self.changes = 0
        self.propagated = 0

    def load(self, shown: array[int]) -> bool:
        """Start again from a whole position. False if single clues already contradict each other."""
        self.reset()
        for square in range(self.size):
            if shown[square] == _MINE:
                self.decide(square, 1)
            elif shown[square] != _COVERED:
                self.uncover(square, shown[square])
        possible = self.propagate()
        self.drop_spent_clues()
        return possible

    def decide(self, square: int, is_mine: int) -> None:
        """Record that an undecided square is a mine (1) or safe (0). Its consequences wait for `propagate`."""
        self.undecided[square] = 0
        self.mine[square] = is_mine
        self.undecided_count -= 1
        self.mines_left -= is_mine
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            self.undecided_near[self.graph.seen_by[i]] -= 1
            self.mines_near[self.graph.seen_by[i]] += is_mine
        self.trail[self.changes] = square
        self.changes += 1

    def uncover(self, square: int, number: int) -> None:
        """Record that a safe or undecided square shows this number. A negative number makes it no clue."""
        if self.undecided[square]:
            self.decide(square, 0)
        self.uncovered[square] = 1
        self.uncovered_count += 1
        self.number[square] = number
        if number >= 0:
            self.clues[self.clue_count] = square
            self.clue_count += 1
        self.trail[self.changes] = ~square
        self.changes += 1

    def need(self, clue: int) -> int:
        """How many of this clue's mines are still to be found among its undecided neighbours."""
        return self.number[clue] - self.mines_near[clue]

    def is_waiting(self, square: int) -> bool:
        """Whether the square is known to be safe, but has not been probed yet."""
        return not (self.undecided[square] or self.mine[square] or self.uncovered[square])

    def propagate(self) -> bool:
        """Apply single clues until nothing changes. False on a contradiction."""
        while self.propagated < self.changes:
            square = self.trail[self.propagated]
            self.propagated += 1
            if square < 0:
                if self.number[~square] >= 0 and not self._apply(~square):
                    return False
                continue
            for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
                if self.number[self.graph.seen_by[i]] >= 0 and not self._apply(self.graph.seen_by[i]):
                    return False
        return self.mines_left >= 0 and self.mines_left <= self.undecided_count

    def _apply(self, clue: int) -> bool:
        """Decide a clue's undecided neighbours if all must be mines or all safe. False if the clue cannot be met."""
        need = self.need(clue)
        room = self.undecided_near[clue]
        if need < 0 or need > room:
            return False
        if room > 0 and (need == 0 or need == room):
            for i in range(self.graph.start[clue], self.graph.start[clue + 1]):
                if self.undecided[self.graph.around[i]]:
                    self.decide(self.graph.around[i], 1 if need else 0)
        return True

    def undo(self, changes: int) -> None:
        """Go back to when `self.changes` had this value. No clue may have been dropped since."""
        while self.changes > changes:
            self.changes -= 1
            square = self.trail[self.changes]
            if square < 0:
                self._cover(~square)
            else:
                self._forget(square)
        self.propagated = min(self.propagated, changes)

    def _cover(self, square: int) -> None:
        """Undo the latest `uncover`, which was of this square."""
        if self.number[square] >= 0:
            self.clue_count -= 1
        self.number[square] = -1
        self.uncovered[square] = 0
        self.uncovered_count -= 1

    def _forget(self, square: int) -> None:
        """Undo `decide` for this square."""
        is_mine = self.mine[square]
        self.undecided[square] = 1
        self.mine[square] = 0
        self.undecided_count += 1
        self.mines_left += is_mine
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            self.undecided_near[self.graph.seen_by[i]] += 1
            self.mines_near[self.graph.seen_by[i]] -= is_mine

    def drop_spent_clues(self) -> None:
        """Take the clues with no undecided neighbour off the list of clues, so that counts skip them."""
        kept = 0
        for i in range(self.clue_count):
            if self.undecided_near[self.clues[i]] > 0:
                self.clues[kept] = self.clues[i]
                kept += 1
        self.clue_count = kept

    def undecided_squares(self) -> list[int]:
        """The squares that are known neither to be mines nor to be safe, in order."""
        return [square for square in range(self.size) if self.undecided[square]]

    def clues_seeing(self, square: int) -> int:
        """How many clues count this square."""
        count = 0
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            count += 1 if self.number[self.graph.seen_by[i]] >= 0 else 0
        return count

    def local_risk(self, square: int) -> float:
        """The highest ratio of mines needed to undecided neighbours among the clues that count this square.

        With no such clue, it is the density of mines over all the undecided squares.
        """
        risk = -1.0
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            clue = self.graph.seen_by[i]
            if self.number[clue] >= 0:
                risk = max(risk, float(self.need(clue)) / self.undecided_near[clue])
        return risk if risk >= 0.0 else float(self.mines_left) / self.undecided_count

    def shown(self) -> array[int]:
        """The position as `load` reads it, with the proven mines marked."""
        squares = ints(self.size)
        for square in range(self.size):
            if self.uncovered[square]:
                squares[square] = self.number[square] if self.number[square] >= 0 else _NO_CLUE
            else:
                squares[square] = _MINE if self.mine[square] else _COVERED
        return squares
