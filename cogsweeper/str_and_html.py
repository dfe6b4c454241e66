"""What `str()` and notebooks show of each public object: the terminal's text, and the pages' view."""

from cogsweeper.api.games import Game
from cogsweeper.board.position import Position
from cogsweeper.display import Form
from cogsweeper.trace.explanation import Explanation


def view_of(value: object, form: Form) -> str | None:
    if isinstance(value, Game):
        value = value.position
    if form == "html":
        return _html(value)
    from cogsweeper.terminal.results import lines_of

    lines = lines_of(value)
    return None if lines is None else "\n".join(lines)


def _html(value: object) -> str | None:
    from cogsweeper.pages import notebook

    if isinstance(value, Position):
        return notebook.position_html(value)
    if isinstance(value, Explanation):
        return notebook.explanation_html(value)
    return None
