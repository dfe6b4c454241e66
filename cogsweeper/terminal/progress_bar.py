"""Progress on standard error, for any command that has worked for two seconds without a word."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Any, TextIO, cast

from cogsweeper.english import printable
from cogsweeper.progress import Task, under_way

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE, _TICK = 1.8, 0.2  # seconds


class _Display:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._lock = stream, threading.RLock()
        self._bar: Progress | None = None
        self._silent_since = time.monotonic()
        self.finished = threading.Event()

    def watch(self) -> None:
        used = time.process_time()
        while not self.finished.wait(_TICK):
            before, used = used, time.process_time()
            with self._lock:
                # A command that waits for its user, or a server for a request, uses next to no processor time.
                if not under_way and used - before < _TICK / 20:
                    self.clear()
                elif time.monotonic() - self._silent_since > _PATIENCE:
                    self._draw(next(iter(under_way), Task("Working", None)))
            used = time.process_time()

    def clear(self) -> None:
        with self._lock:
            if self._bar:
                self._bar.stop()
            self._bar, self._silent_since = None, time.monotonic()

    def _draw(self, task: Task) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeRemainingColumn

        if self._bar is None:
            self._bar = Progress(
                SpinnerColumn("line"),
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TimeRemainingColumn(),
                console=Console(file=self._stream),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("", total=None)
            self._bar.start()
        count = f" {task.done:,} of {task.total:,}" if task.total else ""
        seconds = time.monotonic() - self._silent_since
        description = f"{printable(task.description)}{count} ({seconds:.0f} s)"
        self._bar.update(self._bar.task_ids[0], description=description, total=task.total, completed=task.done)
        self._bar.refresh()


class _ClearingStream:
    """Takes the progress off the screen before anything else is written there."""

    def __init__(self, stream: TextIO, display: _Display) -> None:
        self._stream, self._display = stream, display

    def __getattr__(self, name: str) -> Any:
        if name in ("write", "buffer") and self._stream.isatty():
            self._display.clear()
        return getattr(self._stream, name)


@contextmanager
def progress_shown() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    display = _Display(sys.stderr)
    watcher = threading.Thread(target=display.watch, daemon=True)
    watcher.start()
    out, err = (cast(TextIO, _ClearingStream(stream, display)) for stream in (sys.stdout, sys.stderr))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        display.finished.set()
        watcher.join()
        display.clear()
