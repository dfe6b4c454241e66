"""The one description of a drawn board, which pages, pictures and puzzle sheets each render in their own medium.

A `Scene` is the board itself, and `set_borders` gives the lines that a sentence draws on it. The marks that change as
a reader goes on are in an `Overlay`. All coordinates are those of the board's `Plane`.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from statistics import fmean
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, cell_text
from cogsweeper.board.doubts import doubted_sides
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import column_name
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.pages.plane import BoardShape, Plane, plane_of
from cogsweeper.pages.polygons import Box, Outline, Point, inset, middle
from cogsweeper.trace.steps import SquareSet

# Hues are angles in the OKLCH colour space, by the word that a region's name or colour may hold.
_HUES = {"red": 25, "blue": 255, "yellow": 100, "green": 145, "purple": 305, "orange": 60, "cyan": 200, "pink": 350}
_RARER_HUES = {"violet": 305, "magenta": 335, "teal": 185, "aqua": 200, "lime": 130, "gold": 90, "brown": 45}
_LEAST_GAP_BETWEEN_LINES = 0.3  # Rows or columns that lie closer than this cannot be told apart by their labels.

BORDER_COLOURS = 8
"""How many colours the borders of sets take in turn."""
_MOST_SQUARES_IN_A_BORDER = 1200
_FIRST_INSET = 0.045
_FURTHER_INSET = 0.085  # for each border that already runs through the same squares
_MOST_NESTED_BORDERS = 4
_LABEL_SPACING = 0.8


class SceneSquare(NamedTuple):
    name: str
    outline: Outline
    cell: Cell | None
    """None for an unseen square beyond a cropped board."""
    clue: str
    """The clue that it shows or bears, as it is drawn. Empty if it has none."""
    row: str
    """The label of its row. On a graph, each node is a row by itself."""
    hue: int | None
    """That of the coloured region that it belongs to."""
    is_shaded: bool = False
    """Whether it is one of the squares that a chequered board shades."""

    @property
    def centre(self) -> Point:
        return middle(self.outline)


class RegionClue(NamedTuple):
    """A clue that stands on no square: that of a row, a column, a colour or any other region."""

    name: str
    title: str
    """Its name in the reader's language."""
    text: str
    squares: list[str]
    at: Point | None
    """None if it has no place by the board, and so must be listed."""
    hue: int | None

    @property
    def stacked(self) -> list[str]:
        """Its numbers, for writing one under another. A list that stood across would run into the next column's."""
        return self.text.split(",")


@dataclass(frozen=True)
class Scene:
    shape: BoardShape
    frame: Box
    """The smallest box that holds its squares."""
    squares: list[SceneSquare]
    region_clues: list[RegionClue]
    edges: list[tuple[Point, Point]]
    """On a graph, the lines between the centres of its nodes."""
    column_labels: dict[str, float]
    """Each column's x. Where squares keep to no rows and columns there are none, and squares must bear their names."""
    row_labels: dict[str, float]
    """Each row's y."""
    doubted_sides: list[str]
    """The sides of `frame` beyond which the board may go on."""
    shows_zeros: bool
    """False where a zero is left blank, as players expect, since it cannot be taken for a square with no number."""

    @property
    def is_chequered(self) -> bool:
        return any(square.is_shaded for square in self.squares)


class SetBorder(NamedTuple):
    """The line round a set of squares that a sentence speaks of."""

    squares: list[str]
    loops: list[list[Point]]
    """Empty for a set that is too large to draw a line round."""
    colour: int
    """From 0 to below `BORDER_COLOURS`."""
    label: str = ""
    """How many mines the set holds."""
    label_at: Point | None = None


def scene_of(position: Position, squares: Sequence[int] | None = None) -> Scene:
    """The scene of a whole position, or of only these squares, which must be in reading order."""
    plane = plane_of(position.geometry)
    if squares is None:
        squares = position.geometry.squares
    region_clues = _region_clues(position, plane)
    hues = {name: clue.hue for clue in region_clues if clue.hue for name in clue.squares}
    frame = plane.bounds_of(squares)
    column_labels, row_labels = _line_labels(plane, squares)
    is_puzzle = bool(position.posted) or plane.shape == "tiling"
    return Scene(
        shape=plane.shape,
        frame=frame,
        squares=[_square(position, plane, square, hues) for square in squares],
        region_clues=region_clues,
        edges=_edges(plane, squares),
        column_labels=column_labels,
        row_labels=row_labels,
        doubted_sides=[side for side in doubted_sides(position) if _reaches(frame, plane.bounds, side)],
        shows_zeros=is_puzzle or Mark.BLANK in position.cells or not position.rules.clue.zero_is_clear,
    )


def set_borders(
    position: Position, sets: Iterable[SquareSet], is_drawn: Callable[[int], bool] | None = None
) -> list[SetBorder]:
    """The borders of sets that are shown together. Each set has its own colour, and those that overlap are nested.

    A set that is compared with another has two borders. They go round only the squares for which `is_drawn` holds,
    which by default are all but the unseen squares beyond a cropped board.
    """
    geometry = position.geometry
    placer = _BorderPlacer(plane_of(geometry))
    borders = []
    for index, square_set in enumerate(sets):
        # Two sets that hold equally many mines both say so. Any other comparison is read from the first set.
        minus_label = "=" if square_set.label == "=" else ""
        for names, label in ((square_set.squares, square_set.label), (square_set.minus, minus_label)):
            squares = [geometry.index_of(name) for name in names]
            drawn = [square for square in squares if (is_drawn(square) if is_drawn else square < geometry.size)]
            if drawn:
                borders.append(placer.place(drawn, label, index % BORDER_COLOURS))
    return borders


def region_borders(position: Position, clue: RegionClue) -> list[SetBorder]:
    """The border round a region's squares, labelled with its clue. Empty if the region has no squares."""
    squares = [position.geometry.index_of(name) for name in clue.squares]
    placer = _BorderPlacer(plane_of(position.geometry))
    return [placer.place(squares, clue.text, colour=0)] if squares else []


class _BorderPlacer:
    """Makes borders one after another, keeping each line and each label clear of the earlier ones."""

    def __init__(self, plane: Plane) -> None:
        self._plane = plane
        self._depths_by_square: dict[int, set[int]] = {}
        self._label_points: list[Point] = []

    def place(self, squares: list[int], label: str, colour: int) -> SetBorder:
        names = [self._plane.geometry.name(square) for square in squares]
        if len(squares) > _MOST_SQUARES_IN_A_BORDER:
            return SetBorder(names, [], colour)
        distance = _FIRST_INSET + _FURTHER_INSET * (self._take_depth(squares) % _MOST_NESTED_BORDERS)
        loops = [inset(loop, distance) for loop in self._plane.border_of(squares)]
        if not (loops and label):
            return SetBorder(names, loops, colour)
        return SetBorder(names, loops, colour, label, self._take_corner(loops))

    def _take_depth(self, squares: list[int]) -> int:
        """The outermost depth of nesting that no earlier border uses on any of these squares. It is then in use."""
        in_use = [self._depths_by_square.setdefault(square, set()) for square in squares]
        taken = set().union(*in_use)
        depth = next(depth for depth in count() if depth not in taken)
        for depths in in_use:
            depths.add(depth)
        return depth

    def _take_corner(self, loops: list[list[Point]]) -> Point:
        """A corner for a label: the first in reading order that is clear of the earlier labels, or else the first."""
        corners = sorted((corner for loop in loops for corner in loop), key=lambda at: (round(at[1], 1), at[0]))
        corner = next(filter(self._is_clear_of_labels, corners), corners[0])
        self._label_points.append(corner)
        return corner

    def _is_clear_of_labels(self, point: Point) -> bool:
        return all(math.dist(point, other) > _LABEL_SPACING for other in self._label_points)


def _square(position: Position, plane: Plane, square: int, hues: Mapping[str, int]) -> SceneSquare:
    geometry = position.geometry
    name = geometry.name(square)
    row = str(geometry.xy(square)[1] + 1) if isinstance(geometry, Grid) else name
    if square >= geometry.size:
        return SceneSquare(name, plane.outline(square), None, "", row, None)
    cell = position.cells[square]
    clue = _clue_text(position, square)
    return SceneSquare(name, plane.outline(square), cell, clue, row, hues.get(name), position.is_shaded(square))


def _clue_text(position: Position, square: int) -> str:
    """The clue of a square as its rules draw it, or nothing if it has no clue."""
    cell = position.cells[square]
    if isinstance(cell, Mark):
        return position.clue(square).text if square in position.posted else ""
    return position.clue(square).text if position.rules.names else cell_text(cell)


def _region_clues(position: Position, plane: Plane) -> list[RegionClue]:
    """The clues that stand on no square. Each that has no place by the board gets a hue, to show its squares by."""
    geometry = position.geometry
    places = sorted(place for place in position.posted if place >= geometry.size)
    points = {place: plane.clue_point(place) for place in places}
    hues = _hues_of_regions(position, [place for place in places if points[place] is None])
    clues = []
    for place in places:
        region = geometry.region(place)
        title = place_in_words(region.name, position.wording)
        squares = geometry.names(region.squares)
        clues.append(RegionClue(region.name, title, position.clue(place).text, squares, points[place], hues.get(place)))
    return clues


def _hues_of_regions(position: Position, places: Sequence[int]) -> dict[int, int | None]:
    """By place, the hue that a region's colour or name stands for, or else a spare one while there are any.

    A square can show only one colour, so a region that overlaps an earlier coloured one gets none.
    """
    regions = {place: position.geometry.region(place) for place in places}
    named_hues = {place: _hue_named_in(region.colour or region.name) for place, region in regions.items()}
    spare_hues = (hue for hue in _HUES.values() if hue not in named_hues.values())
    hues = {}
    coloured_squares: set[int] = set()
    for place, region in regions.items():
        if coloured_squares.isdisjoint(region.squares):
            hues[place] = named_hues[place] or next(spare_hues, None)
            coloured_squares.update(region.squares)
    return hues


def _hue_named_in(text: str) -> int | None:
    for word, hue in (_HUES | _RARER_HUES).items():
        if word in text.lower():
            return hue
    return None


def _edges(plane: Plane, squares: Sequence[int]) -> list[tuple[Point, Point]]:
    """On a graph, each edge between two of these nodes, once."""
    if not plane.shows_edges:
        return []
    centres = {node: middle(plane.outline(node)) for node in squares}
    links = plane.geometry.links("king")
    pairs = [(node, other) for node in squares for other in links[node] if node < other and other in centres]
    return [(centres[node], centres[other]) for node, other in pairs]


def _line_labels(plane: Plane, squares: Sequence[int]) -> tuple[dict[str, float], dict[str, float]]:
    """The x of each column's label and the y of each row's. Both are empty if labels would not lead to the squares."""
    grid = plane.geometry
    if not isinstance(grid, Grid):
        return {}, {}
    xs_by_column: dict[int, list[float]] = {}
    ys_by_row: dict[int, list[float]] = {}
    for square in squares:
        if square < grid.size:
            column, row = grid.xy(square)
            x, y = middle(plane.outline(square))
            xs_by_column.setdefault(column, []).append(x)
            ys_by_row.setdefault(row, []).append(y)
    if plane.shape == "tiling" and not (_lie_apart(xs_by_column) and _lie_apart(ys_by_row)):
        return {}, {}
    # A column of a hex grid zigzags, and its label stands over its top square.
    columns = {column: xs[0] if plane.shape == "hex" else fmean(xs) for column, xs in xs_by_column.items()}
    column_labels = {column_name(column): columns[column] for column in sorted(columns)}
    row_labels = {str(row + 1): fmean(ys_by_row[row]) for row in sorted(ys_by_row)}
    return column_labels, row_labels


def _lie_apart(coordinates_by_line: Mapping[int, list[float]]) -> bool:
    """Whether the squares of each row, or column, all lie clearly beyond those of the one before."""
    lines = [coordinates_by_line[line] for line in sorted(coordinates_by_line)]
    return all(min(after) - max(before) > _LEAST_GAP_BETWEEN_LINES for before, after in pairwise(lines))


def _reaches(part: Box, whole: Box, side: str) -> bool:
    """Whether a part of a board includes the board's outermost squares on this side."""
    beyond_whole: float = getattr(part, side) - getattr(whole, side)
    if side in ("left", "top"):
        beyond_whole = -beyond_whole
    # The rows of a hex grid end half a square apart.
    return beyond_whole >= -1 / 2
