"""Facts as a SAT problem, for boards too wide to count."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

from pysat.solvers import Gluecard4

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Clause, Condition
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.facts.tile import Tile
from cogsweeper.sat import interruptible
from cogsweeper.solver.counting.machines import machine_for
from cogsweeper.solver.sat.connection import ConnectionClauses, barring_branches, cuts
from cogsweeper.solver.sat.group_sizes import group_size_clauses, is_worth_encoding
from cogsweeper.solver.sat.totals import unary_sum

_LISTED_SQUARES = 8  # up to here a bound is written out as every subset that would break it
_MOST_TOTAL_CLAUSES = 100_000  # squares times mines, up to which the total is written out as clauses
# What one call is charged beyond its conflicts. Reading a model back costs more on a large board.
_WORK_A_CALL = 2
_SQUARES_A_UNIT_OF_WORK = 200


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
        self._last_variable = len(self.squares)
        self._solver = Gluecard4()
        self._selector: dict[Fact, int] = {}
        self._lazy: list[Connect | Condition] = []
        self._conflicts = 0
        self._known_mines = frozenset(square for square, mine in known.items() if mine)
        for variable in self._variable.values():
            self._solver.add_clause([variable, -variable])
        for fact in facts:
            self._selector[fact] = self._fresh() if optional else 0
            if not isinstance(fact, Connect):
                self._add(self._clauses(fact), fact)
        for fact in self._selector:
            if isinstance(fact, Connect):
                self._add_connection(fact)

    def bound_mines(self, fewest: int, most: int, is_tight: bool = False) -> None:
        """From now on, the unknown squares hold between `fewest` and `most` mines.

        Where answers will turn on that, it `is_tight`, and is written out so that the solver can learn from it.
        """
        variables = [variable for square, variable in self._variable.items() if is_counted(square)]
        if most < 0 or fewest > len(variables):
            self._solver.add_clause([])
        elif (is_tight or self._lazy) and len(variables) * most <= _MOST_TOTAL_CLAUSES:
            self._solver.append_formula(self._total_clauses(variables, fewest, most))
            return
        if 0 <= most < len(variables):
            self._solver.add_atmost(variables, most)
        if 0 < fewest <= len(variables):
            self._solver.add_atmost([-variable for variable in variables], len(variables) - fewest)

    def _total_clauses(self, variables: list[int], fewest: int, most: int) -> Iterator[Clause]:
        """Clauses which say that between `fewest` and `most` of these variables are true."""
        at_least = yield from unary_sum(variables, most + 1, self._fresh)
        if most < len(at_least):
            yield [-at_least[most]]
        if fewest > 0:
            yield [at_least[fewest - 1]]

    def offer(self, facts: Iterable[Fact]) -> None:
        """Add local facts that will apply only in the calls of `solve` that name them."""
        for fact in facts:
            if fact not in self._selector:
                self._selector[fact] = self._fresh()
                self._add(self._clauses(fact), fact)

    def exclude(self, layout: Known) -> None:
        """From now on, forbid every layout that agrees with this partial one."""
        self._solver.add_clause([-literal for literal in self._literals(layout)])

    def prefer(self, layout: Known) -> None:
        """Make the solver try these values first. That affects which layout it finds, and not whether there is one."""
        self._solver.set_phases(self._literals(layout))

    def settle(self, square: int, mine: bool) -> None:
        """From now on, this square is a mine, or is safe."""
        self._solver.add_clause(self._literals({square: mine}))

    def solve(self, assumed: Known, facts: Iterable[Fact] = (), conflicts: int = 0) -> frozenset[int] | None:
        """The mines among the unknown squares in a layout that fits what is `assumed`, or None if there is none.

        `facts` are the optional ones that apply. Raises OverBudgetError past so many `conflicts`, or past the budget.
        """
        selectors = [self._selector[fact] for fact in facts]
        assumptions = self._literals(assumed) + selectors
        applying = {0, *selectors}
        lazy = [fact for fact in self._lazy if self._selector[fact] in applying]
        allowance = limits.Budget(min(conflicts or self.budget.left, self.budget.left))
        while self._solve_once(assumptions, allowance):
            model = self._solver.get_model()
            mines = frozenset([square for square, literal in zip(self.squares, model, strict=False) if literal > 0])
            whole = mines | self._known_mines if lazy else mines
            cuts_added = 0
            for fact in lazy:
                cuts_added += self._add(self._cuts(fact, whole), fact)
            if cuts_added == 0:
                return mines
        return None

    def blamed(self, facts: Iterable[Fact]) -> list[Fact]:
        """After a failed `solve`: those of its facts that the failure needed."""
        core = set(self._solver.get_core() or ())
        return [fact for fact in facts if self._selector[fact] in core]

    def _solve_once(self, assumptions: list[int], allowance: limits.Budget) -> bool:
        """Whether the clauses so far are satisfiable under these assumptions.

        Raises OverBudgetError past `allowance`.
        """
        self._solver.conf_budget(max(allowance.left, 1))
        with interruptible():
            answer = self._solver.solve_limited(assumptions=assumptions)
        conflicts = self._solver.accum_stats()["conflicts"]
        work = conflicts - self._conflicts + _WORK_A_CALL
        if answer:
            work += len(self.squares) // _SQUARES_A_UNIT_OF_WORK
        self._conflicts = conflicts
        self.budget.spend(work)
        if answer is None or allowance.left <= 0:
            raise OverBudgetError("the solver met too many conflicts")
        allowance.left -= work
        return bool(answer)

    def _literals(self, layout: Known) -> list[int]:
        """The literals which say that squares are as in this layout. Squares with no variable are left out."""
        variable = self._variable
        return [
            variable[square] if mine else -variable[square] for square, mine in layout.items() if square in variable
        ]

    def _fresh(self) -> int:
        """The number of a variable that has not been used yet."""
        self._last_variable += 1
        return self._last_variable

    def _add(self, clauses: Iterable[Clause], *facts: Fact) -> int:
        """Add clauses that must hold whenever all these facts apply, and return how many there were."""
        guard = [-self._selector[fact] for fact in facts if self._selector[fact]]
        added = 0
        for clause in clauses:
            self._solver.add_clause(clause + guard)
            added += 1
        return added

    def _add_connection(self, fact: Connect) -> None:
        """Add the clauses of a rule of connection, and note that each layout found must still be tested against it."""
        self._lazy.append(fact)
        clauses = ConnectionClauses(fact, self.known, self._variable, self._fresh)
        self._add(clauses, fact)
        self._solver.set_phases(clauses.hints())
        if (barring := barring_branches(fact, self._selector, self.known)) is not None:
            is_path = self._fresh()
            self._add([[is_path]], fact, *barring)
            self._add([-is_path, *clause] for clause in clauses.two_ends())

    def _clauses(self, fact: Fact) -> Iterable[Clause]:
        """The clauses that encode one fact. A condition is also noted as one that layouts must be tested against."""
        if isinstance(fact, Tile):
            return self._tile_clauses(fact)
        if not fact.open_squares(self.known):
            return [[]] if fact.forced(self.known) is None else []
        if isinstance(fact, Cases):
            return self._case_clauses(fact)
        if isinstance(fact, Condition):
            self._lazy.append(fact)
            if isinstance(fact, GroupSize) and is_worth_encoding(fact):
                return group_size_clauses(fact, self.known, self._variable, self._fresh)
            return fact.clauses(self.known, self._variable, self._fresh)
        assert isinstance(fact, Count)
        return self._count_clauses(fact)

    def _count_clauses(self, fact: Count) -> Iterator[Clause]:
        """The clauses for a sum of mines: one for each subset that breaks its bounds, or else those of its machine."""
        unknown, needs = fact.remainder(self.known)
        is_one_range = bool(needs) and needs[-1] - needs[0] < len(needs)
        if fact.weights or not is_one_range or not _are_few_subsets(len(unknown), needs):
            yield from self._machine_clauses(fact)
            return
        unless = []
        if fact.trigger and not fact.applies(self.known):
            square, applies_if_mine = fact.trigger
            unless = self._literals({square: not applies_if_mine})
        variables = [self._variable[square] for square in unknown]
        for too_many in combinations([-variable for variable in variables], needs[-1] + 1):
            yield [*too_many, *unless]
        for too_few in combinations(variables, len(variables) - needs[0] + 1):
            yield [*too_few, *unless]

    def _machine_clauses(self, fact: Count) -> Iterator[Clause]:
        """The clauses for a sum of mines, with a variable for each state of its machine that can lead to the end."""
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
        """The clauses for a list of cases: a variable for each case implies its squares, and one of them is true."""
        chosen = []
        for mines, safe in fact.live_cases(self.known):
            chosen.append(self._fresh())
            case = dict.fromkeys(fact.members(mines), True) | dict.fromkeys(fact.members(safe), False)
            yield from ([-chosen[-1], literal] for literal in self._literals(case))
        yield chosen

    def _tile_clauses(self, fact: Tile) -> Iterator[Clause]:
        """The clauses for mines in pieces: each mine lies in exactly one chosen piece, which is all mines."""
        laid = {piece: self._fresh() for piece in fact.possible_pieces(fact.pieces, self.known)}
        for square, pieces in fact.pieces_at.items():
            if self.known.get(square, True):
                options = [laid[piece] for piece in pieces if piece in laid]
                yield options + ([] if square in self.known else [-self._variable[square]])
                yield from ([-first, -second] for first, second in combinations(options, 2))
                if square not in self.known:
                    yield from ([-option, self._variable[square]] for option in options)

    def _cuts(self, fact: Connect | Condition, mines: frozenset[int]) -> Iterator[Clause]:
        """Clauses that follow from the fact and forbid this layout; none if the layout obeys the fact."""
        forbidden = cuts(fact, self.known, mines) if isinstance(fact, Connect) else fact.cuts(mines)
        for partial_layout in forbidden:
            yield [-literal for literal in self._literals(partial_layout)]


def _are_few_subsets(squares: int, needs: list[int]) -> bool:
    """Whether a range of mines on so many squares is best written as each subset that would break it."""
    if squares <= _LISTED_SQUARES:
        return True
    subsets = comb(squares, needs[-1] + 1) + comb(squares, squares - needs[0] + 1)
    return subsets <= 2 * squares
