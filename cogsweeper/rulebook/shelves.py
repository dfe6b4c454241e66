"""The rule files that ship with the package, unread. Each folder of `rules/` is a shelf."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


@cache
def shelves() -> dict[str, dict[str, Traversable]]:
    """The YAML files in each folder that has any, by the folder's name and then by their own, less its ending."""
    found = {}
    for folder in sorted(files("cogsweeper.rules").iterdir(), key=_name_of):
        if not folder.is_dir():
            continue
        entries = [entry for entry in sorted(folder.iterdir(), key=_name_of) if entry.name.endswith(".yaml")]
        if entries:
            found[folder.name] = {entry.name.removesuffix(".yaml"): entry for entry in entries}
    return found


def _name_of(entry: Traversable) -> str:
    return entry.name
