"""The terms of a sum: counts that are added, and counts that are taken away."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogsweeper.board.squares import Square
from cogsweeper.proof.arguments.tallies import Tally

ADDED, TAKEN_AWAY = 1, -1


class Term(NamedTuple):
    """A count's lower limit if it is ADDED, or its upper limit: `sign` times its mines is at least `amount`."""

    tally: Tally
    sign: int

    @property
    def amount(self) -> int:
        return self.tally.counts[0] if self.sign == ADDED else -self.tally.counts[-1]

    @property
    def says_something(self) -> bool:
        """False for "at least none", and for "at most all"."""
        return self.amount > (0 if self.sign == ADDED else -len(self.tally.squares))


def uncancelled(terms: Iterable[Term]) -> dict[Square, int]:
    """How many times over each square is added, or if negative taken away."""
    times: dict[Square, int] = {}
    for tally, sign in terms:
        for square in tally.squares:
            times[square] = times.get(square, 0) + sign
    return {square: net for square, net in times.items() if net}


def spare(terms: Sequence[Term]) -> int:
    """By how much the sum could exceed what it must reach: 0 settles its squares, and less is a contradiction."""
    return sum(net for net in uncancelled(terms).values() if net > 0) - sum(term.amount for term in terms)
