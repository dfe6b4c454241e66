"""Checking positions, layouts, games and engines."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from cogsweeper.api.pictures import with_reading
from cogsweeper.api.positions import Place
from cogsweeper.api.reading import Tell, beside, content_of, options_of
from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.audit.casebook import Casebook, Sighting
from cogsweeper.audit.games import RulesFor, check_game, layout_of_game, sighting_of
from cogsweeper.audit.verdicts import combined, unread, with_fairness
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.files import source_name, text_if_any
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import solution_of
from cogsweeper.formats.read_any import layout_in, read_boards
from cogsweeper.formats.replays import logs
from cogsweeper.game.log import GameLog, Logged
from cogsweeper.game.log_text import read_games
from cogsweeper.progress import progress
from cogsweeper.puzzles.uniqueness import with_uniqueness
from cogsweeper.rulebook.loader import Reference
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.report import CheckReport

_MANY_GAMES = 10


Subject = Position | Logged | str | os.PathLike[str]


def check(
    position: Subject | Iterable[Subject],
    *,
    mines: int | None = None,
    rules: Reference | Iterable[Reference] = (),
    symbols: str | None = None,
    fairness: bool = False,
    no_guess: bool = False,
    first: Place | None = None,
) -> CheckReport:
    """Whether a position, a `Game`, the file at a path, or each of several, is possible; if not, what is wrong.

    `mines`, `rules` and `symbols` say how to read files. `first` is the first probe on a layout.
    """
    is_one = isinstance(position, Position | str) or not isinstance(position, Iterable)
    subjects: Any = [position] if is_one else position
    report = Checker(options_of(mines, rules, symbols=symbols), fairness, no_guess, first).check(list(subjects))
    if report.error and not any(part.position for part in report.reports or [report]):
        raise InputError(report.error)
    return report


@dataclass
class Checker:
    """One run of `check`. A file that cannot be read does not stop the others: its report has the `error`."""

    options: ReadOptions = field(default_factory=ReadOptions)
    fairness: bool = False
    no_guess: bool = False
    first: Place | None = None
    tell: Tell | None = None
    errors: list[str] = field(default_factory=list)
    _casebook: Casebook = field(default_factory=Casebook)
    _games: list[tuple[GameLog, Rulebook]] = field(default_factory=list)

    def check(self, subjects: list[Subject]) -> CheckReport:
        self.options.rulebook()  # A bad rule file is one error, not one for each input.
        if self.options.mines is not None and self.options.mines < 0:
            raise InputError(f"the total of mines cannot be {self.options.mines}")
        if not subjects:
            raise InputError("there is nothing to check")
        reports = []
        with progress("Checking") as advance:
            for subject in subjects:
                for report in self._reports_on(subject):
                    reports.append(report)
                    advance()
        self.errors = [report.error for report in reports if report.error]
        report = self._casebook.with_causes(combined(reports))
        if self.fairness and self._games:
            from cogsweeper.audit.fairness import check_fairness

            return with_fairness(report, check_fairness(self._games))
        if report.passed and len(self._games) >= _MANY_GAMES:
            report.notes.append(
                f"Each game is possible. {option('fairness', True)} tests whether they were dealt fairly."
            )
        return report

    def _reports_on(self, subject: Subject) -> Iterator[CheckReport]:
        if isinstance(subject, Position):
            yield self._board(subject, None)
        elif isinstance(subject, str | os.PathLike):
            path = subject if isinstance(subject, str) else Path(subject)
            name = source_name(path)
            try:
                for report in self._reports_on_file(content_of(path), name, beside(path, self.options)):
                    report.source = name
                    yield report
            except InputError as error:
                yield unread(error, name)
        elif isinstance(subject, Logged):
            yield self._game(subject.log(), partial(logs.rules_of, options=self.options), None)
        else:
            raise InputError(f"expected a position, a Game or a path, not {type(subject).__name__}")

    def _reports_on_file(self, data: bytes, name: str, options: ReadOptions) -> Iterator[CheckReport]:
        text = text_if_any(data) or ""
        if logs.is_log(text):
            # The reader of logs refuses a file with a bad line, and what came before it is wanted here.
            for game in read_games(logs.without_title(text)):
                yield self._game(game, partial(logs.rules_of, options=options), name)
            return
        for reading in read_boards(data, name, options):
            for note in reading.notes:
                if self.tell:
                    self.tell(f"{name}: {note}")
            report = self.check_reading(reading, name)
            report.line = report.line or reading.line
            yield report

    def check_reading(self, reading: Reading, name: str | None) -> CheckReport:
        if isinstance(reading.content, GameLog):
            return self._game(reading.content, lambda _: reading.rules, name)
        return self._board(reading.content, layout_in(reading))

    def _game(self, game: GameLog | InputError, rules_for: RulesFor, name: str | None) -> CheckReport:
        if isinstance(game, GameLog):
            game = replace(game, header=game.header.with_total(self.options.mines))
        report = check_game(game, rules_for, name)
        if isinstance(game, InputError) or report.position is None:
            return report
        rules, squares = rules_for(game.header), game.header.width * game.header.height
        self._games.append((game, rules))
        self._casebook.add(report.consistent, squares, partial(sighting_of, game, rules, report))
        if self.no_guess and report.consistent and not report.error:
            try:
                solved = self._without_guessing(layout_of_game(game, rules))
            except InputError as error:
                return unread(InputError(error.cause, line=game.line), name)
            return solved.model_copy(update={"subject": "game", "line": game.line})
        return report

    def _board(self, content: Position | Layout, layout: Layout | None) -> CheckReport:
        if self.fairness:
            return self._layout_as_game(layout)
        if self.no_guess:
            return self._without_guessing(layout or content)
        reports = [self._position(content)] if isinstance(content, Position) else []
        if layout is not None:
            reports.append(check_layout(self._started(layout)))
            numbers = Position.untouched(layout.geometry, layout.total, layout.rules).showing(layout.numbers)
            self._casebook.add(reports[-1].consistent, layout.geometry.size, partial(Sighting, numbers, layout.mines))
        return min(reports, key=lambda report: report.consistent)

    def _position(self, position: Position) -> CheckReport:
        return with_reading(with_uniqueness(check_position(position), position), position)

    def _layout_as_game(self, layout: Layout | None) -> CheckReport:
        from cogsweeper.game.playback import opened_game

        if layout is None or (layout := self._started(layout)).first is None:
            raise InputError(f"{option('fairness', True)} needs games, or layouts with their first probe")
        self._games.append((opened_game(layout).log(with_layout=True), layout.rules))
        return check_layout(layout)

    def _without_guessing(self, board: Position | Layout | None) -> CheckReport:
        from cogsweeper.puzzles.solvable import check_no_guess

        layout = solution_of(board) if isinstance(board, Position) else board
        if layout is not None:
            return check_no_guess(self._started(layout))
        wanted = "give a layout, a game that ends with one, or a puzzle with one solution"
        if isinstance(board, Position):
            report = self._position(board)
            if not report.consistent:
                return report
            wanted += f". {report.verdict}"
        raise InputError(f"{option('no_guess', True)} needs to know where the mines are: {wanted}")

    def _started(self, layout: Layout) -> Layout:
        if self.first is None:
            return layout
        first = layout.geometry.find(self.first)
        if first in layout.mines:
            name = layout.geometry.name(first)
            raise InputError(f"{name} is a mine in this layout; choose another square for {option('first')}")
        return replace(layout, first=first, opened=frozenset())
