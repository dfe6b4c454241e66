"""What a position is worth: formulas over its traits, either added up or fed to a small network."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import exp, log

from cogsweeper.kernels.arrays import reals

OPERATIONS = ("*", "+", "/", "-", "log", "min", "max", "<", "==", "if")
LARGEST_SUM = 600.0  # Its exponential is still a float.
LARGEST_VALUE = 1e100  # A formula that gives more counts as 0.
LEAST_LOG_ARGUMENT = 1e-12
LEAST_LOGIT = -30.0
# Places among the traits.
SURVIVAL = 0
DOUBTFUL = 2
# Places in OPERATIONS. The one that is left is "if".
OP_MULTIPLY = 0
OP_ADD = 1
OP_DIVIDE = 2
OP_SUBTRACT = 3
OP_LOG = 4
OP_MIN = 5
OP_MAX = 6
OP_LESS = 7
OP_EQUAL = 8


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
        """The worth of a position with these traits.

        A network's answer is multiplied by the chance of having survived so far. It is not asked about a game that is
        won.
        """
        self._calculate(traits)
        if len(self.widths) > 1:
            return traits[SURVIVAL] * (self._ask_network() if traits[DOUBTFUL] > 0.0 else 1.0)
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
        """Run the formulas' steps on these traits, and put each formula's value at the start of `units`."""
        for i in range(len(traits)):
            self.cells[i] = traits[i]
        for step in range(len(self.steps) // 4):
            left = self.cells[self.steps[4 * step + 1]]
            right = self.cells[self.steps[4 * step + 2]]
            self.cells[self.steps[4 * step + 3]] = self._apply(self.steps[4 * step], left, right)
        for i in range(self.widths[0]):
            value = self.cells[self.results[i]]
            self.units[i] = value if abs(value) < LARGEST_VALUE else 0.0

    def _apply(self, operation: int, left: float, right: float) -> float:
        """The result of one of OPERATIONS, given by its index. Dividing by zero gives 0, and so does a false "if"."""
        if operation == OP_MULTIPLY:
            return left * right
        if operation == OP_ADD:
            return left + right
        if operation == OP_DIVIDE:
            return left / right if right != 0.0 else 0.0
        if operation == OP_SUBTRACT:
            return left - right
        if operation == OP_LOG:
            return log(max(left, LEAST_LOG_ARGUMENT))
        if operation == OP_MIN:
            return min(left, right)
        if operation == OP_MAX:
            return max(left, right)
        if operation == OP_LESS:
            return 1.0 if left < right else 0.0
        if operation == OP_EQUAL:
            return 1.0 if left == right else 0.0
        return right if left != 0.0 else 0.0

    def _ask_network(self) -> float:
        """Feed the formulas' values forward through the network, and return the sigmoid of its one output."""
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
        return 1.0 / (1.0 + exp(-max(self.units[source], LEAST_LOGIT)))

    def _add_row(self, target: int, row: int, width: int, signal: float) -> None:
        """Add `signal` times the `width` weights that start at `row` to the units that start at `target`."""
        for j in range(width):
            self.units[target + j] += signal * self.weights[row + j]
