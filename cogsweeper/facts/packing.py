"""Separate sets of squares, whose needs can be added up and held against the total."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem

_EXACT_PACKING = 24  # With more options than this, the packing is greedy.
_ROUNDING = 1e-6


class Holding(NamedTuple):
    """Unknown squares of which at least `amount` are of one kind: mines, or safe."""

    fact: Fact
    squares: frozenset[int]
    amount: int


def holdings(facts: Iterable[Fact], known: Known, mine: bool) -> list[Holding]:
    """For each plain count that needs some, its unknown squares and the fewest mines (or safe squares) among them."""
    found = []
    for fact in facts:
        if isinstance(fact, Count) and fact.weights is None and fact.applies(known):
            unknown, needs = fact.remainder(known)
            if not needs:
                continue
            amount = needs[0] if mine else len(unknown) - needs[-1]
            if amount > 0:
                found.append(Holding(fact, frozenset(unknown), amount))
    return found


def greedy_packing(options: list[Holding]) -> list[Holding]:
    """Some of these holdings that share no square, chosen greedily with the fewest squares for their amount first."""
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
        """The greatest amount that disjoint options from this bit set add up to, and the fewest options for it."""
        if not available:
            return 0, ()
        index = (available & -available).bit_length() - 1
        amount, rest = best(available & ~clashes[index])
        taking = amount + options[index].amount, (index, *rest)
        leaving = best(available & ~(1 << index))
        return max(taking, leaving, key=lambda choice: (choice[0], -len(choice[1])))

    return [options[index] for index in best((1 << len(options)) - 1)[1]]


def holding_more_than(available: int, options: list[Holding]) -> list[Holding]:
    """Disjoint holdings that add up to more than is available, the largest first; none if none are found."""
    if sum(option.amount for option in options) <= available or _most_packed(options) <= available:
        return []
    chosen = []
    for holding in sorted(best_packing(options), key=lambda each: -each.amount):
        chosen.append(holding)
        available -= holding.amount
        if available < 0:
            return chosen
    return []


def _most_packed(options: list[Holding]) -> int:
    """A quick bound on what disjoint holdings can add up to: each square is worth its share of the densest on it."""
    worth = 0.0
    seen: set[int] = set()
    for option in sorted(options, key=lambda option: len(option.squares) / option.amount):
        before = len(seen)
        seen |= option.squares
        worth += (len(seen) - before) * option.amount / len(option.squares)
    return math.floor(worth + _ROUNDING)


def overdrawn(problem: Problem) -> list[Fact] | None:
    """Facts on separate squares that together need more mines, or more safe squares, than the total leaves; or None.

    The search is greedy, so None proves nothing. A SAT solver is slow to see such a contradiction.
    """
    left = problem.mines_left
    if left is None:
        return None
    safe_left = mines_among(problem.unknown) - left
    for mine, available in ((True, left), (False, safe_left)):
        chosen: list[Fact] = []
        needed = 0
        packing = greedy_packing(holdings(problem.facts, problem.known, mine))
        for holding in sorted(packing, key=lambda holding: -holding.amount):
            if needed <= available:
                chosen.append(holding.fact)
                needed += holding.amount
        if needed > available:
            return chosen
    return None
