"""Facts as plain counts: so many mines in these covered squares. Sums and parity are made of nothing else."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Square
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin

_LARGEST_PART = 10
_TRIED_SQUARES = 3
"""A fact with no quicker way to tell is tried on every filling of a set, up to this size."""
_LISTED_WAYS = 3


class MinesLeft(Count):
    """The mines left, in all the squares that were unknown when the step began."""

    __slots__ = ("_is_less_further_mines",)
    is_global = True

    def __init__(self, squares: Iterable[int], mines: int, is_less_further_mines: bool = False) -> None:
        """It `is_less_further_mines` if some square is known to hold more than one."""
        super().__init__(Origin(), tuple(sorted(filter(is_counted, squares))), (mines,))
        self._is_less_further_mines = is_less_further_mines

    @property
    def has_options(self) -> bool:
        """Once a second mine is found, what is left is not the total less the mined squares, even with none open."""
        return self._is_less_further_mines or super().has_options

    def left(self, known: Known) -> int:
        """How many of its mines are not among the known ones."""
        return self.totals[0] - sum(known.get(square, False) for square in self.squares)


@dataclass(frozen=True, slots=True)
class Quota:
    """A fact lets these unsettled squares hold one of these numbers of mines."""

    fact: Fact
    squares: frozenset[Square]
    counts: tuple[int, ...]
    """In rising order. Empty if the fact cannot hold."""
    position: Position = field(compare=False)
    is_implied: bool = False
    """True if the fact is not itself a count of these squares, as a clue that reads runs is not."""

    @classmethod
    def of(cls, position: Position, count: Count, known: Known) -> "Quota":
        """The quota of a count without weights: its unknown squares, and the numbers of mines that it still allows."""
        unsettled, needs = count.remainder(known)
        counts = needs if count.applies(known) else range(len(unsettled) + 1)
        return cls(count, position.squares_at(unsettled), tuple(counts), position)

    @classmethod
    def implied(cls, position: Position, fact: Fact, known: Known, part: frozenset[Square]) -> "Quota":
        """The quota that any kind of fact implies for the unknown squares of `part`, which lies in its scope."""
        squares = part.difference(known)
        counts = sorted(_possible_counts(fact, known, squares))
        return cls(fact, squares, tuple(counts), position, is_implied=True)

    def knowing(self, known: Known) -> "Quota":
        """The quota of the same fact when exactly these squares are known."""
        if self.is_implied:
            return Quota.implied(self.position, self.fact, known, self.squares)
        assert isinstance(self.fact, Count)
        return Quota.of(self.position, self.fact, known)

    @property
    def is_exact(self) -> bool:
        return len(self.counts) == 1

    def ways(self, known: Known) -> list[frozenset[int]]:
        """The few sets of further mines of which a rule needs one, if they are the reason for this implied count."""
        fact = self.fact
        if not (self.is_implied and fact.origin.rule and isinstance(fact, Cases) and self.counts):
            return []
        needed = {frozenset(fact.members(mines)).difference(known) for mines, _ in fact.live_cases(known)}
        ways = sorted((way for way in needed if not any(other < way for other in needed)), key=sorted)
        least = min(len(way & self.squares) for way in ways)
        are_the_reason = least > 0 and self.counts == tuple(range(least, len(self.squares) + 1))
        return ways if are_the_reason and len(ways) <= _LISTED_WAYS else []


class QuotaMemory:
    """Works out the quotas of one list of facts. From case to case of a search few facts change, so it remembers."""

    def __init__(self) -> None:
        self._by_states: dict[tuple[Fact, tuple[bool | None, ...]], list[Quota]] = {}

    def quotas(self, position: Position, facts: Sequence[Fact], known: Known) -> list[Quota]:
        """The counts that these facts give, less those that allow any number of mines, or none."""
        quotas = []
        for fact in facts:
            key = fact, tuple(map(known.get, fact.scope))
            if key not in self._by_states:
                own = _quotas_of(position, fact, facts, known)
                self._by_states[key] = [quota for quota in own if 0 < len(quota.counts) <= len(quota.squares)]
            quotas += self._by_states[key]
        return quotas


def _quotas_of(position: Position, fact: Fact, others: Sequence[Fact], known: Known) -> Iterable[Quota]:
    if position.options and fact.has_options:
        return []
    if isinstance(fact, Count) and fact.weights is None:
        return [Quota.of(position, fact, known)]
    return [] if fact.is_global else _implied_by(position, fact, others, known)


def _implied_by(position: Position, fact: Fact, others: Sequence[Fact], known: Known) -> Iterator[Quota]:
    """Yields the quotas that a fact which is no plain count implies.

    The first is for all its open squares. The others are for the squares that it shares with one of the `others`, or
    that have one weight, where those say more than the first.
    """
    squares = position.squares_at(fact.open_squares(known))
    if not squares:
        return
    whole = Quota.implied(position, fact, known, squares)
    yield whole
    neighbours = (other for other in others if other is not fact and not other.is_global)
    shared = dict.fromkeys(squares.intersection(other.scope) for other in neighbours)
    parts = [position.squares_at(part) for part in shared if _is_worth_counting(part, fact, known)]
    if isinstance(fact, Count) and fact.weights:
        weight_of = dict(zip(fact.squares, fact.weights, strict=True))
        for weight in sorted(set(fact.weights)):
            parts.append(frozenset(square for square in squares if weight_of.get(square) == weight))
    for part in dict.fromkeys(parts):
        if whole.counts and 1 < len(part) < len(squares):
            quota = Quota.implied(position, fact, known, part)
            if not set(quota.counts).issuperset(_counts_that_fit(whole, len(part))):
                yield quota


def _is_worth_counting(part: frozenset[int], fact: Fact, known: Known) -> bool:
    """Whether a reader could check what the fact implies for these squares, and it may imply anything at all."""
    if isinstance(fact, Cases) and fact.trigger is not None and fact.trigger not in known:
        return fact.trigger in part and len(part) <= _LARGEST_PART
    return len(part) <= _LARGEST_PART


def _counts_that_fit(whole: Quota, size: int) -> Iterator[int]:
    """The numbers of mines that the whole count allows in any part of this size."""
    outside = len(whole.squares) - size
    for inside in range(size + 1):
        if any(inside <= count <= inside + outside for count in whole.counts):
            yield inside


def _possible_counts(fact: Fact, known: Known, part: frozenset[Square]) -> Iterable[int]:
    """The numbers of mines that a fact may allow in some of its unknown squares.

    The answer may include numbers that are impossible, but never leaves out a possible one.
    """
    if isinstance(fact, Cases):
        return _counts_of_cases(fact, known, part)
    if isinstance(fact, Count) and fact.weights and fact.applies(known):
        return _counts_of_weighted_sum(fact, known, part)
    if len(part) > _TRIED_SQUARES:
        return range(len(part) + 1)
    around = {square: known[square] for square in fact.scope if square in known}
    squares = [square.index for square in sorted(part)]
    counts = set()
    for mines in product((False, True), repeat=len(squares)):
        filling = dict(zip(squares, mines, strict=True))
        if fact.forced({**around, **filling}) is not None:
            counts.add(sum(mines))
    return counts


def _counts_of_cases(fact: Cases, known: Known, part: frozenset[Square]) -> set[int]:
    """The numbers of mines that `part` can hold in any of the fact's cases that are still possible."""
    if fact.trigger in part:
        # With the trigger safe the rest may be anything, so all that is in doubt is whether all may be mines.
        may_be_full = fact.allows_a_mine({**known, **dict.fromkeys(part, True)})
        return set(range(len(part) + may_be_full))
    live, on_unknown = fact.narrowed(known)
    allowing = [live]  # By the number of mines in the squares so far, the bit set of the cases that allow it.
    for square, as_mine, as_safe in on_unknown:
        if square in part:
            if_safe = [cases & ~as_mine for cases in allowing]
            if_mine = [cases & ~as_safe for cases in allowing]
            allowing = list(map(operator.or_, [*if_safe, 0], [0, *if_mine]))
    return {count for count, cases in enumerate(allowing) if cases}


def _counts_of_weighted_sum(fact: Count, known: Known, part: frozenset[Square]) -> set[int]:
    """The numbers of mines that `part` can hold while the fact's weighted sum comes to a total that it allows."""
    assert fact.weights is not None
    reached = {(0, 0)}  # the weighted sum so far, and the mines so far in the part
    for square, weight in zip(fact.squares, fact.weights, strict=True):
        choices = (known[square],) if square in known else (False, True)
        is_in_part = square in part
        reached = {(total + weight * mine, count + mine * is_in_part) for total, count in reached for mine in choices}
    return {count for total, count in reached if total in fact.totals}
