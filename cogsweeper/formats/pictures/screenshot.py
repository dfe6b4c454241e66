"""The picture that a position was read from, which travels with it."""

from dataclasses import dataclass

from cogsweeper.board.doubts import TOTAL, doubted_squares
from cogsweeper.board.position import Position
from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.pixels import SIDES, Box, Lattice, Pixels
from cogsweeper.trace.reading import PictureReading, TotalSource


@dataclass(frozen=True)
class Screenshot:
    size: tuple[int, int]
    """The picture's width and height, in pixels."""
    box: Box
    """Where the board's whole squares lie."""
    rows: list[str]
    """The squares as they were read, in board text."""
    pixels: Pixels | None = None
    """None while a browser holds them."""
    looks: Indices | None = None
    """By row and column, a number that squares share when they look alike."""
    total_from: TotalSource | None = None
    suspects: tuple[str, ...] = ()
    """When no layout fits the rows, the squares likeliest to have been misread."""

    @property
    def lattice(self) -> Lattice:
        return Lattice.filling(self.box, len(self.rows[0]), len(self.rows))

    def reading_of(self, position: Position) -> PictureReading:
        """How the position was read from this picture, less any doubts that have been confirmed since."""
        left, top, right, bottom = (round(side, 1) for side in self.box)
        return PictureReading(
            box=(left, top, right, bottom),
            cut=[side for side in SIDES if side in position.cropped_sides or side in position.doubts],
            unsure=[position.geometry.name(square) for square in doubted_squares(position)],
            suspects=[name for name in self.suspects if name in position.doubts],
            total_from=self.total_from,
            is_total_sure=TOTAL not in position.doubts,
        )


def screenshot_of(position: Position) -> Screenshot | None:
    """The picture that a position was read from. None if there was none, or if a square has changed since."""
    if position.screenshot is None or position.screenshot.rows != position.lines():
        return None
    return position.screenshot
