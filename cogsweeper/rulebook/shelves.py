"""The rule files that ship with the package, unread. Each folder of `rules/` is a shelf."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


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
