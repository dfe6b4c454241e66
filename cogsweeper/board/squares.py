"""Squares and clues as objects. The sets that deductions intersect are their `covered_neighbours` and `covered`."""

from collections.abc import Collection, Container
from itertools import compress
from typing import TYPE_CHECKING

from cogsweeper.board.cells import HIDDEN, Cell, Mark, Number, cell_text, kind_of, parts_of, parts_text
from cogsweeper.board.geometry import Grid
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.rulebook.clue import REGION_KIND, ClueSpec
from cogsweeper.rulebook.shapes import Offset

if TYPE_CHECKING:
    from cogsweeper.board.position import Position
    from cogsweeper.board.terms import Term


class Square(int):
    """One square of a position, with its properties. Get one from the position, which makes each only once.

    A square is also a number, its index. So squares sort in reading order, and the solver, which works on indices,
    takes them as they are.
    """

    position: "Position"

    def __new__(cls, position: "Position", index: int) -> "Square":
        square = super().__new__(cls, index)
        square.position = position
        return square

    def __reduce__(self) -> tuple[type["Square"], tuple["Position", int]]:
        return Square, (self.position, self.index)

    def __bool__(self) -> bool:
        """A1 is a square like any other, though its index is 0."""
        return True

    def __repr__(self) -> str:
        return f"<{self.name}: {cell_text(self.cell)}>"

    @property
    def index(self) -> int:
        return int(self)

    @property
    def is_on_board(self) -> bool:
        """False for an unseen square just beyond a cropped board, and for an option of an unknown."""
        return self < self.position.geometry.size

    @property
    def cell(self) -> Cell:
        """What it shows. A square beyond a cropped board counts as covered."""
        cells = self.position.cells
        return cells[self] if self < len(cells) else Mark.COVERED

    @property
    def name(self) -> str:
        """As in a spreadsheet, such as `C4`."""
        return self.position.geometry.name(self)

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
        """What its clue shows; None if it has no clue."""
        return self.position.clues.get(self.index) if self.index < len(self.position.cells) else None

    @property
    def clue(self) -> "Clue | None":
        """The `Clue` that it shows, if any."""
        return None if self.number is None else self.position.clue(self.index)

    @property
    def neighbours(self) -> frozenset["Square"]:
        """The squares next to it."""
        return self.position.squares_at(self.position.geometry.neighbours(self))

    @property
    def covered_neighbours(self) -> frozenset["Square"]:
        """The neighbours still in question. A flag is only a claim, so it is among them unless trusted."""
        position = self.position
        return position.squares_at(position.in_question.intersection(position.geometry.neighbours(self)))

    @property
    def mines_needed(self) -> int | None:
        """How many of the covered neighbours are mines, where the number says that."""
        return self.clue.mines_needed if self.clue else None


class Clue:
    """A number at a place: on a square, covered or not, in the margin, or on a region."""

    __slots__ = ("_covered", "place", "position", "reader", "shows")

    def __init__(self, position: "Position", place: int, shows: Number = 0, reader: ClueReader | None = None) -> None:
        """The position need not show this clue, so a puzzle maker can ask what it would say."""
        self.position = position
        self.place = place
        self.shows = shows
        self.reader = reader or reader_at(position.geometry, position.rules, place, kind_of(shows))
        self._covered: frozenset[Square] | None = None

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
    def kind_name(self) -> str:
        """The name of its kind under `clues`. It is empty for a bare number on a square."""
        return kind_of(self.shows) or ("" if self.on_square else REGION_KIND)

    @property
    def text(self) -> str:
        """As it is drawn on a board."""
        return self.kind.drawn.replace("#", parts_text(self.shows))

    @property
    def looks_at(self) -> tuple[int, ...]:
        """Every square that can change what it shows."""
        reader = self.reader
        place = self.place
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
        """Whether it shows one number, which is simply how many of the squares that it looks at are mines."""
        return self.reader.counts_mines and self.number is not None

    @property
    def covered(self) -> frozenset[Square]:
        """The squares that it looks at which are still in question."""
        if self._covered is None:
            if self.reader.counts_neighbours and self.on_square:
                self._covered = self.position.square(self.place).covered_neighbours
            else:
                self._covered = self.position.squares_at(self.position.in_question.intersection(self.looks_at))
        return self._covered

    @property
    def given_mines(self) -> frozenset[Square]:
        """The squares that it looks at which are shown to be mines, or flagged and trusted."""
        given = self.position.given_mines
        return self.position.squares_at(given.intersection(self.looks_at)) if given else frozenset()

    @property
    def mines_needed(self) -> int | None:
        """How many of its covered squares are mines, where it simply counts them."""
        number = self.number
        return number - len(self.given_mines) if number is not None and self.reader.counts_mines else None

    @property
    def claim(self) -> "Term":
        """All that it says about the mines, as a term."""
        return self.reader.claim(self.place, self.shows)

    def fits(self, mines: Container[int]) -> bool:
        """Whether it may show what it does in the layout with these mines."""
        return self.reader.fits(self.place, self.shows, mines)

    def may_show(self, mines: Container[int]) -> list[Number]:
        """Every number that a clue of its kind may show at its place, in the layout with these mines."""
        return self.reader.may_show(self.place, mines)


class SquareTable(dict[int, Square]):
    """A position's squares by index. Each is made when it is first asked for, since most of a board never is."""

    def __init__(self, position: "Position") -> None:
        self.position = position

    def __missing__(self, index: int) -> Square:
        self[index] = Square(self.position, index)
        return self[index]


def names_of(squares: Collection[Square]) -> tuple[str, ...]:
    """The names of these squares, in reading order."""
    return tuple([square.name for square in sorted(squares)]) if squares else ()
