"""Three ways from a network to an undirected graph with a table on each piece.

`standard` marries each observation's parents. `rank-one` gives each sum a hidden node instead, with a state for
each value that the sum can take. `observed` does the same with the fewest states that serve the value seen.
Squares are nodes from 0 up, and the node that belongs to observation i is -1 - i.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

import networkx as nx
import numpy as np

from cogsweeper.solver.bayes.junction import Factor
from cogsweeper.solver.bayes.network import BayesNetwork, Observation

Method = Literal["standard", "rank-one", "observed"]
METHODS: tuple[Method, ...] = get_args(Method)


def period(holds: Sequence[bool]) -> int:
    """The fewest roots of unity whose powers can spell out this function of a sum: its shortest period.

    For exactly y mines among m squares that is max(y, m - y) + 1.
    """
    return next(step for step in range(1, len(holds) + 1) if holds[step:] == holds[: len(holds) - step])


def rank(observation: Observation, method: Method) -> int | None:
    """The states of the observation's hidden node; None where it keeps its whole table."""
    if method == "standard" or observation.as_sum is None:
        return None
    _, holds = observation.as_sum
    if method == "rank-one":
        return len(holds)
    is_extreme = sum(holds) == 1 and (holds[0] or holds[-1]) and not observation.failure_weight
    return 1 if is_extreme else period(holds)


def total_states(network: BayesNetwork, method: Method) -> int:
    """The number of states of the hidden node for the total of mines, which is 1 if there is no total.

    The total always gets a hidden node, since marrying its parents would make one clique of every square.
    """
    left, squares = network.problem.mines_left, len(network.problem.unknown)
    if left is None:
        return 1
    return max(left, squares - left) + 1 if method == "observed" else squares + 1


def undirected_graph(network: BayesNetwork, method: Method) -> "nx.Graph[int]":
    """The graph to triangulate under this method: the squares and hidden nodes, each with its number of `states`.

    The node for the total is left out, since it would simply join every clique.
    """
    directed: nx.DiGraph[int] = nx.DiGraph()
    directed.add_nodes_from(network.squares)
    hidden = {}
    for index, observation in enumerate(network.observations):
        states = rank(observation, method)
        if states is None:
            directed.add_edges_from((parent, -1 - index) for parent in observation.parents)
        elif states > 1:
            hidden[-1 - index] = states
    graph: nx.Graph[int] = nx.moral_graph(directed)
    graph.remove_nodes_from([node for node in directed if node < 0])  # Their evidence is now in their tables.
    nx.set_node_attributes(graph, 2, "states")
    for node, states in hidden.items():
        graph.add_node(node, states=states)
        graph.add_edges_from((node, parent) for parent in network.observations[-1 - node].parents)
    return graph


def factors(network: BayesNetwork, method: Method) -> Iterator[Factor]:
    """The tables whose product is the likelihood of all the observations, under this method."""
    for index, observation in enumerate(network.observations):
        states = rank(observation, method)
        if states is None:
            yield Factor(observation.parents, observation.likelihood)
        else:
            yield from _decomposed(observation, -1 - index, states)


def _decomposed(observation: Observation, node: int, states: int) -> Iterator[Factor]:
    """An observed sum's table as small factors, each on one square and the hidden `node`, by a Fourier transform.

    A function of a sum s is the sum over b of c(b) w^(bs), with w a root of unity, and w^(bs) is a product over
    squares.
    """
    assert observation.as_sum is not None
    weights, holds = observation.as_sum
    turns = np.exp(2j * np.pi * np.arange(states) / states)
    for parent, weight in zip(observation.parents, weights, strict=True):
        added = np.array([0, weight]) - min(weight, 0)
        if states == 1:
            yield Factor((parent,), ((added > 0) == holds[-1]).astype(float))
        else:
            yield Factor((node, parent), turns[:, None] ** added)
    if states > 1:
        yield Factor((node,), np.fft.fft(np.where(holds[:states], 1.0, observation.failure_weight)) / states)
