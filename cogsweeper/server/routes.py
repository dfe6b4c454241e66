"""The app's routes. They only check a request and pass it to a child process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath
from typing import TypeVar

import anyio
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cogsweeper import limits
from cogsweeper.app import advising, analysing, playing
from cogsweeper.app.messages import Action, AdviceRequest, Analysis, Message, NewGame, Question
from cogsweeper.app.tables import Room, Table
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.game.levels import LEVELS
from cogsweeper.pages.rendering import PAGE_STYLES, render
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.server.guards import OwnPagesOnly, json_body
from cogsweeper.server.workers import Lane, warm_up

_Message = TypeVar("_Message", bound=Message)
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Routes:
    def __init__(self) -> None:
        self.room, self.playing, self.advising, self.analysing = Room(), Lane(), Lane(), Lane()
        # Everything that can be fetched is read now, so no request leads to the disk.
        folders = [files(f"cogsweeper.{package}") / "static" for package in ("pages", "app")]
        self.assets = {entry.name: entry.read_bytes() for folder in folders for entry in folder.iterdir()}
        variants = shelf_of("variants")
        self.page = render(
            "app.html", styles=PAGE_STYLES, levels=LEVELS, variants=variants, dialects=DIALECTS, limits=limits
        )

    async def home(self, request: Request) -> Response:
        return HTMLResponse(self.page)

    async def asset(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self.assets:
            raise HTTPException(404)
        return Response(self.assets[name], media_type=_MEDIA_TYPES.get(PurePath(name).suffix))

    async def new_game(self, request: Request) -> Response:
        table = Table.set_for(await _read(request, NewGame))
        table, state = await self.playing.run(request, playing.act, table, Action(kind="look"), 0.0)
        return JSONResponse(state | {"key": self.room.add(table)})

    async def move(self, request: Request) -> Response:
        seat, action = self.room.find(request.path_params["key"]), await _read(request, Action)
        async with seat.lock:
            table, state = await self.playing.run(request, playing.act, seat.table, action, seat.seconds())
            seat.move_on(table)
        return JSONResponse(state)

    async def advice(self, request: Request) -> Response:
        seat, wanted = self.room.find(request.path_params["key"]), await _read(request, AdviceRequest)
        return JSONResponse(await self.advising.run(request, advising.advice, seat.table, wanted))

    async def question(self, request: Request) -> Response:
        seat, question = self.room.find(request.path_params["key"]), await _read(request, Question)
        return JSONResponse(await self.advising.run(request, advising.ask, seat.table, question))

    async def log(self, request: Request) -> Response:
        seat, _ = self.room.find(request.path_params["key"]), await _read(request, Message)
        return JSONResponse({"text": await self.playing.run(request, playing.saved, seat.table)})

    async def analysis(self, request: Request) -> Response:
        return JSONResponse(await self.analysing.run(request, analysing.analyse, await _read(request, Analysis)))


async def _read(request: Request, model: type[_Message]) -> _Message:
    try:
        return model.model_validate_json(await json_body(request))
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80] or "the request"
        raise HTTPException(400, f"{place}: {first['msg'].lower()}") from None


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, CogsweeperError | ClientDisconnect):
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
    posts = {
        "/api/games": routes.new_game,
        "/api/games/{key}/moves": routes.move,
        "/api/games/{key}/advice": routes.advice,
        "/api/games/{key}/questions": routes.question,
        "/api/games/{key}/log": routes.log,
        "/api/analysis": routes.analysis,
    }
    failures = (HTTPException, CogsweeperError, ClientDisconnect, MemoryError, anyio.BrokenWorkerProcess, Exception)
    return Starlette(
        routes=[
            Route("/", routes.home),
            Route("/static/{name}", routes.asset),
            *(Route(path, endpoint, methods=["POST"]) for path, endpoint in posts.items()),
        ],
        middleware=[Middleware(OwnPagesOnly)],
        exception_handlers=dict.fromkeys(failures, _refuse),
        lifespan=_lifespan,
    )
