"""An odd total that the rules forbid. Neither the solver nor a chain can see this, since it has no local cause."""

from cogsweeper.facts.count import Count
from cogsweeper.facts.problem import Problem
from cogsweeper.rulebook.rulebook import Rule


def rule_against_odd_total(problem: Problem) -> Rule | None:
    """If each mine has an odd number of partners, and is a partner of each of them, the mines are even in number."""
    if problem.total is None or problem.total % 2 == 0:
        return None
    may_be_mines = {*problem.unknown, *(square for square, mine in problem.known.items() if mine)}
    partners: dict[Rule, dict[int, set[int]]] = {}
    for fact in problem.facts:
        if isinstance(fact, Count) and fact.origin.rule and fact.trigger and fact.weights is None:
            square, is_mine = fact.trigger
            if is_mine and square in may_be_mines and all(total % 2 for total in fact.totals):
                partners.setdefault(fact.origin.rule, {})[square] = may_be_mines.intersection(fact.squares)
    for rule, around in partners.items():
        if around.keys() == may_be_mines and all(one in around[other] for one in around for other in around[one]):
            return rule
    return None
