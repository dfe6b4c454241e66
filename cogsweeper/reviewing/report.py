"""The report on many games. Each review is boiled down to a digest as it comes, so that none need be kept."""

# ruff: noqa: RUF012  (pydantic copies defaults)

import bisect
import csv
import io
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.english import counted, percent, printable
from cogsweeper.errors import InputError
from cogsweeper.reviewing.models import HABITS, SINGLE_CLUE, Review, ReviewedMove
from cogsweeper.reviewing.report_models import Cause, GameRow, Moment, Overview, PatternRecord, Period, Reviews, Skipped
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.reviewing.summary import lesson_title
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.record import record_of
from cogsweeper.trace.result import Result

_NOT_TEXT = re.compile(r"\s*[-=+@]|[0-9](-[0-9])+$")
_SKIPPED_NAMED = 10
_PERIODS = 10
_SHORTEST_PERIOD = 5  # games, where there are enough for two such periods


@dataclass
class Digest:
    row: GameRow
    variance: float
    """Of the number of mines hit."""
    faults: list[tuple[str, Moment]] = field(default_factory=list)
    bad_luck: list[Moment] = field(default_factory=list)
    found: list[tuple[str, float | None]] = field(default_factory=list)
    """Each pattern that was seen, with the pause before it."""
    slowest: dict[str, Moment] = field(default_factory=dict)


def digest_of(review: Review) -> Digest:
    digest = Digest(row_of(review), sum(risk * (1 - risk) for risk in _risks(review)))
    slowest: dict[str, ReviewedMove] = {}
    used: set[tuple[str, str]] = set()
    for move in review.moves:
        if move.lesson:
            digest.faults.append((move.lesson, _moment(review, move)))
        elif move.exploded and not move.is_mistake:
            digest.bad_luck.append(_moment(review, move))
        elif move.verdict == "proven" and move.pattern:
            # A pattern of several steps, such as 1-2-1, is met once however many moves it gives.
            clues = {(move.pattern, clue) for step in move.steps if step.id == move.key_step for clue in step.clues}
            if move.pattern == SINGLE_CLUE or used.isdisjoint(clues):
                digest.found.append((move.pattern, move.pause))
                if (move.pause or 0) > (slowest[move.pattern].pause or 0 if move.pattern in slowest else -1):
                    slowest[move.pattern] = move
            if any(step.run for step in move.steps if step.id == move.key_step):
                used |= clues
    digest.slowest = {pattern: _moment(review, move) for pattern, move in slowest.items()}
    return digest


def _risks(review: Review) -> list[float]:
    return [move.mine_probability or 0.0 for move in review.moves if move.type in ("probe", "chord")]


def row_of(review: Review) -> GameRow:
    summary = review.summary
    figures = {"cost", "seconds", "bbbv", "bbbv_solved", "zini", "clicks", "wasted_clicks", "ioe", "path"}
    return GameRow(
        **review.model_dump(include={"played", "width", "height", "mines", "result", "consistent"}),
        **summary.model_dump(include=figures),
        file=review.source or "",
        moves=len(review.moves),
        mistakes=sum(move.is_mistake for move in review.moves),
        risk=sum(_risks(review)),
        costliest=summary.lessons[0].name if summary.lessons else None,
        bbbv_per_second=_ratio([(summary.bbbv_solved, summary.seconds)]),
    )


def _moment(review: Review, move: ReviewedMove) -> Moment:
    is_routine = move.verdict == "proven" and move.key_step is None
    return Moment(
        game=0,
        move=move.number,
        square=move.square,
        cost=move.cost or 0.0,
        seconds=move.pause,
        is_fatal=move.exploded,
        text=move.text,
        pattern=move.pattern,
        best=move.best.square if move.best else None,
        position=move.position or record_of(position_before(review, move.number)),
        steps=[] if is_routine else move.steps,
        key_step=move.key_step,
    )


class GameTally(Result):
    """`add` each game's digest in turn, then ask for the `report`. It can be stored between games."""

    rows: list[GameRow] = []
    skipped: list[Skipped] = []
    variance: float = 0.0
    faults: dict[str, list[Moment]] = {}
    bad_luck: list[Moment] = []
    pauses: dict[str, list[float | None]] = {}
    """By pattern, before each move that found it."""
    slowest: dict[str, list[Moment]] = {}

    def add(self, digest: Digest) -> None:
        self.rows.append(digest.row)
        digest.row.game = len(self.rows)
        self.variance += digest.variance
        for lesson, moment in digest.faults:
            self._rank(self.faults.setdefault(lesson, []), moment)
        for moment in digest.bad_luck:
            self._rank(self.bad_luck, moment)
        for pattern, pause in digest.found:
            self.pauses.setdefault(pattern, []).append(pause)
        for pattern, moment in digest.slowest.items():
            moment.game = len(self.rows)
            ranked = sorted([*self.slowest.get(pattern, []), moment], key=lambda each: -(each.seconds or 0))
            self.slowest[pattern] = ranked[: limits.REPORT_BOARDS]

    def _rank(self, moments: list[Moment], moment: Moment) -> None:
        """Keep the costliest first, and the boards of those alone."""
        moment.game = len(self.rows)
        bisect.insort(moments, moment, key=lambda each: -each.cost)
        for dropped in (moment, *moments[limits.REPORT_BOARDS : limits.REPORT_BOARDS + 1]):
            if not any(dropped is kept for kept in moments[: limits.REPORT_BOARDS]):
                dropped.position, dropped.steps, dropped.key_step = None, [], None

    def report(self, rules: Rulebook) -> Reviews:
        if not self.rows and len(self.skipped) == 1:
            raise InputError(self.skipped[0].reason, self.skipped[0].file)
        if not self.rows:
            causes = "".join(f"\n  {each.file}: {each.reason}" for each in self.skipped[:_SKIPPED_NAMED])
            raise InputError(f"no game could be read:{causes}" if causes else "there are no files to review")
        words, rows = Words(rules), self.rows
        results = Counter(row.result for row in rows)
        expected, trend = _expected_wins(rows), _trend(rows)
        headline = "report.headline.unfinished" if results["unfinished"] else "report.headline"
        overview = Overview(
            headline=words.say(
                headline,
                games=counted(len(rows), "game"),
                share=percent(results["won"] / len(rows)),
                **{result: f"{results[result]:,}" for result in ("won", "lost", "unfinished")},
            ),
            games=len(rows),
            won=results["won"],
            lost=results["lost"],
            unfinished=results["unfinished"],
            expected_wins=expected,
            luck_text=self._luck(results["won"], expected, words),
            cost=sum(row.cost for row in rows),
            causes=self._causes(words),
            bad_luck=self.bad_luck,
            patterns=self._patterns(),
            trend=trend,
            trend_text=_trend_text(rows, words),
            rows=rows,
        )
        _add_clicks(overview, words)
        return Reviews(summary=overview, skipped=self.skipped)

    def _luck(self, won: int, expected: float, words: Words) -> str:
        gap = won - expected
        fate = "even" if abs(gap) < 0.5 else "good" if gap > 0 else "bad"
        if fate != "even" and abs(gap) > 2 * math.sqrt(self.variance):
            fate += ".rare"
        luck = words.say(f"report.luck.{fate}")
        return words.say("report.luck", expected=f"{expected:,.1f}", won=f"{won:,}", luck=luck)

    def _causes(self, words: Words) -> list[Cause]:
        causes = [
            Cause(
                name=name,
                title=lesson_title(name, words),
                cost=sum(moment.cost for moment in moments),
                games_lost=sum(moment.is_fatal for moment in moments),
                moves=moments,
            )
            for name, moments in self.faults.items()
        ]
        return sorted(causes, key=lambda cause: (-cause.cost, -len(cause.moves), cause.name))

    def _patterns(self) -> list[PatternRecord]:
        records = []
        for pattern in (self.pauses.keys() | self.faults.keys()).difference(HABITS):
            found, missed = self.pauses.get(pattern, []), len(self.faults.get(pattern, []))
            pauses = [pause for pause in found if pause is not None]
            records.append(
                PatternRecord(
                    pattern=pattern,
                    met=len(found) + missed,
                    missed=missed,
                    seconds=round(statistics.median(pauses), 3) if pauses else None,
                    slowest=self.slowest.get(pattern, []),
                )
            )
        return sorted(records, key=lambda record: (-record.missed, -record.met, record.pattern))


def _expected_wins(rows: Sequence[GameRow]) -> float:
    """A game is lost to one mine, so the losses to expect are the sum of the risks, however early games ended."""
    finished = sum(row.result != "unfinished" for row in rows)
    return max(finished - sum(row.risk for row in rows), 0.0)


def _ratio(pairs: Iterable[tuple[float | None, float | None]]) -> float | None:
    """Of the sums, over the pairs that have both figures."""
    known = [(top, bottom) for top, bottom in pairs if top is not None and bottom]
    return sum(top for top, _ in known) / sum(bottom for _, bottom in known) if known else None


def _in_runs(rows: Sequence[GameRow], count: int) -> list[Period]:
    dates = {row.game: row.played for row in rows if row.played}
    if len(dates) == len(rows):
        rows = sorted(rows, key=lambda row: dates[row.game].timestamp())
    periods = []
    for index in range(count):
        run = rows[index * len(rows) // count : (index + 1) * len(rows) // count]
        ends = [
            f"{dates[row.game]:%Y-%m-%d}" if len(dates) == len(rows) else str(row.game) for row in (run[0], run[-1])
        ]
        periods.append(
            Period(
                label=" to ".join(dict.fromkeys(ends)),
                games=[row.game for row in run],
                won=sum(row.result == "won" for row in run),
                expected_wins=_expected_wins(run),
                cost=statistics.fmean(row.cost for row in run),
                bbbv_per_second=_ratio((row.bbbv_solved, row.seconds) for row in run),
                ioe=_ratio((row.bbbv_solved, row.clicks) for row in run),
            )
        )
    return periods


def _trend(rows: Sequence[GameRow]) -> list[Period]:
    count = len(rows) // _SHORTEST_PERIOD
    return _in_runs(rows, min(count, _PERIODS) if count > 1 else len(rows))


def _trend_text(rows: Sequence[GameRow], words: Words) -> str:
    if len(rows) < 2 * _SHORTEST_PERIOD:
        return words.say("report.trend.few")
    early, late = _in_runs(rows, 2)
    text = words.say("report.trend", early=percent(early.cost), late=percent(late.cost))
    if early.bbbv_per_second and late.bbbv_per_second:
        rates = {"early": f"{early.bbbv_per_second:.2f}", "late": f"{late.bbbv_per_second:.2f}"}
        text += " " + words.say("report.trend.pace", **rates)
    return text


def _add_clicks(overview: Overview, words: Words) -> None:
    rows = [row for row in overview.rows if row.clicks]
    overview.ioe = _ratio((row.bbbv_solved, row.clicks) for row in rows)
    if overview.ioe is not None:
        overview.clicks = sum(row.clicks or 0 for row in rows)
        overview.wasted_clicks = sum(row.wasted_clicks or 0 for row in rows)
        overview.clicks_text = words.say(
            "report.clicks",
            clicks=counted(overview.clicks, "click"),
            games=counted(len(rows), "game"),
            share=percent(overview.wasted_clicks / overview.clicks),
            ioe=f"{overview.ioe:.3f}",
        )


def as_csv(rows: Iterable[GameRow]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(GameRow.model_fields)
    writer.writerows(map(_cell, row.model_dump(mode="json").values()) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run a file's name as a formula, and take the pattern 1-2-1 for a date."""
    if isinstance(value, float):
        return round(value, 4)
    if isinstance(value, str) and _NOT_TEXT.match(value):
        return f"'{printable(value)}"
    return printable(value) if isinstance(value, str) else value
