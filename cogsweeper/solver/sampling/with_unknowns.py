"""Drawing a layout together with the values of a variant's unknowns, where the pairs are too many to count.

No chain can take options, so these draws are random but not exactly uniform.
"""

import math
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse

from cogsweeper.board.geometry.unknowns import is_counted, is_option, mines_among
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Problem, propagated
from cogsweeper.solver.counting.diagram import weighted_choice
from cogsweeper.solver.counting.exact import QUICK_STATES, Tally, diagrams_of

_LAYOUTS_TRIED = 12

Draw = Callable[[Problem, random.Random], frozenset[int] | None]


def draw_in_stages(problem: Problem, rng: random.Random, draw_mines: Draw) -> frozenset[int] | None:
    """The mines and true options of a random layout that fits; None if there is none. May raise OverBudgetError.

    The problem must be propagated and have a total. `draw_mines` draws a layout that heeds no fact about unknowns,
    and the values are then drawn to suit it. If several layouts suit no values, all is chosen square by square.
    """
    squares = list(filterfalse(is_option, problem.unknown))
    plain_facts = [fact for fact in problem.facts if not fact.has_options]
    has_extra_mines = mines_among(problem.unknown) > len(squares)
    for _ in range(_LAYOUTS_TRIED):
        assert problem.total is not None
        extra = _drawn_extra_mines(problem, len(squares), rng) if has_extra_mines else 0
        mines = draw_mines(replace(problem, facts=plain_facts, unknown=squares, total=problem.total - extra), rng)
        if mines is None and not has_extra_mines:
            return None
        if mines is not None:
            laid = problem.knowing({**problem.known, **{square: square in mines for square in squares}})
            if (whole := draw_values(laid, rng)) is not None:
                return whole
    return _draw_one_by_one(problem, rng)


def draw_values(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """The mines and true options of a problem whose squares are all known, with its open options drawn at random.

    None if no values fit. The draw is uniform where the values can be counted. May raise OverBudgetError.
    """
    known = propagated(problem.facts, problem.known)
    if known is None:
        return None
    reduced = problem.knowing(known)
    with suppress(OverBudgetError):
        tally = Tally(reduced, diagrams_of(reduced, QUICK_STATES))
        if not tally.is_possible:
            return None
        return tally.witness() if reduced.total is None else tally.draw(rng)
    return _draw_one_by_one(reduced, rng)


def _drawn_extra_mines(problem: Problem, squares: int, rng: random.Random) -> int:
    """How many of the mines left are further ones on a mined square: as likely as if no other fact held."""
    left = problem.mines_left or 0
    room_a_square = problem.position.rules.mines_a_square - 1
    mined_already = sum(not is_option(square) for square in problem.known_mines)
    ways = {}
    for extra in range(left + 1):
        mined = left - extra
        ways[extra] = math.comb(squares, mined) * math.comb(room_a_square * (mined + mined_already), extra)
    return weighted_choice(ways, rng) if any(ways.values()) else 0


def _draw_one_by_one(problem: Problem, rng: random.Random) -> frozenset[int] | None:
    """A layout in which each square and option, in a random order, is set by a toss wherever either way still fits.

    The problem must be propagated. None if no layout fits. Raises OverBudgetError if not even one is found.
    """
    from cogsweeper.solver.sat.backbone import LayoutFinder

    finder = LayoutFinder(problem, use_total=True)
    finder.rng = rng
    true = finder.first()
    if true is None:
        return None
    density = (problem.mines_left or 0) / max(mines_among(problem.unknown), 1)
    settled: dict[int, bool] = {}
    with suppress(OverBudgetError):  # The last layout that was found fits all the same.
        for square in rng.sample(finder.tied, len(finder.tied)):
            wanted = rng.random() < (density if is_counted(square) else 0.5)
            if wanted != (square in true):
                other = finder.find({**settled, square: wanted}, {})
                true = true if other is None else other
            settled[square] = square in true
    untied_options = sorted(set(filterfalse(is_counted, problem.unknown)).difference(finder.tied))
    return finder.whole(true).union(option for option in untied_options if rng.getrandbits(1))
