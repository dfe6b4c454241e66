"""`cogsweeper bot`: play and audit a game over standard input and output."""

import argparse
import json
import os
import sys
from functools import partial

from cogsweeper import limits
from cogsweeper.audit.bot import Bot, Reply
from cogsweeper.errors import InputError
from cogsweeper.files import write_file
from cogsweeper.formats.reading import ReadOptions
from cogsweeper.formats.replays.logs import rules_of
from cogsweeper.game.log_text import parse_line
from cogsweeper.terminal.output import warn
from cogsweeper.terminal.report import report_lines

_SOURCE = "standard input"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quiet", action="store_true", help="leave out the reasons, which go to standard error")
    parser.add_argument(
        "--rules", action="append", default=[], metavar="NAME_OR_FILE", help="a variant or rule file; may be repeated"
    )
    parser.add_argument("--save", metavar="FILE", help="keep what the game sent, as a log for check and replay")


def run(args: argparse.Namespace) -> int:
    options = ReadOptions(rules=tuple(args.rules))
    options.rulebook()
    if args.save == "-":
        raise InputError("--save needs a file, since standard output carries the bot's moves")
    if args.save and not os.path.exists(args.save):
        write_file(args.save, "")  # Better to learn now that it cannot be written than after the games.
    heard: list[str] = []
    try:
        return _converse(Bot(partial(rules_of, options=options)), heard, args.quiet)
    finally:
        if args.save and heard:
            write_file(args.save, "".join(f"{text}\n" for text in heard))


def _converse(bot: Bot, heard: list[str], quiet: bool) -> int:
    while data := sys.stdin.buffer.readline(limits.FILE_BYTES):
        heard.append(data.decode("utf-8-sig", "replace").strip())
        try:
            reply = bot.hear(parse_line(heard[-1]), len(heard)) if heard[-1] else Reply()
        except InputError as error:
            raise error.within(_SOURCE, len(heard)) from None
        for text in [] if quiet else report_lines(reply.fault) if reply.fault else reply.words:
            warn(text)
        if reply.fault:
            report = reply.fault.model_dump(mode="json", include={"findings", "causes", "cause_texts"})
            print(json.dumps({"type": "error", **report}), flush=True)
            return 1
        if reply.probe:
            print(reply.probe.json_line(), flush=True)
    if bot.is_waiting and not quiet:
        warn("The input ended in the middle of a game. No fault was found up to there.")
    return 0
