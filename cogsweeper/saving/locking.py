"""Taking turns at a file that several processes read, change and write back."""

import hashlib
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cogsweeper.errors import InputError
from cogsweeper.saving.writing import replace_in_one_move, require_writable, write_errors_in

_LONGEST_WAIT_SECONDS = 60
_SECONDS_BETWEEN_TRIES = 0.005


@contextmanager
def locked(path: str | Path) -> Iterator[None]:
    """Keeps every other Cogsweeper process out of its own `locked(path)` meanwhile.

    The file itself cannot carry the lock, since saving replaces it. A hidden file beside it does, while it is held.
    """
    import portalocker

    require_writable(path)
    lock = portalocker.TemporaryFileLock(
        str(_hidden_beside(path, "lock")),
        timeout=_LONGEST_WAIT_SECONDS,
        check_interval=_SECONDS_BETWEEN_TRIES,
        fail_when_locked=False,
    )
    try:
        with write_errors_in(path), _ending_put_off(), lock:
            yield
    except portalocker.LockException:
        raise InputError("cannot be written: it could not be locked against other programs", str(path)) from None


def update_locked_file(path: str | Path, data: bytes) -> None:
    """Replace a file whose lock the caller holds.

    The draft always has the same name, so one that a killed process left behind is cleared away by the next save.
    """
    draft = _hidden_beside(path, "tmp")
    draft.unlink(missing_ok=True)
    replace_in_one_move(Path(os.path.realpath(path)), data, draft)


def _hidden_beside(path: str | Path, ending: str) -> Path:
    """The path of a hidden file with this ending beside `path`, the same for every way of naming that file.

    Its name holds a digest, as the file's own name may be very long. Capitals are ignored, as on Windows and macOS.
    """
    target = Path(os.path.realpath(path))
    digest = hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()[:12]
    return target.with_name(f".cogsweeper-{digest}.{ending}")


@contextmanager
def _ending_put_off() -> Iterator[None]:
    """A context that delays SIGHUP and SIGTERM, so that they take effect only once the file is saved and unlocked."""
    if sys.platform == "win32":
        yield
        return
    blocked_before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked_before)
