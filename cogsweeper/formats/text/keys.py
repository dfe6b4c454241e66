"""The `key: value` lines of board text, such as `mines: 10`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.lines import Line
from cogsweeper.rulebook.library import built_in_names

Keys = dict[str, Line]
"""The value of each key, with the number of the line that gives it."""

# A key that has lost its colon, or is misspelt, can be told from a title only if its value has a shape of its own.
_KEYS_WITH_A_SHAPE = ("mines", "rules", "row clues", "column clues", "first", "opened", "crop", "doubts")
_KEYS = (*_KEYS_WITH_A_SHAPE, "width", "height", "symbols", "unknowns")
_KEYS_THAT_ADD_UP = ("rules", "opened", "doubts", "unknowns")
_KEYS_OF_OTHER_PROGRAMS = {"mines", "first", "opened"}
_WRONG_NAMES_OF_THE_TOTAL = ("total", "bombs", "minecount", "mine count", "total mines", "mines left", "mines total")
_TITLES_LIKE_KEYS = ("lines", "minutes", "miles", "files")
_LEAST_LIKENESS = 0.75  # of a misspelt key to the real one, as difflib measures it

_OPENING_QUOTE = r"(?<![\w^])'"
_DECORATION = r"""[\s,;"'#*`>]*+"""  # what a spreadsheet, a comment or Markdown puts before a key
_KEY_LINE = re.compile(
    _DECORATION + r"""(?P<name>[a-z][\w -]{2,40}?)["'*]*\s*"""
    r"(?P<sign>[:=]|[,;\t]|(?<=mines) (?=[0-9]+\W*$))(?P<value>.*)",
    re.I,
)
_REGION_LINE = re.compile(
    _DECORATION + r"region\b(?:(?P<name>[^:=]*+)[:=]|(?P<name_without_colon>.{1,60}?) (?=\S++ in ))(?P<value>.*)", re.I
)
_LINE_WITHOUT_COLON = re.compile(rf"\s*+(?P<name>{'|'.join(_KEYS_WITH_A_SHAPE)}) ++(?P<value>.*)", re.I | re.A)
_SEVERAL_CLUES = r"\[?[-0-9.?]++[\s,;]++[-0-9.?][-0-9.?\s,;]*+\]?"
_SQUARE_NAME = "[a-z]{1,3}[0-9]++"
_SIDE = "left|top|right|bottom"


class KeyLine(NamedTuple):
    name: str
    value: str


def keys_and_rest(lines: list[Line]) -> tuple[Keys, list[Line]]:
    """The keys among these lines, and all the other lines.

    A key whose value is a list may be given on several lines. Any other key is refused if it is given two values.
    """
    keys: Keys = {}
    list_parts: dict[str, list[str]] = {}
    rest = []
    for line in lines:
        key = key_in(line)
        if key is None:
            rest.append(line)
            continue
        first = keys.setdefault(key.name, Line(line.number, key.value))
        if key.name in _KEYS_THAT_ADD_UP:
            list_parts.setdefault(key.name, []).append(key.value)
        elif key.value != first.text:
            cause = f"{key.name} is {quoted(key.value)} here but {quoted(first.text)} above"
            raise InputError(cause, line=line.number)
    for name, parts in list_parts.items():
        keys[name] = Line(keys[name].number, ", ".join(parts))
    return keys, rest


def key_in(line: Line) -> KeyLine | None:
    """The key that a line gives, or None for a row or a title. Raises InputError if it looks like a mistyped key."""
    key = _stripped_key_in(line)
    if key and key.name == "rules" and f"{key.value}'" in line.text and not re.search(_OPENING_QUOTE, line.text):
        return KeyLine(key.name, f"{key.value}'")  # That was no quotation mark, but the end of a code such as 2L'.
    return key


def _stripped_key_in(line: Line) -> KeyLine | None:
    """As `key_in`, with all punctuation taken off both ends of the value."""
    if key := _region_key_in(line.text) or _key_without_colon_in(line.text):
        return key
    match = _KEY_LINE.fullmatch(line.text)
    if match is None:
        return None
    name = match["name"].strip().lower()
    value = match["value"].strip(" \t,;\"'`:")
    if name != "symbols":  # There a star is a symbol. Elsewhere it is Markdown's bold type.
        value = value.strip(" \t,;\"'`:*")
    if name.startswith("region ") and " in " in value:
        return KeyLine(f"region {match['name'][len('region ') :].strip()}", value)
    if match["sign"] in ":=":
        if name in _KEYS:
            return KeyLine(name, value)
        _refuse_mistyped_key(name, value, line.number)
    elif name in _KEYS:
        # A spreadsheet puts a comma after a key, but so may a title, as in "First, some help please".
        if name in ("rules", "doubts", "unknowns") or value[:1].isdigit() or re.fullmatch(_SEVERAL_CLUES, value):
            return KeyLine(name, value)
    return None


def _region_key_in(text: str) -> KeyLine | None:
    """The key of a line that starts with `region` and holds a clue and a square, however badly it is written.

    If such a line were taken for a title, its clue would be lost without a word.
    """
    match = _REGION_LINE.fullmatch(text)
    if match is None:
        return None
    name = (match["name"] or match["name_without_colon"] or "").strip(" \t,;\"'*")
    value = match["value"].strip(" \t,;\"'*`:")
    if not re.match(r"[-(]?[0-9?].*\b[a-z]{1,3}[0-9]", value, re.I):
        return None
    return KeyLine(f"region {name}", value)


def _key_without_colon_in(text: str) -> KeyLine | None:
    """The key of a line such as `rules hex`. None for a title such as `Rules of thumb`."""
    match = _LINE_WITHOUT_COLON.fullmatch(text.rstrip())
    if match and _suits(match["name"].lower(), match["value"]):
        return KeyLine(match["name"].lower(), match["value"])
    return None


def _suits(key: str, value: str) -> bool:
    """Whether the value has the shape that this key's values have."""
    if key == "mines":
        return value.isdigit()
    if key == "rules":
        return value.lower() in built_in_names() or value.endswith((".yaml", ".yml"))
    if key in ("row clues", "column clues"):
        return re.fullmatch(_SEVERAL_CLUES, value) is not None
    items = {"first": _SQUARE_NAME, "opened": _SQUARE_NAME, "crop": _SIDE, "doubts": f"{_SIDE}|total|{_SQUARE_NAME}"}
    return re.fullmatch(rf"(({items[key]})[\s,;]*+)++", value, re.I) is not None


def _refuse_mistyped_key(name: str, value: str, line_number: int) -> None:
    """Raise InputError if `name: value`, which is no key, was probably meant as one.

    Otherwise it would pass for a title, and the board would be read without its total or its rules.
    """
    if name in ("board", "clue", "clues") and value.startswith("{"):
        raise InputError(f"{name} belongs in a rule file, which follows the rows and a line of ---", line=line_number)
    if meant := _key_meant(name, value):
        advice = f"Did you mean '{meant}'?"
    elif name == "variant" or (name in _WRONG_NAMES_OF_THE_TOTAL and value.isdigit()):
        advice = "Write 'mines:' for the total, flagged ones included, or 'rules:'."
    else:
        return
    raise InputError(f"{quoted(name)} is not a key of board text. {advice}", line=line_number)


def _key_meant(name: str, value: str) -> str | None:
    """The real key that a line `name: value` was probably meant to have, or None if it is just a title."""
    if name in _TITLES_LIKE_KEYS:
        return None
    if get_close_matches(name, ["unknowns"], cutoff=_LEAST_LIKENESS) and re.match(r"\w+[(=]", value):
        return "unknowns"
    for key in ("mines", "rules"):
        differing_letters = set(name) ^ set(key)
        if name.isalpha() and len(name) <= len(key) + 1 and len(differing_letters) <= 1:
            return key
    if re.fullmatch(rf"[-(]?[0-9?]\S*+ in {_SQUARE_NAME}([-, ]++{_SQUARE_NAME})*+ *+(;.*)?", value, re.I):
        return "region NAME"
    names_a_margin = re.fullmatch(r"(row|col)(umn)?s?([ _-]?(clue|hint|count|sum|total)s?)?", name)
    names_one_line = re.fullmatch(r"(row|col)(umn)? ([0-9]+|[a-z]{1,3})", name)
    if (names_a_margin and re.fullmatch(_SEVERAL_CLUES, value)) or (names_one_line and value.isdigit()):
        return "row clues" if name.startswith("row") else "column clues"
    suitable = [key for key in _KEYS_WITH_A_SHAPE if _suits(key, value)]
    close = get_close_matches(name, suitable, n=1, cutoff=_LEAST_LIKENESS)
    return close[0] if close else None


def whole_number(keys: Keys, key: str) -> int | None:
    """The number that a key gives, or None if the key is missing or says `unknown`. A comment may follow it."""
    if key not in keys or keys[key].text.lower() == "unknown":
        return None
    value = re.sub(r"(?<!\s)\s++(#|//|\().*", "", keys[key].text)
    if not re.fullmatch(r"[0-9]{1,9}(\.0)?|[0-9]{1,3}([, ][0-9]{3}){1,2}", value):  # 1000, 1000.0 or 1,000
        raise InputError(f"{key} must be a whole number, not {quoted(value)}", line=keys[key].number or None)
    return int(re.sub(r"\.0|[, ]", "", value))


@contextmanager
def at_key(keys: Keys, key: str) -> Iterator[None]:
    """Give the line of this key to any InputError that is raised inside, unless it is about another file."""
    try:
        yield
    except InputError as error:
        if error.source or key not in keys:
            raise
        raise InputError(error.cause, line=keys[key].number) from None


def has_our_own_key(keys: Keys) -> bool:
    """Whether there is a key that only Cogsweeper's board text has, such as `rules`."""
    return bool(keys.keys() - _KEYS_OF_OTHER_PROGRAMS)
