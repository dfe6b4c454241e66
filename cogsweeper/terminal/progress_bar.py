"""Progress on standard error, for any command that has worked for two seconds without a word."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Any, TextIO, cast

from cogsweeper.english import printable
from cogsweeper.progress import Task, Watcher, watched_by

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.8
"""Seconds of silence after which the bar appears."""
_TICK = 0.2
"""Seconds between two drawings of the bar."""
_IDLE_SHARE = 0.05
"""A command that waits for its user, or a server for a request, uses less than this share of a processor."""


class _Display:
    """A progress bar, which a second thread keeps up to date while the command works."""

    def __init__(self, stream: TextIO, watcher: Watcher) -> None:
        self._stream = stream
        self._watcher = watcher
        self._lock = threading.RLock()
        self._bar: Progress | None = None
        self._silent_since = time.monotonic()
        self.finished = threading.Event()

    def keep_up_to_date(self) -> None:
        """Draw or clear the bar at each tick, until `finished` is set."""
        used_before = time.process_time()
        while not self.finished.wait(_TICK):
            is_idle = time.process_time() - used_before < _TICK * _IDLE_SHARE
            task = self._watcher.outermost
            with self._lock:
                if task is None and is_idle:
                    self.clear()
                elif time.monotonic() - self._silent_since > _PATIENCE:
                    self._draw(task or Task("Working", None))
            used_before = time.process_time()

    def clear(self) -> None:
        """Take the bar off the screen, and begin to count the silence anew."""
        with self._lock:
            if self._bar:
                self._bar.stop()
            self._bar = None
            self._silent_since = time.monotonic()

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
        self._stream = stream
        self._display = display

    def __getattr__(self, name: str) -> Any:
        if name in ("write", "buffer") and self._stream.isatty():
            self._display.clear()
        return getattr(self._stream, name)


@contextmanager
def progress_shown() -> Iterator[None]:
    """Show the progress of the work in the block, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    watcher = Watcher()
    display = _Display(sys.stderr, watcher)
    drawing = threading.Thread(target=display.keep_up_to_date, daemon=True)
    drawing.start()
    out = cast(TextIO, _ClearingStream(sys.stdout, display))
    err = cast(TextIO, _ClearingStream(sys.stderr, display))
    try:
        with watched_by(watcher), redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        display.finished.set()
        drawing.join()
        display.clear()
