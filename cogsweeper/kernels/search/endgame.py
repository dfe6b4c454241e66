"""Search a table of layouts for the probe that wins the most of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs

if TYPE_CHECKING:
    from cogsweeper.kernels.search.layouts import Layouts

LOW_31_BITS = 2**31 - 1


def _scramble(number: int) -> int:
    """Sixty-two well-mixed bits, by arithmetic that fits a 64-bit integer."""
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
    and a set with no living square has been won in exactly one layout. Each search takes a `floor`: an answer
    above it is exact, and one at or below it is only an upper bound.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        self.shows = self.layouts.shows
        self.values = self.layouts.graph.widest + 2
        self.stack = ints(1)
        self.tag = longs(1)
        self.memo_key = longs(1)
        self.memo_wins = ints(1)  # Negative for an upper bound.
        self.memo_mask = 0
        self.top = self.stride = self.breadth = 0
        self.work = self.budget = 0

    def prepare(self, breadth: int, budget: int) -> None:
        """Later guesses are chosen among the `breadth` safest living squares."""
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
        if len(self.tag) <= count:
            self.tag = longs(2 * count + 1)
            for layout in range(2 * count + 1):
                self.tag[layout] = _scramble(layout)
        slots = 64
        while slots < 32 * count and slots < 1 << 18:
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
        return self._safe_count(column, 0, self.layouts.count)

    def is_living(self, column: int) -> bool:
        return self._is_living(column, 0, self.layouts.count)

    def wins_after(self, column: int, floor: int) -> int:
        """The layouts won by probing this square first, or -1 once the budget is spent."""
        count = self.layouts.count
        self.top = count + self.layouts.columns
        wins = self._probe(column, 0, count, count, self.layouts.columns, floor)
        return wins if self.work <= self.budget else -1

    def _safe_count(self, column: int, at: int, size: int) -> int:
        row = column * self.stride
        safe = 0
        for i in range(at, at + size):
            safe += 1 if self.shows[row + self.stack[i]] else 0
        return safe

    def _is_living(self, column: int, at: int, size: int) -> bool:
        row = column * self.stride
        seen = 0
        for i in range(at, at + size):
            value = self.shows[row + self.stack[i]]
            if seen == 0:
                seen = value
            elif value != seen and value != 0:
                return True
        return False

    def _solve(self, at: int, size: int, columns: int, column_count: int, floor: int) -> int:
        """The most layouts of this set that can be won, probing only `stack[columns:columns + column_count]`."""
        if size == 1 or size <= floor or self.work > self.budget:
            return size
        key = 0
        for i in range(at, at + size):
            key ^= self.tag[self.stack[i]]
        slot = key & self.memo_mask
        self.work += size + 8
        if self.memo_key[slot] == key and (self.memo_wins[slot] > 0 or -self.memo_wins[slot] <= floor):
            return abs(self.memo_wins[slot])
        top = self.top
        wins = self._solve_afresh(at, size, columns, column_count, floor)
        self.top = top
        self.memo_key[slot] = key
        self.memo_wins[slot] = wins if wins > floor else -wins
        return wins

    def _solve_afresh(self, at: int, size: int, columns: int, column_count: int, floor: int) -> int:
        living = self.top
        count = 0
        for i in range(columns, columns + column_count):
            column = self.stack[i]
            kind = self._classify(column, at, size)
            if kind == 2:
                for j in range(i + 1, columns + column_count):
                    self.stack[living + count] = self.stack[j]
                    count += 1
                self.top += count
                return size if size == 2 else self._probe(column, at, size, living, count, floor)
            if kind == 1:
                self.stack[living + count] = column
                count += 1
        self.top += count
        return 1 if size == 2 else self._guess(at, size, living, count, floor)

    def _classify(self, column: int, at: int, size: int) -> int:
        """0 for a square that is safe and dead, 2 for one that is safe and living, 1 for a possible mine."""
        row = column * self.stride
        first = self.shows[row + self.stack[at]]
        kind = 0
        for i in range(at, at + size):
            value = self.shows[row + self.stack[i]]
            if value == 0:
                self.work += i - at + 2
                return 1
            if value != first:
                kind = 2
        self.work += size
        return kind

    def _guess(self, at: int, size: int, living: int, count: int, floor: int) -> int:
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
            if self.stack[safe + i] <= max(best, floor):
                return max(best, self.stack[safe + i])
            if not self._is_dominated(i, living, at, size):
                best = max(best, self._probe(self.stack[living + i], at, size, living, kept, max(best, floor)))
        return best

    def _insert(self, living: int, safe: int, count: int, column: int, safe_count: int) -> None:
        """Keep the living squares in order, safest first."""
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

    def _probe(self, column: int, at: int, size: int, living: int, count: int, floor: int) -> int:
        top = self.top
        parts = top + self.values
        self._split(column, at, size, top, parts)
        self.top = parts + size
        bound = size - self.stack[top]
        for value in range(1, self.values):
            begin = self.stack[top + value - 1]
            part = self.stack[top + value] - begin
            if part > 1 and bound > floor:
                bound -= part
                bound += self._solve(parts + begin, part, living, count, floor - bound)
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
