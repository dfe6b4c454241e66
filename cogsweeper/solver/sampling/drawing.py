"""Drawing one of the layouts that fit, each as likely as any other: the distribution that the odds assume."""

import random
from contextlib import suppress
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated
from cogsweeper.progress import progress
from cogsweeper.solver.counting.exact import QUICK_STATES, Tally, diagrams_of
from cogsweeper.solver.effort import affordable
from cogsweeper.solver.sampling.crossed_lines import rule_against_the_shape
from cogsweeper.solver.sampling.odd_totals import rule_against_odd_total
from cogsweeper.solver.sampling.with_unknowns import draw_in_stages
from cogsweeper.solver.survey import solve

if TYPE_CHECKING:
    from cogsweeper.solver.sampling.sampler import Sampler

DEAL_WORK_A_SQUARE = 100_000
"""The work that a deal gets for each square, beyond `limits.DEAL_WORK`."""
_BLOCK_STATES = 120
# The work for each stage, as a multiple of the work for one deal.
_WORK_TO_REACH_TOTAL = 2
_LAST_SEARCH_WORK = 200_000  # for the solver, when a short walk has not met the total
_TRIAL_WORK_DIVISOR = 3  # For reaching the total when the question is only whether that can be done.
_BURN_IN_DIVISOR = 4
_FEWEST_VISITS = 100  # To layouts with the right total, before one is taken.
_MOVES_ALLOWED_FACTOR = 20  # Times the moves that those visits should take.


def draw_layout(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """All the mines of a random layout with the problem's total, and its true options; None if there is none.

    Raises OverBudgetError if no layout is found and none is ruled out.
    """
    if rule_against_the_shape(problem):
        return None
    with suppress(OverBudgetError):
        return draw_counted(problem, rng)
    reduced = _after_propagation(problem)
    if reduced is None or _is_total_ruled_out(reduced):
        return None
    with progress("Dealing"):
        if _has_options(reduced):
            return draw_in_stages(reduced, rng, draw_layout)
        return draw_by_chain(reduced, rng)


def draw_counted(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """All the mines of a layout drawn exactly uniformly, by counting them all; None if there is none.

    Raises OverBudgetError unless the count is quick.
    """
    reduced = _after_propagation(problem)
    if reduced is None:
        return None
    tally = Tally(reduced, diagrams_of(reduced, QUICK_STATES))
    return tally.draw(rng) if tally.is_possible else None


def draw_by_chain(problem: Problem, rng: random.Random, work: int | None = None) -> frozenset[int] | None:
    """All the mines of the layout that a long Markov chain reaches; None if no layout fits.

    The problem must be propagated and have a total. Raises OverBudgetError if the work runs out.
    """
    assert problem.mines_left is not None
    sampler = _sampler_at_some_layout(problem, rng)
    if sampler is None:
        return None
    work = work or _work_for_a_deal(sampler)
    if not sampler.drive_to_total(_WORK_TO_REACH_TOTAL * work):
        start = solve(problem)
        if start is None:
            return None
        sampler.load(start)
    sampler.burn_in(work // _BURN_IN_DIVISOR)
    moves = sampler.run(work // _BURN_IN_DIVISOR)

    # Stopping the first time that the total is right would favour layouts that are easy to come back to.
    # The chain's visits to the right total are unbiased, so it stops after a number of them that is set in advance.
    visits_left = max(int(sampler.take_samples().by_mines.sum()), _FEWEST_VISITS)
    for _ in range(_MOVES_ALLOWED_FACTOR * (moves + visits_left)):
        sampler.move(rng)
        if rng.random() < sampler.importance:
            visits_left -= 1
        if visits_left == 0:
            sampled_mines = sampler.layout()
            interior_mines = rng.sample(sampler.unsampled.interior, problem.mines_left - len(sampled_mines))
            return sampler.known_mines.union(sampled_mines, interior_mines)
    raise OverBudgetError("the chain does not come back to the total")


def can_draw(problem: Problem) -> bool | None:
    """Whether there is a layout with the total; None if a short search neither finds one nor rules it out."""
    try:
        return _has_a_layout(problem)
    except OverBudgetError:
        return None


def _has_a_layout(problem: Problem) -> bool:
    """Whether a layout fits, by a quick count, a short chain or a short SAT search. May raise OverBudgetError."""
    reduced = None if rule_against_the_shape(problem) else _after_propagation(problem)
    if reduced is None or _is_total_ruled_out(reduced):
        return False
    with suppress(OverBudgetError):
        return Tally(reduced, diagrams_of(reduced, QUICK_STATES)).is_possible
    if _has_options(reduced):
        return draw_in_stages(reduced, random.Random(0), draw_layout) is not None
    sampler = _sampler_at_some_layout(reduced, random.Random(0))
    if sampler is None:
        return False
    if sampler.drive_to_total(_work_for_a_deal(sampler) // _TRIAL_WORK_DIVISOR):
        return True
    return solve(reduced, limits.Budget(_LAST_SEARCH_WORK)) is not None


def _has_options(problem: Problem) -> bool:
    """Whether any option is open, or any fact turns on one. No chain can take such a problem."""
    return any(map(is_option, problem.unknown)) or any(fact.has_options for fact in problem.facts)


def _after_propagation(problem: Problem) -> Problem | None:
    """The problem with all that single facts force taken as known; None if one of them fails."""
    known = propagated(problem.facts, problem.known)
    return None if known is None else problem.knowing(known)


def _is_total_ruled_out(problem: Problem) -> bool:
    """Whether a quick argument shows that the total is impossible: by adding up facts, or because it is odd."""
    return overdrawn(problem) is not None or rule_against_odd_total(problem) is not None


def _sampler_at_some_layout(problem: Problem, rng: random.Random) -> "Sampler | None":
    """A chain at a layout that fits all but the total; None if there is no such layout.

    The total is left to the chain, which meets it far sooner than the SAT solver would.
    """
    from cogsweeper.solver.sampling.sampler import part_in_facts, sampler_of_all
    from cogsweeper.solver.sat.backbone import LayoutFinder

    part = part_in_facts(problem)
    if len(part.squares) > limits.SAMPLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    start: frozenset[int] | None
    if all(fact.holds(problem.known_mines) for fact in problem.facts):
        start = problem.known_mines
    else:
        start = LayoutFinder(problem, use_total=False).first()
    if start is None:
        return None
    sampler = sampler_of_all(problem, part, rng, _BLOCK_STATES)
    sampler.load(start)
    return sampler


def _work_for_a_deal(sampler: "Sampler") -> int:
    """The work that this sampler may spend on one deal, which grows with its number of squares."""
    work = limits.DEAL_WORK + len(sampler.squares) * DEAL_WORK_A_SQUARE
    return affordable(min(work, limits.DEAL_WORK_MOST))
