"""A scene as a page draws it: a table of squares, with the CSS that puts each in its place."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.pages.polygons import Box, Outline, Point, bounds, middle, room_in
from cogsweeper.pages.scene import RegionClue, Scene, SceneSquare, SetBorder, region_borders, scene_of, set_borders
from cogsweeper.rulebook.statement import statement_of
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.steps import SquareSet

# These lengths are in squares.
_ROOM_FOR_LABELS = 0.7
_ROOM_FOR_NODE_NAMES = 0.5
_ROOM_ROUND_A_CLUE = 0.5
_THINNEST_TILE = 0.02
_LETTERS_A_SQUARE = 4  # of a clue in the margin
_LINES_A_SQUARE = 2
_SMALLEST_TEXT, _LARGEST_TEXT = 0.6, 1.25  # as a share of the text's size on a plain square

ScriptBorder = dict[str, object]
"""A `SetBorder` as boxes.js takes it."""


class DrawnSquare(NamedTuple):
    name: str
    text: str
    """Its board text, without any clue that it bears while covered or as a mine."""
    shown: str
    """What is written in it."""
    borne: str
    """The clue that it bears while covered or as a mine, as it is drawn."""
    hue: int | None
    is_shaded: bool
    style: str


class Row(NamedTuple):
    label: str
    squares: list[DrawnSquare]
    is_shifted: bool = False
    """Whether it stands half a square to the right, as every second row of a hex grid does."""
    style: str = ""
    """On a graph it places the row's one node, and on a tiling the row's label."""


class DrawnClue(NamedTuple):
    clue: RegionClue
    borders: list[ScriptBorder]
    """What is drawn while the pointer is on it."""
    style: str


@dataclass
class Drawing:
    scene: Scene
    words: Wording
    columns: float
    """Its width in squares."""
    height: float
    rows: list[Row]
    origin: Point = (0, 0)
    """On a graph or a tiling, the point of the scene at its top left."""
    line_clues: dict[str, DrawnClue] = field(default_factory=dict)
    """On a grid, the clues that stand at the end of a row or under a column, by its label."""
    placed_clues: list[DrawnClue] = field(default_factory=list)
    """On a tiling, the clues that stand beside their lines."""
    listed_clues: list[DrawnClue] = field(default_factory=list)
    """The clues of colours and other regions, which are listed under the board."""
    clue_forms: dict[str, str] = field(default_factory=dict)
    """How each kind of clue is drawn, with # for its number."""
    note: str | None = None
    """What was left out, if anything was."""
    statement: str = ""
    """The variant's rules in words."""

    @property
    def margin_width(self) -> float:
        """The room, in squares, that the clues at the ends of the rows take."""
        clues = [drawn.clue for label, drawn in self.line_clues.items() if label in self.scene.row_labels]
        return max((max(len(clue.text) / _LETTERS_A_SQUARE, 1) for clue in clues), default=0)

    @property
    def margin_height(self) -> float:
        """The room, in squares, that the clues under the columns take."""
        clues = [drawn.clue for label, drawn in self.line_clues.items() if label in self.scene.column_labels]
        return max((max(len(clue.stacked) / _LINES_A_SQUARE, 1) for clue in clues), default=0)


def drawing_of(position: Position, focus: str | None = None) -> Drawing:
    """The board, or on one too large for a page, the part of it round the `focus` square."""
    geometry, words = position.geometry, position.wording
    if not isinstance(geometry, Grid):
        nodes = geometry.squares[: limits.PAGE_SQUARES]
        drawing = _drawing(position, nodes)
        if geometry.size > limits.PAGE_GRAPH_NODES:
            drawing.note = words.say("page.notice.no_edges", count=words.digits(len(nodes)))
        return drawing
    if geometry.outlines and len(geometry.squares) <= limits.PAGE_SQUARES:
        return _drawing(position, geometry.squares)
    squares = _squares_round(geometry, focus)
    drawing = _drawing(position, squares)
    if geometry.size > limits.PAGE_SQUARES:
        first, last = geometry.name(squares[0]), geometry.name(squares[-1])
        drawing.note = words.say("page.notice.part_drawn", first=first, last=last)
    return drawing


def drawing_of_part(position: Position, names: Sequence[str], margin: int) -> Drawing:
    """The part of a plain square grid that holds these squares, with a margin. Any other board is drawn as usual."""
    grid = position.geometry
    if not isinstance(grid, Grid) or grid.outlines or grid.over == "hex" or grid.regions:
        return drawing_of(position, names[0])
    xs, ys = zip(*(grid.xy(grid.index_of(name)) for name in names), strict=True)
    columns = range(max(min(xs) - margin, 0), min(max(xs) + margin + 1, grid.width))
    rows = range(max(min(ys) - margin, 0), min(max(ys) + margin + 1, grid.height))
    if len(columns) * len(rows) > limits.PAGE_SQUARES:
        return drawing_of(position, names[0])
    return _drawing(position, [row * grid.width + column for row in rows for column in columns])


def square_texts(position: Position) -> list[str]:
    """What `Board.write` of board.js takes for each square: its board text, followed by any clue that it bears."""
    texts = list(map(cell_text, position.cells))
    for place, number in position.posted.items():
        if place < len(texts):
            texts[place] += cell_text(number)
    return texts


def script_borders(position: Position, sets: Iterable[SquareSet]) -> list[ScriptBorder]:
    """The borders of sets that are shown together, in the form that boxes.js draws."""
    return [_script_border(border) for border in set_borders(position, sets)]


def _script_border(border: SetBorder) -> ScriptBorder:
    path = "".join(_svg_path(loop) for loop in border.loops)
    fields: ScriptBorder = {"squares": border.squares, "path": path, "colour": border.colour}
    if border.label_at:
        fields["label"] = border.label
        fields["labelAt"] = [round(coordinate, 2) for coordinate in border.label_at]
    return fields


def _svg_path(loop: Outline) -> str:
    corners = " ".join(f"{x:.2f},{y:.2f}" for x, y in loop)
    return f"M{corners}Z"


def _squares_round(grid: Grid, focus: str | None) -> list[int]:
    """The squares and holes of the largest rectangle that a page can take, as nearly centred on `focus` as can be."""
    widest = max(math.isqrt(limits.PAGE_SQUARES), limits.PAGE_SQUARES // grid.height)
    width = min(grid.width, widest)
    height = min(grid.height, limits.PAGE_SQUARES // width)
    focus_column, focus_row = coordinates(focus or "") or (0, 0)
    columns = _centred_range(focus_column, width, grid.width)
    rows = _centred_range(focus_row, height, grid.height)
    squares = [row * grid.width + column for row in rows for column in columns]
    if grid.outlines:
        # A tiling's holes have no outline to draw.
        return [square for square in squares if square in grid.outlines] or list(grid.squares[: limits.PAGE_SQUARES])
    return squares


def _centred_range(centre: int, length: int, count: int) -> range:
    """The run of `length` numbers from `range(count)` whose middle is nearest to `centre`."""
    start = max(0, min(centre - length // 2, count - length))
    return range(start, start + length)


def _drawing(position: Position, squares: Sequence[int]) -> Drawing:
    scene = scene_of(position, squares)
    if scene.shape == "graph":
        drawing = _graph(scene, position.wording)
    elif scene.shape == "tiling":
        drawing = _tiling(scene, position.wording)
    else:
        drawing = _grid(scene, position.wording)
    for clue in scene.region_clues:
        _add_region_clue(drawing, position, clue)
    kinds = {"": position.rules.clue, **position.rules.kinds}
    drawing.clue_forms = {name: kind.drawn for name, kind in kinds.items() if kind.drawn != "#"}
    drawing.statement = position.wording.paragraph(statement_of(position.rules))
    return drawing


def _grid(scene: Scene, words: Wording) -> Drawing:
    """Squares or hexagons in rows, which the table itself lays out."""
    rows = [
        Row(label, [_drawn(square) for square in squares], is_shifted=int(label) % 2 == 0)
        for label, squares in groupby(scene.squares, lambda square: square.row)
    ]
    return Drawing(scene, words, len(scene.column_labels), len(rows), rows)


def _tiling(scene: Scene, words: Wording) -> Drawing:
    """Squares of any shape, each of which is placed and clipped by its own style."""
    points = scene.frame.corners
    for clue in scene.region_clues:
        if clue.at:
            points += bounds([clue.at]).grown(_ROOM_ROUND_A_CLUE).corners
    inner = bounds(points)
    frame = Box(inner.left - _ROOM_FOR_LABELS, inner.top - _ROOM_FOR_LABELS, inner.right, inner.bottom)
    origin = frame.left, frame.top
    rows = []
    for label, squares in groupby(scene.squares, lambda square: square.row):
        drawn = [_drawn(square, _tile_style(square.outline, origin)) for square in squares]
        label_style = _place_style((frame.left, scene.row_labels[label]), origin) if scene.row_labels else ""
        rows.append(Row(label, drawn, style=label_style))
    return Drawing(scene, words, round(frame.width, 2), round(frame.height, 2), rows, origin)


def _graph(scene: Scene, words: Wording) -> Drawing:
    """Round nodes, each a row of the table, with its name as the row's label."""
    frame = scene.frame
    origin = frame.left, frame.top
    rows = []
    for node in scene.squares:
        box = bounds(node.outline)
        rows.append(Row(node.name, [_drawn(node)], style=_place_style((box.left, box.top), origin)))
    width, height = frame.width + _ROOM_FOR_NODE_NAMES, frame.height + _ROOM_FOR_NODE_NAMES
    return Drawing(scene, words, round(width, 2), round(height, 2), rows, origin)


def _drawn(square: SceneSquare, style: str = "") -> DrawnSquare:
    assert square.cell is not None, "a page draws no unseen square"
    text = cell_text(square.cell)
    style += _hue_style(square.hue)
    if isinstance(square.cell, Mark):
        return DrawnSquare(square.name, text, text, square.clue, square.hue, square.is_shaded, style)
    return DrawnSquare(square.name, text, square.clue, "", square.hue, square.is_shaded, style)


def _add_region_clue(drawing: Drawing, position: Position, clue: RegionClue) -> None:
    """Put a region's clue where it belongs in a drawing: in a list, by its line on a tiling, or in a grid's margin."""
    borders = [_script_border(border) for border in region_borders(position, clue)]
    if clue.at is None:
        drawing.listed_clues.append(DrawnClue(clue, borders, _hue_style(clue.hue)))
    elif drawing.scene.shape == "tiling":
        style = _place_style(clue.at, drawing.origin) + _pointer_style(clue.at, clue.squares, drawing.scene)
        drawing.placed_clues.append(DrawnClue(clue, borders, style))
    else:
        line_label = clue.name.partition(" ")[2]
        drawing.line_clues[line_label] = DrawnClue(clue, borders, "")


def _hue_style(hue: int | None) -> str:
    return f"--hue:{hue};" if hue else ""


def _place_style(point: Point, origin: Point) -> str:
    return f"--x:{point[0] - origin[0]:.3f};--y:{point[1] - origin[1]:.3f};"


def _pointer_style(start: Point, names: Sequence[str], scene: Scene) -> str:
    """The angle of a small arrow from a clue to the nearest of its squares."""
    centres = [square.centre for square in scene.squares if square.name in names]
    x, y = min(centres, key=lambda centre: math.dist(centre, start), default=start)
    return f"--angle:{math.degrees(math.atan2(y - start[1], x - start[0])):.0f}deg;"


def _tile_style(outline: Outline, origin: Point) -> str:
    """A box centred on a square's middle, so that what it shows is centred too, and the polygon that clips the box."""
    centre_x, centre_y = middle(outline)
    box = bounds(outline)
    width = max(2 * (centre_x - box.left), 2 * (box.right - centre_x), _THINNEST_TILE)
    height = max(2 * (centre_y - box.top), 2 * (box.bottom - centre_y), _THINNEST_TILE)
    corners = [f"{0.5 + (x - centre_x) / width:.1%} {0.5 + (y - centre_y) / height:.1%}" for x, y in outline]
    text_size = min(max(room_in(outline), _SMALLEST_TEXT), _LARGEST_TEXT)
    place = _place_style((centre_x, centre_y), origin)
    return f"{place}--w:{width:.3f};--h:{height:.3f};--size:{text_size:.2f};--outline:polygon({','.join(corners)});"
