"""Plane geometry: polygons, and the border round a group of them. As on a screen, y grows downwards."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

Point = tuple[float, float]
Outline = Sequence[Point]
"""The corners of a polygon, in order round it."""

_SLACK = 0.01  # A box that sticks out of another by less than this still counts as inside.
_STRAIGHT = 1e-9  # Three corners that span less area than this lie on one line.
_SHARPEST_MITRE = 0.3  # Keeps the tip of a very sharp corner from moving far when an outline is inset.


class Box(NamedTuple):
    """A rectangle whose sides run along the axes."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    def side(self, name: str) -> tuple[Point, Point]:
        """The two ends of its `top`, `right`, `bottom` or `left` side."""
        return sides_of(self.corners)[("top", "right", "bottom", "left").index(name)]

    def grown(self, margin: float) -> "Box":
        """This box with a margin added on every side."""
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, points: Iterable[Point]) -> bool:
        """Whether all of these points lie inside it or on its edge."""
        left, top, right, bottom = self.grown(_SLACK)
        return all(left <= x <= right and top <= y <= bottom for x, y in points)


def bounds(points: Iterable[Point]) -> Box:
    """The smallest box that holds these points."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def middle(outline: Outline) -> Point:
    """The mean of a polygon's corners."""
    return fmean([x for x, _ in outline]), fmean([y for _, y in outline])


def circle(centre: Point, radius: float, corners: int = 28) -> list[Point]:
    """A regular polygon that stands for a circle."""
    x, y = centre
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def sides_of(outline: Outline) -> list[tuple[Point, Point]]:
    """Each side of a polygon, as its start and its end."""
    return list(zip(outline, [*outline[1:], outline[0]], strict=True))


def area(outline: Outline) -> float:
    """A polygon's area by the shoelace formula: positive if its corners go clockwise, and negative if not."""
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides_of(outline)) / 2


def clockwise(outline: Outline) -> Outline:
    """The same polygon, with its corners in clockwise order."""
    return outline if area(outline) > 0 else outline[::-1]


def room_in(outline: Outline) -> float:
    """The diameter of the largest circle that is centred on a polygon's middle and stays inside it."""
    centre = middle(outline)
    distances = [_distance_to_line(centre, start, end) for start, end in sides_of(outline) if start != end]
    return 2 * min(distances, default=0)


def inset(outline: Outline, distance: float) -> list[Point]:
    """The polygon with each side moved this far to its right, which is inwards if the corners go clockwise."""
    normals = [_right_normal(start, end) for start, end in sides_of(outline)]
    moved = []
    for index, (x, y) in enumerate(outline):
        before_x, before_y = normals[index - 1]
        after_x, after_y = normals[index]
        cosine = before_x * after_x + before_y * after_y
        reach = distance / max(1 + cosine, _SHARPEST_MITRE)
        moved.append((x + (before_x + after_x) * reach, y + (before_y + after_y) * reach))
    return moved


def borders(outlines: Iterable[Outline]) -> list[list[Point]]:
    """The closed loops round the union of some polygons, and round its holes. The inside is to each loop's right.

    Polygons that touch must have exactly the same corners where they do; `welded` makes that so.
    """
    ends_by_start: dict[Point, list[Point]] = {}
    for start, end in _unshared_sides(outlines):
        ends_by_start.setdefault(start, []).append(end)
    loops = []
    for start, ends in ends_by_start.items():
        while ends:
            loops.append(_without_straight_corners(_take_loop(start, ends_by_start)))
    return [loop for loop in loops if len(loop) > 2]


def welded(outlines: Iterable[Outline], tolerance: float) -> list[Outline]:
    """The same polygons, changed so that those which touch, to within `tolerance`, share whole sides exactly.

    Corners that lie close together become one point, and a side is split where another polygon's corner lies on it.
    """
    corners = _PointIndex()
    snapped = [[corners.snap(corner, tolerance) for corner in outline] for outline in outlines]
    split: list[Outline] = []
    for outline in snapped:
        points = []
        for start, end in sides_of(outline):
            points += [start, *corners.between(start, end, tolerance)]
        split.append(points)
    return split


class _PointIndex:
    """A spatial hash of points, with buckets one unit square."""

    def __init__(self) -> None:
        self._buckets: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)

    def snap(self, point: Point, tolerance: float) -> Point:
        """A stored point within `tolerance` of this one. If there is none, this one is stored and returned."""
        for other in self._near(bounds([point]).grown(tolerance)):
            if math.dist(point, other) <= tolerance:
                return other
        self._buckets[math.floor(point[0]), math.floor(point[1])].append(point)
        return point

    def between(self, start: Point, end: Point, tolerance: float) -> list[Point]:
        """The stored points within `tolerance` of a line segment, in order along it, without its ends."""
        length = math.dist(start, end)
        found = []
        for point in self._near(bounds([start, end]).grown(tolerance)):
            is_between = max(math.dist(point, start), math.dist(point, end)) < length
            if is_between and _distance_to_line(point, start, end) <= tolerance:
                found.append(point)
        return sorted(found, key=lambda point: math.dist(start, point))

    def _near(self, box: Box) -> list[Point]:
        """The points of every bucket that the box overlaps."""
        columns = range(math.floor(box.left), math.floor(box.right) + 1)
        rows = range(math.floor(box.top), math.floor(box.bottom) + 1)
        return [point for bucket in product(columns, rows) for point in self._buckets.get(bucket, ())]


def _distance_to_line(point: Point, start: Point, end: Point) -> float:
    return 2 * abs(area([start, end, point])) / math.dist(start, end)


def _right_normal(start: Point, end: Point) -> Point:
    """The unit vector that points to the right of someone who walks from `start` to `end`."""
    length = math.dist(start, end)
    return (start[1] - end[1]) / length, (end[0] - start[0]) / length


def _unshared_sides(outlines: Iterable[Outline]) -> list[tuple[Point, Point]]:
    """The sides that belong to only one of the polygons, each running clockwise round it."""
    sides: dict[tuple[Point, Point], None] = {}
    for outline in outlines:
        for start, end in sides_of(clockwise(outline)):
            if (end, start) in sides:
                del sides[end, start]
            elif start != end:
                sides[start, end] = None
    return list(sides)


def _take_loop(start: Point, ends_by_start: dict[Point, list[Point]]) -> list[Point]:
    """The corners passed in following sides from `start` back to it. Those sides are removed from `ends_by_start`."""
    loop = [start, ends_by_start[start].pop()]
    while loop[-1] != start and ends_by_start.get(loop[-1]):
        choices = ends_by_start[loop[-1]]
        # Where two polygons meet only at a corner, turning right keeps each in a loop of its own.
        rightmost = max(choices, key=lambda end: area([loop[-2], loop[-1], end]))
        choices.remove(rightmost)
        loop.append(rightmost)
    return loop[:-1]


def _without_straight_corners(loop: Outline) -> list[Point]:
    """The loop less the corners at which it does not turn."""
    corners = []
    for index, (corner, following) in enumerate(sides_of(loop)):
        if abs(area([loop[index - 1], corner, following])) > _STRAIGHT:
            corners.append(corner)
    return corners
