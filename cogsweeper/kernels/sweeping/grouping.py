"""Machines whose state is how the squares read so far hang together.

A *member* is a square of the kind that forms groups, a mine or a safe square. A *node* is a square that is or may be
one, and nodes are numbered in the order in which they are read. Each unread node beside a read one has a bit of its
own. A group is *open* while an unread node touches it, and is held as the bits of those nodes, its *reach*, with a
*tag* whose meaning depends on the machine.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs
from cogsweeper.kernels.sweeping.numbering import Numbering

if TYPE_CHECKING:
    from array import array

NOWHERE = -1


class Grouping:
    """A state is `head_words` words of the machine's own, and then the reach and the tag of each open group."""

    def __init__(self, member: int, bits: array[int], reaches: array[int], tags: array[int], head_words: int) -> None:
        """`member` is 1 for mines. For each node the arrays give its bit, the later nodes beside it, and its tag."""
        self.member = member
        self.node_bit = bits
        self.node_reach = reaches
        self.node_tag = tags
        self.head_words = head_words
        self.head = longs(head_words)
        self.reach = longs(len(bits) + 1)
        self.tag = longs(len(bits) + 1)
        self.groups = 0
        self.most_groups = 0  # In any of the present states.
        self.needed = 0  # The fewest mines that the unread squares must hold, if the last state read is to succeed.
        self.states = Numbering(head_words, 1)
        self.states.number()

    def read_turn(
        self, is_used: array[int], first: int, last: int, new_groups: int
    ) -> tuple[array[int], array[int], int]:
        """Read the unknown square that is node `first`, and then the known members up to `last`.

        They leave at most so many `new_groups` open. Returns the `targets`, `needs` and `states` that `Sweep.move`
        takes, for the states that are in use.
        """
        before = self.states
        room = self.most_groups + new_groups
        self.states = Numbering(self.head_words + 2 * room, 2 * before.count)
        self.most_groups = 0
        targets = ints(2 * before.count)
        needs = ints(2 * before.count)
        target_of, need_of = targets, needs
        for state in range(before.count):
            for mine in range(2 if is_used[state] else 0):
                self._load(before, state)
                can_hold = self.read(first, mine == self.member)
                for node in range(first + 1, last + 1):
                    can_hold = can_hold and self.read(node, True)
                target_of[2 * state + mine] = self._stored() if can_hold else NOWHERE
                need_of[2 * state + mine] = self.needed
        return targets, needs, self.states.count

    def read(self, node: int, is_member: bool) -> bool:
        """Change `head` and the groups by one more node. False if the fact can no longer hold."""
        raise NotImplementedError

    def remove(self, group: int) -> None:
        """Forget a group. The last one takes its index."""
        self.groups -= 1
        self.reach[group] = self.reach[self.groups]
        self.tag[group] = self.tag[self.groups]

    def append(self, reach: int, tag: int) -> None:
        """Add an open group."""
        self.reach[self.groups] = reach
        self.tag[self.groups] = tag
        self.groups += 1

    def _load(self, states: Numbering, state: int) -> None:
        """Set `head` and the groups to those of a numbered state."""
        at = state * states.width
        end = at + states.width
        for i in range(self.head_words):
            self.head[i] = states.words[at + i]
        at += self.head_words
        self.groups = 0
        while at < end and states.words[at] != 0:
            self.append(states.words[at], states.words[at + 1])
            at += 2

    def _stored(self) -> int:
        """The number of the state that `head` and the groups make."""
        self._sort_groups()
        self.most_groups = max(self.most_groups, self.groups)
        for i in range(self.head_words):
            self.states.row[i] = self.head[i]
        for i in range(self.groups):
            self.states.row[self.head_words + 2 * i] = self.reach[i]
            self.states.row[self.head_words + 2 * i + 1] = self.tag[i]
        for i in range(self.head_words + 2 * self.groups, self.states.width):
            self.states.row[i] = 0
        return self.states.number()

    def _sort_groups(self) -> None:
        """Put the groups in order of reach and tag, so that equal states look alike. It is an insertion sort."""
        for i in range(1, self.groups):
            reach, tag = self.reach[i], self.tag[i]
            at = i
            while at > 0 and (self.reach[at - 1] > reach or (self.reach[at - 1] == reach and self.tag[at - 1] > tag)):
                self.reach[at] = self.reach[at - 1]
                self.tag[at] = self.tag[at - 1]
                at -= 1
            self.reach[at] = reach
            self.tag[at] = tag
