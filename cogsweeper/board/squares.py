"""Squares and clues as objects. The sets that deductions intersect are their `covered_neighbours` and `covered`."""

from collections.abc import Container, Iterable
from itertools import compress
from typing import TYPE_CHECKING

from cogsweeper.board.cells import HIDDEN, Cell, Mark, Number, cell_text, kind_of, parts_of, parts_text
from cogsweeper.board.geometry import Grid
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.board.terms import Term
from cogsweeper.rulebook.clue import ClueSpec
from cogsweeper.rulebook.shapes import Offset

if TYPE_CHECKING:
    from cogsweeper.board.position import Position


class Square:
    """One square of a position, seen through its properties."""

    __slots__ = ("index", "position")

    def __init__(self, position: "Position", index: int) -> None:
        self.position, self.index = position, index

    def __hash__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Square) and (self.index, self.position) == (other.index, other.position)

    def __repr__(self) -> str:
        return f"<{self.name}: {cell_text(self.cell)}>"

    @property
    def cell(self) -> Cell:
        cells = self.position.cells
        return cells[self.index] if self.index < len(cells) else Mark.COVERED

    @property
    def name(self) -> str:
        return self.position.geometry.name(self.index)

    @property
    def coordinates(self) -> Offset | None:
        """Column and row from 0, or None on a graph."""
        geometry = self.position.geometry
        return geometry.xy(self.index) if isinstance(geometry, Grid) else None

    @property
    def status(self) -> str:
        """`covered`, `flagged`, `uncovered`, or `mine` for one that the game has shown."""
        if self.cell is Mark.FLAG:
            return "flagged"
        if self.cell is Mark.MINE:
            return "mine"
        return "covered" if self.cell in HIDDEN else "uncovered"

    @property
    def number(self) -> Number | None:
        return self.position.clues.get(self.index) if self.index < len(self.position.cells) else None

    @property
    def clue(self) -> "Clue | None":
        return None if self.number is None else self.position.clue(self.index)

    @property
    def neighbours(self) -> frozenset["Square"]:
        return _among(self.position, self.position.geometry.neighbours(self.index))

    @property
    def covered_neighbours(self) -> frozenset["Square"]:
        """The neighbours still in question. A flag is only a claim, so it is among them unless trusted."""
        position = self.position
        return _among(position, position.in_question.intersection(position.geometry.neighbours(self.index)))

    @property
    def is_given_mine(self) -> bool:
        return self.index in self.position.given_mines

    @property
    def mines_needed(self) -> int | None:
        """How many of the covered neighbours are mines, where the number says that."""
        return self.clue.mines_needed if self.clue else None


class Clue:
    """A number at a place: on a square, covered or not, in the margin, or on a region."""

    __slots__ = ("place", "position", "reader", "shows")

    def __init__(self, position: "Position", place: int, shows: Number = 0, reader: ClueReader | None = None) -> None:
        """The position need not show this clue, so a puzzle maker can ask what it would say."""
        self.position, self.place, self.shows = position, place, shows
        self.reader = reader or reader_at(position.geometry, position.rules, place, kind_of(shows))

    def __repr__(self) -> str:
        return f"<the {self.text} {self.where}>"

    @property
    def name(self) -> str:
        return self.position.geometry.name(self.place)

    @property
    def on_square(self) -> bool:
        return self.place < self.position.geometry.size

    @property
    def where(self) -> str:
        """`at C4`, or `for row 3`."""
        return f"{'at' if self.on_square else 'for'} {self.name}"

    @property
    def kind(self) -> ClueSpec:
        return self.reader.spec

    @property
    def text(self) -> str:
        """As it is drawn on a board."""
        return self.kind.drawn.replace("#", parts_text(self.shows))

    @property
    def looks_at(self) -> tuple[int, ...]:
        reader, place = self.reader, self.place
        if not reader.adds_up:
            return tuple(reader.depends_on(place))
        around = reader.looks_at(place)
        return tuple(compress(around, reader.weights(place, around))) if self.kind.is_weighted else around

    @property
    def number(self) -> int | None:
        """What it shows, of whatever kind, if that is one number and it is given."""
        if isinstance(self.shows, int):
            return self.shows
        parts = parts_of(self.shows)
        return parts[0] if len(parts) == 1 else None

    @property
    def counts_mines(self) -> bool:
        return self.reader.counts_mines and self.number is not None

    @property
    def covered(self) -> frozenset[Square]:
        """The squares that it looks at which are still in question."""
        if self.reader.counts_neighbours and self.place < self.position.geometry.size:
            return Square(self.position, self.place).covered_neighbours
        return _among(self.position, self.position.in_question.intersection(self.looks_at))

    @property
    def given_mines(self) -> frozenset[Square]:
        """The squares that it looks at which are shown to be mines, or flagged and trusted."""
        return _among(self.position, self.position.given_mines.intersection(self.looks_at))

    @property
    def mines_needed(self) -> int | None:
        """How many of its covered squares are mines, where it simply counts them."""
        number = self.number
        return number - len(self.given_mines) if number is not None and self.reader.counts_mines else None

    @property
    def claim(self) -> Term:
        return self.reader.claim(self.place, self.shows)

    def fits(self, mines: Container[int]) -> bool:
        return self.reader.fits(self.place, self.shows, mines)

    def may_show(self, mines: Container[int]) -> list[Number]:
        return self.reader.may_show(self.place, mines)


def _among(position: "Position", squares: Iterable[int]) -> frozenset[Square]:
    return frozenset([Square(position, square) for square in squares])
