"""Sum up a counted position in a few numbers: how much is left, what is free, and what must be risked."""

from __future__ import annotations

from math import floor, log
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.counter import Counter

TRAIT_COUNT = 42


class Traits:
    """A *free* square is safe, not yet probed, and could show more than one number.

    Traits only rank guesses, so they may be rough: they treat neighbours as independent, and call a square
    dead when the mines expected around it come to a whole number.
    """

    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        self.field = counter.field
        self.graph = counter.field.graph
        self.frontier = counter.frontier
        size = self.field.size
        self.pool = ints(size)
        self.risk = reals(size)  # Zero unless the square is in doubt.
        self.mark = ints(size)
        self.least_risk = reals(size)  # By component, as is the next.
        self.reachable = ints(size)
        self.safest = reals(3)
        self.promising = reals(2)
        self.values = reals(TRAIT_COUNT)
        self.pool_size = self.written = 0
        self.doubtful = self.free = self.near = self.near_interior = 0
        self.near_mines = self.near_clear = self.near_spread = 0.0

    def gather(self) -> None:
        """Note the undecided squares, so that supposed positions need look at no others."""
        self.pool_size = 0
        for square in range(self.field.size):
            self.risk[square] = 0.0
            if self.field.undecided[square]:
                self.pool[self.pool_size] = square
                self.pool_size += 1

    def read(self) -> None:
        self.written = 0
        self._read_size()
        self._read_free_squares()
        self._read_guesses()
        self._read_components()
        self._read_pairs()

    def likely_move(self) -> int:
        """After `read`: the tightest free square, or else a promising guess; -1 if every square looks dead."""
        best = -1
        best_score = 0.0
        for i in range(self.pool_size):
            square = self.pool[i]
            risk = self.counter.risk(square)
            if self.field.uncovered[square] or risk == 1.0 or (self.free > 0 and risk > 0.0):
                continue
            if (1.0 - risk) * 1.2 <= best_score:
                continue
            self._look_around(square)
            score = (1.0 - risk) * (1.0 + 0.2 * self.near_clear)
            if score > best_score + 1e-9 and not self._looks_dead(square):
                best = square
                best_score = score
        return best

    def _put(self, value: float) -> None:
        self.values[self.written] = value
        self.written += 1

    def _read_size(self) -> None:
        self.doubtful = 0
        mines = 0.0
        for i in range(self.pool_size):
            risk = self.counter.risk(self.pool[i])
            self.risk[self.pool[i]] = risk if risk < 1.0 else 0.0
            if risk > 0.0 and risk < 1.0:
                self.doubtful += 1
                mines += risk
        for component in range(self.frontier.components):
            self.least_risk[component] = 1.0
            self.reachable[component] = 0
        density = self.counter.interior_risk
        interior = self.counter.interior if density > 0.0 and density < 1.0 else 0
        entropy = max(self.counter.log_layouts, 0.0)
        self._put(log(1.0 + entropy))
        self._put(1.0 / (1.0 + 0.2 * entropy))
        self._put(log(1.0 + self.doubtful))
        self._put(log(1.0 + mines))
        self._put(log(1.0 + interior))
        self._put(log(1.0 + self.doubtful - interior))
        self._put(mines / max(self.doubtful, 1))
        self._put(density if interior else 0.5)
        self._put((mines - interior * density) / max(self.doubtful - interior, 1))
        self._put(log(1.0 + self.counter.reach[self.frontier.components]))

    def _look_around(self, square: int) -> None:
        self.near = self.near_interior = 0
        self.near_mines = self.near_spread = 0.0
        self.near_clear = 1.0
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            risk = self.risk[self.graph.around[i]]
            if risk > 0.0:
                self.near += 1
                self.near_interior += 1 if self.frontier.group_of[self.graph.around[i]] < 0 else 0
                self.near_mines += risk
                self.near_clear *= 1.0 - risk
                self.near_spread += risk * (1.0 - risk)

    def _looks_dead(self, square: int) -> bool:
        mines = self.near_mines + self.risk[square] + 1e-9
        return self.near == 0 or (self.near_interior == 0 and mines - floor(mines) < 2e-9)

    def _read_free_squares(self) -> None:
        self.free = 0
        inland = 0
        tight = 0.0
        no_opening = 1.0
        best_opening = 0.0
        spread = 0.0
        leverage = 0.0
        for i in range(self.pool_size):
            square = self.pool[i]
            if self.risk[square] > 0.0 or self.field.uncovered[square] or self.counter.risk(square) > 0.0:
                continue
            self._look_around(square)
            if self._looks_dead(square):
                continue
            self.free += 1
            inland += self._claim_neighbours(square)
            tight += 1.0 / (self.near * self.near)
            no_opening *= 1.0 - self.near_clear
            best_opening = max(best_opening, self.near_clear)
            spread += self.near_spread
            leverage += 1.0 / (1.0 + self.near_interior * self.near_interior)
        for i in range(self.pool_size):
            self.mark[self.pool[i]] = 0
        self._put(min(self.free, 1))
        self._put(1.0 / (1.0 + self.free))
        self._put(log(1.0 + self.free))
        self._put(log(1.0 + inland))
        self._put(tight / (1.0 + tight))
        self._put(1.0 - no_opening)
        self._put(best_opening)
        self._put(log(1.0 + spread))
        self._put(leverage / (1.0 + leverage))

    def _claim_neighbours(self, square: int) -> int:
        """Note the components that a free square will shed light on, and count its new interior neighbours."""
        new = 0
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.risk[other] == 0.0:
                continue
            if self.frontier.group_of[other] >= 0:
                self.reachable[self.frontier.component_of[self.frontier.group_of[other]]] |= 2
            elif not self.mark[other]:
                self.mark[other] = 1
                new += 1
        return new

    def _read_guesses(self) -> None:
        self.safest[0] = self.safest[1] = self.safest[2] = 0.5
        self.promising[0] = self.promising[1] = 0.5
        dead = 0
        cramped = 0.0
        crowding = 0.0
        for group in range(self.frontier.groups):
            risk = self.counter.group_risk[group]
            if risk == 0.0 or risk == 1.0:
                continue
            component = self.frontier.component_of[group]
            living = False
            for i in range(self.frontier.first_square[group], self.frontier.first_square[group + 1]):
                self._look_around(self.frontier.squares[i])
                cramped += risk * (1.0 - risk) / (1.0 + self.near * self.near)
                crowding += risk * risk
                self.reachable[component] |= 1 if self.near_interior else 0
                if self._looks_dead(self.frontier.squares[i]):
                    dead += 1
                else:
                    living = True
                    self._rank_promise(risk, self.near_clear)
            self.least_risk[component] = min(self.least_risk[component], risk)
            if living:
                self._rank_risk(risk)
        self._put(self.safest[0])
        self._put(self.safest[1])
        self._put(log(1.0 + dead))
        self._put(log(1.0 + 4.0 * cramped))
        self._put(log(1.0 + crowding))
        self._read_interior()

    def _read_interior(self) -> None:
        risk = self.counter.interior_risk
        corners = 0
        edges = 0
        fewest = self.graph.widest
        for i in range(self.pool_size):
            near = self.field.undecided_near[self.pool[i]]
            if near <= 5 and self.risk[self.pool[i]] > 0.0 and self.frontier.group_of[self.pool[i]] < 0:
                edges += 1
                corners += 1 if near <= 3 else 0
                fewest = min(fewest, near)
        if self.counter.interior > 0 and risk > 0.0:
            clear = 1.0
            for _ in range(fewest):
                clear *= 1.0 - risk
            self._rank_promise(risk, clear)
            for _ in range(min(self.counter.interior, 3)):
                self._rank_risk(risk)
        self._put(log(1.0 + corners))
        self._put(log(1.0 + edges))
        self._put(self.safest[0])
        self._put(self.safest[1])
        self._put(self.safest[2])
        self._put(self.promising[0])
        self._put(self.promising[1])
        self._put(0.0 if self.free else self.safest[0])
        self._put(0.0 if self.free else self.promising[0])

    def _rank_risk(self, risk: float) -> None:
        self.safest[2] = min(self.safest[2], max(self.safest[1], risk))
        self.safest[1] = min(self.safest[1], max(self.safest[0], risk))
        self.safest[0] = min(self.safest[0], risk)

    def _rank_promise(self, risk: float, opening: float) -> None:
        """A guess's risk, with some of the next guess's added when it does not open its neighbours."""
        cost = risk + 0.15 * (1.0 - risk) * (1.0 - opening)
        self.promising[1] = min(self.promising[1], max(self.promising[0], cost))
        self.promising[0] = min(self.promising[0], cost)

    def _read_components(self) -> None:
        """Components by how they may be reached: not at all, through the interior, or by a free square."""
        walled = 0.0
        inland = 0.0
        lit = 0.0
        count = 0
        for component in range(self.frontier.components):
            risk = self.least_risk[component]
            if risk == 1.0:
                continue
            count += 1
            if self.reachable[component] == 0:
                walled += risk
            elif self.reachable[component] == 1:
                inland += risk
            else:
                lit += risk
        self._put(log(1.0 + count))
        self._put(walled)
        self._put(log(1.0 + inland))
        self._put(log(1.0 + lit))

    def _read_pairs(self) -> None:
        """The 50/50s to be expected between neighbours that lie in the same clues."""
        expected = 0.0
        loss = 0.0
        likeliest = 0.0
        fixed = 0
        sweep = self.counter.sweep
        for group in range(self.frontier.groups):
            if sweep.split[group] == 0.0:
                continue
            one_side = sweep.split[group] / (sweep.mined[group] + sweep.clear[group])
            end = self.frontier.first_square[group + 1]
            fixed += 1 if self.frontier.group_size(group) == 2 and one_side > 0.499 else 0
            for i in range(self.frontier.first_square[group], end):
                for j in range(i + 1, end):
                    chance = one_side * self._unwitnessed(self.frontier.squares[i], self.frontier.squares[j])
                    expected += chance
                    loss += chance * chance
                    likeliest = max(likeliest, chance)
        self._put(expected)
        self._put(loss)
        self._put(likeliest)
        self._put(log(1.0 + fixed))
        self._put(log(1.0 + self.frontier.groups))

    def _unwitnessed(self, one: int, other: int) -> float:
        """The chance that every covered square which sees just one of the two is a mine."""
        if self.field.undecided_near[one] + self.field.undecided_near[other] > 10:
            return 0.0
        chance = 1.0
        i = self.graph.seen_start[one]
        j = self.graph.seen_start[other]
        while i < self.graph.seen_start[one + 1] or j < self.graph.seen_start[other + 1]:
            left = self.graph.seen_by[i] if i < self.graph.seen_start[one + 1] else self.field.size
            right = self.graph.seen_by[j] if j < self.graph.seen_start[other + 1] else self.field.size
            i += 1 if left <= right else 0
            j += 1 if right <= left else 0
            witness = min(left, right)
            if left != right and witness != one and witness != other and not self.field.uncovered[witness]:
                chance *= self.counter.risk(witness)
        return chance
