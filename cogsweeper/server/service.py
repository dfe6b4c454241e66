"""The service over HTTP: a route `/v1/NAME` for each operation, which FastAPI validates and describes."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from cogsweeper.api.service.operations import OPERATIONS, Operation, Refusal, answer
from cogsweeper.server.guards import json_body
from cogsweeper.server.workers import Lane

_Handler = Callable[[Request], Coroutine[Any, Any, Response]]
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "The request is malformed or too large, or its board cannot be used."},
    "503": {"model": Refusal, "description": "Too many requests are waiting. Try again in a moment."},
}


class _BoundedRequest(Request):
    async def body(self) -> bytes:
        """Refused unless it is JSON of a bounded size. FastAPI by itself would read any amount."""
        if not hasattr(self, "_body"):
            self._body = await json_body(self)
        return self._body


class _BoundedRoute(APIRoute):
    def get_route_handler(self) -> _Handler:
        handle = super().get_route_handler()

        async def handle_bounded(request: Request) -> Response:
            return await handle(_BoundedRequest(request.scope, request.receive))

        return handle_bounded


def service_routes() -> APIRouter:
    """The routes. They have a lane of their own, so that a busy program never holds up a player in the app."""
    router = APIRouter(prefix="/v1", route_class=_BoundedRoute)
    lane = Lane()
    for name, operation in OPERATIONS.items():
        router.add_api_route(
            f"/{name}",
            _endpoint(name, operation, lane),
            methods=["POST"],
            name=name,
            operation_id=name,
            description=operation.about,
            response_model=operation.result,
            responses=_REFUSALS,
        )
    return router


def _endpoint(name: str, operation: Operation, lane: Lane) -> Callable[..., Coroutine[Any, Any, Response]]:
    model = operation.request

    async def endpoint(connection: Request, request: model) -> Response:  # type: ignore[valid-type]
        reply = await lane.run(connection, answer, name, request)
        return Response(reply.json, 400 if reply.is_refusal else 200, media_type="application/json")

    return endpoint
