"""Reading what a player types in the terminal game, typos and all. The commands are the same in every language."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from cogsweeper.board.names import coordinates
from cogsweeper.errors import InputError, quoted
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.output import say

_LONGEST_LINE = 2_000
_LEAST_LIKENESS = 0.65  # of a typo to a command, as difflib measures it
_EXAMPLES = {"probe": "r C4", "flag": "f C4", "chord": "c C4", "why": "why C4"}
_ALIASES = {
    "probe": ("r", "p", "o", "reveal", "open"),
    "flag": ("f", "mark", "unflag"),
    "chord": ("c",),
    "hint": (),
    "why": ("w", "explain"),
    "odds": (),
    "bayes": (),
    "auto": ("a",),
    "engines": (),
    "undo": ("u",),
    "save": ("s",),
    "board": ("b", "show"),
    "rules": (),
    "help": ("h", "?"),
    "quit": ("q", "exit"),
}
_COMMAND_OF_WORD = {word: command for command, aliases in _ALIASES.items() for word in (command, *aliases)}
_SQUARE = re.compile(r"[A-Za-z]{1,3}\s*[0-9]+")


class Typed(NamedTuple):
    """A command of the terminal game, and the text that was typed after it."""

    verb: str
    rest: str
    note: str = ""
    """How a typo was read."""


def help_text(words: Wording) -> str:
    """A line for each command of the game, with what it does."""
    lines = (f"{_EXAMPLES.get(command, command):<10}{words.say(f'play.help.{command}')}" for command in _ALIASES)
    return "\n".join(lines)


def parse_typed(line: str, words: Wording) -> Typed:
    """The command that a typed line means, and the text after it. Squares alone mean a probe.

    Raises InputError if the first word is not even close to a command.
    """
    text = line.strip().strip("()").strip()
    word, _, rest = " ".join(text.split()).partition(" ")
    command = _COMMAND_OF_WORD.get(word.lower())
    # "c 4" is the square C4, since a chord needs a whole square after it; but "auto 5" is a command.
    is_one_square = coordinates(text) is not None and (len(word) == 1 or command is None)
    is_several_squares = coordinates(word) is not None and _has_only_squares(text)
    if is_one_square or is_several_squares:
        return Typed("probe", text)
    if command is not None:
        return Typed(command, rest)
    whole_words = [known for known in _COMMAND_OF_WORD if len(known) > 1]
    closest = get_close_matches(word.lower(), whole_words, n=1, cutoff=_LEAST_LIKENESS)
    if not closest:
        raise InputError(words.say("play.typed.no_command", word=quoted(word)))
    note = words.say("play.typed.typo", word=quoted(word), command=closest[0])
    return Typed(_COMMAND_OF_WORD[closest[0]], rest, note)


def square_names(text: str, words: Wording) -> list[str]:
    """The names of the squares in typed text. Raises InputError if it has none, or has anything else."""
    if not text:
        raise InputError(words.say("play.typed.which_square"))
    names = ["".join(name.split()) for name in _SQUARE.findall(text)]
    if not names or not _has_only_squares(text):
        raise InputError(words.say("play.typed.no_square", text=quoted(text)))
    return names


def _has_only_squares(text: str) -> bool:
    """Whether text holds nothing but the names of squares, spaces and commas."""
    return not _SQUARE.sub("", text).strip(" ,")


def typed_lines() -> Iterator[str]:
    """Each line of standard input, after a prompt. Piped lines are echoed, so that the output reads like a game."""
    is_piped = not sys.stdin.isatty()
    while True:
        if not is_piped:
            print("> ", end="")
        sys.stdout.flush()
        line = sys.stdin.readline(_LONGEST_LINE)
        if not line:
            return
        line = line.lstrip("\ufeff")
        if is_piped and line.strip():
            say(f"> {line.strip()}")
        yield line
