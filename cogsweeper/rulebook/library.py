"""The rule files that ship with the package."""

from functools import cache

from cogsweeper.rulebook.shelves import shelves as shelves
from cogsweeper.rulebook.source import Source, parse_source


def built_in_names() -> list[str]:
    return [name for entries in shelves().values() for name in entries]


@cache
def built_in(name: str) -> Source:
    shelf = next(shelf for shelf, entries in shelves().items() if name in entries)
    text = shelves()[shelf][name].read_text(encoding="utf-8")
    return parse_source(text, f"rules/{shelf}/{name}.yaml", name, built_in=True)


def shelf_of(shelf: str) -> list[Source]:
    return [built_in(name) for name in shelves().get(shelf, {})]
