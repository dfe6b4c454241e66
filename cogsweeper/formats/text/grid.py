"""A board as rows of symbols, before they have any meaning."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from cogsweeper.board.geometry import check_size
from cogsweeper.board.names import square_name
from cogsweeper.english import counted
from cogsweeper.errors import InputError

_SAMPLE_SIDE = 40


@dataclass
class SymbolGrid:
    rows: Sequence[Sequence[str]]
    """The symbol of each square. An empty cell, or a space that is a square, is the empty string."""
    lines: Sequence[int] = ()
    """The line of the file that each row is on, where it has lines."""
    is_separated: bool = True
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        widths = Counter(map(len, self.rows))
        if not widths:
            raise InputError("the board is empty")
        self.width, self.height = widths.most_common(1)[0][0], len(self.rows)
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                like = next(number for number, other in enumerate(self.rows, 1) if len(other) == self.width)
                cause = f"row {y + 1} has {counted(len(row), 'square')}, but row {like} has {self.width}"
                if "," in row:
                    cause += "; a clue such as 1,3 needs spaces between the squares"
                elif "" in row and not self.is_separated:
                    cause += ", counting each space as a square"
                elif y == 0 and len(row) == self.width - 1 and all(map(str.isalnum, row)) and self.is_separated:
                    cause += "; labels round a board must run in order, or be deleted"
                raise InputError(cause, line=self.line_of(y))
        check_size(self.width, self.height)

    @cached_property
    def symbols(self) -> set[str]:
        return set().union(*self.rows)

    def line_of(self, y: int) -> int | None:
        return self.lines[y] if self.lines else None

    def squares_of(self, symbols: Set[str]) -> Iterator[tuple[int, int]]:
        return ((x, y) for y, row in enumerate(self.rows) for x, symbol in enumerate(row) if symbol in symbols)

    def rarest(self, symbols: Set[str]) -> tuple[str, str, int | None]:
        """The one of these that keeps to the fewest rows, with its first square and line."""
        spread = Counter(symbol for row in self.rows for symbol in dict.fromkeys(row) if symbol in symbols)
        symbol = min(spread, key=spread.__getitem__)
        x, y = next(self.squares_of({symbol}))
        return symbol, square_name(x, y), self.line_of(y)

    def count_buried(self, symbols: Set[str]) -> int:
        """How many squares with these symbols touch nothing else, in a sample of the board."""
        sample = SymbolGrid([row[:_SAMPLE_SIDE] for row in self.rows[:_SAMPLE_SIDE]])
        others = set(sample.squares_of(sample.symbols - symbols))
        steps = list(product((-1, 0, 1), repeat=2))
        return sum(all((x + dx, y + dy) not in others for dx, dy in steps) for x, y in sample.squares_of(symbols))

    def unpadded(self) -> "SymbolGrid":
        """Less the empty rows and columns that a spreadsheet saves round a board, if no other cell is empty."""
        kept = [y for y, row in enumerate(self.rows) if any(row)]
        columns = [x for x in range(self.width) if any(self.rows[y][x] for y in kept)]
        rows = [self.rows[y][columns[0] : columns[-1] + 1] for y in kept]
        if not self.is_separated or not rows or any("" in row for row in rows):
            return self
        return SymbolGrid(rows, [self.lines[y] for y in kept] if self.lines else (), True, self.notes)
