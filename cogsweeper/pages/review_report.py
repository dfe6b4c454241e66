"""The view of a report on many games: its tables, its plots, and the boards behind each line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from cogsweeper import limits
from cogsweeper.api.rules import pattern_named
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import percent
from cogsweeper.pages.drawing import Drawing, drawing_of
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.pages.view import View
from cogsweeper.reviewing.figures import number_of_games, percentage
from cogsweeper.reviewing.report_models import Moment, Period, Reviews
from cogsweeper.reviewing.shell_commands import pattern_command, replay_command
from cogsweeper.trace.record import position_of

_MARGIN = 3  # squares drawn round those that a move is about


class Point(NamedTuple):
    x: float
    y: float
    """Both in hundredths of the plot, from the top left."""
    title: str


class Plot(NamedTuple):
    title: str
    top: str
    series: dict[str, list[Point]]


def report_view(reviews: Reviews) -> Markup:
    periods = [period for period in reviews.summary.trend if period.is_in_order]
    return render(
        "review_report.html",
        reviews=reviews,
        periods=periods,
        plots=_plots(periods) if len(periods) > 1 else [],
        pattern_named=pattern_named,
        pattern_command=pattern_command,
        replay_command=replay_command,
        number_of_games=number_of_games,
        percentage=percentage,
        moment_view=_moment_view,
        listed_moves=limits.REPORT_MOVES,
    )


def _plots(periods: Sequence[Period]) -> list[Plot]:
    def figure(value: float) -> str:
        return f"{value:.2f}"

    wins: dict[str, list[float | None]] = {
        "won": [period.won / len(period.games) for period in periods],
        "with average luck": [period.expected_wins / len(period.games) for period in periods],
    }
    plots = [
        _plot("Games won", periods, wins, percent),
        _plot("Cost of mistakes in a game", periods, {"cost": [period.cost for period in periods]}, percent),
        _plot("Pace, in 3BV/s", periods, {"3BV/s": [period.bbbv_per_second for period in periods]}, figure),
        _plot("IOE", periods, {"IOE": [period.ioe for period in periods]}, figure),
    ]
    return [plot for plot in plots if any(plot.series.values())]


def _plot(
    title: str, periods: Sequence[Period], series: dict[str, list[float | None]], written: Callable[[float], str]
) -> Plot:
    top = max((value or 0 for values in series.values() for value in values), default=0) or 1
    points = {
        name: [
            Point(
                round(100 * index / (len(periods) - 1), 2),
                round(100 - 100 * value / top, 2),
                f"{periods[index].label}: {name} {written(value)}",
            )
            for index, value in enumerate(values)
            if value is not None
        ]
        for name, values in series.items()
    }
    return Plot(title, written(top), points)


def _moment_view(moment: Moment) -> Markup:
    assert moment.position is not None
    position = position_of(moment.position)
    scene = Overlay(marks=marks_of(moment.steps), best=moment.best, played=[moment.square])
    named = [moment.square, *filter(None, [moment.best]), *scene.marks]
    named += (clue for step in moment.steps if step.id == moment.key_step for clue in step.clues)
    passages = of_steps(moment.steps) or [Passage("?", moment.square, moment.text)]
    return View("", "", _part_drawn(position, named), scene, passages=passages).html()


def _part_drawn(position: Position, names: list[str]) -> Drawing:
    """The part of the board that holds these squares, which keep their names."""
    drawing, grid = drawing_of(position, names[0]), position.geometry
    if not isinstance(grid, Grid) or drawing.shape != "square" or drawing.note or grid.regions:
        return drawing
    across, down = (
        slice(max(min(axis) - _MARGIN, 0), max(axis) + _MARGIN + 1)
        for axis in zip(*(grid.xy(grid.find(name)) for name in names), strict=True)
    )
    rows = [row._replace(squares=row.squares[across]) for row in drawing.rows[down]]
    letters = drawing.letters[across]
    return replace(drawing, columns=len(letters), height=len(rows), rows=rows, letters=letters)
