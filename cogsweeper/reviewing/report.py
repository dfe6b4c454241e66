"""The report on many games, made from their tally."""

import math
import statistics
from collections import Counter
from collections.abc import Collection

from cogsweeper.errors import InputError
from cogsweeper.reviewing.expected_wins import chances_of_winning, errors_of_chances
from cogsweeper.reviewing.figures import decimal, number_of_games, total_error
from cogsweeper.reviewing.game_names import game_in_words
from cogsweeper.reviewing.models import HABITS
from cogsweeper.reviewing.report_models import Cause, GameNote, GameRow, Overview, PatternRecord, Reviews, Skipped
from cogsweeper.reviewing.summary import lesson_title
from cogsweeper.reviewing.tally import GameTally
from cogsweeper.reviewing.trend import Trend, ratio_of_sums
from cogsweeper.rulebook.wording import Wording

_SKIPPED_NAMED = 10  # files, in the error for a report that has no game
_EVEN_LUCK = 0.5  # Luck that made a difference of fewer wins than this is neither good nor bad.
_UNUSUAL_LUCK = 2  # standard deviations


def report_on(tally: GameTally, words: Wording) -> Reviews:
    """The report on the games counted so far, without their single reviews. Raises InputError if there are none."""
    rows = tally.rows
    if not rows:
        raise _no_game_error(tally.skipped)
    results = Counter(row.result for row in rows)
    chances = chances_of_winning(rows, tally.risks)
    errors = errors_of_chances(rows, tally.risks)
    expected_wins_error = total_error(errors.values())
    trend = Trend(rows, chances, errors, words)
    overview = Overview(
        headline=_headline(rows, words),
        games=len(rows),
        won=results["won"],
        lost=results["lost"],
        unfinished=results["unfinished"],
        expected_wins=sum(chances.values()),
        expected_wins_error=expected_wins_error,
        luck_text=_luck_text(results["won"], chances.values(), expected_wins_error, words),
        cost=sum(row.cost for row in rows),
        cost_error=total_error(row.cost_error for row in rows),
        causes=_causes(tally, words),
        bad_luck=tally.bad_luck,
        patterns=_pattern_records(tally),
        trend=trend.periods(),
        trend_text=trend.text(),
        notes=_notes(tally, words),
        rows=rows,
    )
    _add_clicks(overview, words)
    return Reviews(language=words.language, summary=overview, skipped=tally.skipped)


def _no_game_error(skipped: list[Skipped]) -> InputError:
    """The error that says why there is nothing to report on, with damaged games named before other files."""
    if not skipped:
        return InputError("there are no files to review")
    if len(skipped) == 1:
        return InputError(skipped[0].reason, skipped[0].file)
    games_first = sorted(skipped, key=lambda each: not each.is_game)
    causes = "".join(f"\n  {each.file}: {each.reason}" for each in games_first[:_SKIPPED_NAMED])
    return InputError(f"no game could be read:{causes}")


def _headline(rows: list[GameRow], words: Wording) -> str:
    """One sentence with how many of the games were won, lost and unfinished."""
    results = Counter(row.result for row in rows)
    return words.say(
        "review.report.headline.unfinished" if results["unfinished"] else "review.report.headline",
        games=words.counted(len(rows), "game"),
        share=words.percent(results["won"] / len(rows)),
        won=words.digits(results["won"]),
        lost=words.digits(results["lost"]),
        unfinished=words.digits(results["unfinished"]),
    )


def _luck_text(won: int, win_chances: Collection[float], error: float | None, words: Wording) -> str:
    """The games `won` beside the sum of their chances of being won, which has this error. Empty if none is finished."""
    if not win_chances:
        return ""
    expected = sum(win_chances)
    luck = won - expected
    sure_luck = abs(luck) - (error or 0)
    if sure_luck <= 0 and (error or 0) >= _EVEN_LUCK:
        return words.say("review.report.luck.unknown")
    deviation = math.sqrt(sum(chance * (1 - chance) for chance in win_chances))
    direction = "good" if luck > 0 else "bad"
    if abs(luck) < _EVEN_LUCK:
        verdict = words.say("review.report.luck.even")
    elif sure_luck > _UNUSUAL_LUCK * deviation:
        verdict = words.say(f"review.report.luck.{direction}.rare")
    else:
        verdict = words.say(f"review.report.luck.{direction}")
    expected_text = _wins_in_words(expected, words) if error is None else number_of_games(expected, error, 1, words)
    return words.say("review.report.luck", expected=expected_text, won=_wins_in_words(won, words), luck=verdict)


def _wins_in_words(wins: float, words: Wording) -> str:
    """An exact number of wins to at most one decimal place: `none`, `3` or `3.5`."""
    shown = round(float(wins), 1)
    if shown == 0:
        return words.spelled(0)
    return decimal(shown, 0 if shown.is_integer() else 1, words)


def _causes(tally: GameTally, words: Wording) -> list[Cause]:
    """Each lesson with what its mistakes cost over all the games, the costliest first."""
    causes = [
        Cause(
            name=name,
            title=lesson_title(name, words),
            cost=sum(mistake.charged or 0.0 for mistake in mistakes),
            cost_error=total_error(mistake.error for mistake in mistakes),
            games_lost=sum(mistake.is_fatal for mistake in mistakes),
            moves=mistakes,
        )
        for name, mistakes in tally.faults.items()
    ]
    return sorted(causes, key=lambda cause: (-cause.cost, -len(cause.moves), cause.name))


def _pattern_records(tally: GameTally) -> list[PatternRecord]:
    """How often each pattern was met and missed, and how long it took to find, the most missed first."""
    records = []
    for pattern in (tally.pauses.keys() | tally.faults.keys()).difference(HABITS):
        pauses = tally.pauses.get(pattern, [])
        timed_pauses = [pause for pause in pauses if pause is not None]
        missed = len(tally.faults.get(pattern, []))
        record = PatternRecord(
            pattern=pattern,
            met=len(pauses) + missed,
            missed=missed,
            seconds=round(statistics.median(timed_pauses), 3) if timed_pauses else None,
            slowest=tally.slowest.get(pattern, []),
        )
        records.append(record)
    return sorted(records, key=lambda record: (-record.missed, -record.met, record.pattern))


def _notes(tally: GameTally, words: Wording) -> list[GameNote]:
    """What the readers of the files said, each note once with all its games; then which games were saved twice."""
    games_by_note: dict[str, list[int]] = {}
    for game, texts in tally.notes.items():
        for text in texts:
            games_by_note.setdefault(text, []).append(game)
    notes = [GameNote(text=text, games=games) for text, games in games_by_note.items()]
    if tally.copies:
        copies = [game_in_words(file, words) for files in tally.copies.values() for file in files]
        text = words.plural("review.report.copies", len(copies), files=words.listed(copies, most=_SKIPPED_NAMED))
        notes.append(GameNote(text=text, games=list(tally.copies)))
    return notes


def _add_clicks(overview: Overview, words: Wording) -> None:
    """Add the clicks, the wasted clicks and the IOE of all the games whose files record the mouse."""
    rows = [row for row in overview.rows if row.clicks]
    overview.ioe = ratio_of_sums((row.bbbv_solved, row.clicks) for row in rows)
    if overview.ioe is None:
        return
    overview.clicks = sum(row.clicks or 0 for row in rows)
    overview.wasted_clicks = sum(row.wasted_clicks or 0 for row in rows)
    overview.clicks_text = words.say(
        "review.report.clicks",
        clicks=words.plural("review.click_count", overview.clicks),
        games=words.counted(len(rows), "game"),
        share=words.percent(overview.wasted_clicks / overview.clicks),
        ioe=words.decimal(overview.ioe, 3),
    )
