"""`cogsweeper generate`: puzzles with one solution, and ordinary boards that need no guess."""

import argparse

from cogsweeper.api.puzzles import DIFFICULTIES, USUAL_LEVEL, Puzzle, Puzzles, generate, seeds
from cogsweeper.api.rules import read_rule_files
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.cli.targets import target_for, target_named
from cogsweeper.errors import InputError
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import warn

_TARGETS = ("text", "layout", "mbf", "position", "mine")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", help=f"a level's name, or WIDTHxHEIGHT/MINES (default: {USUAL_LEVEL}, or near it)")
    add_rules_option(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed makes the same puzzle")
    parser.add_argument("--difficulty", metavar="NAME", help=f"of its hardest step: {', '.join(DIFFICULTIES)}")
    parser.add_argument("--minimal", action="store_true", help="no number can be covered and leave one solution")
    parser.add_argument("--played", action="store_true", help="a puzzle for `play`, in which probes show more numbers")
    parser.add_argument(
        "--no-guess", action="store_true", help="an ordinary layout that logic finishes (default level: beginner)"
    )
    parser.add_argument("--first", metavar="SQUARE", help="with --no-guess, the first probe (default: the middle)")
    parser.add_argument(
        "--to",
        type=target_named,
        choices=_TARGETS,
        help="with --no-guess, the format; position and mine hold only what the first probe shows "
        "(default: by the output's ending, else board text)",
    )
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many to make, from one seed on")
    parser.add_argument("-o", "--output", default="-", metavar="FILE", help="where to write (default: standard output)")
    parser.add_argument("--html", metavar="FILE", help="also write a sheet to print, with worked solutions")
    parser.add_argument("--json", action="store_true", help="write JSON, with each solution and its steps")
    add_language_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.html == args.output:
        raise InputError("--html and --output need a file each")
    to = _target(args)
    read_rule_files(args.rules)
    require_outputs(args, html=is_our_page, output=None)
    puzzles = []
    failure = None
    try:
        for seed in seeds(args.seed, args.count):
            puzzle = generate(
                args.level,
                args.rules,
                seed,
                difficulty=args.difficulty,
                minimal=args.minimal,
                played=args.played,
                no_guess=args.no_guess,
                first=args.first,
                language=args.language,
            )
            puzzles.append(puzzle)
            warn(puzzle.about)
    except (InputError, KeyboardInterrupt) as error:
        if not puzzles:
            raise
        failure = error
    # The puzzles that were made are kept, though a later one failed.
    write_file(args.output, _content(puzzles, to, args), force=args.force)
    if args.html:
        from cogsweeper.pages.puzzle_sheet import sheet_page

        write_file(args.html, sheet_page(puzzles), is_our_page, args.force)
    if failure:
        raise failure
    return 0


def _target(args: argparse.Namespace) -> str | None:
    """The format that is asked for, or None for JSON or our own board text. It is checked before any work is done."""
    if args.to and (args.json or not args.no_guess):
        raise InputError("--to goes with --no-guess, and not with --json; `cogsweeper convert` rewrites any board")
    if args.json or not args.no_guess:
        return None
    to = target_for(args.output, args.to)
    if to in (None, "text", "layout"):
        return None
    if to not in _TARGETS:
        raise InputError(f"a layout cannot be written as a {to}; end the name in .txt, .mbf or .mine", args.output)
    if args.count > 1:
        raise InputError("a file in that format holds one board; leave out --count")
    return to


def _content(puzzles: list[Puzzle], to: str | None, args: argparse.Namespace) -> str | bytes:
    """What to write. Whatever the format cannot hold is told on standard error."""
    if args.json:
        result = puzzles[0] if args.count == 1 else Puzzles(puzzles=puzzles)
        return result.model_dump_json() + "\n"
    if to is None:
        return "\n".join(puzzle.text for puzzle in puzzles)
    converted = puzzles[0].written_as(to)
    for note in converted.notes:
        warn(note)
    return converted.content
