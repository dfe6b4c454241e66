"""Claims about how many mines some squares hold, and what follows from adding and subtracting such counts."""

from typing import Annotated

from pydantic import SerializeAsAny

from cogsweeper.trace.claims.claim import Bound, Claim, Conclusion, Contradiction, Names, Settled, one_of
from cogsweeper.trace.claims.subjects import AnySubject


class Need(Claim):
    """Besides its known `mines`, the subject puts one of `counts` in `squares`."""

    subject: AnySubject
    squares: Names
    counts: tuple[int, ...]
    mines: Names = ()
    """For the total, only the known mines that the counter has not taken off."""
    are_marked: bool = False
    """Whether it has mines and the player can see them all, from a flag or because the game has shown them."""
    safe: Names = ()
    """Covered squares that it looks at and that are known to be safe, where the claim points at them."""
    allowed: tuple[int, ...] = ()
    """How many mines it allows in all. Then `squares` are all that it has left.

    Empty if the subject is no plain count, as a clue that reads runs is not, and only implies this one.
    """
    ways: tuple[Settled, ...] = ()
    """For a count that a rule only implies: the rule is kept only if the mines of one of these ways are all there."""

    @property
    def is_implied(self) -> bool:
        return not self.allowed

    @property
    def bound(self) -> Bound:
        return Bound(squares=self.squares, counts=self.counts)

    def bounds(self) -> list[Bound]:
        return [self.bound]


Share = Annotated[Bound | Need, one_of(Bound, Need), SerializeAsAny()]
"""Mines in a part of a subject's squares: a bound from an earlier claim, or a need that is stated on the spot."""


def bound_of(share: Bound | Need) -> Bound:
    return share.bound if isinstance(share, Need) else share


class Settles(Conclusion):
    """Given its `shares`, a need has nothing to spare, which settles its other squares."""

    need: Need
    shares: tuple[Share, ...] = ()

    def sets_in_view(self) -> list[Bound]:
        return list(map(bound_of, self.shares))


class Leaves(Claim):
    """Given its `shares`, a need puts a bound on some of its other squares."""

    need: Need
    shares: tuple[Share, ...] = ()
    rest: Bound

    def bounds(self) -> list[Bound]:
        return [self.rest]

    def sets_in_view(self) -> list[Bound]:
        return list(map(bound_of, self.shares))


class Tight(Claim):
    """Given its `shares`, a need has nothing to spare, so that each share is at its very limit. These are `exact`."""

    need: Need
    shares: tuple[Share, ...]
    exact: tuple[Bound, ...]

    def bounds(self) -> list[Bound]:
        return list(self.exact)


class Overdrawn(Contradiction):
    """A need gets too many mines from its `shares`, or too few for its other squares to make up."""

    need: Need
    shares: tuple[Share, ...]

    def sets_in_view(self) -> list[Bound]:
        return list(map(bound_of, self.shares))


class Combined(Claim):
    """Earlier bounds, added or subtracted, give another."""

    earlier: tuple[Bound, ...]
    result: Bound

    def bounds(self) -> list[Bound]:
        return [self.result]


class Balance(Claim):
    """Two sums of earlier needs count the same squares, but for a few. A need may be in a sum more than once."""

    first: tuple[Need, ...]
    second: tuple[Need, ...]
    least: int
    """The least that the first sum comes to."""
    most: int
    """The most that the second does."""
    only_in_first: Names
    """Each as often as the first sum counts it more than the second."""
    only_in_second: Names


class Balanced(Conclusion):
    """The first sum can lead by enough only with mines on all its own squares, and none on the second's."""

    balance: Balance


class Unbalanced(Contradiction):
    """The first sum cannot lead by enough."""

    balance: Balance


class EvenCount(Claim):
    """Earlier needs count each of their squares an even number of times, but for the `odd_one`."""

    needs: tuple[Need, ...]
    odd_one: str | None
    total: int
    """What they add up to, with each at its least."""


class OddOneOut(Conclusion):
    """The one square that is counted an odd number of times is a mine just if the total is odd."""

    count: EvenCount


class OddTotal(Contradiction):
    """Every square is counted an even number of times, and yet the total is odd."""

    count: EvenCount
