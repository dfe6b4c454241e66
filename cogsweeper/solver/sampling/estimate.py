"""Odds for a position too wide to count: count the parts that can be counted, and sample the rest."""

import math
from collections.abc import Sequence

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Part, Problem, merged, split
from cogsweeper.solver.counting.diagram import Diagram
from cogsweeper.solver.counting.exact import QUICK_STATES, STATES_A_SQUARE, Chances
from cogsweeper.solver.effort import affordable
from cogsweeper.solver.sampling.by_blocks import HUGE_PART, LARGE_PART, estimate_by_blocks
from cogsweeper.solver.sampling.by_particles import estimate_by_particles
from cogsweeper.solver.sampling.by_pieces import estimate_by_pieces, lone_rule_of_pieces
from cogsweeper.solver.sampling.error_bounds import GOOD_ERROR

_SAMPLE_WORK_A_SQUARE = 500_000
"""The further work that a large board gets for each further square that is sampled."""
_EXPERT_SQUARES = 480
_THOROUGH_WORK_FACTOR = 3
_POOR_ERROR = 2 * GOOD_ERROR  # Above this, the other kind of chain is tried too.
_HARD_PARTS_TRIED = 10  # Counting stops once it has spent as much as so many parts may spend.


def estimate_odds(
    problem: Problem, witnesses: Sequence[frozenset[int]], thorough: bool, states: int = QUICK_STATES
) -> Chances:
    """Each unknown square's chance of a mine, with a 95% bound on the error. The same input gives the same estimate.

    The problem must have no certain square left. `witnesses` are layouts that fit, the more varied the better. A part
    is counted exactly if that takes at most about so many `states`. A `thorough` estimate is given more work.
    """
    if not all(map(is_counted, problem.unknown)):
        return estimate_by_particles(problem, limits.PARTICLE_WORK)
    diagrams, wide_parts = _count_narrow_parts(problem, states)
    part = merged(wide_parts)
    size = len(part.squares)
    work = work_for(size)
    if thorough:
        work *= _THOROUGH_WORK_FACTOR

    def by_blocks() -> Chances:
        """The estimate from chains that refill blocks of squares."""
        return estimate_by_blocks(problem, part, diagrams, witnesses, min(work, limits.SAMPLE_WORK_MOST), {}).chances

    tile = lone_rule_of_pieces(problem, part)
    if tile is None or size >= HUGE_PART:
        return by_blocks()

    def by_pieces() -> Chances:
        """The estimate from chains that move whole pieces."""
        return estimate_by_pieces(problem, part, tile, witnesses)

    # Pieces jam on a crowded board, and blocks are slow on an open one, so each method backs the other up.
    if size >= LARGE_PART:
        preferred, fallback = by_pieces, by_blocks
    else:
        preferred, fallback = by_blocks, by_pieces
    first = preferred()
    # At brief effort less work is done, so larger errors are to be expected.
    poor_error = _POOR_ERROR * math.sqrt(work / affordable(work))
    if _error_of(first) <= poor_error:
        return first
    return min(first, fallback(), key=_error_of)


def work_for(squares: int) -> int:
    """The work allowed for sampling so many squares. It is the same up to an expert board's size, and then grows."""
    extra_squares = max(squares - _EXPERT_SQUARES, 0)
    return min(limits.SAMPLE_WORK + extra_squares * _SAMPLE_WORK_A_SQUARE, limits.SAMPLE_WORK_MOST)


def _error_of(chances: Chances) -> float:
    """The bound on the error of these odds, which is 0 if they are exact."""
    return chances.error or 0.0


def _count_narrow_parts(problem: Problem, states: int) -> tuple[list[Diagram], list[Part]]:
    """The diagrams of the parts that can be counted in about so many states each, and the parts that cannot."""
    parts = sorted(split(problem.facts, problem.known), key=lambda part: len(part.squares))
    if states == 0 or len(parts) == 1:
        states_left = 0  # A lone part has already proved too wide to count.
    else:
        states_left = _HARD_PARTS_TRIED * states + STATES_A_SQUARE * len(problem.unknown)
    diagrams = []
    wide_parts = []
    for part in parts:
        allowance = min(states + STATES_A_SQUARE * len(part.squares), states_left)
        budget = limits.Budget(allowance)
        try:
            diagram = Diagram(part, problem.known, problem.position.geometry, budget, problem.mines_left)
            if diagram.by_mines:  # This is worked out when it is first read, and may be over budget too.
                diagrams.append(diagram)
        except OverBudgetError:
            wide_parts.append(part)
        states_left -= allowance - max(budget.left, 0)
    return diagrams, wide_parts
