"""A position's Bayesian network, and the experiment on the sizes of its tables."""

from typing import NamedTuple

from cogsweeper.api.positions import a_position
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.progress import progress
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.solver.bayes.experiment import BOARDS, Experiment, run_experiment
from cogsweeper.solver.bayes.export import to_bif
from cogsweeper.solver.bayes.report import NetworkReport, compare_methods

_MOST_GAMES = 10_000


class NetworkAnalysis(NamedTuple):
    report: NetworkReport
    bif: str | None
    """The network in the Bayesian Interchange Format, if that was asked for."""
    warning: str | None
    """What the odds assume, if part of the position is in doubt."""


def bayes(position: Position, *, export: bool = False) -> NetworkAnalysis:
    """The table sizes and odds of the position's Bayesian network, by each of three methods of inference.

    Raises InputError if the position can have no network, ImpossibleBoardError if no layout fits it, and
    OverBudgetError if the network is too large to build or to export.
    """
    network, report = compare_methods(a_position(position))
    bif = to_bif(network) if export else None
    warning = odds_assumption(position) if position.doubts else None
    return NetworkAnalysis(report, bif, warning)


def table_size_experiment(games: int, seed: int) -> Experiment:
    """How each method's tables grow as safe squares are probed, as a mean of so many random games of each size."""
    if not 1 <= games <= _MOST_GAMES:
        raise InputError(f"{option('games')} must lie between 1 and {_MOST_GAMES:,}, but it is {games}")
    with progress("Playing", games * len(BOARDS)) as advance:
        return run_experiment(games, seed, advance)
