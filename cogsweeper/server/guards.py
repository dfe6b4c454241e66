"""Keeps the app to its own pages on this computer, and requests to a bounded size."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cogsweeper import limits
from cogsweeper.app.answering import TOO_LARGE
from cogsweeper.app.front_end import POLICY

ADDRESS = "127.0.0.1"
_OWN_NAMES = (ADDRESS, "localhost")
_DEFAULT_PORT = 80  # A browser leaves it out of the Host header.
_HEADERS = {
    "content-security-policy": f"{POLICY}; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class OwnPagesOnly:
    """A foreign Host is how DNS rebinding looks from here, and a foreign Origin is another site's script."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None
        if scope["type"] != "lifespan":
            _, port = scope["server"]
            refusal = _refusal(Headers(scope=scope), port)
        app = JSONResponse({"error": refusal}, 403) if refusal else self.app
        await app(scope, receive, send_with_headers)


def _refusal(headers: Headers, port: int) -> str | None:
    """Why a request with these headers is not answered. None if it comes from one of the app's own pages."""
    own_hosts = {f"{name}:{port}" for name in _OWN_NAMES}
    if port == _DEFAULT_PORT:
        own_hosts.update(_OWN_NAMES)
    host = headers.get("host", "").lower()
    if host not in own_hosts:
        return f"this app answers only at http://{ADDRESS}:{port}"
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return "this app answers only its own pages"
    return None


async def json_body(request: Request) -> bytes:
    """The body, counted as it arrives, since a sender need not declare its length."""
    media_type, _, _ = request.headers.get("content-type", "").partition(";")
    if media_type.strip().lower() != "application/json":
        raise HTTPException(415, "send the request as application/json")
    too_large = HTTPException(413, TOO_LARGE)
    if int(request.headers.get("content-length", 0)) > limits.APP_REQUEST_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.APP_REQUEST_BYTES:
            raise too_large
    return bytes(body)
