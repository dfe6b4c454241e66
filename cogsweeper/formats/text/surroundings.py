"""Finding the board in a page of text: keys, titles, code fences, column letters and frames are set aside."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.explain_output import without_explanation
from cogsweeper.formats.text.keys import Keys, keys_and_rest
from cogsweeper.formats.text.labels import column_letters
from cogsweeper.formats.text.lines import Line, is_filled, is_prose

_FENCE = "(code fence)"  # Words stand in for each fence, so that it ends a board as a title does.
_FRAME = re.compile(r"(?=.*([=\u2500-\u257f]|\+ ?-|-- ?\| ?--))[-+=|\s\u2500-\u257f]+")
_QUOTING = r"^(> ?)+|^\s*`|`\s*$"
_MOST_SQUARE_LETTERS = 4  # one each for covered, flag, mine and zero


@dataclass
class BoardLines:
    """The lines that hold a board, and what stood round them."""

    rows: list[Line]
    """Untrimmed, with any blank lines in and around them."""
    keys: Keys
    prose: list[Line]
    """Every line of words on the page."""
    captions: list[Line]
    """The line of words just above the rows, and the one just below."""
    column_letters: list[str]


class _Block(NamedTuple):
    """Lines with no words in them, and the lines of words that they stand between."""

    rows: list[Line]
    above: Line | None
    below: Line | None


def find_board(lines: list[Line], known_symbols: Collection[str]) -> BoardLines:
    """Find the one board on a page. Raises InputError if there is none, or more than one.

    `known_symbols` are squares even where they spell a word.
    """
    keys, lines = keys_and_rest(without_explanation(lines))
    square_letters = "".join(known_symbols) + _letters_shared_by_rows(lines)
    prose = [line for line in lines if is_prose(line.text, square_letters)]
    lines = [_unquoted(line) for line in _inside_fences(lines, square_letters)]
    headers = [line for line in lines if column_letters(line.text)]
    set_aside = {*headers, *_frames(lines), *_markdown_table_rules(lines)}
    lines = [line for line in lines if line not in set_aside]

    blocks = _blocks(lines, square_letters)
    if not blocks:
        raise _no_board(lines)
    if headers:
        blocks = _shaped_like_the_one_under(headers[0], blocks)
    rows, above, below = blocks[0]
    if len(blocks) > 1 and below:
        cause = f"the text {quoted(below.text.strip())} is followed by more squares"
        raise InputError(f"{cause}; give one board, with any text above or below it", line=below.number)
    captions = [line for line in (above, below) if line and line.text != _FENCE]
    return BoardLines(rows, keys, prose, captions, column_letters(headers[0].text) if headers else [])


def _letters_shared_by_rows(lines: list[Line]) -> str:
    """The letters that a writer has chosen for squares, such as the v of `01vv` over `1Tvv`.

    They recur in neighbouring lines of one length, which have digits among them and no spaces.
    """
    texts = [_unquoted(line).text.strip() for line in lines]
    for _, same_length in groupby(texts, len):
        rows = [set(text) for text in same_length if " " not in text]
        rows_with = Counter(character for row in rows for character in row)
        shared = [character for character, count in rows_with.items() if character.isalpha() and count > 1]
        if 0 < len(shared) <= _MOST_SQUARE_LETTERS and any(map(str.isdigit, rows_with)):
            return "".join(shared)
    return ""


def _unquoted(line: Line) -> Line:
    """The line without the `>` of a quoted message, or the backticks of inline code."""
    if "`" in line.text or ">" in line.text:
        return Line(line.number, re.sub(_QUOTING, "", line.text))
    return line


def _inside_fences(lines: list[Line], square_letters: str) -> list[Line]:
    """The lines inside Markdown code fences, if any of them may be a row. Otherwise, all the lines."""
    everything: list[Line] = []
    inside: list[Line] = []
    is_inside = False
    for line in lines:
        for piece in _cut_at_fences(line, is_inside):
            if piece.text == _FENCE:
                is_inside = not is_inside
            everything.append(piece)
            if is_inside:
                inside.append(piece)
    if any(is_filled(line.text) and not is_prose(line.text, square_letters) for line in inside):
        return inside
    return everything


def _cut_at_fences(line: Line, is_inside: bool) -> list[Line]:
    """A line cut into its code fences and the text between them. A language named after a fence is dropped.

    `is_inside` says whether a fence is open where the line starts.
    """
    if "```" not in line.text:
        return [line]
    before, *after_fences = line.text.split("```")
    texts = [before]
    for text in after_fences:
        is_inside = not is_inside
        texts.append(_FENCE)
        # A run of h is a row of covered squares, as a .mine file writes them.
        names_a_language = is_inside and text.strip().isalpha() and text.islower() and "hh" not in text
        if not names_a_language:
            texts.append(text)
    return [Line(line.number, text) for text in texts if text.strip("` ")]


def _frames(lines: list[Line]) -> list[Line]:
    """The lines that are only a border, such as `+---+` or `=====`."""
    return [line for line in lines if _FRAME.fullmatch(line.text)]


def _markdown_table_rules(lines: list[Line]) -> list[Line]:
    """The lines such as `|-|-|` that only part a Markdown table from its header.

    One is the table's second line, or has colons or crossings in it. Elsewhere `|-|-|` may be a row of squares.
    """
    table = [line for line in lines if "|" in line.text]
    rules = []
    for index, line in enumerate(table):
        if not re.fullmatch(r"[-+:|\s]+", line.text):
            continue
        is_under_header = index == 1 and line.text.lstrip().startswith("|") and line.text.count("|") > 2
        has_crossings = "+" in line.text and "-" in line.text
        if is_under_header or has_crossings or ":" in line.text:
            rules.append(line)
    return rules


def _blocks(lines: list[Line], square_letters: str) -> list[_Block]:
    """Cut a page at its lines of words, and give the parts that hold anything."""
    blocks = []
    rows: list[Line] = []
    above = None
    for line in lines:
        if is_prose(line.text, square_letters):
            blocks.append(_Block(rows, above, line))
            rows = []
            above = line
        else:
            rows.append(line)
    blocks.append(_Block(rows, above, None))
    return [block for block in blocks if any(is_filled(row.text) for row in block.rows)]


def _shaped_like_the_one_under(header: Line, blocks: list[_Block]) -> list[_Block]:
    """The block under a line of column letters, and any other with a line as long as one of its rows.

    The letters mark out the board, so a block of another shape is only stray text.
    """
    board = next((block for block in blocks if block.rows[-1].number > header.number), blocks[-1])
    lengths = {len(row.text.rstrip()) for row in board.rows if is_filled(row.text)}
    return [block for block in blocks if any(len(row.text.rstrip()) in lengths for row in block.rows)]


def _no_board(lines: list[Line]) -> InputError:
    """The error for a page that has no rows. It quotes how the page starts."""
    for line in lines:
        if is_filled(line.text) and line.text != _FENCE:
            return InputError(f"holds no board or game that is known; it starts {quoted(line.text.strip())}")
    return InputError("the board is empty")
