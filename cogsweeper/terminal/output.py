"""Writing to the terminal safely, whatever its encoding and whatever a file held."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from cogsweeper.english import printable
from cogsweeper.errors import with_flags
from cogsweeper.line_breaks import broken, columns_of

_NARROWEST = 30
_WIDEST = 140
_WIDTH_OF_A_PIPE = 80


def say(text: str = "") -> None:
    """Prints a result. Control codes in it are replaced, so coloured text must go through `show`."""
    print(printable(text))


def show(lines: list[str]) -> None:
    """Print lines that we painted ourselves; any user's text in them must be `printable` already."""
    print("\n".join(lines))


def warn(text: str) -> None:
    """Print a note or a refusal on standard error."""
    print(printable(with_flags(text)), file=sys.stderr)


def print_json(result: BaseModel) -> None:
    """Prints a result as one JSON object, in ASCII so that every console can carry it."""
    import json

    print(json.dumps(result.model_dump(mode="json")))


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the user has not turned that off."""
    if not sys.stdout.isatty():
        return False
    from rich.console import Console

    console = Console()
    return console.color_system not in (None, "windows") and not console.no_color


def paint(text: str, style: str, colour: bool) -> str:
    """The text with the codes for a style of Rich's, such as `bold white on red`; unchanged without `colour`."""
    if not colour or not style:
        return text
    from rich.style import Style

    return Style.parse(style).render(text)


def table(heading: Sequence[str], rows: Iterable[Sequence[str]], align: str = "", indent: int = 0) -> list[str]:
    """The lines of a table. `align` has an `l` or an `r` for each column; by default only the first is to the left."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    sides = align or "l".ljust(len(heading), "r")
    layout = [Column(justify="left" if side == "l" else "right", overflow="fold") for side in sides]
    grid = Table.grid(*layout, padding=(0, 2))
    if any(heading):
        rows = [heading, *rows]
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    lines = Console(width=max(columns() - indent, _NARROWEST), legacy_windows=False).render_lines(grid, pad=False)
    return [(" " * indent + "".join(segment.text for segment in line)).rstrip() for line in lines]


def columns() -> int:
    """How many characters wide the output may be."""
    if not sys.stdout.isatty():
        return _WIDTH_OF_A_PIPE
    return min(shutil.get_terminal_size().columns, _WIDEST)


def wrapped(text: str, width: int | None = None, lead: str = "") -> list[str]:
    """A paragraph as printable lines within `width`.

    The first starts with `lead`, and the rest are indented to match.
    """
    indent = " " * columns_of(lead)
    room = max(width or columns(), _NARROWEST) - len(indent)
    first, *others = broken(printable(text), max(room, 1)) or [""]
    return [(lead + first).rstrip(), *(indent + line for line in others)]
