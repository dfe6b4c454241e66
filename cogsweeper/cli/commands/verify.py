"""`cogsweeper verify`"""

import argparse

from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.files import read_text, source_name
from cogsweeper.terminal.output import print_json, say
from cogsweeper.verifier.traces import verify_trace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", metavar="TRACE", help="the output of explain --json or replay --json; - for input")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    try:
        result = verify_trace(read_text(args.trace))
    except InputError as error:
        raise error.within(source_name(args.trace)) from None
    if args.json:
        print_json(result)
    elif result.valid:
        say(f"Verified: {counted(result.steps, 'step')}, each following from what it cites.")
    else:
        say("\n".join([f"Rejected: {counted(len(result.problems), 'problem')}.", *result.problems]))
    return 0 if result.valid else 1
