"""Facts as plain counts: so many mines in these covered squares. Sums and parity are made of nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from cogsweeper.board.position import Position
from cogsweeper.board.squares import Square
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin

_TRIED_SQUARES = 3
"""A fact with no quicker way to tell is tried on every filling of a set, up to this size."""


class Total(Count):
    """The mines left, in all the squares that were unknown when the step began."""

    __slots__ = ()
    is_global = True

    def __init__(self, squares: Iterable[int], mines: int) -> None:
        super().__init__(Origin(), tuple(sorted(squares)), (mines,))

    def left(self, known: Known) -> int:
        return self.totals[0] - sum(known.get(square, False) for square in self.squares)


@dataclass(frozen=True, slots=True)
class Tally:
    """A fact lets these unsettled squares hold one of these numbers of mines."""

    fact: Fact
    squares: frozenset[Square]
    counts: tuple[int, ...]
    """In rising order. Empty if the fact cannot hold."""
    position: Position = field(compare=False)
    is_implied: bool = False
    """True if the fact is not itself a count of these squares, as a clue that reads runs is not."""

    @classmethod
    def of(cls, position: Position, count: Count, known: Known) -> "Tally":
        """For a count without weights."""
        unsettled, needs = count.remainder(known)
        counts = needs if count.applies(known) else range(len(unsettled) + 1)
        return cls(count, position.squares_at(unsettled), tuple(counts), position)

    @classmethod
    def implied(cls, position: Position, fact: Fact, known: Known, part: frozenset[Square]) -> "Tally":
        """What any fact says of a part of its squares."""
        squares = part.difference(known)
        return cls(fact, squares, tuple(sorted(_possible_counts(fact, known, squares))), position, is_implied=True)

    def knowing(self, known: Known) -> "Tally":
        """The same count with more, or less, known."""
        if self.is_implied:
            return Tally.implied(self.position, self.fact, known, self.squares)
        assert isinstance(self.fact, Count)
        return Tally.of(self.position, self.fact, known)

    @property
    def is_exact(self) -> bool:
        return len(self.counts) == 1


def tallies_of(position: Position, facts: Sequence[Fact], known: Known) -> list[Tally]:
    """The counts that these facts give, less those that allow any number of mines, or none."""
    tallies = []
    for fact in facts:
        if isinstance(fact, Count) and fact.weights is None:
            tallies.append(Tally.of(position, fact, known))
        elif not fact.is_global:
            tallies += _implied_by(position, fact, facts, known)
    return [tally for tally in tallies if 0 < len(tally.counts) <= len(tally.squares)]


def _implied_by(position: Position, fact: Fact, others: Sequence[Fact], known: Known) -> Iterator[Tally]:
    """A count of all the fact's squares, and of each part that a reader would look at, if that adds something."""
    squares = position.squares_at(fact.open_squares(known))
    whole = Tally.implied(position, fact, known, squares)
    yield whole
    neighbours = (other for other in others if other is not fact and not other.is_global)
    parts = [frozenset(square for square in squares if square in other.scope) for other in neighbours]
    if isinstance(fact, Count) and fact.weights:
        weight_of = dict(zip(fact.squares, fact.weights, strict=True))
        for weight in sorted(set(fact.weights)):
            parts.append(frozenset(square for square in squares if weight_of.get(square) == weight))
    for part in dict.fromkeys(parts):
        if whole.counts and 1 < len(part) < len(squares):
            tally = Tally.implied(position, fact, known, part)
            if not set(tally.counts).issuperset(_counts_that_fit(whole, len(part))):
                yield tally


def _counts_that_fit(whole: Tally, size: int) -> Iterator[int]:
    """The numbers of mines that the whole count allows in any part of this size."""
    outside = len(whole.squares) - size
    for inside in range(size + 1):
        if any(inside <= count <= inside + outside for count in whole.counts):
            yield inside


def _possible_counts(fact: Fact, known: Known, part: frozenset[Square]) -> Iterable[int]:
    """The numbers of mines that a fact may allow in some of its unsettled squares. None that it allows is missing."""
    if isinstance(fact, Cases):
        return _counts_of_cases(fact, known, part)
    if isinstance(fact, Count) and fact.weights and fact.applies(known):
        return _counts_of_weighted_sum(fact, known, part)
    if len(part) > _TRIED_SQUARES:
        return range(len(part) + 1)
    around = {square: known[square] for square in fact.scope if square in known}
    fillings = (
        dict(zip(map(int, sorted(part)), mines, strict=True)) for mines in product((False, True), repeat=len(part))
    )
    return {sum(filling.values()) for filling in fillings if fact.forced({**around, **filling}) is not None}


def _counts_of_cases(fact: Cases, known: Known, part: frozenset[Square]) -> set[int]:
    part_bits, _ = fact.bits(dict.fromkeys(part, True))
    spans = {
        ((mines & part_bits).bit_count(), (part_bits & ~safe).bit_count()) for mines, safe in fact.live_cases(known)
    }
    return {count for least, most in spans for count in range(least, most + 1)}


def _counts_of_weighted_sum(fact: Count, known: Known, part: frozenset[Square]) -> set[int]:
    assert fact.weights is not None
    reached = {(0, 0)}  # the weighted sum so far, and the mines so far in the part
    for square, weight in zip(fact.squares, fact.weights, strict=True):
        choices = (known[square],) if square in known else (False, True)
        is_in_part = square in part
        reached = {(total + weight * mine, count + mine * is_in_part) for total, count in reached for mine in choices}
    return {count for total, count in reached if total in fact.totals}
