"""The size of a group as clauses, so that the solver need not refute the group's shapes one by one."""

from collections.abc import Callable, Iterator, Mapping

from cogsweeper.facts.condition import Clause
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Known
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.solver.sat.connection import ConnectionClauses
from cogsweeper.solver.sat.totals import unary_sum

_MOST_SQUARES = 150  # With more, the clauses take longer to write than they save.


def is_worth_encoding(fact: GroupSize) -> bool:
    """A fact with a trigger is one of a rule's many, which are better left to the fact's own `cuts`."""
    return fact.trigger is None and bool(fact.totals) and len(fact.scope) <= _MOST_SQUARES


def group_size_clauses(
    fact: GroupSize, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]
) -> Iterator[Clause]:
    """Clauses with a variable for each square, which is true just when the square is in a group at the seeds.

    `variable` gives each unknown square's SAT variable, true for a mine, and `fresh` gives an unused one.
    """
    members = [square for square in fact.scope if known.get(square) == fact.member]
    is_counted = {square: fresh() for square in sorted([*fact.open_squares(known), *members])}
    links = {square: tuple(other for other in fact.links[square] if other in is_counted) for square in is_counted}
    seeds = frozenset(fact.seeds).intersection(is_counted)
    for square, counted in is_counted.items():
        unless_no_member = []
        if square not in known:
            is_member = variable[square] if fact.member else -variable[square]
            unless_no_member = [-is_member]
            yield [-counted, is_member]
        if square in seeds:
            yield [*unless_no_member, counted]
        for other in links[square]:
            yield [-is_counted[other], *unless_no_member, counted]

    # The counted squares must each be joined to a seed, which is a rule of connection with the seeds as its edge.
    yield from ConnectionClauses(Connect(fact.origin, links, True, seeds, loops=True), {}, is_counted, fresh)

    at_least = yield from unary_sum(list(is_counted.values()), fact.totals[-1] + 1, fresh)
    for size in range(len(at_least) + 1):
        if size not in fact.totals:
            is_smaller = [-at_least[size - 1]] if size else []
            yield [*is_smaller, *at_least[size : size + 1]]
