"""Reviewing games: one, or many at once with a report on them all."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import overload

from cogsweeper import limits
from cogsweeper.api.reading import content_of, options_of
from cogsweeper.errors import CogsweeperError, InputError
from cogsweeper.files import read_bytes, source_name, text_if_any
from cogsweeper.formats.read_any import Reading, ReadOptions, layout_in, read_data
from cogsweeper.formats.replays import logs, rawvf, tatham_save
from cogsweeper.game.log import GameLog, Logged
from cogsweeper.progress import progress
from cogsweeper.report_names import report_names
from cogsweeper.reviewing.games import review_game, review_layout
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report import Digest, GameTally, digest_of
from cogsweeper.reviewing.report_models import Reviews, Skipped
from cogsweeper.rulebook.loader import Reference

_HEADER = re.compile(r'^[ \t]*+\{[^\n]*?"type"\s*+:\s*+"(?i:game)"', re.M)
_OUR_REPORTS = (".html", ".csv")
_GAME_ENDINGS = (".jsonl", ".rawvf", ".sav")


GameOrPath = Logged | str | os.PathLike[str]


@dataclass(frozen=True)
class Source:
    """One game, still to be read."""

    name: str
    content: Path | bytes | GameLog | InputError
    folder: Path | None = None
    """Where the rule files that it names are looked for."""
    lines_above: int = 0
    """In a log that holds several games."""
    takes_layouts: bool = True
    """False for a file that came with a folder, and was not named by itself."""


@overload
def review(games: Logged, *, mines: int | None = None, rules: Iterable[Reference] = ()) -> Review: ...
@overload
def review(
    games: GameOrPath | Iterable[GameOrPath],
    *,
    mines: int | None = None,
    rules: Iterable[Reference] = (),
    jobs: int = 1,
) -> Review | Reviews: ...
def review(
    games: GameOrPath | Iterable[GameOrPath],
    *,
    mines: int | None = None,
    rules: Iterable[Reference] = (),
    jobs: int = 1,
) -> Review | Reviews:
    """A verdict, a cost and a proof for each move of a `Game`, or of the game or layout in a file.

    A folder, or a list of any of these, gives `Reviews`: a report on them all, made by `jobs` processes. A file
    that cannot be read is then listed in `skipped`.
    """
    options = options_of(mines, rules)
    if isinstance(games, Logged):
        return _review_of(Source("", games.log()), options)
    if isinstance(games, str | os.PathLike):
        if not os.path.isdir(games):
            return _review_of(Source(Path(games).name, Path(games), Path(games).parent), options)
        games = [games]
    if not isinstance(games, Iterable):
        raise InputError(f"review takes a Game, a path or a list of them, not {type(games).__name__}")
    kept: list[Review] = []
    reviews = review_many(sources_in(games), options, jobs, kept.append)
    reviews.games = kept
    return reviews


def review_reading(
    reading: Reading, *, move: int | None = None, first: str | None = None, brief: bool = False
) -> Review:
    """Given a layout alone, the agent plays it, from `first` if that is named. `move` keeps its proof in any case."""
    if isinstance(reading.content, GameLog):
        return review_game(reading.content, reading.rules, focus=move, brief=brief)
    layout = layout_in(reading)
    if layout is None:
        raise InputError("is a position, with no moves and no layout; `cogsweeper explain` reads it")
    return review_layout(replace(layout, first=layout.geometry.find(first)) if first else layout, move, brief)


def sources_in(games: Iterable[GameOrPath]) -> list[Source]:
    """Each game of these files, and of all the files under these folders, in the order of their names."""
    games = list(games)
    for number, game in enumerate(games, 1):
        if not isinstance(game, Logged | str | os.PathLike):
            raise InputError(f"review takes games and paths, but item {number} is {type(game).__name__}")
    paths = [os.fspath(game) for game in games if not isinstance(game, Logged)]
    files_by_folder = {path: list(_files_under(path)) for path in paths if os.path.isdir(path)}
    folder_of = {path: os.path.dirname(path) for path in paths if not files_by_folder.get(path)}
    folder_of |= {str(file): folder for folder, files in files_by_folder.items() for file in files}
    names = report_names(folder_of) | {"-": source_name("-")}

    sources: list[Source] = []
    for number, game in enumerate(games, 1):
        if isinstance(game, Logged):
            sources.append(Source(f"game {number}", game.log()))
            continue
        path = os.fspath(game)
        if path not in files_by_folder:
            sources += _in_file(path, names[path])
        elif not files_by_folder[path]:
            sources.append(Source(names[path], InputError("is a folder with no files in it", path)))
        for file in files_by_folder.get(path, ()):
            # The agent's play of a stray layout would be counted as the player's.
            sources += (replace(source, takes_layouts=False) for source in _in_file(file, names[str(file)]))
    return sources


def sources_in_data(name: str, data: bytes, takes_layouts: bool = True) -> list[Source]:
    """The games of a file that is not on disk."""
    text = text_if_any(data) or ""
    starts = [header.start() for header in _HEADER.finditer(text)]
    if len(starts) < 2:
        return [Source(name, data, takes_layouts=takes_layouts)]
    sources, above = [], text.count("\n", 0, starts[0])
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=False), 1):
        sources.append(Source(f"{name}, game {number}", text[start:end].encode(), lines_above=above))
        above += text.count("\n", start, end)
    return sources


def review_many(
    sources: Sequence[Source], options: ReadOptions, jobs: int = 1, take: Callable[[Review], None] | None = None
) -> Reviews:
    """The report alone. Each game's review goes to `take` as it is made, since all might not fit in memory."""
    rules, tally = options.rulebook(), GameTally()
    if len(sources) == 1 and isinstance(sources[0].content, InputError):
        raise sources[0].content  # There will be no report, so the message can name the path as it was given.
    add_to_tally(tally, sources, options, jobs, take)
    return tally.report(rules)


def add_to_tally(
    tally: GameTally,
    sources: Sequence[Source],
    options: ReadOptions,
    jobs: int = 1,
    take: Callable[[Review], None] | None = None,
) -> None:
    from cogsweeper.simulation.workers import workers

    is_brief = take is None or len(sources) > limits.GAMES_IN_FULL
    jobs = max(1, min(jobs, limits.JOBS, len(sources) // limits.GAMES_FOR_A_PROCESS))
    with workers(jobs) as pool, progress("Reviewing games", len(sources)) as advance:
        for outcome in pool.each(partial(_digested, options, is_brief, take is not None), sources):
            advance()
            if isinstance(outcome, Skipped):
                tally.skipped.append(outcome)
                continue
            digest, whole = outcome
            tally.add(digest)
            if take and whole:
                take(whole)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_meant_as_game(source: Source) -> bool:
    """Whether a file that gave no game is a damaged one, by its name or its content."""
    from cogsweeper.formats.replays.video import video_kinds

    content = source.content
    if source.takes_layouts or source.name.lower().endswith(_GAME_ENDINGS):
        return True
    try:
        data = read_bytes(content) if isinstance(content, Path) else content if isinstance(content, bytes) else b""
    except InputError:
        return True
    signs = (logs.is_log, rawvf.is_rawvf, tatham_save.is_tatham_save)
    text = text_if_any(data) or ""
    return bool(video_kinds(data, source.name)) or any(has_sign(text) for has_sign in signs)


def _files_under(folder: str | os.PathLike[str]) -> Iterator[Path]:
    def as_counted(path: Path) -> list[str | int]:
        return [int(part) if part.isdecimal() else part for part in re.split(r"([0-9]{1,18})", str(path).lower())]

    paths: list[Path] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(place, name) for name in names if not name.startswith("."))
        if len(paths) > limits.REPORT_FILES:
            raise InputError(f"holds more than the limit of {limits.REPORT_FILES:,} files", str(folder))
    return (path for path in sorted(paths, key=as_counted) if path.is_file() and path.suffix not in _OUR_REPORTS)


def _in_file(path: str | Path, name: str) -> list[Source]:
    """A file of one game is read again when its turn comes, so that memory does not grow with their number."""
    try:
        sources = sources_in_data(name, content_of(path))
    except InputError as error:
        return [Source(name, error)]
    if len(sources) == 1 and os.path.isfile(path):
        sources = [Source(name, Path(path))]
    return [replace(source, folder=Path(path).parent) for source in sources]


def _review_of(source: Source, options: ReadOptions, brief: bool = False) -> Review:
    content = source.content
    if isinstance(content, InputError):
        raise content
    if isinstance(content, GameLog):
        content = replace(content, header=content.header.with_total(options.mines))
        result = review_game(content, logs.rules_of(content.header, options), brief=brief)
    else:
        data = read_bytes(content) if isinstance(content, Path) else content
        reading = read_data(data, source.name, replace(options, folder=source.folder))
        if not (source.takes_layouts or isinstance(reading.content, GameLog)):
            raise InputError("holds a board, but no moves")
        try:
            result = review_reading(reading, brief=brief)
        except InputError as error:
            raise error.within(source.name) from None
        result.notes += reading.notes
    for finding in result.findings:
        finding.line = finding.line and finding.line + source.lines_above
    result.source = source.name or None
    return result


def _digested(
    options: ReadOptions, is_brief: bool, keeps: bool, source: Source
) -> tuple[Digest, Review | None] | Skipped:
    try:
        result = _review_of(source, options, is_brief)
    except InputError as error:
        place = f"line {error.line + source.lines_above}: " if error.line else ""
        return Skipped(file=source.name, reason=place + error.cause, is_game=_is_meant_as_game(source))
    except CogsweeperError as error:
        return Skipped(file=source.name, reason=str(error))
    return digest_of(result), result if keeps else None
