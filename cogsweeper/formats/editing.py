"""Changing squares in a user's text, and confirming its doubts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cogsweeper.board.cells import parse_square
from cogsweeper.board.position import Position
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.read_any import position_in, read_text
from cogsweeper.formats.text.keys import key_in
from cogsweeper.formats.text.lines import Line
from cogsweeper.formats.writers import write_position
from cogsweeper.rulebook.rulebook import Rulebook


def with_confirmed(text: str, options: ReadOptions, doubts: Iterable[str]) -> str:
    """Our own board text, with these doubts taken off its `doubts` key."""
    options = replace(options, mines=None, crop=False)
    position = position_in(read_text(text, options), options)
    return _with_doubts_of(position.confirming(*doubts), text.split("\n"))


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
        return _with_doubts_of(after, lines) if before.doubts else "\n".join(lines)
    added = options.rulebook().sources
    return write_position(replace(after, rules=Rulebook(each for each in after.rules.sources if each not in added)))


def _with_doubts_of(position: Position, lines: list[str]) -> str:
    """The lines of a board's text, with one `doubts` key for the position in place of all that they had."""
    places = [index for index, line in enumerate(lines) if _is_doubts_key(line)]
    kept = [line for line in lines if not _is_doubts_key(line)]
    if position.doubts:
        kept.insert(places[0], f"doubts: {' '.join(position.doubts)}")
    return "\n".join(kept)


def _is_doubts_key(line: str) -> bool:
    key = key_in(Line(0, line))
    return key is not None and key[0] == "doubts"


def _changed(position: Position, changes: Mapping[str, str]) -> Position:
    parsed = {position.geometry.find(name): parse_square(token) for name, token in changes.items()}
    posted = {
        place: number for place, number in position.posted.items() if place not in parsed or position.rules.clue.covered
    }
    posted |= {square: number for square, (_, number) in parsed.items() if number is not None}
    return replace(position.showing({square: cell for square, (cell, _) in parsed.items()}), posted=posted)
