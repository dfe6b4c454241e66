"""Which squares each square's clue counts, in both directions."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence

from cogsweeper.kernels.arrays import ints


class Graph:
    """A clue on `s` counts `around[start[s]:start[s + 1]]`; `seen_by` and `seen_start` are the reverse."""

    def __init__(self, start: array[int], around: array[int]) -> None:
        """Take each square's neighbours in compressed sparse row form, and work out the reverse links."""
        self.size = len(start) - 1
        self.start = start
        self.around = around
        self.seen_start = ints(self.size + 1)
        self.seen_by = ints(len(around))
        self.widest = 0
        self._reverse()

    def _reverse(self) -> None:
        """Fill `seen_start` and `seen_by` by a counting sort of the links, and set `widest` to the most neighbours."""
        for square in range(self.size):
            self.widest = max(self.widest, self.start[square + 1] - self.start[square])
            for i in range(self.start[square], self.start[square + 1]):
                self.seen_start[self.around[i]] += 1
        for square in range(self.size):
            self.seen_start[square + 1] += self.seen_start[square]
        for square in range(self.size - 1, -1, -1):
            for i in range(self.start[square], self.start[square + 1]):
                self.seen_start[self.around[i]] -= 1
                self.seen_by[self.seen_start[self.around[i]]] = square

    def neighbours(self, square: int) -> list[int]:
        """The squares that a clue on this square would count."""
        return [self.around[i] for i in range(self.start[square], self.start[square + 1])]

    def squares_seeing(self, square: int) -> list[int]:
        """The squares whose clues would count this square."""
        return [self.seen_by[i] for i in range(self.seen_start[square], self.seen_start[square + 1])]


def from_lists(neighbours: Iterable[Sequence[int]]) -> Graph:
    """The graph in which each square in turn has the neighbours listed for it."""
    start, around = array("i", [0]), array("i")
    for squares in neighbours:
        around.extend(squares)
        start.append(len(around))
    return Graph(start, around or ints(1))


def classic_grid(width: int, height: int) -> Graph:
    """The eight-neighbour rectangle, numbered row by row."""
    start = ints(width * height + 1)
    around = ints(8 * width * height)
    used = 0
    for y in range(height):
        for x in range(width):
            for row in range(max(y - 1, 0), min(y + 2, height)):
                for column in range(max(x - 1, 0), min(x + 2, width)):
                    if row != y or column != x:
                        around[used] = row * width + column
                        used += 1
            start[y * width + x + 1] = used
    return Graph(start, around)
