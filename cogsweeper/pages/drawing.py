"""Where each square of a board is drawn, and what is shown on top of it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import BaseModel

from cogsweeper import limits
from cogsweeper.board.cells import cell_text
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.names import column_name, coordinates, square_name
from cogsweeper.board.position import Position
from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step

SquareMark = Literal["safe", "mine", "laid", "wrong"]
"""Proven safe, a proven mine, a mine of the layout, or a number that is in question."""


class Scene(BaseModel):
    """What is shown on top of the squares, by name. `board.js` paints the same."""

    marks: dict[str, SquareMark] = {}
    odds: MoveOdds | None = None
    best: str | None = None
    played: list[str] = []

    @classmethod
    def of(cls, explanation: Explanation) -> "Scene":
        guess = explanation.guess
        wrong: dict[str, SquareMark] = {name: "wrong" for each in explanation.findings for name in each.squares}
        return cls(
            marks=wrong | marks_of(explanation.steps),
            odds=explanation.odds and compact(explanation.odds),
            best=guess.square if guess else None,
        )


def marks_of(steps: Sequence[Step]) -> dict[str, SquareMark]:
    marks: dict[str, SquareMark] = {name: "safe" for step in steps for name in step.safe}
    return marks | {name: "mine" for step in steps for name in step.mines}


def compact(odds: Odds) -> MoveOdds:
    """The odds with the figure that most squares share given once, so that the board need not repeat it."""
    rounded = {
        name: chance if chance in (0, 1) else min(max(round(chance, 6), 1e-6), 1 - 1e-6)
        for name, chance in odds.squares.items()
    }
    doubts = Counter(chance for chance in rounded.values() if 0 < chance < 1).most_common(1)
    usual = doubts[0][0] if doubts and doubts[0][1] > 12 else None
    squares = {name: chance for name, chance in rounded.items() if chance != usual}
    return MoveOdds(squares=squares, elsewhere=usual, error=odds.error)


class Drawn(NamedTuple):
    name: str
    text: str


class Row(NamedTuple):
    label: str
    squares: list[Drawn]
    shifted: bool = False
    place: tuple[float, float] | None = None
    """On a graph each node is a row, placed by itself."""


@dataclass
class Drawing:
    shape: Literal["square", "hex", "graph"]
    columns: float
    height: float
    rows: list[Row]
    letters: list[str] = field(default_factory=list)
    edges: list[tuple[float, float, float, float]] = field(default_factory=list)
    shows_zeros: bool = True
    note: str | None = None


def drawing_of(position: Position, focus: str | None = None) -> Drawing:
    """The board, or on one too large for a page, the part of it round the `focus` square."""
    geometry = position.geometry
    drawing = _grid(position, geometry, focus) if isinstance(geometry, Grid) else _graph(position)
    # A zero is left blank, as players expect, only where it cannot be taken for a square without a number.
    has_blanks = any(square.text == "_" for row in drawing.rows for square in row.squares)
    drawing.shows_zeros = has_blanks or not position.rules.clue.zero_is_clear
    return drawing


def _grid(position: Position, grid: Grid, focus: str | None) -> Drawing:
    width = min(grid.width, max(math.isqrt(limits.PAGE_SQUARES), limits.PAGE_SQUARES // grid.height))
    height = min(grid.height, limits.PAGE_SQUARES // width)
    centre_x, centre_y = coordinates(focus or "") or (0, 0)
    across, down = _span(centre_x, width, grid.width), _span(centre_y, height, grid.height)
    rows = [
        Row(
            str(y + 1),
            [Drawn(square_name(x, y), cell_text(position.cells[y * grid.width + x])) for x in across],
            shifted=y % 2 == 1,
        )
        for y in down
    ]
    drawing = Drawing("hex" if grid.over == "hex" else "square", width, height, rows, [*map(column_name, across)])
    if width * height < grid.size:
        corners = f"{square_name(across[0], down[0])} to {square_name(across[-1], down[-1])}"
        drawing.note = f"The board is too large for a page, so only {corners} is drawn."
    return drawing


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
    rows = [
        Row(geometry.name(node), [Drawn(geometry.name(node), cell_text(position.cells[node]))], place=places[node])
        for node in drawn
    ]
    width, height = (max(place[axis] for place in places.values()) + 1.5 for axis in (0, 1))
    drawing = Drawing("graph", width, height, rows)
    if is_small:
        drawing.edges = [(*places[a], *places[b]) for a in drawn for b in geometry.neighbours(a) if a < b]
    else:
        drawing.note = f"The graph is too large to lay out, so {len(drawn):,} nodes are listed without their edges."
    return drawing


def _spread(geometry: Geometry, side: float) -> Mapping[int, tuple[float, float]]:
    import networkx as nx

    graph = geometry.graph()
    spots = nx.kamada_kawai_layout(graph) if nx.is_connected(graph) else nx.circular_layout(graph)
    left, top = (min(spot[axis] for spot in spots.values()) for axis in (0, 1))
    return {
        geometry.find(name): (round(float(x - left) * side / 2, 2), round(float(y - top) * side / 2, 2))
        for name, (x, y) in spots.items()
    }
