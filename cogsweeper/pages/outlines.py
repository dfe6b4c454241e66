"""Where the squares and clues of any grid or tiling lie in the plane, in units of about one square."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from cogsweeper.board.geometry import Grid
from cogsweeper.rulebook.board import Point

Outline = Sequence[Point]

_HEXAGON = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HEX_THIRD = math.sqrt(3) / 6
_CLUE_DISTANCE = 0.45  # from the edge of the first square of its line


def outlines_of(grid: Grid) -> dict[int, Outline]:
    """On a tiling, the smaller squares come out about one unit across, so that their numbers can be read."""
    if grid.outlines:
        scale = _scale(grid.outlines)
        return {square: [(x * scale, y * scale) for x, y in each] for square, each in grid.outlines.items()}
    return {square: plain_outline(*grid.xy(square), grid.over == "hex") for square in grid.squares}


def plain_outline(column: int, row: int, is_hex: bool) -> Outline:
    if is_hex:
        return [(column + (1 + row % 2 + x) / 2, (3 * row + 2 + y) * _HEX_THIRD) for x, y in _HEXAGON]
    return [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]


def clue_places(grid: Grid, outlines: Mapping[int, Outline]) -> dict[int, Point]:
    """By place, where each clue of a line stands. A region that has none is left for a key beside the board."""
    scale = _scale(grid.outlines) if grid.outlines else 1
    places = {}
    for place, region in enumerate(grid.regions, grid.size):
        if region.at:
            places[place] = region.at[0] * scale, region.at[1] * scale
        elif region.squares and is_line(grid, region.name, region.squares):
            last = outlines[region.squares[-1]]
            (x, y), (_, _, right, bottom) = middle(last), bounds(last)
            places[place] = (right + _CLUE_DISTANCE, y) if region.name[0] == "r" else (x, bottom + _CLUE_DISTANCE)
    return places


def is_line(grid: Grid, name: str, squares: Sequence[int]) -> bool:
    direction = name.partition(" ")[0]
    return direction in ("row", "column") and grid.lines(direction).get(name) == tuple(squares)


def middle(outline: Outline) -> Point:
    return fmean(x for x, _ in outline), fmean(y for _, y in outline)


def bounds(points: Outline) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def room_in(outline: Outline) -> float:
    """The width of the largest circle round its middle that stays inside it."""
    x, y = middle(outline)
    sides = [(a, b) for a, b in zip(outline, [*outline[1:], outline[0]], strict=True) if a != b]
    reach = (abs((b[0] - a[0]) * (a[1] - y) - (a[0] - x) * (b[1] - a[1])) / math.dist(a, b) for a, b in sides)
    return 2 * min(reach, default=0)


def _scale(outlines: Mapping[int, Outline]) -> float:
    """The largest square keeps within two units, so that a few slivers cannot blow the board up."""
    rooms = sorted(map(room_in, outlines.values()))
    left, top, right, bottom = bounds([point for outline in outlines.values() for point in outline])
    spread = max(right - left, bottom - top) / (4 * len(rooms))
    return 1 / max(rooms[len(rooms) // 5], rooms[-1] / 2, spread, 1e-9)
