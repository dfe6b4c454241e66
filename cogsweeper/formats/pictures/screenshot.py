"""The picture that a position was read from, which travels with it."""

from dataclasses import dataclass

from cogsweeper.board.position import Position
from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.pixels import Lattice, Pixels
from cogsweeper.trace.reading import PictureReading


@dataclass(frozen=True)
class Screenshot:
    size: tuple[int, int]
    rows: list[str]
    reading: PictureReading
    pixels: Pixels | None = None
    """None while a browser holds them."""
    looks: Indices | None = None
    """By row and column, a number that squares share when they look alike."""

    @property
    def lattice(self) -> Lattice:
        return Lattice.filling(self.reading.box, len(self.rows[0]), len(self.rows))


def screenshot_of(position: Position) -> Screenshot | None:
    """None also for a position that has been played on since it was read."""
    screenshot = position.screenshot
    return screenshot if isinstance(screenshot, Screenshot) and screenshot.rows == position.lines() else None
