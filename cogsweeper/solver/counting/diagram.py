"""All layouts of one part, as a layered graph: each path from top to bottom is a way to fill its groups."""

import random
from collections.abc import Hashable, Mapping
from functools import cached_property
from math import comb
from typing import TypeVar

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Part
from cogsweeper.solver.counting.machines import Group, Machine, machine_for
from cogsweeper.solver.counting.ordering import ordered_groups

Edge = tuple[int, int, int]
"""A state above, the mines put in this layer's group, and the state below."""
_Option = TypeVar("_Option")
_SLOT_BITS = 22
_SLOT = (1 << _SLOT_BITS) - 1


class Diagram:
    """Counts by number of mines are polynomials, packed into one integer each with `bits` bits a coefficient."""

    def __init__(self, part: Part, known: Known, geometry: Geometry, budget: limits.Budget, most: int | None = None):
        """Layouts with more than `most` mines may be left out."""
        order = ordered_groups(part, geometry)
        self.groups: list[Group] = list(order)
        self.layers = _sweep(order, known, budget, len(part.squares) if most is None else most)
        self.ways = [[comb(len(group), mines) for mines in range(len(group) + 1)] for group in self.groups]
        self.count = self._drop_dead_ends()
        self.bits = self.count.bit_length() + max(map(len, self.groups)).bit_length()

    def _drop_dead_ends(self) -> int:
        below = {0: 1}
        for depth in reversed(range(len(self.layers))):
            self.layers[depth] = live = [edge for edge in self.layers[depth] if edge[2] in below]
            above: dict[int, int] = {}
            for top, mines, bottom in live:
                above[top] = above.get(top, 0) + below[bottom] * self.ways[depth][mines]
            below = above
        return below.get(0, 0)

    def certain(self) -> dict[int, bool]:
        """The squares that are the same in all of its layouts."""
        found: dict[int, bool] = {}
        for group, edges in zip(self.groups, self.layers, strict=True):
            amounts = {mines for _, mines, _ in edges}
            if amounts in ({0}, {len(group)}):
                found |= dict.fromkeys(group, amounts != {0})
        return found

    @cached_property
    def _below(self) -> list[dict[int, int]]:
        """For each state, the ways to finish from it."""
        size = sum(map(len, self.groups))
        if sum(map(len, self.layers)) * self.bits * (size // 2 + 1) > limits.COUNT_BITS:
            raise OverBudgetError("the counts are too large to hold")
        tables = [{0: 1}]
        for edges, ways in zip(reversed(self.layers), reversed(self.ways), strict=True):
            below, above = tables[-1], dict[int, int]()
            for top, mines, bottom in edges:
                above[top] = above.get(top, 0) + (below[bottom] * ways[mines] << mines * self.bits)
            tables.append(above)
        return tables[::-1]

    @cached_property
    def by_mines(self) -> dict[int, int]:
        """How many layouts have each number of mines."""
        return self._unpacked(self._below[0].get(0, 0))

    def _unpacked(self, polynomial: int) -> dict[int, int]:
        mask, terms = (1 << self.bits) - 1, {}
        for mines in range(polynomial.bit_length() // self.bits + 1):
            if ways := polynomial >> mines * self.bits & mask:
                terms[mines] = ways
        return terms

    def weighted_mines(self, weights: Mapping[int, int]) -> dict[int, int]:
        """For each square, the total weight of the layouts with a mine there. `weights` go by number of mines."""
        bits, above, found = self.bits, {0: 1}, dict[int, int]()
        wanted = (1 << bits * (max(mines for mines, weight in weights.items() if weight) + 1)) - 1
        for group, edges, ways, below in zip(self.groups, self.layers, self.ways, self._below[1:], strict=True):
            reached: dict[int, int] = {}
            with_mine: dict[int, int] = {}
            for top, mines, bottom in edges:
                paths = above[top] * ways[mines] << mines * bits & wanted
                reached[bottom] = reached.get(bottom, 0) + paths
                if mines:
                    with_mine[bottom] = with_mine.get(bottom, 0) + paths * mines
            polynomial = sum(paths * (below[bottom] & wanted) for bottom, paths in with_mine.items()) & wanted
            weight = sum(count * weights.get(mines, 0) for mines, count in self._unpacked(polynomial).items())
            found |= dict.fromkeys(group, weight // len(group))
            above = reached
        return found

    def draw(self, mines: int, rng: random.Random) -> list[int]:
        """One of the layouts with this many mines, each as likely as any other."""
        state, placed, mask = 0, list[int](), (1 << self.bits) - 1
        for group, edges, ways, below in zip(self.groups, self.layers, self.ways, self._below[1:], strict=True):
            options = {
                (here, bottom): ways[here] * (below[bottom] >> (mines - here) * self.bits & mask)
                for top, here, bottom in edges
                if top == state and here <= mines
            }
            here, state = weighted_choice(options, rng)
            placed += rng.sample(group, here)
            mines -= here
        return placed


def weighted_choice(options: Mapping[_Option, int], rng: random.Random) -> _Option:
    """Exact for weights of any size, where `random.choices` would round them to floats."""
    ticket = rng.randrange(sum(options.values()))
    for option, weight in options.items():
        ticket -= weight
        if ticket < 0:
            return option
    raise AssertionError("the ticket is below the sum of the weights")


class _Reader:
    """A fact's machine with its states numbered, so that all open facts pack into one integer."""

    def __init__(self, machine: Machine, turns: int, shift: int) -> None:
        self.advance, self.turns, self.shift = machine.advance, turns, shift
        self.turn = 0
        self.states: list[Hashable] = [machine.start]
        self.next_numbers: dict[Hashable, int] = {}
        self.moves: dict[int, list[int]] = {}

    def moves_from(self, number: int, size: int) -> list[int]:
        """For each number of mines, the next state's bits; -1 where the fact fails."""
        moves = self.moves[number] = []
        for mines in range(size + 1):
            state = self.advance(self.states[number], self.turn, mines)
            if state is None:
                moves.append(-1)
            elif self.turn + 1 == self.turns:
                moves.append(0)
            else:
                moves.append(self.next_numbers.setdefault(state, len(self.next_numbers)) << self.shift)
        return moves

    def end_turn(self) -> None:
        self.turn += 1
        self.states, self.next_numbers, self.moves = list(self.next_numbers), {}, {}


def _sweep(order: dict[Group, list[Fact]], known: Known, budget: limits.Budget, most: int) -> list[list[Edge]]:
    groups_of: dict[Fact, list[Group]] = {}
    for group, facts in order.items():
        for fact in facts:
            groups_of.setdefault(fact, []).append(group)
    readers: dict[Fact, _Reader] = {}
    spare_shifts: list[int] = []
    layers: list[list[Edge]] = []
    states, fewest = [0], [0]
    # Clues narrow a sweep again, but a rule of connection keeps it wide to the end.
    hope = 1.5 if any(isinstance(fact, Connect) for fact in groups_of) else 3
    for group, facts in order.items():
        budget.spend(len(states))
        # Give up as soon as the width shows that the rest is out of reach, rather than after spending everything.
        if len(states) * min(len(order) - len(layers), 200) > hope * budget.left + 200:
            raise OverBudgetError("the sweep is too wide")
        for fact in facts:
            if fact not in readers:
                shift = spare_shifts.pop() if spare_shifts else len(readers) * _SLOT_BITS
                readers[fact] = _Reader(machine_for(fact, groups_of[fact], known), len(groups_of[fact]), shift)
        edges, states, fewest = _next_layer(states, fewest, [readers[fact] for fact in facts], len(group), most)
        layers.append(edges)
        for fact in facts:
            readers[fact].end_turn()
            if readers[fact].turn == readers[fact].turns:
                spare_shifts.append(readers.pop(fact).shift)
    return layers


def _next_layer(
    states: list[int], fewest: list[int], readers: list[_Reader], size: int, most: int
) -> tuple[list[Edge], list[int], list[int]]:
    """The edges out of `states`, the states that they reach, and the fewest mines that reach each."""
    mask = sum(_SLOT << reader.shift for reader in readers)
    moves_by_key: dict[int, list[tuple[int, int]]] = {}
    numbers: dict[int, int] = {}
    edges: list[Edge] = []
    next_fewest: list[int] = []
    for top, state in enumerate(states):
        key = state & mask
        moves = moves_by_key.get(key)
        if moves is None:
            moves = moves_by_key[key] = _joint_moves(key, readers, size)
        for mines, bits in moves:
            used = fewest[top] + mines
            if used <= most:
                bottom = numbers.setdefault(state ^ key | bits, len(numbers))
                if bottom == len(next_fewest):
                    next_fewest.append(used)
                elif used < next_fewest[bottom]:
                    next_fewest[bottom] = used
                edges.append((top, mines, bottom))
    return edges, list(numbers), next_fewest


def _joint_moves(key: int, readers: list[_Reader], size: int) -> list[tuple[int, int]]:
    each = []
    for reader in readers:
        number = key >> reader.shift & _SLOT
        each.append(reader.moves.get(number) or reader.moves_from(number, size))
    return [(mines, sum(bits)) for mines, bits in enumerate(zip(*each, strict=True)) if -1 not in bits]
