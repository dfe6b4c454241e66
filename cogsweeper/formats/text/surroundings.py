"""Finding the board in a page of text: keys, titles, code fences, column letters and frames are set aside."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.names import column_name, coordinates
from cogsweeper.errors import InputError, nearest, quoted

KEYS = ("mines", "rules", "first", "opened", "width", "height")
FENCE = "(code fence)"
_ALPHABETS = tuple(map(frozenset, ("HFM", "BEMX", "UFX", "SMGF")))  # the letters that one dialect may put in a row

_KEY = re.compile(r"""[\s,;"'#*`>]*+([a-z][a-z _]{2,20}?)["'*]*\s*([:=]|[,;\t]|(?<=mines) (?=[0-9]+\W*$))(.*)""", re.I)
_MISTAKEN_KEYS = ("total", "bombs", "variant", "minecount", "mine count", "total mines", "mines left", "mines total")
_WORD = re.compile(r"[^\W\d_]{2,}")
DATE_OR_TIME = re.compile(
    r"(?<![-\w])20[0-9]{2}-[01][0-9]-[0-3][0-9](?![-0-9])|[0-9]/[0-9]|[0-9]:[0-5][0-9]:[0-5][0-9]"
)
_FRAME = re.compile(r"(?=.*[+=\u2500])[-+=|\s\u2500-\u257f]+|\s*+\|?(\s*+:?--++:?\s*+\|)+\s*+:?--++:?[\s|]*+")
_MARKDOWN_RULE = re.compile(r"(?=.*[|])\s*+\|?(\s*+:?-++:?\s*+(\||$))++\s*+")
_LETTERS = re.compile(r" ++A(?: {1,6}+[A-Z]{1,2}(?= |$))*+(?=   |$)")
_ODDS_CAPTION = "Chance of a mine"
_PUNCTUATION = re.compile(r"""[\s,;|"']+""")
_PLAIN = str.maketrans(
    dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3\u00ad", "")
    | dict.fromkeys("\u2010\u2013\u2212", "-")
    | dict.fromkeys("\u00b7\u2022\u22c5", ".")
    | dict.fromkeys("\u2502\u2503\u2551", "|")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Sheet:
    rows: list[Line] = field(default_factory=list)
    """The lines of the board, untrimmed, with any blank lines in and around it."""
    keys: dict[str, Line] = field(default_factory=dict)
    columns: int | None = None
    """How many column labels stand over the board."""
    first_column: str = "A"
    captions: list[Line] = field(default_factory=list)
    """The lines of text that touch the board."""
    prose: list[Line] = field(default_factory=list)
    """All the lines of text."""
    frames: list[Line] = field(default_factory=list)
    """The lines that were set aside as frames and rules."""
    markdown_rules: set[int] = field(default_factory=set)
    """The numbers of the lines that are the rule of a Markdown table."""


def plain_symbols(text: str) -> str:
    """Text without the look-alikes and invisible marks that editors and chat programs put in. A keycap is its digit."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_PLAIN))


def numbered_lines(text: str) -> list[Line]:
    if len(text) > limits.TEXT_SIZE:
        raise InputError(f"is longer than the limit of {limits.TEXT_SIZE:,} characters for one board")
    if text.count("\n") > limits.TEXT_LINES or text.count("```") > limits.TEXT_LINES:
        raise InputError(f"has more than the limit of {limits.TEXT_LINES:,} lines")
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    for line in lines:
        if len(line.text) > limits.LINE_LENGTH:
            raise InputError(f"is longer than the limit of {limits.LINE_LENGTH:,} characters", line=line.number)
    return lines


def is_prose(text: str) -> bool:
    """Whether a line has a word in it, which no row of squares does."""
    for word in _WORD.findall(text):
        letters = set(word.upper())
        if len(letters) > 1 and min(len(letters - each) for each in _ALPHABETS) >= (1 if len(word) > 2 else 2):
            return True
    return DATE_OR_TIME.search(text) is not None


def read_keys(lines: list[Line]) -> dict[str, Line]:
    return _keys_and_rest(lines)[0]


def _keys_and_rest(lines: list[Line]) -> tuple[dict[str, Line], list[Line]]:
    """A key that is a list may be given on several lines."""
    given: dict[str, list[Line]] = {}
    rest = []
    for line in lines:
        if found := _key_in(line):
            given.setdefault(found[0], []).append(Line(line.number, found[1]))
        else:
            rest.append(line)
    keys = {}
    for key, values in given.items():
        first = keys[key] = values[0]
        if key in ("rules", "opened"):
            keys[key] = Line(first.number, ", ".join(value.text for value in values))
        elif clash := next((value for value in values if value.text != first.text), None):
            raise InputError(f"{key} is {quoted(clash.text)} here but {quoted(first.text)} above", line=clash.number)
    return keys, rest


def read_sheet(text: str) -> Sheet:
    keys, lines = _keys_and_rest(_without_side_text(numbered_lines(text)))
    sheet = Sheet(keys=keys)
    lines = [Line(number, plain_symbols(line)) for number, line in lines]
    sheet.prose = [line for line in lines if is_prose(line.text)]
    lines = _fenced(lines)
    lettered = {line.number: letters for line in lines if (letters := _column_letters(line.text))}
    lines = _without_markdown_rules(_unquoted(lines), sheet)
    frames = {line for line in lines if _FRAME.fullmatch(line.text)}
    sheet.frames += frames
    lines = [line for line in lines if line.number not in lettered and line not in frames]
    runs = [(prose, list(run)) for prose, run in groupby(lines, lambda line: is_prose(line.text))]
    blocks = [index for index, (prose, run) in enumerate(runs) if not prose and any(map(_has_squares, run))]
    if not blocks:
        raise _no_board(lines)
    if lettered:
        letters = lettered[min(lettered)]
        sheet.columns, sheet.first_column = len(letters), letters[0]
        blocks = _under_letters([run for _, run in runs], blocks, min(lettered))
    if len(blocks) > 1:
        caption, more = runs[blocks[0] + 1][1][0], next(filter(_has_squares, runs[blocks[1]][1]))
        raise InputError(
            f"the text {quoted(caption.text.strip())} is followed by more squares at line {more.number}; "
            "give one board, with any text above or below it",
            line=caption.number,
        )
    sheet.rows = runs[blocks[0]][1]
    sheet.captions = [run[-1] for _, run in runs[: blocks[0]][-1:]] + [run[0] for _, run in runs[blocks[0] + 1 :][:1]]
    return sheet


def dash_is_spare(symbols: set[str]) -> bool:
    """Whether zero and covered both have another symbol, so that a dash cannot be a square."""
    return "-" not in symbols and "0" in symbols and bool(symbols & set("#?"))


def _without_markdown_rules(lines: list[Line], sheet: Sheet) -> list[Line]:
    """A table's rule is its second line. Elsewhere `|-|-|` is a row, if a dash can be a square."""
    rules = {line for line in lines if _MARKDOWN_RULE.fullmatch(line.text)}
    if not rules:
        return lines
    is_spare = dash_is_spare(set().union(*(line.text for line in lines if line not in rules and "|" in line.text)))
    barred = [line for line in lines if "|" in line.text]
    dropped = {line for line in rules if ":" in line.text}
    for line in rules - dropped:
        is_table = line.text.lstrip().startswith("|") and line.text.count("|") > 2
        if is_table and (is_spare or line in barred[1:2]):
            dropped.add(line)
            sheet.frames += [] if is_spare else [line]
    sheet.markdown_rules = {line.number for line in dropped}
    return [line for line in lines if line not in dropped]


def _without_side_text(lines: list[Line]) -> list[Line]:
    """`explain` prints its steps to the right of a small board, and may print a table of odds below."""
    kept: list[Line] = []
    margin, last_letters = None, 0
    for number, text in lines:
        if letters := _LETTERS.match(text):
            last_letters = len(kept)
            if _column_letters(letters[0]) and is_prose(text[letters.end() :]):
                margin = letters.end() + 2  # a bracket, or a shifted row of hexagons, reaches past the letters
        elif not text.strip():
            margin = None
        elif last_letters and text.lstrip().startswith(_ODDS_CAPTION):
            return kept[:last_letters]
        kept.append(Line(number, text if is_prose(text[:margin]) else text[:margin]) if margin else Line(number, text))
    return kept


def _has_squares(line: Line) -> bool:
    return bool(_PUNCTUATION.sub("", line.text))


def _under_letters(runs: list[list[Line]], blocks: list[int], letters: int) -> list[int]:
    """Column letters mark out the board, so stray lines elsewhere count only if they are shaped like its rows."""
    main = next((index for index in blocks if runs[index][-1].number > letters), blocks[-1])
    lengths = {len(line.text.rstrip()) for line in runs[main] if _has_squares(line)}
    return [index for index in blocks if any(len(line.text.rstrip()) in lengths for line in runs[index])]


def _no_board(lines: list[Line]) -> InputError:
    first = next(filter(_has_squares, lines), None)
    if first is None:
        return InputError("the board is empty")
    return InputError(f"holds no board, layout or game that can be recognised; it starts {quoted(first.text.strip())}")


def _key_in(line: Line) -> tuple[str, str] | None:
    match = _KEY.fullmatch(plain_symbols(line.text))
    if match is None:
        return None
    key, value = match[1].strip().lower(), match[3].strip(" \t,;\"'*`:")
    is_explicit = match[2] in ":="
    if key in KEYS:
        return (key, value) if is_explicit or key == "rules" or value[:1].isdigit() else None
    if is_explicit:
        _refuse_near_miss(key, value, line)
    return None


def _refuse_near_miss(key: str, value: str, line: Line) -> None:
    """A mistyped key would pass for a title, and the board would be read without its total or its rules."""
    close = next((known for known in ("mines", "rules") if len(set(key) ^ set(known)) < 2 and len(key) < 7), None)
    if (close and key != "lines") or (key in _MISTAKEN_KEYS and (value.isdigit() or key == "variant")):
        hint = nearest(key, [close]) if close else " Write 'mines:' for the total, flagged ones included, or 'rules:'."
        raise InputError(f"{quoted(key)} is not a key of board text.{hint}", line=line.number)


def _fenced(lines: list[Line]) -> list[Line]:
    """The lines inside code fences, if a board is there. Each fence stays as a line of text."""
    everything, inside, is_open = [], [], False
    for number, text in lines:
        for index, part in enumerate(text.split("```")):
            is_open ^= index > 0
            is_language = is_open and index > 0 and part.strip().isalpha() and part.islower() and "h" not in part
            kept = [Line(number, FENCE)] if index else []
            if "```" not in text or (part.strip("` ") and not is_language):
                kept.append(Line(number, part))
            everything += kept
            inside += kept if is_open else []
    return inside if any(_has_squares(line) and not is_prose(line.text) for line in inside) else everything


def _unquoted(lines: list[Line]) -> list[Line]:
    """Without the `>` of a quoted message, or the backticks of inline code."""
    return [Line(number, re.sub(r"^(> ?)+|^\s*`|`\s*$", "", text) if "`" in text or ">" in text else text)
            for number, text in lines]  # fmt: skip


def _column_letters(text: str) -> list[str]:
    """The columns that this line names, if it is a line of column letters. Those of a crop may start anywhere."""
    words = _PUNCTUATION.sub(" ", text).upper().split()
    if len(words) > 2 and words[1] == "A":
        words = words[1:]  # a label in the corner
    least = 4 if len(words) == 1 else 3  # fewer, unless they start at A, may be squares or a word
    if len(words) == 1:
        words = list(words[0])
    start = coordinates(f"{words[0]}1") if words and words[0].isalpha() else None
    if start is None or (start[0] > 0 and len(words) < least):
        return []
    return words if all(word == column_name(x) for x, word in enumerate(words, start[0])) else []
