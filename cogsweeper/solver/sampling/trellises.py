"""Facts as trellises, with a look-ahead from belief propagation, for a sampler that decides one variable at a time.

A fact's *trellis* has a table for each of its variables, which gives the next state of the fact's machine for each
state and each choice.
"""

from array import array
from collections.abc import Sequence
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from cogsweeper import limits
from cogsweeper.kernels.sweeping.layer import Layer
from cogsweeper.solver.counting.readers import NOWHERE, Reader
from cogsweeper.solver.sampling.unsampled import Reals
from cogsweeper.solver.sampling.variables import Integers, Variable

_ROUNDS = 3
_LEAST_MESSAGE = 0.1
"""Belief propagation grows too sure of itself where facts overlap, so no fact may favour a choice less than this."""


class Move(NamedTuple):
    """How a fact takes one variable: a row for each of its states, and a column for each choice."""

    targets: Integers
    """The next state, or NOWHERE if the fact must fail."""
    gains: Reals
    """The factor by which the fact then looks more likely to hold. It is 0 only if it cannot."""


def next_states(reader: Reader, variable: Variable, in_use: Integers, budget: limits.Budget) -> Integers:
    """Makes a machine read a variable, and returns its table. Rows for states that are not `in_use` lead nowhere."""
    table = np.full((reader.states, len(variable.ways)), NOWHERE)
    table[in_use] = in_use[:, None]
    for column, group in enumerate(variable.groups):
        if group not in reader.groups:
            continue
        is_used = np.zeros(reader.states, dtype=int)
        is_used[table[table != NOWHERE]] = 1
        options = len(group) + 1
        moves = reader.read(array("i", is_used.tolist()), options, budget)
        targets = np.array([*moves.targets, *[NOWHERE] * options]).reshape(-1, options)
        table = targets[table, variable.fillings[:, column]]
    return table


class Trellis:
    """All the states of one fact, variable by variable."""

    def __init__(self, tables: dict[Variable, Integers]) -> None:
        """The first table has one row. The fact holds if the last one leads to state 0."""
        self.tables = tables
        self.messages: dict[Variable, Reals] = {}
        """How much this fact favours each choice of each variable."""
        self._prospects: dict[Variable, Reals] = {}
        """For each state and choice, about how likely the fact is to hold after it."""
        self._chances: dict[Variable, Reals] = {}
        """For each state, the same before the choice is made."""

    @classmethod
    def of_reader(cls, reader: Reader, variables: Sequence[Variable], budget: limits.Budget) -> "Trellis":
        """The whole trellis of a machine that reads these variables. Raises OverBudgetError past the `budget`."""
        return cls({each: next_states(reader, each, np.arange(reader.states), budget) for each in variables})

    @classmethod
    def of_layers(cls, layers: Sequence[Layer], variables: Sequence[Variable]) -> "Trellis":
        """The trellis of several facts at once, from a sweep that has read the one group of each variable in turn."""
        tables = {}
        for variable, layer in zip(variables, layers, strict=False):  # One more layer follows the last variable.
            edges = product(range(layer.states), range(layer.options))
            tables[variable] = np.fromiter(starmap(layer.target, edges), np.intp).reshape(layer.states, layer.options)
        return cls(tables)

    @classmethod
    def of_total(cls, variables: Sequence[Variable], mines: int) -> "Trellis":
        """The trellis of the total, whose state is how many mines have been placed."""
        tables = {}
        placed = np.zeros(1, dtype=np.intp)
        for variable in variables:
            if variable.mines.any():
                after = placed[:, None] + variable.mines
                tables[variable] = np.where(after <= mines, after, NOWHERE)
                placed = np.arange(mines + 1)
        if tables:
            last = next(reversed(tables))
            tables[last] = np.where(tables[last] == mines, 0, NOWHERE)
        return cls(tables)

    def move(self, variable: Variable) -> Move:
        """How the fact takes one of its variables, by the last `pass_messages`."""
        chances = self._chances[variable]
        return Move(self.tables[variable], self._prospects[variable] / np.where(chances > 0, chances, 1.0)[:, None])

    def pass_messages(self, beliefs: dict[Variable, Reals]) -> None:
        """Takes the other facts' part of the `beliefs` as given, and brings this fact's own part up to date."""
        given = {variable: _normalised(beliefs[variable] / message) for variable, message in self.messages.items()}
        later = np.ones(1)
        for variable in reversed(self.tables):
            self._prospects[variable] = np.append(later, 0.0)[self.tables[variable]]  # NOWHERE reads the last entry.
            later = self._chances[variable] = self._prospects[variable] @ given[variable]

        reached = np.zeros(1, dtype=np.intp)
        arriving = np.ones(1)
        for variable, targets in self.tables.items():
            earlier = np.bincount(reached - NOWHERE, arriving, minlength=len(targets) + 1)[1:]
            message = np.maximum(_normalised(earlier @ self._prospects[variable]), _LEAST_MESSAGE)
            # Moving only half way keeps overlapping facts from swinging to and fro.
            self.messages[variable] = np.sqrt(message * self.messages[variable])
            beliefs[variable] = given[variable] * self.messages[variable]
            reached = targets.ravel()
            arriving = np.outer(earlier, given[variable]).ravel()


def propagate_beliefs(trellises: Sequence[Trellis], variables: Sequence[Variable]) -> None:
    """Gives each trellis its look-ahead, by loopy belief propagation among them all."""
    beliefs = {variable: variable.ways for variable in variables}
    for trellis in trellises:
        trellis.messages = {variable: np.ones(len(variable.ways)) for variable in trellis.tables}
    for _ in range(_ROUNDS):
        for trellis in trellises:
            trellis.pass_messages(beliefs)


def _normalised(weights: Reals) -> Reals:
    """Weights in the same proportions that add up to 1."""
    total: float = weights.sum()
    return weights / total
