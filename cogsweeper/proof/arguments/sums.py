"""Proof by a sum: add some counts, take others away, and see that the result is as large as it can be, or larger.

The search is steered by a layout that fits. A sum settles squares only if it has nothing to spare in that layout, so
each square that it adds but is safe there, or takes away but is a mine, has to be cancelled by another count.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.packing import best_packing, holdings
from cogsweeper.proof.arguments.tallies import Combination, SetTally, Total, tally_of


class Term(NamedTuple):
    """A count's lower bound (`sign` 1), or its upper bound (-1): `sign` times its mines is at least `amount`."""

    tally: SetTally
    sign: int

    @property
    def amount(self) -> int:
        return self.tally.counts[0] if self.sign > 0 else -self.tally.counts[-1]

    @property
    def says_something(self) -> bool:
        return self.amount > (0 if self.sign > 0 else -len(self.tally.squares))


def uncancelled(terms: Iterable[Term]) -> dict[int, int]:
    """How many times over each square is added, or if negative taken away."""
    times: dict[int, int] = {}
    for tally, sign in terms:
        for square in tally.squares:
            times[square] = times.get(square, 0) + sign
    return {square: net for square, net in times.items() if net}


def spare(terms: Sequence[Term]) -> int:
    """By how much the sum could exceed what it must reach: 0 settles its squares, and less is a contradiction."""
    return sum(net for net in uncancelled(terms).values() if net > 0) - sum(term.amount for term in terms)


class Sum(Combination):
    __slots__ = ("terms",)

    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__(term.tally for term in terms)
        self.terms = tuple(terms)

    def terms_knowing(self, known: Known) -> list[Term] | None:
        """None if one of its facts fails alone."""
        terms = [Term(tally.knowing(known), sign) for tally, sign in self.terms]
        return [term for term in terms if term.says_something] if all(term.tally.counts for term in terms) else None

    def forced(self, known: Known) -> dict[int, bool] | None:
        terms = self.terms_knowing(known)
        if terms is None or spare(terms) < 0:
            return None
        return {square: net > 0 for square, net in uncancelled(terms).items()} if spare(terms) == 0 else {}


def settling_sum(tallies: Sequence[SetTally], mines: Container[int], square: int) -> Sum | None:
    """The shortest sum that settles something, starting from a square. `mines` is a layout that fits the tallies."""
    search = _Search(tallies, mines)
    return search.shortest(search.touching(square, 1 if square in mines else -1), most_spare=0)


def failing_sum(tallies: Sequence[SetTally], mines: Container[int]) -> Sum | None:
    """The shortest sum that asks too much. Any layout will do for `mines`, but one that nearly fits is quickest."""
    search = _Search(tallies, _nearest_fit(tallies, mines))
    return search.shortest(search.broken, most_spare=-1)


def overdrawn_total(total: Total, facts: Sequence[Fact], known: Known) -> Sum | None:
    """Separate sets that need more mines, or more safe squares, than are left. Unlike a search, this scales."""
    whole, others = tally_of(total, known), [fact for fact in facts if fact is not total]
    left = total.left(known)
    for sign, available in ((1, left), (-1, len(whole.squares) - left)):
        terms = [Term(whole, -sign)]
        for holding in sorted(best_packing(holdings(others, known, sign > 0)), key=lambda each: -each.amount):
            terms.append(Term(tally_of(holding.fact, known), sign))
            available -= holding.amount
            if available < 0:
                return Sum(terms)
    return None


def totals_used_up(total: Total, tallies: Sequence[SetTally], known: Known) -> Iterator[Sum]:
    """A few sets of separate counts that hold all the mines, or all the safe squares, that are left."""
    whole, others = tally_of(total, known), [tally.fact for tally in tallies if tally.fact is not total]
    for sign in (1, -1):
        options = holdings(others, known, sign > 0)
        packings = (frozenset(best_packing(options[start:] + options[:start])) for start in range(len(options)))
        for packing in islice(dict.fromkeys(packings), limits.COMPARED_ARGUMENTS):
            terms = [Term(tally_of(each.fact, known), sign) for each in options if each in packing]
            if (found := Sum([Term(whole, -sign), *terms])).forced(known):
                yield found


def settling_pair(tallies: Sequence[SetTally]) -> Sum | None:
    """Two counts that settle something, for which no layout is needed."""
    for upper in tallies:
        for lower in tallies:
            has_no_spare = lower.counts[0] - upper.counts[-1] == len(lower.squares - upper.squares)
            if has_no_spare and lower.squares != upper.squares and lower.squares & upper.squares:
                terms = [Term(lower, 1), Term(upper, -1)]
                if lower.fact is not upper.fact and all(term.says_something for term in terms):
                    return Sum(terms)
    return None


def _nearest_fit(tallies: Sequence[SetTally], start: Container[int]) -> set[int]:
    """A layout that misses the counts by as little as flipping a square at a time can manage."""
    over: dict[int, list[int]] = {}
    for index, tally in enumerate(tallies):
        for square in tally.squares:
            over.setdefault(square, []).append(index)
    mines = {square for square in over if square in start}
    held = [len(tally.squares & mines) for tally in tallies]

    def miss(index: int, change: int = 0) -> int:
        counts = tallies[index].counts
        return max(counts[0] - held[index] - change, held[index] + change - counts[-1], 0)

    flipped: set[int] = set()
    while True:
        # Level moves are taken too, but each square's only once, so that this ends.
        suspects = {square for index, tally in enumerate(tallies) if miss(index) for square in tally.squares}
        gains = {s: sum(miss(i) - miss(i, -1 if s in mines else 1) for i in over[s]) for s in sorted(suspects)}
        moves = [square for square, gain in gains.items() if gain > 0 or (gain == 0 and square not in flipped)]
        if not moves:
            return mines
        square = max(moves, key=gains.__getitem__)
        for index in over[square]:
            held[index] += -1 if square in mines else 1
        mines ^= {square}
        flipped.add(square)


class _Search:
    def __init__(self, tallies: Sequence[SetTally], mines: Container[int]) -> None:
        self.mines = mines
        self.terms = [term for tally in tallies for sign in (1, -1) if (term := Term(tally, sign)).says_something]
        self.gaps = [term.sign * sum(s in mines for s in term.tally.squares) - term.amount for term in self.terms]
        self.broken = [index for index, gap in enumerate(self.gaps) if gap < 0]
        self._over: dict[tuple[int, int], list[int]] = {}
        for index, (tally, sign) in enumerate(self.terms):
            for square in tally.squares:
                self._over.setdefault((square, sign), []).append(index)
        self._budget = limits.Budget(limits.SUM_SEARCH)
        self._chosen: list[int] = []
        self._times: Counter[int] = Counter()
        self._most_spare = 0
        self._was_cut_short = False

    def touching(self, square: int, sign: int) -> list[int]:
        return self._over.get((square, sign), [])

    def shortest(self, starts: list[int], most_spare: int) -> Sum | None:
        self._most_spare = most_spare
        # What the layout misses the counts by is all that a sum may waste on loose counts and wrong squares.
        credit = most_spare - sum(self.gaps[index] for index in self.broken)
        with suppress(OverBudgetError):
            for length in range(2, limits.SUM_TERMS + 1):
                self._was_cut_short = False
                if self._add_one_of(starts, length, credit, frozenset(), frozenset()):
                    return Sum([self.terms[index] for index in self._chosen])
                if not self._was_cut_short:
                    break
        return None

    def _add_one_of(
        self, options: list[int], room: int, credit: int, barred: frozenset[int], left_wrong: frozenset[int]
    ) -> bool:
        for index in options:
            (tally, sign), waste = self.terms[index], max(self.gaps[index], 0)
            signs = [self.terms[each].sign for each in self._chosen if self.terms[each].tally is tally]
            if index in barred or waste > credit or signs not in ([], [sign]):
                continue
            if not room:
                self._was_cut_short = True
                return False
            self._budget.spend(1 + len(tally.squares) // 30)
            self._chosen.append(index)
            self._count(tally, sign)
            if self._completes(room - 1, credit - waste, barred, left_wrong):
                return True
            self._count(tally, -sign)
            self._chosen.pop()
            barred |= {index}
        return False

    def _count(self, tally: SetTally, change: int) -> None:
        for square in tally.squares:
            self._times[square] += change

    def _completes(self, room: int, credit: int, barred: frozenset[int], left_wrong: frozenset[int]) -> bool:
        wrong = {square: net for square, net in self._times.items() if net and (net > 0) != (square in self.mines)}
        if sum(map(abs, wrong.values())) + sum(self.gaps[index] for index in self._chosen) <= self._most_spare:
            return self._most_spare < 0 or any(self._times.values())
        cures = {s: self.touching(s, -1 if net > 0 else 1) for s, net in wrong.items() if s not in left_wrong}
        if not cures:
            return self._add_one_of(self.broken, room, credit, barred, left_wrong)
        square = min(cures, key=lambda each: (len(cures[each]), each))
        if self._add_one_of(cures[square], room, credit, barred, left_wrong):
            return True
        waste = abs(wrong[square])
        return waste <= credit and self._completes(
            room, credit - waste, barred.union(cures[square]), left_wrong | {square}
        )
