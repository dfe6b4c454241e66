"""Rules that only a whole layout can be tested against: connection, splitting into pieces, and conditions."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from cogsweeper.kernels.arrays import ints, longs


class WholeBoardRule:
    """A test of the layout in `mine`, which the chain changes in place. It counts its `work`."""

    def __init__(self, mine: array[int], size: int) -> None:
        """`size` is how many things a search may have to queue or mark as seen."""
        self._mine, self._size = mine, size
        self._queue, self._seen = ints(size), longs(size)
        self._stamp = self.work = 0

    def holds(self, changed: array[int], count: int) -> bool:
        """Whether the layout obeys the rule, given that it did before the first `count` of `changed` flipped."""
        return True


class Connection(WholeBoardRule):
    """The rule that the mines, or the safe squares, form one connected component, or that each reaches the edge."""

    def __init__(
        self, mine: array[int], start: array[int], around: array[int], edge: array[int], kind: tuple[bool, bool, bool]
    ) -> None:
        """`kind`: whether the members are mines, whether each group need only reach the edge, and may have loops."""
        WholeBoardRule.__init__(self, mine, len(start) - 1)
        self._start, self._around, self._edge = start, around, edge
        self._member, self._to_edge, self._loops = kind

    def holds(self, changed: array[int], count: int) -> bool:
        """Whether the layout obeys the rule of connection. The whole board is searched, whatever changed."""
        self._stamp += 1
        self.work += self._size // 6
        groups = 0
        for square in range(self._size):
            if self._mine[square] == self._member and self._seen[square] != self._stamp:
                groups += 1
                if (groups > 1 and not self._to_edge) or not self._group_obeys(square):
                    return False
        return True

    def _group_obeys(self, first: int) -> bool:
        """Mark the connected component of `first` as seen, and say whether it obeys the rules on loops and the edge."""
        self._queue[0] = first
        self._seen[first] = self._stamp
        done, found, ends, on_edge = 0, 1, 0, 0
        while done < found:
            square = self._queue[done]
            done += 1
            on_edge |= self._edge[square]
            for link in range(self._start[square], self._start[square + 1]):
                other = self._around[link]
                if self._mine[other] == self._member:
                    ends += 1
                    if self._seen[other] != self._stamp:
                        self._seen[other] = self._stamp
                        self._queue[found] = other
                        found += 1
        self.work += 2 * found + ends // 2
        return (self._loops or ends == 2 * found - 2) and (on_edge > 0 or not self._to_edge)


class Tiling(WholeBoardRule):
    """The rule that the mines can be split into pieces of given shapes."""

    def __init__(
        self, mine: array[int], start: array[int], partners: array[int], others: int, most_trials: int
    ) -> None:
        """From `start[square]`, `partners` lists the `others` of each piece that covers the square.

        A group of mines that takes more than `most_trials` trials to split counts as one that does not.
        """
        WholeBoardRule.__init__(self, mine, len(start) - 1)
        self._start, self._partners, self._others, self._most_trials = start, partners, others, most_trials
        self._taken = ints(len(start))
        self._trials = self.given_up = 0

    def holds(self, changed: array[int], count: int) -> bool:
        """Whether the mines still split into pieces round the first `count` of the `changed` squares."""
        self._stamp += 1
        for i in range(count):
            square = changed[i]
            if self._mine[square]:
                if not self._count_tilings(square, 1):
                    return False
            else:
                for link in range(self._start[square], self._start[square + 1]):
                    if self._mine[self._partners[link]] and not self._count_tilings(self._partners[link], 1):
                        return False
        return True

    def ways(self, mines: array[int], count: int) -> float:
        """In how many ways the layout splits. The first `count` of `mines` hold one from each piece of any way."""
        self._stamp += 1
        ways = 1.0
        for i in range(count):
            # The layout does split, even if the count gives up.
            ways *= max(self._count_tilings(mines[i], self._most_trials), 1)
        return ways

    def _count_tilings(self, first: int, enough: int) -> int:
        """In how many ways, up to about `enough`, the cluster of mines round this one splits into pieces.

        A cluster is joined by pieces that could be laid. One that was already counted gives 1.
        """
        if self._seen[first] == self._stamp:
            return 1
        self._queue[0] = first
        self._seen[first] = self._stamp
        done, found = 0, 1
        while done < found:
            square = self._queue[done]
            done += 1
            self.work += 2 + (self._start[square + 1] - self._start[square]) // 3
            piece = self._start[square]
            while piece < self._start[square + 1]:
                if self._is_free(piece):
                    for link in range(piece, piece + self._others):
                        other = self._partners[link]
                        if self._seen[other] != self._stamp:
                            self._seen[other] = self._stamp
                            self._queue[found] = other
                            found += 1
                piece += self._others
        if found % (self._others + 1):
            return 0
        self._trials = 0
        ways = 1 if found == self._others + 1 else self._cover(0, found, enough)
        self.work += 3 * self._trials
        self.given_up += self._trials > self._most_trials
        return ways

    def _is_free(self, piece: int) -> bool:
        """Whether the piece's other squares, from this index of `partners`, are all mines that no piece has taken."""
        for link in range(piece, piece + self._others):
            if not self._mine[self._partners[link]] or self._taken[self._partners[link]]:
                return False
        return True

    def _cover(self, turn: int, found: int, enough: int) -> int:
        """Count by backtracking, up to about `enough`, the ways to cover the untaken mines of `_queue[turn:found]`."""
        while turn < found and self._taken[self._queue[turn]]:
            turn += 1
        if turn == found:
            return 1
        self._trials += 1
        square = self._queue[turn]
        piece, ways = self._start[square], 0
        while piece < self._start[square + 1] and ways < enough and self._trials <= self._most_trials:
            if self._is_free(piece):
                self._mark(square, piece, 1)
                ways += self._cover(turn + 1, found, enough)
                self._mark(square, piece, 0)
            piece += self._others
        return ways

    def _mark(self, square: int, piece: int, taken: int) -> None:
        """Mark a square and the rest of its piece as taken (1) or not (0)."""
        self._taken[square] = taken
        for link in range(piece, piece + self._others):
            self._taken[self._partners[link]] = taken


class Conditions(WholeBoardRule):
    """Facts that have no table here. Each one that a change touches is put to `test`, by its number."""

    def __init__(
        self, mine: array[int], start: array[int], touching: array[int], costs: array[int], test: Callable[[int], bool]
    ) -> None:
        WholeBoardRule.__init__(self, mine, len(costs))
        self._start, self._touching, self._costs, self._test = start, touching, costs, test

    def holds(self, changed: array[int], count: int) -> bool:
        """Whether every condition on the first `count` of the `changed` squares still holds."""
        self._stamp += 1
        for i in range(count):
            for link in range(self._start[changed[i]], self._start[changed[i] + 1]):
                condition = self._touching[link]
                if self._seen[condition] != self._stamp:
                    self._seen[condition] = self._stamp
                    self.work += self._costs[condition]
                    if not self._test(condition):
                        return False
        return True
