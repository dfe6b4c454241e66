"""The total as a fact, set against what separate sets of squares must and can hold."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin

_EXACT_PACKING = 24


class Holding(NamedTuple):
    """Unknown squares of which at least `amount` are of one kind: mines, or safe."""

    fact: Fact
    squares: frozenset[int]
    amount: int


def holdings(facts: Iterable[Fact], known: Known, mine: bool) -> list[Holding]:
    found = []
    for fact in facts:
        if isinstance(fact, Count) and fact.weights is None and fact.applies(known):
            unknown, needs = fact.remainder(known)
            if needs and (amount := needs[0] if mine else len(unknown) - needs[-1]):
                found.append(Holding(fact, frozenset(unknown), amount))
    return found


def greedy_packing(options: list[Holding]) -> list[Holding]:
    chosen: list[Holding] = []
    taken: set[int] = set()
    for option in sorted(options, key=lambda option: len(option.squares) / option.amount):
        if taken.isdisjoint(option.squares):
            chosen.append(option)
            taken |= option.squares
    return chosen


def best_packing(options: list[Holding]) -> list[Holding]:
    """Disjoint holdings that add up to as much as possible."""
    if len(options) > _EXACT_PACKING:
        return greedy_packing(options)
    clashes = [sum(1 << i for i, other in enumerate(options) if other.squares & each.squares) for each in options]

    @cache
    def best(available: int) -> tuple[int, tuple[int, ...]]:
        if not available:
            return 0, ()
        index = (available & -available).bit_length() - 1
        amount, rest = best(available & ~clashes[index])
        taking, leaving = (amount + options[index].amount, (index, *rest)), best(available & ~(1 << index))
        return max(taking, leaving, key=lambda choice: (choice[0], -len(choice[1])))

    return [options[index] for index in best((1 << len(options)) - 1)[1]]


class Balance(Fact):
    """`scope` holds `mines` mines. It fails as soon as the `others` need more mines, or more room, than that."""

    __slots__ = ("mines", "others")
    is_global = True

    def __init__(self, squares: Iterable[int], mines: int, others: Sequence[Fact] = ()) -> None:
        self.origin, self.scope, self.mines, self.others = Origin(), tuple(sorted(squares)), mines, others

    def holds(self, mines: Collection[int]) -> bool:
        return sum(square in mines for square in self.scope) == self.mines

    def remainder(self, known: Known) -> tuple[list[int], int]:
        unknown = [square for square in self.scope if square not in known]
        return unknown, self.mines - sum(known.get(square, False) for square in self.scope)

    def overdrawn(self, known: Known) -> tuple[bool, list[Holding]] | None:
        """Whether it is mines or safe squares that run short, and the sets that show it."""
        unknown, left = self.remainder(known)
        for mine, available in ((True, left), (False, len(unknown) - left)):
            packing = best_packing(holdings(self.others, known, mine)) if available >= 0 else []
            if sum(holding.amount for holding in packing) > available:
                return mine, packing
        return None

    def forced(self, known: Known) -> dict[int, bool] | None:
        if self.overdrawn(known):
            return None
        unknown, left = self.remainder(known)
        return dict.fromkeys(unknown, left > 0) if left in (0, len(unknown)) else {}
