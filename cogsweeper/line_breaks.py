"""Breaking a paragraph into lines, for languages with spaces between their words and without."""

import re
import unicodedata
from collections.abc import Callable

_IDEOGRAPHS = "\u2e80-\u2fff\u3040-\u9fff\uf900-\ufaff"
_OPENING = "\u201c\u2018\u3008\u300a\u300c\u300e\u3010\uff08"
_CLOSING = "\u201d\u2019\u3001\u3002\u3009\u300b\u300d\u300f\u3011\uff01\uff09\uff0c\uff1a\uff1b\uff1f"
_UNBROKEN = rf" *[{_OPENING}]*(?:[{_IDEOGRAPHS}]|[^ {_IDEOGRAPHS}{_OPENING}{_CLOSING}]+|[^ ])[{_CLOSING}]*"
"""A word or one ideograph, with the spaces before it and the punctuation that must stay on its line."""


def columns_of(text: str) -> int:
    """How wide a terminal draws it: two columns for a wide character, and none for an accent."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def broken(text: str, width: float, width_of: Callable[[str], float] = columns_of) -> list[str]:
    """The lines of a paragraph, none wider than `width` by the measure `width_of`. A wider word is cut."""
    lines = [""]
    # The pattern for ideographs is slow to compile, and English is spared that.
    unbroken = " *[^ ]+" if text.isascii() else _UNBROKEN
    for piece in re.findall(unbroken, re.sub(r"[\t\n\r\f\v]", " ", text)):
        if width_of(lines[-1] + piece) <= width:
            lines[-1] += piece if lines[-1] else piece.lstrip()
            continue
        lines.append("")
        for character in piece.lstrip():
            if lines[-1] and width_of(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return list(filter(None, lines))
