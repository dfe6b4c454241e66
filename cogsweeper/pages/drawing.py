"""How each square and clue of a board is drawn in a page."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from cogsweeper import limits
from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.names import column_name, coordinates, square_name
from cogsweeper.board.position import Position
from cogsweeper.pages.outlines import Outline, bounds, clue_places, is_line, middle, outlines_of, room_in
from cogsweeper.rulebook.board import Point

_HUES = {"red": 25, "blue": 255, "yellow": 100, "green": 145, "purple": 305, "orange": 60, "cyan": 200, "pink": 350}
_OTHER_HUES = {"violet": 305, "magenta": 335, "teal": 185, "aqua": 200, "lime": 130, "gold": 90, "brown": 45}
_LABELS_WIDTH = 0.7
_LEAST_LABEL_GAP = 0.3


class Drawn(NamedTuple):
    name: str
    text: str
    """Its board text, without any clue that it bears while covered or as a mine."""
    shown: str
    borne: str = ""
    """That clue, as it is drawn."""
    style: str = ""
    """Its place and outline on a tiling, and the hue of its region."""


class Row(NamedTuple):
    label: str
    squares: list[Drawn]
    shifted: bool = False
    place: Point | None = None
    """On a graph each node is a row, placed by itself; on a tiling, this is the place of the row's label."""


class RegionClue(NamedTuple):
    name: str
    shown: str
    squares: list[str]
    style: str = ""


@dataclass
class Drawing:
    shape: Literal["square", "hex", "graph", "tiling"]
    columns: float
    height: float
    rows: list[Row]
    letters: list[str] = field(default_factory=list)
    letter_places: list[float] = field(default_factory=list)
    """On a tiling. Where its squares keep to no columns there are no letters, and each square bears its name."""
    edges: list[tuple[float, float, float, float]] = field(default_factory=list)
    margin: dict[str, RegionClue] = field(default_factory=dict)
    """On a grid, the clues that stand at the end of a row or under a column, by its label."""
    placed: list[RegionClue] = field(default_factory=list)
    """On a tiling, the clues that stand beside their lines."""
    keyed: list[RegionClue] = field(default_factory=list)
    """The clues of colours and other regions, which are listed under the board."""
    kinds: dict[str, str] = field(default_factory=dict)
    """How each kind of clue is drawn, with # for its number."""
    shows_zeros: bool = True
    note: str | None = None


def drawing_of(position: Position, focus: str | None = None) -> Drawing:
    """The board, or on one too large for a page, the part of it round the `focus` square."""
    geometry, rules = position.geometry, position.rules
    if not isinstance(geometry, Grid):
        drawing = _graph(position)
    elif geometry.outlines and len(geometry.squares) <= limits.PAGE_SQUARES:
        drawing = _tiling(position, geometry)
    else:
        drawing = _grid(position, geometry, focus)
    drawing.kinds = {name: kind.drawn for name, kind in {"": rules.clue, **rules.kinds}.items() if kind.drawn != "#"}
    # A zero is left blank, as players expect, only where it cannot be taken for a square without a number.
    is_puzzle = bool(position.posted) or drawing.shape == "tiling"
    drawing.shows_zeros = is_puzzle or Mark.BLANK in position.cells or not rules.clue.zero_is_clear
    return drawing


def square_texts(position: Position) -> list[str]:
    """What `Board.write` takes for each square: its board text, with its state before any clue that it bears."""
    texts = list(map(cell_text, position.cells))
    for place, number in position.posted.items():
        if place < len(texts):
            texts[place] += cell_text(number)
    return texts


def _drawn(position: Position, square: int, hues: Mapping[int, int], style: str = "") -> Drawn:
    name, cell = position.geometry.name(square), position.cells[square]
    style += f"--hue:{hues[square]};" if square in hues else ""
    if isinstance(cell, Mark):
        return Drawn(
            name, cell.value, cell.value, position.clue(square).text if square in position.posted else "", style
        )
    return Drawn(
        name, cell_text(cell), position.clue(square).text if position.rules.names else cell_text(cell), "", style
    )


def _region_places(position: Position) -> list[int]:
    return sorted(place for place in position.posted if place >= position.geometry.size)


def _region_clue(position: Position, place: int, style: str = "") -> RegionClue:
    region = position.geometry.region(place)
    return RegionClue(region.name, position.clue(place).text, position.geometry.names(region.squares), style)


def _coloured(position: Position, places: Sequence[int]) -> tuple[list[RegionClue], dict[int, int]]:
    """The clues of these regions, and the hue of each of their squares. A region with no colour takes a spare one."""
    regions = [position.geometry.region(place) for place in places]
    known = _HUES | _OTHER_HUES
    own = [
        next((known[word] for word in known if word in (each.colour or each.name).lower()), None) for each in regions
    ]
    spare = (hue for hue in _HUES.values() if hue not in own)
    clues: list[RegionClue] = []
    hues: dict[int, int] = {}
    for place, region, hue in zip(places, regions, own, strict=True):
        # A square can show only one colour, so a region that overlaps another is seen only when it is pointed at.
        hue = (hue or next(spare, None)) if hues.keys().isdisjoint(region.squares) else None
        clues.append(_region_clue(position, place, f"--hue:{hue}" if hue else ""))
        hues |= dict.fromkeys(region.squares, hue) if hue else {}
    return clues, hues


def _grid(position: Position, grid: Grid, focus: str | None) -> Drawing:
    width = min(grid.width, max(math.isqrt(limits.PAGE_SQUARES), limits.PAGE_SQUARES // grid.height))
    height = min(grid.height, limits.PAGE_SQUARES // width)
    centre_x, centre_y = coordinates(focus or "") or (0, 0)
    across, down = _span(centre_x, width, grid.width), _span(centre_y, height, grid.height)
    lines = [place for place in _region_places(position) if is_line(grid, *grid.region(place)[:2])]
    keyed, hues = _coloured(position, [place for place in _region_places(position) if place not in lines])
    rows = [Row(str(y + 1), [_drawn(position, y * grid.width + x, hues) for x in across], y % 2 == 1) for y in down]
    drawing = Drawing("hex" if grid.over == "hex" else "square", width, height, rows, [*map(column_name, across)])
    drawing.keyed = keyed
    drawing.margin = {grid.name(place).split()[1]: _region_clue(position, place) for place in lines}
    if width * height < grid.size:
        corners = f"{square_name(across[0], down[0])} to {square_name(across[-1], down[-1])}"
        drawing.note = f"The board is too large for a page, so only {corners} is drawn."
    return drawing


def _tiling(position: Position, grid: Grid) -> Drawing:
    outlines = outlines_of(grid)
    places = {place: at for place, at in clue_places(grid, outlines).items() if place in position.posted}
    corners = [(x + step, y + step) for x, y in places.values() for step in (-0.5, 0.5)]
    left, top, right, bottom = bounds([*corners, *(point for outline in outlines.values() for point in outline)])
    left, top = left - _LABELS_WIDTH, top - _LABELS_WIDTH
    outlines = {square: [(x - left, y - top) for x, y in outline] for square, outline in outlines.items()}
    middles = {square: middle(outline) for square, outline in outlines.items()}
    keyed, hues = _coloured(position, [place for place in _region_places(position) if place not in places])
    drawing = Drawing("tiling", round(right - left, 2), round(bottom - top, 2), [], keyed=keyed)
    across, down = (_axis(grid.lines(name), middles, axis) for axis, name in enumerate(("column", "row")))
    is_ruled = bool(across and down)
    if is_ruled:
        drawing.letters, drawing.letter_places = list(across), list(across.values())
    for name, line in grid.lines("row").items():
        label = name.split()[1]
        squares = [_drawn(position, each, hues, _placing(outlines[each])) for each in line]
        drawing.rows.append(Row(label, squares, place=(0, down[label]) if is_ruled else None))
    for place, (x, y) in places.items():
        at = x - left, y - top
        to_x, to_y = min((middles[each] for each in grid.region(place).squares), key=lambda each: math.dist(each, at))
        angle = math.degrees(math.atan2(to_y - at[1], to_x - at[0]))
        drawing.placed.append(_region_clue(position, place, f"--x:{at[0]:.2f};--y:{at[1]:.2f};--angle:{angle:.0f}deg"))
    return drawing


def _axis(lines: Mapping[str, Sequence[int]], middles: Mapping[int, Point], axis: int) -> dict[str, float]:
    """Where each column's or row's label goes; nothing if the labels would not lead the eye to their squares."""
    spans = {name.split()[1]: [middles[square][axis] for square in line] for name, line in lines.items()}
    are_apart = all(min(after) - max(before) > _LEAST_LABEL_GAP for before, after in pairwise(spans.values()))
    return {label: round(fmean(span), 2) for label, span in spans.items()} if are_apart else {}


def _placing(outline: Outline) -> str:
    """A box centred on the square's middle, so that what it shows is centred too, and the polygon that clips it."""
    (x, y), (left, top, right, bottom) = middle(outline), bounds(outline)
    width, height = 2 * max(x - left, right - x, 0.01), 2 * max(y - top, bottom - y, 0.01)
    corners = ",".join(f"{50 + 100 * (a - x) / width:.1f}% {50 + 100 * (b - y) / height:.1f}%" for a, b in outline)
    size = min(max(room_in(outline), 0.6), 1.25)
    return f"--x:{x:.3f};--y:{y:.3f};--w:{width:.3f};--h:{height:.3f};--size:{size:.2f};--outline:polygon({corners});"


def _span(centre: int, length: int, whole: int) -> range:
    start = max(0, min(centre - length // 2, whole - length))
    return range(start, start + length)


def _graph(position: Position) -> Drawing:
    geometry = position.geometry
    drawn = geometry.squares[: limits.PAGE_SQUARES]
    side = math.ceil(math.sqrt(len(drawn)))
    is_small = len(drawn) <= limits.PAGE_GRAPH_NODES
    places = (
        _spread(geometry, 2.2 * side) if is_small else {node: (node % side * 2.0, node // side * 2.0) for node in drawn}
    )
    keyed, hues = _coloured(position, _region_places(position))
    rows = [Row(geometry.name(node), [_drawn(position, node, hues)], place=places[node]) for node in drawn]
    width, height = (max(place[axis] for place in places.values()) + 1.5 for axis in (0, 1))
    drawing = Drawing("graph", width, height, rows, keyed=keyed)
    if is_small:
        links = geometry.links("king")
        drawing.edges = [(*places[a], *places[b]) for a in drawn for b in links[a] if a < b]
    else:
        drawing.note = f"The graph is too large to lay out, so {len(drawn):,} nodes are listed without their edges."
    return drawing


def _spread(geometry: Geometry, side: float) -> Mapping[int, tuple[float, float]]:
    import networkx as nx

    graph = geometry.graph().to_undirected()
    spots = nx.kamada_kawai_layout(graph) if nx.is_connected(graph) else nx.circular_layout(graph)
    left, top = (min(spot[axis] for spot in spots.values()) for axis in (0, 1))
    return {
        geometry.find(name): (round(float(x - left) * side / 2, 2), round(float(y - top) * side / 2, 2))
        for name, (x, y) in spots.items()
    }
