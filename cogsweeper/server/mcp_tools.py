"""The service over the Model Context Protocol: a tool for each operation, on standard input and output."""

import json
from typing import Any

import anyio
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from cogsweeper import __version__
from cogsweeper.api.service.operations import OPERATIONS, Reply, answer, refusal, request_for
from cogsweeper.api.service.screenshots import ScreenshotFolder
from cogsweeper.errors import InputError
from cogsweeper.server.workers import STOPPED, Lane

_INSTRUCTIONS = (
    "Cogsweeper reasons about Minesweeper exactly. Call it instead of working out a board yourself: what it calls "
    "safe or a mine is proven. Squares are named as in a spreadsheet, with A1 at the top left. The `text` of an answer "
    "is fit to show a player. Before you give a reason of your own, check it with `grade`."
)
_CHANGES_NOTHING = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def _tool(name: str, screenshots: ScreenshotFolder | None) -> types.Tool:
    operation = OPERATIONS[name]
    request = operation.request.model_json_schema()
    result = operation.result.model_json_schema(mode="serialization")
    return types.Tool(
        name=name,
        description=operation.about,
        input_schema=screenshots.offered_in(request) if screenshots else request,
        # A client that begins with a handshake needs the type here, where a recursive model has only a reference.
        output_schema={"type": "object", **result},
        annotations=_CHANGES_NOTHING,
    )


async def serve(screenshots: ScreenshotFolder | None) -> None:
    """Answer one client, until it closes standard input."""
    lane = Lane()
    listing = types.ListToolsResult(tools=[_tool(name, screenshots) for name in OPERATIONS])

    async def list_tools(
        _: ServerRequestContext[Any], __: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return listing

    async def call_tool(_: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        return _as_result(await _reply_to(call, lane, screenshots))

    server = Server(
        "cogsweeper", version=__version__, instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _reply_to(call: types.CallToolRequestParams, lane: Lane, screenshots: ScreenshotFolder | None) -> Reply:
    """The work is done in a child process, which is ended if the client cancels the call."""
    arguments = call.arguments or {}
    try:
        request = request_for(call.name, screenshots.resolved(arguments) if screenshots else arguments)
        return await lane.in_process(answer, call.name, request)
    except InputError as error:
        return refusal(str(error))
    except (MemoryError, anyio.BrokenWorkerProcess):
        return refusal(STOPPED)


def _as_result(reply: Reply) -> types.CallToolResult:
    """A refusal is a result too, so that the assistant reads it and can mend its call."""
    content = json.loads(reply.json)
    if reply.is_refusal:
        return types.CallToolResult(content=[types.TextContent(text=content["error"])], is_error=True)
    return types.CallToolResult(content=[types.TextContent(text=reply.json)], structured_content=content)
