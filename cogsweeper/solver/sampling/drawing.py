"""Drawing one of the layouts that fit, each as likely as any other: the distribution that the odds assume."""

import random
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.solver.counting.exact import Tally, diagrams_of
from cogsweeper.solver.survey import solve

_AIM = 120
_FEWEST_MOMENTS = 100


def draw_layout(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """All the mines of a random layout with the problem's total; None if there is none.

    Raises OverBudgetError if no layout is found and none is ruled out.
    """
    known = propagated(problem.facts, problem.known)
    if known is None:
        return None
    problem = problem.knowing(known)
    with suppress(OverBudgetError):
        tally = Tally(problem, diagrams_of(problem, limits.COUNT_STATES_QUICK))
        return tally.draw(rng) if tally.is_possible else None
    try:
        return draw_by_chain(problem, rng)
    except OverBudgetError:
        raise OverBudgetError(
            f"no layout of {problem.total} mines under {' with '.join(problem.position.rules.names)} was found "
            "within the work allowed; try another number of mines, or a smaller board"
        ) from None


def draw_by_chain(problem: Problem, rng: random.Random, work: int | None = None) -> frozenset[int] | None:
    """The same for a propagated problem, as the layout that a long chain reaches."""
    from cogsweeper.solver.sampling.sampler import Sampler, affordable, counted_squares, merged
    from cogsweeper.solver.sat.backbone import LayoutFinder

    assert problem.mines_left is not None
    part = merged(split(problem.facts, problem.known))
    if len(part.squares) > limits.SAMPLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    # The solver is slow to meet a total, and the chain is quick to walk to one.
    start: frozenset[int] | None = frozenset(square for square, mine in problem.known.items() if mine)
    if not all(fact.holds(start or ()) for fact in problem.facts):
        start = LayoutFinder(problem, use_total=False).first()
    if start is None:
        return None
    if work is None:
        work = affordable(min(limits.DEAL_WORK + len(part.squares) * limits.DEAL_WORK_A_SQUARE, limits.DEAL_WORK_MOST))
    counted = counted_squares(problem, part, [], problem.mines_left * len(part.squares) / len(problem.unknown))
    sampler = Sampler(problem, part, counted, rng, _AIM, {})
    sampler.load(start)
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
            return sampler.known_mines.union(mines, rng.sample(counted.free, problem.mines_left - len(mines)))
    raise OverBudgetError("the chain does not come back to the total")
