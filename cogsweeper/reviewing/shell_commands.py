"""The commands that a report tells its reader to run, fit to paste into a shell."""

import os
import re
import shlex

_ONE_OF_A_LOG = re.compile(r"(.+), game ([0-9]+)", re.S)
_NOT_A_FILE = re.compile(r"game [0-9]+|standard input|")


def replay_command(game: str) -> str | None:
    """For a game as the report names it. None if it came from no file."""
    part = _ONE_OF_A_LOG.fullmatch(game)
    file, choice = (part[1], f" --game {part[2]}") if part else (game, "")
    if _NOT_A_FILE.fullmatch(file):
        return None
    if file.startswith("~/"):
        # A shell expands the tilde only outside quotes.
        return f"cogsweeper replay ~/{_quoted(file.removeprefix('~/'))}{choice}"
    if file.startswith("-"):
        file = f"./{file}"
    return f"cogsweeper replay {_quoted(file)}{choice}"


def pattern_command(name: str) -> str:
    return f"cogsweeper rules show {_quoted(name)}"


def _quoted(word: str) -> str:
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
