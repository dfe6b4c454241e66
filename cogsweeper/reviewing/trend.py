"""How the play changed over many games: their order, their periods, and the words for it."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from cogsweeper.estimates import is_usable
from cogsweeper.reviewing.figures import percentage, total_error
from cogsweeper.reviewing.report_models import GameRow, Period
from cogsweeper.rulebook.wording import Wording

_MOST_PERIODS = 10
_SHORTEST_PERIOD = 5  # games, where there are enough for two such periods


def ratio_of_sums(pairs: Iterable[tuple[float | None, float | None]]) -> float | None:
    """The sum of the numerators over the sum of the denominators, for the pairs that have both. None if none has."""
    known = [(numerator, denominator) for numerator, denominator in pairs if numerator is not None and denominator]
    if not known:
        return None
    return sum(numerator for numerator, _ in known) / sum(denominator for _, denominator in known)


class Trend:
    """Games by date, with any that have none set apart. If most have none, they stay in the order of their files."""

    def __init__(
        self, rows: Sequence[GameRow], win_chances: Mapping[int, float], errors: Mapping[int, float], words: Wording
    ) -> None:
        """`win_chances`, and the `errors` of those that are estimates, are by the game's number."""
        self._win_chances = win_chances
        self._errors = errors
        self._words = words
        timestamps = {row.game: row.played.timestamp() for row in rows if row.played}
        self._undated = [row for row in rows if row.game not in timestamps]
        self._goes_by_date = 2 * len(timestamps) >= len(rows)
        if self._goes_by_date:
            dated = (row for row in rows if row.game in timestamps)
            self._ordered = sorted(dated, key=lambda row: timestamps[row.game])
        else:
            self._ordered = list(rows)

    def periods(self) -> list[Period]:
        """The games in up to ten periods, or one game to a period if there are few; then those with no date."""
        full_periods = len(self._ordered) // _SHORTEST_PERIOD
        periods = self._split_into(min(full_periods, _MOST_PERIODS) if full_periods > 1 else len(self._ordered))
        if self._goes_by_date and self._undated:
            label = self._words.say("review.report.period.undated")
            periods.append(self._period(label, self._undated, is_in_order=False))
        return periods

    def text(self) -> str:
        """How the cost of mistakes and the pace changed from the first half of the games to the second."""
        words = self._words
        sentences = [self._undated_sentence()]
        if len(self._ordered) < 2 * _SHORTEST_PERIOD:
            return words.paragraph([*sentences, words.say("review.report.trend.few")])
        early, late = self._split_into(2)
        if is_usable(early.cost_error) and is_usable(late.cost_error):
            early_cost = percentage(early.cost, early.cost_error, words)
            late_cost = percentage(late.cost, late.cost_error, words)
            sentences.append(words.say("review.report.trend", early=early_cost, late=late_cost))
        if early.bbbv_per_second and late.bbbv_per_second:
            early_pace = words.decimal(early.bbbv_per_second, 2)
            late_pace = words.decimal(late.bbbv_per_second, 2)
            sentences.append(words.say("review.report.trend.pace", early=early_pace, late=late_pace))
        return words.paragraph(sentences)

    def _undated_sentence(self) -> str:
        """How many games have no date, and what that means for their order. Empty if all have one."""
        if not self._undated:
            return ""
        key = "review.report.order.some_undated" if self._goes_by_date else "review.report.order.by_file"
        return self._words.plural(key, len(self._undated), dated=self._words.digits(len(self._ordered)))

    def _split_into(self, count: int) -> list[Period]:
        """The ordered games as this many consecutive periods, of nearly equal length."""
        boundaries = [index * len(self._ordered) // count for index in range(count + 1)]
        groups = (self._ordered[start:stop] for start, stop in pairwise(boundaries))
        return [self._period(self._label(games), games) for games in groups]

    def _label(self, games: Sequence[GameRow]) -> str:
        """What consecutive games are called: by their first and last dates, or else by their numbers."""
        if self._goes_by_date:
            first, last = f"{games[0].played:%Y-%m-%d}", f"{games[-1].played:%Y-%m-%d}"
            return first if first == last else self._words.say("review.report.period.dates", first=first, last=last)
        if len(games) == 1:
            return self._words.say("review.name.game", number=games[0].game)
        return self._words.say("review.report.period.games", first=games[0].game, last=games[-1].game)

    def _period(self, label: str, games: Sequence[GameRow], is_in_order: bool = True) -> Period:
        """The wins, expected wins, mean cost, pace and IOE of these games together."""
        error_of_all_costs = total_error(row.cost_error for row in games)
        return Period(
            label=label,
            is_in_order=is_in_order,
            games=[row.game for row in games],
            won=sum(row.result == "won" for row in games),
            expected_wins=sum(self._win_chances.get(row.game, 0.0) for row in games),
            expected_wins_error=total_error(self._errors.get(row.game) for row in games),
            cost=statistics.fmean(row.cost for row in games),
            cost_error=None if error_of_all_costs is None else error_of_all_costs / len(games),
            bbbv_per_second=ratio_of_sums((row.bbbv_solved, row.seconds) for row in games),
            ioe=ratio_of_sums((row.bbbv_solved, row.clicks) for row in games),
        )
