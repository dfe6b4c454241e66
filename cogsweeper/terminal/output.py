"""Writing to the terminal safely, whatever its encoding and whatever a file held."""

import os
import shutil
import sys
import textwrap

from pydantic import BaseModel

from cogsweeper.english import printable


def say(text: str = "") -> None:
    """Print a result. Control codes in it are defused, so colour goes through `show`."""
    print(printable(text))


def show(lines: list[str]) -> None:
    """Print lines that we painted ourselves; any user's text in them must be `printable` already."""
    print("\n".join(lines))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(result: BaseModel) -> None:
    """One JSON object, in ASCII so that every console can carry it."""
    import json

    print(json.dumps(result.model_dump(mode="json")))


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM", "TERM_PROGRAM"))


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style else text


def columns() -> int:
    return min(shutil.get_terminal_size().columns, 140) if sys.stdout.isatty() else 110


def wrapped(text: str, width: int | None = None, lead: str = "") -> list[str]:
    """A paragraph as printable lines, hanging under `lead`."""
    lines = textwrap.wrap(
        printable(text),
        max(width or columns(), 30),
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )
    return lines or [lead.rstrip()]
