"""`cogsweeper verify`: check every claim of a trace, with none of the code that made it."""

import argparse

from cogsweeper.api.traces import verify
from cogsweeper.terminal.output import print_json, say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "trace", metavar="TRACE", help="what explain, grade, check, replay, generate or train prints with --json"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    result = verify(args.trace)
    if args.json:
        print_json(result)
    else:
        say(str(result))
    return 0 if result.valid else 1
