"""`cogsweeper replay`: review a saved game, or let the agent play a layout."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from cogsweeper.cli.inputs import add_reading_options, load
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.files import source_name, write_file
from cogsweeper.formats.reader import Reading, layout_in
from cogsweeper.game.log import GameLog
from cogsweeper.reviewing.bayes_updates import add_updates
from cogsweeper.reviewing.games import review_game, review_layout
from cogsweeper.reviewing.models import Review
from cogsweeper.terminal import review as review_text
from cogsweeper.terminal.output import print_json, say, show, wants_colour

KEYS = "Enter next, b back, m next mistake or guess, d deciding move, a number, s summary, q quit"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game, or a layout for the agent; - for standard input")
    parser.add_argument("--move", type=int, metavar="N", help="show this move, with its board and its proof")
    parser.add_argument("--all", action="store_true", help="list every move, not only guesses and mistakes")
    parser.add_argument(
        "--step", action=argparse.BooleanOptionalAction, help="step through the moves (the default in a terminal)"
    )
    parser.add_argument("--bayes", action="store_true", help="show which odds each move shifted, by Bayes' rule")
    parser.add_argument("--json", action="store_true", help="print the review as one JSON object")
    parser.add_argument("--html", metavar="FILE", help="write the review as one self-contained page")
    parser.add_argument("--game", type=int, default=1, metavar="N", help="which game of a log that holds several")
    parser.add_argument("--first", metavar="SQUARE", help="for a layout, where the agent starts")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.html and Path(args.html).exists() and Path(args.html).resolve() == Path(args.file).resolve():
        raise InputError("is the game itself; give the page another name", args.html)
    reading = load(args.file, args)
    try:
        review = _review(reading, args)
    except InputError as error:
        raise error.within(source_name(args.file)) from None
    if args.move is not None and not 1 <= args.move <= len(review.moves):
        raise InputError(f"there is no move {args.move}: this game has {counted(len(review.moves), 'move')}")
    if args.html:
        from cogsweeper.pages.page import review_page

        write_file(args.html, review_page(review, args.move))
    if args.json:
        print_json(review)
    elif args.html != "-":
        _print(review, args)
    return 0 if review.consistent else 1


def _review(reading: Reading, args: argparse.Namespace) -> Review:
    if isinstance(reading.content, GameLog):
        review = review_game(reading.content, reading.rules, lines=reading.lines, focus=args.move)
    elif layout := layout_in(reading):
        if args.first:
            layout = replace(layout, first=layout.geometry.find(args.first))
        review = review_layout(layout, args.move)
    else:
        raise InputError("is a position, with no moves and no layout; `cogsweeper explain` reads it")
    if args.bayes:
        promise = reading.content.header.first_probe if isinstance(reading.content, GameLog) else "safe"
        add_updates(review, promise, None if args.json or args.html or args.step else args.move)
    review.source = Path(source_name(args.file)).name
    return review


def _print(review: Review, args: argparse.Namespace) -> None:
    colour = wants_colour()
    in_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    steps = in_terminal and not (args.html or args.all or args.move) if args.step is None else args.step
    if args.move is not None:
        show(review_text.move_lines(review, args.move, colour))
    else:
        _print_overview(review, args.all or (args.bayes and not steps and not args.html), colour)
        fatal = next((move.number for move in review.moves if move.exploded), None)
        if fatal is not None:
            show(["", *review_text.move_lines(review, fatal, colour)])
    if steps and review.moves:
        _step_through(review, args.move or 0, colour)
    elif args.html:
        say(f"\nThe page is in {args.html}.")
    elif args.move is None and review.moves:
        say("\n--move N shows a move with its proof, --all lists every move, and --html FILE writes a page.")


def _print_overview(review: Review, every: bool, colour: bool) -> None:
    moves = review_text.list_lines(review, every, colour)
    show([*review_text.summary_lines(review, colour), *([""] if moves else []), *moves])


def _step_through(review: Review, number: int, colour: bool) -> None:
    while True:
        try:
            key = input(f"\n{KEYS}: ").strip().lower()
        except (EOFError, UnicodeDecodeError):
            key = "q"
        say()
        if key in ("q", "quit"):
            return
        if key == "s":
            _print_overview(review, False, colour)
        elif isinstance(target := _target(review, number, key), str):
            say(target)
        else:
            number = target
            show(review_text.move_lines(review, number, colour))


def _target(review: Review, number: int, key: str) -> int | str:
    """The move that a key leads to, or why it leads nowhere."""
    if key == "m":
        later = (move.number for move in review.moves[number:] if review_text.is_notable(move))
        return next(later, "There is no later mistake or guess.")
    if key == "d":
        return review.summary.deciding_move or "No one move decided this game."
    if key in ("", "n", "b", "p"):
        target = number + (1 if key in ("", "n") else -1)
    elif key.isdecimal() and len(key) < 10:
        target = int(key)
    else:
        return f"{quoted(key)} is not one of the keys."
    return target if 1 <= target <= len(review.moves) else f"The moves run from 1 to {len(review.moves)}."
