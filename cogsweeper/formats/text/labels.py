"""Telling the numbers and letters round a board from its squares."""

import re
from itertools import pairwise
from typing import NamedTuple

from cogsweeper.board.names import column_name, coordinates
from cogsweeper.formats.text.cutting import width_of
from cogsweeper.formats.text.lines import DASHED_LINE, Line, is_filled
from cogsweeper.rulebook.wording import Wording

_LABELLED_ROW = re.compile(
    r"""[\s|"]*+(?P<label>[0-9]{1,4}|[A-Za-z])"?"""
    r"(?P<sign> *(?=\|.*\|.*\|)| *[|:)] ?|[,;\t]|\.? |$)"
    r"(?P<squares>.*)"
)
_HIGHEST_EDGE_CLUE = 5  # A classic square on the edge has five neighbours, so a 6 there is a label.


class Unlabelled(NamedTuple):
    rows: list[Line]
    column_count: int
    """How many columns had a label; 0 if none had."""
    notes: list[str]


class _LabelledRow(NamedTuple):
    line: Line
    label: str
    sign: str
    """What stands between the label and the squares, such as a colon. It is empty for a space."""
    squares: str


def column_letters(text: str) -> list[str]:
    """The letters of a line such as `A B C D`, which names the columns. Empty for any other line.

    On a piece of a board they may start anywhere.
    """
    words = re.sub("[,;|\"']", " ", text).upper().split()
    if len(words) > 2 and words[1] == "A":
        words = words[1:]  # The first was a label in the corner.
    fewest_from_elsewhere = 3  # Fewer letters that do not start at A may be squares.
    if len(words) == 1:
        words = list(words[0])
        fewest_from_elsewhere = 4  # With no spaces, three letters in order may be a word.
    if not words or not words[0].isalpha():
        return []
    first_square = coordinates(f"{words[0]}1")
    if first_square is None:
        return []
    first_x = first_square[0]
    if first_x > 0 and len(words) < fewest_from_elsewhere:
        return []
    is_in_order = all(column_name(x).endswith(word) for x, word in enumerate(words, first_x))
    return words if is_in_order else []


def without_labels(lines: list[Line], letters: list[str], has_rules: bool, words: Wording) -> Unlabelled:
    """Take the column numbers and the row labels off a board, with notes on what was done or left in doubt.

    `letters` are the column letters that were found over it. Under a variant (`has_rules`), a clue may be any number.
    """
    if letters:
        column_count = len(letters)
        notes: list[str] = []
    else:
        lines, column_count, notes = _without_column_numbers(lines, has_rules, words)
    rows = _rows_counted_in_order(_filled(lines))
    if rows and not _first_column_is_labels(rows, column_count, has_rules):
        if not column_count and _may_be_row_numbers(rows):
            notes.append(words.say("read.labels.first_column"))
        rows = []

    columns_are_renamed = column_count > 0 and letters[:1] != ["A"]
    rows_are_renamed = [row.label for row in rows[:2]] not in ([], ["1"], ["1", "2"])
    labels_were_unmarked = bool(rows) and not column_count and not rows[0].sign
    if columns_are_renamed or rows_are_renamed or labels_were_unmarked:
        notes.append(words.say("read.labels.set_aside"))
    if rows:
        lines = _without_row_labels(rows, column_count)
    return Unlabelled(lines, column_count, notes)


def _filled(lines: list[Line]) -> list[Line]:
    """The lines that are neither empty nor a border of dashes."""
    return [line for line in lines if is_filled(line.text) and not _is_border(line.text)]


def _is_border(text: str) -> bool:
    """Whether a line is a border such as `-----` or `+---+`."""
    return "--" in text and DASHED_LINE.fullmatch(text) is not None


def _without_column_numbers(lines: list[Line], has_rules: bool, words: Wording) -> Unlabelled:
    """Take off a first or last line that numbers the columns. One that may be clues stays, with a note."""
    filled = _filled(lines)
    notes: list[str] = []
    if not filled:
        return Unlabelled(lines, 0, notes)
    for side, line in (("first", filled[0]), ("last", filled[-1])):
        numbers = _numbers_counting_up(line.text)
        other_rows = [other for other in filled if other.text != line.text]
        if not numbers or not other_rows:
            continue
        starts_as_labels_do = numbers[0] in (0, 1)
        is_spaced = len(numbers) < len(line.text.strip())
        too_high_for_clues = starts_as_labels_do and numbers[-1] > _HIGHEST_EDGE_CLUE and not has_rules
        labelled_rows = _rows_counted_in_order(other_rows)
        rows_have_labels = len(labelled_rows) > 1 and width_of(labelled_rows[0].squares) >= len(numbers)
        is_underlined = side == "first" and "---" in dict(lines).get(line.number + 1, "")
        if too_high_for_clues or (is_spaced and (rows_have_labels or is_underlined)):
            return Unlabelled([other for other in lines if other.text != line.text], len(numbers), notes)
        # Three clues in order are common enough to need no note, unless they stand just where labels would.
        stands_as_labels_do = side == "first" and is_spaced and starts_as_labels_do
        if len(numbers) > 3 or (len(numbers) == 3 and stands_as_labels_do):
            notes.append(words.say(f"read.labels.{side}_row"))
    return Unlabelled(lines, 0, notes)


def _numbers_counting_up(text: str) -> list[int]:
    """The numbers of a line such as `1 2 3 4`. Empty for any other line.

    With no spaces, each number is written as its last digit, so `8901` is 8 to 11.
    """
    words = re.split(r'[\s,;|"]+', text.strip(' \t,;|"'))
    is_last_digits = len(words) == 1
    if is_last_digits:
        words = list(words[0])
    if len(words) < 2 or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        return []
    numbers = list(range(int(words[0]), int(words[0]) + len(words)))
    expected = [number % 10 for number in numbers] if is_last_digits else numbers
    return numbers if list(map(int, words)) == expected else []


def _rows_counted_in_order(lines: list[Line]) -> list[_LabelledRow]:
    """Each line cut after its first cell, if those cells are numbers or letters that count up or down. Else empty."""
    rows = []
    for line in lines:
        match = _LABELLED_ROW.match(line.text)
        if match is None:
            return []
        rows.append(_LabelledRow(line, match["label"], match["sign"].strip(), match["squares"]))
    # Letters count below zero, so that no letter follows on from a number.
    places = [int(row.label) if row.label.isdigit() else -ord(row.label) for row in rows]
    steps = {after - before for before, after in pairwise(places)}
    return rows if steps in (set(), {1}, {-1}) else []


def _first_column_is_labels(rows: list[_LabelledRow], column_count: int, has_rules: bool) -> bool:
    """Whether a first column that counts up or down is row labels, rather than clues that happen to be in order."""
    first = rows[0]
    if column_count:
        return width_of(first.line.text) != column_count or width_of(first.squares) == column_count
    if len(rows) < 2:
        return False
    if _labels_have_their_own_sign(rows):
        return True
    if first.label.isalpha():
        return len(rows) > 2 or first.label in "Aa"
    if _starts_as_row_numbers_do(rows) and all(_is_label_and_unspaced_row(row.line.text) for row in rows):
        return True
    return len(rows) > _HIGHEST_EDGE_CLUE and not has_rules


def _starts_as_row_numbers_do(rows: list[_LabelledRow]) -> bool:
    """Whether the labels of the first two rows count up from 0 or from 1."""
    return (rows[0].label, rows[1].label) in (("0", "1"), ("1", "2"))


def _labels_have_their_own_sign(rows: list[_LabelledRow]) -> bool:
    """Whether a sign such as the colon of `1: 0 0 #` sets off the first cell, and does not stand between all cells."""
    _, _, sign, squares = rows[0]
    if sign not in ("|", ":", ")") and not (sign == "." and _starts_as_row_numbers_do(rows)):
        return False
    if sign == "|" and all(len(cell.strip()) < 2 for cell in squares.split("|")):
        return False
    # Three rows in order are better evidence than two, so there the sign may come once more, to close a frame.
    repeats_allowed = 1 if len(rows) > 2 else 0
    return squares.count(sign) <= repeats_allowed


def _is_label_and_unspaced_row(text: str) -> bool:
    """Whether a line is like `1 001#`: two words, which are too long to be just two squares."""
    return len(text.split()) == 2 and len(text) > len("10 10") and "," not in text


def _may_be_row_numbers(rows: list[_LabelledRow]) -> bool:
    """Whether a first column that was read as clues counts for so long that the user should be told."""
    return len(rows) > 3 or (len(rows) == 3 and _starts_as_row_numbers_do(rows))


def _without_row_labels(rows: list[_LabelledRow], column_count: int) -> list[Line]:
    """The squares of each row. If every row repeats its label on the right, that is taken off too."""
    left_removed = [Line(row.line.number, row.squares) for row in rows]
    if len(rows) < 2 or width_of(rows[0].squares) == column_count:
        return left_removed
    both_removed = []
    for row in rows:
        right_label = re.search(rf'(?:[,;\t]| ?\| ?| )"?{row.label}"?[ |]*$', row.squares)
        if right_label is None:
            return left_removed
        both_removed.append(Line(row.line.number, row.squares[: right_label.start()]))
    return both_removed
