"""Changing squares in a user's text."""

from collections.abc import Mapping
from dataclasses import replace

from cogsweeper.board.cells import parse_square
from cogsweeper.board.position import Position
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.read_any import position_in, read_text
from cogsweeper.formats.writers import write_position
from cogsweeper.rulebook.rulebook import Rulebook


def with_squares(text: str, options: ReadOptions, changes: Mapping[str, str]) -> str:
    """The text with these squares, given as board text by name, changed.

    Our own board text keeps all its other lines. Any other form is rewritten as ours, without what `options` add.
    """
    options = replace(options, mines=None, crop=False)
    before = position_in(read_text(text, options), options)
    after = _changed(before, changes)
    lines = text.split("\n")
    squeezed, rows = (["".join(line.split()) for line in each] for each in (lines, before.lines()))
    start = next((at for at in range(len(lines)) if squeezed[at : at + len(rows)] == rows), None)
    if start is not None:
        is_spaced = " " in lines[start].strip() and " " not in after.lines()[0]
        lines[start : start + len(rows)] = [" ".join(row) if is_spaced else row for row in after.lines()]
        return "\n".join(lines)
    added = options.rulebook().sources
    return write_position(replace(after, rules=Rulebook(each for each in after.rules.sources if each not in added)))


def _changed(position: Position, changes: Mapping[str, str]) -> Position:
    parsed = {position.geometry.find(name): parse_square(token) for name, token in changes.items()}
    posted = {
        place: number for place, number in position.posted.items() if place not in parsed or position.rules.clue.covered
    }
    posted |= {square: number for square, (_, number) in parsed.items() if number is not None}
    return replace(position.showing({square: cell for square, (cell, _) in parsed.items()}), posted=posted)
