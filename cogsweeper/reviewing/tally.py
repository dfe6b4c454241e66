"""The running record of many games, to which they are added one at a time. The app stores it between requests."""

# ruff: noqa: RUF012  (pydantic copies defaults)

import bisect
from typing import Self

from pydantic import model_validator

from cogsweeper import limits
from cogsweeper.reviewing.digest import Digest
from cogsweeper.reviewing.expected_wins import Risks
from cogsweeper.reviewing.report_models import GameRow, Moment, Skipped
from cogsweeper.trace.result import Result

_SAME_DURATION = 1.0  # seconds by which two formats may differ on one game; some record only whole seconds
_SAME_DATE = 27 * 3600  # seconds; some formats record the local time, and time zones are up to 26 hours apart


class GameTally(Result):
    """Games are numbered from 1, in the order in which they were added."""

    rows: list[GameRow] = []
    skipped: list[Skipped] = []
    risks: dict[int, Risks] = {}
    """By the game's number."""
    faults: dict[str, list[Moment]] = {}
    """The mistakes, by the name of their lesson, the costliest first."""
    bad_luck: list[Moment] = []
    pauses: dict[str, list[float | None]] = {}
    """By pattern, before each move that found it."""
    slowest: dict[str, list[Moment]] = {}
    """By pattern, the few moves that took longest to find it."""
    notes: dict[int, list[str]] = {}
    """By the game's number, what the reader of its file said."""
    formats: dict[str, dict[int, list[str]]] = {}
    """By fingerprint and then by the game's number, the formats in which it has been read."""
    copies: dict[int, list[str]] = {}
    """By the game's number, the other files that hold it."""

    @model_validator(mode="after")
    def _migrate(self) -> Self:
        """The first release stored one figure for all the risks of a game, and charged each mistake its whole cost."""
        for row in self.rows:
            if row.game not in self.risks:
                self.risks[row.game] = Risks(by_stage={0: min(row.risk, 1.0)})
        for mistakes in self.faults.values():
            for mistake in mistakes:
                if mistake.charged is None:
                    mistake.charged = mistake.cost
        return self

    def add(self, digest: Digest) -> bool:
        """Count a game, unless it has been counted from a file in another format. Returns whether it was new."""
        formats_by_game = self.formats.setdefault(digest.fingerprint, {})
        for game, formats in formats_by_game.items():
            if digest.file_format not in formats and _may_be_one_game(self.rows[game - 1], digest.row):
                formats.append(digest.file_format)
                self._add_copy(game, digest)
                return False
        game = len(self.rows) + 1
        formats_by_game[game] = [digest.file_format]
        self._add_new(game, digest)
        return True

    def _add_copy(self, game: int, copy: Digest) -> None:
        """Record another file of the game with this number, and keep any date or note that only that file has."""
        self.copies.setdefault(game, []).append(copy.row.file)
        row = self.rows[game - 1]
        row.played = row.played or copy.row.played
        self._add_notes(game, copy.notes)

    def _add_notes(self, game: int, notes: list[str]) -> None:
        """Keep each of a reader's notes on the game with this number, once."""
        if notes:
            self.notes[game] = list(dict.fromkeys([*self.notes.get(game, []), *notes]))

    def _add_new(self, game: int, digest: Digest) -> None:
        """Count a game under this number."""
        digest.row.game = game
        self.rows.append(digest.row)
        self.risks[game] = digest.risks
        self._add_notes(game, digest.notes)
        for lesson, mistake in digest.mistakes:
            mistake.game = game
            _insert_by_cost(self.faults.setdefault(lesson, []), mistake)
        for guess in digest.bad_luck:
            guess.game = game
            _insert_by_cost(self.bad_luck, guess)
        for pattern, pause in digest.patterns_found:
            self.pauses.setdefault(pattern, []).append(pause)
        for pattern, moment in digest.slowest.items():
            moment.game = game
            by_pause = sorted([*self.slowest.get(pattern, []), moment], key=lambda each: -(each.seconds or 0))
            self.slowest[pattern] = by_pause[: limits.REPORT_BOARDS]


def _may_be_one_game(first: GameRow, second: GameRow) -> bool:
    """Whether two games agree in their length and their date, as far as both files give them."""
    if first.seconds and second.seconds and abs(first.seconds - second.seconds) > _SAME_DURATION:
        return False
    if first.played and second.played:
        return abs(first.played.timestamp() - second.played.timestamp()) <= _SAME_DATE
    return True


def _insert_by_cost(moments: list[Moment], moment: Moment) -> None:
    """Add a move to a list that has the costliest first. To save memory, only the first few keep board and proof."""
    index = bisect.bisect_right(moments, -moment.cost, key=lambda each: -each.cost)
    moments.insert(index, moment)
    # Either the new move falls outside the first few, or it has pushed the last of them out.
    outside = max(index, limits.REPORT_BOARDS)
    if outside < len(moments):
        moments[outside].position = None
        moments[outside].steps = []
        moments[outside].key_step = None
