"""Choosing a block of squares that facts tie together, and an order to fill it in. The layout plays no part."""

from __future__ import annotations

from array import array

from cogsweeper.kernels.arrays import ints, longs


class Dice:
    """Marsaglia's xorshift generator on four words of 32 bits, which C and Python step alike."""

    def __init__(self, seed: int) -> None:
        self._word = 0xFFFFFFFF
        self._a, self._b = seed & self._word, seed >> 32 & self._word
        self._c, self._d = seed >> 64 & self._word, seed >> 96 & self._word | 1

    def real(self) -> float:
        mixed = (self._a ^ self._a << 11) & self._word
        self._a, self._b, self._c = self._b, self._c, self._d
        self._d ^= self._d >> 19 ^ mixed ^ mixed >> 8
        return self._d / 4294967296.0

    def below(self, limit: int) -> int:
        return int(self.real() * limit)


class Blocks:
    def __init__(
        self,
        dice: Dice,
        tie_start: array[int],
        ties: array[int],
        member_start: array[int],
        members: array[int],
        clues: int,
    ) -> None:
        """A tie is the set of squares in one fact. `ties` lists them by square, and `members` the other way round.

        The first `clues` ties come from clues, and the rest from rules.
        """
        self._clues = clues
        self._dice, self._tie_start, self._ties = dice, tie_start, ties
        self._member_start, self._members = member_start, members
        size, count = len(tie_start), len(member_start)
        self.near, self.order, self._seen = ints(size), ints(size), longs(size)
        self._unplaced, self._started, self._tie_seen = ints(count), ints(count), longs(count)
        self._stamp = self.size = self.work = 0
        self.held = size - 1  # No block takes this square in. It starts as one past the last.

    def grow(self, seed: int, wanted: int) -> None:
        """Fill `near` with up to `wanted` squares, the nearest to the seed first."""
        self._stamp += 1
        self.near[0] = seed
        self._seen[seed] = self._stamp
        self._seen[self.held] = self._stamp
        self.size = 1
        # Clues bind hardest, so their squares must often change together.
        if self._dice.below(3):
            self._spread(wanted, self._clues)
        self._spread(wanted, len(self._member_start))

    def _spread(self, wanted: int, ties: int) -> None:
        done = 0
        while done < self.size < wanted:
            first = self._tie_start[self.near[done]]
            count = self._tie_start[self.near[done] + 1] - first
            turn = self._dice.below(count)
            done += 1
            for i in range(count):
                tie = self._ties[first + (i + turn) % count]
                if tie < ties:
                    self._add(tie, wanted)

    def _add(self, tie: int, wanted: int) -> None:
        if self._tie_seen[tie] == self._stamp:
            return
        self._tie_seen[tie] = self._stamp
        first = self._member_start[tie]
        count = self._member_start[tie + 1] - first
        turn = self._dice.below(count)
        self.work += count
        for i in range(count):
            square = self._members[first + (i + turn) % count]
            if self._seen[square] != self._stamp and self.size < wanted:
                self._seen[square] = self._stamp
                self.near[self.size] = square
                self.size += 1

    def arrange(self, size: int) -> None:
        """Put the first `size` of `near` in `order`, from the rim, always finishing the tie with least left to do."""
        self._stamp += 1
        for i in range(size):
            square = self.near[i]
            self._seen[square] = self._stamp
            for link in range(self._tie_start[square], self._tie_start[square + 1]):
                self._unplaced[self._ties[link]] += 1
        started = self._place(self.near[size - 1], 0, 0)
        placed = 1
        while placed < size:
            kept, best = 0, -1
            self.work += started // 2 + 4
            for i in range(started):
                tie = self._started[i]
                if self._unplaced[tie]:
                    self._started[kept] = tie
                    kept += 1
                    if best < 0 or self._unplaced[tie] < self._unplaced[best]:
                        best = tie
            started = kept
            for link in range(self._member_start[best], self._member_start[best + 1]):
                if self._seen[self._members[link]] == self._stamp:
                    started = self._place(self._members[link], placed, started)
                    placed += 1

    def _place(self, square: int, turn: int, started: int) -> int:
        self.order[turn] = square
        self._seen[square] = 0
        for link in range(self._tie_start[square], self._tie_start[square + 1]):
            tie = self._ties[link]
            self._unplaced[tie] -= 1
            if self._tie_seen[tie] != self._stamp:
                self._tie_seen[tie] = self._stamp
                self._started[started] = tie
                started += 1
        return started
