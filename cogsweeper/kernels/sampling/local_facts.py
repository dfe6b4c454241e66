"""Local facts as look-up tables, for a sampler that takes squares out of a layout and puts them back.

A sum is kept as the stretch of its table that it can still reach. Once all of that stretch has one weight, the
sum is settled: the weight is paid and the sum is forgotten. A list of cases is read afresh, as bit sets.
In a layout, 0 is safe, 1 a mine, and 2 a square that is taken out.
"""

from __future__ import annotations

from array import array


class Sums:
    def __init__(
        self,
        link_start: array[int],
        link_sum: array[int],
        link_weight: array[int],
        low: array[int],
        high: array[int],
        salt: array[int],
        weight: array[float],
        level_until: array[int],
        future: array[int],
    ) -> None:
        """Links join squares to sums. The last three are by place in a table; like futures share a number."""
        self._link_start, self._link_sum, self._link_weight = link_start, link_sum, link_weight
        self._low, self._high, self._salt = low, high, salt
        self._weight, self._level_until, self._future = weight, level_until, future
        self.key = 0

    def put(self, square: int, mine: int) -> float:
        """The weight of the sums that this settles. `key` follows the state of those that stay open."""
        factor, key = 1.0, self.key
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact, step = self._link_sum[link], self._link_weight[link]
            before, high = self._low[fact], self._high[fact]
            was_open = self._level_until[before] < high
            rise = (step if mine else 0) if step > 0 else (0 if mine else -step)
            low = before + rise
            high += rise - (step if step > 0 else -step)
            self._low[fact] = low
            self._high[fact] = high
            if was_open:
                key ^= self._future[before] * self._salt[fact]
                if self._level_until[low] < high:
                    key ^= self._future[low] * self._salt[fact]
                else:
                    factor *= self._weight[low]
        self.key = key
        return factor

    def take(self, square: int, mine: int) -> None:
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact, step = self._link_sum[link], self._link_weight[link]
            rise = (step if mine else 0) if step > 0 else (0 if mine else -step)
            self._low[fact] -= rise
            self._high[fact] -= rise - (step if step > 0 else -step)

    def cost(self, square: int) -> int:
        return self._link_start[square + 1] - self._link_start[square]


class CaseLists:
    def __init__(
        self,
        mine: array[int],
        link_start: array[int],
        link_list: array[int],
        word_start: array[int],
        entry_start: array[int],
        entry_square: array[int],
        allows: array[int],
        salt: array[int],
        floor: array[float],
    ) -> None:
        """A list has words of 30 cases, and a word an entry for each square. For each entry, `allows` holds the
        cases that let the square be safe, be a mine, and be either. `floor` is a list's weight when no case holds.
        """
        self._link_start, self._link_list, self._word_start = link_start, link_list, word_start
        self._entry_start, self._entry_square, self._allows = entry_start, entry_square, allows
        self.mine, self._salt, self._floor = mine, salt, floor
        self.key = self.work = 0

    def put(self, square: int, value: int) -> float:
        """Writes the square into `mine`; otherwise as for sums."""
        factor = 1.0
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact = self._link_list[link]
            self.mine[square] = 2
            before = self._read(fact)
            if before > 1:
                self.mine[square] = value
                after = self._read(fact)
                self.key ^= before
                if after > 1:
                    self.key ^= after
                elif after == 0:
                    factor *= self._floor[fact]
        self.mine[square] = value
        return factor

    def _read(self, fact: int) -> int:
        """0 when no case can hold, 1 when one does, and else a digest of those that may."""
        digest = 0
        for word in range(self._word_start[fact], self._word_start[fact + 1]):
            alive = met = 0x3FFFFFFF
            for entry in range(self._entry_start[word], self._entry_start[word + 1]):
                state = self.mine[self._entry_square[entry]]
                met &= self._allows[3 * entry + state]
                if state != 2:
                    alive &= self._allows[3 * entry + state]
            self.work += 1 + (self._entry_start[word + 1] - self._entry_start[word]) // 4
            if met:
                return 1
            if alive:
                digest = (digest ^ alive * self._salt[word]) + 2
        return digest
