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
    """The text with these doubts taken off.

    Our own board text keeps all its other lines. Any other form is rewritten as ours, without what `options` add.
    """
    return _edited(text, options, lambda position: position.confirming(*doubts))


def with_squares(text: str, options: ReadOptions, changes: Mapping[str, str]) -> str:
    """The text with some squares changed. `changes` gives, by each one's name, its new symbol in board text.

    Our own board text keeps all its other lines. Any other form is rewritten as ours, without what `options` add.
    """
    return _edited(text, options, lambda position: _changed(position, changes))


def _edited(text: str, options: ReadOptions, change: Callable[[Position], Position]) -> str:
    """The text of a position after a change: edited in place if its rows are our board text, or else written anew."""
    options = replace(options, mines=None, crop=False)
    before = position_in(read_text(text, options), options)
    after = change(before)
    lines = text.split("\n")
    start = _index_of_rows(before.lines(), lines)
    if start is None:
        from_options = options.rulebook().sources
        from_text = [source for source in after.rules.sources if source not in from_options]
        return write_position(replace(after, rules=Rulebook(from_text)))
    rows = after.lines()
    if " " in lines[start].strip() and " " not in rows[0]:
        rows = [" ".join(row) for row in rows]  # as the user spaced them
    lines[start : start + len(rows)] = rows
    if settled := set(before.doubts).difference(after.doubts):
        lines = list(_without_doubts(lines, settled, before))
    return "\n".join(lines)


def _index_of_rows(rows: list[str], lines: list[str]) -> int | None:
    """The index at which these rows stand among the lines, spaces aside. None if they do not."""
    rows = ["".join(row.split()) for row in rows]
    lines = ["".join(line.split()) for line in lines]
    for start in range(len(lines)):
        if lines[start : start + len(rows)] == rows:
            return start
    return None


def _without_doubts(lines: list[str], settled: set[str], position: Position) -> Iterator[str]:
    """The lines of a board's text, with the settled doubts taken off its `doubts` keys.

    All others stay, even one that the position has no use for: the total matters again once a `crop` key is removed.
    """
    for line in lines:
        key = key_in(Line(0, line))
        if key is None or key.name != "doubts":
            yield line
            continue
        words = re.findall(r"\w+", key.value)
        if left := [word for word in words if doubt_named(position, word) not in settled]:
            yield f"doubts: {' '.join(left)}"


def _changed(position: Position, changes: Mapping[str, str]) -> Position:
    """The position with each named square showing its new symbol.

    A clue that the square bore while covered is dropped, unless the rules keep clues on covered squares.
    """
    cells = {}
    posted = dict(position.posted)
    for name, symbol in changes.items():
        square = position.geometry.find(name)
        cells[square], clue = parse_square(symbol)
        if clue is not None:
            posted[square] = clue
        elif not position.rules.clue.covered:
            posted.pop(square, None)
    return replace(position.showing(cells), posted=posted)
