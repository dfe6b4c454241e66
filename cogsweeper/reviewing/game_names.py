"""The names that a report gives its games and their moves, which programs read, and the words shown for them."""

import re

from cogsweeper.files import short_name
from cogsweeper.rulebook.wording import Wording

_GAME_OF_FILE = re.compile(r"(?:(?P<file>.+), )?game (?P<number>[0-9]+)", re.S)
_MOVE_OF_GAME = re.compile(r"(?P<game>.*), move (?P<number>[0-9]+)", re.S)


def game_name(file: str, number: int) -> str:
    """The name of one game of a log that holds several. With no `file`, that of a game given as a Python object."""
    return f"{file}, game {number}" if file else f"game {number}"


def file_and_number(name: str) -> tuple[str, int | None]:
    """What `game_name` was given. The name of a file that holds one game has no number."""
    parts = _GAME_OF_FILE.fullmatch(name)
    if parts is None:
        return name, None
    return parts["file"] or "", int(parts["number"])


def game_in_words(name: str, words: Wording) -> str:
    """A game's name as a player is shown it."""
    file, number = file_and_number(name)
    if number is None:
        return file
    return words.say("review.name.game_of_file" if file else "review.name.game", file=file, number=number)


def move_name(game: str, number: int) -> str:
    """The name of a move of a game, without the game's folders. A drill stores it as its origin."""
    return f"{short_name(game)}, move {number}"


def move_in_words(name: str, words: Wording) -> str:
    """A name that `move_name` made, as a player is shown it. Any other text is shown as it is."""
    parts = _MOVE_OF_GAME.fullmatch(name)
    if parts is None:
        return name
    return words.say("review.drill.origin", file=game_in_words(parts["game"], words), move=parts["number"])
