"""Choosing a block of squares that facts tie together, and an order to fill it in. The layout plays no part."""

from __future__ import annotations

from array import array

from cogsweeper.kernels.arrays import ints, longs

CLUES_FIRST_EXCEPT_ONE_IN = 3  # Two blocks in three grow along clues before they grow along rules.


class Xorshift:
    """Marsaglia's xorshift generator on four words of 32 bits, which C and Python step alike."""

    def __init__(self, seed: int) -> None:
        """Start from the low 128 bits of the seed. One bit is set, since a state of zero would never change."""
        self._word = 0xFFFFFFFF
        self._a = seed & self._word
        self._b = (seed >> 32) & self._word
        self._c = (seed >> 64) & self._word
        self._d = ((seed >> 96) & self._word) | 1

    def real(self) -> float:
        """The next random number, at least 0 and less than 1."""
        mixed = (self._a ^ self._a << 11) & self._word
        self._a, self._b, self._c = self._b, self._c, self._d
        self._d ^= self._d >> 19 ^ mixed ^ mixed >> 8
        return self._d / 4294967296.0

    def below(self, limit: int) -> int:
        """A random whole number, at least 0 and less than `limit`."""
        return int(self.real() * limit)


class Blocks:
    """Grows blocks of squares at random. An array of "seen" marks is cleared by moving on to a new `_stamp`."""

    def __init__(
        self,
        rng: Xorshift,
        scope_start: array[int],
        scopes: array[int],
        member_start: array[int],
        members: array[int],
        clues: int,
    ) -> None:
        """A scope is the set of squares in one fact. `scopes` lists them by square, and `members` the other way round.

        The first `clues` scopes come from clues, and the rest from rules.
        """
        self._clues = clues
        self._rng, self._scope_start, self._scopes = rng, scope_start, scopes
        self._member_start, self._members = member_start, members
        size, count = len(scope_start), len(member_start)
        self.near, self.order, self._seen = ints(size), ints(size), longs(size)
        self._unplaced, self._started, self._scope_seen = ints(count), ints(count), longs(count)
        self._stamp = self.size = self.work = 0
        self.fixed = size - 1  # No block takes this square in. It starts as one past the last.

    def grow(self, centre: int, wanted: int) -> None:
        """Fill `near` with up to `wanted` squares, the nearest to the centre first."""
        self._stamp += 1
        self.near[0] = centre
        self._seen[centre] = self._stamp
        self._seen[self.fixed] = self._stamp
        self.size = 1
        # Clues bind hardest, so their squares must often change together.
        if self._rng.below(CLUES_FIRST_EXCEPT_ONE_IN) != 0:
            self._search_outwards(wanted, self._clues)
        self._search_outwards(wanted, len(self._member_start))

    def _search_outwards(self, wanted: int, scope_count: int) -> None:
        """Grow the block breadth first, in random order, until it has `wanted` squares or can reach no more.

        Only the first `scope_count` scopes are followed.
        """
        done = 0
        while done < self.size < wanted:
            first = self._scope_start[self.near[done]]
            count = self._scope_start[self.near[done] + 1] - first
            turn = self._rng.below(count)
            done += 1
            for i in range(count):
                scope = self._scopes[first + (i + turn) % count]
                if scope < scope_count:
                    self._add(scope, wanted)

    def _add(self, scope: int, wanted: int) -> None:
        """Add a scope's squares to the block, from a random one on, as long as it has fewer than `wanted`."""
        if self._scope_seen[scope] == self._stamp:
            return
        self._scope_seen[scope] = self._stamp
        first = self._member_start[scope]
        count = self._member_start[scope + 1] - first
        turn = self._rng.below(count)
        self.work += count
        for i in range(count):
            square = self._members[first + (i + turn) % count]
            if self._seen[square] != self._stamp and self.size < wanted:
                self._seen[square] = self._stamp
                self.near[self.size] = square
                self.size += 1

    def arrange(self, size: int) -> None:
        """Put the first `size` squares of `near` into `order`, so that few facts are half filled at any time.

        It starts at the rim of the block, and always finishes the scope with the fewest squares left.
        """
        self._stamp += 1
        for i in range(size):
            square = self.near[i]
            self._seen[square] = self._stamp
            for link in range(self._scope_start[square], self._scope_start[square + 1]):
                self._unplaced[self._scopes[link]] += 1
        started = self._place(self.near[size - 1], 0, 0)
        placed = 1
        while placed < size:
            kept, best = 0, -1
            self.work += started // 2 + 4
            for i in range(started):
                scope = self._started[i]
                if self._unplaced[scope]:
                    self._started[kept] = scope
                    kept += 1
                    if best < 0 or self._unplaced[scope] < self._unplaced[best]:
                        best = scope
            started = kept
            for link in range(self._member_start[best], self._member_start[best + 1]):
                if self._seen[self._members[link]] == self._stamp:
                    started = self._place(self._members[link], placed, started)
                    placed += 1

    def _place(self, square: int, turn: int, started: int) -> int:
        """Put the square at this index of `order`, and list its scopes as started. Returns how many are now listed."""
        self.order[turn] = square
        self._seen[square] = 0
        for link in range(self._scope_start[square], self._scope_start[square + 1]):
            scope = self._scopes[link]
            self._unplaced[scope] -= 1
            if self._scope_seen[scope] != self._stamp:
                self._scope_seen[scope] = self._stamp
                self._started[started] = scope
                started += 1
        return started
