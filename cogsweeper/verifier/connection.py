"""The checker's own reading of a connection rule: cuts for one layout at a time, and clauses for when those drag on."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any

import networkx as nx

from cogsweeper.board.geometry import Geometry
from cogsweeper.rulebook.shapes import Shape
from cogsweeper.rulebook.variant import ConnectSpec
from cogsweeper.verifier.gates import FALSE, TRUE, Gates

_CHECK_CONNECTION_CLAUSES = 600_000
"""About the most clauses that eliminating the nodes of one graph may add."""
_ROOT = -1


def board_graph(geometry: Geometry, by: Shape) -> "nx.Graph[Any]":
    board: nx.Graph[Any] = nx.Graph()
    board.add_nodes_from(geometry.squares)
    board.add_edges_from((a, b) for a in geometry.squares for b in geometry.around(a, by))
    return board


class Connection:
    def __init__(self, geometry: Geometry, spec: ConnectSpec, mine: Callable[[int], int]) -> None:
        self.spec, self.board = spec, board_graph(geometry, spec.by)
        self.member = {square: mine(square) * (1 if spec.what == "mines" else -1) for square in self.board}
        self.edge = set(filter(geometry.grid("the edge").is_edge, self.board)) if spec.to else None
        self.is_written_out = False

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        """Clauses that the rule implies and this layout breaks; none if it obeys the rule."""
        member = self.member
        graph = self.board.subgraph(square for square in self.board if member[square] in true)
        groups = sorted(nx.connected_components(graph), key=min)
        anchors = [min(group, key=lambda square: (member[square] != TRUE, square)) for group in groups]
        for cycle in [] if self.spec.loops else nx.cycle_basis(graph):
            yield [-member[square] for square in cycle]
        for group, anchor in zip(groups, anchors, strict=True):
            way_out = [member[square] for square in nx.node_boundary(self.board, group)]
            if self.edge is None:
                yield from ([-member[anchor], -member[other], *way_out] for other in anchors if other != anchor)
            elif self.edge.isdisjoint(group):
                yield [-member[anchor], *way_out]

    def written_out(self, gates: Gates) -> Iterator[list[int]]:
        """Every member has a parent, and parents lead to the root. Cuts catch whatever this leaves unsaid."""
        self.is_written_out = True
        graph, root = self._rooted()
        member = self.member | {_ROOT: TRUE}
        arcs = [(child, parent) for child in graph if child != root for parent in graph[child]]
        has_parent = {arc: gates.fresh() for arc in arcs}
        for child in set(graph) - {root}:
            parents = [has_parent[child, parent] for parent in graph[child]]
            yield [-member[child], *parents]
            yield from ([-first, -second] for first, second in combinations(parents, 2) if not self.spec.loops)
        for arc, literal in has_parent.items():
            yield from ([-literal, member[node]] for node in arc)
        for a, b in graph.edges if not self.spec.loops else ():
            if _ROOT not in (a, b):
                yield [-member[a], -member[b], has_parent.get((a, b), FALSE), has_parent.get((b, a), FALSE)]
        if self.edge is None:
            if root == _ROOT:
                yield [-gates.at_least([has_parent[child, root] for child in graph[root]], 2)[2]]
            yield from self._path_has_two_ends(gates)
        graph.remove_node(root)
        yield from _no_cycle(graph, has_parent, gates)

    def _rooted(self) -> "tuple[nx.Graph[Any], int]":
        """The squares that may be members, with each group of sure ones drawn together into one."""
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
        """One group with three ends branches somewhere. A solver takes very long to find that out."""
        ends, branches = [], []
        for square in (square for square in self.board if self.member[square] != FALSE):
            touching = gates.at_least([self.member[other] for other in self.board[square]], 3)
            ends.append(-gates.any_of([-self.member[square], touching[2]]))
            branches.append(-gates.any_of([-self.member[square], -touching[3]]))
        yield [-gates.at_least(ends, 3)[3], *branches]


def _no_cycle(graph: "nx.Graph[Any]", arcs: dict[tuple[int, int], int], gates: Gates) -> Iterator[list[int]]:
    """Nodes are taken out one by one, and a way through one becomes an arc, until any cycle is two arcs long."""
    leads = {arc: gates.fresh() for a, b in graph.edges for arc in ((a, b), (b, a))}
    yield from ([-arcs[arc], literal] for arc, literal in leads.items())
    room = _CHECK_CONNECTION_CLAUSES
    while graph and room > 0:
        node = min(graph, key=graph.degree)
        others = list(graph[node])
        room -= len(others) ** 2 + len(graph) // 20
        yield from ([-leads[node, other], -leads[other, node]] for other in others)
        for before, after in permutations(others, 2):
            if (before, after) not in leads:
                leads[before, after] = gates.fresh()
            yield [-leads[before, node], -leads[node, after], leads[before, after]]
        graph.add_edges_from(combinations(others, 2))
        graph.remove_node(node)
