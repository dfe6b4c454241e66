"""Reading back what `explain` prints, in which words stand beside the board."""

import re

from cogsweeper.formats.text.labels import column_letters
from cogsweeper.formats.text.lines import Line, is_prose

_SPACED_CAPITALS = re.compile(r" ++[A-Z]{1,2}(?: {1,6}+[A-Z]{1,2}(?= |$))*+(?=   |$)")
_OVERHANG = 2  # characters by which a bracket, or a shifted row of hexagons, reaches past the column letters


def without_explanation(lines: list[Line]) -> list[Line]:
    """The lines without the steps that `explain` prints to the right of a board, or its table of odds below."""
    kept: list[Line] = []
    right_edge = None
    last_header_index = 0
    for number, text in lines:
        if header := _SPACED_CAPITALS.match(text):
            if column_letters(header[0]):
                if kept and _SPACED_CAPITALS.fullmatch(kept[-1].text):
                    kept.pop()  # Names such as AB are written downwards, and that line held their first letters.
                if is_prose(text[header.end() :]):
                    right_edge = header.end() + _OVERHANG
            last_header_index = len(kept)
        elif not text.strip():
            right_edge = None
        elif last_header_index and text.lstrip().startswith("Chance of a mine"):
            return kept[:last_header_index]
        if right_edge and not is_prose(text[:right_edge]):
            text = text[:right_edge]
        kept.append(Line(number, text))
    return kept


def shows_only_a_part(prose: list[Line]) -> bool:
    """Whether `explain` says, in one of these lines, that it drew only a part of the board."""
    return any(line.text.strip().startswith("Part of the board is shown") for line in prose)
