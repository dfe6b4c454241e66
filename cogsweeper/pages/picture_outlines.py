"""Plane geometry for pictures: the line round a set of squares of any shape."""

import math
from collections.abc import Iterable, Sequence

from cogsweeper.pages.picture_canvas import Point


def _sides(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(points, [*points[1:], points[0]], strict=True))


def area(points: Sequence[Point]) -> float:
    """Positive when the points go clockwise on a screen."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in _sides(points)) / 2


def borders(outlines: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """The loops that are left when the sides that two outlines share are rubbed out. The inside is to their right."""
    sides: dict[tuple[Point, Point], None] = {}
    for outline in outlines:
        corners = [(round(x, 1), round(y, 1)) for x, y in (outline if area(outline) > 0 else outline[::-1])]
        for start, end in _sides(corners):
            if (end, start) in sides:
                del sides[end, start]
            elif start != end:
                sides[start, end] = None
    onward: dict[Point, list[Point]] = {}
    for start, end in sides:
        onward.setdefault(start, []).append(end)
    loops = []
    for start, ends in onward.items():
        while ends:
            loop = [start, ends.pop()]
            while loop[-1] != start and onward.get(loop[-1]):
                # Where two squares meet only at a corner, turning right keeps each in a loop of its own.
                choices = onward[loop[-1]]
                loop.append(max(choices, key=lambda end: _turn(loop[-2], loop[-1], end)))
                choices.remove(loop[-1])
            loops.append(loop[:-1])
    return loops


def _turn(before: Point, corner: Point, after: Point) -> float:
    return area([before, corner, after])


def inset(loop: Sequence[Point], by: float) -> list[Point]:
    inwards = [((a[1] - b[1]) / math.dist(a, b), (b[0] - a[0]) / math.dist(a, b)) for a, b in _sides(loop)]
    moved = []
    for (x, y), before, after in zip(loop, [inwards[-1], *inwards], inwards, strict=False):
        reach = by / max(0.3, 1 + before[0] * after[0] + before[1] * after[1])
        moved.append((x + (before[0] + after[0]) * reach, y + (before[1] + after[1]) * reach))
    return moved
