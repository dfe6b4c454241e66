"""`cogsweeper serve`: the browser app, on this computer only."""

import argparse
import asyncio
import errno
import socket
import webbrowser
from contextlib import suppress

from cogsweeper.errors import InputError
from cogsweeper.files import reason_for

DEFAULT_PORT = 8642
_LAST_PORT = 65535


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="0 takes any free port (default: %(default)s)")
    parser.add_argument("--open", action="store_true", help="open the app in the default browser")


def run(args: argparse.Namespace) -> int:
    from cogsweeper.server.guards import ADDRESS
    from cogsweeper.server.running import Server

    with _listening(ADDRESS, args.port) as listener:
        server = Server()
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}"
        print(f"Cogsweeper is at {url} (Ctrl-C stops it)", flush=True)
        if args.open:
            webbrowser.open(url)
        # Not `Server.run`: on Windows only asyncio's default loop can start the child processes.
        with suppress(KeyboardInterrupt):
            asyncio.run(server.serve([listener]))
    return 0


def _listening(address: str, port: int) -> socket.socket:
    """A socket that listens at this address and port. Raises InputError, with the reason, if it cannot.

    It is bound here and not by the server, so that the user can be told which port 0 stands for.
    """
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"the port must lie between 0 and {_LAST_PORT}, but it is {port}")
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        # The library adds the address to the system's words. `os.strerror` does not know Windows' errors of sockets.
        system_words = reason_for(error).partition(" (while")[0]
        reason = "it is in use" if error.errno == errno.EADDRINUSE else system_words
        raise InputError(f"cannot listen on port {port}: {reason}. Choose another with --port") from None
    # Connections inherit this. Without it a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
