"""`cogsweeper check`: is this position, layout or game possible; if not, what is wrong."""

import argparse
import glob
import os
from collections.abc import Iterator
from pathlib import Path

from cogsweeper.api.checks import Checker
from cogsweeper.cli.inputs import add_board_options, add_file_argument, read_options
from cogsweeper.cli.main import BAD_INPUT
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.save_cause import add_cause_option, save_cause
from cogsweeper.files import protect_inputs
from cogsweeper.report_names import report_names
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.check_report import report_lines
from cogsweeper.terminal.output import print_json, show, wants_colour, warn
from cogsweeper.trace.report import CheckReport


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "positions, layouts or games", several=True)
    add_board_options(parser)
    extra = parser.add_mutually_exclusive_group()
    extra.add_argument("--fairness", action="store_true", help="test many games for a biased deal")
    extra.add_argument("--no-guess", action="store_true", help="test whether logic alone finishes a layout or a puzzle")
    parser.add_argument("--first", metavar="SQUARE", help="the first probe on a layout, in place of its own")
    parser.add_argument("--all", action="store_true", help="print every finding and step, not only the first few")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write the report as a page")
    add_cause_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    paths, options = list(_paths(args.file)), read_options(args)
    options.rulebook()  # Read now, so that no output can name a rule file.
    protect_inputs(paths)
    require_outputs(args, html=is_our_page, save_cause=None)
    checker = Checker(options, args.fairness, args.no_guess, args.first, warn)
    report = checker.check(list(paths))
    if report.fairness or any(each.position for each in report.reports or [report]):
        _present(report, args)
    save_cause(report, args.save_cause, args.force)
    for error in checker.errors:
        warn(f"cogsweeper: {error}")
    if checker.errors:
        return BAD_INPUT
    return 0 if report.passed else 1


def _paths(patterns: list[str]) -> Iterator[str]:
    """Windows shells leave `*.jsonl` for the program to expand."""
    for pattern in patterns:
        yield from [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def _without_folders(report: CheckReport) -> CheckReport:
    """The report as it may be shared: each file has only as much of its path as is needed to find it."""
    parts = report.reports or [report]
    names = report_names({part.source: os.path.dirname(part.source) for part in parts if part.source})
    # The report on several files repeats the first error of its parts.
    errors = {
        part.error: _renamed_in(part.error, part.source, names[part.source])
        for part in parts
        if part.error and part.source
    }

    def renamed(part: CheckReport) -> CheckReport:
        source = part.source and names.get(part.source, part.source)
        error = part.error and errors.get(part.error, part.error)
        return part.model_copy(update={"source": source, "error": error})

    shared = renamed(report)
    if report.reports:
        shared.reports = [renamed(part) for part in report.reports]
    return shared


def _renamed_in(message: str, path: str, name: str) -> str:
    """A message starts with the path of the file at fault: this one, or a rule file that was looked for beside it."""
    if message.startswith(path):
        return name + message.removeprefix(path)
    folder = f"{Path(path).parent}{os.sep}"
    if message.startswith(folder):
        return os.path.join(os.path.dirname(name), message.removeprefix(folder))
    return message


def _present(report: CheckReport, args: argparse.Namespace) -> None:
    if args.html:
        from cogsweeper.pages.page import check_page

        write_file(args.html, check_page(None, _without_folders(report)), is_our_page, args.force)
    if args.json:
        print_json(_without_folders(report))
    elif args.html != "-":
        show(report_lines(report, wants_colour(), args.all))
