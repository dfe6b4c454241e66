"""A position: everything that the player can see, and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module

from cogsweeper.board.cells import HIDDEN, Cell, Clue, Mark, cell_text, parse_cell
from cogsweeper.board.geometry import CroppedGrid, Geometry, Grid, make_grid
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.variant import Offset


@dataclass(frozen=True)
class Position:
    geometry: Geometry
    cells: tuple[Cell, ...]
    """What each square shows, by index."""
    total: int | None = None
    """All the mines on the board, flagged and shown ones included."""
    rules: Rulebook = field(default=CLASSIC, repr=False)
    trust_flags: bool = False
    density: float | None = None
    """Each square's prior chance of a mine, for odds when the total is unknown."""

    def __post_init__(self) -> None:
        if self.total is not None and self.total < 0:
            raise InputError(f"the total of mines cannot be {self.total}")
        if self.density is not None and not 0 < self.density < 1:
            raise InputError(f"the density must lie between 0 and 1, as in 0.2, but it is {self.density}")

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Cell]], total: int | None = None, rules: Rulebook = CLASSIC
    ) -> "Position":
        if not rows:
            raise InputError("the board is empty")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InputError(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}")
        cells = tuple(cell for row in rows for cell in row)
        holes = (index for index, cell in enumerate(cells) if cell is Mark.HOLE)
        return cls(make_grid(len(rows[0]), len(rows), rules, holes), cells, total, rules)

    @classmethod
    def from_lines(cls, lines: Iterable[str], total: int | None = None, rules: Rulebook = CLASSIC) -> "Position":
        """From clean rows of our own board text. Files that people wrote go through `formats`."""
        kept = [line for line in lines if line.strip()]
        spaced = any(" " in line for line in kept)
        rows = [[parse_cell(token) for token in (line.split() if spaced else line)] for line in kept]
        return cls.from_rows(rows, total, rules)

    @classmethod
    def untouched(cls, geometry: Geometry, total: int | None, rules: Rulebook = CLASSIC) -> "Position":
        cells: list[Cell] = [Mark.HOLE] * geometry.size
        for square in geometry.squares:
            cells[square] = Mark.COVERED
        return cls(geometry, tuple(cells), total, rules)

    def lines(self) -> list[str]:
        """The rows as board text, spaced only if a clue needs it."""
        width = self.geometry.grid("board text").width
        tokens = [cell_text(cell) for cell in self.cells]
        gap = " " if any(len(token) > 1 for token in tokens) else ""
        ending = gap if width == 1 else ""
        return [gap.join(tokens[start : start + width]) + ending for start in range(0, len(tokens), width)]

    def showing(self, changes: Mapping[int, Cell]) -> "Position":
        cells = list(self.cells)
        for square, cell in changes.items():
            cells[square] = cell
        return replace(self, cells=tuple(cells))

    def under(self, rules: Rulebook) -> "Position":
        """The same squares, read by other rules."""
        geometry = self.geometry
        if isinstance(geometry, Grid):
            geometry = make_grid(geometry.width, geometry.height, rules, geometry.holes)
        moved = replace(self, geometry=geometry, rules=rules)
        return moved.cropped() if self.is_cropped else moved

    def cropped(self) -> "Position":
        """The same squares as a piece of a larger board, whose total says nothing about them."""
        grid = self.geometry.grid("cropping")
        if self.rules.rules or grid.wrap or self.rules.clue.read == "sight" or self.rules.clue.transposed:
            raise InputError(f"a cropped board cannot be read under {', '.join(self.rules.names)}")
        return replace(self, geometry=CroppedGrid(grid.width, grid.height, grid.holes, grid.over), total=None)

    @property
    def is_cropped(self) -> bool:
        return isinstance(self.geometry, CroppedGrid)

    @cached_property
    def covered(self) -> list[int]:
        """The covered squares, flagged ones included."""
        return [square for square, cell in enumerate(self.cells) if cell in HIDDEN]

    @cached_property
    def clues(self) -> dict[int, Clue]:
        return {square: cell for square, cell in enumerate(self.cells) if not isinstance(cell, Mark)}

    @cached_property
    def flags(self) -> list[int]:
        return [square for square in self.covered if self.cells[square] is Mark.FLAG]

    def _repr_html_(self) -> str:
        """For notebooks. The view is looked up by name, since this layer may not depend on it."""
        html: str = import_module("cogsweeper.pages.notebook").position_html(self)
        return html

    def __getitem__(self, name: str) -> "Square":
        return Square(self, self.geometry.find(name))

    @property
    def squares(self) -> list["Square"]:
        return [Square(self, square) for square in self.geometry.squares]


@dataclass(frozen=True)
class Square:
    """One square of a position, seen through its properties."""

    position: Position = field(repr=False, hash=False)
    index: int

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
    def number(self) -> Clue | None:
        return None if isinstance(self.cell, Mark) else self.cell

    @property
    def neighbours(self) -> frozenset["Square"]:
        return frozenset(Square(self.position, other) for other in self.position.geometry.neighbours(self.index))

    @property
    def covered_neighbours(self) -> frozenset["Square"]:
        """The neighbours still in question. A flag is only a claim, so it is among them unless trusted."""
        return frozenset(other for other in self.neighbours if other.cell in HIDDEN and not other.is_given_mine)

    @property
    def is_given_mine(self) -> bool:
        return self.cell is Mark.MINE or (self.cell is Mark.FLAG and self.position.trust_flags)

    @property
    def mines_needed(self) -> int | None:
        """How many of the covered neighbours are mines, where the number says that."""
        if not isinstance(self.number, int) or not self.position.rules.clue.counts_mines:
            return None
        return self.number - sum(other.is_given_mine for other in self.neighbours)
