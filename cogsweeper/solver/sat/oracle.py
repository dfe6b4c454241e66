"""Facts as a SAT problem, for boards too wide to count."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from pysat.solvers import Gluecard4

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.tile import Tile
from cogsweeper.sat import interruptible
from cogsweeper.solver.counting.machines import machine_for

Clause = list[int]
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
        self._lazy: list[Connect] = []
        self._conflicts = 0
        self._known_mines = frozenset(square for square, mine in known.items() if mine)
        for variable in self._variable.values():
            self._solver.add_clause([variable, -variable])
        for fact in facts:
            self._switch[fact] = self._fresh() if optional else 0
            self._add(fact, self._clauses(fact))

    def bound_mines(self, fewest: int, most: int) -> None:
        """From now on, the unknown squares hold between `fewest` and `most` mines."""
        variables = list(self._variable.values())
        if most < 0 or fewest > len(variables):
            self._solver.add_clause([])
        if 0 <= most < len(variables):
            self._solver.add_atmost(variables, most)
        if 0 < fewest <= len(variables):
            self._solver.add_atmost([-variable for variable in variables], len(variables) - fewest)

    def prefer(self, layout: Known) -> None:
        self._solver.set_phases(self._literals(layout))

    def settle(self, square: int, mine: bool) -> None:
        self._solver.add_clause(self._literals({square: mine}))

    def solve(self, assumed: Known, facts: Iterable[Fact] = (), conflicts: int = 0) -> frozenset[int] | None:
        """The mines among the unknown squares in a layout that fits, or None if there is none."""
        switches = [self._switch[fact] for fact in facts]
        assumptions = self._literals(assumed) + switches
        lazy = [fact for fact in self._lazy if not self._switch[fact] or self._switch[fact] in switches]
        allowance = limits.Budget(min(conflicts or self.budget.left, self.budget.left))
        while self._solve_once(assumptions, allowance):
            model = self._solver.get_model()
            mines = frozenset([square for square, literal in zip(self.squares, model, strict=False) if literal > 0])
            whole = mines | self._known_mines if lazy else mines
            if not sum(self._add(fact, self._cuts(fact, whole)) for fact in lazy):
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

    def _add(self, fact: Fact, clauses: Iterable[Clause]) -> int:
        guard = [-self._switch[fact]] if self._switch[fact] else []
        added = 0
        for clause in clauses:
            self._solver.add_clause(clause + guard)
            added += 1
        return added

    def _clauses(self, fact: Fact) -> Iterable[Clause]:
        if isinstance(fact, Connect):
            self._lazy.append(fact)
            return ()
        if isinstance(fact, Tile):
            return self._tile_clauses(fact)
        if not fact.open_squares(self.known):
            return [[]] if fact.forced(self.known) is None else []
        if isinstance(fact, Cases):
            return self._case_clauses(fact)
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

    def _cuts(self, fact: Connect, mines: frozenset[int]) -> Iterator[Clause]:
        """Clauses that rule out this layout's faults. Writing all such clauses in advance would be hopeless."""
        groups = fact.groups(fact.members_of(mines))
        for group in groups:
            if not fact.loops and (ring := fact.ring_in(group)):
                yield self._not_all_members(fact, ring)
            if len(groups) > 1 if fact.edge is None else not group & fact.edge:
                border = {other for square in group for other in fact.links[square]} - group
                way_out = self._literals(dict.fromkeys(sorted(border - self.known.keys()), fact.member))
                others = [] if fact.edge is not None else [self._surest(set().union(*groups) - group)]
                yield way_out + self._not_all_members(fact, [self._surest(group), *others])

    def _surest(self, squares: set[int]) -> int:
        """A known member makes the strongest cut, since it drops out of the clause."""
        return min(squares, key=lambda square: (square not in self.known, square))

    def _not_all_members(self, fact: Connect, squares: Iterable[int]) -> Clause:
        return self._literals({square: not fact.member for square in squares if square not in self.known})
