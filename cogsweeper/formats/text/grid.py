"""A board as rows of symbols, before they have any meaning."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cogsweeper.board.geometry import check_size
from cogsweeper.board.names import square_name
from cogsweeper.english import counted
from cogsweeper.errors import InputError

_SAMPLE_SIDE = 40  # Neighbours are looked at in a corner of this size, however large the board.


class Occurrence(NamedTuple):
    symbol: str
    square: str
    line: int | None


@dataclass
class SymbolGrid:
    """Raises InputError unless the rows make a rectangle of a size that is allowed."""

    rows: Sequence[Sequence[str]]
    """The symbol of each square. An empty cell, or a space that is a square, is the empty string."""
    lines: Sequence[int] = ()
    """The line of the file that each row is on, where it has lines."""
    is_separated: bool = True
    """Whether something stood between the squares, such as spaces or commas."""
    notes: list[str] = field(default_factory=list)
    """What the user should know of how the rows were found."""

    def __post_init__(self) -> None:
        if not self.rows:
            raise InputError("the board is empty")
        self.height = len(self.rows)
        self.width = Counter(map(len, self.rows)).most_common(1)[0][0]
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                raise self._wrong_width(y)
        check_size(self.width, self.height)

    def _wrong_width(self, y: int) -> InputError:
        """The error for a row that is not as wide as most, with its likely cause."""
        row = self.rows[y]
        usual_row = next(number for number, other in enumerate(self.rows, 1) if len(other) == self.width)
        cause = f"row {y + 1} has {counted(len(row), 'square')}, but row {usual_row} has {self.width}"
        may_be_column_labels = y == 0 and len(row) == self.width - 1 and all(map(str.isalnum, row))
        if "," in row:
            cause += "; a clue such as 1,3 needs spaces between the squares"
        elif "" in row and not self.is_separated:
            cause += ", counting each space as a square"
        elif may_be_column_labels and self.is_separated:
            cause += "; labels round a board must run in order, or be deleted"
        return InputError(cause, line=self.line_of(y))

    @cached_property
    def symbols(self) -> set[str]:
        return set().union(*self.rows)

    def line_of(self, y: int) -> int | None:
        """The line of the file that holds a row, if the board came from lines."""
        return self.lines[y] if self.lines else None

    def count(self, symbol: str) -> int:
        """How many squares have this symbol."""
        return sum(list(row).count(symbol) for row in self.rows)

    def squares_of(self, symbols: Set[str]) -> Iterator[tuple[int, int]]:
        """The x and y of each square that has one of these symbols, in reading order."""
        for y, row in enumerate(self.rows):
            for x, symbol in enumerate(row):
                if symbol in symbols:
                    yield x, y

    def touching(self, symbols: Set[str], others: Set[str]) -> list[bool]:
        """For each square with one of `symbols`, whether it is next to one with any of `others`.

        On a large board, only the top left corner is looked at.
        """
        corner = SymbolGrid([row[:_SAMPLE_SIDE] for row in self.rows[:_SAMPLE_SIDE]])
        other_squares = set(corner.squares_of(others))
        blocks = (product((x - 1, x, x + 1), (y - 1, y, y + 1)) for x, y in corner.squares_of(symbols))
        return [not other_squares.isdisjoint(block) for block in blocks]

    def rarest(self, symbols: Set[str]) -> Occurrence:
        """Of these symbols, the one that is in fewest rows, and so likeliest a typing error; and where it first is."""
        rows_with = Counter(symbol for row in self.rows for symbol in dict.fromkeys(row) if symbol in symbols)
        symbol = min(rows_with, key=rows_with.__getitem__)
        x, y = next(self.squares_of({symbol}))
        return Occurrence(symbol, square_name(x, y), self.line_of(y))

    def unpadded(self) -> "SymbolGrid":
        """The grid without the empty rows and columns that a spreadsheet saves round a board.

        If any other cell is empty, then empty cells are squares, and this same grid is returned.
        """
        filled_ys = [y for y, row in enumerate(self.rows) if any(row)]
        if not self.is_separated or not filled_ys:
            return self
        filled_xs = [x for x in range(self.width) if any(self.rows[y][x] for y in filled_ys)]
        rows = [self.rows[y][filled_xs[0] : filled_xs[-1] + 1] for y in filled_ys]
        if any("" in row for row in rows):
            return self
        lines = [self.lines[y] for y in filled_ys] if self.lines else []
        return SymbolGrid(rows, lines, is_separated=True, notes=self.notes)
