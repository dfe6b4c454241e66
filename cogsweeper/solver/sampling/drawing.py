"""Drawing one of the layouts that fit, each as likely as any other: the distribution that the odds assume."""

import random
from contextlib import suppress
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.progress import progress
from cogsweeper.solver.counting.exact import Tally, diagrams_of
from cogsweeper.solver.sampling.odd_totals import rule_against_odd_total
from cogsweeper.solver.survey import solve

if TYPE_CHECKING:
    from cogsweeper.solver.sampling.sampler import Sampler

_AIM = 120
_FEWEST_MOMENTS = 100


def draw_layout(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """All the mines of a random layout with the problem's total; None if there is none.

    Raises OverBudgetError if no layout is found and none is ruled out.
    """
    with suppress(OverBudgetError):
        return draw_counted(problem, rng)
    known = propagated(problem.facts, problem.known)
    if known is None or _is_ruled_out(problem := problem.knowing(known)):
        return None
    with progress("Dealing"):
        return draw_by_chain(problem, rng)


def draw_counted(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """The same, exactly; it raises OverBudgetError unless the layouts are quickly counted."""
    known = propagated(problem.facts, problem.known)
    if known is None:
        return None
    problem = problem.knowing(known)
    tally = Tally(problem, diagrams_of(problem, limits.COUNT_STATES_QUICK))
    return tally.draw(rng) if tally.is_possible else None


def can_draw(problem: Problem) -> bool | None:
    """Whether there is a layout with the total; None if a short search neither finds one nor rules it out."""
    with suppress(OverBudgetError):
        known = propagated(problem.facts, problem.known)
        if known is None or _is_ruled_out(problem := problem.knowing(known)):
            return False
        with suppress(OverBudgetError):
            return Tally(problem, diagrams_of(problem, limits.COUNT_STATES_QUICK)).is_possible
        sampler = _started(problem, random.Random(0))
        if sampler is None:
            return False
        return sampler.steer(_work(sampler) // 3) or solve(problem, limits.Budget(limits.SHRINKING_WORK)) is not None
    return None


def _is_ruled_out(problem: Problem) -> bool:
    return overdrawn(problem) is not None or rule_against_odd_total(problem) is not None


def _started(problem: Problem, rng: random.Random) -> "Sampler | None":
    """A chain at a layout that fits all but the total. The solver is slow to meet a total, and a chain is quick."""
    from cogsweeper.solver.sampling.sampler import Sampler, counted_squares, merged
    from cogsweeper.solver.sat.backbone import LayoutFinder

    assert problem.mines_left is not None
    part = merged(split(problem.facts, problem.known))
    if len(part.squares) > limits.SAMPLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    start: frozenset[int] | None = frozenset(square for square, mine in problem.known.items() if mine)
    if not all(fact.holds(start or ()) for fact in problem.facts):
        start = LayoutFinder(problem, use_total=False).first()
    if start is None:
        return None
    counted = counted_squares(problem, part, [], problem.mines_left * len(part.squares) / len(problem.unknown))
    sampler = Sampler(problem, part, counted, rng, _AIM, {})
    sampler.load(start)
    return sampler


def _work(sampler: "Sampler") -> int:
    from cogsweeper.kernels.speed import affordable

    return affordable(min(limits.DEAL_WORK + len(sampler.squares) * limits.DEAL_WORK_A_SQUARE, limits.DEAL_WORK_MOST))


def draw_by_chain(problem: Problem, rng: random.Random, work: int | None = None) -> frozenset[int] | None:
    """As `draw_layout` for a propagated problem, by the layout that a long chain reaches."""
    assert problem.mines_left is not None
    sampler = _started(problem, rng)
    if sampler is None:
        return None
    work = work or _work(sampler)
    if not sampler.steer(2 * work):
        if (start := solve(problem)) is None:
            return None
        sampler.load(start)
    sampler.warm_up(work // 4)
    moves = sampler.run(work // 4)
    # Stopping the first time that the total is right would favour layouts that are easy to come back to.
    # Watched only while it is right, the chain is fair; so stop after a set number of such moments.
    moments = max(int(sampler.tallies().by_mines.sum()), _FEWEST_MOMENTS)
    for _ in range(20 * (moves + moments)):
        sampler.move(rng)
        moments -= rng.random() < sampler.worth
        if not moments:
            mines = sampler.layout()
            free = rng.sample(sampler.counted.free, problem.mines_left - len(mines))
            return sampler.known_mines.union(mines, free)
    raise OverBudgetError("the chain does not come back to the total")
