"""What every fact can do. A fact is a constraint on squares, with where it came from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import NamedTuple

from cogsweeper.rulebook.rulebook import Rule

Known = Mapping[int, bool]
"""Squares that are settled, each with whether it is a mine."""


class Origin(NamedTuple):
    """A clue, one placement of a rule, or with neither, the total."""

    clue: int | None = None
    rule: Rule | None = None
    place: str = ""
    """For a rule, the words for where it applies, such as `row 3`."""
    window: tuple[int, ...] = ()
    """For a rule, the whole placement, uncovered squares included."""
    from_total: bool = False
    """Whether the rule's fact was worked out from the total, as a line's equal share is."""
    with_rule: Rule | None = None
    """For a fact that follows only from two rules together, the second."""


class Fact(ABC):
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

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares that it still constrains; none once it is sure to hold."""
        return tuple(square for square in self.scope if square not in known)
