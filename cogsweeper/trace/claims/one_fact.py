"""What one clue or rule settles by itself, when it is no plain count."""

from typing import Literal

from cogsweeper.trace.claims.claim import Conclusion, Names, Settled
from cogsweeper.trace.claims.failures import AnyFailure, Weighing
from cogsweeper.trace.claims.subjects import AnySubject, TheRule


class Otherwise(Conclusion):
    """With any one of the settled squares the other way, this failure follows."""

    failure: AnyFailure


class Weighs(Conclusion):
    """Every way to make up a weighted sum agrees on the settled squares."""

    subject: AnySubject
    weighing: Weighing


class Ways(Conclusion):
    """The subject can be met only in one of these ways, and they all agree on the settled squares."""

    subject: AnySubject
    ways: tuple[Settled, ...]
    are_whole: bool
    """Whether each way says how all its open squares are filled."""


class Forces(Conclusion):
    """With these known `mines`, the subject can be met only if the squares are settled so."""

    subject: AnySubject
    mines: Names = ()


class Surrounds(Conclusion):
    """A rule about a mine's surroundings settles squares round it, or round the `group` that it belongs to."""

    subject: TheRule
    group: Names
    """That mine, and the mines among the squares that the rule counts round it."""


class Joins(Conclusion):
    """A rule of connection settles squares.

    A `bridge` lies on every path between two `ends`, or from one to the edge. A `stranded` square has no path to its
    one end, or to the edge. A square that `closes_ring` touches several ends, which are joined already.
    """

    subject: TheRule
    reason: Literal["bridge", "stranded", "closes_ring"]
    ends: Names
