"""Triangulation by minimum weight, and the junction tree that it gives."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import networkx as nx
from numpy.typing import NDArray

from cogsweeper.errors import OverBudgetError

Potential = NDArray[Any]


class Factor(NamedTuple):
    nodes: tuple[int, ...]
    table: Potential
    """An axis for each node."""


@dataclass
class Clique:
    own: list[int]
    """The nodes that no clique nearer the root has."""
    shared: list[int]
    """The nodes that it shares with its parent. Both lists are in the order of elimination."""

    @property
    def nodes(self) -> list[int]:
        """All the nodes of the clique, in the order of the axes of its table."""
        return self.own + self.shared


class JunctionTree:
    """The maximal cliques of a triangulation of the graph, joined into a tree.

    Each node needs its number of `states`.
    """

    def __init__(self, graph: "nx.Graph[int]", most_entries: float = math.inf) -> None:
        """Raises OverBudgetError once a clique's table would have more than `most_entries` entries."""
        self.states: dict[int, int] = nx.get_node_attributes(graph, "states")
        eliminated = list(_eliminate(graph.copy(), self.states, most_entries))
        self.turn = {node: turn for turn, (node, _) in enumerate(eliminated)}
        self.cliques = self._maximal_cliques(eliminated)
        """Children come before their parents."""
        self._owner = {node: index for index, clique in enumerate(self.cliques) for node in clique.own}
        self.tree: nx.DiGraph[int] = nx.DiGraph()
        """Edges lead from child to parent. Separate parts are chained, sharing nothing, so the last is the root."""
        self.tree.add_nodes_from(range(len(self.cliques)))
        roots = [index for index, clique in enumerate(self.cliques) if not clique.shared]
        nx.add_path(self.tree, roots)
        self.tree.add_edges_from(
            (i, self.home(clique.shared)) for i, clique in enumerate(self.cliques) if clique.shared
        )

    def _maximal_cliques(self, eliminated: list[tuple[int, list[int]]]) -> list[Clique]:
        """The maximal cliques, children first, from each node in order of elimination with its neighbours then."""
        cliques: list[Clique] = []
        waiting: dict[tuple[int, ...], Clique] = {}
        for node, around in eliminated:
            shared = sorted(around, key=self.turn.__getitem__)
            clique = waiting.pop((node, *shared), None)
            if clique is None:
                cliques.append(clique := Clique([], []))
            clique.own.append(node)
            clique.shared = shared
            waiting[tuple(shared)] = clique
        return sorted(cliques, key=lambda clique: self.turn[clique.own[-1]])

    def home(self, nodes: Iterable[int]) -> int:
        """The index of a clique that holds these nodes, which must all be neighbours of each other."""
        return self._owner[min(nodes, key=self.turn.__getitem__)]

    def table_size(self, clique: Clique) -> int:
        """The entries in a clique's table: the product of its nodes' numbers of states."""
        return math.prod(self.states[node] for node in clique.nodes)

    @property
    def total_table_size(self) -> int:
        """The entries in all the cliques' tables together."""
        return sum(map(self.table_size, self.cliques))

    @property
    def largest_table(self) -> int:
        """The entries in the largest clique's table."""
        return max(map(self.table_size, self.cliques), default=0)


def _eliminate(graph: "nx.Graph[int]", states: dict[int, int], most_entries: float) -> Iterator[tuple[int, list[int]]]:
    """Each node with its neighbours, in the order of minimum-weight elimination. The graph is used up.

    Each step takes out the node whose clique has the smallest table, and joins its neighbours to each other.
    """
    weights = {node: states[node] * math.prod(states[other] for other in graph[node]) for node in graph}
    queue = [(weight, node) for node, weight in weights.items()]
    heapq.heapify(queue)
    while queue:
        weight, node = heapq.heappop(queue)
        if node not in graph or weight != weights[node]:
            continue
        if weight > most_entries:
            raise OverBudgetError("the junction tree has too large a clique")
        around = list(graph[node])
        yield node, around
        graph.remove_node(node)
        for a, b in combinations(around, 2):
            if not graph.has_edge(a, b):
                graph.add_edge(a, b)
                weights[a] *= states[b]
                weights[b] *= states[a]
        for other in around:
            weights[other] //= states[node]
            heapq.heappush(queue, (weights[other], other))
