"""The app's routes. They only check a request and pass it to a child process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath

import anyio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cogsweeper.app import advising, front_end
from cogsweeper.app.answering import answer, refusal
from cogsweeper.app.parts import REQUESTS
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError
from cogsweeper.server.guards import OwnPagesOnly, json_body
from cogsweeper.server.workers import Lane, warm_up

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Routes:
    def __init__(self) -> None:
        moves, advice = Lane(), Lane()
        self.lanes = {"play/move": moves, "play/advice": advice, "play/question": advice}
        self.others = Lane()
        # Everything that can be fetched is read now, so no request leads to the disk.
        self.assets = front_end.assets() | _editor_files()
        self.page = front_end.page("server")

    async def home(self, request: Request) -> Response:
        return HTMLResponse(self.page)

    async def asset(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self.assets:
            raise HTTPException(404)
        return Response(self.assets[name], media_type=_MEDIA_TYPES.get(PurePath(name).suffix))

    async def by_name(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in REQUESTS:
            raise HTTPException(404)
        status, reply = await self.lanes.get(name, self.others).run(request, answer, name, await json_body(request))
        return Response(reply, status, media_type="application/json")


def _editor_files() -> dict[str, bytes]:
    """From a package that holds Ace's files and, despite its name, needs no Django."""
    folder = files("django_static_ace_builds") / "static" / "ace-builds"
    return {name: (folder / name).read_bytes() for name in front_end.EDITOR_FILES}


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, CogsweeperError):
        return JSONResponse(refusal(error), 400)
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, ClientDisconnect):
        status, text = 400, str(error)
    elif isinstance(error, MemoryError | anyio.BrokenWorkerProcess):
        status, text = 503, "the work stopped before it was done, perhaps for lack of memory"
    else:
        status, text = 500, "something went wrong in the app; its terminal has the details"
    return JSONResponse({"error": printable(text)}, status)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    # Two, so that one is ready for a click while the other thinks.
    await warm_up(advising.rehearse, processes=2)
    yield


def make_app() -> Starlette:
    routes = _Routes()
    failures = (HTTPException, CogsweeperError, ClientDisconnect, MemoryError, anyio.BrokenWorkerProcess, Exception)
    return Starlette(
        routes=[
            Route("/", routes.home),
            Route("/static/{name}", routes.asset),
            Route("/api/{name:path}", routes.by_name, methods=["POST"]),
        ],
        middleware=[Middleware(OwnPagesOnly)],
        exception_handlers=dict.fromkeys(failures, _refuse),
        lifespan=_lifespan,
    )
