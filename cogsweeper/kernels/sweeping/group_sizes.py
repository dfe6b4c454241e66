"""One machine for several facts about the sizes of groups, which all need to know the same. See `grouping`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs
from cogsweeper.kernels.sweeping.grouping import Grouping

if TYPE_CHECKING:
    from array import array

SIZE_BITS = 10  # A group's tag is its size, and above that a bit for each fact that counts it.
SIZE_MASK = 1023
SUMS_A_WORD = 6  # The head of a state packs, for each fact, the sum of the closed groups that it counts.


class GroupSizes(Grouping):
    """Each fact adds up the sizes of the groups that have one of its seeds, and allows only some totals."""

    def __init__(
        self,
        member: int,
        bits: array[int],
        reaches: array[int],
        seeded: list[int],
        is_known: list[bool],
        totals: list[tuple[int, ...]],
    ) -> None:
        """For each node, `seeded` is the bit set of the facts that it is a seed of.

        Each fact has its `totals`, in rising order. There may be up to 52 facts and 1,023 nodes.
        """
        tags = longs(len(seeded))
        self.facts = len(totals)
        self.nodes = len(seeded)
        self.last_seed = ints(self.facts)
        self.known_after = ints(self.nodes)  # For each node, the known members that are read later.
        for node in range(self.nodes):
            facts = seeded[node]
            tags[node] = facts << SIZE_BITS | 1
            self.known_after[node] = sum(is_known[node + 1 :])
            for fact in range(self.facts):
                if facts >> fact & 1:
                    self.last_seed[fact] = node
        self.seeded_from = longs(self.nodes + 1)  # For each node, the facts with a seed there or later.
        for node in range(self.nodes - 1, -1, -1):
            self.seeded_from[node] = self.seeded_from[node + 1] | seeded[node]
        Grouping.__init__(self, member, bits, reaches, tags, self.facts // SUMS_A_WORD + 1)
        self.least = ints(self.facts)
        self.most = ints(self.facts)
        self.is_allowed = ints(self.facts * (self.nodes + 1))
        self.sum_word = ints(self.facts)
        self.sum_shift = ints(self.facts)
        for fact in range(self.facts):
            self.sum_word[fact] = fact // SUMS_A_WORD
            self.sum_shift[fact] = fact % SUMS_A_WORD * SIZE_BITS
            self.least[fact] = totals[fact][0]
            self.most[fact] = totals[fact][len(totals[fact]) - 1]
            for total in range(self.nodes + 1):
                self.is_allowed[fact * (self.nodes + 1) + total] = total in totals[fact]
        # The facts that count an open group, in the state last read, each with the bit set of those groups.
        self.growing = 0
        self.growing_fact = ints(self.facts)
        self.open_groups = longs(self.facts)

    def read(self, node: int, is_member: bool) -> bool:
        """Change `head` and the groups by one more node. False if some fact can no longer hold."""
        unfinished = self._unfinished_before(node)
        if is_member:
            self._join(node)
        for group in range(self.groups - 1, -1, -1):
            self.reach[group] &= ~self.node_bit[node]
            if self.reach[group] == 0:
                self._close(group)
        self.needed = 0
        self.growing = 0
        open_size = 0
        counting = 0  # The bit set of the facts that count an open group.
        for group in range(self.groups):
            open_size += self.tag[group] & SIZE_MASK
            counting |= self.tag[group] >> SIZE_BITS
        largest = 0
        for fact in range(self.facts):
            if unfinished >> fact & 1:
                is_growing = counting >> fact & 1
                if not self._can_hold(fact, node, open_size, is_growing):
                    return False
                if is_growing or node < self.last_seed[fact]:
                    largest = max(largest, self.most[fact])
        self._forget_sizes_above(largest)
        return self._are_compatible(node)

    def _unfinished_before(self, node: int) -> int:
        """The bit set of the facts that have an open group, or a seed at this node or later."""
        unfinished = 0
        for group in range(self.groups):
            unfinished |= self.tag[group] >> SIZE_BITS
        return unfinished | self.seeded_from[node]

    def _join(self, node: int) -> None:
        """Make one group of a member and all the groups that it touches."""
        reach, tag = self.node_reach[node], self.node_tag[node]
        for group in range(self.groups - 1, -1, -1):
            if self.reach[group] & self.node_bit[node]:
                reach |= self.reach[group]
                tag = (tag | self.tag[group] & ~SIZE_MASK) + (self.tag[group] & SIZE_MASK)
                self.remove(group)
        self.append(reach, tag)

    def _close(self, group: int) -> None:
        """Forget a group that nothing more can join, and add its size for each fact that counts it."""
        for fact in range(self.facts):
            if self.tag[group] >> (SIZE_BITS + fact) & 1:
                self._add_to_sum(fact, self.tag[group] & SIZE_MASK)
        self.remove(group)

    def _sum(self, fact: int) -> int:
        """The size of the closed groups that a fact counts."""
        return self.head[self.sum_word[fact]] >> self.sum_shift[fact] & SIZE_MASK

    def _add_to_sum(self, fact: int, size: int) -> None:
        """Change a fact's sum of closed groups."""
        unit = 1
        unit <<= self.sum_shift[fact]
        self.head[self.sum_word[fact]] += size * unit

    def _can_hold(self, fact: int, node: int, open_size: int, is_growing: int) -> bool:
        """Whether a fact that was unfinished before this node may still hold. It adds to `needed`.

        `open_size` is that of all the open groups, and the fact `is_growing` if it counts any of them. One that has
        just finished has its sum cleared, so that states which differ only in that are merged.
        """
        counted = self._sum(fact)
        if not is_growing and node >= self.last_seed[fact]:
            self._add_to_sum(fact, -counted)
            return self.is_allowed[fact * (self.nodes + 1) + counted] != 0
        lacking = self.least[fact] - counted - open_size
        if is_growing:
            counted += self._note_growing(fact)
        if self.member:
            self.needed = max(self.needed, lacking - self.known_after[node])
        return counted <= self.most[fact] and lacking < self.nodes - node

    def _note_growing(self, fact: int) -> int:
        """List a fact among those that are growing, with its open groups, and return the size of those."""
        size = 0
        open_groups = 0
        for group in range(self.groups):
            is_counted = self.tag[group] >> (SIZE_BITS + fact) & 1
            open_groups |= is_counted << group
            size += is_counted * (self.tag[group] & SIZE_MASK)
        self.growing_fact[self.growing] = fact
        self.open_groups[self.growing] = open_groups
        self.growing += 1
        return size

    def _forget_sizes_above(self, largest: int) -> None:
        """Groups that are too large for every unfinished fact are all alike. No fact counts them."""
        for group in range(self.groups):
            if self.tag[group] & SIZE_MASK > largest:
                self.tag[group] = largest + 1

    def _are_compatible(self, node: int) -> bool:
        """False if one fact can grow only through groups that another counts too, and needs more than that allows."""
        for i in range(self.growing):
            fact = self.growing_fact[i]
            if node < self.last_seed[fact]:
                continue
            lacking = self.least[fact] - self._sum(fact)
            for j in range(self.growing):
                other = self.growing_fact[j]
                is_covered = self.open_groups[i] & ~self.open_groups[j] == 0
                if is_covered and lacking > self.most[other] - self._sum(other):
                    return False
        return True
