"""Squares that are safe together or mines together. Opening one frees the rest, so they are one choice, not rivals."""

from cogsweeper.guessing.guesser import SAME, Guesser
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.status import COUNTED


def twins_of(guesser: Guesser, square: int) -> frozenset[int]:
    """The other squares that are mines in just those layouts in which this one is; none if a count is over budget.

    The field is left as it was, and counted.
    """
    risk, counter = guesser.swaps.risk, guesser.counter
    own_risk = risk[square]
    twins = [other for other in guesser.field.undecided_squares() if abs(risk[other] - own_risk) < SAME]
    twins.remove(square)
    if not twins:
        return frozenset()
    for is_mine in (True, False):
        twins = _following(counter, square, is_mine, twins) if twins else []
    counter.count()
    return frozenset(twins)


def _following(counter: Counter, square: int, is_mine: bool, others: list[int]) -> list[int]:
    """Those of the others that must be as the square is supposed to be."""
    field = counter.field
    changes = field.changes
    field.decide(square, is_mine)
    is_counted = field.propagate() and counter.count() == COUNTED
    following = [other for other in others if counter.risk(other) == is_mine] if is_counted else []
    field.undo(changes)
    return following
