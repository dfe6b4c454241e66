"""Count each component's layouts by number of mines, sweeping its groups and merging equal states."""

from __future__ import annotations

from array import array
from functools import cache
from math import comb
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longer_ints, longer_longs, longer_reals, longs, reals
from cogsweeper.kernels.counting.status import COUNTED, IMPOSSIBLE, OVER_BUDGET

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.frontier import Frontier

KEY_BITS = 62  # A key must fit a signed 64-bit integer.
# With counts under this, no weight that the counter derives from them can underflow to zero.
LARGEST_COUNT = 1e150
# The room that the arrays start with. They grow as they need to.
FIRST_STATES = 256
FIRST_EDGES = 512
FIRST_CELLS = 1024
FEW_BUCKETS = 7  # Up to here, searching one list is quicker than hashing.
WORK_AN_EDGE = 8


@cache
def _binomials(rows: int) -> array[float]:
    """Pascal's triangle as a flat square table: n choose k is at `n * rows + k`. Callers must not change it."""
    return array("d", [comb(n, k) for n in range(rows) for k in range(rows)])


class Components:
    """A layered graph for each component: one layer of states after each group.

    A state's key packs, for each open clue, the mines placed in it so far. An edge gives its group some mines.
    `forward[offset[s] + k]` counts the ways to reach state `s` with `k` mines, `fewest[s] <= k <= most[s]`.
    """

    def __init__(self, frontier: Frontier) -> None:
        """Make the arrays for counting this frontier's components, which `run` does."""
        self.frontier = frontier
        self.field = self.frontier.field
        size = self.field.size
        self.row = self.field.graph.widest + 1
        self.ways = _binomials(self.row)
        self.room = ints(size)
        self.shift = ints(size)
        self.need, self.mask = ints(size), longs(size)  # By clue: the mines to place, and the bits to count them in.
        self.first_edge = ints(size + 1)
        self.last_state = ints(size)
        self.mined = reals(size)  # For each group, the weight of layouts with a mine on a given square,
        self.clear = reals(size)  # with none there,
        self.split = reals(size)  # and with a mine on one given square and none on another.
        self.key, self.fewest, self.most = longs(FIRST_STATES), ints(FIRST_STATES), ints(FIRST_STATES)
        self.offset, self.next_in_bucket, self.bucket = ints(FIRST_STATES), ints(FIRST_STATES), ints(FIRST_STATES)
        self.source, self.target, self.placed = ints(FIRST_EDGES), ints(FIRST_EDGES), ints(FIRST_EDGES)
        self.forward, self.backward = reals(FIRST_CELLS), reals(FIRST_CELLS)
        self.states = self.edges = self.cells = self.layer = 0
        self.bits_in_use = self.unit = 0
        self.work = self.budget = 0

    def run(self, budget: int) -> int:
        """Count every component of the frontier, and return COUNTED, IMPOSSIBLE or OVER_BUDGET."""
        self.states = self.edges = self.cells = 0
        self.work = 0
        self.budget = budget
        for i in range(self.field.clue_count):
            clue = self.field.clues[i]
            self.room[clue] = self.field.undecided_near[clue]
            self.need[clue] = self.field.number[clue] - self.field.mines_near[clue]
            self.mask[clue] = self._mask(clue)
        for component in range(self.frontier.components):
            status = self._sweep(component)
            if status != COUNTED:
                return status
        return COUNTED

    def _sweep(self, component: int) -> int:
        """Build one component's layers of states, group by group, and count the ways to each. Returns as `run` does."""
        self._reserve(1)
        self.layer = self.states
        self.key[self.layer] = 0
        self.fewest[self.layer] = self.most[self.layer] = 0
        self.states += 1
        self._allot_cells()
        self.forward[self.offset[self.layer]] = 1.0
        self.bits_in_use = 0
        for group in range(self.frontier.first_group[component], self.frontier.first_group[component + 1]):
            if not self._assign_bits(group):
                return OVER_BUDGET
            self._extend(group)
            if self.layer == self.states:
                return IMPOSSIBLE
            self._allot_cells()
            self._count_forward(group)
            if self.work > self.budget:
                return OVER_BUDGET
        self.last_state[component] = self.layer
        for k in range(self.fewest[self.layer], self.most[self.layer] + 1):
            if self.forward[self.offset[self.layer] + k] > LARGEST_COUNT:
                return OVER_BUDGET
        return COUNTED

    def _mask(self, clue: int) -> int:
        """The shortest run of 1 bits that can hold the number of mines that this clue needs."""
        mask = 1
        while mask < self.need[clue]:
            mask = 2 * mask + 1
        return mask

    def _assign_bits(self, group: int) -> bool:
        """Give each clue that this group opens a place in the key, and free the places of those it closes.

        False if the open clues do not fit in one key.
        """
        size = self.frontier.group_size(group)
        closed = 0
        self.unit = 0
        for i in range(self.frontier.first_clue[group], self.frontier.first_clue[group + 1]):
            clue = self.frontier.clues[i]
            mask = self.mask[clue]
            if self.room[clue] == self.field.undecided_near[clue]:
                shift = 0
                while (mask << shift) & self.bits_in_use:
                    shift += 1
                    if mask >> (KEY_BITS - shift):
                        return False
                self.shift[clue] = shift
                self.bits_in_use |= mask << shift
            self.room[clue] -= size
            if self.room[clue] == 0:
                closed |= mask << self.shift[clue]
            else:
                self.unit += (mask & 1) << self.shift[clue]
        self.bits_in_use &= ~closed
        return True

    def _extend(self, group: int) -> None:
        """Add the next layer: an edge from each state of the last for each number of mines that the group can hold."""
        size = self.frontier.group_size(group)
        previous = self.layer
        self.layer = self.states
        width = self.layer - previous
        self._reserve(width * (size + 1))
        for state in range(previous, self.layer):
            key = self.key[state]
            low = 0
            high = size
            for i in range(self.frontier.first_clue[group], self.frontier.first_clue[group + 1]):
                clue = self.frontier.clues[i]
                missing = self.need[clue] - ((key >> self.shift[clue]) & self.mask[clue])
                low = max(low, missing - self.room[clue])
                high = min(high, missing)
            for mines in range(low, high + 1):
                self._link(state, mines, (key & self.bits_in_use) + mines * self.unit, 2 * width - 1)
        self.first_edge[group + 1] = self.edges

    def _link(self, state: int, mines: int, key: int, buckets: int) -> None:
        """Add an edge that places so many mines, from `state` to the new layer's state with this key.

        That state is looked up in a hash table with so many `buckets`, and is made if it is not there.
        """
        # Buckets are never cleared: an entry outside this layer is stale, and ends the bucket's list.
        bucket = key % buckets if buckets > FEW_BUCKETS else 0
        head = self.bucket[bucket] if self.bucket[bucket] < self.states else -1
        target = head
        while target >= self.layer and self.key[target] != key:
            target = self.next_in_bucket[target]
        if target < self.layer:
            target = self.states
            self.states += 1
            self.key[target] = key
            self.next_in_bucket[target] = head
            self.bucket[bucket] = target
            self.fewest[target] = self.fewest[state] + mines
            self.most[target] = self.most[state] + mines
        else:
            self.fewest[target] = min(self.fewest[target], self.fewest[state] + mines)
            self.most[target] = max(self.most[target], self.most[state] + mines)
        self.source[self.edges] = state
        self.target[self.edges] = target
        self.placed[self.edges] = mines
        self.edges += 1

    def _reserve(self, more: int) -> None:
        """Grow the arrays, if need be, to take so many more states and edges."""
        if self.states + 2 * more > len(self.key):
            length = 2 * (self.states + more)
            self.key = longer_longs(self.key, length)
            self.fewest, self.most = longer_ints(self.fewest, length), longer_ints(self.most, length)
            self.offset, self.next_in_bucket = (
                longer_ints(self.offset, length),
                longer_ints(self.next_in_bucket, length),
            )
            self.bucket = ints(length)
        if self.edges + more > len(self.source):
            length = 2 * (self.edges + more)
            self.source, self.target = longer_ints(self.source, length), longer_ints(self.target, length)
            self.placed = longer_ints(self.placed, length)

    def _allot_cells(self) -> None:
        """Give each state of the newest layer a zeroed cell in `forward` for each of its numbers of mines."""
        first = self.cells
        for state in range(self.layer, self.states):
            self.offset[state] = self.cells - self.fewest[state]
            self.cells += self.most[state] - self.fewest[state] + 1
        if self.cells > len(self.forward):
            self.forward = longer_reals(self.forward, self.cells + self.cells // 2)
        for cell in range(first, self.cells):
            self.forward[cell] = 0.0

    def _count_forward(self, group: int) -> None:
        """Carry the counts of ways, by number of mines, along this group's edges into the next layer."""
        size = self.frontier.group_size(group)
        for edge in range(self.first_edge[group], self.first_edge[group + 1]):
            state = self.source[edge]
            ways = self.ways[size * self.row + self.placed[edge]]
            here = self.offset[state]
            there = self.offset[self.target[edge]] + self.placed[edge]
            for k in range(self.fewest[state], self.most[state] + 1):
                self.forward[there + k] += ways * self.forward[here + k]
            self.work += WORK_AN_EDGE + self.most[state] - self.fewest[state]

    def clear_backward(self) -> None:
        """Make `backward` a zeroed array with as many cells as `forward` uses."""
        if self.cells > len(self.backward):
            self.backward = reals(self.cells + self.cells // 8)
        for cell in range(self.cells):
            self.backward[cell] = 0.0

    def count_backward(self) -> None:
        """Carry the weights on each component's last state back along the edges.

        This fills `mined`, `clear` and `split` for every group.
        """
        for group in range(self.frontier.groups - 1, -1, -1):
            size = self.frontier.group_size(group)
            mined = 0.0
            clear = 0.0
            split = 0.0
            for edge in range(self.first_edge[group], self.first_edge[group + 1]):
                mines = self.placed[edge]
                weight = self._pass_back(edge, self.ways[size * self.row + mines])
                mined += weight * mines
                clear += weight * (size - mines)
                split += weight * mines * (size - mines)
            self.mined[group] = mined
            self.clear[group] = clear
            self.split[group] = split / max(size - 1, 1)

    def _pass_back(self, edge: int, ways: float) -> float:
        """Add to the backward weights of this edge's source, and return the weight of all layouts that take it.

        `ways` is how many ways there are to put the edge's mines on its group's squares.
        """
        state = self.source[edge]
        here = self.offset[state]
        there = self.offset[self.target[edge]] + self.placed[edge]
        weight = 0.0
        for k in range(self.fewest[state], self.most[state] + 1):
            if self.forward[here + k] > 0.0:
                onward = ways * self.backward[there + k]
                self.backward[here + k] += onward
                weight += self.forward[here + k] * onward
        return weight
