"""The machine for a rule of connection. `grouping` explains the terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.sweeping.grouping import Grouping

if TYPE_CHECKING:
    from array import array

# The words at the head of a state.
BARRED = 0  # The bits of the unread nodes that would close a loop.
IS_FINISHED = 1  # Whether the one group has closed, so that there can be no more members.


class Connection(Grouping):
    """The members form one group, or else each group reaches the edge. A tag is 1 on the edge, and else 0."""

    def __init__(
        self, member: int, bits: array[int], reaches: array[int], tags: array[int], to_edge: bool, loops: bool
    ) -> None:
        """Members may form `loops`, or not."""
        Grouping.__init__(self, member, bits, reaches, tags, 2)
        self.to_edge = to_edge
        self.loops = loops

    def read(self, node: int, is_member: bool) -> bool:
        """Change `head` and the groups by one more node. False if the rule can no longer hold."""
        bit = self.node_bit[node]
        if is_member:
            if self.head[IS_FINISHED] or self.head[BARRED] & bit:
                return False
            self._join(node)
        self.head[BARRED] &= ~bit
        for group in range(self.groups - 1, -1, -1):
            self.reach[group] &= ~(bit | self.head[BARRED])
            if self.reach[group] == 0 and not self._close(group):
                return False
        return True

    def _join(self, node: int) -> None:
        """Make one group of a member and all the groups that it touches."""
        reach, at_edge = self.node_reach[node], self.node_tag[node]
        for group in range(self.groups - 1, -1, -1):
            if self.reach[group] & self.node_bit[node]:
                if not self.loops:
                    self.head[BARRED] |= reach & self.reach[group]
                reach |= self.reach[group]
                at_edge |= self.tag[group]
                self.remove(group)
        if at_edge and self.loops:
            # Nothing more is asked of the groups on the edge, so they are held as one.
            for group in range(self.groups - 1, -1, -1):
                if self.tag[group]:
                    reach |= self.reach[group]
                    self.remove(group)
        self.append(reach, at_edge)

    def _close(self, group: int) -> bool:
        """Forget a group that nothing more can join. False if the rule does not let it end so."""
        is_allowed = self.tag[group] != 0 if self.to_edge else self.groups == 1
        self.remove(group)
        if not self.to_edge:
            self.head[IS_FINISHED] = 1
        return is_allowed
