"""A block Gibbs chain: take a block out of a layout, count the ways to fill it, and put one back at random.

What is tallied is the exact chance of a mine given the rest of the layout, which varies far less than the mine
itself. Rules about the whole layout are met by drawing several fillings and keeping those that obey.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals
from cogsweeper.kernels.sampling.states import SAFE, TAKEN_OUT

if TYPE_CHECKING:
    from cogsweeper.kernels.sampling.blocks import Blocks, Xorshift
    from cogsweeper.kernels.sampling.fillings import Fillings
    from cogsweeper.kernels.sampling.local_facts import CaseLists
    from cogsweeper.kernels.sampling.whole_board_rules import WholeBoardRule

# The numbers below affect how fast the chain mixes, and not what it converges to.
# Each square has a usual size for the blocks round it, and each move takes a random multiple of that.
FIRST_BLOCK_SIZE = 14.0
SMALLEST_USUAL_BLOCK = 6.0
LARGEST_USUAL_BLOCK = 160.0
LARGEST_BLOCK = 200.0  # Keeps the weight of a block within floating point.
LEAST_SIZE_FACTOR = 0.6
SIZE_FACTOR_RANGE = 0.7
# Some layouts are joined only by large changes. These seldom obey a whole-board rule, so they get more tries.
LARGE_MOVE_ONE_IN = 16
LARGE_MOVE_SIZE_FACTOR = 1.7
LARGE_MOVE_TRIES_FACTOR = 16
FEWEST_TRIES = 4
# How the usual size adapts during burn-in.
SHRINK_FAST = 0.7
SHRINK = 0.9
GROW = 1.1
GROW_FAST = 1.25
ADAPTATION_RATE = 0.6
FEW_OBEY = 0.1  # Shares of the proposals that obey the whole-board rules.
MANY_OBEY = 0.5
WORK_A_MOVE = 40
WORK_A_SQUARE = 10


class Gibbs:
    """The chain's present layout of `size` squares, and its tallies since they were last handed over."""

    def __init__(
        self,
        fillings: Fillings,
        lists: CaseLists,
        blocks: Blocks,
        board_rules: list[WholeBoardRule],
        rng: Xorshift,
        size: int,
        target_states: int,
    ) -> None:
        """Blocks are sized to have about `target_states` states."""
        self._fillings = fillings
        self._lists = lists
        self._blocks = blocks
        self._board_rules = board_rules
        self._rng = rng
        self._mine, self._size, self._target_states = self._lists.mine, size, target_states
        self._kept, self._changed = ints(size), ints(size)
        self._block_size_at = array("d", [FIRST_BLOCK_SIZE]) * size
        self._with_mine, self._observed, self._visits = reals(size), reals(size), reals(size + 1)
        self._total_weights = array("d", [1.0]) * (size + 1)
        self.mines = self._work = self._kept_mines = 0
        self._share_obeying, self._tries_factor = 1.0, 1
        for square in range(size):
            self._fillings.put(square, SAFE)

    def load(self, layout: list[int]) -> None:
        """Put the chain at this layout, which has 1 for each mine and 0 for each safe square."""
        for square in range(self._size):
            self._fillings.take(square)
            self._fillings.put(square, layout[square])
        self.mines = sum(layout)

    def set_total_weights(self, weights: array[float]) -> None:
        """Weight layouts further by their number of mines. Moves obey this by Metropolis's rule; tallies ignore it."""
        self._total_weights = weights

    def layout(self) -> list[int]:
        """The present layout, with 1 for each mine and 0 for each safe square."""
        return [self._mine[square] for square in range(self._size)]

    def tallies(self) -> tuple[array[float], array[float], array[float]]:
        """Hand over and reset: each square's weight with a mine, its weight in all, and the visits to each total."""
        found = array("d", self._with_mine), array("d", self._observed), array("d", self._visits)
        self._with_mine, self._observed, self._visits = reals(self._size), reals(self._size), reals(self._size + 1)
        return found

    def run(self, work: int, centres: array[int], adapt: bool) -> int:
        """Refill blocks round squares drawn from `centres` until `work` is spent, and return how many moves that made.

        With `adapt` the sizes of blocks are tuned, which biases the chain and so is for burn-in only.
        """
        until, moves = self._spent() + work, 0
        while self._spent() < until:
            self.move(centres[self._rng.below(len(centres))], adapt)
            moves += 1
        return moves

    def _spent(self) -> int:
        """All the work that the chain and its parts have done so far."""
        work = self._work + self._fillings.work + self._lists.work + self._blocks.work
        for rule in self._board_rules:
            work += rule.work
        return work

    def move(self, centre: int, adapt: bool) -> None:
        """Make one Gibbs move: refill a block of random size round this square, and tally it.

        A block with too many states is shrunk until it fits. With `adapt`, the usual size of blocks here is tuned.
        """
        usual = self._block_size_at[centre]
        wanted = usual * (LEAST_SIZE_FACTOR + SIZE_FACTOR_RANGE * self._rng.real())
        self._tries_factor = 1
        if not adapt and self._rng.below(LARGE_MOVE_ONE_IN) == 0:
            wanted *= LARGE_MOVE_SIZE_FACTOR
            self._tries_factor = LARGE_MOVE_TRIES_FACTOR
        self._blocks.grow(centre, self._capped_size(wanted))
        size = self._blocks.size
        self._work += WORK_A_MOVE + WORK_A_SQUARE * size
        fitted = self._refill(size, True)
        if adapt:
            self._resize(size, usual, fitted)
        # Whether a block fits depends only on the squares outside it, so falling back does not bias the chain.
        while not fitted and size > 1:
            size = size * 2 // 3
            fitted = self._refill(size, False)
        self._visits[self.mines] += 1

    def _capped_size(self, wanted: float) -> int:
        """The next whole number of squares above `wanted`, but at most LARGEST_BLOCK."""
        return int(min(wanted + 1.0, LARGEST_BLOCK))

    def _resize(self, size: int, usual: float, fitted: bool) -> None:
        """Adapt the usual block size round the middle of the last block, which had `size` squares.

        It shrinks if that block had too many states or its proposals seldom obeyed the rules, and grows otherwise.
        """
        if not fitted:
            wanted = SHRINK_FAST * min(size, usual)
        elif self._fillings.states > self._target_states or self._share_obeying < FEW_OBEY:
            wanted = SHRINK * usual
        elif 4 * self._fillings.states < self._target_states and self._share_obeying > MANY_OBEY:
            wanted = GROW_FAST * usual
        else:
            wanted = GROW * usual
        wanted = max(min(wanted, 2.0 * size, LARGEST_USUAL_BLOCK), SMALLEST_USUAL_BLOCK)
        for i in range((size + 1) // 2):
            square = self._blocks.near[i]
            self._block_size_at[square] += ADAPTATION_RATE * (wanted - self._block_size_at[square])

    def _refill(self, size: int, tallied: bool) -> bool:
        """Draw the first `size` squares of the block afresh, given the rest, and add to the tallies if `tallied`.

        False if the block has too many states, in which case the layout stays as it was.
        """
        self._blocks.arrange(size)
        before = self._kept_mines = self.mines
        for i in range(size):
            square = self._blocks.near[i]
            self._kept[square] = self._mine[square]
            self._fillings.shares[square] = self._mine[square] * self._importance(before)
            self.mines -= self._mine[square]
            self._fillings.take(square)
        outside, importance = self.mines, self._importance(before)
        fitted = self._fillings.build(self._blocks.order, size, outside)
        if fitted and self._board_rules:
            importance = self._draw_under_rules(size, outside, importance)
        elif fitted:
            importance = self._fillings.average()
            self._propose(size, outside + self._fillings.draw())
        for i in range(size):
            square = self._blocks.near[i]
            self._fillings.put(square, self._kept[square])
            self.mines += self._kept[square]
            if tallied:
                # The middle of a block depends least on the rest, so what is seen there is given most weight.
                weight = (size - i) * (size - i) / (1.0 * size * size)
                self._with_mine[square] += weight * self._fillings.shares[square]
                self._observed[square] += weight * importance
        return fitted

    def _importance(self, mines: int) -> float:
        """The importance weight of a layout with so many mines: its target weight over its relaxed weight."""
        relaxed = self._fillings.relaxed[mines]
        return self._fillings.target[mines] / relaxed if relaxed else 0.0

    def _propose(self, size: int, mines: int) -> None:
        """Accept or reject the filling just drawn, by Metropolis's rule on the layout's number of `mines`."""
        if self._rng.real() * self._total_weights[self._kept_mines] < self._total_weights[mines]:
            self._kept_mines = mines
            for i in range(size):
                self._kept[self._blocks.near[i]] = self._mine[self._blocks.near[i]]

    def _draw_under_rules(self, size: int, outside: int, importance: float) -> float:
        """Draw several fillings of the block, and propose each one that obeys the whole-board rules.

        Returns the mean importance weight of those and of the filling that was there, whose own is `importance`. Each
        square's part of that mean is left in `shares`.
        """
        usual = FEWEST_TRIES + 2 * self._fillings.states // size
        tries = obeyed = 0
        while tries < (usual if obeyed > 1 else usual * self._tries_factor):
            tries += 1
            mines = outside + self._fillings.draw()
            if self._obeys(size):
                obeyed += 1
                self._propose(size, mines)
                gain = self._importance(mines)
                importance += gain
                for i in range(size):
                    self._fillings.shares[self._blocks.near[i]] += gain * self._mine[self._blocks.near[i]]
        for i in range(size):
            self._fillings.shares[self._blocks.near[i]] /= obeyed + 1
            self._mine[self._blocks.near[i]] = TAKEN_OUT
        self._share_obeying = obeyed / (1.0 * tries)
        return importance / (obeyed + 1)

    def _obeys(self, size: int) -> bool:
        """Whether the filling just drawn for the block obeys every whole-board rule."""
        count = 0
        for i in range(size):
            square = self._blocks.near[i]
            if self._mine[square] != self._kept[square]:
                self._changed[count] = square
                count += 1
        if count:
            for rule in self._board_rules:
                if not rule.holds(self._changed, count):
                    return False
        return True
