"""Where batches of games run: in this process, in several, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from cogsweeper.child_processes import safe_child_imports
from cogsweeper.errors import CogsweeperError, InputError, option, quoted

_Answer = TypeVar("_Answer")
_Item = TypeVar("_Item")
_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 2_000
_CONNECT_SECONDS = 10
_QUEUED_PER_WORKER = 3
_SHORTEST_GAME_SECONDS = 1e-6  # The clock may show no time at all.


def _timed(work: Callable[[range], _Answer], numbers: range) -> tuple[_Answer, float]:
    """Does the work on these numbers, and returns its answer with the seconds that it took for each."""
    began = time.perf_counter()
    answer = work(numbers)
    return answer, (time.perf_counter() - began) / len(numbers)


class Workers:
    """Runs work in this process, or through a pool of processes or a cluster."""

    def __init__(self, submit: Callable[..., Any] | None = None, count: Callable[[], int] = lambda: 1) -> None:
        """`submit` starts a call and returns its future, and `count` says how many calls can run at once."""
        self._submit = submit
        self._count = count

    def map(self, work: Callable[[range], _Answer], numbers: range) -> Iterator[_Answer]:
        """Yields the answer of `work` for consecutive slices of `numbers`, in order.

        The slices are sized by the clock, so the results must not depend on where they are cut.
        """
        running: deque[Any] = deque()
        size = 1
        while numbers or running:
            if self._submit is None:
                answer, each = _timed(work, numbers[:size])
                numbers = numbers[size:]
            else:
                count = self._count()
                while numbers and len(running) < _QUEUED_PER_WORKER * count:
                    share = min(size, len(numbers) // count + 1)
                    running.append(self._submit(_timed, work, numbers[:share]))
                    numbers = numbers[share:]
                answer, each = running.popleft().result()
            size_for_the_time = int(_BATCH_SECONDS / max(each, _SHORTEST_GAME_SECONDS))
            size = max(1, min(2 * size, _LARGEST_BATCH, size_for_the_time))
            yield answer

    def each(self, work: Callable[[_Item], _Answer], items: Iterable[_Item]) -> Iterator[_Answer]:
        """`work` on each item, in order. Only a few are under way at once, so that answers do not pile up."""
        running: deque[Any] = deque()
        for item in items:
            if self._submit is None:
                yield work(item)
                continue
            running.append(self._submit(work, item))
            if len(running) > _QUEUED_PER_WORKER * self._count():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def workers(jobs: int = 1, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """A context that gives workers: the Dask cluster at the address `scheduler`, or else `jobs` local processes."""
    return _on_dask(scheduler) if scheduler else _on_this_machine(jobs)


def _serve_parent() -> None:
    """Sets up a worker process, so that it leaves Ctrl-C to its parent and ends if the parent is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _on_this_machine(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers()
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # The pool starts one process when it is made, and the others as work is submitted.
    with safe_child_imports():
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _serve_parent)
    submit = safe_child_imports()(pool.submit)
    try:
        yield Workers(submit, lambda: jobs)
    except BrokenProcessPool:
        raise CogsweeperError("a worker process was killed") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _on_dask(address: str) -> Iterator[Workers]:
    """A context that gives the workers of a Dask cluster, and turns the cluster's failures into our errors."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(f'{option("scheduler")} needs Dask: pip install "cogsweeper[dask]"') from None
    from concurrent.futures import CancelledError

    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        cause = f"no Dask scheduler answers at {quoted(address, 80)}"
        raise InputError(f"{cause}; start one with `dask scheduler`, then `dask worker ADDRESS`") from None
    try:
        yield Workers(lambda *call: client.submit(*call, pure=False), lambda: _threads(client))
    except ModuleNotFoundError as error:
        raise CogsweeperError(f"a Dask worker lacks {error.name}; install cogsweeper on every worker") from None
    except (KilledWorker, CancelledError, ConnectionError, TimeoutError) as error:
        raise CogsweeperError(f"the Dask cluster failed: {type(error).__name__}") from None
    finally:
        client.close()


def _threads(client: Any) -> int:
    """How many threads the cluster has now, and at least 1. Raises ConnectionError if it does not answer."""
    try:
        return max(1, sum(client.nthreads().values()))
    except (OSError, AttributeError, RuntimeError):
        raise ConnectionError from None
