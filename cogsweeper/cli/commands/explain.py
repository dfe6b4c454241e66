"""`cogsweeper explain`: the certain moves of a position with their proofs, or one hint or reason."""

import argparse
import sys
from pathlib import Path

from cogsweeper.api.positions import Explanation, answered, explain
from cogsweeper.api.reading import CLIPBOARD, errors_in
from cogsweeper.cli.inputs import add_board_options, add_file_argument, load_position
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.saving.own_outputs import is_our_page, is_our_picture
from cogsweeper.saving.writing import write_file
from cogsweeper.shell_words import shell_command
from cogsweeper.terminal.assistant_parts import add_engines_option
from cogsweeper.terminal.explanation import answer_lines, explanation_lines, odds_lines
from cogsweeper.terminal.output import print_json, show, wants_colour, warn


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "a board or a screenshot, in any supported form")
    add_board_options(parser)
    question = parser.add_mutually_exclusive_group()
    question.add_argument(
        "--why",
        metavar="SQUARE",
        help="only the chain behind one square, or why it is undecided; or behind an unknown, such as 'liar(C2)' or A",
    )
    question.add_argument(
        "--hint", type=int, choices=(1, 2, 3), help="1: is a square safe; 2: where to look or guess; 3: the reason"
    )
    question.add_argument("--noise", type=float, metavar="E", help="each number is wrong with this probability")
    parser.add_argument("--all", action="store_true", help="show the routine steps too")
    parser.add_argument("--odds", action="store_true", help="draw the board with every square's chance of a mine")
    add_engines_option(parser)
    add_language_option(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.add_argument("--html", metavar="FILE", help="write a self-contained page")
    parser.add_argument("--image", metavar="FILE", help="draw the move and its reason, as a .png or .svg")
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Explain the position, and print, draw or save the answer as asked. Returns 1 if no layout fits, and else 0."""
    position = load_position(args.file, args)
    require_outputs(args, html=is_our_page, image=is_our_picture)
    answer = None
    with errors_in(args.file):
        if args.why is None and args.hint is None:
            explanation = explain(position, noise=args.noise, engines=args.engines)
        else:
            answer, explanation = answered(position, args.why, args.hint, args.engines)
    if args.image:
        from cogsweeper.pages.picture import picture_file

        picture = picture_file(position, explanation, args.image, args.why, answer)
        write_file(args.image, picture, is_our_picture, args.force)
    if args.html:
        from cogsweeper.pages.page import explanation_page

        write_file(args.html, explanation_page(position, explanation, answer), is_our_page, args.force)
    if args.json:
        print_json(explanation)
    elif answer is not None:
        show(answer_lines(position, answer, wants_colour(), args.all))
    elif args.html != "-":
        show(explanation_lines(position, explanation, wants_colour(), args.all))
        if args.odds and explanation.odds:
            show(["", *odds_lines(position, explanation.odds)])
    if _may_need_correcting(explanation):
        _say_how_to_correct(args)
    return 0 if explanation.consistent else 1


def _may_need_correcting(explanation: Explanation) -> bool:
    """Whether the board came from a screenshot, and a square is in doubt or the answer rests on some other doubt."""
    reading = explanation.reading
    return reading is not None and bool(reading.warning or reading.unsure or reading.doubtful_moves)


def _say_how_to_correct(args: argparse.Namespace) -> None:
    """Tell the user, on standard error, how to confirm a screenshot's reading or to correct it as text."""
    is_a_file = args.file is not CLIPBOARD and args.file != "-"
    text = f"{Path(args.file).stem if is_a_file else 'board'}-read.txt"
    words = ["cogsweeper", "convert", "--clipboard" if args.file is CLIPBOARD else args.file, "-o", text]
    if args.mines is not None:
        words += ["--mines", str(args.mines)]
    words += [word for name in args.rules for word in ("--rules", name)]
    sys.stdout.flush()
    warn("\nIf the reading is right, add --confirm all, or name the doubts that you have checked.")
    warn(f"To correct it, write it as text, edit that file, and explain it:\n  {shell_command(words)}")
