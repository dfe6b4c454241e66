"""Counting a board that is small but too wide for `Diagram`, with the sweeping kernel.

It takes any facts, and carries the connections of the frontier where a rule needs them. Counts are floats. They are
only added and multiplied, so a count of zero is exact, and certainty never rests on rounding.
"""

import math
import random
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted, mines_among
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, split
from cogsweeper.kernels.arrays import reals
from cogsweeper.kernels.sweeping.layer import Layer
from cogsweeper.kernels.sweeping.sweep import Sweep
from cogsweeper.progress import progress
from cogsweeper.solver.counting.exact import Chances, short_of_certain
from cogsweeper.solver.counting.machines import Group
from cogsweeper.solver.counting.ordering import ordered_groups, untied_groups
from cogsweeper.solver.counting.readers import Reader, readers_for

_WITNESSES = 16  # One for each chain of an estimate.
_CELLS_A_UNIT_OF_WORK = 40
_MOST_EDGES = 1_000_000  # From one layer. It bounds the memory of the hash tables.
_CELLS_KEPT_WHOLE = 2_000_000  # Above this, most layers' counts are dropped and worked out a second time.
_LARGEST_EXACT_FLOAT = 2**53
_SMALLEST_WEIGHT = 1e-250  # Below this, some layouts that matter may have been rounded to nothing.
# A sweep gives up once its present width, kept up to the end, would cost this multiple of the budget that is left.
_OPTIMISM = 2


@dataclass
class WideCount:
    """What the count found. If no layout fits, it has no witnesses."""

    witnesses: list[frozenset[int]] = field(default_factory=list)
    """Layouts drawn at random from those that fit, each as all its mines."""
    certain: dict[int, bool] = field(default_factory=dict)
    chances: Chances | None = None
    """None with neither a total nor a density."""


def count_wide(problem: Problem, work: int, witnesses: int = _WITNESSES) -> WideCount:
    """Count a propagated problem's layouts, and draw some. Raises OverBudgetError past about `work` states."""
    if len(problem.unknown) > limits.WIDE_COUNT_SQUARES:
        raise OverBudgetError("there are too many squares for the counts to fit in a float")
    order = _reading_order(problem)
    groups = list(order)
    budget = limits.Budget(work)
    with progress("Counting layouts"):
        layers = swept_layers(problem, order, budget)
        if not layers[0].cells:
            return WideCount()
        budget.spend(sum(layer.cells for layer in layers) // _CELLS_A_UNIT_OF_WORK)
        counted = _Weighing(groups, layers, mine_odds=1.0, draws=witnesses)
        if counted.whole == 0:
            return WideCount()
        drawn = [problem.known_mines.union(mines) for mines in counted.drawn]
        return WideCount(drawn, counted.certain(), _chances(problem, groups, layers, counted))


def _chances(problem: Problem, groups: list[Group], layers: list[Layer], counted: "_Weighing") -> Chances | None:
    """The odds by the total, or else by the density."""
    certain = {square: float(mine) for square, mine in counted.certain().items()}
    if problem.total is not None:
        layouts = round(counted.whole) if counted.whole < _LARGEST_EXACT_FLOAT else None
        return Chances(counted.chances() | certain, None, layouts, round(math.log10(counted.whole), 6))
    density = problem.position.density
    if density is None:
        return None
    density = short_of_certain(density)
    weighed = _Weighing(groups, layers, mine_odds=density / (1 - density))
    if weighed.whole < _SMALLEST_WEIGHT:
        raise OverBudgetError("the weights are too small for a float")
    return Chances(weighed.chances() | certain)


def _reading_order(problem: Problem) -> dict[Group, list[Fact]]:
    """Each unknown square or option in a group, with the group's facts: the parts in turn, and then what is in none."""
    order: dict[Group, list[Fact]] = {}
    for part in split(problem.facts, problem.known):
        order |= ordered_groups(part, problem.position.geometry)
    return order | untied_groups(problem, chain.from_iterable(order))


def swept_layers(problem: Problem, order: dict[Group, list[Fact]], budget: limits.Budget) -> list[Layer]:
    """A layer before each group and one after the last, narrowed to the layouts that may meet the total."""
    readers_of: dict[Group, list[Reader]] = {group: [] for group in order}
    for reader in readers_for(order, problem.known):
        for group in reader.groups:
            readers_of[group].append(reader)
    total = problem.mines_left or 0
    has_total = problem.total is not None
    room_left = mines_among(problem.unknown) if has_total else 0
    sweep = Sweep()
    layers = [sweep.layer]
    for depth, (group, readers) in enumerate(readers_of.items()):
        options = len(group) + 1
        budget.spend(sweep.layer.states * options // 2)
        forecast = sweep.layer.states * (len(order) - depth)
        if forecast > _OPTIMISM * budget.left or sweep.layer.states * options > _MOST_EDGES:
            raise OverBudgetError("the sweep is too wide")
        for reader in readers:
            moves = reader.read(sweep.states_in(reader.slot, reader.states), options, budget)
            reader.slot = sweep.move(reader.slot, *moves)
        step = int(has_total and is_counted(group[0]))
        room_left -= step * len(group)
        layers.append(sweep.advance(options, step, max(total - room_left, 0), total))
        if not sweep.layer.states:
            return [Layer(0)]
    layers[-1].end_with(total)
    for depth in reversed(range(len(order))):
        layers[depth].narrow(layers[depth + 1])
    return layers


class _Weighing:
    """One pass backward and one forward through the layers, in which each mine multiplies a weight by `mine_odds`."""

    def __init__(self, groups: list[Group], layers: list[Layer], mine_odds: float, draws: int = 0) -> None:
        self._groups, self._layers = groups, layers
        try:
            self._ways = [_ways_to_fill(group, mine_odds) for group in groups]
        except OverflowError:
            raise OverBudgetError("the weights are too large for a float") from None
        self._by_mines: list[array[float]] = []
        """For each group, the weight of the layouts that put each number of mines in it."""
        self.drawn: list[list[int]] = []
        self.whole = 1.0
        """The weight of all the layouts."""
        self._go_forward(draws)
        if not math.isfinite(self.whole):
            raise OverBudgetError("the weights are too large for a float")

    def certain(self) -> dict[int, bool]:
        """The squares that are the same in every layout. `mine_odds` must be 1, so that no weight is lost."""
        found: dict[int, bool] = {}
        for group, weights in zip(self._groups, self._by_mines, strict=True):
            amounts = {mines for mines, weight in enumerate(weights) if weight}
            if amounts in ({0}, {len(group)}):
                found |= dict.fromkeys(group, amounts != {0})
        return found

    def chances(self) -> dict[int, float]:
        """Each square's share of the weight with a mine on it, kept short of 0 and 1."""
        found: dict[int, float] = {}
        for group, weights in zip(self._groups, self._by_mines, strict=True):
            mean = sum(mines * (weight / self.whole) for mines, weight in enumerate(weights))
            found |= dict.fromkeys(group, short_of_certain(mean / len(group)))
        return found

    def _go_forward(self, draws: int) -> None:
        """Weigh each group's numbers of mines, and draw so many layouts on the way."""
        walks = [_Walk(random.Random(seed)) for seed in range(draws)]
        beginnings = array("d", [1.0])
        for depth, later in enumerate(self._endings_in_order()):
            layer, after, ways = self._layers[depth], self._layers[depth + 1], self._ways[depth]
            onward = reals(after.cells)
            self._by_mines.append(layer.count_beginnings(after, beginnings, later, ways, onward))
            beginnings = onward
            self.whole = sum(self._by_mines[0])
            if not _SMALLEST_WEIGHT < self.whole < math.inf:
                return
            for walk in walks:
                walk.fill(self._groups[depth], layer, after, later, ways)
        self.drawn = [walk.mines for walk in walks]

    def _endings_in_order(self) -> Iterator["array[float]"]:
        """For each layer but the first, the ways to finish a layout from it.

        They are found from the last layer backward. To save memory only checkpoints are kept, and the stretch before
        each is worked out again when its turn comes.
        """
        last = len(self._layers) - 1
        cells = [layer.cells for layer in self._layers]
        stride = 1 if sum(cells) <= _CELLS_KEPT_WHOLE else math.isqrt(len(cells))
        if sum(cells) // stride + stride * max(cells) > limits.WIDE_COUNT_CELLS:
            raise OverBudgetError("the counts are too large to hold")
        checkpoints = []
        endings = array("d", [1.0])
        for depth in range(last, 0, -1):
            if (last - depth) % stride == 0:
                checkpoints.append((depth, endings))
            endings = self._endings_before(depth, endings)
        while checkpoints:
            end, endings = checkpoints.pop()
            stretch = [endings]
            for depth in range(end, max(end - stride + 1, 1), -1):
                stretch.append(self._endings_before(depth, stretch[-1]))
            while stretch:
                yield stretch.pop()

    def _endings_before(self, depth: int, later: "array[float]") -> "array[float]":
        """The ways to finish from the layer before this one, given those from this one."""
        layer = self._layers[depth - 1]
        endings = reals(layer.cells)
        layer.count_endings(self._layers[depth], later, self._ways[depth - 1], endings)
        return endings


def _ways_to_fill(group: Group, mine_odds: float) -> "array[float]":
    """For each number of mines, the weight of all the ways to put so many in the group."""
    odds = mine_odds if is_counted(group[0]) else 1.0
    return array("d", [math.comb(len(group), mines) * odds**mines for mines in range(len(group) + 1)])


class _Walk:
    """A random layout in the making, which follows the edges from layer to layer."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._state = 0
        self._used = 0
        self.mines: list[int] = []

    def fill(self, group: Group, layer: Layer, after: Layer, later: "array[float]", ways: "array[float]") -> None:
        """Choose the group's mines, in proportion to the layouts that they leave."""
        weights = []
        for amount, weight in enumerate(ways):
            endings = after.count_at(later, layer.target(self._state, amount), self._used + amount * layer.step)
            weights.append(weight * endings)
        amounts = [amount for amount, weight in enumerate(weights) if weight]
        (amount,) = self._rng.choices(amounts, [weights[amount] for amount in amounts])
        self.mines += self._rng.sample(group, amount)
        self._state = layer.target(self._state, amount)
        self._used += amount * layer.step
