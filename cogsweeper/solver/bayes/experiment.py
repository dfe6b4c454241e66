"""The paper's experiment: how the total table size grows as safe squares are probed at random."""

import random
from collections.abc import Callable
from statistics import fmean
from typing import Literal

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.solver.bayes.inference import junction_tree
from cogsweeper.solver.bayes.methods import METHODS, Method
from cogsweeper.solver.bayes.network import BayesNetwork, network_of
from cogsweeper.trace.result import Result

BOARDS = ((10, 15), (20, 60))
"""Side and mines. The paper does not say how many mines it used."""
_POINTS = 17


class Curves(Result):
    side: int
    mines: int
    probes: list[int]
    sizes: dict[Method, list[float]]
    """The mean total table size after each number of probes, without the node for the total."""


class Experiment(Result):
    format: Literal[1] = 1
    games: int
    seed: int
    boards: list[Curves]


def run_experiment(games: int, seed: int, game_done: Callable[[], object] = lambda: None) -> Experiment:
    """The mean table sizes of each method over so many random games of each size. `game_done` is called after each."""
    return Experiment(games=games, seed=seed, boards=[curves(*board, games, seed, game_done) for board in BOARDS])


def curves(side: int, mines: int, games: int, seed: int, game_done: Callable[[], object] = lambda: None) -> Curves:
    """For one size of board, each method's mean total table size at each point of so many random games."""
    sizes: dict[Method, list[list[int]]] = {method: [] for method in METHODS}
    for game in range(games):
        networks = game_networks(side, mines, seed, game)
        for method in METHODS:
            sizes[method].append([junction_tree(network, method).total_table_size for network in networks])
        game_done()
    means = {method: list(map(fmean, zip(*sizes[method], strict=True))) for method in METHODS}
    return Curves(side=side, mines=mines, probes=_probes(side, mines), sizes=means)


def game_networks(side: int, total: int, seed: int, game: int) -> list[BayesNetwork]:
    """The network at each point of one game. As in the paper, no probe hits a mine and none floods."""
    grid = make_grid(side, side)
    squares = random.Random(f"{seed} {side} {game}").sample(grid.squares, grid.size)
    mines = set(squares[:total])
    numbers = [(square, len(mines.intersection(grid.neighbours(square)))) for square in squares[total:]]
    start = Position.untouched(grid, total)
    return [network_of(problem_of(start.showing(dict(numbers[:count])))) for count in _probes(side, total)]


def _probes(side: int, mines: int) -> list[int]:
    """The numbers of probes at which a game is measured, evenly spaced from none to all the safe squares."""
    return sorted({(side * side - mines) * point // _POINTS for point in range(_POINTS + 1)})
