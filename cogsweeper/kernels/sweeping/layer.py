"""The states between two groups of squares, and the passes that count the layouts through them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals

if TYPE_CHECKING:
    from array import array

NOWHERE = -1
UNREACHED = 1_000_000_000  # More mines than any board has.


class Layer:
    """States, and where each leads for each number of mines in the next group.

    A layout reaches state `s` with between `fewest[s]` and `most[s]` of the total's mines used. *Counts* are kept for
    each state and each of those numbers, in one array, where those of `s` start at `start[s]`.
    """

    def __init__(self, states: int) -> None:
        """States that are each reached with no mine, and lead nowhere yet."""
        self.states = states
        self.fewest = ints(states)
        self.most = ints(states)
        self.start = ints(states)
        self.cells = 0  # The length of an array of counts.
        self.options = 0  # The next group holds fewer mines than this.
        self.step = 0  # What each of its mines adds to the total.
        self.leads_to = ints(0)
        self.here = 0  # These two are set by `_align`.
        self.there = 0

    def end_with(self, total: int) -> None:
        """Make this the last layer, which a layout must reach with just this many mines."""
        for state in range(self.states):
            self.fewest[state] = max(self.fewest[state], total)
            self.most[state] = min(self.most[state], total)
        self._allot_cells()

    def narrow(self, after: Layer) -> None:
        """Keep only the numbers of mines with which the next layer, already narrowed, might be reached."""
        for state in range(self.states):
            fewest = UNREACHED
            most = -1
            for mines in range(self.options):
                target = self.leads_to[state * self.options + mines]
                if target != NOWHERE and after.fewest[target] <= after.most[target]:
                    fewest = min(fewest, after.fewest[target] - mines * self.step)
                    most = max(most, after.most[target] - mines * self.step)
            self.fewest[state] = max(self.fewest[state], fewest)
            self.most[state] = min(self.most[state], most)
        self._allot_cells()

    def _allot_cells(self) -> None:
        """Give each state its place in an array of counts."""
        self.cells = 0
        for state in range(self.states):
            self.start[state] = self.cells
            self.cells += max(self.most[state] - self.fewest[state] + 1, 0)

    def target(self, state: int, mines: int) -> int:
        """The state of the next layer that so many mines lead to, or NOWHERE."""
        return self.leads_to[state * self.options + mines]

    def count_at(self, counts: array[float], state: int, used: int) -> float:
        """Of these counts, the one for a state with so many mines used; 0 if it has none, or the state is NOWHERE."""
        if state == NOWHERE or used < self.fewest[state] or used > self.most[state]:
            return 0.0
        return counts[self.start[state] + used - self.fewest[state]]

    def count_endings(self, after: Layer, later: array[float], ways: array[float], endings: array[float]) -> None:
        """Add to `endings` the ways to finish a layout from here, given those from the next layer in `later`.

        The next group can hold `m` mines in `ways[m]` ways.
        """
        for state in range(self.states):
            for mines in range(self.options):
                length = self._align(state, mines, after)
                here, there, weight = self.here, self.there, ways[mines]
                for i in range(length):
                    endings[here + i] += weight * later[there + i]

    def count_beginnings(
        self, after: Layer, beginnings: array[float], later: array[float], ways: array[float], onward: array[float]
    ) -> array[float]:
        """Add to `onward` the ways to reach the next layer, given the `beginnings` that reach this one.

        Returns the number of whole layouts for each number of mines in the group. `later` and `ways` are as above.
        """
        layouts = reals(self.options)
        for mines in range(self.options):
            through = 0.0
            for state in range(self.states):
                length = self._align(state, mines, after)
                here, there, weight = self.here, self.there, ways[mines]
                for i in range(length):
                    arriving = weight * beginnings[here + i]
                    onward[there + i] += arriving
                    through += arriving * later[there + i]
            layouts[mines] = through
        return layouts

    def _align(self, state: int, mines: int, after: Layer) -> int:
        """How many counts of a state pass along one edge. They start at `here`, and arrive from `there` on."""
        target = self.leads_to[state * self.options + mines]
        if target == NOWHERE:
            return 0
        added = mines * self.step
        fewest = max(self.fewest[state], after.fewest[target] - added)
        most = min(self.most[state], after.most[target] - added)
        if fewest > most:
            return 0
        self.here = self.start[state] + fewest - self.fewest[state]
        self.there = after.start[target] + fewest + added - after.fewest[target]
        return most - fewest + 1
