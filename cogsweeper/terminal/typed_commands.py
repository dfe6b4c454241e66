"""Reading what a player types in the terminal game, typos and all."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from cogsweeper.board.names import coordinates
from cogsweeper.errors import InputError, quoted
from cogsweeper.terminal.output import say

_LONGEST_LINE = 2_000
HELP = """\
r C4      probe a square (also: r c 4, or just c4); several squares may follow
f C4      put a flag on it, or take the flag off
c C4      chord: probe round a number whose flags are all placed
hint      is there a certain move? Ask again for where to look, and again for the proof
why C4    the proof behind a square, or why it cannot be decided
odds      every covered square's chance of a mine (odds C4 for one)
bayes     switch on or off: after each probe, which odds it moved and why
auto      the agent plays a turn (auto 5 for five, auto all to the end)
engines   show or set the assistant's parts: engines autoplay,binary
undo      take back your last command
save      write the game to a file (save game.jsonl); resume with play --resume FILE
board     draw the board again
help      this list
quit      leave"""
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
    "help": ("h", "?"),
    "quit": ("q", "exit"),
}
_VERBS = {word: verb for verb, words in _ALIASES.items() for word in (verb, *words)}
_SQUARE = re.compile(r"[A-Za-z]{1,3}\s*[0-9]+")


class Typed(NamedTuple):
    verb: str
    rest: str
    note: str = ""
    """How a typo was read."""


def parse_typed(line: str) -> Typed:
    text = line.strip().strip("()").strip()
    word, _, rest = " ".join(text.split()).partition(" ")
    # "c 4" is the square C4, since a chord needs a whole square after it; but "auto 5" is a command.
    is_square = coordinates(text) is not None and (len(word) == 1 or word.lower() not in _VERBS)
    if is_square or (coordinates(word) and not _SQUARE.sub("", text).strip(" ,")):
        return Typed("probe", text)
    if word.lower() in _VERBS:
        return Typed(_VERBS[word.lower()], rest)
    close = get_close_matches(word.lower(), [each for each in _VERBS if len(each) > 1], n=1, cutoff=0.65)
    if not close:
        raise InputError(f"{quoted(word)} is not a command; type help for the list.")
    return Typed(_VERBS[close[0]], rest, f"(Taking {quoted(word)} as '{close[0]}'.)")


def square_names(text: str) -> list[str]:
    names = ["".join(name.split()) for name in _SQUARE.findall(text)]
    if not names or _SQUARE.sub("", text).strip(" ,"):
        problem = f"{quoted(text)} is not a square." if text else "Which square?"
        raise InputError(f"{problem} Give a column and a row, as in C4.")
    return names


def typed_lines() -> Iterator[str]:
    """Piped commands are echoed, so that the output reads like a game."""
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
