"""`cogsweeper replay`: review a saved game or many, or let the agent play a layout."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from cogsweeper.api.reading import errors_in
from cogsweeper.api.reviews import cores, review_many, review_reading, sources_in
from cogsweeper.cli.inputs import add_file_argument, add_reading_options, load, read_options
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.files import source_name
from cogsweeper.reviewing.bayes_updates import add_updates
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report import as_csv, is_our_table, row_of
from cogsweeper.reviewing.retracing import game_before
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal import review as review_text
from cogsweeper.terminal.output import print_json, say, show, wants_colour, warn
from cogsweeper.terminal.patterns import look_up_lines
from cogsweeper.terminal.review_report import report_lines, skipped_lines

KEYS = "Enter next, b back, m next mistake, d deciding move, a move's number,\nt try again from here, s summary, q quit"
_FOR_ONE_GAME = ("move", "again", "step", "bayes", "first")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_file_argument(parser, "saved games, a folder of them, or a layout for the agent to play", several=True)
    add("--move", type=int, metavar="N", help="show this move, with its board and its proof")
    add("--again", action="store_true", help="with --move, try again from just before that move")
    add("--all", action="store_true", help="list every move and wasted click; for many games, every mistake")
    add("--step", action=argparse.BooleanOptionalAction, help="step through the moves (the default in a terminal)")
    add("--bayes", action="store_true", help="show which odds each move shifted, by Bayes' rule")
    add("--json", action="store_true", help="print the review as one JSON object")
    add("--html", metavar="FILE", help="write the review as one self-contained page")
    add("--csv", metavar="FILE", help="write each game's figures as a row")
    add("--game", type=_game_number, dest="chosen", metavar="N", help="which game of a log that holds several, or all")
    add("--first", metavar="SQUARE", help="for a layout, where the agent starts")
    add("--jobs", type=int, metavar="N", help="for many games, how many processes (default: one for each core)")
    add_reading_options(parser)
    add_force_option(parser)


def _game_number(text: str) -> int | str:
    if text != "all" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"give a number from 1, or all, not {quoted(text)}")
    return text if text == "all" else int(text)


def run(args: argparse.Namespace) -> int:
    if [args.json, args.html == "-", args.csv == "-"].count(True) > 1:
        raise InputError("only one of --json, --html and --csv can go to standard output")
    if args.again and args.move is None:
        raise InputError("--again goes with --move N, the move to try again")
    is_one = len(args.file) == 1 and not os.path.isdir(args.file[0]) and args.chosen != "all"
    return _one(args.file[0], args) if is_one else _many(args)


def _one(path: str, args: argparse.Namespace) -> int:
    args.game = 1 if args.chosen is None else args.chosen
    reading = load(path, args)
    require_outputs(args, html=is_our_page, csv=is_our_table)
    with errors_in(path):
        review = review_reading(reading, move=args.move, first=args.first)
    if args.move is not None and not 1 <= args.move <= len(review.moves):
        raise InputError(f"there is no move {args.move}: this game has {counted(len(review.moves), 'move')}")
    review.source = Path(source_name(path)).name
    if args.bayes:
        add_updates(review, None if args.json or args.html or args.step else args.move)
    if args.csv:
        write_file(args.csv, as_csv([row_of(review)]), is_our_table, args.force)
    if args.html:
        from cogsweeper.pages.page import review_page

        write_file(args.html, review_page(review, args.move), is_our_page, args.force)
    if args.json:
        print_json(review)
    elif args.again:
        _try_again(review, args.move)
    elif "-" not in (args.html, args.csv):
        _print(review, args)
    return 0 if review.consistent else 1


def _many(args: argparse.Namespace) -> int:
    for name in _FOR_ONE_GAME:
        if getattr(args, name):
            raise InputError(f"--{name} is for one game; name its file alone")
    if args.chosen not in (None, "all"):
        raise InputError("--game N is for one log; of several files, every game is reviewed")
    if args.jobs is not None and args.jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {args.jobs}")
    sources, options = sources_in(args.file), read_options(args)
    options.rulebook()  # Read now, so that no output can name a rule file.
    require_outputs(args, html=is_our_page, csv=is_our_table)
    stream = _JsonStream()
    reviews = review_many(sources, options, args.jobs or cores(), stream.add if args.json else None)
    for line in skipped_lines(reviews.skipped):
        warn(line)
    if args.json:
        stream.close(reviews.model_dump_json(include={"summary", "skipped"}))
    if args.csv:
        write_file(args.csv, as_csv(reviews.summary.rows), is_our_table, args.force)
    if args.html:
        from cogsweeper.pages.page import report_page

        write_file(args.html, report_page(reviews), is_our_page, args.force)
    if not args.json and "-" not in (args.html, args.csv):
        show(report_lines(reviews, wants_colour(), args.all))
        say(f"\nThe page is in {args.html}." if args.html else "\n--all lists each mistake; --html FILE writes a page.")
        say("`replay FILE --move N` shows a move. `train` on these games drills the misses.")
    return 0 if all(row.consistent for row in reviews.summary.rows) else 1


class _JsonStream:
    """Prints one JSON object a game at a time, in ASCII as `print_json` does."""

    def __init__(self) -> None:
        self._lead = '{"format":1,"games":['

    def add(self, review: Review) -> None:
        self._write(self._lead + review.model_dump_json())
        self._lead = ","

    def close(self, rest: str) -> None:
        self._write(f"],{rest.removeprefix('{')}\n")

    def _write(self, text: str) -> None:
        sys.stdout.write(re.sub(r"[^\x00-\x7e]+", lambda run: json.dumps(run[0])[1:-1], text))


def _try_again(review: Review, number: int) -> None:
    from cogsweeper.terminal.game import TerminalGame

    game = game_before(review, number)
    mines = "the same mines" if review.layout else "mines that fit all that the game showed"
    say(f"Trying again from just before move {number}, with {mines}. Type help for commands.")
    TerminalGame(game).play()


def _print(review: Review, args: argparse.Namespace) -> None:
    colour = wants_colour()
    in_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    steps = in_terminal and not (args.html or args.all or args.move) if args.step is None else args.step
    if args.move is not None:
        show(review_text.move_lines(review, args.move, colour))
    else:
        show(review_text.review_lines(review, colour, args.all or (args.bayes and not steps and not args.html)))
        fatal = next((move.number for move in review.moves if move.exploded), None)
        if fatal is not None:
            show(["", *review_text.move_lines(review, fatal, colour)])
    if steps and review.moves:
        _step_through(review, args.move or 0, colour)
    elif args.html:
        say(f"\nThe page is in {args.html}.")
    elif args.move is None and review.moves:
        say("\n--move N shows a move and its proof; with --again, you play on from there.")
        say("--all lists every move, and --html FILE writes a page.")
        named = (move.pattern for move in review.moves if args.all or move.is_mistake)
        for line in look_up_lines([*named, *(pause.pattern for pause in review.summary.hesitations)]):
            say(line)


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
            show(review_text.review_lines(review, colour))
        elif key == "t":
            _try_again(review, max(number, 1))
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
