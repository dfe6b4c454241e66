"""Shafer and Shenoy's passing of messages, which never divides and so is safe on tables that cancel.

Every table has one more axis, last, for the hidden node of the total, which belongs to every clique.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from cogsweeper.solver.bayes.junction import Factor, JunctionTree, Potential
from cogsweeper.solver.sampling.unsampled import Reals

Priors = Mapping[int, Potential]
"""For each square, its weight as safe and as a mine, under each state of the total's node."""


class MessagePassing:
    """Exact inference on a junction tree with these factors: `collect` towards the root, and then `distribute`."""

    def __init__(self, tree: JunctionTree, factors: Iterable[Factor]) -> None:
        """Multiply each factor into the table of a clique that holds all its nodes."""
        self.tree = tree
        self._children = [list(tree.tree.predecessors(index)) for index in range(len(tree.cliques))]
        self._tables = [np.ones([*(tree.states[node] for node in clique.nodes), 1]) for clique in tree.cliques]
        for nodes, table in factors:
            home = tree.home(nodes)
            order = sorted(range(len(nodes)), key=lambda axis: tree.turn[nodes[axis]])
            product = self._tables[home] * self._broadcastable(table.transpose(order)[..., None], nodes, home)
            self._tables[home] = product / (np.abs(product).max() or 1.0)
        self._scales: list[float] = []
        self._up: list[Potential] = []

    @property
    def log_scale(self) -> float:
        """The logarithm of what the last results were divided by, to keep them near 1."""
        return sum(map(math.log, self._scales))

    def collect(self, priors: Priors, rescale: bool = True) -> Potential:
        """Pass messages to the root, and return the scaled weight of the evidence under each state of the total's node.

        Without `rescale` the scales of the last call are kept, so that the two results can be added.
        """
        self._up = []
        if rescale:
            self._scales = []
        for index, clique in enumerate(self.tree.cliques):
            product = reduce(np.multiply, self._from_children(index), self._local(index, priors))
            message = product.sum(axis=tuple(range(len(clique.own))))
            if rescale:
                self._scales.append(float(np.abs(message).max()) or 1.0)
            self._up.append(message / self._scales[index])
        return self._up[-1] if self._up else np.ones(1)

    def distribute(self, priors: Priors, weights: Potential) -> list[Reals]:
        """After `collect`: each clique's joint table, summed over the total's states with these weights."""
        down = {len(self.tree.cliques) - 1: weights}
        joint = []
        for index in reversed(range(len(self.tree.cliques))):
            product = self._local(index, priors) * (down.pop(index) / self._scales[index])
            incoming = self._from_children(index)
            for child in self._children[index]:
                message = incoming.pop(0)
                others = reduce(np.multiply, incoming, product)
                down[child] = self.summed_to(others, index, self.tree.cliques[child].shared)
                product = product * message
            joint.append(product.real.sum(axis=-1))
        return joint[::-1]

    def summed_to(self, table: Potential, index: int, nodes: Sequence[int]) -> Potential:
        """A clique's table summed over its other nodes; the axes that stay keep the clique's order."""
        # One axis at a time, outermost first: numpy is slow to sum over many short axes at once.
        kept = 0
        for node in self.tree.cliques[index].nodes:
            if node in nodes:
                kept += 1
            else:
                table = table.sum(axis=kept)
        return table

    def _local(self, index: int, priors: Priors) -> Potential:
        """This clique's table, times the priors of the squares that no clique nearer the root has."""
        own = (self._broadcastable(priors[node], (node,), index) for node in self.tree.cliques[index].own if node >= 0)
        local: Potential = self._tables[index] * reduce(np.multiply, own, np.ones(1))
        return local

    def _from_children(self, index: int) -> list[Potential]:
        """The messages that this clique's children sent in `collect`, shaped to multiply with its table."""
        return [
            self._broadcastable(self._up[child], self.tree.cliques[child].shared, index)
            for child in self._children[index]
        ]

    def _broadcastable(self, table: Potential, nodes: Sequence[int], index: int) -> Potential:
        """A table over these nodes, in elimination order, reshaped to multiply with one clique's table."""
        shape = [self.tree.states[node] if node in nodes else 1 for node in self.tree.cliques[index].nodes]
        return table.reshape([*shape, table.shape[-1]])
