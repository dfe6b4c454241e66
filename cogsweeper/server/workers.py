"""Thinking is done in child processes: a solver holds the interpreter's lock, so a thread would stall every tab."""

import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

_PROCESSES_IN_LANE = 4
_MOST_WAITING_IN_LANE = 32
STOPPED = "the work stopped before it was done, perhaps for lack of memory"
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Lane:
    """A share of the processes. Moves, advice and analyses have one each, so that none waits behind another."""

    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(_PROCESSES_IN_LANE)

    async def run(self, request: Request, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The job's result. If the browser stops waiting, the process is ended. The body must have been read."""
        if self._limiter.statistics().tasks_waiting >= _MOST_WAITING_IN_LANE:
            raise HTTPException(503, "the app is busy; try again in a moment")
        failure: Exception = ClientDisconnect()
        async with anyio.create_task_group() as group:
            group.start_soon(_cancel_on_leaving, request, group.cancel_scope)
            try:
                return await self.in_process(job, *arguments)
            except Exception as error:  # Raised below, since a task group would wrap it.
                failure = error
            finally:
                group.cancel_scope.cancel()
        raise failure

    async def in_process(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The job's result, once one of the lane's processes is free. To cancel this ends that process."""
        work = partial(_in_child, partial(job, *arguments))
        return await to_process.run_sync(work, cancellable=True, limiter=self._limiter)


def _in_child(job: Callable[[], _Result]) -> _Result:
    # A terminal sends Ctrl-C to the children too, but it is the server that should end them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return job()
    except Exception as error:
        error.add_note(traceback.format_exc())  # The traceback itself does not cross to the server.
        raise


async def _cancel_on_leaving(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


async def warm_up(job: Callable[[], None], processes: int) -> None:
    """Start processes ahead of need, so that no click waits for imports."""

    async def start_one() -> None:
        # These mean that Ctrl-C came before the child could ignore it.
        with suppress(anyio.BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
            await to_process.run_sync(_in_child, job, cancellable=True)

    async with anyio.create_task_group() as group:
        for _ in range(processes):
            group.start_soon(start_one)
