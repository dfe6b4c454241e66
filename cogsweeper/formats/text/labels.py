"""Telling the numbers and letters round a board from its squares."""

import re
from itertools import pairwise

from cogsweeper.formats.text.lines import Line, has_squares
from cogsweeper.formats.text.separators import cells_in
from cogsweeper.formats.text.surroundings import BoardLines, dash_is_spare

Labels = list[re.Match[str]]
"""For each row: its label, the sign after that, and the rest."""

_ROW = re.compile(r"""[\s|"]*+([0-9]{1,4}|[A-Za-z])"?( *[|:)] ?|[,;\t]|\.? |$)(.*)""")
_RULE = re.compile(r"[-|\s]*?-{3}[-|\s]*+|\s*\+{3,}\s*")
_EDGE_CLUE = 5  # the most that a classic square on the edge can show
_RENAMED = "Squares are named from A1, top left."


def without_labels(board: BoardLines, notes: list[str]) -> list[Line]:
    """The rows without their labels, a line of column numbers or an underline."""
    letters = board.columns
    lines = board.rows if letters else _without_column_numbers(board, notes)
    labelled = [line for line in lines if has_squares(line) and not _RULE.fullmatch(line.text)]
    labels = _labels(labelled)
    if labels and not _are_labels(labels, board, notes):
        labels = []
    if letters and (letters[0] != "A" or [label[1] for label in labels[:2]] not in ([], ["1"], ["1", "2"])):
        corner = f"{letters[0]}{labels[0][1] if labels else 1}"
        notes.append(f"The labels call the top left square {corner}, but here it is named A1.")
    if not labels:
        return _without_underlines(lines, board)
    rows = [Line(line.number, label[3]) for line, label in zip(labelled, labels, strict=True)]
    ends = [re.search(rf'(?:[,;\t]| ?\| ?| )"?{label[1]}"?[ |]*$', label[3]) for label in labels]
    if len(rows) > 1 and all(ends) and len(cells_in(rows[0].text)) != len(board.columns):
        return [Line(row.number, row.text[: end.start()]) for row, end in zip(rows, ends, strict=True) if end]
    return rows


def _without_underlines(lines: list[Line], board: BoardLines) -> list[Line]:
    """A line of dashes above or below the board is a rule, unless it could be a row."""
    filled = [line for line in lines if line.text.strip()]
    rules = {line for line in filled[:1] + filled[-1:] if _RULE.fullmatch(line.text)}
    rest = [line for line in filled if line not in rules]
    if not rules or not rest:
        return lines
    symbols, width = set().union(*(line.text for line in rest)), len(rest[0].text.strip())
    rules = {line for line in rules if line.text.strip(" |")[0] not in symbols}
    rules = {line for line in rules if len(line.text.strip()) != width or dash_is_spare(rest)}
    board.beside += rules
    return [line for line in lines if line not in rules]


def _without_column_numbers(board: BoardLines, notes: list[str]) -> list[Line]:
    filled = [line for line in board.rows if has_squares(line) and not _RULE.fullmatch(line.text)]
    for side, line in zip(("first", "last"), filled[:1] + filled[-1:], strict=True) if len(filled) > 1 else ():
        numbers = _column_numbers(line.text)
        labels = _labels([other for other in filled if other.text != line.text]) if numbers else []
        is_spaced = len(numbers) < len(line.text.strip())
        is_labelled = is_spaced and len(labels) > 1 and len(cells_in(labels[0][3])) >= len(numbers)
        is_underlined = any(other.number == line.number + 1 and _RULE.fullmatch(other.text) for other in board.rows)
        starts_low = bool(numbers) and numbers[0] < 2
        is_too_high = starts_low and numbers[-1] > _EDGE_CLUE and "rules" not in board.keys
        is_set_off = is_labelled or is_too_high or (numbers and is_spaced and is_underlined and side == "first")
        if is_set_off and any(other.text != line.text for other in filled):
            board.columns = list(map(str, numbers))
            notes.append(
                f"The {'labels round the board' if is_labelled else 'column numbers'} were set aside. {_RENAMED}"
            )
            return [other for other in board.rows if other.text != line.text]
        if len(numbers) > (2 if is_spaced and side == "first" and starts_low else 3):
            notes.append(f"The {side} row was read as squares. If it is column numbers, delete it.")
            break
    return board.rows


def _column_numbers(text: str) -> list[int]:
    """The numbers of a line that counts up. Without spaces, each is written as its last digit."""
    words = re.split(r'[\s,;|"]+', text.strip(' \t,;|"'))
    modulus = 10 if len(words) == 1 else 10_000
    words = list(words[0]) if len(words) == 1 else words
    if len(words) < 2 or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        return []
    numbers = list(range(int(words[0]), int(words[0]) + len(words)))
    return numbers if all(int(word) == number % modulus for word, number in zip(words, numbers, strict=True)) else []


def _labels(lines: list[Line]) -> Labels:
    """The first cell of each line, if they are numbers or letters that count up or down."""
    found = [match for line in lines if (match := _ROW.match(line.text))]
    if len(found) < len(lines) or len({match[1].isdigit() for match in found}) != 1:
        return []
    places = [int(match[1]) if match[1].isdigit() else ord(match[1]) for match in found]
    return found if {after - before for before, after in pairwise(places)} in (set(), {1}, {-1}) else []


def _are_labels(labels: Labels, board: BoardLines, notes: list[str]) -> bool:
    """Whether a first column that runs in order is labels and not squares."""
    name, sign, rest = labels[0][1], labels[0][2].strip(), labels[0][3]
    if board.columns:
        return len(cells_in(labels[0][0])) != len(board.columns) or len(cells_in(rest)) == len(board.columns)
    if len(labels) < 2:
        return False
    is_usual = (name, labels[1][1]) in (("0", "1"), ("1", "2"))
    is_between_all = rest.count(sign) >= 2 - (len(labels) < 3)
    is_between_all |= sign == "|" and all(len(cell.strip()) < 2 for cell in rest.split("|"))
    is_set_off = (sign in ("|", ":", ")") or (sign == "." and is_usual)) and not is_between_all
    if is_usual and not is_set_off and all(len(label[0].split()) == 2 and len(label[0]) > 5 for label in labels):
        return not any("," in label[0] for label in labels)
    if name.isalpha():
        are_labels = is_set_off or len(labels) > 2 or name in "Aa"
    else:
        are_labels = is_set_off or (len(labels) > _EDGE_CLUE and "rules" not in board.keys)
    if are_labels and not (is_set_off and is_usual):
        notes.append(f"The first column runs in order, so it was read as row labels. {_RENAMED}")
    elif not are_labels and len(labels) > (
        2 if is_usual or max(int(label[1], 36) for label in labels) > _EDGE_CLUE else 3
    ):
        notes.append("The first column was read as squares. If it is row numbers, put column letters over the board.")
    return are_labels
