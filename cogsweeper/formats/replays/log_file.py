"""A game log on disk, to which games are added while other processes may be adding theirs.

A game is known by its text. Two games with the same text are alike in every way, so it does not matter which of them
a process takes for its own.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from cogsweeper import limits
from cogsweeper.errors import InputError, option
from cogsweeper.files import encoding_of, plain_newlines
from cogsweeper.saving.locking import locked, update_locked_file
from cogsweeper.saving.writing import (
    holds_anything,
    is_stream,
    require_not_input,
    require_writable,
    update_file,
    write_errors_in,
)

# The header is on one line, or spread over several as `jq` prints it.
_GAME_START = re.compile(r'^[ \t]*+\{(?:[^\n]*?|[ \t]*+\n[^{}]{0,2000}?)"type"\s*+:\s*+"\s*+(?i:game)\s*+"', re.M)
_ARRAY_START = re.compile(r"\s*+\[\s*+\{")


@dataclass
class LogText:
    """A log cut into its games, with what is needed to write it back as it was saved."""

    title: str = ""
    """Whatever stands above the first game."""
    games: list[str] = field(default_factory=list)
    """Each ends with a newline."""
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def of(cls, data: bytes) -> "LogText | None":
        """The bytes of a log cut into its games.

        None for a file that is no log, or one to which lines cannot be added, such as a JSON array.
        """
        encoding = encoding_of(data)
        try:
            as_saved = data.decode(encoding)
        except UnicodeError:
            return None
        text = plain_newlines(as_saved)
        if not text.strip():
            return cls()
        if not text.endswith("\n"):
            text += "\n"
        starts = [header.start() for header in _GAME_START.finditer(text)]
        if not starts:
            return None
        title = text[: starts[0]]
        last_line = text.rstrip("`\n\t ").rpartition("\n")[2]
        only_quotes_a_log = title.strip() and not last_line.lstrip().startswith(("{", "}"))
        if only_quotes_a_log or _ARRAY_START.match(text):
            return None
        games = [text[start:end] for start, end in pairwise([*starts, len(text)])]
        return cls(title, games, encoding, "\r\n" if "\r\n" in as_saved else "\n")

    def text(self) -> str:
        return self.title + "".join(self.games)

    def encoded(self, text: str) -> bytes:
        """Text as bytes, in the encoding and with the line ends that this log was saved with."""
        return text.replace("\n", self.newline).encode(self.encoding, "replace")

    def take_out(self, game: str) -> int | None:
        """Remove the last copy of the game, and give the index that it had. None if the log no longer holds it."""
        if game not in self.games:
            return None
        place = len(self.games) - 1 - self.games[::-1].index(game)
        del self.games[place]
        return place


class LogFile:
    """A log's games are always kept. A file that is no log is replaced only with `force`."""

    def __init__(self, path: str | Path, force: bool = False, was_resumed: bool = False) -> None:
        """Refuses at once a file that could not be saved to. Of a command's inputs, only a resumed log can be."""
        self.path = path
        self._force = force
        require_writable(path)
        if not was_resumed:
            require_not_input(path)
        self.read()

    def read(self) -> LogText:
        """The log on disk, which is empty if there is no file. A file that is no log is refused, unless forced."""
        if not holds_anything(self.path):
            return LogText()
        with write_errors_in(self.path), open(self.path, "rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        log = LogText.of(data)
        if log is not None:
            self.require_room(len(data), log.text().count("\n"))
            return log
        if self._force:
            return LogText()
        advice = f"give another name, or replace it with {option('force', True)}"
        raise InputError(f"is not a log to which a game can be added; {advice}", str(self.path))

    def write(self, log: LogText) -> None:
        """Replace the file by this log. The caller holds the lock, and has held it since it read the log."""
        text = log.text()
        data = log.encoded(text)
        self.require_room(len(data), text.count("\n"))
        update_locked_file(self.path, data)

    @contextmanager
    def changed(self) -> Iterator[LogText]:
        """Gives the log as it is now, and saves what is done to it. No other process changes it in between."""
        with locked(self.path):
            log = self.read()
            yield log
            self.write(log)

    def require_room(self, size: int, lines: int) -> None:
        """Raise InputError if a log of so many bytes and lines would be too large to be opened again."""
        if size > limits.FILE_BYTES or lines > limits.GAME_EVENTS:
            most = f"{limits.FILE_BYTES // 2**20} MB and {limits.GAME_EVENTS:,} lines"
            raise InputError(f"is full, as a log holds at most {most}; give another name", str(self.path))


class GrowingLog:
    """Saves games a line at a time, as a bot hears them. A game is first saved when a line follows its header."""

    def __init__(self, file: LogFile) -> None:
        self._file = file
        self._saved: list[str] = []
        """The lines of the current game that are in the file."""
        self._waiting: list[str] = []
        self._log = LogText()
        """The file as it was last read, which gives the encoding and the line ends."""
        self._line_count = 0
        self._version: tuple[int, int, int] | None = None
        """Of the file as this process left it."""

    def add(self, line: str) -> None:
        """Save one line of a log. A header starts a new game, and waits, as a blank line does, for the next line."""
        if _GAME_START.match(line):
            self._saved, self._waiting = [], [f"{line}\n"]
            return
        if not (self._saved or self._waiting):
            return  # With no header of its own, the line would join the last game of the log.
        self._waiting.append(f"{line}\n")
        if not line:
            return
        with locked(self._file.path):
            # Writing the whole file for each line would make a long run slower and slower.
            if self._version is not None and self._version == self._version_on_disk():
                self._append()
            else:
                self._rewrite()
            self._version = self._version_on_disk()
        self._saved += self._waiting
        self._waiting = []

    def _append(self) -> None:
        """Add the waiting lines to the end of the file, which no other process has changed."""
        byte_order_mark = self._log.encoded("")
        data = self._log.encoded("".join(self._waiting)).removeprefix(byte_order_mark)
        self._line_count += len(self._waiting)
        self._file.require_room(os.path.getsize(self._file.path) + len(data), self._line_count)
        with open(self._file.path, "ab") as stream:
            stream.write(data)

    def _rewrite(self) -> None:
        """Write the whole file, with the current game moved to its end, where its next lines can be appended."""
        self._log = self._file.read()
        self._log.take_out("".join(self._saved))
        self._log.games.append("".join(self._saved + self._waiting))
        self._file.write(self._log)
        self._line_count = self._log.text().count("\n")

    def _version_on_disk(self) -> tuple[int, int, int] | None:
        """The file's inode, size and time of change, which differ after any write. None if there is no file."""
        if not os.path.exists(self._file.path):
            return None
        status = os.stat(self._file.path)
        return status.st_ino, status.st_size, status.st_mtime_ns


def add_game(path: str | Path, game: str, force: bool = False) -> int:
    """Put the text of a game at the end of a log, which need not exist. Gives its number there, from 1."""
    if is_stream(path):
        update_file(path, game)
        return 1
    with LogFile(path, force).changed() as log:
        log.games.append(game)
    return len(log.games)
