"""The ways in which one clue, one rule or the total can fail by itself, each in that subject's own terms."""

from collections.abc import Iterable
from itertools import product
from typing import Annotated, Literal

from pydantic import SerializeAsAny

from cogsweeper.trace.claims.claim import Bound, Claim, Contradiction, Names, one_of
from cogsweeper.trace.claims.subjects import AnySubject, TheRule

RunMeasure = Literal["count", "mines", "longest", "shortest"]
"""Of some runs of mines: how many there are, their total length, and the length of the longest or shortest."""


class Failure(Contradiction):
    """The subject cannot be met."""

    subject: AnySubject


AnyFailure = Annotated[Failure, one_of(Failure), SerializeAsAny()]


class WrongCount(Failure):
    """With its known `mines`, and only `room` left, it cannot have any of the numbers of mines that it allows."""

    allowed: tuple[int, ...]
    mines: Names
    """For the total, only the known mines that the counter has not taken off."""
    room: Names


class Weighing(Claim):
    """A sum in which mines have weights must come to one of `allowed`."""

    allowed: tuple[int, ...]
    mines: tuple[tuple[str, int], ...]
    """The known mines, each with its weight."""
    room: tuple[tuple[str, int], ...]
    """The squares that are left, each with its weight."""

    @property
    def found(self) -> int:
        """The sum from the known mines."""
        return sum(weight for _, weight in self.mines)

    @property
    def least(self) -> int:
        """The lowest sum that the squares left can still give."""
        return self.found + sum(min(weight, 0) for _, weight in self.room)

    @property
    def most(self) -> int:
        """The highest sum that the squares left can still give."""
        return self.found + sum(max(weight, 0) for _, weight in self.room)

    @property
    def cancels(self) -> bool:
        """Whether it is a difference between two sets of squares, in which either may have more mines."""
        weights = {weight for _, weight in (*self.mines, *self.room)}
        is_unsigned = set(self.allowed) == {-total for total in self.allowed}
        can_be_negative = -1 in weights or len(self.allowed) == 2
        return weights <= {1, -1} and is_unsigned and can_be_negative and len(self.allowed) <= 2

    def ways(self) -> list[list[int]]:
        """Each choice of weights, from the squares that are left, that brings the sum to an allowed total."""
        groups = by_weight(self.room)
        ways = []
        for times in product(*(range(len(squares) + 1) for squares in groups.values())):
            chosen = [weight for weight, count in zip(groups, times, strict=True) for _ in range(count)]
            if self.found + sum(chosen) in self.allowed:
                ways.append(chosen)
        return ways


def by_weight(squares: Iterable[tuple[str, int]]) -> dict[int, list[str]]:
    """The squares that have each weight, the lightest first."""
    groups: dict[int, list[str]] = {}
    for square, weight in sorted(squares, key=lambda each: (abs(each[1]), -each[1])):
        groups.setdefault(weight, []).append(square)
    return groups


class WrongSum(Failure):
    """Its weighted sum cannot come to any total that it allows."""

    weighing: Weighing


class WrongRuns(Failure):
    """One measure of its runs of mines is off, however its other squares are filled."""

    measure: RunMeasure
    wanted: int
    """The nearest value that the subject allows."""
    nearest: int
    """The nearest value that can still come about."""
    given: tuple[RunMeasure, int] | None = None
    """Another measure, which the subject fixes. Only the fillings that have that one right are counted."""
    mines: Names = ()
    """Known mines that the runs must take in."""
    room: Names | None = None
    """If it is given, every square of the runs is safe but for these and the `mines`."""


class WrongSight(Failure):
    """The squares that it can still see cannot add up to its number."""

    views: tuple[tuple[str, tuple[int, ...]], ...]
    """For each line of sight that is not blocked at once: its first square, and how far the clue may see along it."""


class WrongGroup(Failure):
    """The group of mines, or of safe squares, whose size it gives cannot have one of these `sizes`."""

    sizes: tuple[int, ...]
    has: Names | None = None
    """If the group is too large: its squares, or as many of them as it may have."""
    could_have: Names | None = None
    """All the squares that it could ever have, if they are too few, or if it is closed at a wrong size."""


class WrongParts(Failure):
    """It weighs up the mines in several sets of squares, and no counts that those can still hold will do."""

    sets: tuple[Bound, ...]


class WrongValue(Failure):
    """A clue could show only one of these."""

    values: tuple[str, ...]


class Unmet(Failure):
    """It cannot be met, for no reason that the other kinds can give."""

    mines: Names = ()
    """Known mines that have a part in that."""
    safe: Names = ()
    """Likewise, squares that are known to be safe."""


class WrongViews(Failure):
    """A clue weighs up what it sees in several directions, and nothing that it could still see will do."""

    lengths: tuple[tuple[int, ...], ...]
    """For each `sight(...)` of its value in turn, all that this could still be."""


class TooFewPartners(Failure):
    """Mines come in pairs. These mines cannot pair with each other, and have fewer possible `partners` between them."""

    mines: Names
    partners: Names


class Indivisible(Failure):
    """The mines, or the safe squares, cannot be split into the equal parts that a rule asks for."""

    count: int
    divisor: int


class CutOff(Failure):
    """No path joins two squares that a rule says are joined."""

    start: str
    goal: str | None
    """None for the edge of the board."""


class Ring(Failure):
    """These squares form a loop, which the rule forbids."""

    squares: Names


class Crossing(Failure):
    """A 2x2 block has mines on one diagonal and safe squares on the other, so that one pair walls the other off."""

    walls: TheRule
    """The rule that joins the pair which would make the wall."""
    mines: Names
    safe: Names
