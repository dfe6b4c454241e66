"""The rule files that ship with the package."""

from functools import cache

import yaml
from pydantic import ValidationError

from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.shelves import shelves as shelves
from cogsweeper.rulebook.source import Source, parse_source, read_trusted

_APOSTROPHES = str.maketrans(dict.fromkeys("\N{RIGHT SINGLE QUOTATION MARK}\N{PRIME}", "'"))


def built_in_names() -> list[str]:
    return [name for entries in shelves().values() for name in entries]


@cache
def built_in_text(name: str) -> str:
    """The YAML of the built-in file with this name, which must exist."""
    return shelves()[_shelf_with(name)][name].read_text(encoding="utf-8")


def _shelf_with(name: str) -> str:
    return next(shelf for shelf, entries in shelves().items() if name in entries)


@cache
def built_in(name: str) -> Source:
    """The built-in rule file with this name, which must exist."""
    text = built_in_text(name)
    origin = f"rules/{_shelf_with(name)}/{name}.yaml"
    try:
        return Source(read_trusted(RuleFile, text), origin, text, built_in=True)
    except (yaml.YAMLError, ValidationError, KeyError):
        # Someone has edited it, and the thorough reader says what is wrong.
        return parse_source(text, origin, name, built_in=True)


def built_in_by_code(code: str) -> Source | None:
    """The variant that is published under this code, such as `1Q` or `[2L']`; None if there is none."""
    wanted = code.strip("[]").translate(_APOSTROPHES).upper()
    return next((source for source in shelf_of("variants", "code") if source.file.code == wanted), None)


def shelf_of(shelf: str, key: str | None = None) -> list[Source]:
    """The built-in files in one folder of `rules/`. Given a `key`, those that cannot have it are left out, unparsed."""
    names = shelves().get(shelf, {})
    return [built_in(name) for name in names if key is None or f"{key}:" in built_in_text(name)]
