"""A small fully connected network that turns a position's traits into a chance of winning."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import exp

from cogsweeper.kernels.arrays import reals


class NeuralNetwork:
    """Each layer is a list of rows: the biases, then the weights from each input. Hidden units are rectified.

    Inputs are first held within the ranges met in training, so a huge board reads as a large one.
    """

    def __init__(
        self, lowest: Sequence[float], highest: Sequence[float], layers: Sequence[Sequence[Sequence[float]]]
    ) -> None:
        self.lowest, self.highest = array("d", lowest), array("d", highest)
        self.widths = array("i", [len(lowest), *[len(layer[0]) for layer in layers]])
        self.weights = array("d", [weight for layer in layers for row in layer for weight in row])
        self.units = reals(sum(self.widths))

    def evaluate(self, inputs: array[float]) -> float:
        for i in range(self.widths[0]):
            self.units[i] = min(max(inputs[i], self.lowest[i]), self.highest[i])
        source = 0
        row = 0
        for layer in range(len(self.widths) - 1):
            target = source + self.widths[layer]
            width = self.widths[layer + 1]
            for j in range(width):
                self.units[target + j] = self.weights[row + j]
            row += width
            for i in range(source, target):
                signal = self.units[i]
                if signal > 0.0 or (layer == 0 and signal < 0.0):
                    self._add_row(target, row, width, signal)
                row += width
            source = target
        return 1.0 / (1.0 + exp(-max(self.units[source], -30.0)))

    def _add_row(self, target: int, row: int, width: int, signal: float) -> None:
        for j in range(width):
            self.units[target + j] += signal * self.weights[row + j]
