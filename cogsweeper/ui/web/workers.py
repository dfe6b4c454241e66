"""Thinking is done in child processes: a solver holds the interpreter's lock, so a thread would stall every tab."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from cogsweeper import limits

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Lane:
    """A share of the processes. Games and analyses have one each, so that a click never waits behind an analysis."""

    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(limits.APP_WORKERS)

    async def run(self, request: Request, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The job's result. If the browser stops waiting, the process is ended. The body must have been read."""
        if self._limiter.statistics().tasks_waiting >= limits.APP_WAITING:
            raise HTTPException(503, "the app is busy; try again in a moment")
        failure: Exception = ClientDisconnect()
        async with anyio.create_task_group() as group:
            group.start_soon(_cancel_on_leaving, request, group.cancel_scope)
            try:
                return await to_process.run_sync(job, *arguments, cancellable=True, limiter=self._limiter)
            except Exception as error:  # Raised below, since a task group would wrap it.
                failure = error
            finally:
                group.cancel_scope.cancel()
        raise failure


async def _cancel_on_leaving(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


async def warm_up(job: Callable[[], None], processes: int) -> None:
    """Start processes ahead of need, so that no click waits for imports."""
    async with anyio.create_task_group() as group:
        for _ in range(processes):
            group.start_soon(partial(to_process.run_sync, job, cancellable=True))
