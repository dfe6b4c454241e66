"""Windows shells leave `*.avf` for the program to expand."""

import glob
import os
from collections.abc import Iterable


def expand_wildcards(arguments: Iterable[str]) -> list[str]:
    """The paths that these arguments match. One that names a file as it stands, or matches none, is kept as it is."""
    paths = []
    for argument in arguments:
        matches = [] if os.path.exists(argument) else sorted(glob.glob(argument))
        paths += matches or [argument]
    return paths
