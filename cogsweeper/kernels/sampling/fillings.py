"""Every way to fill one block while the rest of a layout stands still, as a graph in which like states merge.

A filling has two weights, by the number of mines in the whole layout. The chain moves by the `roaming` weight,
which tolerates a total that is a little off; the `true` weight is the one that the odds are about.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs, reals

if TYPE_CHECKING:
    from cogsweeper.kernels.sampling.blocks import Dice
    from cogsweeper.kernels.sampling.local_facts import CaseLists, Sums


class Fillings:
    def __init__(self, sums: Sums, lists: CaseLists, dice: Dice, size: int, room: int) -> None:
        """`room` is the most states that one block may have, a power of two."""
        self._sums, self._lists, self._dice, self._room = sums, lists, dice, room
        self.mine = self._lists.mine
        self._slot_key, self._slot_stamp, self._slot_state = longs(4 * room), longs(4 * room), ints(4 * room)
        self._child, self._step, self._depth = ints(2 * room), reals(2 * room), ints(room)
        self._roaming_below, self._true_below, self._above = reals(room), reals(room), reals(room)
        self.roaming, self.true, self.shares, self._order = reals(size + 1), reals(size + 1), reals(size), ints(1)
        self.odds, self._fewest, self._most = 1.0, 0, size
        self.lures = array("d", [1.0]) * size  # A further weight for a mine on each square
        self._depth_salt, self._mines_salt = 0x3779B97F4A7C5, 0
        self._stamp = self._size = self.states = self.work = 0

    def weigh(self, odds: float, roaming: array[float], true: array[float]) -> None:
        """Each mine weighs `odds`, on top of the two weights by number of mines."""
        self.odds, self.roaming, self.true = odds, roaming, true
        allowed = [mines for mines, weight in enumerate(roaming) if weight]
        self._fewest, self._most = min(allowed), max(allowed)
        self._mines_salt = 0x1B873593CC9 if len({*roaming, *true}) > 1 else 0

    def put(self, square: int, value: int) -> float:
        return self._sums.put(square, value) * self._lists.put(square, value)

    def take(self, square: int) -> None:
        self._sums.take(square, self.mine[square])
        self.mine[square] = 2

    def build(self, order: array[int], size: int, outside: int) -> bool:
        """For a block that is taken out, with `outside` mines elsewhere. False if there is no room for it."""
        self._order, self._size = order, size
        self._stamp += 1
        self._sums.key = self._lists.key = 0
        self.states = 1  # State 0 is the dead end, and the start comes last.
        return self._visit(0, outside) > 0 and self.states < self._room

    def _visit(self, depth: int, mines: int) -> int:
        if mines > self._most or mines + self._size - depth < self._fewest:
            return 0
        sums_key, lists_key = self._sums.key, self._lists.key
        key = sums_key ^ lists_key ^ (depth * self._depth_salt + mines * self._mines_salt)
        mask = 4 * self._room - 1
        slot = (key ^ key >> 17 ^ key >> 33) & mask
        while self._slot_stamp[slot] == self._stamp:
            if self._slot_key[slot] == key:
                return self._slot_state[slot]
            slot = (slot + 1) & mask
        if self.states >= self._room:
            return 0
        self._slot_stamp[slot] = self._stamp
        self._slot_key[slot] = key
        self._slot_state[slot] = 0
        if_safe = if_mine = 0
        safe_step = mine_step = 0.0
        if depth == self._size:
            roaming, true = self.roaming[mines], self.true[mines]
        else:
            square = self._order[depth]
            self.work += 8 + 2 * self._sums.cost(square)
            safe_step = self.put(square, 0)
            if safe_step:
                if_safe = self._visit(depth + 1, mines)
            self.take(square)
            self._sums.key, self._lists.key = sums_key, lists_key
            mine_step = self.put(square, 1) * self.odds * self.lures[square]
            if mine_step:
                if_mine = self._visit(depth + 1, mines + 1)
            self.take(square)
            self._sums.key, self._lists.key = sums_key, lists_key
            roaming = safe_step * self._roaming_below[if_safe] + mine_step * self._roaming_below[if_mine]
            true = safe_step * self._true_below[if_safe] + mine_step * self._true_below[if_mine]
        state = self.states
        if state >= self._room:
            return 0
        self.states += 1
        self._child[2 * state], self._child[2 * state + 1] = if_safe, if_mine
        self._step[2 * state], self._step[2 * state + 1] = safe_step, mine_step
        self._roaming_below[state], self._true_below[state], self._depth[state] = roaming, true, depth
        self._slot_state[slot] = state if roaming else 0
        return self._slot_state[slot]

    def average(self) -> float:
        """The mean of true over roaming weight. `shares` gets the part of it with a mine on each square."""
        start = self.states - 1
        for state in range(start):
            self._above[state] = 0.0
        self._above[start] = 1.0 / self._roaming_below[start]
        for depth in range(self._size):
            self.shares[self._order[depth]] = 0.0
        for state in range(start, 0, -1):
            above = self._above[state]
            if above and self._depth[state] < self._size:
                if_mine, with_mine = self._child[2 * state + 1], above * self._step[2 * state + 1]
                self._above[self._child[2 * state]] += above * self._step[2 * state]
                self._above[if_mine] += with_mine
                self.shares[self._order[self._depth[state]]] += with_mine * self._true_below[if_mine]
        return self._true_below[start] / self._roaming_below[start]

    def draw(self) -> int:
        """Write a random filling into `mine`, leaving the tables as they are, and count its mines."""
        state, mines = self.states - 1, 0
        self.work += 2 * self._size
        for depth in range(self._size):
            if_safe, if_mine = self._child[2 * state], self._child[2 * state + 1]
            value = 1 if if_mine else 0
            if if_mine and if_safe:
                with_mine = self._step[2 * state + 1] * self._roaming_below[if_mine]
                value = 1 if self._dice.real() * self._roaming_below[state] < with_mine else 0
            self.mine[self._order[depth]] = value
            mines += value
            state = if_mine if value else if_safe
        return mines
