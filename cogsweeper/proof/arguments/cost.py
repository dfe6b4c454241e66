"""What an argument costs a reader. It comes of the claims alone, so the same proof is chosen in every language."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from cogsweeper.proof.knowledge import Inference
from cogsweeper.trace.claims.arguments import NoneFits, Refuted, Searched
from cogsweeper.trace.claims.claim import Bound, Claim
from cogsweeper.trace.claims.counts import Balance, EvenCount, Need, Tight
from cogsweeper.trace.claims.subjects import TheClue, TheTotal

# The unit is one square to keep in mind. The figures were set by reading the proofs that they choose.
_CLAIM = 8
_FACT = 4
_SUPPOSITION = 30
"""Times its depth."""
_COMPARED_SQUARE = 3
_FURTHER_WAY = 6
_UNEXPLAINED_COUNT = 80
_PARITY = 20
_TALLIED_SQUARE = 8
_ALL_AT_ONCE = 60
_NOTHING_TO_PROBE = 10
_SQUARES_AT_A_GLANCE = 6
"""A larger set is taken in as one area, and costs no more."""

SHORT = 60
"""An argument that costs no more than this is not worth the search for a better one."""
DIRECT_ENOUGH = 125
"""A sum or a parity that costs no more than this is taken without trying to suppose."""
LONG = 150
"""Past this, a shorter argument is sought from the same clues."""
OVERLONG = 240
"""Past this, one is sought from any clues."""
UNARGUED = 1_000


def rough_cost(claims: int, splits: int) -> int:
    """About the least that a proof by contradiction costs, with so many claims and so many splits into two cases."""
    return _SUPPOSITION + claims * (_CLAIM + _FACT + 1) + splits * 2 * _SUPPOSITION


def splits_to_beat(cost: int) -> int:
    """The most splits that a proof by contradiction can have and still cost less than this.

    Each of its cases takes a claim to go on from, and another to fail.
    """
    with_none = rough_cost(claims=2, splits=0)
    for_each = rough_cost(claims=4, splits=1) - with_none
    return max(cost - with_none, 0) // for_each


def cost_of(inference: Inference) -> int:
    """How hard an inference is to read, in squares to keep in mind. The answer is stored in the inference."""
    if inference.cost is None:
        # Going back through a sum settles further squares, and is no part of the price of the first.
        first_part = list(takewhile(lambda claim: not isinstance(claim, Tight), inference.claims))
        inference.cost = _cost(first_part, depth=0) + _UNEXPLAINED_COUNT * _unexplained_counts(inference)
        if all(inference.settled.values()):
            inference.cost += _NOTHING_TO_PROBE
    return inference.cost


def _unexplained_counts(inference: Inference) -> int:
    """How many of the counts in an inference the reader has to take on trust.

    Those are the counts that a clue or rule only implies. A clue that lists runs is exempt, since its sum is plain to
    see.
    """
    position = inference.view.position
    implied = {need for claim in inference.claims for need in claim.parts(Need) if need.is_implied}
    clues = (position.clue(need.subject.place) for need in implied if isinstance(need.subject, TheClue))
    obvious = sum(clue.kind.read == "run_lengths" for clue in clues)
    return len(implied) - obvious


def _cost(claims: Sequence[Claim], depth: int) -> int:
    return sum(_cost_of_one(claim, depth) for claim in claims)


def _cost_of_one(claim: Claim, depth: int) -> int:
    """What one claim costs a reader, when `depth` suppositions are in force."""
    if isinstance(claim, Refuted):
        return _SUPPOSITION * (depth + 1) + _cost(claim.then, depth + 1)
    if isinstance(claim, NoneFits | Searched):
        return UNARGUED
    if even_count := next(iter(claim.parts(EvenCount)), None):
        return _cost_of_parity(even_count)
    if any(claim.parts(Balance)):
        return _ALL_AT_ONCE
    needs = list(claim.parts(Need))
    cost = _CLAIM
    cost += sum(map(_cost_of_need, needs))
    cost += sum(map(_cost_of_bound, claim.parts(Bound)))
    cost += _FURTHER_WAY * len(getattr(claim, "ways", ()))
    if not needs:  # It is about runs, weights or the like, which take more thought than a count.
        cost += _CLAIM
    return cost


def _cost_of_parity(count: EvenCount) -> int:
    """Squares that come twice can be paired off at sight. If any comes more often, the reader must tally them all."""
    times = Counter(square for need in count.needs for square in need.squares)
    needs_a_tally = max(times.values(), default=0) > 2
    return _PARITY + (_TALLIED_SQUARE * len(times) if needs_a_tally else 0)


def _cost_of_need(need: Need) -> int:
    if isinstance(need.subject, TheTotal):
        return _FACT
    return _FACT + min(len(need.squares), _SQUARES_AT_A_GLANCE)


def _cost_of_bound(bound: Bound) -> int:
    """What it costs a reader to keep a bound in mind. Comparing one square with one other is free."""
    squares = len(bound.squares) + len(bound.minus)
    if bound.minus:
        return _COMPARED_SQUARE * (squares - 2)
    return min(squares, _SQUARES_AT_A_GLANCE)
