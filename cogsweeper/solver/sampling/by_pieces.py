"""Odds on a board whose one rule is that mines come in pieces, by a chain that moves whole pieces."""

import math
from collections.abc import Sequence

import numpy as np

from cogsweeper import limits
from cogsweeper.facts.count import Count
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.speed import affordable
from cogsweeper.progress import progress
from cogsweeper.solver.sampling.error_bounds import CHAINS, GOOD_ERROR, distrust, error_bound, far_apart, pooled
from cogsweeper.solver.sampling.piece_board import PieceBoard

_ROUNDS = 10
_GOOD_ENOUGH = 0.9 * GOOD_ERROR
"""Stopping at the first good error favours lucky ones, so a better one is asked for."""


def lone_tile(problem: Problem, part: Part) -> Tile | None:
    """The rule of pieces, if nothing else binds these squares but the total and clues that are sums."""
    tile = next((fact for fact in part.facts if isinstance(fact, Tile)), None)
    if tile is None or problem.total is None or not tile.pieces or len(tile.pieces[0]) < 2:
        return None
    others = [fact for fact in part.facts if fact.origin.rule is not tile.origin.rule]
    are_sums = all(isinstance(fact, Count) and fact.trigger is None and not fact.origin.rule for fact in others)
    return tile if are_sums and len(part.squares) == len(problem.unknown) else None


def odds_by_pieces(
    problem: Problem, part: Part, tile: Tile, witnesses: Sequence[frozenset[int]]
) -> tuple[dict[int, float], float]:
    """Each square's chance, and the error. The chains go on until that is small, or the work is spent."""
    board, size = PieceBoard(problem, part, tile), len(part.squares)
    starts = np.array([[square in mines for square in part.squares] for mines in witnesses])
    ends = [board.pieces_of(witnesses[index]) for index in far_apart(starts)]
    share = affordable(limits.PIECE_WORK) // (_ROUNDS * CHAINS)
    with_mine, looks = np.zeros((CHAINS, size)), np.zeros((CHAINS, size))
    deviations, error = np.ones(size), 1.0
    patches = board.patches_for(deviations)
    ends = [board.warmed_up(laid, share, patches) for laid in ends]
    with progress("Estimating the odds", _ROUNDS - 1) as advance:
        for turn in range(1, _ROUNDS):
            for index, laid in enumerate(ends):
                board.chain.load(laid)
                board.chain.run(share, patches, False)
                seen, times = board.chain.tallies()
                with_mine[index] += seen[:size]
                looks[index] += times
                ends[index] = board.chain.laid()
            deviations = pooled(with_mine, looks)[1] * distrust(with_mine, looks)
            error = 1.0 if board.tiling.given_up else error_bound(deviations)
            if board.tiling.given_up or (turn > 1 and error <= _GOOD_ENOUGH):
                break
            patches = board.patches_for(deviations**2)
            advance()
    chances = pooled(with_mine, looks)[0]
    return dict(zip(part.squares, chances.tolist(), strict=True)), math.ceil(error * 1000) / 1000
