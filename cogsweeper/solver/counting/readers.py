"""The facts' machines in the form that the sweeping kernel takes: a table of moves for each group that they read."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Collection, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.geometry import Links
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.kernels.sweeping.connection import Connection
from cogsweeper.kernels.sweeping.group_sizes import GroupSizes
from cogsweeper.kernels.sweeping.grouping import Grouping
from cogsweeper.kernels.sweeping.sweep import Slot
from cogsweeper.solver.counting.machines import Group, Machine, machine_for

NOWHERE = -1
"""In a table of moves, for a fact that must fail."""
# What the kernel's machines can hold.
_MOST_BITS = 62
_MOST_NODES = 1_000
_MOST_SIZE_FACTS = 50
_WORK_IN_PYTHON = 25  # For moving one state of a machine in Python, where one of the compiled kernel's costs 1.


class Moves(NamedTuple):
    """How a machine reads one group. `Sweep.move` says what these mean."""

    targets: "array[int]"
    needs: "array[int]"
    states: int


class Reader(ABC):
    """One machine, which reads its `groups` in order. Its states are numbered afresh after each."""

    def __init__(self, groups: Sequence[Group]) -> None:
        self.groups = groups
        self.turn = 0
        self.states = 1
        self.slot = Slot(0, 0, 0)

    def read(self, is_used: "array[int]", options: int, budget: limits.Budget) -> Moves:
        """The moves from the states in use, for each number of mines below `options` in the next group."""
        moves = self._moves(is_used, options, budget)
        self.turn += 1
        if self.turn == len(self.groups):
            # A fact that has held to its end leaves nothing to remember.
            moves = Moves(array("i", [min(target, 0) for target in moves.targets]), moves.needs, 1)
        self.states = moves.states
        return moves

    @abstractmethod
    def _moves(self, is_used: "array[int]", options: int, budget: limits.Budget) -> Moves: ...


class _MachineReader(Reader):
    """Any fact, by its machine in Python. Only the states that the sweep reaches are ever worked out."""

    def __init__(self, fact: Fact, groups: Sequence[Group], known: Known) -> None:
        super().__init__(groups)
        self._fact, self._known = fact, known
        self._present: list[Hashable] = []

    @cached_property
    def _machine(self) -> Machine:
        """It is made only when its turn comes, since a sweep may give up long before."""
        return machine_for(self._fact, self.groups, self._known)

    def _moves(self, is_used: "array[int]", options: int, budget: limits.Budget) -> Moves:
        budget.spend(_WORK_IN_PYTHON * sum(is_used))
        numbers: dict[Hashable, int] = {}
        targets = array("i", [NOWHERE]) * (self.states * options)
        start, advance = self._machine
        for number, state in enumerate(self._present if self.turn else [start]):
            for mines in range(options if is_used[number] else 0):
                after = advance(state, self.turn, mines)
                if after is not None:
                    targets[number * options + mines] = numbers.setdefault(after, len(numbers))
        self._present = list(numbers)
        return Moves(targets, array("i", [0]) * len(targets), len(numbers))


class _Turn(NamedTuple):
    """The nodes that are read together, from an unknown square to the last known member that goes with it."""

    first: int
    last: int
    new_groups: int


class _Nodes:
    """The squares of a machine that follows groups, as `kernels.sweeping.grouping` describes them."""

    def __init__(self, unknown: Sequence[int], members: Collection[int], links: Links) -> None:
        """Each group of known `members` is read straight after the first of the `unknown` squares that touches it."""
        unread = set(members)
        turns = []
        for square in unknown:
            turn = [square]
            for node in turn:  # This list grows as the search goes on.
                touching = [other for other in links[node] if other in unread]
                unread.difference_update(touching)
                turn += touching
            turns.append(turn)
        turns[0] += sorted(unread)
        self.squares = [square for turn in turns for square in turn]
        index_of = {square: index for index, square in enumerate(self.squares)}
        self.turns = [
            _Turn(index_of[turn[0]], index_of[turn[-1]], new_groups=1 + len(set(turn).intersection(links[turn[0]])))
            for turn in turns
        ]
        self.bits: list[int] = []
        self.reaches: list[int] = []
        bit_of: dict[int, int] = {}
        for index, square in enumerate(self.squares):
            later = {other for other in links[square] if index_of.get(other, index) > index}
            for other in sorted(later - bit_of.keys()):
                taken = sum(bit_of.values())
                bit_of[other] = ~taken & (taken + 1)  # The lowest bit that is free.
            self.reaches.append(sum(bit_of[other] for other in later))
            self.bits.append(bit_of.pop(square, 0))

    @property
    def fit_the_kernel(self) -> bool:
        return len(self.squares) <= _MOST_NODES and max(self.bits).bit_length() <= _MOST_BITS


class _GroupingReader(Reader):
    """Facts about connected groups, which have too many states for Python, by a machine in the kernel."""

    def __init__(self, groups: Sequence[Group], nodes: _Nodes, machine: Grouping) -> None:
        super().__init__(groups)
        self._nodes, self._machine = nodes, machine

    def _moves(self, is_used: "array[int]", options: int, budget: limits.Budget) -> Moves:
        budget.spend(self.states)
        return Moves(*self._machine.read_turn(is_used, *self._nodes.turns[self.turn]))


def readers_for(order: dict[Group, list[Fact]], known: Known) -> list[Reader]:
    """Machines that between them accept just the layouts that fit. `order` gives each group with its facts."""
    groups_of: dict[Fact, list[Group]] = {}
    for group, facts in order.items():
        for fact in facts:
            groups_of.setdefault(fact, []).append(group)
    readers: list[Reader] = []
    for alike in _alike_sizes(groups_of):
        groups = [group for group, facts in order.items() if any(fact in facts for fact in alike)]
        if reader := _sizes_reader(alike, groups, known):
            readers.append(reader)
            groups_of = {fact: its_groups for fact, its_groups in groups_of.items() if fact not in alike}
    for fact, groups in groups_of.items():
        in_kernel = _connection_reader(fact, groups, known) if isinstance(fact, Connect) else None
        readers.append(in_kernel or _MachineReader(fact, groups, known))
    return readers


def _connection_reader(fact: Connect, groups: list[Group], known: Known) -> Reader | None:
    """The kernel's machine for a rule of connection; None if the board is too wide for it."""
    members = [square for square in fact.scope if known.get(square) == fact.member]
    nodes = _Nodes([square for (square,) in groups], members, fact.links)
    if not nodes.fit_the_kernel:
        return None
    on_edge = array("q", [square in (fact.edge or ()) for square in nodes.squares])
    bits, reaches = array("q", nodes.bits), array("q", nodes.reaches)
    machine = Connection(fact.member, bits, reaches, on_edge, fact.edge is not None, fact.loops)
    return _GroupingReader(groups, nodes, machine)


def _alike_sizes(facts: Collection[Fact]) -> list[list[GroupSize]]:
    """The facts about the sizes of groups that always apply, with those together that are about the same groups."""
    alike: dict[tuple[int, bool], list[GroupSize]] = {}
    for fact in facts:
        if isinstance(fact, GroupSize) and fact.trigger is None and fact.totals:
            alike.setdefault((id(fact.links), fact.member), []).append(fact)
    return list(alike.values())


def _sizes_reader(facts: list[GroupSize], groups: list[Group], known: Known) -> Reader | None:
    """One machine of the kernel for all these facts; None if they are too many, or the board is too wide for it."""
    member, links = facts[0].member, facts[0].links
    members = {square for fact in facts for square in fact.scope if known.get(square) == member}
    nodes = _Nodes([square for (square,) in groups], members, links)
    if len(facts) > _MOST_SIZE_FACTS or not nodes.fit_the_kernel:
        return None
    seeded = [sum(1 << index for index, fact in enumerate(facts) if square in fact.seeds) for square in nodes.squares]
    is_known = [square in members for square in nodes.squares]
    bits, reaches = array("q", nodes.bits), array("q", nodes.reaches)
    machine = GroupSizes(member, bits, reaches, seeded, is_known, [fact.totals for fact in facts])
    return _GroupingReader(groups, nodes, machine)
