"""What a report calls the files that it covers. Reports get shared, and a full path tells the user's name."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path, PurePath


def report_names(files: Mapping[str, str]) -> dict[str, str]:
    """A different name for each file. `files` maps each path to the folder that it was asked for in, or else its own.

    A file under the current folder is named from there, so that a command with that name finds it. Any other is named
    from its given folder, with only as many of the folders above as tell it from the rest.
    """
    paths = {file: Path(os.path.abspath(file)) for file in files}
    depths = {paths[file]: _depth_needed(paths[file], Path(os.path.abspath(folder))) for file, folder in files.items()}
    while True:
        names = {path: _last_parts(path, depth) for path, depth in depths.items()}
        uses = Counter(names.values())
        unclear = [path for path, name in names.items() if uses[name] > 1 and depths[path] < len(path.parts)]
        if not unclear:
            return {file: names[path] for file, path in paths.items()}
        # A name that leads to its file from the current folder is worth keeping as it is.
        from_elsewhere = [path for path in unclear if Path(os.path.abspath(names[path])) != path]
        for path in from_elsewhere or unclear:
            depths[path] += 1


def _depth_needed(path: Path, folder: Path) -> int:
    """How many of the path's last parts its name must keep: those below the current folder, or else below `folder`."""
    here = Path.cwd()
    is_above_homes = here == here.parent or here in _home().parents
    start = here if path.is_relative_to(here) and not is_above_homes else folder
    return max(len(path.parts) - len(start.parts), 1)


def _last_parts(path: Path, depth: int) -> str:
    """The end of the path, in which the home folder is written as `~`. It has forward slashes on every system."""
    home = _home()
    if path.is_relative_to(home) and depth > len(path.parts) - len(home.parts):
        return ("~" / path.relative_to(home)).as_posix()
    return PurePath(*path.parts[-depth:]).as_posix()


def _home() -> Path:
    return Path(os.path.expanduser("~"))
