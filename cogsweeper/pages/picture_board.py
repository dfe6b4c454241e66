"""The part of a board that a picture shows: the user's screenshot, or squares drawn from their outlines."""

import math
from collections.abc import Iterable

from cogsweeper.board.cells import HIDDEN, Mark, cell_text
from cogsweeper.board.geometry import CroppedGrid, Grid
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.pages.outlines import Outline, bounds, clue_places, middle, outlines_of, plain_outline
from cogsweeper.pages.picture_canvas import Box, Canvas, Photo, Point, Shape, Text, circle, rectangle, text_width
from cogsweeper.pages.picture_outlines import area, inset

INK, SOFT = "#1d2733", "#59657a"
_NUMBER_COLOURS = ("#59657a", "#1f4fd8", "#13793a", "#cc2130", "#22258c", "#861c1c", "#0a7b83", "#1d2733", "#59657a")
_RULER = 24
_CONTEXT, _LEAST, _MOST = 1, (7, 5), 60
"""In squares: how much is shown round the argument, the smallest view, and the largest."""


class BoardView:
    def __init__(self, position: Position, focus: list[str], screenshot: Screenshot | None, room: float) -> None:
        self.position, geometry = position, position.geometry
        self._outlines = _outlines(position)
        self.is_ruled = isinstance(geometry, Grid) and geometry.outlines is None and geometry.over != "hex"
        self._screenshot = screenshot if self.is_ruled else None
        self._places = {geometry.name(place): place for place in self._outlines}
        wanted = [self._places[name] for name in focus if name in self._places]
        whole = [*geometry.squares, *(place for place in position.posted if place in self._outlines), *wanted]
        self._window = _window(self._bounds(wanted or whole), self._bounds(whole))
        left, top, right, bottom = self._window
        self._ruler = _RULER if self.is_ruled else 0
        self.side = max(26.0, min(72, (room - 2 * self._ruler) / (right - left), 560 / (bottom - top)))
        self.width, self.height = (right - left) * self.side + 2 * self._ruler, (bottom - top) * self.side + self._ruler
        self._corner = (0.0, 0.0)
        self._shown = [place for place in dict.fromkeys(whole) if _holds(self._window, self._bounds([place]))]
        self._places = {geometry.name(place): place for place in self._shown}
        self._focus = set(wanted)

    def _bounds(self, places: list[int]) -> Box:
        return bounds([point for place in places for point in self._outlines[place]])

    def place_at(self, x: float, y: float) -> None:
        self._corner = (x + self._ruler, y + self._ruler)

    def _on_canvas(self, x: float, y: float) -> Point:
        return self._corner[0] + (x - self._window[0]) * self.side, self._corner[1] + (y - self._window[1]) * self.side

    def _outline(self, place: int) -> list[Point]:
        return [self._on_canvas(*point) for point in self._outlines[place]]

    def outlines_of(self, names: Iterable[str]) -> list[list[Point]]:
        """Those that are in view."""
        return [self._outline(self._places[name]) for name in names if name in self._places]

    def centres_of(self, names: Iterable[str]) -> list[Point]:
        return [middle(outline) for outline in self.outlines_of(names)]

    def draw(self, canvas: Canvas) -> None:
        geometry = self.position.geometry
        if not isinstance(geometry, Grid):
            shown = set(self._shown)
            pairs = [(a, b) for a in self._shown if a < geometry.size for b in geometry.neighbours(a) if b in shown]
            canvas.items += [
                Shape([middle(self._outline(end)) for end in pair], None, SOFT, 1.5, is_closed=False) for pair in pairs
            ]
        if self._screenshot:
            canvas.items.append(self._photo(self._screenshot))
        for place in self._shown:
            if place >= geometry.size or not self._screenshot:
                canvas.items += self._square(place)
        if isinstance(geometry, Grid) and self.is_ruled:
            left, top, right, bottom = map(round, self._window)
            for column in range(max(left, 0), min(right, geometry.width)):
                x, y = self._on_canvas(column + 0.5, top)
                canvas.items.append(Text((x, y - 12), column_name(column), 14, SOFT, is_bold=True, is_centred=True))
            for row in range(max(top, 0), min(bottom, geometry.height)):
                x, y = self._on_canvas(left, row + 0.5)
                canvas.items.append(Text((x - 18, y + 5), str(row + 1), 14, SOFT, is_bold=True, is_centred=True))

    def _photo(self, screenshot: Screenshot) -> Photo:
        lattice = screenshot.lattice
        left, top, right, bottom = self._window
        part = (max(left, 0), max(top, 0), min(right, lattice.columns), min(bottom, lattice.rows))
        target = (*self._on_canvas(*part[:2]), *self._on_canvas(*part[2:]))
        return Photo(screenshot.size, lattice.part(*part).box, target, screenshot.pixels)

    def _square(self, place: int) -> list[Shape | Text]:
        position, outline = self.position, self._outline(place)
        outline = outline if area(outline) > 0 else outline[::-1]
        (x, y), side = middle(outline), min(self.side * 1.2, math.sqrt(area(outline)))
        cell = position.cells[place] if place < len(position.cells) else None
        number = position.clues.get(place)
        items: list[Shape | Text] = []
        if cell is not None:
            items.append(Shape(inset(outline, 1), "#aebbcf" if cell in HIDDEN else "#eeebe2"))
        elif number is None:
            items.append(Shape(inset(outline, 1), "#aebbcf55"))
        if number is not None and (number != 0 or cell != 0 or place in self._focus or not position.is_plain):
            text = cell_text(number)
            size = min(side * (0.56 if self.is_ruled else 0.44), side * 0.8 / text_width(text, 1.05))
            colour = _NUMBER_COLOURS[number] if isinstance(number, int) and 0 <= number <= 8 else INK
            items.append(Text((x, y + size * 0.36), text, size, colour, is_bold=True, is_centred=True))
        # Beside a number, a flag or a mine moves to the corner.
        if number is not None:
            x, y, side = x + side * 0.3, y - side * 0.25, side * 0.5
        if cell is Mark.FLAG:
            pole = [(x - side * 0.12, y + side * rise) for rise in (-0.27, 0.27)]
            cloth = [pole[0], (x + side * 0.24, y - side * 0.11), (pole[0][0], y + side * 0.05)]
            items += [Shape(cloth, "#d11f2d"), Shape(pole, None, INK, side * 0.05, is_closed=False)]
        elif cell is Mark.MINE:
            items += mine_shapes((x, y), side * 0.3, INK)
        elif cell is Mark.QUESTION:
            items.append(Text((x, y + side * 0.2), "?", side * 0.56, INK, is_bold=True, is_centred=True))
        if not self.is_ruled and place in self._focus and cell is not None:
            x, y = middle(outline)
            items.append(Text((x, y + self.side * 0.44 + 2), position.geometry.name(place), 11, INK, is_centred=True))
        return items


def mine_shapes(centre: Point, radius: float, colour: str) -> list[Shape]:
    tips = circle(centre, radius, 8)
    spikes = [Shape([tips[tip], tips[tip + 4]], None, colour, radius * 0.22, is_closed=False) for tip in range(4)]
    return [*spikes, Shape(circle(centre, radius * 0.66), colour)]


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[axis] - 0.01 <= inner[axis] and inner[axis + 2] <= outer[axis + 2] + 0.01 for axis in (0, 1))


def _window(wanted: Box, whole: Box) -> Box:
    spans = []
    for axis, least in enumerate(_LEAST):
        start, end = wanted[axis] - _CONTEXT, wanted[axis + 2] + _CONTEXT
        length = min(max(end - start, least), whole[axis + 2] - whole[axis], _MOST)
        start = max(whole[axis], min(start - (length - end + start) // 2, whole[axis + 2] - length))
        spans.append((start, start + length))
    return spans[0][0], spans[1][0], spans[0][1], spans[1][1]


def _outlines(position: Position) -> dict[int, Outline]:
    """For each square, and each clue that stands beside the board, in units of about one square."""
    geometry = position.geometry
    if not isinstance(geometry, Grid):
        import networkx as nx

        graph, reach = geometry.graph().to_undirected(), 1.1 * math.sqrt(geometry.size)
        spots = (
            nx.kamada_kawai_layout(graph) if len(graph) <= 300 and nx.is_connected(graph) else nx.circular_layout(graph)
        )
        return {geometry.find(name): circle((x * reach, y * reach), 0.55) for name, (x, y) in spots.items()}
    outlines = outlines_of(geometry)
    if isinstance(geometry, CroppedGrid):
        for square, (column, row) in enumerate(geometry.margin, geometry.size):
            outlines[square] = plain_outline(column, row, geometry.over == "hex")
    for place, (x, y) in clue_places(geometry, outlines).items():
        outlines[place] = rectangle(x - 0.45, y - 0.45, x + 0.45, y + 0.45)
    return outlines
