"""`cogsweeper mcp`: the Model Context Protocol, over standard input and output."""

import argparse
import asyncio
from importlib.util import find_spec
from pathlib import Path

from cogsweeper.api.service.screenshots import ScreenshotFolder
from cogsweeper.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--screenshots", type=Path, metavar="FOLDER", help="let the assistant name the pictures in this folder"
    )
    parser.epilog = "An assistant starts this command itself. Name it in the assistant's list of MCP servers."


def run(args: argparse.Namespace) -> int:
    if find_spec("mcp") is None:
        raise InputError('this command needs the MCP library; install it with: pip install "cogsweeper[mcp]"')
    screenshots = None if args.screenshots is None else ScreenshotFolder(args.screenshots)
    from cogsweeper.server.mcp_tools import serve

    asyncio.run(serve(screenshots))
    return 0
