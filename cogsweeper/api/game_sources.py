"""Finding the games in files, folders and Python objects, before any of them is read."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from cogsweeper import limits
from cogsweeper.api.reading import content_of
from cogsweeper.errors import InputError
from cogsweeper.files import read_bytes, source_name, text_if_any
from cogsweeper.formats.replays import logs, rawvf, tatham_save
from cogsweeper.game.log import GameLog, Logged
from cogsweeper.report_names import report_names
from cogsweeper.reviewing.game_names import game_name

_FIRST_LINE_OF_GAME = re.compile(r'^[ \t]*+\{[^\n]*?"type"\s*+:\s*+"(?i:game)"', re.M)
_ENDINGS_OF_REPORTS = (".html", ".csv")
_ENDINGS_OF_GAMES = (".jsonl", ".rawvf", ".sav")

GameOrPath = Logged | str | os.PathLike[str]


@dataclass(frozen=True)
class GameSource:
    """One game, still to be read; or the error that its file gave."""

    name: str
    content: Path | bytes | GameLog | InputError
    folder: Path | None = None
    """Where the rule files that it names are looked for."""
    lines_above: int = 0
    """In a log that holds several games."""
    is_named: bool = True
    """False for a file that came with a folder, and that the user did not name."""


def sources_in(games: Iterable[GameOrPath]) -> list[GameSource]:
    """Each game of these objects and files, and of all the files under these folders, in the order of their names."""
    games = list(games)
    for number, game in enumerate(games, 1):
        if not isinstance(game, Logged | str | os.PathLike):
            raise InputError(f"review takes games and paths, but item {number} is {type(game).__name__}")
    paths = [os.fspath(game) for game in games if not isinstance(game, Logged)]
    files_by_folder = {path: _files_under(path) for path in paths if os.path.isdir(path)}
    folder_of = {path: os.path.dirname(path) for path in paths if not files_by_folder.get(path)}
    folder_of |= {str(file): folder for folder, files in files_by_folder.items() for file in files}
    names = report_names(folder_of) | {"-": source_name("-")}

    sources: list[GameSource] = []
    for number, game in enumerate(games, 1):
        if isinstance(game, Logged):
            sources.append(GameSource(game_name("", number), game.log()))
            continue
        path = os.fspath(game)
        if path not in files_by_folder:
            sources += _sources_in_file(path, names[path], is_named=True)
        elif not files_by_folder[path]:
            sources.append(GameSource(names[path], InputError("is a folder with no files in it", path)))
        else:
            for file in files_by_folder[path]:
                sources += _sources_in_file(file, names[str(file)], is_named=False)
    return sources


def sources_in_data(name: str, data: bytes, is_named: bool = True) -> list[GameSource]:
    """The games in a file's content: each game of a log that holds several, or else the whole file as one."""
    text = text_if_any(data) or ""
    starts = [first_line.start() for first_line in _FIRST_LINE_OF_GAME.finditer(text)]
    if len(starts) < 2:
        return [GameSource(name, data, is_named=is_named)]
    sources = []
    lines_above = text.count("\n", 0, starts[0])
    for number, (start, end) in enumerate(pairwise([*starts, len(text)]), 1):
        sources.append(GameSource(game_name(name, number), text[start:end].encode(), lines_above=lines_above))
        lines_above += text.count("\n", start, end)
    return sources


def is_meant_as_game(source: GameSource) -> bool:
    """Whether a file that gave no game is a damaged one: the user named it, or its name or content is a game's."""
    from cogsweeper.formats.replays.video import video_kinds

    if source.is_named or source.name.lower().endswith(_ENDINGS_OF_GAMES):
        return True
    data = source.content if isinstance(source.content, bytes) else b""
    if isinstance(source.content, Path):
        try:
            data = read_bytes(source.content)
        except InputError:
            return True
    if video_kinds(data, source.name):
        return True
    text = text_if_any(data) or ""
    return logs.is_log(text) or rawvf.is_rawvf(text) or tatham_save.is_tatham_save(text)


def _files_under(folder: str) -> list[Path]:
    """The files in a folder, to any depth and in natural order, less hidden files and our own reports."""
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(parent, name) for name in names if not _is_hidden(name))
        if len(paths) > limits.REPORT_FILES:
            raise InputError(f"holds more than the limit of {limits.REPORT_FILES:,} files", folder)
    files = [path for path in paths if path.is_file() and path.suffix not in _ENDINGS_OF_REPORTS]
    return sorted(files, key=_natural_order)


def _is_hidden(name: str) -> bool:
    """Whether a file of this name is one that a system keeps for itself, and does not show."""
    return name.startswith(".") or name.lower() in ("desktop.ini", "thumbs.db")


def _natural_order(path: Path) -> list[str | int]:
    """A key for sorting that ignores capitals, and puts `9.avf` before `10.avf`."""
    parts = re.split(r"([0-9]{1,18})", path.as_posix().lower())
    return [int(part) if part.isdecimal() else part for part in parts]


def _sources_in_file(path: str | Path, name: str, is_named: bool) -> list[GameSource]:
    """The games of one file, which a report is to call `name`."""
    try:
        sources = sources_in_data(name, content_of(path))
    except InputError as error:
        return [GameSource(name, error, is_named=is_named)]
    if len(sources) == 1 and os.path.isfile(path):
        # It is read again when its turn comes, so that memory does not grow with the number of files.
        sources = [GameSource(name, Path(path))]
    return [replace(source, folder=Path(path).parent, is_named=is_named) for source in sources]
