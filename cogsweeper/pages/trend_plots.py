"""The small line plots of a report on many games, which show how its figures changed from period to period."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.figures import percentage
from cogsweeper.reviewing.report_models import Period
from cogsweeper.rulebook.wording import Wording


class PlotPoint(NamedTuple):
    """Its x and y are in hundredths of the plot, from the top left."""

    x: float
    y: float
    title: str


class Plot(NamedTuple):
    title: str
    top: str
    """The figure at the top of its scale, which starts from 0."""
    series: dict[str, list[PlotPoint]]


class _Value(NamedTuple):
    """One figure of one period, no finer than its error."""

    number: float
    written: str


_Series = Callable[[Period], _Value | None]
"""Gives a period's figure, or None if it has none worth showing."""


def trend_plots(periods: Sequence[Period], words: Wording) -> list[Plot]:
    """Plots of wins, the cost of mistakes, pace and IOE, less any that has no point. Empty if games are too few."""
    # With too few games for a trend, each is a period of its own, and a line through them would show only luck.
    if len(periods) < 2 or all(len(period.games) == 1 for period in periods):
        return []

    def won(period: Period) -> _Value | None:
        return _chance(period.won / len(period.games), None, words)

    def expected(period: Period) -> _Value | None:
        games, error = len(period.games), period.expected_wins_error
        return _chance(period.expected_wins / games, None if error is None else error / games, words)

    def cost(period: Period) -> _Value | None:
        return _chance(period.cost, period.cost_error, words)

    def pace(period: Period) -> _Value | None:
        return _ratio(period.bbbv_per_second, words)

    def ioe(period: Period) -> _Value | None:
        return _ratio(period.ioe, words)

    plots = [
        _plot("page.plot.wins", {"page.plot.won": won, "page.plot.expected": expected}, periods, words),
        _plot("page.plot.costs", {"page.plot.cost": cost}, periods, words),
        _plot("page.plot.pace", {"review.column.pace": pace}, periods, words),
        _plot("review.column.ioe", {"review.column.ioe": ioe}, periods, words),
    ]
    return [plot for plot in plots if plot]


def _chance(chance: float, error: float | None, words: Wording) -> _Value | None:
    """A chance, rounded as the report's tables round it. None if its error leaves no figure."""
    if not is_usable(error):
        return None
    return _Value(rounded(chance, error), percentage(chance, error, words))


def _ratio(value: float | None, words: Wording) -> _Value | None:
    return None if value is None else _Value(value, words.decimal(value, 2))


def _plot(title_key: str, series: Mapping[str, _Series], periods: Sequence[Period], words: Wording) -> Plot | None:
    """One plot, scaled to its highest figure; None if it has none. `series` is by the key of each one's name."""
    values_by_name = {words.say(key): list(map(value_of, periods)) for key, value_of in series.items()}
    all_values = [value for values in values_by_name.values() for value in values if value is not None]
    if not all_values:
        return None
    highest = max(all_values)
    points: dict[str, list[PlotPoint]] = {name: [] for name in values_by_name}
    for name, values in values_by_name.items():
        for index, value in enumerate(values):
            if value is not None:
                x = 100 * index / (len(periods) - 1)
                y = 100 - 100 * value.number / (highest.number or 1)
                title = words.say("page.plot.point", period=periods[index].label, series=name, figure=value.written)
                points[name].append(PlotPoint(round(x, 2), round(y, 2), title))
    return Plot(words.say(title_key), highest.written if highest.number else "", points)
