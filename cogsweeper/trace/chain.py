"""The proof graph: which steps rest on which."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cogsweeper.trace.steps import Step

if TYPE_CHECKING:
    import networkx as nx


def proof_graph(steps: Sequence[Step]) -> "nx.DiGraph[int]":
    """A node for each step's id, and an edge from each step to those that cite it."""
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(step.id for step in steps)
    graph.add_edges_from((earlier, step.id) for step in steps for earlier in step.after)
    return graph


def chain_for(steps: Sequence[Step], squares: Iterable[str]) -> list[Step]:
    """The steps that conclude these squares and all that they rest on, in order and with their own ids."""
    import networkx as nx

    wanted = set(squares)
    ends = [step.id for step in steps if not wanted.isdisjoint(step.safe + step.mines)]
    layers = nx.bfs_layers(proof_graph(steps).reverse(copy=False), ends)
    needed = {number for layer in layers for number in layer}
    return [step for step in steps if step.id in needed]


def resting_on(steps: Sequence[Step], square: str) -> list[Step]:
    """The step that concludes a square, and all that rest on it."""
    import networkx as nx

    first = next(step.id for step in steps if square in step.safe + step.mines)
    later = nx.descendants(proof_graph(steps), first)
    return [step for step in steps if step.id == first or step.id in later]
