"""Proof by parity: a square that is counted twice cannot change whether a total is odd or even."""

from collections.abc import Sequence

from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.tallies import Combination, SetTally


class Parity(Combination):
    __slots__ = ("tallies",)

    def __init__(self, tallies: Sequence[SetTally]) -> None:
        super().__init__(tallies)
        self.tallies = tallies

    def forced(self, known: Known) -> dict[int, bool] | None:
        tallies = [tally.knowing(known) for tally in self.tallies]
        if not all(tally.counts for tally in tallies):
            return None
        if not all(map(_has_parity, tallies)):
            return {}
        odd_squares: frozenset[int] = frozenset()
        for tally in tallies:
            odd_squares ^= tally.squares
        is_odd = sum(tally.counts[0] for tally in tallies) % 2 == 1
        if not odd_squares and is_odd:
            return None
        return dict.fromkeys(odd_squares, is_odd) if len(odd_squares) == 1 else {}


def _has_parity(tally: SetTally) -> bool:
    return len({count % 2 for count in tally.counts}) == 1


def parities(tallies: Sequence[SetTally]) -> list[Parity]:
    """Sets of counts that contradict each other or settle a square, shortest first; by Gaussian elimination."""
    rows: dict[int, tuple[frozenset[int], frozenset[int]]] = {}
    found = []
    for index, tally in enumerate(tallies):
        if _has_parity(tally):
            squares, used = tally.squares, frozenset({index})
            for pivot, (other_squares, other_used) in rows.items():
                if pivot in squares:
                    squares, used = squares ^ other_squares, used ^ other_used
            if squares:
                pivot = min(squares)
                rows = {key: (s ^ squares, u ^ used) if pivot in s else (s, u) for key, (s, u) in rows.items()}
                rows[pivot] = squares, used
            elif sum(tallies[each].counts[0] for each in used) % 2:
                found.append(used)
    found += [used for squares, used in rows.values() if len(squares) == 1]
    return [Parity([tallies[index] for index in sorted(used)]) for used in sorted(found, key=len) if len(used) > 1]
