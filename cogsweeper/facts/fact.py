"""What every fact can do. A fact is a constraint on squares, with where it came from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.rulebook.rulebook import Rule

if TYPE_CHECKING:
    from cogsweeper.board.terms import Term

Known = Mapping[int, bool]
"""Squares that are settled, each with whether it is a mine."""
_SQUARES_PER_EFFORT = 20


class Origin(NamedTuple):
    """A clue, one placement of a rule, or with neither, the total."""

    clue: int | None = None
    rule: Rule | None = None
    lines: tuple[str, ...] = ()
    """For a rule about rows or columns, their names, such as `row 3`."""
    window: tuple[int, ...] = ()
    """For a rule, the whole placement, uncovered squares included."""
    from_total: bool = False
    """Whether the rule's fact was worked out from the total, as a line's equal share is."""
    with_rule: Rule | None = None
    """For a fact that follows only from two rules together, the second."""
    centre: int | None = None
    """For a rule about each mine, each safe square or each square, that square."""
    piece: int | None = None
    """For a fact about all the pieces of one size, that size."""
    claim: "Term | None" = None
    """What the rule claims here, if that is an expression about the mines."""
    item: int | None = None
    """For one item of a rule's `all(...)`, or one of its unknowns, its index among the rule's placements."""
    given: tuple[int, bool] | None = None
    """For what a clue says once its unknown is settled: the option that settles it, and whether that is true."""


class Fact(ABC):
    """A constraint on some squares. A *global* one, such as a rule of connection, is about the whole board at once."""

    __slots__ = ("origin", "scope")
    origin: Origin
    scope: tuple[int, ...]
    """Every square that the fact depends on."""
    is_global = False

    @abstractmethod
    def forced(self, known: Known) -> dict[int, bool] | None:
        """What this fact alone settles beyond `known`; None if it can no longer hold."""

    @abstractmethod
    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout satisfies it."""

    @property
    def has_options(self) -> bool:
        """Whether it turns on an unknown that is not `given`, and so may not be spoken of as if it were about mines."""
        return bool(self.scope) and is_option(max(self.scope)) and self.origin.given is None

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares that it still constrains; none once it is sure to hold."""
        return tuple(square for square in self.scope if square not in known)

    def worth_flipping(self, mines: Collection[int], known: Known) -> Sequence[int]:
        """For a layout that breaks it, though `known` does not: the unknown squares likeliest to mend it if flipped."""
        return self.open_squares(known)

    @property
    def effort(self) -> int:
        """About how much work `forced` is, where a count of a few squares takes 1."""
        return 1 + len(self.scope) // _SQUARES_PER_EFFORT
