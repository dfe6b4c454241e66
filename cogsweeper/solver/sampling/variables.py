"""What a particle decides in one step, and the orders in which it may take those steps."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cogsweeper.board.geometry.unknowns import Unknown, is_counted, is_option, mines_among
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.counting.exact import short_of_certain
from cogsweeper.solver.counting.machines import Group
from cogsweeper.solver.counting.ordering import swept_groups
from cogsweeper.solver.sampling.unsampled import Reals

Integers = NDArray[np.intp]


@dataclass(eq=False)
class Variable:
    """A group of like squares, or the options of one unknown, with the choices that there are for them."""

    groups: dict[Group, list[Fact]]
    """Each with the facts that it is in."""
    fillings: Integers
    """A row for each choice, with its mines in each group."""
    ways: Reals
    """The weight of the layouts that each choice stands for."""

    @property
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys(fact for facts in self.groups.values() for fact in facts))

    @property
    def is_of_squares(self) -> bool:
        return not any(is_option(group[0]) for group in self.groups)

    @property
    def mines(self) -> Integers:
        """What each choice adds to the total."""
        return self.fillings @ np.array([is_counted(group[0]) for group in self.groups], dtype=np.intp)


def variables_of(problem: Problem) -> list[Variable]:
    """The variables of a propagated problem that has unknowns. Those of squares come in a sweep along the board."""
    unknowns = problem.position.geometry.unknowns
    assert unknowns is not None
    variables = []
    with_values: dict[Unknown, dict[Group, list[Fact]]] = {}
    mine_odds = _mine_odds(problem)
    for group, facts in swept_groups(problem).items():
        unknown = unknowns.options[group[0]].unknown if is_option(group[0]) else None
        if unknown is None or unknown.is_truth:
            variables.append(_mines_in(group, facts, mine_odds if is_counted(group[0]) else 1.0))
        else:
            with_values.setdefault(unknown, {})[group] = facts
    return variables + list(map(_one_of, with_values.values()))


def _mine_odds(problem: Problem) -> float:
    """The weight of a mine. With a total any will do, and one that suits it keeps weights within floating point."""
    density = short_of_certain(problem.position.density or 0.5)
    if problem.mines_left is not None:
        density = (problem.mines_left + 1) / (mines_among(problem.unknown) + 2)
    return density / (1 - density)


def _mines_in(group: Group, facts: list[Fact], mine_odds: float) -> Variable:
    """The variable for how many mines a group holds."""
    amounts = range(len(group) + 1)
    log_ways = np.array([math.log(math.comb(len(group), mines)) + mines * math.log(mine_odds) for mines in amounts])
    return Variable({group: facts}, np.array(amounts)[:, None], np.exp(log_ways - log_ways.max()))


def _one_of(options: dict[Group, list[Fact]]) -> Variable:
    """The variable for which of an unknown's options is true. Its last choice is that none is."""
    choices = len(options) + 1
    return Variable(options, np.eye(choices, len(options), dtype=np.intp), np.ones(choices))


def orders_of(variables: list[Variable]) -> Iterator[list[Variable]]:
    """Yields three orders of these variables, in all of which the squares keep theirs.

    An unknown comes just before the first square that it bears on, or just after the last, or before all squares.
    Loose clues favour an early choice, which then steers the squares, and a tight rule on layouts a late one.
    """
    squares = [variable for variable in variables if variable.is_of_squares]
    turns_of: dict[Fact, list[int]] = {}
    for turn, variable in enumerate(squares):
        for fact in variable.facts:
            turns_of.setdefault(fact, []).append(turn)
    unknowns = [variable for variable in variables if not variable.is_of_squares]
    bears_on = {each: [turn for fact in each.facts for turn in turns_of.get(fact, ())] for each in unknowns}

    own_turns: dict[Variable, float] = {variable: turn for turn, variable in enumerate(squares)}
    before = {each: min(turns, default=len(squares)) - 0.5 for each, turns in bears_on.items()}
    after = {each: max(turns, default=len(squares)) + 0.5 for each, turns in bears_on.items()}
    for placed in (before, after):
        yield sorted(variables, key=(own_turns | placed).__getitem__)
    yield unknowns + squares
