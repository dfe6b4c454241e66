"""`cogsweeper grade`: judge one move and its reason, or mark a file of answers."""

import argparse
import re
from typing import TYPE_CHECKING

from cogsweeper.api.grades import grade
from cogsweeper.api.reading import beside, content_of, errors_in, position_in, read_content
from cogsweeper.cli.inputs import add_board_options, add_file_argument, load_position, read_options
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.errors import InputError
from cogsweeper.files import decode, source_name, text_if_any
from cogsweeper.terminal.grades import grade_lines, marks_lines
from cogsweeper.terminal.output import print_json, show, wants_colour, warn

if TYPE_CHECKING:
    from cogsweeper.api.marking import Marker


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "a board or a screenshot; a sheet from `train --json`; or JSON Lines of answers")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--safe", metavar="SQUARE", help="the move: this square is safe")
    what.add_argument("--mine", metavar="SQUARE", help="the move: this square is a mine")
    what.add_argument("--answers", metavar="FILE", help="JSON Lines of answers to the board or the sheet of drills")
    parser.add_argument(
        "--because",
        action="append",
        metavar="CLUES",
        help="the reason: the squares of the numbers that it uses, and total if it uses that, as in B2,C2,total",
    )
    add_board_options(parser)
    add_language_option(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    if args.safe is not None or args.mine is not None:
        return _grade_one_move(args)
    if args.because:
        raise InputError("--because gives the reason for a move; name the move with --safe SQUARE or --mine SQUARE")
    return _mark_answers(args)


def _grade_one_move(args: argparse.Namespace) -> int:
    position = load_position(args.file, args)
    reason = None if args.because is None else ",".join(args.because)
    with errors_in(args.file):
        result = grade(position, args.safe, args.mine, reason)
    if args.json:
        print_json(result)
    else:
        show(grade_lines(position, result, wants_colour()))
    return 0 if result.passed else 1


def _mark_answers(args: argparse.Namespace) -> int:
    """The status is 2 if any line could not be marked, and otherwise 1 if any answer did not pass."""
    if args.answers == args.file == "-":
        raise InputError("FILE and --answers cannot both be standard input")
    path = args.answers or args.file
    name = source_name(path)
    marker = _marker(args, path)
    content = content_of(path)
    if args.answers is None and not _looks_like_answers(content):
        raise InputError("name the move with --safe SQUARE or --mine SQUARE, or give many with --answers", name)
    marks = marker.marks(decode(content, name))
    if marks.errors and not marks.grades:
        raise InputError(marks.errors[0].error, name, marks.errors[0].line)
    if not marks.grades:
        raise InputError("holds no answers", name)
    for unmarked in marks.errors:
        warn(f"cogsweeper: {InputError(unmarked.error, name, unmarked.line)}")
    if args.json:
        print_json(marks)
    else:
        show(marks_lines(marks, wants_colour()))
    if marks.errors:
        return 2
    return 0 if marks.passed == len(marks.grades) else 1


def _looks_like_answers(content: bytes) -> bool:
    """Whether a file is JSON that names one square as safe or as a mine, as no game log or sheet of drills does."""
    text = (text_if_any(content) or "").lstrip()
    has_a_move = re.search(r'"(safe|mine)"\s*:\s*("|\[\s*[0-9])', text) is not None
    return text.startswith("{") and has_a_move


def _marker(args: argparse.Namespace, answers_path: str) -> "Marker":
    """A marker that knows the board or the drills in FILE, unless that is the file of answers itself."""
    from cogsweeper.api.marking import Marker, drills_in

    options = read_options(args)
    options.rulebook()  # So that a bad rule file is one error, and not one for each line.
    for_lines = beside(answers_path, options)
    if args.answers is None:
        return Marker(for_lines)
    content = content_of(args.file)
    drills = drills_in(content, source_name(args.file))
    if drills is not None:
        return Marker(for_lines, drills=drills)
    with errors_in(args.file):
        return Marker(for_lines, position_in(read_content(content, args.file, options, warn), options))
