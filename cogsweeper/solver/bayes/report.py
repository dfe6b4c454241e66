"""What `bayes` reports on a position: each method's table sizes and odds, checked against counting."""

from typing import Literal

from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, InputError, OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.solver.bayes.inference import infer, junction_tree
from cogsweeper.solver.bayes.methods import METHODS, Method, total_states
from cogsweeper.solver.bayes.network import BayesNetwork, network_of
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.survey import survey_problem
from cogsweeper.trace.result import Result

_NETWORK_MEASURED = 10**40
"""A table larger than this is not even measured."""


class MethodReport(Result):
    method: Method
    cliques: int | None = None
    largest_table: int | None = None
    total_table_size: int | None = None
    """Without the node for the total, which multiplies it by `total_states`."""
    total_states: int
    odds: dict[str, float] | None = None
    difference: float | None = None
    """The largest difference from the odds found by counting, where those are exact."""
    note: str | None = None
    """Why something is missing."""


class NetworkReport(Result):
    format: Literal[1] = 1
    squares: int
    observations: int
    methods: list[MethodReport]


def compare_methods(position: Position) -> tuple[BayesNetwork, NetworkReport]:
    """The position's Bayesian network, and each method's table sizes and odds, checked against an exact count.

    Raises InputError with neither a total nor a density, and ImpossibleBoardError if no layout fits.
    """
    if position.total is None and position.density is None:
        raise InputError("the network needs the total of mines (--mines), or a --density such as 0.2")
    problem = problem_of(position)
    network = network_of(problem)
    found = survey_problem(problem)
    if found.consistent is False:
        raise ImpossibleBoardError("no layout fits this board; `cogsweeper check` says what is wrong")
    by_counting = found.odds() if found.is_counted else None
    reports = [_report(network, method, by_counting) for method in METHODS]
    return network, NetworkReport(squares=len(network.squares), observations=len(network.observations), methods=reports)


def _report(network: BayesNetwork, method: Method, by_counting: Chances | None) -> MethodReport:
    """One method's table sizes and odds, and their difference from the count's. A note says if it is over budget."""
    report = MethodReport(method=method, total_states=total_states(network, method))
    position = network.problem.position
    try:
        tree = junction_tree(network, method, _NETWORK_MEASURED)
        report.cliques, report.largest_table = len(tree.cliques), tree.largest_table
        report.total_table_size = tree.total_table_size
        odds = infer(network, method).odds
    except OverBudgetError as error:
        report.note = str(error)
        return report
    report.odds = {position.geometry.name(square): odds.get(square, 1.0) for square in position.covered}
    if by_counting is not None and by_counting.error is None:
        report.difference = max(
            (abs(chance - by_counting.by_square[square]) for square, chance in odds.items()), default=0
        )
    return report
