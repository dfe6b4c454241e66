"""`cogsweeper learn`: hands over to `learn patterns` or `learn guesses`."""

import argparse

from cogsweeper.cli.commands import learn_guesses, learn_patterns

_SUBJECTS = {
    "patterns": (learn_patterns, "find the proofs that recur in play, and write them as a rule file"),
    "guesses": (learn_guesses, "try guess metrics and weights on paired games, and keep what wins"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    subjects = parser.add_subparsers(dest="subject", required=True, metavar="patterns|guesses")
    for name, (command, job) in _SUBJECTS.items():
        command.configure(subjects.add_parser(name, help=job, description=job))


def run(args: argparse.Namespace) -> int:
    command, _ = _SUBJECTS[args.subject]
    status: int = command.run(args)
    return status
