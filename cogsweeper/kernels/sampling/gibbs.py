"""A block Gibbs chain: take a block out of a layout, count the ways to fill it, and put one back at random.

What is tallied is the exact chance of a mine given the rest of the layout, which varies far less than the mine
itself. Rules about the whole layout are met by drawing several fillings and keeping those that obey.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals

if TYPE_CHECKING:
    from cogsweeper.kernels.sampling.blocks import Blocks, Dice
    from cogsweeper.kernels.sampling.fillings import Fillings
    from cogsweeper.kernels.sampling.local_facts import CaseLists
    from cogsweeper.kernels.sampling.whole_board_rules import WholeBoardRule


class Gibbs:
    def __init__(
        self,
        fillings: Fillings,
        lists: CaseLists,
        blocks: Blocks,
        board_rules: list[WholeBoardRule],
        dice: Dice,
        size: int,
        aim: int,
    ) -> None:
        """Blocks are sized to have about `aim` states."""
        self._fillings, self._lists, self._blocks, self._board_rules, self._dice = (
            fillings,
            lists,
            blocks,
            board_rules,
            dice,
        )
        self._mine, self._size, self._aim = self._lists.mine, size, aim
        self._kept, self._changed = ints(size), ints(size)
        self._reach = array("d", [14.0]) * size
        self._with_mine, self._looks, self._visits = reals(size), reals(size), reals(size + 1)
        self._spring = array("d", [1.0]) * (size + 1)
        self.mines = self._work = self._kept_mines = 0
        self._obeyed, self._patience = 1.0, 1
        for square in range(size):
            self._fillings.put(square, 0)

    def load(self, layout: list[int]) -> None:
        for square in range(self._size):
            self._fillings.take(square)
            self._fillings.put(square, layout[square])
        self.mines = sum(layout)

    def tether(self, spring: array[float]) -> None:
        """A further weight by number of mines, which moves obey by Metropolis's rule and the tallies ignore."""
        self._spring = spring

    def layout(self) -> list[int]:
        return [self._mine[square] for square in range(self._size)]

    def tallies(self) -> tuple[array[float], array[float], array[float]]:
        """Hand over and reset: each square's weight with a mine, its weight in all, and the visits to each total."""
        found = array("d", self._with_mine), array("d", self._looks), array("d", self._visits)
        self._with_mine, self._looks, self._visits = reals(self._size), reals(self._size), reals(self._size + 1)
        return found

    def run(self, work: int, seeds: array[int], adapt: bool) -> int:
        """Refill blocks round random `seeds`, and say how many. Adapting their sizes is for warming up only."""
        until, moves = self._spent() + work, 0
        while self._spent() < until:
            self.move(seeds[self._dice.below(len(seeds))], adapt)
            moves += 1
        return moves

    def _spent(self) -> int:
        work = self._work + self._fillings.work + self._lists.work + self._blocks.work
        for rule in self._board_rules:
            work += rule.work
        return work

    def move(self, seed: int, adapt: bool) -> None:
        usual = self._reach[seed]
        wanted = usual * (0.6 + 0.7 * self._dice.real())
        self._patience = 1
        if not adapt and self._dice.below(16) == 0:
            wanted *= 1.7  # Some layouts are joined only by large changes, which seldom obey a whole rule.
            self._patience = 16
        self._blocks.grow(seed, self._whole_squares(wanted))
        size = self._blocks.size
        self._work += 40 + 10 * size
        fitted = self._refill(size, True)
        if adapt:
            self._resize(size, usual, fitted)
        # Whether a block fits depends only on the squares outside it, so falling back keeps the chain fair.
        while not fitted and size > 1:
            size = size * 2 // 3
            fitted = self._refill(size, False)
        self._visits[self.mines] += 1

    def _whole_squares(self, wanted: float) -> int:
        """Capped, so that the weight of a block stays within floating point."""
        return int(min(wanted + 1.0, 200.0))

    def _resize(self, size: int, usual: float, fitted: bool) -> None:
        if not fitted:
            wanted = 0.7 * min(size, usual)
        elif self._fillings.states > self._aim or self._obeyed < 0.1:
            wanted = 0.9 * usual
        else:
            wanted = usual * (1.25 if 4 * self._fillings.states < self._aim and self._obeyed > 0.5 else 1.1)
        wanted = max(min(wanted, 2.0 * size, 160.0), 6.0)
        for i in range((size + 1) // 2):
            square = self._blocks.near[i]
            self._reach[square] += 0.6 * (wanted - self._reach[square])

    def _refill(self, size: int, tallied: bool) -> bool:
        self._blocks.arrange(size)
        before = self._kept_mines = self.mines
        for i in range(size):
            square = self._blocks.near[i]
            self._kept[square] = self._mine[square]
            self._fillings.shares[square] = self._mine[square] * self._worth(before)
            self.mines -= self._mine[square]
            self._fillings.take(square)
        outside, worth = self.mines, self._worth(before)
        fitted = self._fillings.build(self._blocks.order, size, outside)
        if fitted and self._board_rules:
            worth = self._draw_obedient(size, outside, worth)
        elif fitted:
            worth = self._fillings.average()
            self._offer(size, outside + self._fillings.draw())
        for i in range(size):
            square = self._blocks.near[i]
            self._fillings.put(square, self._kept[square])
            self.mines += self._kept[square]
            if tallied:
                # The middle of a block depends least on the rest, so its word counts for most.
                trust = (size - i) * (size - i) / (1.0 * size * size)
                self._with_mine[square] += trust * self._fillings.shares[square]
                self._looks[square] += trust * worth
        return fitted

    def _worth(self, mines: int) -> float:
        roaming = self._fillings.roaming[mines]
        return self._fillings.true[mines] / roaming if roaming else 0.0

    def _offer(self, size: int, mines: int) -> None:
        """Keep the filling just drawn, unless the spring pulls it back."""
        if self._dice.real() * self._spring[self._kept_mines] < self._spring[mines]:
            self._kept_mines = mines
            for i in range(size):
                self._kept[self._blocks.near[i]] = self._mine[self._blocks.near[i]]

    def _draw_obedient(self, size: int, outside: int, worth: float) -> float:
        """Averages over the filling that was there and the draws that obey."""
        usual = 4 + 2 * self._fillings.states // size
        tries = obeyed = 0
        while tries < (usual if obeyed > 1 else usual * self._patience):
            tries += 1
            mines = outside + self._fillings.draw()
            if self._obeys(size):
                obeyed += 1
                self._offer(size, mines)
                gain = self._worth(mines)
                worth += gain
                for i in range(size):
                    self._fillings.shares[self._blocks.near[i]] += gain * self._mine[self._blocks.near[i]]
        for i in range(size):
            self._fillings.shares[self._blocks.near[i]] /= obeyed + 1
            self._mine[self._blocks.near[i]] = 2
        self._obeyed = obeyed / (1.0 * tries)
        return worth / (obeyed + 1)

    def _obeys(self, size: int) -> bool:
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
