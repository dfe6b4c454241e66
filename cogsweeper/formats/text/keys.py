"""The `key: value` lines of board text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.formats.text.lines import Line

Keys = dict[str, Line]

_KEYS = re.compile(r"mines|rules|first|opened|width|height|symbols|crop|(row|column) clues")
_LISTS = ("rules", "opened")
_KEY = re.compile(r"""[\s,;"'#*`>]*+([a-z][\w -]{2,40}?)["'*]*\s*([:=]|[,;\t]|(?<=mines) (?=[0-9]+\W*$))(.*)""", re.I)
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
    match = _KEY.fullmatch(line.text)
    if match is None:
        return None
    key, is_explicit = match[1].strip().lower(), match[2] in ":="
    value = match[3].strip(" \t,;\"'`:" if key == "symbols" else " \t,;\"'*`:")
    if key.startswith("region ") and " in " in value:
        return f"region {match[1][7:].strip()}", value
    if _KEYS.fullmatch(key):
        return (key, value) if is_explicit or key == "rules" or value[:1].isdigit() else None
    # A mistyped key would pass for a title, and the board would be read without its total or its rules.
    close = next((known for known in ("mines", "rules") if len(set(key) ^ set(known)) < 2 and len(key) < 7), None)
    is_mistaken = key in _MISTAKEN_KEYS and (value.isdigit() or key == "variant")
    if is_explicit and ((close and key != "lines" and key.isalpha()) or is_mistaken):
        hint = nearest(key, [close]) if close else " Write 'mines:' for the total, flagged ones included, or 'rules:'."
        raise InputError(f"{quoted(key)} is not a key of board text.{hint}", line=line.number)
    return None


def whole_number(keys: Keys, key: str) -> int | None:
    if key not in keys or keys[key].text.lower() == "unknown":
        return None
    value = re.sub(r"\s+(#|//|\().*", "", keys[key].text)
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
