"""Where the squares of any board lie in the plane, and what shape they have. One unit is about one square's width."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.pages.polygons import Box, Outline, Point, borders, bounds, circle, middle, room_in, welded

BoardShape = Literal["square", "hex", "tiling", "graph"]

_HEXAGON = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""A hexagon's corners from its middle: x in half widths, and y in thirds of the distance between two rows."""
_HEX_ROW_HEIGHT = math.sqrt(3) / 2
_CLUE_DISTANCE = 0.45  # from the edge of the last square of its row or column
_TOUCHING_WITHIN = 0.15  # Designers leave small gaps between squares that are meant to touch.
_WIDEST_TILE = 2
_MOST_UNITS_PER_TILE = 4  # so that a few squares far apart do not make a vast board
_NODE_RADIUS = 0.5
_NODE_CORNERS = 20
_NODE_SPACING = 2.2


class Plane:
    """The outlines of one board's squares. Those of plain grids are worked out on demand, as a grid may be huge."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.shape = _shape_of(geometry)
        self.shows_edges = self.shape == "graph" and geometry.size <= limits.PAGE_GRAPH_NODES

    def outline(self, square: int) -> Outline:
        """The corners of a square. On a plain grid it may also be a hole, or an unseen square beyond a cropped edge."""
        geometry = self.geometry
        if not isinstance(geometry, Grid):
            return circle(self._node_centres[square], _NODE_RADIUS, _NODE_CORNERS)
        if geometry.outlines:
            return [self._scaled(corner) for corner in geometry.outlines[square]]
        column, row = geometry.xy(square)
        if self.shape == "hex":
            return _hexagon(column, row)
        return Box(column, row, column + 1, row + 1).corners

    def bounds_of(self, squares: Iterable[int]) -> Box:
        """The smallest box that holds these squares."""
        return bounds(corner for square in squares for corner in self.outline(square))

    @cached_property
    def bounds(self) -> Box:
        """The smallest box that holds the whole board."""
        geometry = self.geometry
        if isinstance(geometry, Grid) and not geometry.outlines:
            # The second row counts too, since on a hex grid it reaches further right than the first.
            end_of_second_row = min(2 * geometry.width, geometry.size) - 1
            return self.bounds_of([0, end_of_second_row, geometry.size - 1])
        return self.bounds_of(geometry.squares)

    def squares_within(self, window: Box) -> list[int]:
        """The squares that lie wholly inside a box, in reading order."""
        geometry = self.geometry
        candidates = geometry.squares
        if isinstance(geometry, Grid) and not geometry.outlines:
            row_height = _HEX_ROW_HEIGHT if self.shape == "hex" else 1
            columns = _whole_numbers(window.left, window.right, geometry.width)
            rows = _whole_numbers(window.top / row_height, window.bottom / row_height, geometry.height)
            candidates = [row * geometry.width + column for row in rows for column in columns]
        return [square for square in candidates if window.holds(self.outline(square))]

    def border_of(self, squares: Iterable[int]) -> list[list[Point]]:
        """The closed loops round a set of squares. The set is to the right of each."""
        outlines = [self.outline(square) for square in squares]
        if self.shape == "tiling":
            outlines = welded(outlines, _TOUCHING_WITHIN)
        return borders(outlines)

    def clue_point(self, place: int) -> Point | None:
        """Where a region's clue stands. None if it has no place by the board, as the clue of a colour has not."""
        geometry = self.geometry
        region = geometry.region(place)
        if not isinstance(geometry, Grid):
            return None
        if region.at and geometry.outlines:
            return self._scaled(region.at)
        direction = region.name.partition(" ")[0]
        if direction not in ("row", "column") or geometry.lines(direction).get(region.name) != region.squares:
            return None
        last_square = self.outline(region.squares[-1])
        x, y = middle(last_square)
        if direction == "row":
            return bounds(last_square).right + _CLUE_DISTANCE, y
        return x, bounds(last_square).bottom + _CLUE_DISTANCE

    def _scaled(self, point: Point) -> Point:
        """A point in a tiling's own coordinates, in those of the plane."""
        return point[0] / self._tile_width, point[1] / self._tile_width

    @cached_property
    def _tile_width(self) -> float:
        return _unit_of_tiling(self.geometry.outlines or {})

    @cached_property
    def _node_centres(self) -> Mapping[int, Point]:
        if self.shows_edges:
            return _nodes_by_their_edges(self.geometry)
        return _nodes_in_rows(self.geometry.squares)


@lru_cache(maxsize=16)
def plane_of(geometry: Geometry) -> Plane:
    """The plane of a board. It is shared, so that a graph is laid out only once."""
    return Plane(geometry)


def _shape_of(geometry: Geometry) -> BoardShape:
    if not isinstance(geometry, Grid):
        return "graph"
    if geometry.outlines:
        return "tiling"
    return "hex" if geometry.over == "hex" else "square"


def _hexagon(column: int, row: int) -> Outline:
    """The outline of a square of a hex grid, in which every second row is shifted right by half a square."""
    centre_x = 2 * column + 1 + row % 2
    centre_y = 3 * row + 2
    return [((centre_x + x) / 2, (centre_y + y) * _HEX_ROW_HEIGHT / 3) for x, y in _HEXAGON]


def _whole_numbers(start: float, end: float, count: int) -> range:
    """The whole numbers that cover an interval, less any outside `range(count)`."""
    return range(max(math.floor(start), 0), min(math.ceil(end), count))


def _unit_of_tiling(outlines: Mapping[int, Outline]) -> float:
    """The length in a tiling's own coordinates that becomes one unit of the plane.

    It is the width of its smaller squares, so that their numbers can be read, unless that would make the largest
    square or the whole board too large.
    """
    widths = sorted(map(room_in, outlines.values()))
    smaller_width = widths[len(widths) // 5]
    whole = bounds(corner for outline in outlines.values() for corner in outline)
    least_for_whole = max(whole.width, whole.height) / (_MOST_UNITS_PER_TILE * len(widths))
    return max(smaller_width, widths[-1] / _WIDEST_TILE, least_for_whole) or 1


def _nodes_by_their_edges(geometry: Geometry) -> dict[int, Point]:
    """Each node's centre by the Kamada-Kawai method, or on a circle if the graph is not connected."""
    import networkx as nx

    graph = geometry.graph().to_undirected()
    points = nx.kamada_kawai_layout(graph) if nx.is_connected(graph) else nx.circular_layout(graph)
    # The points that networkx gives lie between -1 and 1.
    scale = _NODE_SPACING * math.ceil(math.sqrt(len(graph))) / 2
    return {geometry.find(name): (float(x) * scale, float(y) * scale) for name, (x, y) in points.items()}


def _nodes_in_rows(nodes: Sequence[int]) -> dict[int, Point]:
    """Each node's centre in rows of equal length, for a graph too large to lay out."""
    row_length = math.ceil(math.sqrt(min(len(nodes), limits.PAGE_SQUARES)))
    return {node: (node % row_length * _NODE_SPACING, node // row_length * _NODE_SPACING) for node in nodes}
