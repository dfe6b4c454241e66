"""The Bayesian network's reports for the terminal."""

from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.solver.bayes.experiment import Curves, Experiment
from cogsweeper.solver.bayes.methods import METHODS
from cogsweeper.solver.bayes.report import MethodReport, NetworkReport
from cogsweeper.terminal.explanation import odds_lines
from cogsweeper.terminal.output import table, wrapped
from cogsweeper.trace.explanation import Odds

_ROUNDING = 1e-12
_WHOLE_RATIOS_FROM = 100
_SCIENTIFIC_FROM = 1e10


def network_lines(position: Position, report: NetworkReport) -> list[str]:
    """What `bayes` prints for a position: a table of the methods' sizes, and the odds on the board."""
    total = ", and one node for the total" if position.total is not None else ""
    nodes = f"{counted(report.squares, 'square')} and {counted(report.observations, 'observation')}"
    heading = ["Method", "Cliques", "Largest table", "Total table size", "With the total", "Off by"]
    lines = [
        f"The network has {nodes}{total}.",
        "",
        *table(heading, map(_method_row, report.methods)),
    ]
    for each in report.methods:
        if each.note:
            lines += wrapped(f"No odds by the {each.method} method: {each.note}.")
    odds = next((each.odds for each in report.methods if each.odds), None)
    if odds is not None:
        squares = {name: _without_rounding_error(chance) for name, chance in odds.items()}
        board = odds_lines(position, Odds(method="exact", squares=squares))[:-1]
        lines += ["", *board, "  Chance of a mine in percent; S and M are 0 and 100 to 12 places."]
    elif any(each.note for each in report.methods):
        lines.append("`cogsweeper explain --odds` reaches further.")
    return lines


def _without_rounding_error(chance: float) -> float:
    """0 or 1 for a chance that differs from that only by rounding, and else the chance itself."""
    return round(chance) if min(chance, 1 - chance) < _ROUNDING else chance


def _method_row(report: MethodReport) -> list[str]:
    """One method's row of the table: its name, its sizes, and how far its odds are from the counted ones."""
    size = report.total_table_size
    size_with_total = None if size is None else size * report.total_states
    sizes = [report.cliques, report.largest_table, size, size_with_total]
    difference = "-" if report.difference is None else f"{report.difference:.0e}"
    return [report.method, *map(_amount, sizes), difference]


def experiment_lines(experiment: Experiment) -> list[str]:
    """What `bayes --experiment` prints: for each size of board, the table sizes by probes, and a verdict."""
    lines = []
    for curves in experiment.boards:
        rows = zip(curves.probes, *(curves.sizes[method] for method in METHODS), strict=True)
        lines += [
            f"{curves.side}x{curves.side} with {curves.mines} mines: "
            f"the total table size, as a mean of {counted(experiment.games, 'game')}",
            *table(["Probes", *METHODS], (list(map(_amount, row)) for row in rows)),
            *wrapped(_verdict(curves)),
            "",
        ]
    return lines[:-1]


def _verdict(curves: Curves) -> str:
    """A sentence that compares the other two methods' largest table sizes with the standard method's."""
    peaks = {method: max(sizes) for method, sizes in curves.sizes.items()}

    def against_standard(peak: float) -> str:
        """How many times larger or smaller this peak is than the standard method's, in words."""
        ratio = peak / peaks["standard"]
        return f"{_ratio(ratio)} times larger" if ratio >= 1 else f"{_ratio(1 / ratio)} times smaller"

    return (
        f"At its peak, rank-one is {against_standard(peaks['rank-one'])} than standard, "
        f"and observed is {against_standard(peaks['observed'])}."
    )


def _ratio(ratio: float) -> str:
    """A ratio as text, with one decimal place unless it is large."""
    return f"{ratio:.1f}" if ratio < _WHOLE_RATIOS_FROM else _amount(ratio)


def _amount(amount: float | None) -> str:
    """A size as text: a whole number, scientific notation if it is huge, or a dash if it is missing."""
    if amount is None:
        return "-"
    return f"{amount:,.0f}" if amount < _SCIENTIFIC_FROM else f"{amount:.1e}"
