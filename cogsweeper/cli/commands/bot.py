"""`cogsweeper bot`: play and audit a game over standard input and output."""

import argparse
import json
from functools import partial

from cogsweeper.api.bot import BotConversation, line_saver
from cogsweeper.cli.language_option import add_language_option, chosen_language
from cogsweeper.cli.outputs import add_force_option, require_a_file_each, require_outputs
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.cli.save_cause import add_cause_option, save_cause
from cogsweeper.errors import InputError
from cogsweeper.files import json_lines_in
from cogsweeper.terminal.check_report import report_lines
from cogsweeper.terminal.output import warn


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments of `cogsweeper bot`."""
    add = parser.add_argument
    add("--quiet", action="store_true", help="leave out the reasons, which go to standard error")
    add_rules_option(parser)
    add("--save", metavar="FILE", help="add what the game sent to this log, for check and replay")
    add("--play-on", action="store_true", help="after a fault, play until the input ends, to find its cause")
    add_language_option(parser)
    add_cause_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Play the games that arrive on standard input. On a fault, send a line of type `error` and return 1."""
    tell = None if args.quiet else warn
    conversation = BotConversation(args.rules, chosen_language(args), tell, args.play_on)
    if "-" in (args.save, args.save_cause):
        raise InputError("--save and --save-cause need a file, since standard output carries the bot's moves")
    lines = json_lines_in()
    require_a_file_each(args, "save", "save_cause")
    require_outputs(args, save_cause=None)

    send = partial(print, flush=True)
    with line_saver(args.save, args.force) as save:
        fault = conversation.play(lines, "standard input", send, save)
    if fault is None:
        return 0

    if not args.quiet:
        for line in report_lines(fault):
            warn(line)
    save_cause(fault, args.save_cause, args.force)
    found = fault.model_dump(mode="json", include={"findings", "causes", "cause_texts", "inferred", "notes"})
    send(json.dumps({"type": "error", **found}))
    return 1
