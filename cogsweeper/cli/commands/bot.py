"""`cogsweeper bot`: play and audit a game over standard input and output."""

import argparse
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from cogsweeper.api.reading import options_of
from cogsweeper.audit.bot import Bot, Reply
from cogsweeper.cli.outputs import add_force_option, require_a_file_each, require_outputs
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.cli.save_cause import add_cause_option, save_cause
from cogsweeper.errors import InputError
from cogsweeper.files import json_lines_in
from cogsweeper.formats.replays.log_file import GrowingLog, LogFile
from cogsweeper.formats.replays.logs import rules_of
from cogsweeper.game.log import Move
from cogsweeper.game.log_text import parse_line
from cogsweeper.saving.writing import is_stream, write_errors_in
from cogsweeper.terminal.check_report import report_lines
from cogsweeper.terminal.output import warn
from cogsweeper.trace.report import CheckReport


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--quiet", action="store_true", help="leave out the reasons, which go to standard error")
    add_rules_option(parser)
    add("--save", metavar="FILE", help="add what the game sent to this log, for check and replay")
    add("--play-on", action="store_true", help="after a fault, play until the input ends, to find its cause")
    add_cause_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    options = options_of(rules=args.rules)
    options.rulebook()
    if "-" in (args.save, args.save_cause):
        raise InputError("--save and --save-cause need a file, since standard output carries the bot's moves")
    lines = json_lines_in()
    require_a_file_each(args, "save", "save_cause")
    require_outputs(args, save_cause=None)
    bot = Bot(partial(rules_of, options=options), explains=not args.quiet, plays_on=args.play_on)
    with _saving(args.save, args.force) as keep:
        fault = _converse(bot, lines, args.quiet, keep)
    if fault is None:
        return 0
    if not args.quiet:
        for text in report_lines(fault):
            warn(text)
    found = fault.model_dump(mode="json", include={"findings", "causes", "cause_texts", "inferred", "notes"})
    save_cause(fault, args.save_cause, args.force)
    print(json.dumps({"type": "error", **found}), flush=True)
    return 1


@contextmanager
def _saving(path: str | None, force: bool) -> Iterator[Callable[[str], object] | None]:
    """Gives the function that saves a line at once, if there is anywhere to save it."""
    if not path:
        yield None
    elif is_stream(path):
        with write_errors_in(path), open(path, "w", encoding="utf-8", newline="\n") as stream:
            yield partial(print, file=stream, flush=True)
    else:
        yield GrowingLog(LogFile(path, force)).add


def _converse(bot: Bot, lines: Iterator[str], quiet: bool, keep: Callable[[str], object] | None) -> CheckReport | None:
    for number, text in enumerate(lines, 1):
        if keep:
            keep(text)
        try:
            reply = bot.hear(parse_line(text, bot.header), number) if text else Reply()
        except InputError as error:
            raise error.within("standard input", number) from None
        if reply.fault:
            return reply.fault
        if not quiet:
            for words in reply.words:
                warn(words)
        if reply.probe:
            print(_probe_line(reply.probe.square), flush=True)
    if bot.is_waiting and not quiet:
        warn("The input ended in the middle of a game, which was checked up to there.")
    return bot.finish()


@lru_cache(maxsize=4096)
def _probe_line(square: str) -> str:
    """The same few lines are sent game after game."""
    return Move(type="probe", square=square).json_line()
