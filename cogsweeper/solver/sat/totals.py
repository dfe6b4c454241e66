"""Counting in clauses, so that the solver can learn how many mines each stretch of the board needs."""

from collections.abc import Callable, Generator, Sequence

from cogsweeper.facts.condition import Clause


def unary_sum(literals: Sequence[int], most: int, fresh: Callable[[], int]) -> Generator[Clause, None, list[int]]:
    """Yields a totalizer's clauses, and returns its literals for "at least 1", "at least 2", and so on up to `most`.

    PySAT's own has the clauses for an upper bound only; one tree for both bounds is what lets the solver join them.
    """
    if len(literals) <= 1:
        return list(literals)
    first = yield from unary_sum(literals[: len(literals) // 2], most, fresh)
    second = yield from unary_sum(literals[len(literals) // 2 :], most, fresh)
    both = [fresh() for _ in range(min(len(first) + len(second), most))]
    not_first, not_second = ([[], *([-literal] for literal in half)] for half in (first, second))
    for here in range(len(first) + 1):
        for there in range(min(len(second), len(both) - here) + 1):
            if here + there:
                yield [*not_first[here], *not_second[there], both[here + there - 1]]
            if here + there < len(both):
                yield [*first[here : here + 1], *second[there : there + 1], -both[here + there]]
    return both
