"""Checking positions, layouts and games."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cogsweeper.api.pictures import with_reading
from cogsweeper.api.positions import Place
from cogsweeper.api.reading import Tell, beside, content_of, options_of
from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.audit.final_boards import FinalBoard, FinalBoards
from cogsweeper.audit.games import RulesFor, check_game, final_board_of, layout_of_game
from cogsweeper.audit.verdicts import combined, report_on_unreadable, with_fairness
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
from cogsweeper.rulebook.language import ENGLISH, LanguageName, load_language
from cogsweeper.rulebook.loader import Reference
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.report import CheckReport

__all__ = ["CheckReport", "Checkable", "Checker", "Upload", "check"]

_GAMES_TO_SUGGEST_FAIRNESS = 10


@dataclass(frozen=True)
class Upload:
    """A file that is not on disk."""

    name: str
    content: bytes


Checkable = Position | Logged | Upload | str | os.PathLike[str]
"""A position, a game, or a file."""


def check(
    position: Checkable | Iterable[Checkable],
    *,
    mines: int | None = None,
    rules: Reference | Iterable[Reference] = (),
    symbols: str | None = None,
    fairness: bool = False,
    no_guess: bool = False,
    first: Place | None = None,
    language: LanguageName | None = None,
) -> CheckReport:
    """Whether a position, a `Game`, the file at a path, or each of several, is possible; if not, what is wrong.

    `mines`, `rules` and `symbols` say how to read files. `first` is the first probe on a layout. The report is worded
    in `language`, or else in that of the first position given, or else in English.
    """
    inputs: list[Checkable]
    if isinstance(position, Position | str) or not isinstance(position, Iterable):
        inputs = [position]
    else:
        inputs = list(position)
    if language is None:
        language = next((each.rules.language for each in inputs if isinstance(each, Position)), ENGLISH)
    options = options_of(mines, rules, symbols=symbols, language=load_language(language))
    return Checker(options, fairness, no_guess, first).check_or_refuse(inputs)


@dataclass
class Checker:
    """One run of `check`. A file that cannot be read does not stop the others: its report has the `error`."""

    options: ReadOptions = field(default_factory=ReadOptions)
    fairness: bool = False
    no_guess: bool = False
    first: Place | None = None
    tell: Tell | None = None
    errors: list[str] = field(default_factory=list)
    """Why each file or game that could not be read was refused."""
    _final_boards: FinalBoards = field(default_factory=FinalBoards)
    _games: list[tuple[GameLog, Rulebook]] = field(default_factory=list)

    def check(self, inputs: Sequence[Checkable]) -> CheckReport:
        """One report on all these positions, games and files, with the causes that explain all their faults."""
        words = self.options.rulebook().wording  # Loaded first, so that a bad rule file is one error and not many.
        if self.options.mines is not None and self.options.mines < 0:
            raise InputError(f"the total of mines cannot be {self.options.mines}")
        if not inputs:
            raise InputError("there is nothing to check")
        reports = []
        with progress(words.say("check.progress")) as advance:
            for each in inputs:
                for report in self._reports_on(each):
                    reports.append(report)
                    advance()
        self.errors = [report.error for report in reports if report.error]
        report = self._final_boards.with_causes(combined(reports))
        if self.fairness and self._games:
            from cogsweeper.audit.fairness import check_fairness

            return with_fairness(report, check_fairness(self._games))
        if report.passed and len(self._games) >= _GAMES_TO_SUGGEST_FAIRNESS:
            report.notes.append(words.say("fairness.suggestion", option=option("fairness", True)))
        return report

    def check_or_refuse(self, inputs: Sequence[Checkable]) -> CheckReport:
        """As `check`, but raises InputError if nothing at all could be read."""
        report = self.check(inputs)
        if report.error and not report.has_read_anything:
            raise InputError(report.error)
        return report

    def check_reading(self, reading: Reading, name: str | None) -> CheckReport:
        """The report on the position, layout or game that a reader found in the file called `name`."""
        if isinstance(reading.content, GameLog):
            return self._check_game(reading.content, lambda _: reading.rules, name)
        return self._check_board(reading.content, layout_in(reading))

    def _reports_on(self, checked: Checkable) -> Iterator[CheckReport]:
        """One report for a position or a game, and one for each board or game in a file."""
        if isinstance(checked, Position):
            yield self._check_board(checked, None)
        elif isinstance(checked, str | Upload):
            yield from self._reports_on_file(checked)
        elif isinstance(checked, os.PathLike):
            yield from self._reports_on_file(Path(checked))
        elif isinstance(checked, Logged):
            yield self._check_game(checked.log(), partial(logs.rules_of, options=self.options), None)
        else:
            raise InputError(f"expected a position, a Game or a path, not {type(checked).__name__}")

    def _reports_on_file(self, file: str | Path | Upload) -> Iterator[CheckReport]:
        """A report on each board or game in a file, ending with one that holds the error if reading fails."""
        name = file.name if isinstance(file, Upload) else source_name(file)
        try:
            if isinstance(file, Upload):
                reports = self._reports_on_content(file.content, name, self.options)
            else:
                reports = self._reports_on_content(content_of(file), name, beside(file, self.options))
            for report in reports:
                report.source = name
                yield report
        except InputError as error:
            yield report_on_unreadable(error, name, self.options.language)

    def _reports_on_content(self, data: bytes, name: str, options: ReadOptions) -> Iterator[CheckReport]:
        """A report on each board or game in the bytes of the file called `name`, whatever its format."""
        text = text_if_any(data) or ""
        if logs.is_log(text):
            # The reader of logs refuses a file with a bad line, and what came before it is wanted here.
            for log in read_games(logs.without_title(text)):
                yield self._check_game(log, partial(logs.rules_of, options=options), name)
            return
        for reading in read_boards(data, name, options):
            if self.tell:
                for note in reading.notes:
                    self.tell(f"{name}: {note}")
            report = self.check_reading(reading, name)
            report.line = report.line or reading.line
            yield report

    def _check_game(self, log: GameLog | InputError, rules_for: RulesFor, name: str | None) -> CheckReport:
        """The report on one game, which is also kept for the tests of fairness and the search for a common cause."""
        language = self.options.language
        if isinstance(log, InputError):
            return report_on_unreadable(log, name, language)
        log = replace(log, header=log.header.with_total(self.options.mines))
        report = check_game(log, rules_for, name, language)
        if not report.has_read_anything:
            return report

        rules = rules_for(log.header).in_language(language)
        self._games.append((log, rules))
        squares = log.header.width * log.header.height
        self._final_boards.add(report.consistent, squares, partial(final_board_of, log, rules, report))

        if not (self.no_guess and report.passed):
            return report
        try:
            solved = self._check_no_guess(layout_of_game(log, rules))
        except InputError as error:
            return report_on_unreadable(InputError(error.cause, line=log.line), name, language)
        return solved.model_copy(update={"subject": "game", "line": log.line})

    def _check_board(self, board: Position | Layout, layout: Layout | None) -> CheckReport:
        """The report on a position or a layout. `layout` is where its mines are, if its file says so.

        A position that comes with its layout is checked both ways, and the report is on whichever is at fault.
        """
        language = self.options.language
        if layout is not None:
            layout = replace(layout, rules=layout.rules.in_language(language))
        if isinstance(board, Position):
            board = board.in_language(language)
        if self.fairness:
            return self._check_layout_as_game(layout)
        if self.no_guess:
            return self._check_no_guess(layout or board)
        reports = []
        if isinstance(board, Position):
            reports.append(_check_position_and_uniqueness(board, has_layout=layout is not None))
        if layout is not None:
            reports.append(self._check_layout(layout))
        return next((report for report in reports if not report.consistent), reports[0])

    def _check_layout(self, layout: Layout) -> CheckReport:
        """The report on a layout, which is also kept for the search for a common cause."""
        report = check_layout(self._with_chosen_first_probe(layout))
        numbers = Position.untouched(layout.geometry, layout.total, layout.rules).showing(layout.numbers)
        self._final_boards.add(report.consistent, layout.geometry.size, partial(FinalBoard, numbers, layout.mines))
        return report

    def _check_layout_as_game(self, layout: Layout | None) -> CheckReport:
        """The report on a layout, which is also kept for the tests of fairness, as a game of just its first probe."""
        from cogsweeper.game.playback import opened_game

        if layout is not None:
            layout = self._with_chosen_first_probe(layout)
        if layout is None or layout.first is None:
            raise InputError(f"{option('fairness', True)} needs games, or layouts with their first probe")
        self._games.append((opened_game(layout).log(with_layout=True), layout.rules))
        return check_layout(layout)

    def _check_no_guess(self, board: Position | Layout | None) -> CheckReport:
        """Whether logic alone finishes a layout, or a puzzle with one solution. Raises InputError for anything else.

        An impossible position gets its ordinary report.
        """
        from cogsweeper.puzzles.solvable import check_no_guess

        layout = solution_of(board) if isinstance(board, Position) else board
        if layout is not None:
            return check_no_guess(self._with_chosen_first_probe(layout))
        advice = "give a layout, a game that ends with one, or a puzzle with one solution"
        if isinstance(board, Position):
            report = _check_position_and_uniqueness(board)
            if not report.consistent:
                return report
            advice += f". {report.verdict}"
        raise InputError(f"{option('no_guess', True)} needs to know where the mines are: {advice}")

    def _with_chosen_first_probe(self, layout: Layout) -> Layout:
        """The layout, starting from the user's first probe, if there is one. Raises InputError if that is a mine."""
        if self.first is None:
            return layout
        first = layout.geometry.find(self.first)
        if first in layout.mines:
            name = layout.geometry.name(first)
            raise InputError(f"{name} is a mine in this layout; choose another square for {option('first')}")
        return replace(layout, first=first, opened=frozenset())


def _check_position_and_uniqueness(position: Position, has_layout: bool = False) -> CheckReport:
    """The report on a position, with whether it has just one solution and, for a screenshot, how that was read."""
    report = with_uniqueness(check_position(position, has_layout), position)
    return with_reading(report, position)
