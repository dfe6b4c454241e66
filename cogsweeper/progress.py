"""How far long work has come. Any layer reports here; a front end may watch, and show it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(eq=False)
class Task:
    description: str
    total: int | None
    done: int = 0


under_way: list[Task] = []
"""The outermost first."""
watchers: list[Callable[[Task], object]] = []
"""Called at each advance, for a front end that has no thread to look at `under_way` with."""


@contextmanager
def progress(description: str, total: int | None = None, done: int = 0) -> Iterator[Callable[..., None]]:
    """Gives `advance(amount=1)`."""
    task = Task(description, total, done)

    def advance(amount: int = 1) -> None:
        task.done += amount
        for watcher in watchers:
            watcher(task)

    under_way.append(task)
    try:
        yield advance
    finally:
        under_way.remove(task)
