"""Finding the board in a page of text: keys, titles, code fences, column letters and frames are set aside."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from cogsweeper.board.names import column_name, coordinates
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.keys import Keys, keys_and_rest
from cogsweeper.formats.text.lines import Line, has_squares, is_prose

_FENCE = "(code fence)"
_FRAME = re.compile(r"(?=.*([=\u2500-\u257f]|\+ ?-|-- ?\| ?--))[-+=|\s\u2500-\u257f]+")
_LETTERS = re.compile(r" ++[A-Z]{1,2}(?: {1,6}+[A-Z]{1,2}(?= |$))*+(?=   |$)")
_QUOTING = re.compile(r"^(> ?)+|^\s*`|`\s*$")


@dataclass
class BoardLines:
    """The lines that hold a board, and what stood round them."""

    rows: list[Line]
    """Untrimmed, with any blank lines in and around them."""
    keys: Keys
    prose: list[Line]
    captions: list[Line]
    columns: list[str]
    """The letters over the board."""
    has_blank_squares: bool


def find_board(lines: list[Line], symbols: Collection[str]) -> BoardLines:
    """`symbols` are known to be squares, even where they spell a word."""
    letters = "".join(symbols)
    keys, lines = keys_and_rest(_without_side_text(lines))
    prose = [line for line in lines if is_prose(line.text, letters)]
    lines = [Line(at, _QUOTING.sub("", text) if "`" in text or ">" in text else text) for at, text in _fenced(lines)]
    lettered = {line: columns for line in lines if (columns := _column_letters(line.text))}
    frames = {line for line in lines if _FRAME.fullmatch(line.text)} | _table_rules(lines)
    lines = [line for line in lines if line not in lettered and line not in frames]
    runs = [(is_text, list(run)) for is_text, run in groupby(lines, lambda line: is_prose(line.text, letters))]
    blocks = [index for index, (is_text, run) in enumerate(runs) if not is_text and any(map(has_squares, run))]
    if not blocks:
        start = next((quoted(line.text.strip()) for line in lines if has_squares(line)), None)
        raise InputError(f"holds no board or game that is known; it starts {start}" if start else "the board is empty")
    if lettered:  # they mark out the board, so stray lines elsewhere count only if they are shaped like its rows
        main = next((index for index in blocks if runs[index][1][-1].number > min(lettered).number), blocks[-1])
        lengths = {len(line.text.rstrip()) for line in runs[main][1] if has_squares(line)}
        blocks = [index for index in blocks if any(len(line.text.rstrip()) in lengths for line in runs[index][1])]
    at = blocks[0]
    captions = [run[-1] for _, run in runs[:at][-1:]] + [run[0] for _, run in runs[at + 1 :][:1]]
    if len(blocks) > 1:
        cause = f"the text {quoted(captions[-1].text.strip())} is followed by more squares"
        raise InputError(f"{cause}; give one board, with any text above or below it", line=captions[-1].number)
    captions = [line for line in captions if line.text != _FENCE]
    return BoardLines(runs[at][1], keys, prose, captions, next(iter(lettered.values()), []), "" in symbols)


def _table_rules(lines: list[Line]) -> set[Line]:
    """A Markdown table's rule is its second line, or has colons. Elsewhere `|-|-|` may be a row."""
    barred = [line for line in lines if "|" in line.text]
    rules = {line for line in barred if re.fullmatch(r"[-+:|\s]+", line.text)}
    second = {line for line in barred[1:2] if line.text.lstrip().startswith("|") and line.text.count("|") > 2}
    return {line for line in rules if line in second or ":" in line.text or {*"+-"} <= {*line.text}}


def _without_side_text(lines: list[Line]) -> list[Line]:
    """`explain` prints its steps to the right of a small board, and may print a table of odds below."""
    kept: list[Line] = []
    margin, last_letters = None, 0
    for number, text in lines:
        if letters := _LETTERS.match(text):
            if kept and _LETTERS.fullmatch(kept[-1].text) and _column_letters(letters[0]):
                kept.pop()  # the first letters of names that are written downwards
            last_letters = len(kept)
            if _column_letters(letters[0]) and is_prose(text[letters.end() :]):
                margin = letters.end() + 2  # a bracket, or a shifted row of hexagons, reaches past the letters
        elif not text.strip():
            margin = None
        elif last_letters and text.lstrip().startswith("Chance of a mine"):
            return kept[:last_letters]
        kept.append(Line(number, text[:margin] if margin and not is_prose(text[:margin]) else text))
    return kept


def _fenced(lines: list[Line]) -> list[Line]:
    """The lines inside code fences, if a board is there. Each fence stays as a line of text."""
    everything, inside, is_open = [], [], False
    for number, text in lines:
        for index, part in enumerate(text.split("```")):
            is_open ^= index > 0
            is_language = is_open and index > 0 and part.strip().isalpha() and part.islower() and "h" not in part
            kept = [Line(number, _FENCE)] if index else []
            if "```" not in text or (part.strip("` ") and not is_language):
                kept.append(Line(number, part))
            everything += kept
            inside += kept if is_open else []
    return inside if any(has_squares(line) and not is_prose(line.text) for line in inside) else everything


def _column_letters(text: str) -> list[str]:
    """The columns that this line names, if it is a line of column letters. Those of a crop may start anywhere."""
    words = re.sub("[,;|\"']", " ", text).upper().split()
    if len(words) > 2 and words[1] == "A":
        words = words[1:]  # a label in the corner
    least = 4 if len(words) == 1 else 3  # fewer, unless they start at A, may be squares or a word
    words = list(words[0]) if len(words) == 1 else words
    start = coordinates(f"{words[0]}1") if words and words[0].isalpha() else None
    if start is None or (start[0] > 0 and len(words) < least):
        return []
    return words if all(column_name(x).endswith(word) for x, word in enumerate(words, start[0])) else []
