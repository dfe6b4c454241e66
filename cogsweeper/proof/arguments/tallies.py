"""Facts as plain counts: so many mines in these covered squares. Sums and parity are made of nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cogsweeper.facts.cases import Cases
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin

_TRIED_SQUARES = 3


class Total(Count):
    """The mines left, in all the squares that were unknown when the step began."""

    __slots__ = ()
    is_global = True

    def __init__(self, squares: Iterable[int], mines: int) -> None:
        super().__init__(Origin(), tuple(sorted(squares)), (mines,))

    def left(self, known: Known) -> int:
        return self.totals[0] - sum(known.get(square, False) for square in self.squares)


class SetTally(NamedTuple):
    fact: Fact
    squares: frozenset[int]
    counts: tuple[int, ...]
    """How many mines the fact lets them hold, in rising order."""
    is_implied: bool = False
    """True if the fact is not itself a count of these squares, as a clue that reads runs is not."""

    def knowing(self, known: Known) -> "SetTally":
        """The same count with more, or less, known."""
        return tally_of(self.fact, known, self.squares if self.is_implied else None)


def is_plain_count(fact: Fact) -> bool:
    return isinstance(fact, Count) and fact.weights is None


def tally_of(fact: Fact, known: Known, part: frozenset[int] | None = None) -> SetTally:
    """What a fact says of a `part` of its squares; a plain count needs none."""
    if part is None:
        assert isinstance(fact, Count)
        unknown, needs = fact.remainder(known)
        return SetTally(fact, frozenset(unknown), tuple(needs if fact.applies(known) else range(len(unknown) + 1)))
    squares = frozenset(square for square in part if square not in known)
    return SetTally(fact, squares, tuple(sorted(_possible_counts(fact, known, squares))), True)


def tallies_of(facts: Sequence[Fact], known: Known) -> list[SetTally]:
    """The counts that say something."""
    found = []
    for fact in facts:
        if is_plain_count(fact):
            found.append(tally_of(fact, known))
        elif not fact.is_global:
            found += _implied(fact, facts, known)
    return [tally for tally in found if 0 < len(tally.counts) <= len(tally.squares)]


def _implied(fact: Fact, others: Sequence[Fact], known: Known) -> Iterator[SetTally]:
    """A count of all its squares, and of each part that a reader would look at if that adds something."""
    squares = frozenset(fact.open_squares(known))
    whole = tally_of(fact, known, squares)
    yield whole
    parts = [squares.intersection(other.scope) for other in others if other is not fact and not other.is_global]
    if isinstance(fact, Count) and fact.weights:
        weights = dict(zip(fact.squares, fact.weights, strict=True))
        parts += [frozenset(s for s in squares if weights.get(s) == weight) for weight in sorted(set(fact.weights))]
    for part in dict.fromkeys(parts):
        if whole.counts and 1 < len(part) < len(squares):
            tally, outside = tally_of(fact, known, part), len(squares - part)
            if any(n not in tally.counts for n in range(len(part) + 1) if _fits(n, outside, whole.counts)):
                yield tally


def _fits(inside: int, outside: int, counts: tuple[int, ...]) -> bool:
    return any(inside <= count <= inside + outside for count in counts)


def _possible_counts(fact: Fact, known: Known, part: frozenset[int]) -> Iterable[int]:
    if isinstance(fact, Cases):
        bits = fact.bits(dict.fromkeys(part, True))[0]
        spans = {((mines & bits).bit_count(), (bits & ~safe).bit_count()) for mines, safe in fact.live_cases(known)}
        return {count for least, most in spans for count in range(least, most + 1)}
    if isinstance(fact, Count) and fact.weights and fact.applies(known):
        reached = {(0, 0)}
        for square, weight in zip(fact.squares, fact.weights, strict=True):
            choices = (known[square],) if square in known else (False, True)
            reached = {(s + weight * mine, n + (mine and square in part)) for s, n in reached for mine in choices}
        return {count for total, count in reached if total in fact.totals}
    if len(part) > _TRIED_SQUARES:
        return range(len(part) + 1)
    around = {square: known[square] for square in fact.scope if square in known}
    fillings = (dict(zip(sorted(part), mines, strict=True)) for mines in product((False, True), repeat=len(part)))
    return {sum(filling.values()) for filling in fillings if fact.forced(around | filling) is not None}


class Combination(Fact):
    """Several facts that an argument takes together, and that then act as one."""

    __slots__ = ("facts",)

    def __init__(self, tallies: Iterable[SetTally]) -> None:
        self.facts = list(dict.fromkeys(tally.fact for tally in tallies))
        self.origin, self.scope = Origin(), tuple(sorted({square for fact in self.facts for square in fact.scope}))

    def holds(self, mines: "Iterable[int]") -> bool:
        layout = set(mines)
        return all(fact.holds(layout) for fact in self.facts)
