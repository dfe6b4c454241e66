"""The general solver's survey of a whole position. Outside `solver/`, ask an `Assessment`."""

from dataclasses import replace

from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.survey import Survey, survey_problem


def survey(position: Position, earlier: Survey | None = None) -> Survey:
    """Whether a layout fits the position, and which squares are certain.

    `earlier` is of a position before this one in the same game, and its certain squares need not be found again. It is
    ignored if it turns out to be of some other position.
    """
    problem = problem_of(position)
    if earlier is None or not _follows_from(problem, earlier):
        return survey_problem(problem)
    found = survey_problem(problem.knowing({**earlier.certain, **problem.known}))
    still_certain = {} if found.consistent is False else problem.newly_known(earlier.certain)
    return replace(found, problem=problem, certain=still_certain | found.certain)


def _follows_from(problem: Problem, earlier: Survey) -> bool:
    """Whether the problem's position shows all that the earlier one did, so that what was certain then still is."""
    now, then = problem.position, earlier.problem.position
    if now.geometry is not then.geometry or now.rules is not then.rules or now.total != then.total:
        return False
    return (
        then.clues.items() <= now.clues.items()
        and earlier.problem.known.items() <= problem.known.items()
        and all(problem.known.get(square, mine) == mine for square, mine in earlier.certain.items())
    )
