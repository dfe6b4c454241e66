"""A scene as a picture draws it: only the part that matters, over the user's screenshot if there is one."""

import math
from collections.abc import Iterable, Iterator, Mapping

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import badge_text_at, badges_of
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.pages import picture_signs as signs
from cogsweeper.pages.picture_canvas import Item, Photo, Shape
from cogsweeper.pages.picture_fonts import text_width
from cogsweeper.pages.picture_signs import AMBER, INK, SOFT_INK, PictureMark
from cogsweeper.pages.plane import Plane, plane_of
from cogsweeper.pages.polygons import Box, Outline, Point, area, bounds, circle, clockwise, inset, middle
from cogsweeper.pages.scene import SceneSquare, scene_of, set_borders
from cogsweeper.trace.steps import SquareSet

_NUMBER_COLOURS = {1: "#1f4fd8", 2: "#13793a", 3: "#cc2130", 4: "#22258c", 5: "#861c1c", 6: "#0a7b83"}
_COVERED_COLOUR = "#aebbcf"
_UNSEEN_COLOUR = "#aebbcf55"
_OPEN_COLOUR = "#eeebe2"
_SHADE = "#1d273338"
_BADGE_COLOUR = "#7239c9"

# These lengths are in squares.
_CONTEXT = 1  # how much is shown round the argument
_LEAST_WIDTH, _LEAST_HEIGHT = 7, 5
_LONGEST_SIDE = 60
_ROOM_ROUND_A_CLUE = 0.45

# These are in pixels.
_SMALLEST_SQUARE, _LARGEST_SQUARE = 26.0, 72.0
_TALLEST_BOARD = 560
_ROOM_FOR_LABELS = 24
_LABEL_DISTANCE = 17
_LABEL_LETTERS = 14
_NAME_LETTERS = 11
_THIN_LINE = 1.5
_CLUE_RING = 2
_DOUBTED_SIDE = 4

# These are shares of a square's width.
_LARGEST_CONTENT = 1.2
_LETTERS, _LETTERS_ABOVE_A_NAME = 0.56, 0.44
_WIDEST_TEXT = 0.76
_NAME_BELOW_CENTRE = 0.41
_CORNER_OFFSET = (0.3, -0.25)
_BADGE_OFFSET = (0.3, -0.32)
_MINE_RADIUS = 0.3
_BORDER_WIDTH = 0.06
_CLUE_RADIUS, _CLUE_RADIUS_ABOVE_A_NAME = 0.42, 0.3


class PictureBoard:
    """The part of a board round some places, scaled to fit a width. Its methods give the items to put on a canvas."""

    def __init__(self, position: Position, focus: Iterable[str], screenshot: Screenshot | None, room: float) -> None:
        """`focus` names the squares and clues that must be seen, and `room` is the width to fit, in pixels."""
        self._position = position
        self._focus = set(focus)
        plane = plane_of(position.geometry)
        self._window, self._squares = _part_to_show(position, plane, self._focus)
        self.scene = scene_of(position, self._squares)
        self._is_plain_grid = plane.shape == "square"
        self._screenshot = screenshot if self._is_plain_grid else None
        self._clues = [clue for clue in self.scene.region_clues if clue.at and self._window.holds([clue.at])]
        self._label_room = _ROOM_FOR_LABELS if self._is_plain_grid else 0
        fitting = min((room - 2 * self._label_room) / self._window.width, _TALLEST_BOARD / self._window.height)
        self._scale = min(max(fitting, _SMALLEST_SQUARE), _LARGEST_SQUARE)
        self.width = self._window.width * self._scale + 2 * self._label_room
        self.height = self._window.height * self._scale + self._label_room
        self.top_left: Point = (0, 0)
        """Where it lies on the canvas."""

    def board(self) -> Iterator[Item]:
        """The board itself: edges, squares or the screenshot, the clues beside it, and its labels."""
        for edge in self.scene.edges:
            yield Shape(self._all_on_canvas(edge), None, SOFT_INK, _THIN_LINE, is_closed=False)
        if self._screenshot:
            yield self._photo(self._screenshot)
        for square in self.scene.squares:
            if square.cell is None or not self._screenshot:
                yield from self._square(square)
            elif square.is_shaded:
                yield Shape(self._all_on_canvas(square.outline), _SHADE)
        for clue in self._clues:
            assert clue.at is not None
            yield self._clue_text(self._on_canvas(clue.at), clue.text, self._scale, INK)
        if self._is_plain_grid:
            yield from self._line_labels()
        yield from self._doubted_sides()

    def borders(self, sets: Iterable[SquareSet]) -> tuple[list[Item], list[Item]]:
        """The lines round these sets, and apart from them their labels, which belong in front of all else."""
        lines: list[Item] = []
        labels: list[Item] = []
        shown = set(self._squares)
        for border in set_borders(self._position, sets, is_drawn=lambda square: square in shown):
            colour = signs.border_colour(border.colour)
            for loop in border.loops:
                lines += signs.haloed(self._all_on_canvas(loop), colour, self._scale * _BORDER_WIDTH)
            if border.label_at:
                labels += signs.label(self._on_canvas(border.label_at), border.label, colour)
        return lines, labels

    def rings(self, names: Iterable[str]) -> Iterator[Item]:
        """A ring round each of these clues that is in view."""
        radius = self._scale * (_CLUE_RADIUS if self._is_plain_grid else _CLUE_RADIUS_ABOVE_A_NAME)
        for centre in self._centres_of(names).values():
            yield from signs.haloed(circle(centre, radius), INK, _CLUE_RING)

    def marks(self, marks: Mapping[str, PictureMark], radius: float) -> Iterator[Item]:
        """The marks of those of these squares that are in view. `radius` is a share of a square's width."""
        for name, centre in self._centres_of(marks).items():
            yield from signs.mark(marks[name], centre, self._scale * radius)

    def badges(self, chosen: Iterable[str]) -> Iterator[Item]:
        """The badges for these true options of unknowns, each at the top right of a square that is in view."""
        badges = badges_of(self._position.geometry, chosen, self._position.wording)
        for square in self.scene.squares:
            if text := badge_text_at(badges, square.name, square.cell):
                x, y = self._on_canvas(square.centre)
                corner = x + self._scale * _BADGE_OFFSET[0], y + self._scale * _BADGE_OFFSET[1]
                yield from signs.label(corner, text, _BADGE_COLOUR)

    def _centres_of(self, names: Iterable[str]) -> dict[str, Point]:
        """Where on the canvas each of these squares and clues lies, if it is in view."""
        centres = {square.name: square.centre for square in self.scene.squares}
        centres |= {clue.name: clue.at for clue in self._clues if clue.at}
        return {name: self._on_canvas(centres[name]) for name in names if name in centres}

    def _on_canvas(self, point: Point) -> Point:
        left, top = self.top_left
        x = left + self._label_room + (point[0] - self._window.left) * self._scale
        y = top + self._label_room + (point[1] - self._window.top) * self._scale
        return x, y

    def _all_on_canvas(self, points: Outline) -> list[Point]:
        return [self._on_canvas(point) for point in points]

    def _seen_part(self) -> Box:
        """The part of the scene that its squares fill, without any unseen ones."""
        return bounds(corner for square in self.scene.squares if square.cell is not None for corner in square.outline)

    def _line_labels(self) -> Iterator[Item]:
        """The letters above the columns, and the numbers left of the rows."""
        left, top = self._on_canvas((self._window.left, self._window.top))
        for text, scene_x in self.scene.column_labels.items():
            x, _ = self._on_canvas((scene_x, 0))
            yield signs.centred_text((x, top - _LABEL_DISTANCE), text, _LABEL_LETTERS, SOFT_INK)
        for text, scene_y in self.scene.row_labels.items():
            _, y = self._on_canvas((0, scene_y))
            yield signs.centred_text((left - _LABEL_DISTANCE, y), text, _LABEL_LETTERS, SOFT_INK)

    def _doubted_sides(self) -> Iterator[Item]:
        """A dashed line along each side beyond which the board may go on."""
        for side in self.scene.doubted_sides:
            start, end = self._all_on_canvas(self._seen_part().side(side))
            yield from signs.dashes(start, end, AMBER, _DOUBTED_SIDE)

    def _photo(self, screenshot: Screenshot) -> Photo:
        """The part of the screenshot that shows the squares in view."""
        part = self._seen_part()
        source = Box(*screenshot.lattice.part(*part).box)
        return Photo(screenshot.size, source, bounds(self._all_on_canvas(part.corners)), screenshot.pixels)

    def _square(self, square: SceneSquare) -> Iterator[Item]:
        """A square with what it shows. Where there are no row and column labels, one in focus also bears its name."""
        if square.cell is Mark.HOLE:
            return
        outline = clockwise(self._all_on_canvas(square.outline))
        yield Shape(inset(outline, 1), _face_colour(square))
        if square.cell is None:
            return
        if square.is_shaded:
            yield Shape(inset(outline, 1), _SHADE)
        x, y = middle(outline)
        width = min(math.sqrt(area(outline)), self._scale * _LARGEST_CONTENT)
        is_in_focus = square.name in self._focus
        is_blank_zero = square.cell == 0 and not self.scene.shows_zeros and not is_in_focus
        if square.clue and not is_blank_zero:
            colour = _NUMBER_COLOURS.get(square.cell, INK) if isinstance(square.cell, int) else INK
            yield self._clue_text((x, y), square.clue, width, colour)
            # Beside a clue, a flag or a mine moves to the corner.
            corner = x + width * _CORNER_OFFSET[0], y + width * _CORNER_OFFSET[1]
            yield from _state_sign(square, corner, width / 2)
        else:
            yield from _state_sign(square, (x, y), width)
        if is_in_focus and not self._is_plain_grid:
            below = x, y + self._scale * _NAME_BELOW_CENTRE
            yield signs.centred_text(below, square.name, _NAME_LETTERS, INK, is_bold=False)

    def _clue_text(self, centre: Point, text: str, width: float, colour: str) -> Item:
        """A clue, as large as fits a square of this width."""
        usual_size = width * (_LETTERS if self._is_plain_grid else _LETTERS_ABOVE_A_NAME)
        fitting_size = width * _WIDEST_TEXT / text_width(text, 1)
        return signs.centred_text(centre, text, min(usual_size, fitting_size), colour)


def _face_colour(square: SceneSquare) -> str:
    if square.cell is None:
        return _UNSEEN_COLOUR
    return _COVERED_COLOUR if square.cell in HIDDEN else _OPEN_COLOUR


def _state_sign(square: SceneSquare, centre: Point, width: float) -> list[Item]:
    """The flag, mine or question mark that a square shows, if any."""
    if square.cell is Mark.FLAG:
        return signs.flag(centre, width)
    if square.cell is Mark.MINE:
        return signs.mine(centre, width * _MINE_RADIUS, INK)
    if square.cell is Mark.QUESTION:
        return [signs.centred_text(centre, "?", width * _LETTERS, INK)]
    return []


def _part_to_show(position: Position, plane: Plane, focus: set[str]) -> tuple[Box, list[int]]:
    """The window of the plane that shows the places in focus, and the squares in it.

    Unseen squares beyond a cropped board are among them only if they are in focus.
    """
    geometry = position.geometry
    clue_boxes = {}
    for place in position.posted:
        if place >= geometry.size and (point := plane.clue_point(place)):
            clue_boxes[geometry.name(place)] = bounds([point]).grown(_ROOM_ROUND_A_CLUE)
    squares_in_focus = _squares_named(geometry, focus)
    wanted = [corner for square in squares_in_focus for corner in plane.outline(square)]
    wanted += [corner for name, box in clue_boxes.items() if name in focus for corner in box.corners]
    whole = bounds([*plane.bounds.corners, *wanted, *(corner for box in clue_boxes.values() for corner in box.corners)])
    window = _window(bounds(wanted) if wanted else whole, whole)
    unseen = [square for square in squares_in_focus if square >= geometry.size and window.holds(plane.outline(square))]
    squares = plane.squares_within(window) + unseen
    if not squares:
        # The places in focus lie so far apart that the window fell between them.
        squares = squares_in_focus[:1] or [geometry.squares[0]]
        window = plane.bounds_of(squares)
    return window, squares


def _squares_named(geometry: Geometry, names: set[str]) -> list[int]:
    """The squares among these places, in order. Regions are left out."""
    regions = {region.name for region in geometry.regions}
    return sorted(geometry.index_of(name) for name in names - regions)


def _window(wanted: Box, whole: Box) -> Box:
    """A box round `wanted`, with some context, that is neither tiny nor huge and stays inside `whole`."""
    wanted = wanted.grown(_CONTEXT)
    left, right = _span(wanted.left, wanted.right, _LEAST_WIDTH, whole.left, whole.right)
    top, bottom = _span(wanted.top, wanted.bottom, _LEAST_HEIGHT, whole.top, whole.bottom)
    return Box(left, top, right, bottom)


def _span(start: float, end: float, least_length: float, lowest: float, highest: float) -> tuple[float, float]:
    """An interval grown or shrunk about its middle to a fit length, then moved to lie from `lowest` to `highest`."""
    length = min(max(end - start, least_length), highest - lowest, _LONGEST_SIDE)
    # It starts a whole number of squares earlier, so that no square of a grid is cut in half.
    start -= (length - (end - start)) // 2
    start = max(lowest, min(start, highest - length))
    return start, start + length
