"""A named pattern for the terminal, and the pointer to it from wherever patterns are named."""

from collections.abc import Iterable

from cogsweeper.api.rules import pattern_names, worked_example
from cogsweeper.english import counted
from cogsweeper.reviewing.shell_commands import pattern_command
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.terminal.board import LIT
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, wrapped


def pattern_lines(spec: PatternSpec, colour: bool) -> list[str]:
    position, steps = worked_example(spec)
    marks = {square: mark for square, mark in marks_of(steps).items() if mark != LIT}
    total = "" if spec.mines_left is None else f" The board has {counted(spec.mines_left, 'mine')} left."
    key = "# is covered, F a known mine, and _ uncovered or off the board. It holds turned or mirrored too."
    return [
        paint(spec.name, "bold", colour),
        *wrapped(f"{spec.about}{total}"),
        "",
        *marked_lines(position, marks, colour),
        "",
        *proof_lines(steps),
        "",
        *wrapped(key),
    ]


def look_up_lines(names: Iterable[str | None], lead: str = "") -> list[str]:
    """How to see the first of these that has a picture, if any has."""
    drawn = pattern_names()
    name = next((name for name in names if name in drawn), None)
    return wrapped(f"`{pattern_command(name)}` draws a pattern and proves it.", lead=lead) if name else []
