"""Rules on rows and on columns that count the same things and disagree, which a SAT solver is slow to see."""

import operator
from collections import Counter

from cogsweeper.board.measures import Sum
from cogsweeper.board.terms import Apply
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem
from cogsweeper.rulebook.rulebook import Rule


def rule_against_the_shape(problem: Problem) -> Rule | None:
    """A rule whose rows add up to one number and whose columns to another, as with one liar a line on an oblong."""
    counted: dict[tuple[Rule, str], Counter[int]] = {}
    needed: Counter[tuple[Rule, str]] = Counter()
    for fact in problem.facts:
        if fact.origin.rule and len(fact.origin.lines) == 1 and (exact := _exact_sum(fact)):
            direction, _, _ = fact.origin.lines[0].partition(" ")
            total, amount = exact
            counted.setdefault((fact.origin.rule, direction), Counter()).update(total.by_square())
            needed[fact.origin.rule, direction] += amount
    for rule, _ in counted:
        rows, columns = (rule, "row"), (rule, "column")
        if counted.get(rows) == counted.get(columns) and needed[rows] != needed[columns]:
            return rule
    return None


def _exact_sum(fact: Fact) -> tuple[Sum, int] | None:
    """If a fact claims just that a sum has one value, the sum and that value."""
    match fact.origin.claim:
        case Apply(function=operator.eq, arguments=(Sum() as total, int() as amount)):
            return total, amount
    return None
