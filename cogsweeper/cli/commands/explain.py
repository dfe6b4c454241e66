"""`cogsweeper explain`"""

import argparse

from cogsweeper.agent.advice import advise
from cogsweeper.agent.hints import Answer, hint, why
from cogsweeper.board.position import Position
from cogsweeper.cli.inputs import add_board_options, add_file_argument, load_position
from cogsweeper.errors import InputError
from cogsweeper.files import source_name, write_file
from cogsweeper.terminal.engines import add_engines_option
from cogsweeper.terminal.explanation import answer_lines, explanation_lines, odds_lines
from cogsweeper.terminal.output import print_json, show, wants_colour
from cogsweeper.trace.explanation import Explanation


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "a board or a screenshot, in any supported form")
    add_board_options(parser)
    question = parser.add_mutually_exclusive_group()
    question.add_argument("--why", metavar="SQUARE", help="only the chain behind one square, or why it is undecided")
    question.add_argument(
        "--hint", type=int, choices=(1, 2, 3), help="1: is there a certain move; 2: where to look; 3: the proof"
    )
    question.add_argument("--noise", type=float, metavar="E", help="each number is wrong with this probability")
    parser.add_argument("--all", action="store_true", help="show the routine steps too")
    parser.add_argument("--odds", action="store_true", help="draw the board with every square's chance of a mine")
    add_engines_option(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.add_argument("--html", metavar="FILE", help="write a self-contained page")


def run(args: argparse.Namespace) -> int:
    position = load_position(args.file, args)
    try:
        explanation, answer = _explained(position, args)
    except InputError as error:
        raise error.within(source_name(args.file)) from None
    if answer is not None and explanation.consistent:
        # A hint must not give away more than it says, in any form of output.
        explanation = Explanation(
            complete=explanation.complete, steps=answer.steps, notes=[answer.text], position=answer.position
        )
    if args.html:
        from cogsweeper.pages.page import explanation_page

        write_file(args.html, explanation_page(position, explanation))
    if args.json:
        print_json(explanation)
    elif answer is not None:
        show(answer_lines(position, answer, wants_colour(), args.all))
    elif args.html != "-":
        show(explanation_lines(position, explanation, wants_colour(), args.all))
        if args.odds and explanation.odds:
            show(["", *odds_lines(position, explanation.odds)])
    return 0 if explanation.consistent else 1


def _explained(position: Position, args: argparse.Namespace) -> tuple[Explanation, Answer | None]:
    if args.noise is not None:
        from cogsweeper.agent.noisy_advice import advise_under_noise

        return advise_under_noise(position, args.noise), None
    if args.why is not None:
        square = position.geometry.find(args.why)
        explanation = advise(position, args.engines, guess=False)
        return explanation, why(position, explanation, square)
    explanation = advise(position, args.engines, guess=args.hint != 1)
    return explanation, hint(position, explanation, args.hint) if args.hint else None
