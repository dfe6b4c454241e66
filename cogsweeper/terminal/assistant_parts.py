"""The `--engines` option, which picks the parts of the assistant."""

import argparse

from cogsweeper.api.engines import ALL_ENGINES, ENGINES
from cogsweeper.errors import nearest, quoted

AUTOPLAY = "autoplay"
_CHOICES = (AUTOPLAY, *ENGINES)


def add_engines_option(parser: argparse.ArgumentParser) -> None:
    """Declare `--engines`, whose value is a set of names."""
    parser.add_argument(
        "--engines",
        type=parse_engines,
        default=ALL_ENGINES,
        metavar="LIST",
        help="the parts of the assistant, with commas: zero (round a 0), binary (one number at a time), "
        "set (two numbers), rules (only what the rule files say), complete (everything; the default), "
        "autoplay (in a game, probe what is proven), or none",
    )


def parse_engines(text: str) -> frozenset[str]:
    """The parts that a list names, with commas or spaces between them. Raises ArgumentTypeError for an unknown one."""
    names = frozenset(text.lower().replace(",", " ").split()) - {"none"}
    if unknown := names.difference(_CHOICES):
        name = min(unknown)
        raise argparse.ArgumentTypeError(
            f"{quoted(name)} is not one of {', '.join(_CHOICES)}.{nearest(name, _CHOICES)}"
        )
    return names
