"""Checking the claims about rules of connection, by looking for the paths and loops that they speak of."""

from collections.abc import Collection

import networkx as nx

from cogsweeper.board.geometry import Grid
from cogsweeper.rulebook.rule_specs import ConnectSpec
from cogsweeper.trace.claims.failures import Crossing, CutOff, Ring
from cogsweeper.trace.claims.one_fact import Joins
from cogsweeper.trace.claims.subjects import Subject
from cogsweeper.verifier.connection import board_graph
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope


class _Paths:
    """The squares that a rule joins, as far as they are known."""

    def __init__(self, subject: Subject, scope: Scope) -> None:
        self.spec = _connection(subject, scope)
        self._scope = scope
        self.of_mines = self.spec.what == "mines"
        self._board = board_graph(scope.board.geometry, self.spec.by)

    def members(self, names: Collection[str]) -> list[int]:
        """These squares, in the same order, which must be known to be of the kind that the rule joins."""
        self._scope.known_as(list(names), self.of_mines)
        return list(map(self._scope.board.geometry.find, names))

    def among(self, states: Collection[bool | None]) -> "nx.Graph[int]":
        """The graph of the squares in any of these states: True for a mine, False for safe, None for unknown."""
        return self._board.subgraph(square for square in self._board if self._scope.state(square) in states)

    def can_join(self, start: int, goal: int | None, without: int | None = None) -> bool:
        """Whether a path that avoids `without` could still join `start` to `goal`, or for None, to the edge."""
        require((goal is None) == (self.spec.to == "edge"), "that is not what the rule joins")
        possible = self.among([self.of_mines, None])
        open_to_it = possible.subgraph(square for square in possible if square != without)
        reached = nx.node_connected_component(open_to_it, start) if start in open_to_it else set()
        if goal is not None:
            return goal in reached
        return any(map(self._scope.board.geometry.grid("the edge").is_edge, reached))

    def beside(self, square: int) -> set[int]:
        return set(self._board[square])


@check_claim.register
def _joins(claim: Joins, scope: Scope) -> None:
    """Check that a rule of connection settles squares for the reason given.

    A `bridge` is the only way between its ends, a `stranded` square can reach nothing, and any other would close a
    loop.
    """
    paths = _Paths(claim.subject, scope)
    settled = scope.states_in(claim.so)
    ends = paths.members(claim.ends)
    becomes_member = claim.reason == "bridge"
    require(set(settled.values()) == {paths.of_mines == becomes_member}, "the rule would settle them the other way")
    for square in settled:
        if claim.reason == "bridge":
            require(scope.state(square) in (None, paths.of_mines), "a bridge is closed already")
            require(len(ends) == (1 if paths.spec.to else 2), "a bridge needs its ends")
            goal = None if paths.spec.to else ends[0]
            require(square not in ends and not paths.can_join(ends[-1], goal, without=square), "there is another way")
        elif claim.reason == "stranded":
            require(len(ends) == (0 if paths.spec.to else 1), "it needs the end that it cannot reach")
            require(not paths.can_join(square, ends[0] if ends else None), "it can still be joined")
        else:
            require(not paths.spec.loops, "the rule allows loops")
            require(len(ends) > 1 and paths.beside(square).issuperset(ends), "it does not touch those ends")
            joined = nx.node_connected_component(paths.among([paths.of_mines]), ends[0])
            require(joined.issuperset(ends) and square not in joined, "those ends are not joined already")


@check_claim.register
def _cut_off(claim: CutOff, scope: Scope) -> None:
    """Check that a known member can no longer be joined to the other one named, or to the edge."""
    paths = _Paths(claim.subject, scope)
    goal = None
    if claim.goal:
        start, goal = paths.members([claim.start, claim.goal])
    else:
        (start,) = paths.members([claim.start])
    require(not paths.can_join(start, goal), "they can still be joined")


@check_claim.register
def _ring(claim: Ring, scope: Scope) -> None:
    """Check that some known members form a loop, which their rule forbids."""
    paths = _Paths(claim.subject, scope)
    require(not paths.spec.loops, "the rule allows loops")
    ring = paths.among([paths.of_mines]).subgraph(paths.members(claim.squares))
    require(len(ring) and all(touching >= 2 for _, touching in ring.degree), "those squares form no loop")


@check_claim.register
def _crossing(claim: Crossing, scope: Scope) -> None:
    """Check that two mines and two safe squares cross in a 2x2 block, and that two rules together forbid that.

    On a flat, whole board, two squares that touch at a corner and are joined by sides close a wall.
    """
    one_group = _connection(claim.subject, scope)
    walls = _connection(claim.walls, scope)
    are_opposed = one_group.what != walls.what and not one_group.to and one_group.by == walls.by == "sides"
    require(are_opposed, "those rules do not forbid a crossing")
    grid = scope.board.geometry
    if not isinstance(grid, Grid) or grid.wrap or grid.holes or grid.outlines or grid.over == "hex":
        raise RejectedError("on this board a wall can be passed")
    mines = scope.known_as(claim.mines, True)
    safe = scope.known_as(claim.safe, False)
    require(len(mines) == len(safe) == 2, "a crossing has two mines and two safe squares")
    (x0, y0), (x1, y1) = map(grid.xy, mines)
    is_a_crossing = abs(x0 - x1) == abs(y0 - y1) == 1 and set(map(grid.xy, safe)) == {(x0, y1), (x1, y0)}
    require(is_a_crossing, "those squares do not cross")


def _connection(subject: Subject, scope: Scope) -> ConnectSpec:
    """The rule of connection that a subject names. Raises RejectedError if it names anything else."""
    scope.board.constraints.of(subject)
    spec = scope.board.constraints.spec_of(subject).connect
    if spec is None:
        raise RejectedError("its subject is no rule of connection")
    return spec
