"""The terms of a sum: counts that are added, and counts that are taken away."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogsweeper.board.squares import Square
from cogsweeper.proof.arguments.quotas import Quota

ADDED, TAKEN_AWAY = 1, -1


class SumTerm(NamedTuple):
    """One limit of a count, as an inequality: `sign` times the mines in its squares is at least `amount`.

    An ADDED term is the count's lower limit, and one that is TAKEN_AWAY is its upper limit.
    """

    quota: Quota
    sign: int

    @property
    def amount(self) -> int:
        return self.quota.counts[0] if self.sign == ADDED else -self.quota.counts[-1]

    @property
    def says_something(self) -> bool:
        """Whether the limit rules anything out, which "at least none" and "at most all" do not."""
        return self.amount > (0 if self.sign == ADDED else -len(self.quota.squares))


def uncancelled(terms: Iterable[SumTerm]) -> dict[Square, int]:
    """The squares that do not cancel in a sum, each with how often it is added, or if negative, taken away."""
    times: dict[Square, int] = {}
    for quota, sign in terms:
        for square in quota.squares:
            times[square] = times.get(square, 0) + sign
    return {square: net for square, net in times.items() if net}


def spare(terms: Sequence[SumTerm]) -> int:
    """By how much the sum could exceed what it must reach: 0 settles its squares, and less is a contradiction."""
    greatest = sum(net for net in uncancelled(terms).values() if net > 0)
    return greatest - sum(term.amount for term in terms)
