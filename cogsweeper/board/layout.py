"""A layout: where the mines really are. Nothing that reasons or guesses may import this."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cogsweeper.board.cells import Clue
from cogsweeper.board.geometry import Geometry
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook


@dataclass(frozen=True)
class Layout:
    geometry: Geometry
    mines: frozenset[int]
    rules: Rulebook = field(default=CLASSIC, repr=False)
    numbers: Mapping[int, Clue] = field(default_factory=dict)
    """The numbers that a file claims, which may be wrong."""
    total: int | None = None
    """The total that a file claims."""
    first: int | None = None
    """The first probe, where the file has one."""
    opened: frozenset[int] = frozenset()
    """The squares that start uncovered."""
