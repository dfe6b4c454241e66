"""All layouts of one part, as a layered graph: each path from top to bottom is a way to fill its groups."""

import random
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from math import comb
from typing import TypeVar

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.geometry.unknowns import is_counted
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
_FAILED = -1
# A sweep gives up once its present width, kept up for some layers, would cost a multiple of the budget that is left.
_LAYERS_FORECAST = 200
_OPTIMISM = 3  # Clues narrow a sweep again,
_OPTIMISM_WITH_CONNECTION = 1.5  # but a rule of connection keeps it wide to the end.


class Diagram:
    """A decision diagram of one part's layouts, with a layer for each group of squares that all facts treat alike.

    Counts by number of mines are polynomials, each packed into one integer with `bits` bits for a coefficient.
    """

    def __init__(self, part: Part, known: Known, geometry: Geometry, budget: limits.Budget, most: int | None = None):
        """Layouts with more than `most` mines may be left out.

        Raises OverBudgetError if the states overdraw `budget`.
        """
        order = ordered_groups(part, geometry)
        self.groups: list[Group] = list(order)
        self.layers = _sweep(order, known, budget, len(part.squares) if most is None else most)
        self.ways = [[comb(len(group), mines) for mines in range(len(group) + 1)] for group in self.groups]
        self.count = self._drop_dead_ends()
        self.bits = self.count.bit_length() + max(map(len, self.groups)).bit_length()
        self._shifts = [self.bits if is_counted(group[0]) else 0 for group in self.groups]
        """By layer, how far a polynomial moves for each mine. An option of an unknown may be true and be no mine."""

    def _drop_dead_ends(self) -> int:
        """Remove the edges from which no layout can be finished, and return the number of layouts."""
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
        """For each layer and each state in it, the ways to finish from there by number of mines, as a packed
        polynomial.
        """
        size = sum(map(len, self.groups))
        if sum(map(len, self.layers)) * self.bits * (size // 2 + 1) > limits.COUNT_BITS:
            raise OverBudgetError("the counts are too large to hold")
        tables = [{0: 1}]
        for edges, ways, shift in reversed(list(zip(self.layers, self.ways, self._shifts, strict=True))):
            below, above = tables[-1], dict[int, int]()
            for top, mines, bottom in edges:
                above[top] = above.get(top, 0) + ((below[bottom] * ways[mines]) << (mines * shift))
            tables.append(above)
        return tables[::-1]

    @cached_property
    def by_mines(self) -> dict[int, int]:
        """How many layouts have each number of mines."""
        return self._unpacked(self._below[0].get(0, 0))

    def _unpacked(self, polynomial: int) -> dict[int, int]:
        """The coefficients of a packed polynomial that are not zero, by number of mines."""
        mask, terms = (1 << self.bits) - 1, {}
        for mines in range(polynomial.bit_length() // self.bits + 1):
            if ways := (polynomial >> (mines * self.bits)) & mask:
                terms[mines] = ways
        return terms

    def weighted_mines(self, weights: Mapping[int, int]) -> dict[int, int]:
        """For each square, the total weight of the layouts with a mine there. `weights` go by number of mines."""
        bits, above, found = self.bits, {0: 1}, dict[int, int]()
        wanted = (1 << bits * (max(mines for mines, weight in weights.items() if weight) + 1)) - 1
        for group, edges, ways, shift, below in self._by_layer():
            reached: dict[int, int] = {}
            with_mine: dict[int, int] = {}
            for top, mines, bottom in edges:
                paths = ((above[top] * ways[mines]) << (mines * shift)) & wanted
                reached[bottom] = reached.get(bottom, 0) + paths
                if mines:
                    with_mine[bottom] = with_mine.get(bottom, 0) + paths * mines
            polynomial = sum(paths * (below[bottom] & wanted) for bottom, paths in with_mine.items()) & wanted
            weight = sum(count * weights.get(mines, 0) for mines, count in self._unpacked(polynomial).items())
            found |= dict.fromkeys(group, weight // len(group))
            above = reached
        return found

    def draw(self, mines: int, rng: random.Random) -> list[int]:
        """The mines of one of the layouts that have this many, each layout being as likely as any other."""
        state, placed, mask = 0, list[int](), (1 << self.bits) - 1
        term = mines * self.bits  # Where the ways to place the mines that are left lie in a polynomial.
        for group, edges, ways, shift, below in self._by_layer():
            options = {
                (here, bottom): ways[here] * ((below[bottom] >> (term - here * shift)) & mask)
                for top, here, bottom in edges
                if top == state and here * shift <= term
            }
            here, state = weighted_choice(options, rng)
            placed += rng.sample(group, here)
            term -= here * shift
        return placed

    def _by_layer(self) -> Iterator[tuple[Group, list[Edge], list[int], int, dict[int, int]]]:
        """Each layer's group, edges, ways to fill the group, shift for a mine, and polynomials of the states below."""
        return zip(self.groups, self.layers, self.ways, self._shifts, self._below[1:], strict=True)


def weighted_choice(options: Mapping[_Option, int], rng: random.Random) -> _Option:
    """A random option, in proportion to its weight. It is exact for huge weights, which `random.choices` rounds."""
    ticket = rng.randrange(sum(options.values()))
    for option, weight in options.items():
        ticket -= weight
        if ticket < 0:
            return option
    raise AssertionError("the ticket is below the sum of the weights")


class _PackedMachine:
    """A fact's machine with its states numbered, so that all open facts pack into one integer."""

    def __init__(self, machine: Machine, turns: int, shift: int) -> None:
        """The machine will read `turns` groups. Its state number lies `shift` bits up in a packed state."""
        self.advance, self.turns, self.shift = machine.advance, turns, shift
        self.turn = 0
        self.states: list[Hashable] = [machine.start]
        self.next_numbers: dict[Hashable, int] = {}
        self.moves: dict[int, list[int]] = {}

    def moves_from(self, number: int, size: int) -> list[int]:
        """From the state with this number, for each number of mines in a group of `size`: the next state's bits, or
        _FAILED.
        """
        moves = self.moves[number] = []
        for mines in range(size + 1):
            state = self.advance(self.states[number], self.turn, mines)
            if state is None:
                moves.append(_FAILED)
            elif self.turn + 1 == self.turns:
                moves.append(0)
            else:
                moves.append(self.next_numbers.setdefault(state, len(self.next_numbers)) << self.shift)
        return moves

    def end_turn(self) -> None:
        """Move on to the fact's next group of squares, whose states are those reached in this one."""
        self.turn += 1
        self.states = list(self.next_numbers)
        self.next_numbers = {}
        self.moves = {}


def _sweep(order: dict[Group, list[Fact]], known: Known, budget: limits.Budget, most: int) -> list[list[Edge]]:
    """The edges of each layer of the diagram, by reading the groups in order and merging equal states.

    A state packs the states of the machines of all half-read facts. Paths with more than `most` mines are dropped.
    """
    groups_of: dict[Fact, list[Group]] = {}
    for group, facts in order.items():
        for fact in facts:
            groups_of.setdefault(fact, []).append(group)
    machines: dict[Fact, _PackedMachine] = {}
    spare_shifts: list[int] = []
    layers: list[list[Edge]] = []
    states, fewest = [0], [0]
    has_connection = any(isinstance(fact, Connect) for fact in groups_of)
    optimism = _OPTIMISM_WITH_CONNECTION if has_connection else _OPTIMISM
    for group, facts in order.items():
        budget.spend(len(states))
        # Give up as soon as the width shows that the rest is out of reach, rather than after spending everything.
        forecast = len(states) * min(len(order) - len(layers), _LAYERS_FORECAST)
        if forecast > optimism * budget.left + _LAYERS_FORECAST:
            raise OverBudgetError("the sweep is too wide")
        for fact in facts:
            if fact not in machines:
                shift = spare_shifts.pop() if spare_shifts else len(machines) * _SLOT_BITS
                machines[fact] = _PackedMachine(machine_for(fact, groups_of[fact], known), len(groups_of[fact]), shift)
        edges, states, fewest = _next_layer(states, fewest, [machines[fact] for fact in facts], group, most)
        layers.append(edges)
        for fact in facts:
            machines[fact].end_turn()
            if machines[fact].turn == machines[fact].turns:
                spare_shifts.append(machines.pop(fact).shift)
    return layers


def _next_layer(
    states: list[int], fewest: list[int], machines: list[_PackedMachine], group: Group, most: int
) -> tuple[list[Edge], list[int], list[int]]:
    """The edges out of `states`, the states that they reach, and the fewest mines that reach each."""
    size = len(group)
    weight = int(is_counted(group[0]))
    mask = sum(_SLOT << machine.shift for machine in machines)
    moves_by_key: dict[int, list[tuple[int, int]]] = {}
    numbers: dict[int, int] = {}
    edges: list[Edge] = []
    next_fewest: list[int] = []
    for top, state in enumerate(states):
        key = state & mask
        moves = moves_by_key.get(key)
        if moves is None:
            moves = moves_by_key[key] = _joint_moves(key, machines, size)
        for mines, bits in moves:
            used = fewest[top] + mines * weight
            if used <= most:
                bottom = numbers.setdefault((state ^ key) | bits, len(numbers))
                if bottom == len(next_fewest):
                    next_fewest.append(used)
                elif used < next_fewest[bottom]:
                    next_fewest[bottom] = used
                edges.append((top, mines, bottom))
    return edges, list(numbers), next_fewest


def _joint_moves(key: int, machines: list[_PackedMachine], size: int) -> list[tuple[int, int]]:
    """Each number of mines in a group of `size` that all these machines accept, with the bits of their next states.

    `key` packs their present states.
    """
    each = []
    for machine in machines:
        number = (key >> machine.shift) & _SLOT
        each.append(machine.moves.get(number) or machine.moves_from(number, size))
    return [(mines, sum(bits)) for mines, bits in enumerate(zip(*each, strict=True)) if _FAILED not in bits]
