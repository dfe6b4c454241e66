"""Undecided squares beside clues: grouped by the clues they lie in, split into components, put in order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.field import Field

# With more clues open than this, a component is too wide to count in any order, so choosing with care is wasted.
MOST_CLUES_COMPARED = 64


class Frontier:
    """Groups are numbered in sweeping order, component after component.

    Group `g` holds `squares[first_square[g]:first_square[g + 1]]` and lies in
    `clues[first_clue[g]:first_clue[g + 1]]`. Component `c` is the groups from `first_group[c]` up to
    `first_group[c + 1]`. An undecided square that no clue sees is *interior*, and its `group_of` is -1.
    A clue is *open* while some of its undecided squares are in groups and others are not yet.
    """

    def __init__(self, field: Field) -> None:
        """Make the arrays for this field's frontier, which has no groups until `build` is called."""
        self.field = field
        self.graph = field.graph
        self.squares = ints(field.size)
        self.first_square = ints(field.size + 1)
        self.clues = ints(len(self.graph.around))
        self.first_clue = ints(field.size + 1)
        self.first_group = ints(field.size + 1)
        self.group_of = ints(field.size)
        self.component_of = ints(field.size)  # By group.
        self.unplaced = ints(field.size)  # For each clue, its squares that are in no group yet.
        self.open_clues = ints(field.size)
        self.open_count = 0
        self.groups = 0
        self.components = 0
        self.careful = False
        for square in range(self.field.size):
            self.group_of[square] = -1

    def square_count(self) -> int:
        """How many undecided squares lie beside clues."""
        return self.first_square[self.groups]

    def group_size(self, group: int) -> int:
        """How many squares the group holds."""
        return self.first_square[group + 1] - self.first_square[group]

    def build(self, careful: bool, backwards: bool) -> None:
        """Group and order the field's frontier afresh, starting from its last clue if `backwards`.

        A `careful` order takes longer to find, and keeps fewer clues open where they are scattered.
        """
        for i in range(self.square_count()):
            self.group_of[self.squares[i]] = -1
        self.groups = 0
        self.components = 0
        self.careful = careful
        count = self.field.clue_count
        for i in range(count):
            self.unplaced[self.field.clues[i]] = self.field.undecided_near[self.field.clues[i]]
        for i in range(count):
            clue = self.field.clues[count - 1 - i if backwards else i]
            if self.unplaced[clue] > 0:
                self._add_component(clue)

    def _add_component(self, clue: int) -> None:
        """Put into groups all the undecided squares that are connected to this clue, as one new component."""
        self.open_count = 0
        while clue >= 0:
            for i in range(self.graph.start[clue], self.graph.start[clue + 1]):
                square = self.graph.around[i]
                if self.field.undecided[square] and self.group_of[square] < 0:
                    self._add_group(square, i + 1, self.graph.start[clue + 1])
            clue = self._next_clue()
        self.components += 1
        self.first_group[self.components] = self.groups

    def _next_clue(self) -> int:
        """The open clue that is cheapest to finish, or -1 when none is open. Finished clues leave the list."""
        best = -1
        best_cost = 0
        kept = 0
        for i in range(self.open_count):
            clue = self.open_clues[i]
            if self.unplaced[clue] == 0:
                continue
            self.open_clues[kept] = clue
            kept += 1
            if self.careful and kept <= MOST_CLUES_COMPARED:
                cost = self._clues_opened_by(clue)
            else:
                cost = self.unplaced[clue]
            if best < 0 or cost < best_cost:
                best = clue
                best_cost = cost
        self.open_count = kept
        return best

    def _clues_opened_by(self, clue: int) -> int:
        """The cost of grouping this clue's other squares next: 2 for each clue opened, less 1 for each closed."""
        cost = 0
        for i in range(self.graph.start[clue], self.graph.start[clue + 1]):
            square = self.graph.around[i]
            if self.field.undecided[square] and self.group_of[square] < 0:
                for j in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
                    other = self.graph.seen_by[j]
                    if self.field.number[other] < 0:
                        continue
                    if self.unplaced[other] == self.field.undecided_near[other]:
                        cost += 2
                    elif self.unplaced[other] == 1:
                        cost -= 1
        return cost

    def _add_group(self, square: int, others: int, others_end: int) -> None:
        """Start a group with this square, and add those of `around[others:others_end]` in the same clues."""
        group = self.groups
        self.component_of[group] = self.components
        end = self.first_clue[group]
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            if self.field.number[self.graph.seen_by[i]] >= 0:
                self.clues[end] = self.graph.seen_by[i]
                end += 1
        self.first_clue[group + 1] = end
        self.first_square[group + 1] = self.first_square[group]
        self._join(square, group)
        for i in range(others, others_end):
            other = self.graph.around[i]
            if self.field.undecided[other] and self.group_of[other] < 0 and self._belongs(other, group):
                self._join(other, group)
        for i in range(self.first_clue[group], end):
            clue = self.clues[i]
            if self.unplaced[clue] == self.field.undecided_near[clue]:
                self.open_clues[self.open_count] = clue
                self.open_count += 1
            self.unplaced[clue] -= self.group_size(group)
        self.groups += 1

    def _join(self, square: int, group: int) -> None:
        """Append the square to the newest group."""
        self.group_of[square] = group
        self.squares[self.first_square[group + 1]] = square
        self.first_square[group + 1] += 1

    def _belongs(self, square: int, group: int) -> bool:
        """Whether the square lies in exactly the same clues as the group."""
        at = self.first_clue[group]
        for i in range(self.graph.seen_start[square], self.graph.seen_start[square + 1]):
            if self.field.number[self.graph.seen_by[i]] >= 0:
                if at == self.first_clue[group + 1] or self.clues[at] != self.graph.seen_by[i]:
                    return False
                at += 1
        return at == self.first_clue[group + 1]
