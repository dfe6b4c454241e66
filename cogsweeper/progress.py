"""How far long work has come. Any layer reports with `progress`, and a front end listens with `watched_by`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(eq=False)
class Task:
    """A piece of work, of which `done` out of `total` parts are finished. The total is None if it is not known."""

    description: str
    total: int | None
    done: int = 0


class Watcher:
    """Follows the tasks that are started inside one `watched_by` block.

    `on_advance` is given the outermost task whenever any task advances. It serves a front end that has no second
    thread with which to look at `outermost`.
    """

    def __init__(self, on_advance: Callable[[Task], object] | None = None) -> None:
        self._on_advance = on_advance
        self._unfinished: list[Task] = []

    @property
    def outermost(self) -> Task | None:
        """The task of which any others are parts, or None if no task is unfinished."""
        return next(iter(self._unfinished), None)

    @contextmanager
    def following(self, task: Task) -> Iterator[Callable[..., None]]:
        """Count the task as unfinished during the block, which is given the function that advances it."""

        def advance(amount: int = 1) -> None:
            task.done += amount
            if self._on_advance:
                self._on_advance(self.outermost or task)

        self._unfinished.append(task)
        try:
            yield advance
        finally:
            self._unfinished.remove(task)


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Report to `watcher` the work that this thread does during the block."""
    outer = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(outer)


@contextmanager
def progress(description: str, total: int | None = None, done: int = 0) -> Iterator[Callable[..., None]]:
    """Mark a block as one task. The block is given `advance(amount=1)`, to call as it finishes parts of the task."""
    watcher = _watcher.get() or Watcher()
    with watcher.following(Task(description, total, done)) as advance:
        yield advance
