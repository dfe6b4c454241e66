"""The rule files that ship with the package. Each folder of `rules/` is a shelf."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from cogsweeper.rulebook.source import Source, parse_source


@cache
def shelves() -> dict[str, dict[str, Traversable]]:
    folders = sorted((entry for entry in files("cogsweeper.rules").iterdir() if entry.is_dir()), key=str)
    found = {
        folder.name: {
            entry.name.removesuffix(".yaml"): entry
            for entry in sorted(folder.iterdir(), key=str)
            if entry.name.endswith(".yaml")
        }
        for folder in folders
    }
    return {shelf: entries for shelf, entries in found.items() if entries}


def built_in_names() -> list[str]:
    return [name for entries in shelves().values() for name in entries]


@cache
def built_in(name: str) -> Source:
    shelf = next(shelf for shelf, entries in shelves().items() if name in entries)
    text = shelves()[shelf][name].read_text(encoding="utf-8")
    return parse_source(text, f"rules/{shelf}/{name}.yaml", name, built_in=True)


def shelf_of(shelf: str) -> list[Source]:
    return [built_in(name) for name in shelves().get(shelf, {})]
