"""A simulation's report, Singer's table and the weights learned for guessing, as lines."""

from collections.abc import Iterator

from cogsweeper.english import counted, listed
from cogsweeper.learning.guesses import LearnedWeights, Trial
from cogsweeper.simulation.published_win_rates import SingerRow, SingerTable
from cogsweeper.simulation.results import Band, Paired, Score, Simulation, description
from cogsweeper.terminal.output import table

_SIGNIFICANCE = 0.05


def simulation_lines(report: Simulation, wanted: int | None = None, by_risk: bool = False) -> list[str]:
    """What `simulate` prints. `wanted` is how many games were asked for, and `by_risk` adds the table of risks."""
    scores = [report, report.versus] if report.versus else [report]
    about = description([each.player for each in scores], report.level, report.rules, report.first_probe, report.seed)
    unfinished = "" if report.complete or wanted is None else f" of {wanted:,}"
    lines = [f"{counted(report.games, 'game')}{unfinished}: {about}"]
    for each in scores:
        lines += _score_lines(each, by_risk)
    if report.paired and report.versus:
        lines += _comparison(report, report.versus, report.paired)
    return [*lines, f"{report.seconds:,.1f} s; {1000 * report.cpu_seconds / report.games:,.2f} ms of CPU a game"]


def _score_lines(score: Score, by_risk: bool) -> Iterator[str]:
    """Yields one player's win rate, its means, and how well its stated risks predicted its losses."""
    low, high = score.interval
    yield f"{score.player} won {score.wins:,}: {score.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})"
    yield f"  a game uncovered {score.mean_uncovered:,.1f} squares and took {score.mean_guesses:.2f} guesses on average"
    if whole := score.calibration:
        predicted = f"{whole.predicted_losses:,.0f} losses (give or take {whole.deviation:,.0f})"
        yield f"  the stated risks predicted {predicted}, and there were {whole.losses:,}"
        if by_risk:
            heading = ("stated risk", "guesses", "predicted", "give or take", "lost")
            yield from table(heading, map(_band_row, whole.bands), indent=4)


def _band_row(band: Band) -> tuple[str, ...]:
    risks = f"{band.risks[0]:.0%} to {band.risks[1]:.0%}"
    return risks, f"{band.guesses:,}", f"{band.predicted_losses:,.1f}", f"{band.deviation:,.1f}", f"{band.losses:,}"


def _comparison(first: Simulation, second: Score, paired: Paired) -> list[str]:
    """Two lines on the boards that only one of two players won, and on whether that shows one to be better."""
    low, high = (100 * end for end in paired.interval)
    better = first.player if paired.difference > 0 else second.player
    verdict = f"{better} is better" if paired.p_value < _SIGNIFICANCE else "these games do not tell them apart"
    return [
        f"Only {first.player} won {counted(paired.only_first, 'board')}, only {second.player} {paired.only_second:,}",
        f"  difference {100 * paired.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f}, "
        f"p = {paired.p_value:.2g}): {verdict}",
    ]


def singer_lines(result: SingerTable) -> list[str]:
    """The table of our players' results beside those that Singer published."""
    games = counted(result.rows[0].games, "game")
    heading = ("level", "player", "won", "95% interval", "Singer", "uncovered", "Singer")
    return [
        f"{games} a row, first probe {result.first_probe}, beside Singer's 100 (first probe any)",
        *table(heading, map(_singer_row, result.rows), "llrrrrr"),
        "* our rate is outside the 95% interval of his 100 games",
    ]


def _singer_row(row: SingerRow) -> tuple[str, ...]:
    wins = "-"
    tiles = "-"
    if row.singer:
        wins = f"{'' if row.singer.agrees else '*'}{row.singer.wins}%"
        tiles = str(row.singer.mean_uncovered)
    interval = f"{row.interval[0]:.2%} to {row.interval[1]:.2%}"
    return row.level, row.player, f"{row.win_rate:.2%}", interval, wins, f"{row.mean_uncovered:.1f}", tiles


def _points(paired: Paired) -> str:
    """A difference in win rates, in percentage points, with its 95% interval."""
    low, high = (100 * end for end in paired.interval)
    return f"{100 * paired.difference:+.2f} points ({low:+.2f} to {high:+.2f})"


def trial_line(trial: Trial) -> str:
    """One line on a trial of a metric's weight: whether it was kept, and what it gained."""
    verdict = "kept   " if trial.kept else "refused"
    if trial.fresh is None:
        weight = "other weight" if trial.old_weight else "weight"
        return f"{verdict} {trial.metric}: no {weight} won more on the training boards"
    change = f"{trial.metric}, weight {trial.old_weight:g} to {trial.weight:g}"
    return f"{verdict} {change}: {100 * trial.training_gain:+.2f} in training, {_points(trial.fresh)} on fresh boards"


def learned_weights_line(learned: LearnedWeights) -> str:
    """The sentence that ends `learn guesses`: how the win rate changed, or that nothing was kept."""
    boards = f"{counted(2 * learned.games, 'unseen board')} of {learned.level}"
    if not any(trial.kept for trial in learned.trials):
        return f"Nothing was kept, so no file is written. The player wins {learned.win_rate_before:.1%} of {boards}."
    rates = f"from {learned.win_rate_before:.1%} to {learned.win_rate_after:.1%}"
    used = listed(learned.weights) or "no metric"
    return f"With {used}, the win rate on {boards} goes {rates}: {_points(learned.overall)}."
