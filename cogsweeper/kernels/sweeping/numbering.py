"""A hash table that gives each distinct row of words the next number."""

from __future__ import annotations

from cogsweeper.kernels.arrays import ints, longs

# Knuth's multiplicative hash on 64 bits. The mask makes plain Python wrap round as C does.
MULTIPLIER = 0x9E3779B97F4A7C15
WORD_MASK = 0xFFFFFFFFFFFFFFFF


class Numbering:
    """Row `n` is `words[n * width:(n + 1) * width]`. No word may be negative."""

    def __init__(self, width: int, capacity: int) -> None:
        """An empty table with room for `capacity` rows. The caller must not add more."""
        self.width = width
        self.count = 0
        self.words = longs(width * capacity)
        self.row = longs(width)
        buckets = 2
        while buckets < 2 * capacity:
            buckets *= 2
        self.last_bucket = buckets - 1
        self.buckets = ints(buckets)  # Each holds a row's number plus 1, or 0 if it is free.

    def number(self) -> int:
        """The number of the row that has been written to `row`, which is added if it is new."""
        bucket = self._first_bucket()
        while self.buckets[bucket] != 0:
            if self._is_row(self.buckets[bucket] - 1):
                return self.buckets[bucket] - 1
            bucket = (bucket + 1) & self.last_bucket
        for i in range(self.width):
            self.words[self.count * self.width + i] = self.row[i]
        self.count += 1
        self.buckets[bucket] = self.count
        return self.count - 1

    def _first_bucket(self) -> int:
        """Where the search for `row` starts."""
        mixed = 0
        for i in range(self.width):
            word = self.row[i]
            mixed = ((mixed ^ word) * MULTIPLIER) & WORD_MASK
            mixed ^= mixed >> 32
        mixed = (mixed * MULTIPLIER) & WORD_MASK
        return (mixed >> 33) & self.last_bucket

    def _is_row(self, number: int) -> bool:
        """Whether the row with this number equals `row`."""
        i = 0
        while i < self.width and self.words[number * self.width + i] == self.row[i]:
            i += 1
        return i == self.width
