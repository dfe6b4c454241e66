"""What `str()` and notebooks show of each public object: the terminal's text, and the pages' view."""

from cogsweeper.api.games import Game
from cogsweeper.board.position import Position
from cogsweeper.trace.explanation import Explanation


def text_of(value: object) -> str | None:
    """What the terminal would print of a position, a game or a result; None if it has no view of it."""
    from cogsweeper.terminal.results import lines_of

    lines = lines_of(value.position if isinstance(value, Game) else value)
    return None if lines is None else "\n".join(lines)


def html_of(value: object) -> str | None:
    """What a notebook draws of a position, a game or an explanation; None for anything else."""
    from cogsweeper.pages import notebook

    if isinstance(value, Game):
        return notebook.position_html(value.position)
    if isinstance(value, Position):
        return notebook.position_html(value)
    if isinstance(value, Explanation):
        return notebook.explanation_html(value)
    return None
