"""One move's proof for the terminal: its steps, and the part of the board that they are about."""

from collections.abc import Iterable, Mapping

from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.terminal.board import LIT, MINE, SAFE, Window, board_lines, part_shown, window_round
from cogsweeper.terminal.output import wrapped
from cogsweeper.trace.steps import Step

_LONGEST_WHOLE = 16  # squares a side, of a board that is always drawn whole
_MARGIN = 2  # squares, beyond the one that every window spares


def marks_of(steps: Iterable[Step]) -> dict[str, str]:
    """How to mark each square or clue that these steps cite or settle."""
    marks: dict[str, str] = {}
    for step in steps:
        marks |= dict.fromkeys(step.clues, LIT) | dict.fromkeys(step.safe, SAFE) | dict.fromkeys(step.mines, MINE)
    return marks


def proof_lines(steps: Iterable[Step]) -> list[str]:
    return [line for step in steps for line in wrapped(step.text, lead=f"{step.id:>4}. ")]


def marked_lines(
    position: Position,
    marks: Mapping[str, str],
    colour: bool,
    named: Iterable[str] = (),
    legend: Mapping[str, str] | None = None,
) -> list[str]:
    """A large board is cut to its marks, and any other squares that are `named` beside it."""
    find = position.geometry.find_place
    placed = {find(name): mark for name, mark in marks.items()}
    window = _window(position, {*placed, *map(find, named)})
    lines = board_lines(position, placed, colour, window=window, legend=legend)
    if window is None:
        return lines
    return [*lines, "    " + part_shown(position, window)]


def _window(position: Position, places: set[int]) -> Window | None:
    """The part of a large board round these places and what their clues look at; None to draw the whole."""
    grid = position.geometry
    if not isinstance(grid, Grid) or max(grid.width, grid.height) <= _LONGEST_WHOLE:
        return None
    seen = (position.clue(place).looks_at for place in places if place in position.clues)
    tight = window_round(grid, places.union(*seen))
    if tight is None:
        return None
    across, down = (
        range(max(span.start - _MARGIN, 0), min(span.stop + _MARGIN, side))
        for span, side in zip(tight, (grid.width, grid.height), strict=True)
    )
    return Window(across, down) if len(across) * len(down) < grid.size else None
