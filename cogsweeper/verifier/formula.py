"""The checker's own translation of clues and rules into SAT. It shares nothing with the reasoner's, on purpose."""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import combinations, pairwise

import networkx as nx
from pysat.solvers import Cadical153

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry.unknowns import is_counted, mines_among
from cogsweeper.board.places import Trigger, placements_of
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import orientations
from cogsweeper.board.terms import Group, Term, apply
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.variant import CountSpec, GroupsSpec, RuleSpec
from cogsweeper.sat import interruptible
from cogsweeper.verifier.connection import Connection, board_graph
from cogsweeper.verifier.gates import FALSE, TRUE, Gates

_CHECK_ROUNDS = 20_000
"""How often the solver may be asked again within one question."""
_ROUNDS_OF_CUTS = 12  # most steps need fewer, and writing a connection rule out costs more than these do


class Formula:
    """Constraints are added on first use, each behind a switch, so that a step sees only what it cites."""

    def __init__(self, position: Position, fixed: dict[int, bool]) -> None:
        self.position, self.geometry, self.fixed = position, position.geometry, fixed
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
        if square in self.fixed or cell not in HIDDEN:
            return TRUE if self.fixed.get(square, cell is Mark.MINE) else FALSE
        if square not in self.variables:
            self.variables[square] = self.gates.fresh()
        return self.variables[square]

    def clue(self, place: int) -> int:
        return self._switch(place, lambda switch: self.gates.require([-switch], self.position.clue(place).claim))

    def rule(self, spec: RuleSpec) -> int:
        return self._switch(spec, lambda switch: self._rule(switch, spec))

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
        """A switch under which they come to any other total."""
        least, most = (sum(end(weight, 0) for weight in weights.values()) for end in (min, max))
        return self.sum(weights, set(range(least, most + 1)).difference(allowed))

    def not_all(self, states: Mapping[int, bool]) -> int:
        """A literal that is true if any of these squares is the other way."""
        return self.gates.any_of([-self.literal(square, is_mine) for square, is_mine in states.items()])

    def clues_and_rules(self) -> list[int]:
        position = self.position
        return [*map(self.clue, position.clues), *(self.rule(rule.spec) for rule in position.rules.rules)]

    def total(self, targets: Iterable[int], is_whole_board_tied: bool) -> int:
        """Call this last: squares that nothing mentions so far only widen the range that the others may hold."""
        assert self.position.total is not None
        needs_literals = self._unfixed() if is_whole_board_tied else targets
        for square in needs_literals:
            self.mine(square)
        allowed = self._mines_allowed()
        literals = self._counted_literals()
        return self._switch("total", lambda switch: self.gates.sum([-switch], literals, [1] * len(literals), allowed))

    def meets_total(self) -> bool:
        """Whether the layout just found can be filled up to the total."""
        true = set(self.solver.get_model())
        return len(true.intersection(self._counted_literals())) in self._mines_allowed()

    def _unfixed(self) -> list[int]:
        """The covered squares that are not fixed, and likewise the options that stand for a further mine."""
        extra_mines = filter(is_counted, sorted(set(self.position.options) - self.position.absent_options))
        return [square for square in (*self.position.covered, *extra_mines) if square not in self.fixed]

    def _counted_literals(self) -> list[int]:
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
        if key not in self._switches:
            self._switches[key] = self.gates.fresh()
            build(self._switches[key])
        return self._switches[key]

    def _rule(self, switch: int, spec: RuleSpec) -> None:
        mined = self.position.mined_squares
        if spec.piece_size and mined is not None:
            # A solver cannot see by itself that whole pieces leave no remainder.
            of_safe = spec.groups and spec.groups.what == "safe"
            members = len(self.geometry.squares) - mined if of_safe else mined
            if members % spec.piece_size:
                self.solver.add_clause([-switch])
        if spec.each:
            for _, _, trigger, claim, _, _ in placements_of(self.geometry, spec):
                excuse = [] if trigger is None else [-self.literal(*trigger)]
                self.gates.require([-switch, *excuse], claim)
        elif spec.groups:
            self._groups(switch, spec.groups)
        elif spec.count:
            self._count(switch, spec.count)
        elif spec.connect:
            self._connections[switch] = Connection(self.geometry, spec.connect, self.mine)
            self.solver.append_formula([[self.mine(square), TRUE] for square in self.geometry.squares])
        elif spec.tile:
            covering: dict[int, list[int]] = {square: [] for square in self.geometry.squares}
            for piece in self.geometry.placements(spec.tile):
                laid = self.gates.fresh()
                for square in piece:
                    covering[square].append(laid)
                    self.solver.add_clause([-laid, self.mine(square)])
            for square, pieces in covering.items():
                self.solver.add_clause([-switch, -self.mine(square), *pieces])
                self.solver.append_formula([[-a, -b] for a, b in combinations(pieces, 2)])

    def literal(self, square: int, mine: bool) -> int:
        """The literal that is true if this square is a mine, or for False, if it is safe."""
        return self.mine(square) if mine else -self.mine(square)

    def _groups(self, switch: int, spec: GroupsSpec) -> None:
        of_mines, squares, gates = spec.what == "mines", self.geometry.squares, self.gates
        if spec.size:
            for square in squares:
                claim = apply(operator.contains, spec.size, Group((square,), self.geometry, spec.by, of_mines))
                gates.require([-switch, -self.literal(square, of_mines)], claim)
            return
        board = board_graph(self.geometry, spec.by)
        covering: dict[int, list[int]] = {square: [] for square in squares}
        for shape, copies in Counter(tuple(orientations(piece)) for piece in spec.shapes or spec.fleet).items():
            laid = []
            for piece in self.geometry.placements(shape[0]):
                inside = [self.literal(square, of_mines) for square in piece]
                outside = [self.literal(square, not of_mines) for square in nx.node_boundary(board, piece)]
                laid.append(-gates.any_of([-literal for literal in inside + outside]))
                for square in piece:
                    covering[square].append(laid[-1])
            if spec.fleet:
                gates.sum([-switch], laid, [1] * len(laid), [copies])
        for square, pieces in covering.items():
            self.solver.add_clause([-switch, -self.literal(square, of_mines), *pieces])
        if spec.fleet:
            # This follows from the above, but a solver would be very slow to see it.
            members = [self.literal(square, of_mines) for square in squares]
            gates.sum([-switch], members, [1] * len(members), [sum(map(len, spec.fleet))])

    def _count(self, switch: int, spec: CountSpec) -> None:
        windows: list[tuple[list[int], Sequence[int]]] = []
        if spec.window in ("line", "row", "column"):
            grid = self.geometry.grid("a rule about rows and columns")
            for axis in {"line": (0, 1), "column": (0,), "row": (1,)}[str(spec.window)]:
                lines: dict[int, list[int]] = {}
                for square in grid.squares:
                    lines.setdefault(grid.xy(square)[axis], []).append(square)
                if spec.totals == "share":
                    self._share(switch, list(lines.values()))
                windows += [([], line) for line in lines.values()]
        elif spec.window:
            windows = [([], window) for window in self.geometry.placements(spec.window)]
        else:
            shape, sign = (spec.around_mine, -1) if spec.around_mine else (spec.around_safe or "", 1)
            windows = [([sign * self.mine(s)], self.geometry.around(s, shape)) for s in self.geometry.squares]
        for unless, squares in windows:
            if spec.totals != "share" and TRUE not in unless:
                self.gates.sum([-switch, *unless], list(map(self.mine, squares)), [1] * len(squares), spec.totals)

    def _share(self, switch: int, lines: list[list[int]]) -> None:
        """Each of these lines holds the same number of mines."""
        mined = self.position.mined_squares
        if mined is None:
            for line, other in pairwise(lines):
                self.gates.sum([-switch], list(map(self.mine, line + other)), [1] * len(line) + [-1] * len(other), [0])
            return
        for line in lines:
            shares = [share for share in range(len(line) + 1) if share * len(lines) == mined]
            self.gates.sum([-switch], list(map(self.mine, line)), [1] * len(line), shares)
