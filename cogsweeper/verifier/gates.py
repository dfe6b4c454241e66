"""The checker's own way to say a sum, or any claim about the mines, in clauses."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import Any

from cogsweeper import limits
from cogsweeper.board.possible_values import may_hold
from cogsweeper.board.terms import (
    Apply,
    Fold,
    Group,
    Measure,
    RunningMeasure,
    Sum,
    Term,
    has_groups,
    measures_in,
    value_for,
    values_allowed,
    variables_in,
)

TRUE, FALSE = 1, -1
_LONG_SUM = 30
_Outcomes = dict[Any, int]
"""For each value that a term can take, a literal that must be true when it does."""


class Gates:
    def __init__(self, solver: Any, mine: Callable[[int], int]) -> None:
        self.solver, self.mine = solver, mine
        self._top = TRUE
        self._claims_on_groups: list[tuple[list[int], Term]] = []
        """Claims that have no clauses, each with the literals that excuse it. Each layout is tested against them."""

    def fresh(self) -> int:
        self._top += 1
        return self._top

    def any_of(self, literals: list[int]) -> int:
        open_literals = [literal for literal in literals if literal != FALSE]
        if TRUE in literals or len(open_literals) < 2:
            return TRUE if TRUE in literals else next(iter(open_literals), FALSE)
        some = self.fresh()
        self.solver.append_formula([[-some, *open_literals], *([some, -literal] for literal in open_literals)])
        return some

    def at_least(self, literals: Sequence[int], most: int) -> list[int]:
        """For each number from 0 to `most`, a literal that is true just when that many of these are, or more."""
        if len(literals) < 2:
            return [TRUE, *literals, *[FALSE] * most][: most + 1]
        halves = literals[: len(literals) // 2], literals[len(literals) // 2 :]
        first, second = ([*self.at_least(half, min(most, len(half))), FALSE] for half in halves)
        whole = [TRUE] + [self.fresh() if count <= len(literals) else FALSE for count in range(1, most + 1)]
        for here in range(len(first) - 1):
            for there in range(min(len(second) - 1, most + 1 - here)):
                self.solver.add_clause([-first[here], -second[there], whole[here + there]])
                if here + there < most:
                    self.solver.add_clause([first[here + 1], second[there + 1], -whole[here + there + 1]])
        return whole

    def sum(self, unless: list[int], literals: Sequence[int], weights: Sequence[int], allowed: Iterable[int]) -> None:
        """A variable for each running sum that can still reach an allowed total."""
        totals = set(allowed)
        terms = [(literal, weight) for literal, weight in zip(literals, weights, strict=True) if abs(literal) != TRUE]
        start = sum(weight for literal, weight in zip(literals, weights, strict=True) if literal == TRUE)
        if len(terms) > _LONG_SUM and all(weight == 1 for _, weight in terms):
            self._count(unless, [literal for literal, _ in terms], {total - start for total in totals})
            return
        lowest, highest = min(totals, default=0), max(totals, default=0)
        can_add = sum(max(w, 0) for _, w in terms)
        can_take = sum(min(w, 0) for _, w in terms)
        sums = {start: self.fresh()}
        self.solver.add_clause([*unless, sums[start]])
        for literal, weight in terms:
            can_add, can_take = can_add - max(weight, 0), can_take - min(weight, 0)
            reached = {value + added for value in sums for added in (0, weight)}
            after = {v: self.fresh() for v in sorted(reached) if v + can_take <= highest and v + can_add >= lowest}
            for value, here in sums.items():
                without, with_it = after.get(value, FALSE), after.get(value + weight, FALSE)
                self.solver.append_formula(
                    [[-here, literal, without], [-here, -literal, with_it], [-here, without, with_it]]
                )
            sums = after
        self.solver.append_formula([[-here] for value, here in sums.items() if value not in totals])

    def _count(self, unless: list[int], literals: list[int], totals: set[int]) -> None:
        """As a tree of partial counts, from which a solver can learn what each stretch of the board needs."""
        most = min(max([-1, *totals]) + 1, len(literals))
        at_least = [*self.at_least(literals, most), FALSE]
        for count in set(range(most + 1)) - totals:
            self.solver.add_clause([*unless, -at_least[count], at_least[count + 1]])
        self.solver.add_clause([*unless, at_least[min([most + 1, *(total for total in totals if total >= 0)])]])

    def require(self, unless: list[int], claim: Term) -> None:
        """The claim holds, unless one of these literals is true."""
        if TRUE in unless:
            return
        match list(set(measures_in(claim))):
            case [Sum() as total]:
                weights = total.by_square()
                least = sum(min(weight, 0) for weight in total.weights)
                most = sum(max(weight, 0) for weight in total.weights)
                self.sum(
                    unless,
                    list(map(self.mine, weights)),
                    list(weights.values()),
                    values_allowed(claim, range(least, most + 1)),
                )
            case [Group() as group]:
                sizes = values_allowed(claim, range(len(group.geometry.squares) + 1))
                members = self._members(group, max(sizes, default=0) + 1)
                self.sum(unless, members, [1] * len(members), sizes)
            case _ if has_groups(claim):
                # A clause that is always true makes the solver give each of these squares a value.
                self.solver.append_formula([[self.mine(square), TRUE] for square in variables_in(claim)])
                self._claims_on_groups.append((unless, claim))
            case _:
                outcomes = self._outcomes(claim, limits.Budget(limits.CHECK_CLAUSES))
                self.solver.append_formula([[*unless, -literal] for value, literal in outcomes.items() if not value])

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        """For each claim about groups that the layout with these true literals breaks, a clause that forbids it."""
        for unless, claim in self._claims_on_groups:
            if not true.isdisjoint(unless):
                continue
            literals = {square: self.mine(square) for square in variables_in(claim)}
            layout = {square: literal in true for square, literal in literals.items()}
            if value_for(claim, {square for square in layout if layout[square]}):
                continue
            for square in [square for square in layout if abs(literals[square]) != TRUE]:
                is_mine = layout.pop(square)
                if may_hold(claim, layout):
                    layout[square] = is_mine
            yield [*unless, *(-literals[square] if layout[square] else literals[square] for square in layout)]

    def _members(self, group: Group, steps: int) -> list[int]:
        """For each square, whether a path of at most this many members leads to it from one of the group's squares."""
        links, sign = group.geometry.links(group.by), 1 if group.of_mines else -1
        reached = {square: sign * self.mine(square) for square in group.squares if square is not None}
        for _ in range(steps - 1):
            reached = {square: literal for square, literal in reached.items() if literal != FALSE}
            further = {}
            for square in sorted({other for each in reached for other in (each, *links[each])}):
                is_near = self.any_of([reached[other] for other in (square, *links[square]) if other in reached])
                further[square] = -self.any_of([-is_near, -sign * self.mine(square)])
            reached = further
        return list(reached.values())

    def _outcomes(self, term: Term, work: limits.Budget) -> _Outcomes:
        if isinstance(term, Apply):
            parts = [self._outcomes(argument, work) for argument in term.arguments]
            if isinstance(term.function, Fold):
                return reduce(lambda first, second: self._through(term.function, [first, second], work), parts)
            return self._through(term.function, parts, work)
        if not isinstance(term, Measure):
            return {term: TRUE}
        assert isinstance(term, RunningMeasure)
        states: _Outcomes = {term.start: TRUE}
        for index, square in enumerate(term.squares):
            mine = FALSE if square is None else self.mine(square)
            ways = {is_mine: literal for is_mine, literal in ((False, -mine), (True, mine)) if literal != FALSE}
            states = self._through(term.step, [states, {index: TRUE}, ways], work)
        return self._through(term.result, [states], work)

    def _through(self, function: Callable[..., Hashable], parts: list[_Outcomes], work: limits.Budget) -> _Outcomes:
        work.spend(prod(map(len, parts)))
        outcomes: _Outcomes = {}
        for chosen in product(*(part.items() for part in parts)):
            values, literals = zip(*chosen, strict=True)
            value = function(*values)
            if value not in outcomes:
                outcomes[value] = self.fresh()
            self.solver.add_clause([outcomes[value], *(-literal for literal in literals)])
        return outcomes
