"""How the play changed over many games: their order, their runs, and the words for it."""

import statistics
from collections.abc import Iterable, Mapping, Sequence

from cogsweeper.english import counted, percent
from cogsweeper.reviewing.report_models import GameRow, Period
from cogsweeper.reviewing.words import Words

_PERIODS = 10
_SHORTEST_PERIOD = 5  # games, where there are enough for two such periods


def ratio(pairs: Iterable[tuple[float | None, float | None]]) -> float | None:
    """Of the sums, over the pairs that have both figures."""
    known = [(top, bottom) for top, bottom in pairs if top is not None and bottom]
    return sum(top for top, _ in known) / sum(bottom for _, bottom in known) if known else None


class Trend:
    """By date, with any games that have none set apart. If most have none, the files' order is all that there is."""

    def __init__(self, rows: Sequence[GameRow], chances: Mapping[int, float]) -> None:
        """`chances` of winning are by the game's number."""
        dates = {row.game: row.played for row in rows if row.played}
        self._chances, self._is_dated = chances, 2 * len(dates) >= len(rows)
        self._undated = [row for row in rows if row.game not in dates]
        if self._is_dated:
            dated = (row for row in rows if row.game in dates)
            self._ordered = sorted(dated, key=lambda row: dates[row.game].timestamp())
        else:
            self._ordered = list(rows)

    def periods(self) -> list[Period]:
        count = len(self._ordered) // _SHORTEST_PERIOD
        periods = self._in_runs(min(count, _PERIODS) if count > 1 else len(self._ordered))
        if self._is_dated and self._undated:
            periods.append(self._period("no date", self._undated, is_in_order=False))
        return periods

    def _order_text(self, words: Words) -> str:
        if not self._undated:
            return ""
        games = counted(len(self._undated), "game")
        have = "has" if len(self._undated) == 1 else "have"
        if self._is_dated:
            return words.say("report.trend.undated", games=games, have=have, dated=f"{len(self._ordered):,}")
        return words.say("report.trend.by_file", games=games, have=have)

    def text(self, words: Words) -> str:
        if len(self._ordered) < 2 * _SHORTEST_PERIOD:
            sentences = [words.say("report.trend.few")]
        else:
            early, late = self._in_runs(2)
            sentences = [words.say("report.trend", early=percent(early.cost), late=percent(late.cost))]
            if early.bbbv_per_second and late.bbbv_per_second:
                rates = {"early": f"{early.bbbv_per_second:.2f}", "late": f"{late.bbbv_per_second:.2f}"}
                sentences.append(words.say("report.trend.pace", **rates))
        return " ".join([self._order_text(words), *sentences]).lstrip()

    def _in_runs(self, count: int) -> list[Period]:
        rows = self._ordered
        runs = (rows[index * len(rows) // count : (index + 1) * len(rows) // count] for index in range(count))
        return [self._period(self._label(run), run) for run in runs]

    def _label(self, run: Sequence[GameRow]) -> str:
        ends = (f"{row.played:%Y-%m-%d}" if self._is_dated else str(row.game) for row in (run[0], run[-1]))
        span = " to ".join(dict.fromkeys(ends))
        return span if self._is_dated else f"{'game' if len(run) == 1 else 'games'} {span}"

    def _period(self, label: str, run: Sequence[GameRow], is_in_order: bool = True) -> Period:
        return Period(
            label=label,
            is_in_order=is_in_order,
            games=[row.game for row in run],
            won=sum(row.result == "won" for row in run),
            expected_wins=sum(self._chances.get(row.game, 0.0) for row in run),
            cost=statistics.fmean(row.cost for row in run),
            bbbv_per_second=ratio((row.bbbv_solved, row.seconds) for row in run),
            ioe=ratio((row.bbbv_solved, row.clicks) for row in run),
        )
