"""The app's routes, beside those of the service. They only check a request and pass it to a child process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePath

import anyio
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from cogsweeper import __version__
from cogsweeper.api.plain_data import first_fault
from cogsweeper.app import front_end
from cogsweeper.app.answering import answer, refusal
from cogsweeper.app.parts import REQUESTS
from cogsweeper.app.rehearsal import rehearse
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError
from cogsweeper.server.guards import OwnPagesOnly, json_body
from cogsweeper.server.service import service_routes
from cogsweeper.server.workers import STOPPED, Lane, warm_up

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LANGUAGE_HEADER = "x-language"


class _Routes:
    def __init__(self) -> None:
        advice = Lane()
        self.lanes = {"play/move": Lane(), "play/advice": advice, "play/question": advice}
        self.other_lane = Lane()
        # Everything that can be fetched is read now, so no request leads to the disk.
        self.files = front_end.app_files("server")

    async def home(self, request: Request) -> Response:
        return HTMLResponse(self.files[front_end.HOME])

    async def static_file(self, request: Request) -> Response:
        path = f"static/{request.path_params['name']}"
        if path not in self.files:
            raise HTTPException(404)
        return Response(self.files[path], media_type=_MEDIA_TYPES.get(PurePath(path).suffix))

    async def app_request(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in REQUESTS:
            raise HTTPException(404)
        body = await json_body(request)
        language = request.headers.get(_LANGUAGE_HEADER, "en")
        lane = self.lanes.get(name, self.other_lane)
        status, reply = await lane.run(request, answer, name, body, language)
        return Response(reply, status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    """Any failure as JSON with one message, which the page shows."""
    if isinstance(error, CogsweeperError):
        return JSONResponse(refusal(error), 400)
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        status, text = 400, _fault_in_request(error)
    elif isinstance(error, ClientDisconnect):
        status, text = 400, str(error)
    elif isinstance(error, MemoryError | anyio.BrokenWorkerProcess):
        status, text = 503, STOPPED
    else:
        status, text = 500, "something went wrong in the app; its terminal has the details"
    return JSONResponse({"error": printable(text)}, status)


def _fault_in_request(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return f"the request is not valid JSON ({first['ctx']['error'].lower()})"
    if first["loc"] == ("body",) and first["type"] != "value_error":
        return "the request must be one JSON object"
    # FastAPI starts each place with the part of the request that holds it, which is always the body.
    return first_fault([{**fault, "loc": fault["loc"][1:]} for fault in error.errors()])


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # Two, so that one is ready for a click while the other thinks.
    await warm_up(rehearse, processes=2)
    yield


def make_app() -> FastAPI:
    failures = (
        HTTPException,
        RequestValidationError,
        CogsweeperError,
        ClientDisconnect,
        MemoryError,
        anyio.BrokenWorkerProcess,
        Exception,
    )
    app = FastAPI(
        title="Cogsweeper",
        summary="A Minesweeper agent that reasons as a good player does, and says why.",
        version=__version__,
        # FastAPI's own pages of documentation would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        middleware=[Middleware(OwnPagesOnly)],
        exception_handlers=dict.fromkeys(failures, _refuse),
        lifespan=_lifespan,
    )
    routes = _Routes()
    app.add_route("/", routes.home)
    app.add_route("/static/{name}", routes.static_file)
    app.add_route("/api/{name:path}", routes.app_request, methods=["POST"])
    app.include_router(service_routes())
    return app
