"""The keys of board text that add to a position: `row clues`, `column clues`, `region NAME`, `crop`, `doubts`."""

import re
from collections.abc import Iterator

from cogsweeper import limits
from cogsweeper.board.cells import Number, cell_text, parse_number
from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted, printable
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.keys import Keys, at_key

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_REGION = re.compile(
    rf"(\S+) in ([^;]+?)(?: *; *at ({_NUMBER})[ ,]+({_NUMBER}))?(?: *; *colou?r ([a-z ]{{1,24}}))?", re.I
)
_NO_CLUE = (".", "-", "_", "#", "?", "")


def with_key_clues(position: Position, keys: Keys) -> Position:
    grid = position.geometry.grid("board text")
    clues: dict[str, tuple[Region, Number]] = {}
    room = limits.REGION_SQUARES
    for key, (_, text) in keys.items():
        with at_key(keys, key):
            if key.startswith("region "):
                region, number = _region(key.removeprefix("region "), text, grid, room)
                room -= len(region.squares)
                _add(clues, region, number)
            elif key.endswith(" clues"):
                for region, number in _margin(key.split()[0], text, grid):
                    _add(clues, region, number)
    position = position.with_clues(list(clues.values()))
    with at_key(keys, "crop"):
        if sides := [word.lower() for word in _words(keys, "crop")]:
            position = position.cropped(sides)
    with at_key(keys, "doubts"):
        return position.doubting(*_words(keys, "doubts"))


def _words(keys: Keys, key: str) -> list[str]:
    return re.findall(r"\w+", keys[key].text) if key in keys else []


def _add(clues: dict[str, tuple[Region, Number]], region: Region, number: Number) -> None:
    if region.name in clues:
        raise InputError(f"two regions are called {quoted(region.name)}")
    clues[region.name] = region, number


def clue_keys(position: Position) -> dict[str, str]:
    grid = position.geometry.grid("board text")
    shown = {grid.region(place): cell_text(number) for place, number in position.posted.items() if place >= grid.size}
    keys = {}
    for direction in ("row", "column"):
        lines = grid.lines(direction) if shown else {}
        tokens = [shown.pop(Region(name, lines.get(name, ())), ".") for name in _line_names(direction, grid)]
        if set(tokens) != {"."}:
            keys[f"{direction} clues"] = " ".join(tokens)
    for (name, squares, at, colour), token in shown.items():
        parts = [f"{token} in {' '.join(map(grid.name, squares))}", at and f"at {at[0]:.3f} {at[1]:.3f}"]
        value = "; ".join(filter(None, [*parts, colour and f"colour {colour}"]))
        keys[_on_one_line(f"region {name}")] = _on_one_line(value)
    return keys | {"crop": " ".join(position.cropped_sides), "doubts": " ".join(position.doubts)}


def _on_one_line(text: str) -> str:
    """A log or a trace may call a region anything, and board text is printed as it is."""
    return printable(re.sub(r"\s", " ", text))


def _line_names(direction: str, grid: Grid) -> list[str]:
    if direction == "row":
        return [f"row {y + 1}" for y in range(grid.height)]
    return [f"column {column_name(x)}" for x in range(grid.width)]


def _margin(direction: str, text: str, grid: Grid) -> Iterator[tuple[Region, Number]]:
    names, lines, text = _line_names(direction, grid), grid.lines(direction), " ".join(text.strip("[]").split())
    splits = (text.split(), re.split(r" ?[,;] ?| ", text), list(text))
    tokens = next((each for each in splits if len(each) == len(names)), None)
    if tokens is None:
        given = counted(len(splits[0]), "clue")
        raise InputError(f"this gives {given}, but the board has {counted(len(names), direction)}; write . for none")
    for name, token in zip(names, (token.rstrip(",;") for token in tokens), strict=True):
        if token in _NO_CLUE:
            continue
        if name not in lines:
            raise InputError(f"the board has no {name}")
        yield Region(name, lines[name]), parse_number(token)


def _region(name: str, text: str, grid: Grid, room: int) -> tuple[Region, Number]:
    """`room` is how many squares it may have."""
    if not name:
        raise InputError("a region needs a name, as in 'region red: 2 in A1 B1'")
    match = _REGION.fullmatch(" ".join(text.split()))
    if match is None:
        raise InputError(f"{quoted(text)} is not a region's clue; write it as in '2 in A1 B1 A2-C3'")
    squares: list[int] = []
    for part in re.split("[ ,]+", re.sub(" ?- ?", "-", match[2]).strip(" ,")):
        first, _, last = part.partition("-")
        (left, right), (top, bottom) = map(
            sorted, zip(*(grid.xy(grid.find(each)) for each in (first, last or first)), strict=True)
        )
        block = (y * grid.width + x for y in range(top, bottom + 1) for x in range(left, right + 1))
        squares += (square for square in block if square not in grid.holes)
        if len(squares) > room:
            raise InputError(f"the regions have more than the limit of {limits.REGION_SQUARES:,} squares between them")
    at = (float(match[3]), float(match[4])) if match[3] else None
    line = grid.line(name)
    region = Region(line.name if line else name, tuple(squares), at, match[5] and match[5].lower())
    grid.with_regions([region])  # so that a refusal names this line
    return region, parse_number(match[1])
