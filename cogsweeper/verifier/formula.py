"""The checker's own translation of clues and rules into SAT. It shares nothing with the reasoner's, on purpose."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import Any

import networkx as nx
from pysat.solvers import Cadical153

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.variant import ConnectSpec, CountSpec, RuleSpec

TRUE, FALSE = 1, -1


class Formula:
    """Constraints are added on first use, each behind a switch, so that a step sees only what it cites."""

    def __init__(self, position: Position, fixed: dict[int, bool]) -> None:
        self.position, self.geometry, self.fixed = position, position.geometry, fixed
        self.reader = ClueReader(position.geometry, position.rules.clue)
        self.solver = Cadical153(bootstrap_with=[[TRUE]])
        self.variables: dict[int, int] = {}
        self._top = TRUE
        self._switches: dict[Hashable, int] = {}
        self._connections: dict[int, ConnectSpec] = {}

    def mine(self, square: int) -> int:
        """The literal for a mine on this square."""
        cell = self.position.cells[square] if square < self.geometry.size else Mark.COVERED
        if square in self.fixed or cell not in HIDDEN:
            return TRUE if self.fixed.get(square, cell is Mark.MINE) else FALSE
        if square not in self.variables:
            self.variables[square] = self._fresh()
        return self.variables[square]

    def clue(self, square: int) -> int:
        return self._switch(square, lambda switch: self._clue(switch, square))

    def rule(self, spec: RuleSpec) -> int:
        return self._switch(spec, lambda switch: self._rule(switch, spec))

    def total(self, targets: Iterable[int], is_whole_board_tied: bool) -> int:
        """Call this last: squares that nothing mentions so far only widen the range that the others may hold."""
        assert self.position.total is not None
        unknown = [square for square in self.position.covered if square not in self.fixed]
        for square in unknown if is_whole_board_tied else targets:
            self.mine(square)
        left = self.position.total - sum(self.fixed.values()) - self.position.cells.count(Mark.MINE)
        allowed = range(left - (len(unknown) - len(self.variables)), left + 1)
        literals = list(self.variables.values())
        return self._switch("total", lambda switch: self._sum([-switch], literals, [1] * len(literals), allowed))

    def is_possible(self, assumptions: list[int]) -> bool:
        for _ in range(limits.CHECK_ROUNDS):
            self.solver.conf_budget(limits.CHECK_CONFLICTS)
            answer = self.solver.solve_limited(assumptions=assumptions)
            if answer is None:
                break
            if not answer:
                return False
            true = {literal for literal in self.solver.get_model() if literal > 0}
            active = [(switch, spec) for switch, spec in self._connections.items() if switch in assumptions]
            cuts = [[-switch, *cut] for switch, spec in active for cut in self._cuts(spec, true)]
            if not cuts:
                return True
            self.solver.append_formula(cuts)
        raise OverBudgetError("the check ran out of work")

    def _fresh(self) -> int:
        self._top += 1
        return self._top

    def _switch(self, key: Hashable, build: Callable[[int], None]) -> int:
        if key not in self._switches:
            self._switches[key] = self._fresh()
            build(self._switches[key])
        return self._switches[key]

    def _sum(self, unless: list[int], literals: Sequence[int], weights: Sequence[int], allowed: Iterable[int]) -> None:
        """A variable for each running sum that can still reach an allowed total."""
        totals = set(allowed)
        terms = [(literal, weight) for literal, weight in zip(literals, weights, strict=True) if abs(literal) != TRUE]
        start = sum(weight for literal, weight in zip(literals, weights, strict=True) if literal == TRUE)
        lowest, highest = min(totals, default=0), max(totals, default=0)
        can_add, can_take = sum(max(w, 0) for _, w in terms), sum(min(w, 0) for _, w in terms)
        sums = {start: self._fresh()}
        self.solver.add_clause([*unless, sums[start]])
        for literal, weight in terms:
            can_add, can_take = can_add - max(weight, 0), can_take - min(weight, 0)
            reached = {value + added for value in sums for added in (0, weight)}
            after = {v: self._fresh() for v in sorted(reached) if v + can_take <= highest and v + can_add >= lowest}
            for value, here in sums.items():
                without, with_it = after.get(value, FALSE), after.get(value + weight, FALSE)
                self.solver.append_formula(
                    [[-here, literal, without], [-here, -literal, with_it], [-here, without, with_it]]
                )
            sums = after
        self.solver.append_formula([[-here] for value, here in sums.items() if value not in totals])

    def _clue(self, switch: int, square: int) -> None:
        reader, spec = self.reader, self.reader.spec
        meanings = reader.meanings(self.position.clues[square])
        numbers = [value for value in meanings if isinstance(value, int)]
        if spec.read == "sum":
            signed = [sign * value for value in numbers if value >= 0 for sign in (1, -1)] if spec.unsigned else numbers
            around = reader.looks_at(square)
            self._sum([-switch], list(map(self.mine, around)), list(map(reader.weight, around)), signed)
        elif spec.read == "sight":
            seen = self._seen(square)
            self._sum([-switch], seen, [1] * len(seen), [value - 1 for value in numbers])
        else:
            ring = sorted({other for other in reader.ring(square) if other is not None})
            for filling in product((True, False), repeat=len(ring)):
                mines = {other for other, mine in zip(ring, filling, strict=True) if mine}
                if reader.true_value(square, mines) not in meanings:
                    self.solver.add_clause([-switch, *(-self.mine(s) if s in mines else self.mine(s) for s in ring)])

    def _seen(self, square: int) -> list[int]:
        """A literal for each square, true when some line of sight reaches it."""
        ways: dict[int, list[int]] = {}
        for ray in self.reader.rays(square):
            clear = TRUE
            for other in ray:
                clear = -self._any([-clear, self.mine(other)])
                ways.setdefault(other, []).append(clear)
        return [self._any(literals) for literals in ways.values()]

    def _any(self, literals: list[int]) -> int:
        either = self._fresh()
        self.solver.append_formula([[-either, *literals], *([either, -literal] for literal in literals)])
        return either

    def _rule(self, switch: int, spec: RuleSpec) -> None:
        if spec.count:
            self._count(switch, spec.count)
        elif spec.connect:
            self._connections[switch] = spec.connect
            self.solver.append_formula([[self.mine(square), TRUE] for square in self.geometry.squares])
        elif spec.tile:
            covering: dict[int, list[int]] = {square: [] for square in self.geometry.squares}
            for piece in self.geometry.placements(spec.tile):
                laid = self._fresh()
                for square in piece:
                    covering[square].append(laid)
                    self.solver.add_clause([-laid, self.mine(square)])
            for square, pieces in covering.items():
                self.solver.add_clause([-switch, -self.mine(square), *pieces])
                self.solver.append_formula([[-a, -b] for a, b in combinations(pieces, 2)])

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
                self._sum([-switch, *unless], list(map(self.mine, squares)), [1] * len(squares), spec.totals)

    def _share(self, switch: int, lines: list[list[int]]) -> None:
        total = self.position.total
        if total is None:
            for line, other in pairwise(lines):
                self._sum([-switch], list(map(self.mine, line + other)), [1] * len(line) + [-1] * len(other), [0])
        for line in lines if total is not None else ():
            shares = [share for share in range(len(line) + 1) if share * len(lines) == total]
            self._sum([-switch], list(map(self.mine, line)), [1] * len(line), shares)

    def _cuts(self, spec: ConnectSpec, true: set[int]) -> Iterator[list[int]]:
        def member(square: int) -> int:
            return self.mine(square) if spec.what == "mines" else -self.mine(square)

        board = self._board(spec)
        graph = board.subgraph(s for s in board if (member(s) in true if member(s) > 0 else -member(s) not in true))
        groups = sorted(nx.connected_components(graph), key=min)
        anchors = [min(group, key=lambda square: (member(square) != TRUE, square)) for group in groups]
        for cycle in [] if spec.loops else nx.cycle_basis(graph):
            yield [-member(square) for square in cycle]
        for group, anchor in zip(groups, anchors, strict=True):
            way_out = [member(square) for square in nx.node_boundary(board, group)]
            if spec.to is None:
                yield from ([-member(anchor), -member(other), *way_out] for other in anchors if other != anchor)
            elif not any(map(self.geometry.grid("the edge").is_edge, group)):
                yield [-member(anchor), *way_out]

    def _board(self, spec: ConnectSpec) -> "nx.Graph[Any]":
        board: nx.Graph[Any] = nx.Graph()
        board.add_nodes_from(self.geometry.squares)
        board.add_edges_from((a, b) for a in self.geometry.squares for b in self.geometry.around(a, spec.by))
        return board
