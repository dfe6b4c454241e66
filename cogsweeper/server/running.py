"""Uvicorn, set up for an app that one person runs and stops with Ctrl-C."""

import logging
import socket

import uvicorn

from cogsweeper.server.routes import make_app


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # When a child is ended just as it exits, asyncio warns that it does not know the child.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        super().__init__(uvicorn.Config(make_app(), log_level="warning", proxy_headers=False, ws="none"))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn would wait for every analysis to finish. Hanging up ends them, as when a tab is closed."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
