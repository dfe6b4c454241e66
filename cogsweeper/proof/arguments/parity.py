"""Proof by parity: a square that is counted twice cannot change whether a total is odd or even."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from cogsweeper.board.squares import Square
from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.argument import Combination, SearchContext
from cogsweeper.proof.arguments.quotas import Quota
from cogsweeper.proof.view import View
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.claims.counts import EvenCount, OddOneOut, OddTotal


class ParityArgument(Combination):
    """The argument that some counts cover each square an even number of times, so that odd and even decide the rest."""

    __slots__ = ("quotas",)
    KIND = "parity"

    def __init__(self, quotas: Sequence[Quota]) -> None:
        super().__init__(quotas)
        self.quotas = quotas

    @classmethod
    def settling(cls, context: SearchContext, square: int, spec: ArgumentSpec) -> Self | None:
        return next((each for each in cls._all_in(context, spec) if each.forced(context.known)), None)

    @classmethod
    def failing(cls, context: SearchContext, spec: ArgumentSpec) -> Self | None:
        return next((each for each in cls._all_in(context, spec) if each.forced(context.known) is None), None)

    @classmethod
    def _all_in(cls, context: SearchContext, spec: ArgumentSpec) -> list[Self]:
        """The parity arguments that settle a square or fail, shortest first, within the limits of `spec`."""
        if len(context.facts) > spec.most_facts:
            return []
        return [cls(group) for group in _decisive_groups(context.quotas) if 1 < len(group) <= spec.most_counts]

    @property
    def length(self) -> int:
        return len(self.facts) + 2

    def forced(self, known: Known) -> dict[int, bool] | None:
        quotas = [quota.knowing(known) for quota in self.quotas]
        if not all(quota.counts for quota in quotas):
            return None
        if not all(map(_has_parity, quotas)):
            return {}
        odd_squares = _counted_oddly(quotas)
        is_odd = _least_total(quotas) % 2 == 1
        if not odd_squares and is_odd:
            return None
        if len(odd_squares) != 1:
            return {}
        return {square.index: is_odd for square in odd_squares}

    def claims(self, view: View, settled: Known) -> list[Claim]:
        count = self._even_count(view)
        return [*count.needs, OddOneOut(count=count, so=view.settled(settled))]

    def contradiction(self, view: View) -> list[Claim]:
        count = self._even_count(view)
        return [*count.needs, OddTotal(count=count)]

    def name(self, view: View, settled: Known) -> str | None:
        return view.position.rules.arguments[self.KIND].names.otherwise

    def _even_count(self, view: View) -> EvenCount:
        """The claim that these counts cover their unknown squares an even number of times, but for at most one."""
        updated = (quota.knowing(view.known) for quota in self.quotas)
        quotas = [quota for quota in updated if quota.squares]
        odd_one = next((square.name for square in _counted_oddly(quotas)), None)
        return EvenCount(needs=tuple(map(view.need, quotas)), odd_one=odd_one, total=_least_total(quotas))


def _has_parity(quota: Quota) -> bool:
    """Whether the numbers of mines that it allows are all odd, or all even."""
    return len({count % 2 for count in quota.counts}) == 1


def _counted_oddly(quotas: Sequence[Quota]) -> frozenset[Square]:
    """The squares that are in an odd number of these quotas."""
    squares: frozenset[Square] = frozenset()
    for quota in quotas:
        squares ^= quota.squares
    return squares


def _least_total(quotas: Sequence[Quota]) -> int:
    """The sum of the fewest mines that each of these quotas allows."""
    return sum(quota.counts[0] for quota in quotas)


class _Row(NamedTuple):
    """Some quotas, by their indices, and the squares that they count an odd number of times."""

    squares: frozenset[Square]
    members: frozenset[int]

    def plus(self, other: "_Row") -> "_Row":
        return _Row(self.squares ^ other.squares, self.members ^ other.members)


def _decisive_groups(quotas: Sequence[Quota]) -> list[list[Quota]]:
    """The groups of quotas whose parities contradict each other or settle a square, the smallest first.

    They are found by Gaussian elimination modulo 2.
    """
    rows_by_pivot: dict[Square, _Row] = {}
    groups = []
    for index, quota in enumerate(quotas):
        if not _has_parity(quota):
            continue
        row = _Row(quota.squares, frozenset({index}))
        for pivot, other in rows_by_pivot.items():
            if pivot in row.squares:
                row = row.plus(other)
        if row.squares:
            new_pivot = min(row.squares)
            for pivot, other in rows_by_pivot.items():
                if new_pivot in other.squares:
                    rows_by_pivot[pivot] = other.plus(row)
            rows_by_pivot[new_pivot] = row
        elif _least_total([quotas[member] for member in row.members]) % 2:
            groups.append(row.members)
    groups += [row.members for row in rows_by_pivot.values() if len(row.squares) == 1]
    return [[quotas[member] for member in sorted(members)] for members in sorted(groups, key=len)]
