"""The checker's own translation of clues and rules into SAT. It shares nothing with the reasoner's, on purpose."""

from collections.abc import Callable, Hashable, Iterable, Mapping

from pysat.solvers import Cadical153

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry.unknowns import is_counted, mines_among
from cogsweeper.board.places import Trigger
from cogsweeper.board.position import Position
from cogsweeper.board.terms import Term
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.rule_specs import RuleSpec
from cogsweeper.sat import interruptible
from cogsweeper.verifier.connection import Connection
from cogsweeper.verifier.gates import FALSE, TRUE, Gates, range_of_sum
from cogsweeper.verifier.rule_clauses import RuleClauses

_CHECK_ROUNDS = 20_000
"""How often the solver may be asked again within one question."""
_ROUNDS_OF_CUTS = 12  # most steps need fewer, and writing a connection rule out costs more than these do


class Formula:
    """A position for the SAT solver. Each constraint is added on first use, behind a *switch*.

    A switch is a literal. A constraint holds only while its switch is assumed, so a step sees only what it cites.
    """

    def __init__(self, position: Position, fixed: dict[int, bool]) -> None:
        """`fixed` are covered squares that are taken as known, each with whether it is a mine."""
        self.position = position
        self.geometry = position.geometry
        self.fixed = fixed
        self.solver = Cadical153(bootstrap_with=[[TRUE]])
        self.variables: dict[int, int] = {}
        self.gates = Gates(self.solver, self.mine)
        self._switches: dict[Hashable, int] = {}
        self._connections: dict[int, Connection] = {}

    def mine(self, square: int) -> int:
        """The literal for a mine on this square."""
        if square in self.position.absent_options:
            return FALSE
        cell = self.position.cells[square] if square < self.geometry.size else Mark.COVERED
        if square in self.fixed:
            return TRUE if self.fixed[square] else FALSE
        if cell not in HIDDEN:
            return TRUE if cell is Mark.MINE else FALSE
        if square not in self.variables:
            self.variables[square] = self.gates.fresh()
        return self.variables[square]

    def clue(self, place: int) -> int:
        """The switch under which the clue at this place holds."""
        return self._switch(place, lambda switch: self.gates.require([-switch], self.position.clue(place).claim))

    def rule(self, spec: RuleSpec) -> int:
        """The switch under which a rule holds everywhere."""
        return self._switch(spec, lambda switch: self._add_rule(switch, spec))

    def term(self, claim: Term, trigger: Trigger | None = None) -> int:
        """A switch under which this claim holds, or with a trigger, holds if that square is so."""
        excuse = [] if trigger is None else [-self.literal(*trigger)]
        return self._switch((claim, trigger), lambda switch: self.gates.require([-switch, *excuse], claim))

    def sum(self, weights: Mapping[int, int], allowed: Iterable[int]) -> int:
        """A switch under which the mines on these squares, by their weights, come to one of these totals."""
        totals = tuple(sorted(allowed))

        def build(switch: int) -> None:
            self.gates.sum([-switch], list(map(self.mine, weights)), list(weights.values()), totals)

        return self._switch((tuple(weights.items()), totals, "sum"), build)

    def not_sum(self, weights: Mapping[int, int], allowed: Iterable[int]) -> int:
        """A switch under which the mines on these squares, by their weights, come to none of these totals."""
        return self.sum(weights, set(range_of_sum(weights.values())).difference(allowed))

    def not_all(self, states: Mapping[int, bool]) -> int:
        """A literal that is true if any of these squares is the other way."""
        return self.gates.any_of([-self.literal(square, is_mine) for square, is_mine in states.items()])

    def clues_and_rules(self) -> list[int]:
        """The switches of all the position's clues and rules."""
        position = self.position
        return [*map(self.clue, position.clues), *(self.rule(rule.spec) for rule in position.rules.rules)]

    def total(self, targets: Iterable[int], is_whole_board_tied: bool) -> int:
        """The switch under which the board holds its total of mines. Call this after adding all else.

        It counts the `targets` and the squares that were mentioned so far, or every square if a rule ties the whole
        board. The others only widen the range of mines that those may hold.
        """
        assert self.position.total is not None
        needs_literals = self._unfixed() if is_whole_board_tied else targets
        for square in needs_literals:
            self.mine(square)
        allowed = self._mines_allowed()
        literals = self._counted_literals()
        return self._switch("total", lambda switch: self.gates.count([-switch], literals, allowed))

    def meets_total(self) -> bool:
        """Whether the layout just found can be filled up to the total."""
        true = set(self.solver.get_model())
        return len(true.intersection(self._counted_literals())) in self._mines_allowed()

    def _unfixed(self) -> list[int]:
        """The covered squares that are not fixed, and likewise the options that stand for a further mine."""
        extra_mines = filter(is_counted, sorted(set(self.position.options) - self.position.absent_options))
        return [square for square in (*self.position.covered, *extra_mines) if square not in self.fixed]

    def _counted_literals(self) -> list[int]:
        """The variables so far of the squares, and of the options that count towards the total."""
        return [literal for square, literal in self.variables.items() if is_counted(square)]

    def _mines_allowed(self) -> range:
        """How many mines the squares that have literals may hold, so that the others can make up the total."""
        assert self.position.total is not None
        fixed_mines = mines_among(square for square, is_mine in self.fixed.items() if is_mine)
        left = self.position.total - fixed_mines - self.position.cells.count(Mark.MINE)
        unmentioned = len(self._unfixed()) - len(self._counted_literals())
        return range(left - unmentioned, left + 1)

    def is_possible(
        self, assumptions: list[int], rounds: int = _CHECK_ROUNDS, conflicts: int = limits.CHECK_CONFLICTS
    ) -> bool:
        """Whether some layout makes all these literals true. Raises OverBudgetError if the work runs out.

        Rules about groups have no clauses at first. A layout that breaks one is forbidden by a cut, and the solver is
        asked again, for at most so many `rounds`.
        """
        for tries in range(rounds):
            self.solver.conf_budget(conflicts)
            with interruptible():
                answer = self.solver.solve_limited(assumptions=assumptions)
            if answer is None:
                break
            if not answer:
                return False
            true = set(self.solver.get_model())
            active = [(switch, rule) for switch, rule in self._connections.items() if switch in assumptions]
            cuts = [[-switch, *cut] for switch, rule in active for cut in rule.cuts(true)]
            cuts += self.gates.cuts(true)
            if not cuts:
                return True
            for switch, rule in active:
                if tries >= _ROUNDS_OF_CUTS and not rule.is_written_out:
                    cuts += ([-switch, *clause] for clause in rule.written_out(self.gates))
            self.solver.append_formula(cuts)
        raise OverBudgetError("the check ran out of work")

    def _switch(self, key: Hashable, build: Callable[[int], None]) -> int:
        """The switch for a constraint. The first time that `key` is asked for, `build` adds its clauses."""
        if key not in self._switches:
            self._switches[key] = self.gates.fresh()
            build(self._switches[key])
        return self._switches[key]

    def literal(self, square: int, mine: bool) -> int:
        """The literal that is true if this square is a mine, or for False, if it is safe."""
        return self.gates.literal(square, mine)

    def _add_rule(self, switch: int, spec: RuleSpec) -> None:
        """Add the clauses of a rule, or for a rule of connection, have each layout that is found tested against it."""
        if spec.connect:
            self._connections[switch] = Connection(self.geometry, spec.connect, self.mine)
            self.gates.mention(self.geometry.squares)
        else:
            RuleClauses(self.position, self.gates, switch).add(spec)
