"""The report on many games, for the terminal."""

from collections.abc import Sequence

from cogsweeper.english import counted, listed, percent, printable
from cogsweeper.files import short_name
from cogsweeper.reviewing.report_models import GameRow, Moment, Overview, Reviews, Skipped
from cogsweeper.terminal.output import paint, table, wrapped
from cogsweeper.terminal.patterns import look_up_lines

_MOVES_NAMED = 2
_CAUSES = _PATTERNS = 12


def report_lines(reviews: Reviews, colour: bool = False, every: bool = False) -> list[str]:
    """With `every`, all the lines of each table, and all the moves behind each cause."""
    summary = reviews.summary
    lines = [paint(printable(summary.headline), "bold", colour)]
    for text in filter(None, (summary.luck_text, summary.clicks_text)):
        lines += wrapped(text)
    sections = {
        "What loses games": _causes(summary, every),
        "Patterns": _patterns(summary, every),
        "Trend": [*_trend(summary), *wrapped(summary.trend_text, lead="  ")],
        "Games whose own reports cannot all be true": [
            printable(f"  {row.file}") for row in summary.rows if not row.consistent
        ],
        "The moves behind them": _moves(summary) if every else [],
    }
    for title, body in sections.items():
        if body:
            lines += ["", paint(title, "bold", colour), *body]
    return lines


def skipped_lines(skipped: Sequence[Skipped]) -> list[str]:
    """A line for each game that could not be read, after one for all the files that are not games."""
    others = [short_name(each.file) for each in skipped if not each.is_game]
    lines = [f"Passed over {counted(len(others), 'file')} with no game: {listed(others, most=4)}."] if others else []
    return lines + [f"Skipped {each.file}: {each.reason}" for each in skipped if each.is_game]


def _places(moments: Sequence[Moment], rows: Sequence[GameRow]) -> str:
    named = [f"{short_name(rows[moment.game - 1].file)} #{moment.move}" for moment in moments[:_MOVES_NAMED]]
    return ", ".join(named)


def _causes(summary: Overview, every: bool) -> list[str]:
    rows = [
        [
            cause.title,
            f"{cause.cost:,.2f}",
            f"{len(cause.moves):,}",
            f"{cause.games_lost:,}",
            _places(cause.moves, summary.rows),
        ]
        for cause in summary.causes[: None if every else _CAUSES]
    ]
    if luck := summary.bad_luck:
        rows.append(["(Sound guesses that failed)", "", "", f"{len(luck):,}", _places(luck, summary.rows)])
    if not rows:
        return ["  Nothing: no mistake was found, and no guess failed."]
    lines = table(["", "Cost", "Times", "Fatal", "Costliest (file #move)"], rows, "lrrrl", indent=2)
    note = (
        f"Cost is the winning chances given up, in games: {summary.cost:,.2f} in all, and at most 1 in any game. "
        "A risk counts even if it came off."
    )
    return [*lines, *_rest(len(summary.causes) - _CAUSES, every), *wrapped(note, lead="  ")]


def _patterns(summary: Overview, every: bool) -> list[str]:
    rows = [
        [
            each.pattern,
            f"{each.met:,}",
            f"{each.missed:,} ({percent(each.missed / each.met)})" if each.missed else "0",
            "" if each.seconds is None else f"{each.seconds:,.2f} s",
            _places(each.slowest, summary.rows),
        ]
        for each in summary.patterns[: None if every else _PATTERNS]
    ]
    is_timed = any(each.seconds is not None for each in summary.patterns)
    heading = ["", "Met", "Missed", *(("Usual time", "Slowest") if is_timed else ("", "Found at"))]
    if not rows:
        return []
    lines = [*table(heading, rows, "lrrrl", indent=2), *_rest(len(summary.patterns) - _PATTERNS, every)]
    return lines + look_up_lines((each.pattern for each in summary.patterns), lead="  ")


def _rest(count: int, every: bool) -> list[str]:
    return [f"  and {count:,} more"] if count > 0 and not every else []


def _trend(summary: Overview) -> list[str]:
    periods = summary.trend
    columns = {
        "": [period.label for period in periods],
        "Won": [f"{period.won:,} of {len(period.games):,}" for period in periods],
        "Expected": [f"{period.expected_wins:,.1f}" for period in periods],
        "Cost a game": [percent(period.cost) for period in periods],
        "3BV/s": [f"{period.bbbv_per_second:.2f}" if period.bbbv_per_second else "" for period in periods],
        "IOE": [f"{period.ioe:.2f}" if period.ioe else "" for period in periods],
    }
    kept = {heading: cells for heading, cells in columns.items() if any(cells)}
    return table(list(kept), zip(*kept.values(), strict=True), indent=2)


def _moves(summary: Overview) -> list[str]:
    lines = []
    groups = [
        *((cause.title, cause.moves) for cause in summary.causes),
        ("Sound guesses that failed", summary.bad_luck),
    ]
    for title, moments in groups:
        if moments:
            lines.append(printable(f"  {title}: {counted(len(moments), 'move')}"))
        for moment in moments:
            lines += wrapped(f"{summary.rows[moment.game - 1].file} #{moment.move}: {moment.text}", lead="    ")
    return lines
