"""The options that say how to read a file, shared by every command that takes one."""

import argparse

from cogsweeper.api.reading import (
    CLIPBOARD,
    DIALECTS,
    Position,
    Reading,
    ReadOptions,
    errors_in,
    position_in,
    read_file,
)
from cogsweeper.cli.language_option import chosen_language
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.terminal.output import warn


def add_file_argument(
    parser: argparse.ArgumentParser, what: str, several: bool = False
) -> argparse._MutuallyExclusiveGroup:
    """Add the argument FILE, or --clipboard in its place. Either ends up in `args.file`. `what` is its help."""
    source = parser.add_mutually_exclusive_group(required=True)
    count = "*" if several else "?"
    about = f"{what}; - is standard input"
    source.add_argument("file", nargs=count, metavar="FILE", default=argparse.SUPPRESS, help=about)
    source.add_argument(
        "--clipboard",
        dest="file",
        action="store_const",
        const=[CLIPBOARD] if several else CLIPBOARD,
        help="take a copied screenshot or text, in place of FILE",
    )
    return source


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that bear on any file: a position, a layout or a game."""
    parser.add_argument("--mines", type=int, metavar="N", help="the total of mines, flagged ones included")
    add_rules_option(parser)
    parser.add_argument("--symbols", metavar="ROLES", help='what the symbols mean, as in "covered=x flag=! mine=9"')
    parser.add_argument("--dialect", metavar="NAME", help=f"how to read the symbols: {', '.join(DIALECTS)}")
    parser.add_argument(
        "--confirm",
        metavar="DOUBTS",
        action="extend",
        type=lambda doubts: doubts.replace(",", " ").split(),
        help="take these doubts as they were read, as in C5,bottom,total; or all",
    )


def add_board_options(parser: argparse.ArgumentParser) -> None:
    """Add the options for reading any file, and those that bear only on a position."""
    add_reading_options(parser)
    parser.add_argument("--crop", action="store_true", help="the board goes on past the edges of this piece")
    parser.add_argument("--trust-flags", action="store_true", help="take every flag as a mine")
    parser.add_argument("--density", type=float, metavar="P", help="a square's chance of a mine, if there is no total")


def read_options(args: argparse.Namespace) -> ReadOptions:
    """The options for reading that the command line gives. Those that a command lacks keep their defaults."""
    return ReadOptions(
        mines=getattr(args, "mines", None),
        rules=tuple(getattr(args, "rules", None) or ()),
        dialect=getattr(args, "dialect", None),
        symbols=getattr(args, "symbols", None),
        crop=getattr(args, "crop", False),
        confirm=tuple(getattr(args, "confirm", None) or ()),
        trust_flags=getattr(args, "trust_flags", False),
        density=getattr(args, "density", None),
        game=getattr(args, "game", 1),
        language=chosen_language(args),
    )


def load(path: str, args: argparse.Namespace) -> Reading:
    """Read a file, and tell the user on standard error how it was read."""
    return read_file(path, read_options(args), warn)


def load_position(path: str, args: argparse.Namespace) -> Position:
    """A position as it stands, a game's last position, or a layout's position after its first probe."""
    with errors_in(path):
        return position_in(load(path, args), read_options(args))
