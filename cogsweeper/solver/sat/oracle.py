"""Facts as a SAT problem, for boards too wide to count."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from pysat.solvers import Gluecard4

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Clause, Condition
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.tile import Tile
from cogsweeper.sat import interruptible
from cogsweeper.solver.counting.machines import machine_for
from cogsweeper.solver.sat.connection import ConnectionClauses, barring_branches, cuts
from cogsweeper.solver.sat.totals import unary_sum

_LISTED_SQUARES = 8  # up to here a bound is written out as every subset that would break it


class Oracle:
    """Answers whether the facts have a layout in which some squares are as assumed."""

    def __init__(
        self, facts: Iterable[Fact], known: Known, squares: Sequence[int], budget: limits.Budget, optional: bool = False
    ) -> None:
        """`squares` are the unknowns. With `optional`, each call says which facts apply."""
        if len(squares) > limits.SAT_SQUARES:
            raise OverBudgetError("there are too many squares for the solver")
        self.known, self.squares, self.budget = known, list(squares), budget
        self._variable = {square: number for number, square in enumerate(self.squares, 1)}
        self._top = len(self.squares)
        self._solver = Gluecard4()
        self._switch: dict[Fact, int] = {}
        self._lazy: list[Connect | Condition] = []
        self._conflicts = 0
        self._known_mines = frozenset(square for square, mine in known.items() if mine)
        for variable in self._variable.values():
            self._solver.add_clause([variable, -variable])
        for fact in facts:
            self._switch[fact] = self._fresh() if optional else 0
            if not isinstance(fact, Connect):
                self._add(self._clauses(fact), fact)
        for fact in self._switch:
            if isinstance(fact, Connect):
                self._add_connection(fact)

    def bound_mines(self, fewest: int, most: int, is_tight: bool = False) -> None:
        """From now on, the unknown squares hold between `fewest` and `most` mines.

        Where answers will turn on that, it `is_tight`, and is written out so that the solver can learn from it.
        """
        variables = list(self._variable.values())
        if most < 0 or fewest > len(variables):
            self._solver.add_clause([])
        elif (is_tight or self._lazy) and len(variables) * most <= limits.SAT_TOTAL_CLAUSES:
            self._solver.append_formula(self._total_clauses(variables, fewest, most))
            return
        if 0 <= most < len(variables):
            self._solver.add_atmost(variables, most)
        if 0 < fewest <= len(variables):
            self._solver.add_atmost([-variable for variable in variables], len(variables) - fewest)

    def _total_clauses(self, variables: list[int], fewest: int, most: int) -> Iterator[Clause]:
        at_least = yield from unary_sum(variables, most + 1, self._fresh)
        if most < len(at_least):
            yield [-at_least[most]]
        if fewest > 0:
            yield [at_least[fewest - 1]]

    def offer(self, facts: Iterable[Fact]) -> None:
        """Local facts that apply only to the calls that name them."""
        for fact in facts:
            if fact not in self._switch:
                self._switch[fact] = self._fresh()
                self._add(self._clauses(fact), fact)

    def exclude(self, layout: Known) -> None:
        self._solver.add_clause([-literal for literal in self._literals(layout)])

    def prefer(self, layout: Known) -> None:
        self._solver.set_phases(self._literals(layout))

    def settle(self, square: int, mine: bool) -> None:
        self._solver.add_clause(self._literals({square: mine}))

    def solve(self, assumed: Known, facts: Iterable[Fact] = (), conflicts: int = 0) -> frozenset[int] | None:
        """The mines among the unknown squares in a layout that fits, or None if there is none."""
        switches = [self._switch[fact] for fact in facts]
        assumptions = self._literals(assumed) + switches
        applying = {0, *switches}
        lazy = [fact for fact in self._lazy if self._switch[fact] in applying]
        allowance = limits.Budget(min(conflicts or self.budget.left, self.budget.left))
        while self._solve_once(assumptions, allowance):
            model = self._solver.get_model()
            mines = frozenset([square for square, literal in zip(self.squares, model, strict=False) if literal > 0])
            whole = mines | self._known_mines if lazy else mines
            if not sum(self._add(self._cuts(fact, whole), fact) for fact in lazy):
                return mines
        return None

    def blamed(self, facts: Iterable[Fact]) -> list[Fact]:
        """After a failed `solve`: those of its facts that the failure needed."""
        core = set(self._solver.get_core() or ())
        return [fact for fact in facts if self._switch[fact] in core]

    def _solve_once(self, assumptions: list[int], allowance: limits.Budget) -> bool:
        self._solver.conf_budget(max(allowance.left, 1))
        with interruptible():
            answer = self._solver.solve_limited(assumptions=assumptions)
        conflicts = self._solver.accum_stats()["conflicts"]
        work = conflicts - self._conflicts + 2 + (len(self.squares) // 200 if answer else 0)
        self._conflicts = conflicts
        self.budget.spend(work)
        if answer is None or allowance.left <= 0:
            raise OverBudgetError("the solver met too many conflicts")
        allowance.left -= work
        return bool(answer)

    def _literals(self, layout: Known) -> list[int]:
        variable = self._variable
        return [
            variable[square] if mine else -variable[square] for square, mine in layout.items() if square in variable
        ]

    def _fresh(self) -> int:
        self._top += 1
        return self._top

    def _add(self, clauses: Iterable[Clause], *facts: Fact) -> int:
        """Clauses that hold when all these facts apply."""
        guard = [-self._switch[fact] for fact in facts if self._switch[fact]]
        added = 0
        for clause in clauses:
            self._solver.add_clause(clause + guard)
            added += 1
        return added

    def _add_connection(self, fact: Connect) -> None:
        self._lazy.append(fact)
        clauses = ConnectionClauses(fact, self.known, self._variable, self._fresh)
        self._add(clauses, fact)
        self._solver.set_phases(clauses.hints())
        if (barring := barring_branches(fact, self._switch, self.known)) is not None:
            is_path = self._fresh()
            self._add([[is_path]], fact, *barring)
            self._add([-is_path, *clause] for clause in clauses.two_ends())

    def _clauses(self, fact: Fact) -> Iterable[Clause]:
        if isinstance(fact, Tile):
            return self._tile_clauses(fact)
        if not fact.open_squares(self.known):
            return [[]] if fact.forced(self.known) is None else []
        if isinstance(fact, Cases):
            return self._case_clauses(fact)
        if isinstance(fact, Condition):
            self._lazy.append(fact)
            return fact.clauses(self.known, self._variable, self._fresh)
        assert isinstance(fact, Count)
        return self._count_clauses(fact)

    def _count_clauses(self, fact: Count) -> Iterator[Clause]:
        unknown, needs = fact.remainder(self.known)
        if fact.weights or len(unknown) > _LISTED_SQUARES or not needs or needs[-1] - needs[0] >= len(needs):
            yield from self._machine_clauses(fact)
            return
        unless = (
            self._literals({fact.trigger[0]: not fact.trigger[1]})
            if fact.trigger and not fact.applies(self.known)
            else []
        )
        variables = [self._variable[square] for square in unknown]
        for too_many in combinations([-variable for variable in variables], needs[-1] + 1):
            yield [*too_many, *unless]
        for too_few in combinations(variables, len(variables) - needs[0] + 1):
            yield [*too_few, *unless]

    def _machine_clauses(self, fact: Count) -> Iterator[Clause]:
        """One variable for each state of the fact's machine, meaning that the rest can be read from there."""
        squares = fact.open_squares(self.known)
        machine = machine_for(fact, [(square,) for square in squares], self.known)
        states = {machine.start: self._fresh()}
        yield list(states.values())
        for turn, square in enumerate(squares):
            following: dict[object, int] = {}
            for state, here in states.items():
                either = [-here]
                for mine, unless in enumerate((self._variable[square], -self._variable[square])):
                    after = machine.advance(state, turn, mine)
                    if after is not None and after not in following:
                        following[after] = self._fresh()
                    then = [] if after is None else [following[after]]
                    either += then
                    yield [-here, unless, *then]
                yield either
            states = following

    def _case_clauses(self, fact: Cases) -> Iterator[Clause]:
        chosen = []
        for mines, safe in fact.live_cases(self.known):
            chosen.append(self._fresh())
            case = dict.fromkeys(fact.members(mines), True) | dict.fromkeys(fact.members(safe), False)
            yield from ([-chosen[-1], literal] for literal in self._literals(case))
        yield chosen

    def _tile_clauses(self, fact: Tile) -> Iterator[Clause]:
        laid = {piece: self._fresh() for piece in fact.pieces if all(self.known.get(each, True) for each in piece)}
        for square, pieces in fact.pieces_at.items():
            if self.known.get(square, True):
                options = [laid[piece] for piece in pieces if piece in laid]
                yield options + ([] if square in self.known else [-self._variable[square]])
                yield from ([-first, -second] for first, second in combinations(options, 2))
                if square not in self.known:
                    yield from ([-option, self._variable[square]] for option in options)

    def _cuts(self, fact: Connect | Condition, mines: frozenset[int]) -> Iterator[Clause]:
        for piece in cuts(fact, self.known, mines) if isinstance(fact, Connect) else fact.cuts(mines):
            yield [-literal for literal in self._literals(piece)]
