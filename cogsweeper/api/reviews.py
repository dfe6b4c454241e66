"""Reviewing games: one, or many at once with a report on them all."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, overload

from cogsweeper import limits
from cogsweeper.api.game_sources import GameOrPath, GameSource, is_meant_as_game, sources_in
from cogsweeper.api.reading import options_of
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import CogsweeperError, InputError
from cogsweeper.files import read_bytes
from cogsweeper.formats.read_any import Reading, ReadOptions, layout_in, read_data
from cogsweeper.formats.replays import logs
from cogsweeper.game.log import GameLog, Logged
from cogsweeper.progress import progress
from cogsweeper.reviewing.bayes_updates import add_updates as add_bayes_updates
from cogsweeper.reviewing.csv_table import as_csv, is_our_table
from cogsweeper.reviewing.digest import Digest, digest_of, row_of
from cogsweeper.reviewing.games import review_game, review_layout
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report_models import Reviews, Skipped
from cogsweeper.rulebook.language import ENGLISH, Language, LanguageName, load_language
from cogsweeper.rulebook.loader import Reference

if TYPE_CHECKING:
    from cogsweeper.reviewing.tally import GameTally

__all__ = [
    "Review",
    "Reviews",
    "add_bayes_updates",
    "add_to_tally",
    "as_csv",
    "cores",
    "is_our_table",
    "require_move",
    "review",
    "review_many",
    "review_reading",
    "row_of",
]

GAMES_FOR_A_PROCESS = 3  # with fewer, starting one takes longer than it saves
_NO_MOVES = "holds a board, but no moves"


@overload
def review(
    games: Logged, *, mines: int | None = None, rules: Iterable[Reference] = (), language: LanguageName | None = None
) -> Review: ...
@overload
def review(
    games: GameOrPath | Iterable[GameOrPath],
    *,
    mines: int | None = None,
    rules: Iterable[Reference] = (),
    jobs: int = 1,
    language: LanguageName | None = None,
) -> Review | Reviews: ...
def review(
    games: GameOrPath | Iterable[GameOrPath],
    *,
    mines: int | None = None,
    rules: Iterable[Reference] = (),
    jobs: int = 1,
    language: LanguageName | None = None,
) -> Review | Reviews:
    """A verdict, a cost and a proof for each move of a `Game`, or of the game or layout in a file.

    A folder, or a list of any of these, gives `Reviews`: a report on them all, made by `jobs` processes. A file
    that cannot be read is then listed in `skipped`. With no `language`, one `Game` is reviewed in its own.
    """
    chosen_language = _own_language(games) if language is None else load_language(language)
    options = options_of(mines, rules, language=chosen_language)
    if isinstance(games, Logged):
        return _review_source(GameSource("", games.log()), options)
    if isinstance(games, str | os.PathLike):
        if not os.path.isdir(games):
            path = Path(games)
            return _review_source(GameSource(path.name, path, path.parent), options)
        games = [games]
    if not isinstance(games, Iterable):
        raise InputError(f"review takes a Game, a path or a list of them, not {type(games).__name__}")
    single_reviews: list[Review] = []
    report = review_many(sources_in(games), options, jobs, single_reviews.append)
    report.games = single_reviews
    return report


def review_reading(
    reading: Reading, *, move: int | None = None, first: str | None = None, brief: bool = False
) -> Review:
    """The review of the game that a file holds. Given a layout alone, the agent plays it, from `first` if named.

    A `brief` review leaves out the proofs of routine moves, except the one numbered `move`.
    """
    if isinstance(reading.content, GameLog):
        return review_game(reading.content, reading.rules, focus=move, brief=brief)
    layout = layout_in(reading)
    if layout is None:
        raise InputError("is a position, with no moves and no layout; `cogsweeper explain` reads it")
    if first:
        layout = replace(layout, first=layout.geometry.find(first))
    return review_layout(layout, move, brief)


def require_move(review: Review, number: int) -> None:
    """Raise InputError unless the reviewed game has a move with this number."""
    if not 1 <= number <= len(review.moves):
        raise InputError(f"there is no move {number}: this game has {counted(len(review.moves), 'move')}")


def review_many(
    sources: Sequence[GameSource], options: ReadOptions, jobs: int = 1, take: Callable[[Review], None] | None = None
) -> Reviews:
    """The report on many games. Each game's own review goes to `take` as it is made, since all might not fit in memory.

    A layout is no game of the player's, so the agent plays those that the user named only if there are no games.
    """
    from cogsweeper.reviewing.report import report_on
    from cogsweeper.reviewing.tally import GameTally

    words = options.rulebook().wording
    if len(sources) == 1 and isinstance(sources[0].content, InputError):
        raise sources[0].content  # There will be no report, so the message can name the path as it was given.
    tally = GameTally()
    add_to_tally(tally, sources, options, jobs, take)
    if not tally.rows and any(source.is_named for source in sources):
        tally = GameTally()
        add_to_tally(tally, sources, options, jobs, take, plays_layouts=True)
    return report_on(tally, words)


def add_to_tally(
    tally: "GameTally",
    sources: Sequence[GameSource],
    options: ReadOptions,
    jobs: int = 1,
    take: Callable[[Review], None] | None = None,
    plays_layouts: bool = False,
) -> None:
    """Review games in up to `jobs` processes and count them, in order. Each one that is counted goes to `take` too."""
    from cogsweeper.simulation.workers import workers

    review_one = partial(
        _review_for_report,
        options=options,
        is_brief=take is None or len(sources) > limits.GAMES_IN_FULL,
        keeps_review=take is not None,
        plays_layouts=plays_layouts,
    )
    jobs = max(1, min(jobs, limits.JOBS, len(sources) // GAMES_FOR_A_PROCESS))
    with workers(jobs) as pool, progress("Reviewing games", len(sources)) as advance:
        for outcome in pool.each(review_one, sources):
            advance()
            if isinstance(outcome, Skipped):
                tally.skipped.append(outcome)
                continue
            is_new = tally.add(outcome.digest)
            if is_new and take and outcome.review:
                take(outcome.review)


def cores() -> int:
    """How many processor cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _own_language(games: object) -> Language:
    """The language of a `Game`. English for anything else, such as a path."""
    position = getattr(games, "position", None)
    return position.rules.language if isinstance(position, Position) else ENGLISH


class _Reviewed(NamedTuple):
    digest: Digest
    review: Review | None


def _review_for_report(
    source: GameSource, options: ReadOptions, is_brief: bool, keeps_review: bool, plays_layouts: bool
) -> _Reviewed | Skipped:
    """What a report needs of one game, and its whole review if that is to be kept; or why the game is left out."""
    try:
        reading = _read(source, options)
        is_game = isinstance(reading.content, GameLog)
        if not is_game and not (plays_layouts and source.is_named):
            return Skipped(file=source.name, reason=_NO_MOVES, is_game=False)
        result = _review_as_read(source, reading, is_brief)
    except InputError as error:
        place = f"line {error.line + source.lines_above}: " if error.line else ""
        return Skipped(file=source.name, reason=place + error.cause, is_game=is_meant_as_game(source))
    except CogsweeperError as error:
        return Skipped(file=source.name, reason=str(error))
    notes = list(reading.notes)
    if not is_game:
        notes.append(reading.rules.wording.say("review.note.agent"))
    return _Reviewed(digest_of(result, reading.form, notes), result if keeps_review else None)


def _review_source(source: GameSource, options: ReadOptions) -> Review:
    """The full review of one game or layout."""
    return _review_as_read(source, _read(source, options), is_brief=False)


def _read(source: GameSource, options: ReadOptions) -> Reading:
    """What a source holds, with the rules in force. Raises InputError if it cannot be read."""
    content = source.content
    if isinstance(content, InputError):
        raise content
    if isinstance(content, GameLog):
        log = replace(content, header=content.header.with_total(options.mines))
        return Reading(log, "game_log", rules=logs.rules_of(log.header, options))
    data = read_bytes(content) if isinstance(content, Path) else content
    return read_data(data, source.name, replace(options, folder=source.folder))


def _review_as_read(source: GameSource, reading: Reading, is_brief: bool) -> Review:
    """The review of what a source holds, with its name, its reader's notes, and lines counted from its file's top."""
    try:
        result = review_reading(reading, brief=is_brief)
    except InputError as error:
        raise (error.within(source.name) if source.name else error) from None
    result.notes += reading.notes
    result.source = source.name or None
    for finding in result.findings:
        if finding.line:
            finding.line += source.lines_above
    return result
