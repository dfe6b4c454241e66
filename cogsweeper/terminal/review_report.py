"""The report on many games, for the terminal."""

from collections.abc import Sequence

from cogsweeper.english import printable
from cogsweeper.errors import with_flags
from cogsweeper.files import short_name
from cogsweeper.reviewing.figures import number_of_games, percentage, seconds
from cogsweeper.reviewing.game_names import game_in_words
from cogsweeper.reviewing.pattern_names import pattern_title
from cogsweeper.reviewing.report_models import Moment, Overview, PatternRecord, Period, Reviews
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.output import paint, table, wrapped
from cogsweeper.terminal.patterns import look_up_lines

_MOVES_NAMED = 2
_FILES_NAMED = 4
_TABLE_ROWS = 12
_INDENT = "  "


def report_lines(reviews: Reviews, colour: bool = False, every: bool = False) -> list[str]:
    """The whole report. With `every`, it has all the rows of each table, and all the moves behind each lesson."""
    words = reviews.wording
    summary = reviews.summary
    lines = [paint(printable(summary.headline), "bold", colour)]
    for text in filter(None, (summary.luck_text, summary.clicks_text)):
        lines += wrapped(text)
    impossible_games = [game_in_words(row.file, words) for row in summary.rows if not row.consistent]
    sections = {
        "causes": _cause_lines(summary, every, words),
        "patterns": _pattern_lines(summary, every, words),
        "trend": [*_trend_table(summary.trend, words), *wrapped(summary.trend_text, lead=_INDENT)],
        "impossible_games": [printable(_INDENT + game) for game in impossible_games],
        "notes": _note_lines(summary, every, words),
        "moves_behind": _lines_for_each_move(summary, words) if every else [],
    }
    for section, body in sections.items():
        if body:
            lines += ["", paint(printable(words.say(f"review.heading.{section}")), "bold", colour), *body]
    return lines


def skipped_lines(reviews: Reviews) -> list[str]:
    """One line for all the files that hold no game, then a line for each game that could not be read."""
    words = reviews.wording
    lines = []
    if others := [short_name(each.file) for each in reviews.skipped if not each.is_game]:
        lines.append(
            words.plural("review.report.passed_over", len(others), files=words.listed(others, most=_FILES_NAMED))
        )
    for each in reviews.skipped:
        if each.is_game:
            lines.append(words.say("review.report.skipped", file=game_in_words(each.file, words), reason=each.reason))
    return lines


def _columns(words: Wording, *names: str) -> list[str]:
    """The headings of a table's columns. An empty name is a column with no heading."""
    return [words.say(f"review.column.{name}") if name else "" for name in names]


def _first_moves(moments: Sequence[Moment], summary: Overview, words: Wording) -> str:
    """The first few of these moves, each as `file #move`."""
    named = []
    for moment in moments[:_MOVES_NAMED]:
        file = short_name(summary.rows[moment.game - 1].file)
        named.append(f"{game_in_words(file, words)} #{moment.move}")
    return words.say("list.comma").join(named)


def _cause_lines(summary: Overview, every: bool, words: Wording) -> list[str]:
    """The table of what loses games: the costliest lessons or `every` one, and the sound guesses that failed."""
    causes = summary.causes if every else summary.causes[:_TABLE_ROWS]
    rows = [
        [
            cause.title,
            number_of_games(cause.cost, cause.cost_error, 2, words),
            words.digits(len(cause.moves)),
            words.digits(cause.games_lost),
            _first_moves(cause.moves, summary, words),
        ]
        for cause in causes
    ]
    if summary.bad_luck:
        title = words.say("review.report.bad_luck.row")
        rows.append(
            [title, "", "", words.digits(len(summary.bad_luck)), _first_moves(summary.bad_luck, summary, words)]
        )
    if not rows:
        return wrapped(words.say("review.report.nothing_loses"), lead=_INDENT)
    total_cost = number_of_games(summary.cost, summary.cost_error, 2, words)
    return [
        *table(_columns(words, "", "cost", "times", "fatal", "costliest"), rows, "lrrrl", indent=len(_INDENT)),
        *_left_out_lines(len(summary.causes) - len(causes), words),
        *wrapped(words.say("review.report.about_cost", cost=total_cost), lead=_INDENT),
    ]


def _pattern_lines(summary: Overview, every: bool, words: Wording) -> list[str]:
    """The table of how often the first few patterns, or `every` one, were met and missed. Empty if none was met."""
    records = summary.patterns if every else summary.patterns[:_TABLE_ROWS]
    if not records:
        return []
    is_timed = any(record.seconds is not None for record in summary.patterns)
    last_columns = ("usual_time", "slowest") if is_timed else ("", "found_at")
    rows = [_pattern_row(record, summary, words) for record in records]
    return [
        *table(_columns(words, "", "met", "missed", *last_columns), rows, "lrrrl", indent=len(_INDENT)),
        *_left_out_lines(len(summary.patterns) - len(records), words),
        *look_up_lines((record.pattern for record in summary.patterns), words, lead=_INDENT),
    ]


def _pattern_row(record: PatternRecord, summary: Overview, words: Wording) -> list[str]:
    """A pattern's cells: its name, times met, times missed, usual pause, and slowest moves."""
    missed = words.digits(record.missed)
    if record.missed:
        missed = words.say("review.report.missed_share", count=missed, share=words.percent(record.missed / record.met))
    return [
        pattern_title(record.pattern, words),
        words.digits(record.met),
        missed,
        "" if record.seconds is None else seconds(record.seconds, 2, words),
        _first_moves(record.slowest, summary, words),
    ]


def _left_out_lines(count: int, words: Wording) -> list[str]:
    """The line that says how many rows a table leaves out, if it leaves out any."""
    return wrapped(words.plural("review.report.more_rows", count), lead=_INDENT) if count else []


def _trend_table(periods: list[Period], words: Wording) -> list[str]:
    """A table with a row for each period. A column that no period has a figure for is left out."""
    won = [
        words.say("review.figure.out_of", part=words.digits(each.won), whole=words.digits(len(each.games)))
        for each in periods
    ]
    columns = {
        "": [period.label for period in periods],
        "won": won,
        "expected": [number_of_games(period.expected_wins, period.expected_wins_error, 1, words) for period in periods],
        "cost_a_game": [percentage(period.cost, period.cost_error, words) for period in periods],
        "pace": [words.decimal(period.bbbv_per_second, 2) if period.bbbv_per_second else "" for period in periods],
        "ioe": [words.decimal(period.ioe, 2) if period.ioe else "" for period in periods],
    }
    kept = {name: cells for name, cells in columns.items() if any(cells)}
    return table(_columns(words, *kept), zip(*kept.values(), strict=True), indent=len(_INDENT))


def _note_lines(summary: Overview, every: bool, words: Wording) -> list[str]:
    """Each note, after the first few of the games that it is about, or after `every` one."""
    lines = []
    for note in summary.notes:
        names = [game_in_words(summary.rows[game - 1].file, words) for game in note.games]
        games = words.listed(names, most=len(names) if every else _FILES_NAMED)
        lines += wrapped(words.say("review.report.about_place", place=games, text=with_flags(note.text)), lead=_INDENT)
    return lines


def _lines_for_each_move(summary: Overview, words: Wording) -> list[str]:
    """Every mistake with its verdict, under its lesson; then every sound guess that failed."""
    groups = [(cause.title, cause.moves) for cause in summary.causes]
    if summary.bad_luck:
        groups.append((words.say("review.report.bad_luck"), summary.bad_luck))
    lines = []
    for title, moments in groups:
        heading = words.say("review.report.moves_of", title=title, moves=words.counted(len(moments), "move"))
        lines += wrapped(heading, lead=_INDENT)
        for moment in moments:
            place = f"{game_in_words(summary.rows[moment.game - 1].file, words)} #{moment.move}"
            lines += wrapped(words.say("review.report.about_place", place=place, text=moment.text), lead=2 * _INDENT)
    return lines
