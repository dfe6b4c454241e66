"""Changing squares in a user's text, and confirming its doubts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from cogsweeper.board.cells import parse_square
from cogsweeper.board.doubts import doubt_named
from cogsweeper.board.position import Position
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.read_any import position_in, read_text
from cogsweeper.formats.text.keys import key_in
from cogsweeper.formats.text.lines import Line
from cogsweeper.formats.writers import write_position
from cogsweeper.rulebook.rulebook import Rulebook


def with_confirmed(text: str, options: ReadOptions, doubts: Iterable[str]) -> str:
    """The text with these doubts taken off. It is kept or rewritten as by `with_squares`."""
    return _edited(text, options, lambda position: position.confirming(*doubts))


def with_squares(text: str, options: ReadOptions, changes: Mapping[str, str]) -> str:
    """The text with these squares, given as board text by name, changed.

    Our own board text keeps all its other lines. Any other form is rewritten as ours, without what `options` add.
    """
    return _edited(text, options, lambda position: _changed(position, changes))


def _edited(text: str, options: ReadOptions, change: Callable[[Position], Position]) -> str:
    options = replace(options, mines=None, crop=False)
    before = position_in(read_text(text, options), options)
    after = change(before)
    lines = text.split("\n")
    squeezed, rows = (["".join(line.split()) for line in each] for each in (lines, before.lines()))
    start = next((at for at in range(len(lines)) if squeezed[at : at + len(rows)] == rows), None)
    if start is not None:
        is_spaced = " " in lines[start].strip() and " " not in after.lines()[0]
        lines[start : start + len(rows)] = [" ".join(row) if is_spaced else row for row in after.lines()]
        settled = set(before.doubts).difference(after.doubts)
        return "\n".join(_without_doubts(lines, settled, before) if settled else lines)
    added = options.rulebook().sources
    return write_position(replace(after, rules=Rulebook(each for each in after.rules.sources if each not in added)))


def _without_doubts(lines: list[str], settled: set[str], position: Position) -> Iterator[str]:
    """The lines of a board's text, with the settled doubts taken off its `doubts` keys.

    All others stay, even one that the position has no use for: the total matters again once a `crop` key is removed.
    """
    for line in lines:
        key = key_in(Line(0, line))
        if key is None or key[0] != "doubts":
            yield line
            continue
        words = re.findall(r"\w+", key[1])
        if left := [word for word in words if doubt_named(position, word) not in settled]:
            yield f"doubts: {' '.join(left)}"


def _changed(position: Position, changes: Mapping[str, str]) -> Position:
    parsed = {position.geometry.find(name): parse_square(token) for name, token in changes.items()}
    posted = {
        place: number for place, number in position.posted.items() if place not in parsed or position.rules.clue.covered
    }
    posted |= {square: number for square, (_, number) in parsed.items() if number is not None}
    return replace(position.showing({square: cell for square, (cell, _) in parsed.items()}), posted=posted)
