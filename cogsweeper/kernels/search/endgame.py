"""Search a table of layouts for the probe that wins the most of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs
from cogsweeper.kernels.counting.status import OVER_BUDGET

if TYPE_CHECKING:
    from cogsweeper.kernels.search.layouts import Layouts

LOW_31_BITS = 2**31 - 1
# What `_classify` finds a square to be, over a set of layouts.
SAFE_AND_DEAD = 0
MAY_BE_MINE = 1
SAFE_AND_LIVING = 2
FEWEST_MEMO_SLOTS = 64
MOST_MEMO_SLOTS = 2**18
MEMO_SLOTS_A_LAYOUT = 32
WORK_A_LOOK_UP = 8


def _scramble(number: int) -> int:
    """A 62-bit hash of the number, by arithmetic that fits a 64-bit integer."""
    low = number + 1
    high = 0
    for _ in range(4):
        low = (low * 1597334677 + 12345) & LOW_31_BITS
        low ^= low >> 15
        high = ((high + low) * 1103515245 + 1) & LOW_31_BITS
        high ^= high >> 13
    return (high << 31) | ((low * 741103597 + high) & LOW_31_BITS)


class Endgame:
    """Branch and bound over sets of layouts. A set is `stack[at:at + size]`, and a square is a column.

    A square is *living* while it could still show two different numbers. Probing a dead one teaches nothing,
    and a set with no living square has been won in exactly one layout. Each search takes `to_beat`: an answer
    above it is exact, and one at or below it is only an upper bound.
    """

    def __init__(self, layouts: Layouts) -> None:
        """A search of whatever `layouts` lists. Call `prepare` after each listing."""
        self.layouts = layouts
        self.shows = self.layouts.shows
        self.values = self.layouts.graph.widest + 2
        self.stack = ints(1)
        self.layout_hash = longs(1)
        self.memo_key = longs(1)
        self.memo_wins = ints(1)  # Negative for an upper bound.
        self.memo_mask = 0
        self.top = self.stride = self.breadth = 0
        self.work = self.budget = 0

    def prepare(self, breadth: int, budget: int) -> None:
        """Get ready to search the layouts that were last listed, within `budget` work.

        Later guesses are chosen among the `breadth` safest living squares.
        """
        count = self.layouts.count
        columns = self.layouts.columns
        self.shows = self.layouts.shows
        self.stride = self.layouts.capacity
        self.breadth = breadth
        self.budget = budget
        self.work = 0
        length = (columns + 2) * (count + 3 * columns + self.values + 2)
        if len(self.stack) < length:
            self.stack = ints(length)
        if len(self.layout_hash) <= count:
            self.layout_hash = longs(2 * count + 1)
            for layout in range(2 * count + 1):
                self.layout_hash[layout] = _scramble(layout)
        slots = FEWEST_MEMO_SLOTS
        while slots < MEMO_SLOTS_A_LAYOUT * count and slots < MOST_MEMO_SLOTS:
            slots *= 2
        self.memo_mask = slots - 1
        if len(self.memo_key) < slots:
            self.memo_key, self.memo_wins = longs(slots), ints(slots)
        for slot in range(slots):
            self.memo_key[slot] = 0
        for layout in range(count):
            self.stack[layout] = layout
        for column in range(columns):
            self.stack[count + column] = column

    def safe_layouts(self, column: int) -> int:
        """In how many of all the layouts this column's square is safe."""
        return self._safe_count(column, 0, self.layouts.count)

    def is_living(self, column: int) -> bool:
        """Whether this column's square shows different numbers in two of the layouts."""
        return self._is_living(column, 0, self.layouts.count)

    def wins_after(self, column: int, to_beat: int) -> int:
        """The layouts won by probing this column's square first, or OVER_BUDGET.

        An answer of at most `to_beat` is only an upper bound.
        """
        count = self.layouts.count
        self.top = count + self.layouts.columns
        wins = self._probe(column, 0, count, count, self.layouts.columns, to_beat)
        return wins if self.work <= self.budget else OVER_BUDGET

    def _safe_count(self, column: int, at: int, size: int) -> int:
        """In how many of the layouts `stack[at:at + size]` this column's square is safe."""
        row = column * self.stride
        safe = 0
        for i in range(at, at + size):
            safe += 1 if self.shows[row + self.stack[i]] else 0
        return safe

    def _is_living(self, column: int, at: int, size: int) -> bool:
        """Whether this column's square shows different numbers in two of the layouts `stack[at:at + size]`."""
        row = column * self.stride
        seen = 0
        for i in range(at, at + size):
            value = self.shows[row + self.stack[i]]
            if seen == 0:
                seen = value
            elif value != seen and value != 0:
                return True
        return False

    def _solve(self, at: int, size: int, columns: int, column_count: int, to_beat: int) -> int:
        """The most layouts of this set that can be won, probing only `stack[columns:columns + column_count]`."""
        if size == 1 or size <= to_beat or self.work > self.budget:
            return size
        key = 0
        for i in range(at, at + size):
            key ^= self.layout_hash[self.stack[i]]
        slot = key & self.memo_mask
        self.work += size + WORK_A_LOOK_UP
        if self.memo_key[slot] == key and (self.memo_wins[slot] > 0 or -self.memo_wins[slot] <= to_beat):
            return abs(self.memo_wins[slot])
        top = self.top
        wins = self._solve_afresh(at, size, columns, column_count, to_beat)
        self.top = top
        self.memo_key[slot] = key
        self.memo_wins[slot] = wins if wins > to_beat else -wins
        return wins

    def _solve_afresh(self, at: int, size: int, columns: int, column_count: int, to_beat: int) -> int:
        """As `_solve`, without the memo: probe a safe square that tells something if there is one, or else guess."""
        living = self.top
        count = 0
        for i in range(columns, columns + column_count):
            column = self.stack[i]
            kind = self._classify(column, at, size)
            if kind == SAFE_AND_LIVING:
                for j in range(i + 1, columns + column_count):
                    self.stack[living + count] = self.stack[j]
                    count += 1
                self.top += count
                return size if size == 2 else self._probe(column, at, size, living, count, to_beat)
            if kind == MAY_BE_MINE:
                self.stack[living + count] = column
                count += 1
        self.top += count
        return 1 if size == 2 else self._guess(at, size, living, count, to_beat)

    def _classify(self, column: int, at: int, size: int) -> int:
        """SAFE_AND_DEAD, SAFE_AND_LIVING or MAY_BE_MINE: what a square is in the layouts `stack[at:at + size]`."""
        row = column * self.stride
        first = self.shows[row + self.stack[at]]
        kind = SAFE_AND_DEAD
        for i in range(at, at + size):
            value = self.shows[row + self.stack[i]]
            if value == 0:
                self.work += i - at + 2
                return MAY_BE_MINE
            if value != first:
                kind = SAFE_AND_LIVING
        self.work += size
        return kind

    def _guess(self, at: int, size: int, living: int, count: int, to_beat: int) -> int:
        """The most layouts of a set that can be won by guessing one of the columns `stack[living:living + count]`."""
        safe = self.top
        kept = 0
        for i in range(living, living + count):
            column = self.stack[i]
            if self._is_living(column, at, size):
                self._insert(living, safe, kept, column, self._safe_count(column, at, size))
                kept += 1
        self.work += count * size
        self.top += kept
        best = 1
        for i in range(min(kept, self.breadth)):
            if self.stack[safe + i] <= max(best, to_beat):
                return max(best, self.stack[safe + i])
            if not self._is_dominated(i, living, at, size):
                best = max(best, self._probe(self.stack[living + i], at, size, living, kept, max(best, to_beat)))
        return best

    def _insert(self, living: int, safe: int, count: int, column: int, safe_count: int) -> None:
        """Insert a column into the list at `stack[living:]`, which is kept in order, safest first.

        The list has `count` columns so far, and `stack[safe:]` holds in how many layouts each is safe.
        """
        while count > 0 and self.stack[safe + count - 1] < safe_count:
            self.stack[living + count] = self.stack[living + count - 1]
            self.stack[safe + count] = self.stack[safe + count - 1]
            count -= 1
        self.stack[living + count] = column
        self.stack[safe + count] = safe_count

    def _is_dominated(self, rank: int, living: int, at: int, size: int) -> bool:
        """Is a square that was already tried safe whenever this one is? Then it could have gone first for free."""
        row = self.stack[living + rank] * self.stride
        for earlier in range(rank):
            other = self.stack[living + earlier] * self.stride
            i = at
            while i < at + size and (self.shows[other + self.stack[i]] or not self.shows[row + self.stack[i]]):
                i += 1
            self.work += i - at + 1
            if i == at + size:
                return True
        return False

    def _probe(self, column: int, at: int, size: int, living: int, count: int, to_beat: int) -> int:
        """The most layouts of the set `stack[at:at + size]` that can be won by probing this column's square next.

        Later probes are among `stack[living:living + count]`. An answer of at most `to_beat` is only an upper bound.
        """
        top = self.top
        parts = top + self.values
        self._split(column, at, size, top, parts)
        self.top = parts + size
        bound = size - self.stack[top]
        for value in range(1, self.values):
            begin = self.stack[top + value - 1]
            part = self.stack[top + value] - begin
            if part > 1 and bound > to_beat:
                bound -= part
                bound += self._solve(parts + begin, part, living, count, to_beat - bound)
        self.top = top
        return bound

    def _split(self, column: int, at: int, size: int, ends: int, parts: int) -> None:
        """Sort the set by what the square shows into `stack[parts:]`, with each value's end in `stack[ends:]`."""
        row = column * self.stride
        for value in range(self.values):
            self.stack[ends + value] = 0
        for i in range(at, at + size):
            self.stack[ends + self.shows[row + self.stack[i]]] += 1
        begin = 0
        for value in range(self.values):
            part = self.stack[ends + value]
            self.stack[ends + value] = begin
            begin += part
        for i in range(at, at + size):
            end = ends + self.shows[row + self.stack[i]]
            self.stack[parts + self.stack[end]] = self.stack[i]
            self.stack[end] += 1
        self.work += 2 * size + 2 * self.values
