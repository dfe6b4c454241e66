"""A layout: where the mines really are. Nothing that reasons or guesses may import this."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from cogsweeper.board.cells import Cell, Mark, Number, kind_of
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.position import Position
from cogsweeper.board.reading import reader_at
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook


@dataclass(frozen=True)
class Layout:
    geometry: Geometry
    mines: frozenset[int]
    rules: Rulebook = field(default=CLASSIC, repr=False)
    numbers: Mapping[int, Number] = field(default_factory=dict)
    """The numbers that a file claims, which may be wrong."""
    total: int | None = None
    """The total that a file claims."""
    first: int | None = None
    """The first probe, where the file has one."""
    opened: frozenset[int] = frozenset()
    """The squares that start revealed. In a puzzle they may include mines."""
    silent: frozenset[int] = frozenset()
    """Safe squares that show no number when uncovered."""
    kinds: Mapping[int, str] = field(default_factory=dict)
    """Squares whose clue is of a named kind. A mine that is listed shows its clue once it is revealed."""
    posted: Mapping[int, Number] = field(default_factory=dict)
    """By place, the clues that show from the start: on regions, and on covered squares."""
    tells_total: bool = True

    def number(self, place: int, kind: str = "") -> Number:
        """What a clue of this kind shows here. Where the rules leave a choice, the layout's own number is kept."""
        choices = self._choices(place, kind)
        if not choices:
            raise InputError(f"no {kind or 'such'} clue can stand at {self.geometry.name(place)} with these mines")
        if len(choices) == 1:
            return choices[0]
        if self.numbers.get(place) in choices:
            return self.numbers[place]
        # A lie depends on the layout alone, so that a dealer or a resumed game sees the same numbers.
        return random.Random(f"lie {sum(self.mines)} {place}").choice(choices)

    def _choices(self, place: int, kind: str) -> list[Number]:
        return reader_at(self.geometry, self.rules, place, kind).may_show(place, self.mines)

    def cell(self, square: int) -> Cell:
        """What probing this square reports. Where what the usual clue `holds` is false, it shows no number."""
        if square in self.mines:
            return Mark.MINE
        kind = self.kinds.get(square) or kind_of(self.numbers.get(square, 0))
        if square in self.silent or square in self.posted or (self.rules.clue.covered and not kind):
            return Mark.BLANK
        if self.rules.clue.holds and not kind and not self._choices(square, kind):
            return Mark.BLANK
        return self.number(square, kind)

    def showing(self, squares: Iterable[int]) -> Position:
        """The position with these squares revealed, mines among them."""
        cells = {square: self.cell(square) for square in squares}
        on_mines = {mine: self.number(mine, self.kinds[mine]) for mine in self.mines & self.kinds.keys() & cells.keys()}
        start = Position.untouched(self.geometry, len(self.mines) if self.tells_total else None, self.rules)
        return replace(start.showing(cells), posted={**self.posted, **on_mines})

    def start(self) -> Position:
        return self.showing(self.opened)
