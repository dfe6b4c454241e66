"""An odd total that the rules forbid. Neither the solver nor a chain can see this, since it has no local cause."""

from cogsweeper.facts.count import Count
from cogsweeper.facts.problem import Problem
from cogsweeper.rulebook.rulebook import Rule


def rule_against_odd_total(problem: Problem) -> Rule | None:
    """A rule that allows only an even number of mines, if the problem has such a rule and an odd total; else None.

    By the handshaking lemma, that is any rule which gives every mine an odd number of mines among its neighbours.
    """
    if problem.total is None or problem.total % 2 == 0:
        return None
    may_be_mines = problem.known_mines.union(problem.unknown)
    neighbours_by_rule: dict[Rule, dict[int, frozenset[int]]] = {}
    for fact in problem.facts:
        if not isinstance(fact, Count) or fact.origin.rule is None or fact.trigger is None or fact.weights is not None:
            continue
        square, applies_if_mine = fact.trigger
        allows_only_odd = all(total % 2 == 1 for total in fact.totals)
        if applies_if_mine and allows_only_odd and square in may_be_mines:
            neighbours = neighbours_by_rule.setdefault(fact.origin.rule, {})
            neighbours[square] = may_be_mines.intersection(fact.squares)
    for rule, neighbours in neighbours_by_rule.items():
        if neighbours.keys() == may_be_mines and _is_symmetric(neighbours):
            return rule
    return None


def _is_symmetric(neighbours: dict[int, frozenset[int]]) -> bool:
    """Whether each square is a neighbour of each of its own neighbours."""
    return all(square in neighbours[other] for square in neighbours for other in neighbours[square])
