"""Telling the numbers and letters round a board from its squares."""

import re
from itertools import pairwise

from cogsweeper.formats.text.cutting import width_of
from cogsweeper.formats.text.lines import RULE, Line, has_squares
from cogsweeper.formats.text.surroundings import BoardLines

Labels = list[re.Match[str]]
"""For each row: its label, the sign after that, and the rest."""

_ROW = re.compile(r"""[\s|"]*+([0-9]{1,4}|[A-Za-z])"?( *(?=\|.*\|.*\|)| *[|:)] ?|[,;\t]|\.? |$)(.*)""")
_EDGE_CLUE = 5  # the most that a classic square on the edge can show


def without_labels(board: BoardLines) -> tuple[list[Line], int, list[str]]:
    """The rows without their labels, how many columns were labelled, and notes of what was done."""
    notes: list[str] = []
    lines, columns = (board.rows, len(board.columns)) if board.columns else _without_column_numbers(board, notes)
    filled = _filled(lines)
    labels = _labels(filled)
    if labels and not _are_labels(labels, columns, "rules" in board.keys, notes):
        labels = []
    first_rows = [each[1] for each in labels[:2]]
    is_renamed = (columns and board.columns[:1] != ["A"]) or first_rows not in ([], ["1"], ["1", "2"])
    if is_renamed or (labels and not columns and not labels[0][2].strip()):
        notes.append("The labels round the board were set aside. Squares are named from A1, top left.")
    if labels:
        lines = [Line(line.number, label[3]) for line, label in zip(filled, labels, strict=True)]
        bare = [re.sub(rf'(?:[,;\t]| ?\| ?| )"?{label[1]}"?[ |]*$', "", label[3]) for label in labels]
        is_on_both_sides = all(text != label[3] for text, label in zip(bare, labels, strict=True))
        if len(lines) > 1 and width_of(labels[0][3]) != columns and is_on_both_sides:
            lines = [Line(line.number, text) for line, text in zip(lines, bare, strict=True)]
    return lines, columns, notes


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if has_squares(line) and not (RULE.fullmatch(line.text) and "--" in line.text)]


def _without_column_numbers(board: BoardLines, notes: list[str]) -> tuple[list[Line], int]:
    filled = _filled(board.rows)
    for side, line in zip(("first", "last"), filled[:1] + filled[-1:], strict=False):
        numbers = _column_numbers(line.text)
        if not numbers or not (rest := [other for other in filled if other.text != line.text]):
            continue
        labels, is_spaced = _labels(rest), len(numbers) < len(line.text.strip())
        is_labelled = len(labels) > 1 and width_of(labels[0][3]) >= len(numbers)
        is_underlined = side == "first" and any(n == line.number + 1 and "---" in text for n, text in board.rows)
        is_too_high = numbers[0] < 2 and numbers[-1] > _EDGE_CLUE and "rules" not in board.keys
        if is_too_high or (is_spaced and (is_labelled or is_underlined)):
            return [other for other in board.rows if other.text != line.text], len(numbers)
        if len(numbers) > (2 if is_spaced and side == "first" and numbers[0] < 2 else 3):
            notes.append(f"The {side} row was read as squares. If it is column numbers, delete it.")
    return board.rows, 0


def _column_numbers(text: str) -> list[int]:
    """The numbers of a line that counts up. Without spaces, each is written as its last digit."""
    words = re.split(r'[\s,;|"]+', text.strip(' \t,;|"'))
    words, modulus = (list(words[0]), 10) if len(words) == 1 else (words, 10_000)
    if len(words) < 2 or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        return []
    numbers = list(range(int(words[0]), int(words[0]) + len(words)))
    return numbers if list(map(int, words)) == [number % modulus for number in numbers] else []


def _labels(lines: list[Line]) -> Labels:
    """The first cell of each line, if they are numbers or letters that count up or down."""
    found = [match for line in lines if (match := _ROW.match(line.text))]
    places = [int(match[1]) if match[1].isdigit() else -ord(match[1]) for match in found]
    steps = {after - before for before, after in pairwise(places)}
    return found if len(found) == len(lines) and steps in (set(), {1}, {-1}) else []


def _are_labels(labels: Labels, columns: int, has_rules: bool, notes: list[str]) -> bool:
    """Whether a first column that runs in order is labels and not squares."""
    name, sign, rest = labels[0][1], labels[0][2].strip(), labels[0][3]
    if columns or len(labels) < 2:
        return bool(columns) and (width_of(labels[0][0]) != columns or width_of(rest) == columns)
    is_usual = (name, labels[1][1]) in (("0", "1"), ("1", "2"))
    is_between_all = rest.count(sign) >= (1 if len(labels) < 3 else 2)
    is_between_all |= sign == "|" and all(len(cell.strip()) < 2 for cell in rest.split("|"))
    if (sign in ("|", ":", ")") or (sign == "." and is_usual)) and not is_between_all:
        return True
    if name.isalpha():
        return len(labels) > 2 or name in "Aa"
    if is_usual and all(len(label[0].split()) == 2 and len(label[0]) > 5 for label in labels):
        return not any("," in label[0] for label in labels)
    if len(labels) > 2 and (len(labels) <= _EDGE_CLUE or has_rules) and (is_usual or len(labels) > 3):
        notes.append("The first column was read as squares. If it is row numbers, put column letters over the board.")
    return len(labels) > _EDGE_CLUE and not has_rules
