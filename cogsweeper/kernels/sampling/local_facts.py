"""Local facts as look-up tables, for a sampler that takes squares out of a layout and puts them back.

A sum is kept as the stretch of its table that it can still reach. Once all of that stretch has one weight, the
sum is settled: the weight is paid and the sum is forgotten. A list of cases is read afresh, as bit sets.
"""

from __future__ import annotations

from array import array

from cogsweeper.kernels.sampling.states import TAKEN_OUT

# What `CaseLists._read` finds of a fact that is settled.
FAILS = 0
HOLDS = 1
ALL_CASES = 2**30 - 1  # One bit for each case of a word.


def _rise(weight: int, mine: int) -> int:
    """How much a sum's lowest possible value rises when a square with this weight in it becomes a mine, or safe."""
    if weight > 0:
        return weight if mine else 0
    return 0 if mine else -weight


class Sums:
    """The facts that bound a weighted sum of mines, each with the lowest and highest value that it can still take."""

    def __init__(
        self,
        link_start: array[int],
        link_sum: array[int],
        link_weight: array[int],
        low: array[int],
        high: array[int],
        salt: array[int],
        weight: array[float],
        constant_until: array[int],
        state_id: array[int],
    ) -> None:
        """Links join each square to its sums. `low` and `high` are each sum's range, as places in one table.

        For each place, `weight` is that of the sum's value, `constant_until` is the last place with the same weight,
        and `state_id` is equal for places that behave alike. `salt` is a random number for each sum, for hashing.
        """
        self._link_start, self._link_sum, self._link_weight = link_start, link_sum, link_weight
        self._low, self._high, self._salt = low, high, salt
        self._weight, self._constant_until, self._state_id = weight, constant_until, state_id
        self.key = 0

    def put(self, square: int, mine: int) -> float:
        """Give a square that is taken out its value, and return the product of the weights of the sums now settled.

        `key` is kept as a hash of the sums that stay open.
        """
        factor, key = 1.0, self.key
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact, step = self._link_sum[link], self._link_weight[link]
            before, high = self._low[fact], self._high[fact]
            was_open = self._constant_until[before] < high
            rise = _rise(step, mine)
            low = before + rise
            high += rise - (step if step > 0 else -step)
            self._low[fact] = low
            self._high[fact] = high
            if was_open:
                key ^= self._state_id[before] * self._salt[fact]
                if self._constant_until[low] < high:
                    key ^= self._state_id[low] * self._salt[fact]
                else:
                    factor *= self._weight[low]
        self.key = key
        return factor

    def take(self, square: int, mine: int) -> None:
        """Undo `put` for a square that had this value, except for the change to `key`."""
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact, step = self._link_sum[link], self._link_weight[link]
            rise = _rise(step, mine)
            self._low[fact] -= rise
            self._high[fact] -= rise - (step if step > 0 else -step)

    def cost(self, square: int) -> int:
        """How many sums the square is in."""
        return self._link_start[square + 1] - self._link_start[square]


class CaseLists:
    """The facts that hold when one of a list of cases does, a case being some mines and some safe squares."""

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
        failure_weight: array[float],
    ) -> None:
        """A list has words of 30 cases, and a word has an entry for each square.

        For each entry, `allows` holds the cases that let the square be safe, be a mine, and be either. `failure_weight`
        is the weight of a list when none of its cases holds.
        """
        self._link_start, self._link_list, self._word_start = link_start, link_list, word_start
        self._entry_start, self._entry_square, self._allows = entry_start, entry_square, allows
        self.mine, self._salt, self._failure_weight = mine, salt, failure_weight
        self.key = self.work = 0

    def put(self, square: int, value: int) -> float:
        """Write a square's value into `mine`, and return the product of the weights of the lists that now fail.

        `key` is kept as a hash of the lists that stay open.
        """
        factor = 1.0
        for link in range(self._link_start[square], self._link_start[square + 1]):
            fact = self._link_list[link]
            self.mine[square] = TAKEN_OUT
            before = self._read(fact)
            if before > HOLDS:
                self.mine[square] = value
                after = self._read(fact)
                self.key ^= before
                if after > HOLDS:
                    self.key ^= after
                elif after == FAILS:
                    factor *= self._failure_weight[fact]
        self.mine[square] = value
        return factor

    def _read(self, fact: int) -> int:
        """FAILS if none of the fact's cases can hold, HOLDS if one does, and else a larger hash of those that may."""
        digest = FAILS
        for word in range(self._word_start[fact], self._word_start[fact + 1]):
            alive = met = ALL_CASES
            for entry in range(self._entry_start[word], self._entry_start[word + 1]):
                state = self.mine[self._entry_square[entry]]
                met &= self._allows[3 * entry + state]
                if state != TAKEN_OUT:
                    alive &= self._allows[3 * entry + state]
            self.work += 1 + (self._entry_start[word + 1] - self._entry_start[word]) // 4
            if met:
                return HOLDS
            if alive:
                digest = (digest ^ alive * self._salt[word]) + HOLDS + 1
        return digest
