"""`cogsweeper check`: is this position, layout or game possible; if not, what is wrong."""

import argparse

from cogsweeper.api.checks import Checker, CheckReport
from cogsweeper.api.shared_report import without_folders
from cogsweeper.cli.inputs import add_board_options, add_file_argument, read_options
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.cli.main import BAD_INPUT
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.save_cause import add_cause_option, save_cause
from cogsweeper.cli.wildcards import expand_wildcards
from cogsweeper.files import protect_inputs
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.check_report import report_lines
from cogsweeper.terminal.output import print_json, show, wants_colour, warn


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of `cogsweeper check`."""
    add_file_argument(parser, "positions, layouts or games", several=True)
    add_board_options(parser)
    extra = parser.add_mutually_exclusive_group()
    extra.add_argument("--fairness", action="store_true", help="test many games for a biased deal")
    extra.add_argument("--no-guess", action="store_true", help="test whether logic alone finishes a layout or a puzzle")
    parser.add_argument("--first", metavar="SQUARE", help="the first probe on a layout, in place of its own")
    parser.add_argument("--all", action="store_true", help="print every finding and step, not only the first few")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--html", metavar="FILE", help="also write the report as a page")
    add_language_option(parser)
    add_cause_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Check the files and print the report. The exit status is 0 if it passed, 1 if not, and 2 for bad input."""
    paths = expand_wildcards(args.file)
    options = read_options(args)
    options.rulebook()  # Read now, so that no output can name a rule file.
    protect_inputs(paths)
    require_outputs(args, html=is_our_page, save_cause=None)
    checker = Checker(options, args.fairness, args.no_guess, args.first, warn)
    report = checker.check(paths)
    if report.fairness or report.has_read_anything:
        _present(report, args)
    save_cause(report, args.save_cause, args.force)
    for error in checker.errors:
        warn(f"cogsweeper: {error}")
    if checker.errors:
        return BAD_INPUT
    return 0 if report.passed else 1


def _present(report: CheckReport, args: argparse.Namespace) -> None:
    """Write the report as a page if one was asked for, and print it as JSON or as text."""
    if args.html:
        from cogsweeper.pages.page import check_page

        write_file(args.html, check_page(None, without_folders(report)), is_our_page, args.force)
    if args.json:
        print_json(without_folders(report))
    elif args.html != "-":
        show(report_lines(report, wants_colour(), args.all))
