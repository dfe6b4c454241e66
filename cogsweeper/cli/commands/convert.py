"""`cogsweeper convert`: write a position, a layout or a game in another format."""

import argparse
from pathlib import Path

from cogsweeper.api.converting import TARGETS, add_to_log, convert, makes_a_log, require_log_can_grow
from cogsweeper.api.reading import errors_in
from cogsweeper.cli.inputs import add_file_argument, add_reading_options, load, read_options
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.cli.outputs import add_force_option
from cogsweeper.cli.targets import BY_SUFFIX, target_for, target_named
from cogsweeper.errors import InputError
from cogsweeper.files import protect_inputs
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import require_replaceable, write_file
from cogsweeper.terminal.output import warn


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "any position, screenshot, layout or game")
    parser.add_argument("out", metavar="OUT", nargs="?", help="the file to write (default: standard output)")
    parser.add_argument("-o", "--output", metavar="OUT", help="the same")
    parser.add_argument(
        "--to",
        type=target_named,
        choices=(*TARGETS, "sheet"),
        help="the format; text is a position or a layout, as the file is, and sheet is a page of puzzles to print "
        "(default: by OUT's ending, else our own)",
    )
    parser.add_argument("--first", metavar="SQUARE", help="for a layout, its first probe")
    parser.add_argument("--game", type=int, default=1, metavar="N", help="which game of a log that holds several")
    add_reading_options(parser)
    add_language_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Read the file, and write it in the format that --to or the ending of the output names. Gives the exit status."""
    if args.out and args.output:
        raise InputError("give the file to write once: after FILE, or with --output")
    out = args.out or args.output or "-"
    suffix = Path(out).suffix.lower()
    to = target_for(out, args.to)
    if to == "sheet":
        protect_inputs([args.file])
        require_replaceable(out, is_our_page, args.force)
        write_file(out, _sheet(args), is_our_page, args.force)
        return 0
    reading = load(args.file, args)
    if makes_a_log(reading, to):
        require_log_can_grow(out, args.force)
    else:
        require_replaceable(out, force=args.force)
    with errors_in(args.file):
        converted = convert(reading, to, read_options(args), args.first)
    if makes_a_log(reading, to):
        number = add_to_log(out, converted, args.force)
        if number > 1:
            warn(f"Added to {out}, as game {number:,}.")
    else:
        write_file(out, converted.content, force=args.force)
    for note in converted.notes:
        warn(note)
    if args.to is None and suffix and suffix not in BY_SUFFIX:
        warn(f"{out}: No format has the ending {suffix}, so it was written in our own, as board text or a game log.")
    return 0


def _sheet(args: argparse.Namespace) -> str:
    """The HTML of a page to print, with the file's puzzles on it."""
    from cogsweeper.api.puzzles import puzzles_in
    from cogsweeper.pages.puzzle_sheet import sheet_page

    if args.first:
        raise InputError("a sheet starts as its file does; convert the layout to text with --first, and print that")
    return sheet_page(puzzles_in(args.file, read_options(args), warn))
