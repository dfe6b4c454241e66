"""The commands that a report tells its reader to run, fit to paste into a shell."""

from cogsweeper.files import source_name
from cogsweeper.reviewing.game_names import file_and_number
from cogsweeper.shell_words import shell_word


def replay_command(game: str) -> str | None:
    """The command that reviews a game, given its name in a report. None if the game came from no file."""
    file, number = file_and_number(game)
    if file in ("", source_name("-")):
        return None
    choice = "" if number is None else f" --game {number}"
    if file.startswith("-"):
        file = f"./{file}"  # or it would be taken for an option
    return f"cogsweeper replay {shell_word(file)}{choice}"


def pattern_command(name: str) -> str:
    """The command that draws and proves the pattern of this name."""
    return f"cogsweeper rules show {shell_word(name)}"


def drill_command(topic: str) -> str:
    """The command that drills this topic."""
    return f"cogsweeper train --pattern {shell_word(topic)}"
