"""What a position is worth: formulas over its traits, either added up or fed to a small network."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import exp, log

from cogsweeper.kernels.arrays import reals

OPERATIONS = ("*", "+", "/", "-", "log", "min", "max", "<", "==", "if")
LARGEST_SUM = 600.0  # Its exponential is still a float.


class Valuation:
    """`cells` holds the traits, then constants and working. Each step is (operation, left, right, answer cell).

    With no `layers`, the formulas' `results` are added up as the logarithm of the worth. Otherwise they are the
    inputs of a network whose hidden units are rectified. A layer is a list of rows: the biases, then the weights
    from each input.
    """

    def __init__(
        self,
        cells: Sequence[float],
        steps: Sequence[int],
        results: Sequence[int],
        layers: Sequence[Sequence[Sequence[float]]],
    ) -> None:
        self.cells = array("d", cells)
        self.steps = array("i", steps)
        self.results = array("i", results)
        self.widths = array("i", [len(results), *[len(layer[0]) for layer in layers]])
        self.weights = array("d", [weight for layer in layers for row in layer for weight in row])
        self.units = reals(sum(self.widths))  # The formulas' values come first.

    def worth(self, traits: array[float]) -> float:
        """A network is told nothing of the first trait, `survival`, nor asked about a game that is won."""
        self._calculate(traits)
        if len(self.widths) > 1:
            return traits[0] * (self._ask_network() if traits[2] > 0.0 else 1.0)
        total = 0.0
        for i in range(self.widths[0]):
            total += self.units[i]
        return exp(min(max(total, -LARGEST_SUM), LARGEST_SUM))

    def add_partial_worths(self, traits: array[float], share: float, sums: array[float]) -> None:
        """Add to `sums[i]` this share of the worth by the formulas up to the i-th alone."""
        self._calculate(traits)
        total = 0.0
        for i in range(self.widths[0]):
            total += self.units[i]
            sums[i] += share * exp(min(max(total, -LARGEST_SUM), LARGEST_SUM))

    def _calculate(self, traits: array[float]) -> None:
        for i in range(len(traits)):
            self.cells[i] = traits[i]
        for step in range(len(self.steps) // 4):
            left = self.cells[self.steps[4 * step + 1]]
            right = self.cells[self.steps[4 * step + 2]]
            self.cells[self.steps[4 * step + 3]] = self._apply(self.steps[4 * step], left, right)
        for i in range(self.widths[0]):
            value = self.cells[self.results[i]]
            self.units[i] = value if abs(value) < 1e100 else 0.0

    def _apply(self, operation: int, left: float, right: float) -> float:
        """`operation` is an index into OPERATIONS."""
        if operation == 0:
            return left * right
        if operation == 1:
            return left + right
        if operation == 2:
            return left / right if right != 0.0 else 0.0
        if operation == 3:
            return left - right
        if operation == 4:
            return log(max(left, 1e-12))
        if operation == 5:
            return min(left, right)
        if operation == 6:
            return max(left, right)
        if operation == 7:
            return 1.0 if left < right else 0.0
        if operation == 8:
            return 1.0 if left == right else 0.0
        return right if left != 0.0 else 0.0

    def _ask_network(self) -> float:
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
