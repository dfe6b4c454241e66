"""A few squares of a layout, to be filled again while the rest stands still."""

from collections.abc import Mapping
from dataclasses import replace

from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem


def within(problem: Problem, facts_at: Mapping[int, list[Fact]], window: list[int], mines: frozenset[int]) -> Problem:
    """The problem of filling just the window, with as many mines as it has now if there is a total."""
    facts = list(dict.fromkeys(fact for square in window for fact in facts_at.get(square, ())))
    held = {square: square in mines for fact in facts for square in fact.scope if square not in window}
    total = None if problem.total is None else mines_among(mines.intersection([*held, *window]))
    return replace(problem, known=held, facts=facts, unknown=window, total=total)
