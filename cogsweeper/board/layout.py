"""A layout: where the mines really are. Nothing that reasons or guesses may import this."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cogsweeper.board.cells import Cell, Mark, Number, kind_of
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.geometry.unknowns import is_option, mines_among
from cogsweeper.board.position import Position
from cogsweeper.board.reading import reader_at
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook


@dataclass(frozen=True)
class Layout:
    geometry: Geometry
    mines: frozenset[int]
    """The mined squares."""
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
    chosen: frozenset[int] = frozenset()
    """The values of the rules' unknowns: the options that are true."""
    stated: frozenset[int] | None = field(default=None, compare=False)
    """Of a layout that was read from a file, those of `chosen` that the file gives. The others were filled in."""

    @classmethod
    def of(cls, geometry: Geometry, true: Iterable[int], rules: Rulebook = CLASSIC) -> "Layout":
        """The layout for mined squares and true options together, as the dealer and the solver give them."""
        true = frozenset(true)
        chosen = frozenset(filter(is_option, true)) if geometry.unknowns else frozenset()
        return cls(geometry, true - chosen, rules, chosen=chosen)

    @cached_property
    def all_true(self) -> frozenset[int]:
        """The mined squares and true options together, as clues and facts take them."""
        return self.mines | self.chosen if self.chosen else self.mines

    @property
    def mine_count(self) -> int:
        """Its true total, which counts any further mines on a square."""
        return len(self.mines) + mines_among(self.chosen)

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
        return reader_at(self.geometry, self.rules, place, kind).may_show(place, self.all_true)

    def cell(self, square: int) -> Cell:
        """What probing this square reports. Where the usual clue can show nothing, it shows no number."""
        if square in self.mines:
            return Mark.MINE
        kind = self.kinds.get(square) or kind_of(self.numbers.get(square, 0))
        if square in self.silent or square in self.posted or (self.rules.clue.covered and not kind):
            return Mark.BLANK
        usual = self.rules.clue
        if (usual.holds or usual.fits or usual.symbols) and not kind and not self._choices(square, kind):
            return Mark.BLANK
        return self.number(square, kind)

    def showing(self, squares: Iterable[int]) -> Position:
        """The position with these squares revealed, mines among them."""
        cells = {square: self.cell(square) for square in squares}
        on_mines = {mine: self.number(mine, self.kinds[mine]) for mine in self.mines & self.kinds.keys() & cells.keys()}
        start = Position.untouched(self.geometry, self.mine_count if self.tells_total else None, self.rules)
        return replace(start.showing(cells), posted={**self.posted, **on_mines})

    def start(self) -> Position:
        return self.showing(self.opened)
