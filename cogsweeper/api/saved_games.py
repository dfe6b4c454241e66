"""Keeping a game in a log while it is played, and choosing the game of a log to go on with."""

import os
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from cogsweeper.files import read_bytes
from cogsweeper.formats.replays.log_file import LogFile, LogText
from cogsweeper.formats.replays.logs import without_title
from cogsweeper.game.engine import Game
from cogsweeper.game.log import GameLog, Move
from cogsweeper.game.log_text import read_games
from cogsweeper.saving.writing import is_stream, update_file


@dataclass(frozen=True)
class _ResumedGame:
    """A game as it stood in the log that it was resumed from."""

    text: str
    log: GameLog
    """With its lines counted from the start of `text`."""
    moves: list[Move]
    """Its moves as the engine made them."""

    def is_start_of(self, game: GameLog) -> bool:
        """Whether `game` begins with all of this game's moves."""
        return game.moves[: len(self.moves)] == self.moves

    def continued_as(self, game: GameLog) -> str:
        """Its own lines, with any keys that we do not know, and then the later moves and the end of `game`."""
        if game.moves == self.moves:
            return self.text
        later_lines = game.text().splitlines()[1 + len(self.moves) :]
        lines = self.text.removesuffix("\n").split("\n")
        end = self.log.lines[-1] - 1 if self.log.end else len(lines)
        # An end that is spread over several lines goes on with indented ones and a closing brace.
        after_end = dropwhile(lambda line: line.startswith((" ", "\t", "}")), lines[end + 1 :])
        return "\n".join([*lines[:end], *later_lines, *after_end]) + "\n"


class _GameInLog:
    """One game's place in one log. Each `save` takes the place of the last, and leaves the other games alone."""

    def __init__(self, file: LogFile, resumed: _ResumedGame | None) -> None:
        self._file = file
        self._resumed = resumed
        self._saved_text = resumed.text if resumed else ""
        self._continues_resumed = resumed is not None
        """Whether what was saved last stands in place of the resumed game, and not beside it."""

    def save(self, game: GameLog) -> None:
        """Writes the game to the log, in place of what the last `save` wrote."""
        resumed = self._resumed
        continues_resumed = resumed is not None and resumed.is_start_of(game)
        if resumed and continues_resumed:
            text = resumed.continued_as(game)
        elif game.moves:
            text = game.text()
        elif self._saved_text:
            text = ""  # Every move has been taken back, so what was saved is taken out.
        else:
            return
        with self._file.changed() as log:
            place = log.take_out(self._saved_text)
            games = [text] if text else []
            if resumed and self._continues_resumed and not continues_resumed and place is not None:
                # Moves of the resumed game were taken back, so this is another game, and the old one stays too.
                games.append(resumed.text)
            if place is None:
                place = len(log.games)
            log.games[place:place] = games
            if resumed and continues_resumed and not self._continues_resumed:
                # Those moves have been made again, so the two are one game once more.
                log.take_out(resumed.text)
        self._saved_text = text
        self._continues_resumed = continues_resumed


class Saver:
    """Saves one game, as often as it is asked and to any logs. It stands once in each, with its mines."""

    def __init__(self, game: Game, source: str | Path | None = None, log: GameLog | None = None) -> None:
        """`log` is what the game was resumed from, and `source` its file."""
        self._game = game
        self._source = source
        self._resumed = _find_resumed(source, log, game) if source and log else None
        self._places: dict[str, _GameInLog] = {}
        self._moves_autosaved: list[Move] | None = None

    def prepare(self, path: str | Path, force: bool = False) -> None:
        """Refuse now a file that the game could not be saved to."""
        real_path = os.path.realpath(path)
        if is_stream(path) or real_path in self._places:
            return
        is_source = self._is_source_log(path)
        file = LogFile(path, force, was_resumed=is_source)
        self._places[real_path] = _GameInLog(file, self._resumed if is_source else None)

    def save(self, path: str | Path, force: bool = False) -> None:
        """Adds the game to the log at `path`, or brings it up to date there.

        A game with no move adds nothing. `force` replaces a file that is no log.
        """
        self.prepare(path, force)
        log = self._game.log(with_layout=True)
        if not is_stream(path):
            self._places[os.path.realpath(path)].save(log)
        elif log.moves:
            update_file(path, log.text())

    def autosave(self, path: str | Path) -> None:
        """Save, unless the game is as it was at the last autosave, or the path is a stream, which cannot be updated."""
        moves = list(self._game.moves)
        is_as_resumed = self._resumed is not None and moves == self._resumed.moves and self._is_source_log(path)
        if self._moves_autosaved is None and is_as_resumed:
            return
        if moves != self._moves_autosaved and not is_stream(path):
            self.save(path)
            self._moves_autosaved = moves

    def _is_source_log(self, path: str | Path) -> bool:
        """Whether `path` is the log that the game was resumed from."""
        if self._source is None or os.path.realpath(path) != os.path.realpath(self._source):
            return False
        return bool(_games_in(path))


def game_to_resume(path: str | Path) -> int:
    """The number, from 1, of the first unfinished game of a log. It is 1 if there is none, and for any other file."""
    for number, text in enumerate(_games_in(path), 1):
        game = _parsed(text)
        if game and (game.end is None or game.end.result == "unfinished"):
            return number
    return 1


def _find_resumed(source: str | Path, log: GameLog, game: Game) -> _ResumedGame | None:
    """The game in the file `source` that equals `log`, with its text there; None if the file has none.

    It is found by its content, since another process may have moved its lines since they were read.
    """
    for text in _games_in(source):
        candidate = _parsed(text)
        if candidate is not None and candidate == log:
            return _ResumedGame(text, candidate, list(game.moves))
    return None


def _games_in(path: str | Path) -> list[str]:
    """The text of each game, if the path names a log on disk."""
    if str(path) == "-" or not os.path.isfile(path):
        return []
    log = LogText.of(read_bytes(path))
    return log.games if log else []


def _parsed(text: str) -> GameLog | None:
    """The first game in the text of a log; None if it has none, or starts with a bad line."""
    game = next(read_games(without_title(text)), None)
    return game if isinstance(game, GameLog) else None
