"""`cogsweeper replay`: review a saved game or many, or let the agent play a layout."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from cogsweeper.api import reviews as api
from cogsweeper.api.game_sources import sources_in
from cogsweeper.api.reading import errors_in
from cogsweeper.cli.inputs import add_file_argument, add_reading_options, load, read_options
from cogsweeper.cli.language_option import add_language_option
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.wildcards import expand_wildcards
from cogsweeper.errors import InputError, quoted
from cogsweeper.files import source_name
from cogsweeper.saving.own_outputs import is_our_page
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import print_json, say, show, wants_colour, warn
from cogsweeper.terminal.patterns import look_up_lines
from cogsweeper.terminal.review import move_lines, review_lines
from cogsweeper.terminal.review_stepping import step_through, try_again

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
    add_language_option(parser)
    add_force_option(parser)


def _game_number(text: str) -> int | str:
    """The value of --game: a number, or `all`."""
    if text != "all" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"give a number from 1, or all, not {quoted(text)}")
    return text if text == "all" else int(text)


def run(args: argparse.Namespace) -> int:
    """Review one game, or report on several files, a folder or a whole log. Returns the exit status."""
    if [args.json, args.html == "-", args.csv == "-"].count(True) > 1:
        raise InputError("only one of --json, --html and --csv can go to standard output")
    if args.again and args.move is None:
        raise InputError("--again goes with --move N, the move to try again")
    args.file = expand_wildcards(args.file)
    is_one_game = len(args.file) == 1 and not os.path.isdir(args.file[0]) and args.chosen != "all"
    return _review_one_game(args.file[0], args) if is_one_game else _report_on_many_games(args)


def _review_one_game(path: str, args: argparse.Namespace) -> int:
    """Review a file's game, and write or show it as asked. Returns 1 if the game's reports cannot all be true."""
    args.game = 1 if args.chosen is None else args.chosen
    reading = load(path, args)
    require_outputs(args, html=is_our_page, csv=api.is_our_table)
    with errors_in(path):
        review = api.review_reading(reading, move=args.move, first=args.first)
    if args.move is not None:
        api.require_move(review, args.move)
    review.source = Path(source_name(path)).name
    if args.bayes:
        shows_other_moves = args.json or args.html or args.step
        api.add_bayes_updates(review, only=None if shows_other_moves else args.move)
    if args.csv:
        write_file(args.csv, api.as_csv([api.row_of(review)]), api.is_our_table, args.force)
    if args.html:
        from cogsweeper.pages.page import review_page

        write_file(args.html, review_page(review, args.move), is_our_page, args.force)
    if args.json:
        print_json(review)
    elif args.again:
        try_again(review, args.move)
    elif "-" not in (args.html, args.csv):
        _show_review(review, args)
    return 0 if review.consistent else 1


def _report_on_many_games(args: argparse.Namespace) -> int:
    """Review all the games, and write or show their report as asked. Returns 1 if any game's reports are impossible."""
    from cogsweeper.terminal.review_report import report_lines, skipped_lines

    for name in _FOR_ONE_GAME:
        if getattr(args, name):
            raise InputError(f"--{name} is for one game; name its file alone")
    if args.chosen not in (None, "all"):
        raise InputError("--game N is for one log; of several files, every game is reviewed")
    if args.jobs is not None and args.jobs < 1:
        raise InputError(f"--jobs must be at least 1, not {args.jobs}")
    sources = sources_in(args.file)
    options = read_options(args)
    options.rulebook()  # Read now, so that no output can name a rule file.
    require_outputs(args, html=is_our_page, csv=api.is_our_table)
    stream = _JsonStream()
    reviews = api.review_many(sources, options, args.jobs or api.cores(), stream.add if args.json else None)
    for line in skipped_lines(reviews):
        warn(line)
    if args.json:
        stream.close(reviews)
    if args.csv:
        write_file(args.csv, api.as_csv(reviews.summary.rows), api.is_our_table, args.force)
    if args.html:
        from cogsweeper.pages.page import report_page

        write_file(args.html, report_page(reviews), is_our_page, args.force)
    if not args.json and "-" not in (args.html, args.csv):
        words = reviews.wording
        show([*report_lines(reviews, wants_colour(), args.all), ""])
        say(words.say("review.next.page", file=args.html) if args.html else words.say("review.next.report_options"))
        say(words.say("review.next.report_commands"))
    return 0 if all(row.consistent for row in reviews.summary.rows) else 1


class _JsonStream:
    """Prints the report on many games as one JSON object, a game at a time, so that none need be kept."""

    def __init__(self) -> None:
        self._before_next_game = '{"format":1,"games":['

    def add(self, review: api.Review) -> None:
        _write_as_ascii(self._before_next_game + review.model_dump_json())
        self._before_next_game = ","

    def close(self, report: api.Reviews) -> None:
        """End the list of games, and print the report's other keys."""
        other_keys = report.model_dump_json(exclude={"format", "games"}).removeprefix("{")
        _write_as_ascii(f"],{other_keys}\n")


def _write_as_ascii(json_text: str) -> None:
    """Print JSON with every character beyond ASCII escaped, so that any console can carry it."""
    sys.stdout.write(re.sub(r"[^\x00-\x7e]+", lambda run: json.dumps(run[0]).strip('"'), json_text))


def _show_review(review: api.Review, args: argparse.Namespace) -> None:
    """Print the move that was asked for, or the summary and any fatal move; then step, or list further options."""
    colour = wants_colour()
    is_stepping = _wants_stepping(args)
    if args.move is not None:
        show(move_lines(review, args.move, colour))
    else:
        # With no stepping and no page, the list of moves is the only place for Bayes' rule.
        lists_every_move = args.all or (args.bayes and not is_stepping and not args.html)
        show(review_lines(review, colour, lists_every_move))
        if fatal := next((move for move in review.moves if move.exploded), None):
            show(["", *move_lines(review, fatal.number, colour)])
    words = review.wording
    if is_stepping and review.moves:
        step_through(review, args.move or 0, colour)
    elif args.html:
        say("\n" + words.say("review.next.page", file=args.html))
    elif args.move is None and review.moves:
        say("\n" + words.say("review.next.move"))
        say(words.say("review.next.all"))
        patterns_named = [move.pattern for move in review.moves if args.all or move.is_mistake]
        patterns_named += [pause.pattern for pause in review.summary.hesitations]
        for line in look_up_lines(patterns_named, words):
            say(line)


def _wants_stepping(args: argparse.Namespace) -> bool:
    """Whether to step through the moves: as the user said, or else in a terminal, if nothing else was asked for."""
    if args.step is not None:
        return bool(args.step)
    is_in_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    return is_in_terminal and not (args.html or args.all or args.move)
