"""The rule for writing a file.

A command replaces an existing file only if that is its own earlier page, picture or table, or one that it resumed
from. Any other file needs `force`, and not even that replaces a file that the command reads, or a read-only one.
"""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cogsweeper import limits
from cogsweeper.errors import InputError, option
from cogsweeper.files import is_input, reason_for

IsOurs = Callable[[bytes], bool]
"""Says from a file's content whether it is an earlier output of the kind that is about to be written."""

_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_TRIES_ON_WINDOWS = 40
_SECONDS_BETWEEN_TRIES = 0.05


def write_file(path: str | Path, content: str | bytes, is_ours: IsOurs | None = None, force: bool = False) -> None:
    """Write the file, if the rule allows it. `-` is standard output."""
    require_replaceable(path, is_ours, force)
    update_file(path, content)


def update_file(path: str | Path, content: str | bytes) -> None:
    """Write a file whose old content the caller has taken care of. A failure leaves the old file whole."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    require_writable(path)
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    with write_errors_in(path):
        if is_stream(path):
            Path(path).write_bytes(data)
        else:
            target = Path(os.path.realpath(path))
            replace_in_one_move(target, data, draft=target.with_name(f".cogsweeper-{os.urandom(6).hex()}.tmp"))


def require_replaceable(path: str | Path, is_ours: IsOurs | None = None, force: bool = False) -> None:
    """Raises InputError if `write_file` would refuse. Call it once the inputs are known, before any long work."""
    require_writable(path)
    require_not_input(path)
    if force or not holds_anything(path):
        return
    with write_errors_in(path), open(path, "rb") as stream:
        if is_ours and is_ours(stream.read(limits.FILE_BYTES)):
            return
    raise InputError(f"exists already; give another name, or replace it with {option('force', True)}", str(path))


def require_not_input(path: str | Path) -> None:
    """Raises InputError if the running command has read this file."""
    if holds_anything(path) and is_input(path):
        raise InputError("is being read, and would be lost; give the new file another name", str(path))


def require_writable(path: str | Path) -> None:
    """Refuse a path at which no file can be written, or whose file is read-only."""
    if is_stream(path):
        return
    with write_errors_in(path):
        target = Path(os.path.realpath(path))
        if target.is_dir():
            cause = "it is a folder"
        elif not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
            cause = "its folder is missing or read-only"
        elif target.exists() and _is_read_only(target):
            cause = "it is read-only"
        else:
            return
    raise InputError(f"cannot be written: {cause}", str(path))


def is_stream(path: str | Path) -> bool:
    """Whether the path names standard output, a device or a pipe, which can be written to but never replaced."""
    if str(path) == "-":
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def holds_anything(path: str | Path) -> bool:
    """Whether the path is an existing file that is not empty."""
    return str(path) != "-" and os.path.isfile(path) and os.path.getsize(path) > 0


@contextmanager
def write_errors_in(path: str | Path) -> Iterator[None]:
    """Turns a failure of the system into one message that names the file."""
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = reason_for(error)
        if sys.platform == "win32" and isinstance(error, PermissionError):
            reason += "; if another program has it open, close it there"
        raise InputError(f"cannot be written: {reason}", str(path)) from None


def _is_read_only(file: Path) -> bool:
    # The system lets root write anything, so the mode is asked as well.
    return not os.access(file, os.W_OK) or not file.stat().st_mode & _ANYONE_MAY_WRITE


def replace_in_one_move(target: Path, data: bytes, draft: Path) -> None:
    """Replaces `target` atomically: the data goes into the new file `draft`, which then takes its name and mode."""
    try:
        with open(draft, "xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _rename_over(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _rename_over(draft: Path, target: Path) -> None:
    """Give the draft the target's name.

    Windows refuses while any program has either file open, as a virus scanner or another reader does for a moment.
    """
    if sys.platform == "win32":
        for _ in range(_TRIES_ON_WINDOWS - 1):
            with suppress(PermissionError):
                os.replace(draft, target)
                return
            time.sleep(_SECONDS_BETWEEN_TRIES)
    os.replace(draft, target)
