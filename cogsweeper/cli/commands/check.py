"""`cogsweeper check`: is this position, layout or game possible; if not, what is wrong."""

import argparse
import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.audit.games import RulesFor, check_game, layout_of_game
from cogsweeper.audit.verdicts import combined, unread, with_fairness
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.cli.inputs import add_board_options, read_options
from cogsweeper.cli.main import BAD_INPUT
from cogsweeper.errors import InputError
from cogsweeper.files import decode, read_bytes, source_name, write_file
from cogsweeper.formats.reader import ReadOptions, layout_in, read_data
from cogsweeper.formats.replays import logs
from cogsweeper.game.log import GameLog
from cogsweeper.game.log_text import read_games
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.terminal.output import print_json, show, wants_colour, warn
from cogsweeper.terminal.report import report_lines
from cogsweeper.trace.report import CheckReport


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="positions, layouts or games; - is standard input")
    add_board_options(parser)
    extra = parser.add_mutually_exclusive_group()
    extra.add_argument("--fairness", action="store_true", help="test many games for a biased deal")
    extra.add_argument("--no-guess", action="store_true", help="test whether logic alone finishes a layout")
    parser.add_argument("--first", metavar="SQUARE", help="the first probe on a layout, in place of its own")
    parser.add_argument("--all", action="store_true", help="print every finding and step, not only the first few")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write the report as a page")


def run(args: argparse.Namespace) -> int:
    ReadOptions(rules=tuple(args.rules)).rulebook()  # A bad rule file is one error, not one for each input.
    if args.mines is not None and args.mines < 0:
        raise InputError(f"the total of mines cannot be {args.mines}")
    checker = _Checker(args)
    reports = [report for path in _paths(args.files) for report in checker.reports(path)]
    report = combined(reports)
    if any(each.position for each in reports):
        if args.fairness:
            from cogsweeper.audit.fairness import check_fairness

            report = with_fairness(report, check_fairness(checker.games))
        _present(report, args)
    errors = [each.error for each in reports if each.error]
    for error in errors:
        warn(f"cogsweeper: {error}")
    return BAD_INPUT if errors else 0 if report.passed else 1


def _paths(patterns: list[str]) -> Iterator[str]:
    """Windows shells leave `*.jsonl` for the program to expand."""
    for pattern in patterns:
        yield from [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def _present(report: CheckReport, args: argparse.Namespace) -> None:
    if args.html:
        from cogsweeper.pages.page import check_page

        write_file(args.html, check_page(None, report))
    if args.json:
        print_json(report)
    elif args.html != "-":
        show(report_lines(report, wants_colour(), args.all))


class _Checker:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.games: list[tuple[GameLog, Rulebook]] = []

    def reports(self, path: str) -> Iterator[CheckReport]:
        """One for each board or game in the file. A file that cannot be read does not stop the others."""
        name = source_name(path)
        try:
            for report in self._reports(read_bytes(path), name, read_options(path, self.args)):
                report.source = name
                yield report
        except InputError as error:
            yield unread(error, name)

    def _reports(self, data: bytes, name: str, options: ReadOptions) -> Iterator[CheckReport]:
        text = ""
        with suppress(InputError):
            text = decode(data, name)
        if logs.is_log(text):
            # The reader of logs refuses a file with a bad line, and what came before it is wanted here.
            for game in read_games(logs.without_title(text)):
                yield self._game(game, partial(logs.rules_of, options=options), name)
            return
        reading = read_data(data, name, options)
        for note in reading.notes:
            warn(f"{name}: {note}")
        if isinstance(reading.content, GameLog):
            yield self._game(reading.content, lambda _: reading.rules, name)
        elif self.args.fairness:
            yield self._board_as_game(layout_in(reading))
        else:
            yield self._board(reading.content, layout_in(reading))

    def _game(self, game: GameLog | InputError, rules_for: RulesFor, name: str) -> CheckReport:
        if isinstance(game, GameLog) and self.args.mines is not None:
            game = replace(game, header=game.header.model_copy(update={"mines": self.args.mines}))
        report = check_game(game, rules_for, name)
        if isinstance(game, InputError) or report.position is None:
            return report
        if self.args.fairness:
            self.games.append((game, rules_for(game.header)))
        if self.args.no_guess and report.consistent and not report.error:
            try:
                solved = self._no_guess(layout_of_game(game, rules_for(game.header)))
            except InputError as error:
                return unread(InputError(error.cause, line=game.line), name)
            return solved.model_copy(update={"subject": "game", "line": game.line})
        return report

    def _board_as_game(self, layout: Layout | None) -> CheckReport:
        from cogsweeper.game.playback import opened_game

        if layout is None or (layout := self._started(layout)).first is None:
            raise InputError("--fairness needs games, or layouts with their first probe")
        self.games.append((opened_game(layout).log(with_layout=True), layout.rules))
        return check_layout(layout)

    def _board(self, content: Position | Layout, layout: Layout | None) -> CheckReport:
        if self.args.no_guess:
            return self._no_guess(layout)
        if layout is None:
            assert isinstance(content, Position)
            return check_position(content)
        reports = [check_position(content)] if isinstance(content, Position) else []
        reports.append(check_layout(self._started(layout)))
        return min(reports, key=lambda report: report.consistent)

    def _no_guess(self, layout: Layout | None) -> CheckReport:
        from cogsweeper.puzzles.solvable import check_no_guess

        if layout is None:
            raise InputError(
                "--no-guess needs to know where the mines are: give a layout, or a game that ends with one"
            )
        return check_no_guess(self._started(layout))

    def _started(self, layout: Layout) -> Layout:
        first = self.args.first
        if first is not None and layout.geometry.find(first) in layout.mines:
            raise InputError(f"{first.upper()} is a mine in this layout; choose another square for --first")
        return layout if first is None else replace(layout, first=layout.geometry.find(first), opened=frozenset())
