"""The report on many games. Each review is boiled down to a digest as it comes, so that none need be kept."""

# ruff: noqa: RUF012  (pydantic copies defaults)

import bisect
import csv
import io
import math
import re
import statistics
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.english import counted, percent, printable
from cogsweeper.errors import InputError
from cogsweeper.reviewing.costs import losses_of
from cogsweeper.reviewing.expected_wins import Risks, chances_of_winning, risks_of
from cogsweeper.reviewing.models import HABITS, SINGLE_CLUE, Review, ReviewedMove
from cogsweeper.reviewing.report_models import Cause, GameRow, Moment, Overview, PatternRecord, Reviews, Skipped
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.reviewing.summary import lesson_title
from cogsweeper.reviewing.trend import Trend, ratio
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.record import record_of
from cogsweeper.trace.result import Result

_NOT_TEXT = re.compile(r"\s*[-=+@]|[0-9](-[0-9])+$")
_SKIPPED_NAMED = 10


@dataclass
class Digest:
    row: GameRow
    risks: Risks
    faults: list[tuple[str, Moment]] = field(default_factory=list)
    bad_luck: list[Moment] = field(default_factory=list)
    found: list[tuple[str, float | None]] = field(default_factory=list)
    """Each pattern that was seen, with the pause before it."""
    slowest: dict[str, Moment] = field(default_factory=dict)


def digest_of(review: Review) -> Digest:
    digest = Digest(row_of(review), risks_of(review))
    losses = losses_of(review.moves)
    slowest: dict[str, ReviewedMove] = {}
    used: set[tuple[str, str]] = set()
    for move in review.moves:
        if move.lesson:
            digest.faults.append((move.lesson, _moment(review, move, losses.cost([move]))))
        elif move.exploded and not move.is_mistake:
            digest.bad_luck.append(_moment(review, move))
        elif move.verdict == "proven" and move.pattern:
            # A pattern of several steps, such as 1-2-1, is met once however many moves it gives.
            clues = {(move.pattern, clue) for step in move.steps if step.id == move.key_step for clue in step.clues}
            if move.pattern == SINGLE_CLUE or used.isdisjoint(clues):
                digest.found.append((move.pattern, move.pause))
                if move.pattern not in slowest or (move.pause or 0) > (slowest[move.pattern].pause or 0):
                    slowest[move.pattern] = move
            if any(step.run for step in move.steps if step.id == move.key_step):
                used |= clues
    digest.slowest = {pattern: _moment(review, move) for pattern, move in slowest.items()}
    return digest


def row_of(review: Review) -> GameRow:
    summary = review.summary
    figures = {"cost", "seconds", "bbbv", "bbbv_solved", "zini", "clicks", "wasted_clicks", "ioe", "path"}
    return GameRow(
        **review.model_dump(include={"played", "width", "height", "mines", "result", "consistent"}),
        **summary.model_dump(include=figures),
        file=review.source or "",
        moves=len(review.moves),
        mistakes=sum(move.is_mistake for move in review.moves),
        risk=1 - risks_of(review).survival,
        costliest=summary.lessons[0].name if summary.lessons else None,
        bbbv_per_second=ratio([(summary.bbbv_solved, summary.seconds)]),
    )


def _moment(review: Review, move: ReviewedMove, charged: float | None = None) -> Moment:
    is_routine = move.verdict == "proven" and move.key_step is None
    return Moment(
        game=0,
        move=move.number,
        square=move.square,
        cost=move.cost or 0.0,
        charged=charged,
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
    risks: dict[int, Risks] = {}
    """By the game's number."""
    faults: dict[str, list[Moment]] = {}
    bad_luck: list[Moment] = []
    pauses: dict[str, list[float | None]] = {}
    """By pattern, before each move that found it."""
    slowest: dict[str, list[Moment]] = {}

    def add(self, digest: Digest) -> None:
        self.rows.append(digest.row)
        digest.row.game = len(self.rows)
        self.risks[digest.row.game] = digest.risks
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
            skipped = sorted(self.skipped, key=lambda each: not each.is_game)
            causes = "".join(f"\n  {each.file}: {each.reason}" for each in skipped[:_SKIPPED_NAMED])
            raise InputError(f"no game could be read:{causes}" if causes else "there are no files to review")
        words, rows = Words(rules), self.rows
        results = Counter(row.result for row in rows)
        # A tally that an earlier version stored has one figure for each game's risks, and no charges.
        risks = {row.game: self.risks.get(row.game) or Risks(by_stage={0: min(row.risk, 1.0)}) for row in rows}
        chances = chances_of_winning(rows, risks)
        trend = Trend(rows, chances)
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
            expected_wins=sum(chances.values()),
            luck_text=_luck(results["won"], chances.values(), words),
            cost=sum(row.cost for row in rows),
            causes=self._causes(words),
            bad_luck=self.bad_luck,
            patterns=self._patterns(),
            trend=trend.periods(),
            trend_text=trend.text(words),
            rows=rows,
        )
        _add_clicks(overview, words)
        return Reviews(summary=overview, skipped=self.skipped)

    def _causes(self, words: Words) -> list[Cause]:
        causes = [
            Cause(
                name=name,
                title=lesson_title(name, words),
                cost=sum(moment.cost if moment.charged is None else moment.charged for moment in moments),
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


def _luck(won: int, chances: Collection[float], words: Words) -> str:
    if not chances:
        return ""
    expected = sum(chances)
    gap = won - expected
    fate = "even" if abs(gap) < 0.5 else "good" if gap > 0 else "bad"
    if fate != "even" and abs(gap) > 2 * math.sqrt(sum(chance * (1 - chance) for chance in chances)):
        fate += ".rare"
    figures = {"expected": f"{expected:,.1f}".removesuffix(".0"), "won": f"{won:,}"}
    figures = {name: "none" if figure == "0" else figure for name, figure in figures.items()}
    return words.say("report.luck", **figures, luck=words.say(f"report.luck.{fate}"))


def _add_clicks(overview: Overview, words: Words) -> None:
    rows = [row for row in overview.rows if row.clicks]
    overview.ioe = ratio((row.bbbv_solved, row.clicks) for row in rows)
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


def is_our_table(content: bytes) -> bool:
    """Whether it has exactly our columns and a numbered game in each row. One that a user has added to does not."""
    try:
        header, *rows = csv.reader(io.StringIO(content.decode("utf-8"), newline=""))
    except (ValueError, csv.Error):
        return False
    if header != list(GameRow.model_fields):
        return False
    return all(len(row) == len(header) and row[0].isdecimal() for row in rows)


def _cell(value: object) -> object:
    """A spreadsheet would run a file's name as a formula, and take the pattern 1-2-1 for a date."""
    if isinstance(value, float):
        return round(value, 4)
    if isinstance(value, str) and _NOT_TEXT.match(value):
        return f"'{printable(value)}"
    return printable(value) if isinstance(value, str) else value
