"""Every way to fill one block while the rest of a layout stands still, as a graph in which like states merge.

A filling has two weights, by the number of mines in the whole layout. The chain moves by the `relaxed` weight,
which tolerates a total that is a little off; the `target` weight is the one that the odds are about.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs, reals
from cogsweeper.kernels.sampling.states import MINE, SAFE, TAKEN_OUT

if TYPE_CHECKING:
    from cogsweeper.kernels.sampling.blocks import Xorshift
    from cogsweeper.kernels.sampling.local_facts import CaseLists, Sums

DEAD_END = 0  # The state from which no filling can be finished.
WORK_A_STATE = 8
# Arbitrary odd numbers that mix a state's depth and its mines into its hash.
DEPTH_SALT = 0x3779B97F4A7C5
MINES_SALT = 0x1B873593CC9


class Fillings:
    """A decision diagram over one block's squares, from which fillings are drawn and each square's odds are read."""

    def __init__(self, sums: Sums, lists: CaseLists, rng: Xorshift, size: int, room: int) -> None:
        """`room` is the most states that one block may have, a power of two."""
        self._sums, self._lists, self._rng, self._room = sums, lists, rng, room
        self.mine = self._lists.mine
        self._slot_key, self._slot_stamp, self._slot_state = longs(4 * room), longs(4 * room), ints(4 * room)
        self._child, self._step, self._depth = ints(2 * room), reals(2 * room), ints(room)
        self._relaxed_below, self._target_below, self._above = reals(room), reals(room), reals(room)
        self.relaxed, self.target, self.shares, self._order = reals(size + 1), reals(size + 1), reals(size), ints(1)
        self.odds, self._fewest, self._most = 1.0, 0, size
        self.mine_weights = array("d", [1.0]) * size  # A further weight for a mine on each square
        self._depth_salt, self._mines_salt = DEPTH_SALT, 0
        self._stamp = self._size = self.states = self.work = 0

    def weigh(self, odds: float, relaxed: array[float], target: array[float]) -> None:
        """Set how layouts are weighted: by `odds` for each mine, and by the two tables for their number of mines."""
        self.odds, self.relaxed, self.target = odds, relaxed, target
        allowed = [mines for mines, weight in enumerate(relaxed) if weight]
        self._fewest, self._most = min(allowed), max(allowed)
        self._mines_salt = MINES_SALT if len({*relaxed, *target}) > 1 else 0

    def put(self, square: int, value: int) -> float:
        """Give a square that is taken out this value, and return the weight of the facts that this settles."""
        return self._sums.put(square, value) * self._lists.put(square, value)

    def take(self, square: int) -> None:
        """Take a square out of the layout, so that it has no value."""
        self._sums.take(square, self.mine[square])
        self.mine[square] = TAKEN_OUT

    def build(self, order: array[int], size: int, outside: int) -> bool:
        """Build the diagram of the first `size` squares of `order`, which are taken out. False if it has no room.

        `outside` is the number of mines in the rest of the layout.
        """
        self._order, self._size = order, size
        self._stamp += 1
        self._sums.key = self._lists.key = 0
        self.states = 1  # DEAD_END is the first state, and the start comes last.
        return self._visit(0, outside) != DEAD_END and self.states < self._room

    def _visit(self, depth: int, mines: int) -> int:
        """The diagram's state for the block as filled up to `depth`, with so many mines in the whole layout.

        Equal states are found by hash, and a new one is built depth first. It is DEAD_END if no filling can be finished
        from here, or there is no room.
        """
        if mines > self._most or mines + self._size - depth < self._fewest:
            return DEAD_END
        sums_key, lists_key = self._sums.key, self._lists.key
        key = sums_key ^ lists_key ^ (depth * self._depth_salt + mines * self._mines_salt)
        mask = 4 * self._room - 1
        slot = (key ^ key >> 17 ^ key >> 33) & mask
        while self._slot_stamp[slot] == self._stamp:
            if self._slot_key[slot] == key:
                return self._slot_state[slot]
            slot = (slot + 1) & mask
        if self.states >= self._room:
            return DEAD_END
        self._slot_stamp[slot] = self._stamp
        self._slot_key[slot] = key
        self._slot_state[slot] = DEAD_END
        if_safe = if_mine = DEAD_END
        safe_step = mine_step = 0.0
        if depth == self._size:
            relaxed, target = self.relaxed[mines], self.target[mines]
        else:
            square = self._order[depth]
            self.work += WORK_A_STATE + 2 * self._sums.cost(square)
            safe_step = self.put(square, SAFE)
            if safe_step:
                if_safe = self._visit(depth + 1, mines)
            self.take(square)
            self._sums.key, self._lists.key = sums_key, lists_key
            mine_step = self.put(square, MINE) * self.odds * self.mine_weights[square]
            if mine_step:
                if_mine = self._visit(depth + 1, mines + 1)
            self.take(square)
            self._sums.key, self._lists.key = sums_key, lists_key
            relaxed = safe_step * self._relaxed_below[if_safe] + mine_step * self._relaxed_below[if_mine]
            target = safe_step * self._target_below[if_safe] + mine_step * self._target_below[if_mine]
        state = self.states
        if state >= self._room:
            return DEAD_END
        self.states += 1
        self._child[2 * state], self._child[2 * state + 1] = if_safe, if_mine
        self._step[2 * state], self._step[2 * state + 1] = safe_step, mine_step
        self._relaxed_below[state], self._target_below[state], self._depth[state] = relaxed, target, depth
        self._slot_state[slot] = state if relaxed else DEAD_END
        return self._slot_state[slot]

    def average(self) -> float:
        """The mean importance weight (target over relaxed) of the block's fillings, as the chain would draw them.

        `shares` gets, for each square, the part of that mean from the fillings with a mine there.
        """
        start = self.states - 1
        for state in range(start):
            self._above[state] = 0.0
        self._above[start] = 1.0 / self._relaxed_below[start]
        for depth in range(self._size):
            self.shares[self._order[depth]] = 0.0
        for state in range(start, 0, -1):
            above = self._above[state]
            if above and self._depth[state] < self._size:
                if_mine, with_mine = self._child[2 * state + 1], above * self._step[2 * state + 1]
                self._above[self._child[2 * state]] += above * self._step[2 * state]
                self._above[if_mine] += with_mine
                self.shares[self._order[self._depth[state]]] += with_mine * self._target_below[if_mine]
        return self._target_below[start] / self._relaxed_below[start]

    def draw(self) -> int:
        """Draw a filling by its relaxed weight, write it into `mine`, and return its number of mines.

        The facts' tables are left as they are.
        """
        state, mines = self.states - 1, 0
        self.work += 2 * self._size
        for depth in range(self._size):
            if_safe, if_mine = self._child[2 * state], self._child[2 * state + 1]
            value = MINE if if_mine else SAFE
            if if_mine and if_safe:
                with_mine = self._step[2 * state + 1] * self._relaxed_below[if_mine]
                value = MINE if self._rng.real() * self._relaxed_below[state] < with_mine else SAFE
            self.mine[self._order[depth]] = value
            mines += value
            state = if_mine if value else if_safe
        return mines
