"""The `key: value` lines of board text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.lines import Line
from cogsweeper.rulebook.library import built_in_names

Keys = dict[str, Line]

_KEYS = re.compile(r"mines|rules|first|opened|width|height|symbols|crop|doubts|(row|column) clues")
_LISTS = ("rules", "opened", "doubts")
_KEY = re.compile(r"""[\s,;"'#*`>]*+([a-z][\w -]{2,40}?)["'*]*\s*([:=]|[,;\t]|(?<=mines) (?=[0-9]+\W*$))(.*)""", re.I)
_REGION_KEY = re.compile(r"""[\s,;"'#*`>]*+region\b(?:([^:=]*+)[:=]|(.{1,60}?) (?=\S++ in ))(.*)""", re.I)
_CLUE_AND_SQUARE = re.compile(r"[-(]?[0-9?].*\b[a-z]{1,3}[0-9]", re.I)
_REGION_CLUE = re.compile(r"[-(]?[0-9?]\S*+ in [a-z]{1,3}[0-9]++([-, ]++[a-z]{1,3}[0-9]++)*+ *+(;.*)?", re.I)
_SEVERAL_CLUES = re.compile(r"\[?[-0-9.?]++[\s,;]++[-0-9.?][-0-9.?\s,;]*+\]?")
_SQUARES = re.compile(r"([a-z]{1,3}[0-9]++[\s,;]*+)++", re.I)
_MARGIN = re.compile(r"(row|col)(umn)?s?([ _-]?(clue|hint|count|sum|total)s?)?")
_ONE_LINE = re.compile(r"(row|col)(umn)? ([0-9]+|[a-z]{1,3})")
# Values that tell a key from a title, where the key itself is misspelt or lacks its colon.
_TELLING_VALUES: dict[str, Callable[[str], object]] = {
    "mines": str.isdigit,
    "rules": lambda value: value.lower() in built_in_names() or value.endswith((".yaml", ".yml")),
    "row clues": _SEVERAL_CLUES.fullmatch,
    "column clues": _SEVERAL_CLUES.fullmatch,
    "first": _SQUARES.fullmatch,
    "opened": _SQUARES.fullmatch,
    "crop": re.compile(r"((left|top|right|bottom)[\s,;]*+)++", re.I).fullmatch,
    "doubts": re.compile(r"((left|top|right|bottom|total|[a-z]{1,3}[0-9]++)[\s,;]*+)++", re.I).fullmatch,
}
_WITHOUT_COLON = re.compile(rf"\s*+({'|'.join(_TELLING_VALUES)}) ++(.*)", re.I | re.A)
_TITLES = ("lines", "minutes", "miles", "files")  # words that are close to a key
_MISTAKEN_KEYS = ("total", "bombs", "variant", "minecount", "mine count", "total mines", "mines left", "mines total")


def keys_and_rest(lines: list[Line]) -> tuple[Keys, list[Line]]:
    """A key that is a list may be given on several lines."""
    given: dict[str, list[Line]] = {}
    rest = []
    for line in lines:
        if found := key_in(line):
            given.setdefault(found[0], []).append(Line(line.number, found[1]))
        else:
            rest.append(line)
    keys = {}
    for key, values in given.items():
        first = keys[key] = values[0]
        if key in _LISTS:
            keys[key] = Line(first.number, ", ".join(value.text for value in values))
        elif clash := next((value for value in values if value.text != first.text), None):
            raise InputError(f"{key} is {quoted(clash.text)} here but {quoted(first.text)} above", line=clash.number)
    return keys, rest


def key_in(line: Line) -> tuple[str, str] | None:
    if region := _region_in(line.text):
        return region
    if (bare := _WITHOUT_COLON.fullmatch(line.text.rstrip())) and _TELLING_VALUES[bare[1].lower()](bare[2]):
        return bare[1].lower(), bare[2]
    match = _KEY.fullmatch(line.text)
    if match is None:
        return None
    key, is_explicit = match[1].strip().lower(), match[2] in ":="
    value = match[3].strip(" \t,;\"'`:" if key == "symbols" else " \t,;\"'*`:")
    if key.startswith("region ") and " in " in value:
        return f"region {match[1][7:].strip()}", value
    if _KEYS.fullmatch(key):
        is_meant = is_explicit or key in ("rules", "doubts") or value[:1].isdigit() or _SEVERAL_CLUES.fullmatch(value)
        return (key, value) if is_meant else None
    if is_explicit and key in ("board", "clue", "clues") and value.startswith("{"):
        raise InputError(f"{key} belongs in a rule file, which follows the rows and a line of ---", line=line.number)
    # A mistyped key would pass for a title, and the board would be read without its total or its rules.
    if is_explicit and (meant := _key_meant(key, value)):
        raise InputError(f"{quoted(key)} is not a key of board text. Did you mean '{meant}'?", line=line.number)
    if is_explicit and key in _MISTAKEN_KEYS and (value.isdigit() or key == "variant"):
        hint = "Write 'mines:' for the total, flagged ones included, or 'rules:'."
        raise InputError(f"{quoted(key)} is not a key of board text. {hint}", line=line.number)
    return None


def _region_in(text: str) -> tuple[str, str] | None:
    """A line that gives a region a clue, however badly. Taken for a title, it would be lost without a word."""
    match = _REGION_KEY.fullmatch(text)
    if match is None:
        return None
    name = (match[1] or match[2] or "").strip(" \t,;\"'*")
    value = match[3].strip(" \t,;\"'*`:")
    return (f"region {name}", value) if _CLUE_AND_SQUARE.match(value) else None


def _key_meant(key: str, value: str) -> str | None:
    if key in _TITLES:
        return None
    for known in ("mines", "rules"):
        if len(set(key) ^ set(known)) < 2 and len(key) < 7 and key.isalpha():
            return known
    if _REGION_CLUE.fullmatch(value):
        return "region NAME"
    if (_MARGIN.fullmatch(key) and _SEVERAL_CLUES.fullmatch(value)) or (_ONE_LINE.fullmatch(key) and value.isdigit()):
        return "row clues" if key.startswith("row") else "column clues"
    fitting = [known for known, is_telling in _TELLING_VALUES.items() if is_telling(value)]
    return next(iter(get_close_matches(key, fitting, cutoff=0.75)), None)


def whole_number(keys: Keys, key: str) -> int | None:
    if key not in keys or keys[key].text.lower() == "unknown":
        return None
    value = re.sub(r"(?<!\s)\s++(#|//|\().*", "", keys[key].text)
    if not re.fullmatch(r"[0-9]{1,9}(\.0)?|[0-9]{1,3}([, ][0-9]{3}){1,2}", value):
        raise InputError(f"{key} must be a whole number, not {quoted(value)}", line=keys[key].number or None)
    return int(re.sub(r"\.0|[, ]", "", value))


@contextmanager
def at_key(keys: Keys, key: str) -> Iterator[None]:
    """Blame a key's line for what goes wrong."""
    try:
        yield
    except InputError as error:
        raise error if error.source or key not in keys else InputError(error.cause, line=keys[key].number) from None


def is_ours(keys: Keys) -> bool:
    """Whether there is a key that no other program writes."""
    return bool(keys.keys() - {"mines", "first", "opened"})
