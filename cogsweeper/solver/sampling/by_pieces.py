"""Odds on a board whose one rule is that mines come in pieces, by chains that move whole pieces."""

from collections.abc import Sequence

import numpy as np

from cogsweeper import limits
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.facts.tile import Tile
from cogsweeper.progress import progress
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.effort import affordable
from cogsweeper.solver.sampling.error_bounds import (
    CHAINS,
    GOOD_ERROR,
    NO_BOUND,
    dispersed_starts,
    error_bound,
    inflated_errors,
    kept_uncertain,
    pooled_chances,
    rounded_up,
)
from cogsweeper.solver.sampling.piece_board import PieceBoard

_SAMPLING_ROUNDS = 9  # Burn-in takes as much work as one more.
_FEWEST_ROUNDS = 2
_GOOD_ENOUGH = 0.9 * GOOD_ERROR
"""Stopping at the first good error favours lucky ones, so a better one is asked for."""


def lone_rule_of_pieces(problem: Problem, part: Part) -> Tile | None:
    """The fact that mines come in pieces, if chains that move pieces can sample this problem; otherwise None.

    They can when the part is all the unknown squares, and nothing else binds it but a total and clues that are sums.
    """
    if problem.total is None or len(part.squares) != len(problem.unknown):
        return None
    tile = next((fact for fact in part.facts if isinstance(fact, Tile)), None)
    if tile is None or not tile.pieces or len(tile.pieces[0]) < 2:
        return None
    others = [fact for fact in part.facts if fact.origin.rule is not tile.origin.rule]
    return tile if all(map(_is_sum_from_clue, others)) else None


def _is_sum_from_clue(fact: Fact) -> bool:
    """Whether the fact comes from a clue and not a rule, and always constrains a sum of mines."""
    return isinstance(fact, Count) and fact.trigger is None and not fact.origin.rule


def estimate_by_pieces(problem: Problem, part: Part, tile: Tile, witnesses: Sequence[frozenset[int]]) -> Chances:
    """Each square's chance of a mine, with a 95% bound on the error, by chains that start from the `witnesses`.

    The chains are run in rounds until the error is small or the work is spent.
    """
    board = PieceBoard(problem, part, tile)
    size = len(part.squares)
    work = affordable(limits.PIECE_WORK) // ((_SAMPLING_ROUNDS + 1) * CHAINS)
    witness_rows = np.array([[square in mines for square in part.squares] for mines in witnesses])
    starts = [board.pieces_of(witnesses[row]) for row in dispersed_starts(witness_rows)]
    patches = board.patches_for(need=np.ones(size))
    layouts = [board.after_burn_in(pieces, work, patches) for pieces in starts]

    with_mine = np.zeros((CHAINS, size))
    observed = np.zeros((CHAINS, size))
    error = NO_BOUND
    with progress("Estimating the odds", _SAMPLING_ROUNDS) as advance:
        for rounds_done in range(1, _SAMPLING_ROUNDS + 1):
            for chain in range(CHAINS):
                board.chain.load(layouts[chain])
                board.chain.run(work, patches, False)
                times_with_mine, times_observed = board.chain.tallies()
                with_mine[chain] += times_with_mine[:size]
                observed[chain] += times_observed
                layouts[chain] = board.chain.laid()
            if board.tiling.given_up:
                error = NO_BOUND
                break
            errors = inflated_errors(with_mine, observed)
            error = error_bound(errors)
            if rounds_done >= _FEWEST_ROUNDS and error <= _GOOD_ENOUGH:
                break
            patches = board.patches_for(need=errors**2)
            advance()
    odds = dict(zip(part.squares, pooled_chances(with_mine, observed).tolist(), strict=True))
    return Chances(kept_uncertain(odds), rounded_up(error))
