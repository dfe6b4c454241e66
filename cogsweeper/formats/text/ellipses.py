"""The dots round a piece of a board, which say that the board goes on past that side."""

import re

from cogsweeper.formats.text.lines import DASHED_LINE, Line, is_filled

_ELLIPSIS = r"(?:\.{2,3}|\u22ef)"
_AT_ROW_END = {
    "left": re.compile(rf"^\s*+{_ELLIPSIS}(?=\s++\S|\[)"),
    "right": re.compile(rf"(?<=[\s\]]){_ELLIPSIS}\s*+$"),
}
_ANY_ELLIPSIS = rf"(?:{_ELLIPSIS}|[:\u22ee\u22f0\u22f1])"
_ONLY_ELLIPSES = rf"\s*+(?:{_ANY_ELLIPSIS}(?:\s++|$))++"


def without_ellipses(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """The rows without any ellipses round them, and the sides on which there were some.

    An ellipsis is two or three dots set apart at the end of a row, or a first or last line of such dots or of colons.
    """
    rows = [line for line in lines if is_filled(line.text) and not DASHED_LINE.fullmatch(line.text)]
    if len(rows) < 2 or not any(re.search(_ANY_ELLIPSIS, row.text) for row in rows):
        return lines, []
    sides = []
    for side, outer, inner in (("top", rows[0], rows[1]), ("bottom", rows[-1], rows[-2])):
        if _is_line_of_ellipses(outer.text, inner.text):
            sides.append(side)
            lines = [line for line in lines if line != outer]
    if not any(_has_groups_of_squares(row.text) for row in rows if not re.fullmatch(_ONLY_ELLIPSES, row.text)):
        for side, ellipsis in _AT_ROW_END.items():
            trimmed = [Line(number, ellipsis.sub("", text)) for number, text in lines]
            if trimmed != lines:
                sides.append(side)
                lines = trimmed
    return lines, sides


def _is_line_of_ellipses(text: str, next_row: str) -> bool:
    """Whether the first or last line of a board is ellipses. Dots that are shaped like the next row are squares."""
    if not re.fullmatch(_ONLY_ELLIPSES, text):
        return False
    if "." not in text:
        return text.strip() != ":"  # A lone colon is likelier a slip.
    if [len(word) for word in text.split()] == [len(word) for word in next_row.split()]:
        return False
    if " " in next_row.strip():
        return not _has_groups_of_squares(next_row)
    return "." not in next_row


def _has_groups_of_squares(row: str) -> bool:
    """Whether a row is written in groups of squares, as `..1 1#. ###` is, so that `...` may be such a group."""
    inner = row
    for ellipsis in _AT_ROW_END.values():
        inner = ellipsis.sub("", inner)
    groups = [word for word in inner.split() if len(word) > 1 and "[" not in word and "]" not in word]
    if any("." in group for group in groups):
        return True
    lengths = [len(word) for word in row.split()]
    # Groups have one length, though the last may be shorter.
    return bool(groups) and len(lengths) > 1 and len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]
