"""A chain of layouts for the squares that cannot be counted, tied to the rest of the board by the total.

Moves that keep the total exactly would be rare where every square is under a rule, so the chain may stray a few
mines from it. Only the moments when it is right count. On a large board a few mines more or less hardly change any
one square, so a `loose` chain counts every moment, and spares its blocks from keeping count; `bias` allows for that.
"""

import math
import random
from array import array
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cogsweeper import limits
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling import gibbs
from cogsweeper.kernels.sampling.blocks import Dice
from cogsweeper.kernels.sampling.fillings import Fillings
from cogsweeper.kernels.sampling.whole_board_rules import Tiling
from cogsweeper.solver.counting.diagram import Diagram
from cogsweeper.solver.sampling.counted_squares import CountedSquares, Reals, Spread
from cogsweeper.solver.sampling.kernel_facts import KernelFacts

_STRAY, _LOOSE_STRAY = 1.5, 5.0
_LOOSE_BIAS = 0.15
_ROOM = 16  # times the states aimed at
_FAINT = 1e-60
_ODDS_RANGE = math.log(1e-3), math.log(20)  # keeps the weight of a whole block within floating point
_TUNING_ROUNDS = 12
_STEERING_ROUNDS = 400
_PULL = 4.0


class Tallies(NamedTuple):
    with_mine: Reals
    looks: Reals
    """For each square, the weight of all that was seen of it."""
    by_mines: Reals
    """The weight seen with each number of mines on the sampled squares."""


def merged(parts: Iterable[Part]) -> Part:
    listed = list(parts)
    facts = {fact: scope for part in listed for fact, scope in part.facts.items()}
    return Part(sorted(square for part in listed for square in part.squares), facts)


def counted_squares(problem: Problem, part: Part, diagrams: list[Diagram], mines: float) -> CountedSquares:
    """The rest of the problem, for a sampled part that holds about this many mines."""
    tied = {*part.squares, *(square for diagram in diagrams for group in diagram.groups for square in group)}
    counted = CountedSquares(diagrams, [square for square in problem.unknown if square not in tied])
    if problem.mines_left is None:
        density = problem.position.density or 0.5
        counted.weigh(math.log(density / (1 - density)))
    else:
        counted.centre_on(problem.mines_left - mines)
    return counted


class Sampler:
    def __init__(
        self,
        problem: Problem,
        part: Part,
        counted: CountedSquares,
        rng: random.Random,
        aim: int,
        floors: Mapping[Fact, float],
        loose: bool = False,
    ) -> None:
        """Blocks have about `aim` states. `counted` must have been weighed. `floors` are as for KernelFacts."""
        self.squares, self.counted, self.left = part.squares, counted, problem.mines_left
        self.known_mines = frozenset(square for square, mine in problem.known.items() if mine)
        tables, dice, size = KernelFacts(part, problem.known, floors), Dice(rng.getrandbits(128)), len(part.squares)
        lists, self._board_rules = tables.case_lists(), tables.whole_board_rules()
        room = min(_ROOM << aim.bit_length(), limits.SAMPLE_STATES)
        self._fillings = Fillings(tables.sums(), lists, dice, size, room)
        self._blocks = tables.blocks(dice)
        self._chain = gibbs.Gibbs(self._fillings, lists, self._blocks, self._board_rules, dice, size, aim)
        self.seeds = array("i", range(size))
        pieces = [len(piece) for fact in part.facts if isinstance(fact, Tile) for piece in fact.pieces[:1]]
        self._loose, self._stray = loose, max([_LOOSE_STRAY if loose else _STRAY, *pieces])
        self._visits = np.zeros(size + 1)
        self._log_odds = counted.log_odds
        self._roaming = self._worth = np.ones(size + 1)

    @property
    def is_faithful(self) -> bool:
        """False if some layout was passed over because it was too hard to test."""
        return not any(rule.given_up for rule in self._board_rules if isinstance(rule, Tiling))

    @property
    def worth(self) -> float:
        """How much the present layout counts, from 0 to 1."""
        return float(self._worth[self._chain.mines])

    def layout(self) -> list[int]:
        return [square for square, mine in zip(self.squares, self._chain.layout(), strict=True) if mine]

    def load(self, mines: Collection[int]) -> None:
        self._chain.load([int(square in mines) for square in self.squares])

    def hold(self, square: int | None) -> None:
        """From now on this square stays as it is. It must not be the only one."""
        self._blocks.held = len(self.squares) if square is None else self.squares.index(square)
        self.seeds = array("i", (seed for seed in range(len(self.squares)) if seed != self._blocks.held))

    def lure(self, log_odds: Mapping[int, float]) -> None:
        """Favour a mine on each square by this much. The chain is then good for finding layouts, and not for odds."""
        self._fillings.lures = array("d", (math.exp(log_odds.get(square, 0.0)) for square in self.squares))

    def steer(self, work: int, rounds: int = _STEERING_ROUNDS) -> bool:
        """Push a layout that ignores the total towards it, and say whether it got there."""
        for _ in range(rounds):
            if not self._gap():
                return True
            self.pull()
            self._chain.run(work // rounds + 1, self.seeds, True)
        return not self._gap()

    def pull(self, strength: float = _PULL) -> None:
        """Weigh layouts only by how near they are to the total, or to a stage on the way there."""
        goal = self._chain.mines + min(max(self._gap(), -20), 20)
        pull = array("d", np.exp(-strength * np.minimum(np.abs(np.arange(len(self.squares) + 1) - goal), 100)))
        self._fillings.weigh(1.0, pull, pull)

    def _gap(self) -> int:
        assert self.left is not None
        rest = self.left - self._chain.mines
        return max(rest - self.counted.most, 0) or min(rest - self.counted.fewest, 0)

    def warm_up(self, work: int) -> None:
        """Size the blocks, and find the odds of a mine at which the chain hovers round the right total."""
        if self.counted.fewest == self.counted.most and self.left is not None:
            self._log_odds = math.log((self._chain.mines + 1) / (len(self.squares) - self._chain.mines + 1))
        self._weigh()
        for _ in range(_TUNING_ROUNDS):
            self._chain.tallies()
            self._chain.run(work // _TUNING_ROUNDS + 1, self.seeds, True)
            self.tallies()
            self.tune(0.8)

    def tune(self, gain: float) -> None:
        """Shift the odds of a mine by how far the last tallies were from the right total."""
        if self.left is not None:
            centre, variance = _moments(self._roaming)
            step = (centre - _moments(self._visits)[0]) / max(variance, 1.0)
            self._log_odds += float(np.clip(gain * step, -0.5, 0.5))
            self._weigh()

    def bias(self) -> float:
        """What looseness may add to an error: it falls as the total's own variance grows."""
        variance = _moments(self._visits)[1]
        is_biased = self._loose and self.left is not None and variance > 1e-9
        return _LOOSE_BIAS / (variance + _moments(self.counted.spread.chances)[1]) if is_biased else 0.0

    def focus(self, need: Reals) -> None:
        """From now on, spend about half of the moves on squares in proportion to their `need`."""
        turns = 2 + np.rint(np.minimum(3 * need / (need.mean() or 1.0), 40)).astype(int)
        self.seeds = array("i", np.repeat(np.arange(len(need)), turns).tolist())

    def run(self, work: int, adapt: bool = False) -> int:
        return self._chain.run(work, self.seeds, adapt)

    def move(self, rng: random.Random) -> None:
        self._chain.move(rng.choice(self.seeds), False)

    def tallies(self) -> Tallies:
        """All that was seen since the last call."""
        with_mine, looks, self._visits = map(np.array, self._chain.tallies())
        return Tallies(with_mine, looks, self._visits * self._worth)

    def counted_spread(self, by_mines: Reals) -> Spread | None:
        """The mines that are left for the counted squares."""
        return None if self.left is None else Spread(self.left - len(self.squares), by_mines[::-1] / by_mines.sum())

    def _weigh(self) -> None:
        true = np.ones(len(self.squares) + 1)
        if self.left is not None:
            self._log_odds = float(np.clip(self._log_odds, *_ODDS_RANGE))
            true, self._roaming = self._by_total(self.left - np.arange(len(true)))
            self._worth = np.divide(true, self._roaming, where=self._roaming > 0, out=0 * true)
        roaming = array("d", self._roaming)
        if self._loose:
            level = array("d", [1.0]) * len(true)
            self._chain.tether(roaming)
            self._fillings.weigh(math.exp(self._log_odds), level, level)
        else:
            self._fillings.weigh(math.exp(self._log_odds), roaming, array("d", true))

    def _by_total(self, rest: "np.typing.NDArray[np.int64]") -> tuple[Reals, Reals]:
        """The true and the roaming weight of each number of mines, which leaves `rest` for the counted squares."""
        with np.errstate(divide="ignore"):
            logs = np.log(self.counted.spread.over(rest)) + (self._log_odds - self.counted.log_odds) * rest
        true = np.exp(logs - logs.max())
        reach = math.ceil(3 * self._stray)
        blur = np.exp(-0.5 * (np.arange(-reach, reach + 1) / self._stray) ** 2)
        roaming = np.convolve(true, blur)[reach:-reach]
        within = (rest >= self.counted.fewest - reach) & (rest <= self.counted.most + reach)
        roaming = np.where(within, np.maximum(roaming / roaming.max(), _FAINT), 0.0)
        return true / (true[within] / roaming[within]).max(), roaming


def _moments(weights: Reals) -> tuple[float, float]:
    """The mean and variance of an index that has these weights."""
    amounts = np.arange(len(weights))
    mean = float(np.average(amounts, weights=weights))
    return mean, float(np.average((amounts - mean) ** 2, weights=weights))
