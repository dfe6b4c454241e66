"""The checker's own way to say a sum, or any claim about the mines, in clauses."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import Any

from cogsweeper import limits
from cogsweeper.board.measures import Group, Measure, RunningMeasure, Sum
from cogsweeper.board.possible_values import may_hold
from cogsweeper.board.terms import Apply, Fold, Term, has_groups, measures_in, value_for, values_allowed, variables_in

TRUE, FALSE = 1, -1
"""The literals that are always true and always false."""
_LONG_SUM = 30  # A count of more literals than this is written as a tree, and not as running sums.
_Outcomes = dict[Any, int]
"""For each value that a term can take, a literal that must be true when it does."""


def range_of_sum(weights: Collection[int]) -> range:
    """The numbers from the least to the most that some of these weights can add up to."""
    least = sum(weight for weight in weights if weight < 0)
    most = sum(weight for weight in weights if weight > 0)
    return range(least, most + 1)


class Gates:
    """Adds variables and clauses to a SAT solver. `mine` gives the literal for a mine on a square."""

    def __init__(self, solver: Any, mine: Callable[[int], int]) -> None:
        self.solver = solver
        self.mine = mine
        self._top = TRUE
        self._claims_on_groups: list[tuple[list[int], Term]] = []
        """Claims that have no clauses, each with the literals that excuse it. Each layout is tested against them."""

    def fresh(self) -> int:
        """A variable that is not in use yet."""
        self._top += 1
        return self._top

    def literal(self, square: int, is_mine: bool) -> int:
        """The literal that is true if this square is a mine, or for False, if it is safe."""
        return self.mine(square) if is_mine else -self.mine(square)

    def mention(self, squares: Iterable[int]) -> None:
        """Make the solver give each of these squares a value, by a clause on it that is always true."""
        self.solver.append_formula([[self.mine(square), TRUE] for square in squares])

    def any_of(self, literals: list[int]) -> int:
        """A literal that is true just when at least one of these is."""
        if TRUE in literals:
            return TRUE
        open_literals = [literal for literal in literals if literal != FALSE]
        if len(open_literals) < 2:
            return open_literals[0] if open_literals else FALSE
        some = self.fresh()
        self.solver.append_formula([[-some, *open_literals], *([some, -literal] for literal in open_literals)])
        return some

    def all_of(self, literals: list[int]) -> int:
        """A literal that is true just when all of these are."""
        return -self.any_of([-literal for literal in literals])

    def at_least(self, literals: Sequence[int], most: int) -> list[int]:
        """For each number from 0 to `most`, a literal that is true just when that many of these are, or more."""
        if len(literals) < 2:
            return [TRUE, *literals, *[FALSE] * most][: most + 1]
        # This is a totalizer: the two halves are counted apart, and their counts are added.
        middle = len(literals) // 2
        first = [*self.at_least(literals[:middle], min(most, middle)), FALSE]
        second = [*self.at_least(literals[middle:], min(most, len(literals) - middle)), FALSE]
        whole = [TRUE] + [self.fresh() if count <= len(literals) else FALSE for count in range(1, most + 1)]
        for here in range(len(first) - 1):
            for there in range(min(len(second) - 1, most + 1 - here)):
                self.solver.add_clause([-first[here], -second[there], whole[here + there]])
                if here + there < most:
                    self.solver.add_clause([first[here + 1], second[there + 1], -whole[here + there + 1]])
        return whole

    def count(self, unless: list[int], literals: Sequence[int], allowed: Iterable[int]) -> None:
        """Require that an `allowed` number of these literals are true, unless one of `unless` is."""
        self.sum(unless, literals, [1] * len(literals), allowed)

    def sum(self, unless: list[int], literals: Sequence[int], weights: Sequence[int], allowed: Iterable[int]) -> None:
        """Require that the true literals' weights add up to an `allowed` total, unless one of `unless` is true."""
        weighted = list(zip(literals, weights, strict=True))
        settled_part = sum(weight for literal, weight in weighted if literal == TRUE)
        addends = [(literal, weight) for literal, weight in weighted if literal not in (TRUE, FALSE)]
        totals = {total - settled_part for total in allowed}
        if len(addends) > _LONG_SUM and all(weight == 1 for _, weight in addends):
            self._count_by_tree(unless, [literal for literal, _ in addends], totals)
        else:
            self._sum_in_turn(unless, addends, totals)

    def _sum_in_turn(self, unless: list[int], addends: list[tuple[int, int]], totals: set[int]) -> None:
        """Require a sum of literals by their weights, with a variable for each running sum that may reach a total."""
        lowest = min(totals, default=0)
        highest = max(totals, default=0)
        most_to_come = sum(max(weight, 0) for _, weight in addends)
        least_to_come = sum(min(weight, 0) for _, weight in addends)
        sums = {0: self.fresh()}
        self.solver.add_clause([*unless, sums[0]])
        for literal, weight in addends:
            most_to_come -= max(weight, 0)
            least_to_come -= min(weight, 0)
            reached = {value + added for value in sums for added in (0, weight)}
            useful = [value for value in sorted(reached) if lowest - most_to_come <= value <= highest - least_to_come]
            next_sums = {value: self.fresh() for value in useful}
            for value, here in sums.items():
                if_false = next_sums.get(value, FALSE)
                if_true = next_sums.get(value + weight, FALSE)
                clauses = [[-here, literal, if_false], [-here, -literal, if_true], [-here, if_false, if_true]]
                self.solver.append_formula(clauses)
            sums = next_sums
        self.solver.append_formula([[-here] for value, here in sums.items() if value not in totals])

    def _count_by_tree(self, unless: list[int], literals: list[int], totals: set[int]) -> None:
        """Require that one of these numbers of the literals are true, by a tree of partial counts.

        From that, a solver can learn what each stretch of the board needs.
        """
        most = min(max([-1, *totals]) + 1, len(literals))
        at_least = [*self.at_least(literals, most), FALSE]
        for count in set(range(most + 1)) - totals:
            self.solver.add_clause([*unless, -at_least[count], at_least[count + 1]])
        fewest = min([most + 1, *(total for total in totals if total >= 0)])
        self.solver.add_clause([*unless, at_least[fewest]])

    def require(self, unless: list[int], claim: Term) -> None:
        """Add clauses which say that the claim holds, unless one of these literals is true."""
        if TRUE in unless:
            return
        match list(set(measures_in(claim))):
            case [Sum() as mines]:
                weights = mines.by_square()
                allowed = values_allowed(claim, range_of_sum(mines.weights))
                self.sum(unless, list(map(self.mine, weights)), list(weights.values()), allowed)
            case [Group() as group]:
                sizes = values_allowed(claim, range(len(group.geometry.squares) + 1))
                members = self._members(group, max(sizes, default=0) + 1)
                self.count(unless, members, sizes)
            case _ if has_groups(claim):
                self.mention(variables_in(claim))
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
            # The fewer squares the clause names, the more layouts it forbids.
            unsettled = [square for square in layout if literals[square] not in (TRUE, FALSE)]
            for square in unsettled:
                is_mine = layout.pop(square)
                if may_hold(claim, layout):
                    layout[square] = is_mine
            yield [*unless, *(-self.literal(square, is_mine) for square, is_mine in layout.items())]

    def _members(self, group: Group, steps: int) -> list[int]:
        """A literal for each square near a group's seeds: whether a path of at most `steps` members reaches it."""
        links = group.geometry.links(group.by)
        reached = {square: self.literal(square, group.of_mines) for square in group.seeds}
        for _ in range(steps - 1):
            reached = {square: literal for square, literal in reached.items() if literal != FALSE}
            further = {}
            for square in sorted({other for each in reached for other in (each, *links[each])}):
                is_near = self.any_of([reached[other] for other in (square, *links[square]) if other in reached])
                further[square] = self.all_of([is_near, self.literal(square, group.of_mines)])
            reached = further
        return list(reached.values())

    def _outcomes(self, term: Term, work: limits.Budget) -> _Outcomes:
        """For each value that a term can take, a literal that new clauses make true when it does."""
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
        """The outcomes of a function, given those of its arguments. It adds a clause for each choice of them."""
        work.spend(prod(map(len, parts)))
        outcomes: _Outcomes = {}
        for chosen in product(*(part.items() for part in parts)):
            values, literals = zip(*chosen, strict=True)
            value = function(*values)
            if value not in outcomes:
                outcomes[value] = self.fresh()
            self.solver.add_clause([outcomes[value], *(-literal for literal in literals)])
        return outcomes
