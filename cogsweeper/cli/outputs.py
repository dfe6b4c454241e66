"""`--force`, and the check that a command makes of its output files before it starts work."""

import argparse
import os

from cogsweeper.errors import InputError
from cogsweeper.saving.writing import IsOurs, is_stream, require_replaceable


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that would otherwise be refused")


def require_outputs(args: argparse.Namespace, **outputs: IsOurs | None) -> None:
    """Refuse any output that could not be written. Call it once the inputs have been read or protected.

    Each keyword names an option, and gives the test for an earlier output that may be replaced without `--force`.
    """
    require_a_file_each(args, *outputs)
    for name, is_ours in outputs.items():
        if path := getattr(args, name):
            require_replaceable(path, is_ours, args.force)


def require_a_file_each(args: argparse.Namespace, *names: str) -> None:
    """Refuse options that name one file, as the second would replace what the first wrote."""
    option_by_file: dict[str, str] = {}
    for name in names:
        path = getattr(args, name)
        if not path or is_stream(path):
            continue
        option = f"--{name.replace('_', '-')}"
        first = option_by_file.setdefault(os.path.normcase(os.path.realpath(path)), option)
        if first != option:
            raise InputError(f"is named by both {first} and {option}; give them a file each", path)
