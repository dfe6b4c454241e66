"""The keys of board text that add to a position: `row clues`, `column clues`, `region NAME` and `crop`."""

import re
from collections.abc import Iterator

from cogsweeper.board.cells import Number, cell_text, parse_number
from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.text.keys import Keys, at_key

_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_REGION = re.compile(
    rf"(\S+) in ([^;]+?)(?: *; *at ({_NUMBER})[ ,]+({_NUMBER}))?(?: *; *colou?r ([a-z ]{{1,24}}))?", re.I
)
_NO_CLUE = (".", "-", "_", "#", "?", "")


def with_key_clues(position: Position, keys: Keys) -> Position:
    grid = position.geometry.grid("board text")
    for key, (_, text) in keys.items():
        with at_key(keys, key):
            if key.startswith("region "):
                position = position.with_clue(*_region(key.removeprefix("region "), text, grid))
            elif key.endswith(" clues"):
                for name, token in _margin(key.split()[0], text, grid):
                    position = position.with_clue(name, parse_number(token))
    with at_key(keys, "crop"):
        return position.cropped(re.findall("[a-z]+", keys["crop"].text.lower())) if "crop" in keys else position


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
        keys[f"region {name}"] = "; ".join(filter(None, [*parts, colour and f"colour {colour}"]))
    return keys | {"crop": " ".join(position.cropped_sides)}


def _line_names(direction: str, grid: Grid) -> list[str]:
    if direction == "row":
        return [f"row {y + 1}" for y in range(grid.height)]
    return [f"column {column_name(x)}" for x in range(grid.width)]


def _margin(direction: str, text: str, grid: Grid) -> Iterator[tuple[str, str]]:
    names = _line_names(direction, grid)
    splits = (text.split(), re.split(r"\s*[,;]\s*|\s+", text), list(text))
    tokens = next((each for each in splits if len(each) == len(names)), None)
    if tokens is None:
        given = counted(len(splits[0]), "clue")
        raise InputError(f"this gives {given}, but the board has {counted(len(names), direction)}; write . for none")
    return (
        (name, token.rstrip(",;"))
        for name, token in zip(names, tokens, strict=True)
        if token.rstrip(",;") not in _NO_CLUE
    )


def _region(name: str, text: str, grid: Grid) -> tuple[Region, Number]:
    match = _REGION.fullmatch(text)
    if match is None:
        raise InputError(f"{quoted(text)} is not a region's clue; write it as in '2 in A1 B1 A2-C3'")
    squares: list[int] = []
    for part in re.split(r"[\s,]+", match[2].strip(" ,")):
        first, _, last = part.partition("-")
        (left, right), (top, bottom) = map(
            sorted, zip(*(grid.xy(grid.find(each)) for each in (first, last or first)), strict=True)
        )
        block = (y * grid.width + x for y in range(top, bottom + 1) for x in range(left, right + 1))
        squares += (square for square in block if square not in grid.holes)
    at = (float(match[3]), float(match[4])) if match[3] else None
    return Region(name, tuple(squares), at, match[5] and match[5].lower()), parse_number(match[1])
