"""What a claim speaks of: a clue, a rule at one place, or the total."""

from typing import Annotated

from pydantic import SerializeAsAny

from cogsweeper.trace.claims.claim import Claim, Names, Settled, one_of


class Subject(Claim):
    """Something that limits where the mines can be."""

    @property
    def uses_total(self) -> bool:
        return False


AnySubject = Annotated[Subject, one_of(Subject), SerializeAsAny()]


class TheClue(Subject):
    """There is a clue at this place: a square, a line or a region."""

    place: str
    shows: str
    """As it is drawn."""
    given: Settled | None = None
    """The one option, true or false, that settles the unknown which the clue turns on. The clue is then read so."""


class TheRule(Subject):
    """A rule applies here. With no lines, square, window or piece, it is the rule as a whole."""

    variant: str
    """The name of its file."""
    index: int
    """Which of that file's rules it is, from 0."""
    lines: Names = ()
    """The rows or columns that it is about, such as `row 3`."""
    square: str | None = None
    """For a rule about each mine or each square, that square."""
    window: Names = ()
    """The block that it is about, or the squares that it counts round its `square`."""
    item: int | None = None
    """For one item of an `all(...)`, or one unknown of those declared together, its index among the rule's places."""
    piece: int | None = None
    """For a rule about all the pieces of one size, that size."""
    share: int | None = None
    """For a rule that shares the total out equally, the share of each line."""
    with_total: bool = False
    """Whether what it says here was worked out from the total, as a share is."""

    @property
    def uses_total(self) -> bool:
        return self.with_total


class TheTotal(Subject):
    """The board has this many mines, and the player's counter shows the total less the flags and shown mines."""

    mines: int
    counter: int
    unproven_flags: Names = ()
    """The flags that the counter has taken off, though they are not known to be mines."""

    @property
    def uses_total(self) -> bool:
        return True
