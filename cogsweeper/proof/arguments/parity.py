"""Proof by parity: a square that is counted twice cannot change whether a total is odd or even."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from cogsweeper.board.squares import Square
from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.argument import Combination, Material
from cogsweeper.proof.arguments.tallies import Tally
from cogsweeper.proof.view import View
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.claims.counts import EvenCount, OddOneOut, OddTotal


class Parity(Combination):
    __slots__ = ("tallies",)
    KIND = "parity"

    def __init__(self, tallies: Sequence[Tally]) -> None:
        super().__init__(tallies)
        self.tallies = tallies

    @classmethod
    def settling(cls, material: Material, square: int, spec: ArgumentSpec) -> Self | None:
        return next((each for each in cls._all_in(material, spec) if each.forced(material.known)), None)

    @classmethod
    def failing(cls, material: Material, spec: ArgumentSpec) -> Self | None:
        return next((each for each in cls._all_in(material, spec) if each.forced(material.known) is None), None)

    @classmethod
    def _all_in(cls, material: Material, spec: ArgumentSpec) -> list[Self]:
        if len(material.facts) > spec.most_facts:
            return []
        return [cls(group) for group in _telling_groups(material.tallies) if 1 < len(group) <= spec.most_counts]

    @property
    def length(self) -> int:
        return len(self.facts) + 2

    def forced(self, known: Known) -> dict[int, bool] | None:
        tallies = [tally.knowing(known) for tally in self.tallies]
        if not all(tally.counts for tally in tallies):
            return None
        if not all(map(_has_parity, tallies)):
            return {}
        odd_squares, is_odd = _counted_oddly(tallies), _least_total(tallies) % 2 == 1
        if not odd_squares and is_odd:
            return None
        return {square.index: is_odd for square in odd_squares} if len(odd_squares) == 1 else {}

    def claims(self, view: View, settled: Known) -> list[Claim]:
        count = self._even_count(view)
        return [*count.needs, OddOneOut(count=count, so=view.settled(settled))]

    def contradiction(self, view: View) -> list[Claim]:
        count = self._even_count(view)
        return [*count.needs, OddTotal(count=count)]

    def name(self, view: View, settled: Known) -> str | None:
        return view.position.rules.arguments[self.KIND].names.otherwise

    def _even_count(self, view: View) -> EvenCount:
        tallies = [now for tally in self.tallies if (now := tally.knowing(view.known)).squares]
        odd_one = next((square.name for square in _counted_oddly(tallies)), None)
        return EvenCount(needs=tuple(map(view.need, tallies)), odd_one=odd_one, total=_least_total(tallies))


def _has_parity(tally: Tally) -> bool:
    """Whether the numbers of mines that it allows are all odd, or all even."""
    return len({count % 2 for count in tally.counts}) == 1


def _counted_oddly(tallies: Sequence[Tally]) -> frozenset[Square]:
    squares: frozenset[Square] = frozenset()
    for tally in tallies:
        squares ^= tally.squares
    return squares


def _least_total(tallies: Sequence[Tally]) -> int:
    return sum(tally.counts[0] for tally in tallies)


class _Row(NamedTuple):
    """Some tallies, by their indices, and the squares that they count an odd number of times."""

    squares: frozenset[Square]
    members: frozenset[int]

    def plus(self, other: "_Row") -> "_Row":
        return _Row(self.squares ^ other.squares, self.members ^ other.members)


def _telling_groups(tallies: Sequence[Tally]) -> list[list[Tally]]:
    """Groups that contradict each other or settle a square, the smallest first. It is Gaussian elimination modulo 2."""
    rows_by_pivot: dict[Square, _Row] = {}
    groups = []
    for index, tally in enumerate(tallies):
        if not _has_parity(tally):
            continue
        row = _Row(tally.squares, frozenset({index}))
        for pivot, other in rows_by_pivot.items():
            if pivot in row.squares:
                row = row.plus(other)
        if row.squares:
            new_pivot = min(row.squares)
            for pivot, other in rows_by_pivot.items():
                if new_pivot in other.squares:
                    rows_by_pivot[pivot] = other.plus(row)
            rows_by_pivot[new_pivot] = row
        elif _least_total([tallies[member] for member in row.members]) % 2:
            groups.append(row.members)
    groups += [row.members for row in rows_by_pivot.values() if len(row.squares) == 1]
    return [[tallies[member] for member in sorted(members)] for members in sorted(groups, key=len)]
