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
_REGION = (
    r"(?i)(?P<clue>\S+) in (?P<squares>[^;]+?)"
    rf"(?: *; *at (?P<x>{_NUMBER})[ ,]+(?P<y>{_NUMBER}))?"
    r"(?: *; *colou?r (?P<colour>[a-z ]{1,24}))?"
)
_NO_CLUE = (".", "-", "_", "#", "?", "")


def with_key_clues(position: Position, keys: Keys) -> Position:
    """The position with the margin clues, region clues, cut sides and doubts that its keys give."""
    grid = position.geometry.grid("board text")
    clues: dict[str, tuple[Region, Number]] = {}
    squares_allowed = limits.REGION_SQUARES
    for key, (_, text) in keys.items():
        with at_key(keys, key):
            if key.startswith("region "):
                region, number = _region_clue(key.removeprefix("region "), text, grid, squares_allowed)
                squares_allowed -= len(region.squares)
                _add_clue(clues, region, number)
            elif key.endswith(" clues"):
                for region, number in _margin_clues(key.split()[0], text, grid):
                    _add_clue(clues, region, number)
    position = position.with_clues(list(clues.values()))
    with at_key(keys, "crop"):
        if sides := [word.lower() for word in _words_under(keys, "crop")]:
            position = position.cropped(sides)
    with at_key(keys, "doubts"):
        return position.doubting(*_words_under(keys, "doubts"))


def _words_under(keys: Keys, key: str) -> list[str]:
    """The words of a key's value. Empty if the key is missing."""
    return re.findall(r"\w+", keys[key].text) if key in keys else []


def _add_clue(clues: dict[str, tuple[Region, Number]], region: Region, number: Number) -> None:
    """Put a region's clue in `clues`, under its name. Raises InputError if that name is taken."""
    if region.name in clues:
        raise InputError(f"two regions are called {quoted(region.name)}")
    clues[region.name] = region, number


def clue_keys(position: Position) -> dict[str, str]:
    """The keys of board text, with their values, that record a position's region clues, cut sides and doubts."""
    grid = position.geometry.grid("board text")
    clues = {grid.region(place): cell_text(number) for place, number in position.posted.items() if place >= grid.size}
    keys = {}
    for direction in ("row", "column"):
        lines = grid.lines(direction) if clues else {}
        in_margin = []
        for name in _line_names(direction, grid):
            in_margin.append(clues.pop(Region(name, lines.get(name, ())), "."))
        if set(in_margin) != {"."}:
            keys[f"{direction} clues"] = " ".join(in_margin)
    for region, clue in clues.items():
        value = f"{clue} in {' '.join(map(grid.name, region.squares))}"
        if region.at:
            value += f"; at {region.at[0]:.3f} {region.at[1]:.3f}"
        if region.colour:
            value += f"; colour {region.colour}"
        keys[_on_one_line(f"region {region.name}")] = _on_one_line(value)
    return keys | {"crop": " ".join(position.cropped_sides), "doubts": " ".join(position.doubts)}


def _on_one_line(text: str) -> str:
    """The text with no line breaks or control codes. A log may call a region anything, and board text is printed."""
    return printable(re.sub(r"\s", " ", text))


def _line_names(direction: str, grid: Grid) -> list[str]:
    """The names of all the rows (`row 1`) or all the columns (`column A`), as `direction` says."""
    if direction == "row":
        return [f"row {y + 1}" for y in range(grid.height)]
    return [f"column {column_name(x)}" for x in range(grid.width)]


def _margin_clues(direction: str, text: str, grid: Grid) -> Iterator[tuple[Region, Number]]:
    """Each row or column that has a clue, with that clue, from the value of `row clues` or `column clues`.

    The clues may be parted by spaces, by commas or by nothing, whichever gives one for each line.
    """
    names = _line_names(direction, grid)
    lines = grid.lines(direction)
    text = " ".join(text.strip("[]").split())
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


def _region_clue(name: str, text: str, grid: Grid, squares_allowed: int) -> tuple[Region, Number]:
    """A region and its clue, from a value such as `2 in A1 B1 A2-C3; colour red`."""
    if not name:
        raise InputError("a region needs a name, as in 'region red: 2 in A1 B1'")
    match = re.fullmatch(_REGION, " ".join(text.split()))
    if match is None:
        raise InputError(f"{quoted(text)} is not a region's clue; write it as in '2 in A1 B1 A2-C3'")
    squares: list[int] = []
    for block in re.split("[ ,]+", re.sub(" ?- ?", "-", match["squares"]).strip(" ,")):
        squares += _squares_of_block(block, grid)
        if len(squares) > squares_allowed:
            raise InputError(f"the regions have more than the limit of {limits.REGION_SQUARES:,} squares between them")
    at = (float(match["x"]), float(match["y"])) if match["x"] else None
    colour = match["colour"].lower() if match["colour"] else None
    line = grid.line(name)
    region = Region(line.name if line else name, tuple(squares), at, colour)
    grid.with_regions([region])  # It is tried here so that a refusal names this key's line.
    return region, parse_number(match["clue"])


def _squares_of_block(block: str, grid: Grid) -> list[int]:
    """The squares of a rectangle, named by two corners (`A2-C3`) or by its one square. Holes are left out."""
    first, _, last = block.partition("-")
    first_x, first_y = grid.xy(grid.find(first))
    last_x, last_y = grid.xy(grid.find(last or first))
    xs = range(min(first_x, last_x), max(first_x, last_x) + 1)
    ys = range(min(first_y, last_y), max(first_y, last_y) + 1)
    squares = [y * grid.width + x for y in ys for x in xs]
    return [square for square in squares if square not in grid.holes]
