"""List every layout of a region, by walking back through the counter's graph so that no branch is wasted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter

NOT_ISOLATED = 1e300  # In place of a number of layouts, and larger than any that could be listed.


class Layouts:
    """A table of what each square of a region would show: `shows[column * capacity + layout]`.

    An entry is 0 for a mine, and else one more than the mines among the square's undecided neighbours.
    The region is the whole board or one that is *isolated*: its components have fixed numbers of mines, and
    none of its squares sees or is seen by a covered square outside it that may be safe.
    """

    def __init__(self, counter: Counter) -> None:
        """An empty table, for listing layouts of the position that this counter has last counted."""
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        self.frontier = counter.frontier
        self.components = self.counter.components
        size = self.field.size
        self.squares = ints(size)  # The region's interior squares come first.
        self.in_region = ints(size)  # By component.
        self.tried = ints(size)
        self.mine = ints(size)
        self.near = ints(size)
        self.shows = bytearray(1)
        self.columns = self.interior = self.count = self.capacity = 0
        self.whole = False

    def choose_whole_board(self) -> None:
        """Take as the region all undecided squares, and the unprobed safe squares beside them."""
        self.whole = True
        self.columns = 0
        for square in range(self.field.size):
            if self.field.undecided[square] and self.frontier.group_of[square] < 0:
                self.squares[self.columns] = square
                self.columns += 1
        self.interior = self.columns
        for component in range(self.frontier.components):
            self._take(component)
        for square in range(self.field.size):
            if self.field.is_waiting(square) and self.field.undecided_near[square] > 0:
                self.squares[self.columns] = square
                self.columns += 1

    def choose_isolated(self, first: int, most_layouts: float) -> int:
        """Choose the first isolated region with at most so many layouts, trying components from `first` on.

        Returns the component that it was grown from, or -1 if there is none.
        """
        self.whole = False
        self.interior = 0
        for component in range(self.frontier.components):
            self.tried[component] = 0
        for component in range(first, self.frontier.components):
            if not self.tried[component] and self._grow(component) <= most_layouts:
                return component
        return -1

    def _grow(self, component: int) -> float:
        """Make the region this component and all that touches it. Returns its layouts, or at least NOT_ISOLATED."""
        for other in range(self.frontier.components):
            self.in_region[other] = 0
        self.columns = 0
        layouts = self._take(component)
        column = 0
        while column < self.columns and layouts < NOT_ISOLATED:
            square = self.squares[column]
            for i in range(self.graph.start[square], self.graph.start[square + 1]):
                layouts *= self._touch(self.graph.around[i])
            for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
                layouts *= self._touch(self.graph.seen_by[i])
            column += 1
        return layouts

    def _touch(self, square: int) -> float:
        """Take into the region the component of a square beside it, and return the factor by which its layouts grow.

        That is NOT_ISOLATED if the square is interior, or is safe and not yet probed.
        """
        if not self.field.undecided[square]:
            return NOT_ISOLATED if self.field.is_waiting(square) else 1.0
        if self.frontier.group_of[square] < 0:
            return NOT_ISOLATED
        component = self.frontier.component_of[self.frontier.group_of[square]]
        return 1.0 if self.in_region[component] else self._take(component)

    def _take(self, component: int) -> float:
        """Add a component's squares to the region.

        Returns its layouts, or NOT_ISOLATED if its number of mines varies.
        """
        self.in_region[component] = self.tried[component] = 1
        first = self.frontier.first_square[self.frontier.first_group[component]]
        for i in range(first, self.frontier.first_square[self.frontier.first_group[component + 1]]):
            self.squares[self.columns] = self.frontier.squares[i]
            self.columns += 1
        state = self.components.last_state[component]
        if self.components.fewest[state] != self.components.most[state]:
            return NOT_ISOLATED
        return self.components.forward[self.components.offset[state] + self.components.most[state]]

    def fill(self, most_layouts: int) -> bool:
        """List the chosen region's layouts. False if there are too many."""
        self.capacity = most_layouts
        self.count = 0
        if len(self.shows) < self.columns * self.capacity:
            self.shows = bytearray(self.columns * self.capacity)
        last = self.frontier.components
        if not self.whole:
            self._place_component(last - 1, 0)
            return self.count <= self.capacity
        for used in range(max(self.counter.spare - self.interior, 0), self.counter.reach[last] + 1):
            if self.counter.prefix[self.counter.first_prefix[last] + used] > 0.0:
                self._place_interior(0, self.counter.spare - used, used)
        return self.count <= self.capacity

    def _place_interior(self, first: int, mines: int, spare: int) -> None:
        """List the layouts with so many more mines on the interior squares from `first` on.

        The components take `spare` mines beyond their fewest.
        """
        if mines == 0:
            self._place_component(self.frontier.components - 1, spare)
            return
        for i in range(first, self.interior - mines + 1):
            if self.count <= self.capacity:
                self._add_mine(self.squares[i], 1)
                self._place_interior(i + 1, mines - 1, spare)
                self._add_mine(self.squares[i], -1)

    def _place_component(self, c: int, spare: int) -> None:
        """List the layouts that give the region's components up to `c` this many mines beyond their fewest."""
        while c >= 0 and not self.in_region[c]:
            c -= 1
        if c < 0:
            self._record()
            return
        state = self.components.last_state[c]
        span = self.components.most[state] - self.components.fewest[state]
        for k in range(max(spare - self.counter.reach[c], 0), min(span, spare) + 1):
            if not self.whole or self.counter.prefix[self.counter.first_prefix[c] + spare - k] > 0.0:
                group = self.frontier.first_group[c + 1] - 1
                self._place_group(group, state, self.components.fewest[state] + k, spare - k)

    def _place_group(self, group: int, state: int, mines: int, spare: int) -> None:
        """List the layouts that reach `state` after this group with so many mines, by following each edge back."""
        for edge in range(self.components.first_edge[group], self.components.first_edge[group + 1]):
            source = self.components.source[edge]
            before = mines - self.components.placed[edge]
            if self.components.target[edge] != state or self.count > self.capacity:
                continue
            if before < self.components.fewest[source] or before > self.components.most[source]:
                continue
            if self.components.forward[self.components.offset[source] + before] > 0.0:
                first = self.frontier.first_square[group]
                self._place_squares(group, first, self.components.placed[edge], source, before, spare)

    def _place_squares(self, group: int, first: int, mines: int, source: int, before: int, spare: int) -> None:
        """Put so many mines on the group's squares from `first` on, in every way, and go on listing from each.

        The earlier groups must reach the state `source` with `before` mines, and the earlier components take `spare`
        mines.
        """
        if mines > 0:
            for i in range(first, self.frontier.first_square[group + 1] - mines + 1):
                self._add_mine(self.frontier.squares[i], 1)
                self._place_squares(group, i + 1, mines - 1, source, before, spare)
                self._add_mine(self.frontier.squares[i], -1)
        elif group == self.frontier.first_group[self.frontier.component_of[group]]:
            self._place_component(self.frontier.component_of[group] - 1, spare)
        else:
            self._place_group(group - 1, source, before, spare)

    def _add_mine(self, square: int, change: int) -> None:
        """Put a mine on the square (`change` is 1) or take it off (-1), and update the numbers round it."""
        self.mine[square] += change
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            self.near[self.graph.seen_by[i]] += change

    def _record(self) -> None:
        """Count the layout that is now placed, and write what each square shows into the table if there is room."""
        if self.count < self.capacity:
            for column in range(self.columns):
                square = self.squares[column]
                self.shows[column * self.capacity + self.count] = 0 if self.mine[square] else 1 + self.near[square]
        self.count += 1
