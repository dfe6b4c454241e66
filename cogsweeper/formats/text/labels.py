"""Telling the numbers and letters round a board from its squares."""

import re
from itertools import pairwise

from cogsweeper.formats.text.separators import cells_in
from cogsweeper.formats.text.surroundings import Line, Sheet, dash_is_spare

Labels = list[re.Match[str]]

_LEFT_LABEL = re.compile(r"""[\s|"]*+([0-9]{1,4}|[A-Za-z])"?( *[|:)] ?|[,;\t]|\.? |$)""")
_DASHES = re.compile(r"\s*-{3,}\s*")
_EDGE_CLUE = 5  # the most that a classic square on the edge can show
_RENAMED = "Squares are named from A1, top left."


def without_labels(sheet: Sheet, notes: list[str]) -> list[Line]:
    """The rows without their labels, a line of column numbers or an underline."""
    lines = _without_underlines(sheet.rows, sheet)
    is_lettered = sheet.columns is not None
    if not is_lettered:
        lines = _without_column_numbers(lines, sheet, notes)
    filled = _filled(lines)
    labels = _labels(filled)
    if labels and not _are_labels(labels, sheet, notes):
        labels = []
    is_ours = sheet.first_column == "A" and [label[1] for label in labels[:2]] in ([], ["1"], ["1", "2"])
    if is_lettered and not is_ours:
        corner = f"{sheet.first_column}{labels[0][1] if labels else 1}"
        notes.append(f"The labels call the top left square {corner}, but here it is named A1.")
    if not labels:
        return lines
    rows = [Line(line.number, _after(label)) for line, label in zip(filled, labels, strict=True)]
    ends = [re.search(rf'(?:[,;\t]| ?\| ?| )"?{label[1]}"?[ |]*$', _after(label)) for label in labels]
    if len(rows) > 1 and all(ends) and len(cells_in(rows[0].text)) != sheet.columns:
        rows = [Line(row.number, row.text[: end.start()]) for row, end in zip(rows, ends, strict=True) if end]
    return rows


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip(' \t,;"')]


def _without_underlines(lines: list[Line], sheet: Sheet) -> list[Line]:
    """A line of dashes above or below the board is a rule, unless it could be a row."""
    filled = [line for line in lines if line.text.strip()]
    rules = {line for line in filled[:1] + filled[-1:] if _DASHES.fullmatch(line.text)}
    rest = [line.text.strip() for line in filled if line not in rules]
    symbols = set().union(*rest)
    if not rules or not rest or "-" in symbols:
        return lines
    rules = {line for line in rules if len(line.text.strip()) != len(rest[0]) or dash_is_spare(symbols)}
    sheet.frames += rules
    return [line for line in lines if line not in rules]


def _without_column_numbers(lines: list[Line], sheet: Sheet, notes: list[str]) -> list[Line]:
    filled = _filled(lines)
    for side, line in zip(("first", "last"), filled[:1] + filled[-1:], strict=True) if len(filled) > 1 else ():
        numbers = _column_numbers(line.text)
        if not numbers:
            continue
        is_spaced = len(numbers) < len(line.text.strip())
        rest = [other for other in lines if other.text != line.text]
        is_underlined = is_spaced and side == "first" and _DASHES.fullmatch(filled[1].text) is not None
        labels = _labels(_filled(rest)[is_underlined:])
        is_labelled = is_spaced and len(labels) > 1 and len(cells_in(_after(labels[0]))) >= len(numbers)
        is_too_high = numbers[0] < 2 and numbers[-1] > _EDGE_CLUE and "rules" not in sheet.keys
        if _filled(rest) and (is_labelled or is_underlined or is_too_high):
            sheet.columns = len(numbers)
            what = "labels round the board" if is_labelled else f"column numbers on line {line.number}"
            notes.append(f"The {what} were set aside. {_RENAMED}")
            return _without_underlines(rest, sheet)
        if len(numbers) > (2 if is_spaced and side == "first" and numbers[0] < 2 else 3):
            notes.append(f"The {side} row was read as squares. If it is column numbers, delete line {line.number}.")
            break
    return lines


def _column_numbers(text: str) -> list[int]:
    """The numbers of a line that counts up. Without spaces, each is written as its last digit."""
    words = re.split(r'[\s,;|"]+', text.strip(' \t,;|"'))
    modulus = 10 if len(words) == 1 else 10_000
    words = list(words[0]) if len(words) == 1 else words
    if len(words) < 2 or not re.fullmatch("[0-9]{1,4}", words[0]):
        return []
    numbers = list(range(int(words[0]), int(words[0]) + len(words)))
    return numbers if all(word == str(number % modulus) for word, number in zip(words, numbers, strict=True)) else []


def _labels(lines: list[Line]) -> Labels:
    """The first cell of each line, if they are numbers or letters that count up or down."""
    found = [match for line in lines if (match := _LEFT_LABEL.match(line.text))]
    if len(found) < len(lines) or len({match[1].isdigit() for match in found}) != 1:
        return []
    places = [int(match[1]) if match[1].isdigit() else ord(match[1]) for match in found]
    return found if {after - before for before, after in pairwise(places)} in (set(), {1}, {-1}) else []


def _after(label: re.Match[str]) -> str:
    return label.string[label.end() :]


def _is_set_off(labels: Labels, is_usual: bool) -> bool:
    """Whether a sign follows the label that does not also stand between the squares."""
    sign, rest = labels[0][2].strip(), _after(labels[0])
    if sign == "|" and all(len(cell.strip()) < 2 for cell in rest.split("|")):
        return False
    return sign in ("|", ":", ")", ".") and rest.count(sign) < 2 - (len(labels) < 3) and (is_usual or sign != ".")


def _are_labels(labels: Labels, sheet: Sheet, notes: list[str]) -> bool:
    """Whether a first column that runs in order is labels and not squares."""
    if sheet.columns is not None:
        first = labels[0]
        return len(cells_in(first.string)) != sheet.columns or len(cells_in(_after(first))) == sheet.columns
    if len(labels) < 2:
        return False
    names = [label[1] for label in labels]
    is_usual = names[:2] in (["0", "1"], ["1", "2"])
    if _is_set_off(labels, is_usual):
        notes += [] if is_usual else [f"The first column was read as row labels. {_RENAMED}"]
        return True
    if names[0].isalpha():
        is_lettered = len(labels) > 2 or names[0] in "Aa"
        notes += [f"The letters in the first column were read as row labels. {_RENAMED}"] * is_lettered
        return is_lettered
    if is_usual and all(len(label.string.split()) == 2 and len(label.string) > 5 for label in labels):
        return not any("," in label.string for label in labels)
    if len(labels) > _EDGE_CLUE and "rules" not in sheet.keys:
        notes.append(f"The first column runs in order, so it was read as row numbers. {_RENAMED}")
        return True
    if len(labels) > (2 if is_usual or max(map(int, names)) > _EDGE_CLUE else 3):
        notes.append("The first column was read as squares. If it is row numbers, put column letters over the board.")
    return False
