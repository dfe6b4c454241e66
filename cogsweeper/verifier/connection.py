"""The checker's own reading of a connection rule: cuts for one layout at a time, and clauses for when those drag on."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any

import networkx as nx

from cogsweeper.board.geometry import Geometry
from cogsweeper.rulebook.rule_specs import ConnectSpec
from cogsweeper.rulebook.shapes import Shape
from cogsweeper.verifier.gates import FALSE, TRUE, Gates

_CHECK_CONNECTION_CLAUSES = 600_000
"""About the most clauses that eliminating the nodes of one graph may add."""
_ROOT = -1
"""A node that stands for the outside of the board, or for the start of the one group where no square is sure to."""
_NODES_A_CLAUSE = 20  # Looking through so many nodes for the next to eliminate costs about as much as one clause.


def board_graph(geometry: Geometry, by: Shape) -> "nx.Graph[Any]":
    """The board as a graph, with an edge between each two squares that this shape joins."""
    board: nx.Graph[Any] = nx.Graph()
    board.add_nodes_from(geometry.squares)
    board.add_edges_from((a, b) for a in geometry.squares for b in geometry.around(a, by))
    return board


class Connection:
    """One rule of connection within a formula."""

    def __init__(self, geometry: Geometry, spec: ConnectSpec, mine: Callable[[int], int]) -> None:
        self.spec = spec
        self.board = board_graph(geometry, spec.by)
        sign = 1 if spec.what == "mines" else -1
        self.member = {square: sign * mine(square) for square in self.board}
        """For each square, the literal that is true if it is of the kind that the rule joins."""
        self.edge = set(filter(geometry.grid("the edge").is_edge, self.board)) if spec.to else None
        self.is_written_out = False

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        """Clauses that the rule implies and the layout with these `true` literals breaks; none if it obeys."""
        member = self.member
        graph = self.board.subgraph(square for square in self.board if member[square] in true)
        groups = sorted(nx.connected_components(graph), key=min)
        if not self.spec.loops:
            for cycle in nx.cycle_basis(graph):
                yield [-member[square] for square in cycle]
        # One square stands for each group. One that is sure to be a member makes the strongest clause.
        anchors = [min(group, key=lambda square: (member[square] != TRUE, square)) for group in groups]
        for group, anchor in zip(groups, anchors, strict=True):
            way_out = [member[square] for square in nx.node_boundary(self.board, group)]
            if self.edge is None:
                yield from ([-member[anchor], -member[other], *way_out] for other in anchors if other != anchor)
            elif self.edge.isdisjoint(group):
                yield [-member[anchor], *way_out]

    def written_out(self, gates: Gates) -> Iterator[list[int]]:
        """The rule as clauses: every member has a parent beside it, and parents lead to the root.

        Cuts catch whatever these leave unsaid.
        """
        self.is_written_out = True
        graph, root = self._rooted()
        member = self.member | {_ROOT: TRUE}
        arcs = [(child, parent) for child in graph if child != root for parent in graph[child]]
        has_parent = {arc: gates.fresh() for arc in arcs}
        for child in set(graph) - {root}:
            parents = [has_parent[child, parent] for parent in graph[child]]
            yield [-member[child], *parents]
            if not self.spec.loops:
                yield from ([-first, -second] for first, second in combinations(parents, 2))
        for arc, literal in has_parent.items():
            yield from ([-literal, member[node]] for node in arc)
        if not self.spec.loops:
            # In a tree, of any two members that touch, one is the parent of the other.
            for a, b in graph.edges:
                if _ROOT not in (a, b):
                    yield [-member[a], -member[b], has_parent.get((a, b), FALSE), has_parent.get((b, a), FALSE)]
        if self.edge is None:
            if root == _ROOT:
                children_of_root = gates.at_least([has_parent[child, root] for child in graph[root]], 2)
                yield [-children_of_root[2]]
            yield from self._path_has_two_ends(gates)
        graph.remove_node(root)
        yield from _no_cycle(graph, has_parent, gates)

    def _rooted(self) -> "tuple[nx.Graph[Any], int]":
        """The graph of the squares that may be members, and the node that all must be joined to.

        Each group of sure members is drawn together into one node.
        """
        possible = self.board.subgraph(square for square in self.board if self.member[square] != FALSE)
        sure = possible.subgraph(square for square in possible if self.member[square] == TRUE)
        groups = sorted(nx.connected_components(sure), key=len, reverse=True)
        node = {square: square for square in possible} | {square: min(group) for group in groups for square in group}
        graph: nx.Graph[Any] = nx.Graph()
        graph.add_nodes_from(node.values())
        graph.add_edges_from((node[a], node[b]) for a, b in possible.edges if node[a] != node[b])
        if self.edge is None and groups:
            return graph, min(groups[0])
        graph.add_node(_ROOT)
        graph.add_edges_from((_ROOT, node[square]) for square in node if self.edge is None or square in self.edge)
        return graph, _ROOT

    def _path_has_two_ends(self, gates: Gates) -> Iterator[list[int]]:
        """The clause that a group with three loose ends branches somewhere.

        It follows from the rule, but a solver takes very long to find that out.
        """
        ends = []
        branches = []
        for square in (square for square in self.board if self.member[square] != FALSE):
            touching = gates.at_least([self.member[other] for other in self.board[square]], 3)
            ends.append(gates.all_of([self.member[square], -touching[2]]))
            branches.append(gates.all_of([self.member[square], touching[3]]))
        yield [-gates.at_least(ends, 3)[3], *branches]


def _no_cycle(graph: "nx.Graph[Any]", arcs: dict[tuple[int, int], int], gates: Gates) -> Iterator[list[int]]:
    """Clauses which say that the true `arcs` form no cycle. It empties `graph` by vertex elimination.

    Nodes are taken out one by one, and a way through one becomes an arc, until any cycle is two arcs long.
    """
    leads = {arc: gates.fresh() for a, b in graph.edges for arc in ((a, b), (b, a))}
    yield from ([-arcs[arc], literal] for arc, literal in leads.items())
    room = _CHECK_CONNECTION_CLAUSES
    while graph and room > 0:
        node = min(graph, key=graph.degree)
        others = list(graph[node])
        room -= len(others) ** 2 + len(graph) // _NODES_A_CLAUSE
        yield from ([-leads[node, other], -leads[other, node]] for other in others)
        for before, after in permutations(others, 2):
            if (before, after) not in leads:
                leads[before, after] = gates.fresh()
            yield [-leads[before, node], -leads[node, after], leads[before, after]]
        graph.add_edges_from(combinations(others, 2))
        graph.remove_node(node)
