"""The checker's own clauses for each kind of rule. Rules of connection are in `connection.py`."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

import networkx as nx

from cogsweeper.board.measures import Group
from cogsweeper.board.places import placements_of
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import orientations
from cogsweeper.board.terms import apply
from cogsweeper.rulebook.rule_specs import CountSpec, GroupsSpec, RuleSpec
from cogsweeper.rulebook.shapes import LINE_NAMES, Shape
from cogsweeper.verifier.connection import board_graph
from cogsweeper.verifier.gates import TRUE, Gates

_AXES = {"line": (0, 1), "column": (0,), "row": (1,)}
"""The coordinates that the squares of such a line share: 0 for x, and 1 for y."""


class RuleClauses:
    """Adds the clauses of one rule to a solver. They hold only while the `switch` is true."""

    def __init__(self, position: Position, gates: Gates, switch: int) -> None:
        self._geometry = position.geometry
        self._mined_squares = position.mined_squares
        self._gates = gates
        self._solver = gates.solver
        self._is_off = -switch

    def add(self, spec: RuleSpec) -> None:
        """Add the clauses for a rule of any kind but `connect`."""
        if self._leaves_a_remainder(spec):
            self._solver.add_clause([self._is_off])  # A solver cannot see this by itself.
        if spec.each:
            self._add_claims(spec)
        elif spec.groups and spec.groups.size:
            self._add_sizes(spec.groups)
        elif spec.groups:
            self._add_shapes(spec.groups)
        elif spec.count:
            self._add_count(spec.count)
        elif spec.tile:
            self._add_tiles(spec.tile)

    def _leaves_a_remainder(self, spec: RuleSpec) -> bool:
        """Whether the rule asks for pieces of one size, and the total cannot be made of whole ones."""
        if not spec.piece_size or self._mined_squares is None:
            return False
        members = self._mined_squares
        if spec.groups and spec.groups.what == "safe":
            members = len(self._geometry.squares) - members
        return members % spec.piece_size != 0

    def _add_claims(self, spec: RuleSpec) -> None:
        """Require what a rule's expression claims at each place where it applies."""
        for placement in placements_of(self._geometry, spec):
            unless = [self._is_off]
            if placement.trigger is not None:
                unless.append(-self._gates.literal(*placement.trigger))
            self._gates.require(unless, placement.claim)

    def _add_tiles(self, shape: Shape) -> None:
        """Require that each mine is in exactly one piece of this shape, all of whose squares are mines."""
        mine = self._gates.mine
        pieces_on: dict[int, list[int]] = {square: [] for square in self._geometry.squares}
        for piece in self._geometry.placements(shape):
            is_laid = self._gates.fresh()
            for square in piece:
                pieces_on[square].append(is_laid)
                self._solver.add_clause([-is_laid, mine(square)])
        for square, pieces in pieces_on.items():
            self._solver.add_clause([self._is_off, -mine(square), *pieces])
            self._solver.append_formula([[-first, -second] for first, second in combinations(pieces, 2)])

    def _add_sizes(self, spec: GroupsSpec) -> None:
        """Require that the group of each member has one of the rule's sizes."""
        of_mines = spec.what == "mines"
        for square in self._geometry.squares:
            claim = apply(operator.contains, spec.size, Group((square,), self._geometry, spec.by, of_mines))
            self._gates.require([self._is_off, -self._gates.literal(square, of_mines)], claim)

    def _add_shapes(self, spec: GroupsSpec) -> None:
        """Require that each member's group has one of the rule's shapes, and for a fleet, just as often as listed."""
        gates = self._gates
        squares = self._geometry.squares
        of_mines = spec.what == "mines"
        board = board_graph(self._geometry, spec.by)
        pieces_on: dict[int, list[int]] = {square: [] for square in squares}
        copies_by_shape = Counter(min(orientations(piece)) for piece in spec.shapes or spec.fleet)
        for shape, copies in copies_by_shape.items():
            laid = []
            for piece in self._geometry.placements(shape):
                inside = [gates.literal(square, of_mines) for square in piece]
                outside = [gates.literal(square, not of_mines) for square in nx.node_boundary(board, piece)]
                is_laid = gates.all_of(inside + outside)
                laid.append(is_laid)
                for square in piece:
                    pieces_on[square].append(is_laid)
            if spec.fleet:
                gates.count([self._is_off], laid, [copies])
        for square, pieces in pieces_on.items():
            self._solver.add_clause([self._is_off, -gates.literal(square, of_mines), *pieces])
        if spec.fleet:
            # This follows from the above, but a solver would be very slow to see it.
            members = [gates.literal(square, of_mines) for square in squares]
            gates.count([self._is_off], members, [sum(map(len, spec.fleet))])

    def _add_count(self, spec: CountSpec) -> None:
        """Require a `count` rule's numbers of mines in each line, in each window, or round each square."""
        geometry = self._geometry
        if spec.totals == "share":
            for lines in self._lines(str(spec.window)):
                self._add_equal_shares(lines)
        elif spec.window in LINE_NAMES:
            for lines in self._lines(str(spec.window)):
                for line in lines:
                    self._add_mines(line, spec.totals)
        elif spec.window:
            for window in geometry.placements(spec.window):
                self._add_mines(window, spec.totals)
        else:
            shape = spec.around_mine or spec.around_safe or ""
            for square in geometry.squares:
                is_exempt = -self._gates.literal(square, bool(spec.around_mine))
                if is_exempt != TRUE:
                    self._add_mines(geometry.around(square, shape), spec.totals, is_exempt)

    def _lines(self, window: str) -> list[list[list[int]]]:
        """The board's columns, its rows, or for `line` both, with a list of lines for each direction."""
        grid = self._geometry.grid("a rule about rows and columns")
        directions = []
        for axis in _AXES[window]:
            lines: dict[int, list[int]] = {}
            for square in grid.squares:
                lines.setdefault(grid.xy(square)[axis], []).append(square)
            directions.append(list(lines.values()))
        return directions

    def _add_equal_shares(self, lines: list[list[int]]) -> None:
        """Require that each of these lines holds the same number of mines."""
        if self._mined_squares is None:
            for line, other in pairwise(lines):
                weights = [1] * len(line) + [-1] * len(other)
                self._gates.sum([self._is_off], list(map(self._gates.mine, line + other)), weights, [0])
            return
        for line in lines:
            shares = [share for share in range(len(line) + 1) if share * len(lines) == self._mined_squares]
            self._add_mines(line, shares)

    def _add_mines(self, squares: Sequence[int], allowed: Iterable[int], *unless: int) -> None:
        """Require that these squares hold one of these numbers of mines, unless one of the further literals is true."""
        self._gates.count([self._is_off, *unless], list(map(self._gates.mine, squares)), allowed)
