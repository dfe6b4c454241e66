"""Windows shells leave `*.avf` and `~` for the program to expand."""

import glob
import os
from collections.abc import Iterable


def expand_wildcards(arguments: Iterable[str]) -> list[str]:
    """The paths that these arguments match. One that names a file as it stands, or matches none, is kept as it is."""
    paths = []
    for argument in arguments:
        paths += _matches(argument) or [argument]
    return paths


def _matches(argument: str) -> list[str]:
    """The one path that the argument names, as it stands or from the home folder, or else all that it matches."""
    from_home = os.path.expanduser(argument)
    for path in (argument, from_home):
        if os.path.exists(path):
            return [path]
    return sorted(glob.glob(from_home))
