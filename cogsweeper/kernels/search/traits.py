"""Sum up a counted position in a few numbers: how much is left, what is free, and what must be risked."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals

if TYPE_CHECKING:
    from array import array

    from cogsweeper.kernels.counting.counter import Counter

# The names are `cogsweeper.rulebook.guessing.TRAITS`, in the order in which `read` puts the values.
TRAIT_COUNT = 35
MOST_RIVALS = 8
# A guess whose rough score is under this share of the best is not worth a count.
RIVAL_SHARE = 0.9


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
        self.waiting = ints(size)  # Safe, and not probed yet.
        self.mark, self.marked = ints(size), ints(size)
        self.least_risk = reals(size)  # By component, as is the next.
        self.reachable = ints(size)
        self.safest = reals(3)
        self.promising = reals(2)
        self.values = self.store = reals(TRAIT_COUNT)  # Compiled, `values` is only a view.
        self.moves, self.move_scores = ints(MOST_RIVALS), reals(MOST_RIVALS)
        self.pool_size = self.written = self.waiting_count = self.move_count = 0
        self.corners = self.edges = self.fewest_near = 0
        self.doubtful = self.free = self.near = self.near_interior = 0
        self.near_mines = self.near_clear = self.near_spread = 0.0

    def gather(self) -> None:
        """Note the covered squares that may be safe, so that supposed positions need look at no others."""
        self.pool_size = 0
        for square in range(self.field.size):
            self.risk[square] = 0.0
            if not self.field.uncovered[square] and not self.field.mine[square]:
                self.pool[self.pool_size] = square
                self.pool_size += 1

    def read(self, survival: float) -> None:
        """`survival` is the chance of having lived through the later guesses on the way to this position."""
        self.written = 0
        self._put(survival)
        self._read_size()
        if self.doubtful == 0:
            for i in range(1, len(self.values)):
                self.values[i] = 0.0
        self._read_free_squares()
        if self.doubtful > 0:
            self._read_guesses()
            self._read_components()
            self._read_pairs()

    def copy(self) -> array[float]:
        return self.store[:]

    def find_moves(self, most: int) -> int:
        """After `read`, fill `moves`: the tightest free square, or else the most promising guesses, one a group.

        Returns how many there are: none if every square looks dead.
        """
        most = 1 if self.free > 0 else most
        self.move_count = 0
        bar = 0.0
        for i in range(self.waiting_count if self.free > 0 else self.pool_size):
            square = self.waiting[i] if self.free > 0 else self.pool[i]
            risk = self.risk[square]
            if (self.free == 0 and risk == 0.0) or (1.0 - risk) * 1.2 <= bar:
                continue
            self._look_around(square)
            score = (1.0 - risk) * (1.0 + 0.2 * self.near_clear)
            if score > bar + 1e-9 and not self._looks_dead(square):
                self._rank_move(square, score, most)
                bar = max(
                    self.move_scores[most - 1] if self.move_count == most else 0.0, RIVAL_SHARE * self.move_scores[0]
                )
        while self.move_count > 1 and self.move_scores[self.move_count - 1] < RIVAL_SHARE * self.move_scores[0]:
            self.move_count -= 1
        return self.move_count

    def _rank_move(self, square: int, score: float, most: int) -> None:
        at = 0
        while at < self.move_count and self.frontier.group_of[self.moves[at]] != self.frontier.group_of[square]:
            at += 1
        if at < self.move_count and score <= self.move_scores[at] + 1e-9:
            return
        if at == self.move_count:
            self.move_count = min(self.move_count + 1, most)
            at = self.move_count - 1
        while at > 0 and self.move_scores[at - 1] + 1e-9 < score:
            self.moves[at] = self.moves[at - 1]
            self.move_scores[at] = self.move_scores[at - 1]
            at -= 1
        self.moves[at] = square
        self.move_scores[at] = score

    def _put(self, value: float) -> None:
        self.values[self.written] = value
        self.written += 1

    def _read_size(self) -> None:
        self.waiting_count = self.corners = self.edges = 0
        self.fewest_near = self.graph.widest
        density = self.counter.interior_risk
        is_open = density > 0.0 and density < 1.0
        inner = 0
        doubtful = 0
        mines = 0.0
        for i in range(self.pool_size):
            square = self.pool[i]
            group = self.frontier.group_of[square]
            if is_open and group < 0 and self.field.undecided[square]:
                self.risk[square] = density
                inner += 1
                if self.field.undecided_near[square] <= 5:
                    self._note_edge(self.field.undecided_near[square])
                continue
            risk = self.counter.group_risk[group] if group >= 0 else density
            if not self.field.undecided[square]:
                risk = 1.0 if self.field.mine[square] or self.field.uncovered[square] else 0.0
            self.risk[square] = risk if risk < 1.0 else 0.0
            if risk == 0.0:
                self.waiting[self.waiting_count] = square
                self.waiting_count += 1
            elif risk < 1.0:
                doubtful += 1
                mines += risk
        self.doubtful = doubtful + inner
        for component in range(self.frontier.components):
            self.least_risk[component] = 1.0
            self.reachable[component] = 0
        self._put(max(self.counter.log_layouts, 0.0))
        self._put(self.doubtful)
        self._put(mines + inner * density)
        self._put(inner)
        self._put(density if inner else 0.0)
        self._put(self.counter.reach[self.frontier.components])
        self._put(self.corners)
        self._put(self.edges)

    def _note_edge(self, near: int) -> None:
        self.edges += 1
        self.corners += 1 if near <= 3 else 0
        self.fewest_near = min(self.fewest_near, near)

    def _look_around(self, square: int) -> None:
        """A square that is not in doubt has no risk, and so changes no sum."""
        near = 0
        inner = 0
        mines = 0.0
        spread = 0.0
        clear = 1.0
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            risk = self.risk[other]
            near += risk > 0.0
            inner += (risk > 0.0) & (self.frontier.group_of[other] < 0)
            mines += risk
            clear *= 1.0 - risk
            spread += risk * (1.0 - risk)
        self.near = near
        self.near_interior = inner
        self.near_mines = mines
        self.near_spread = spread
        self.near_clear = clear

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
        for i in range(self.waiting_count):
            square = self.waiting[i]
            self._look_around(square)
            if self._looks_dead(square):
                continue
            self.free += 1
            inland = self._claim_neighbours(square, inland)
            tight += 1.0 / (self.near * self.near)
            no_opening *= 1.0 - self.near_clear
            best_opening = max(best_opening, self.near_clear)
            spread += self.near_spread
            leverage += 1.0 / (1.0 + self.near_interior * self.near_interior)
        for i in range(inland):
            self.mark[self.marked[i]] = 0
        self._put(self.free)
        self._put(inland)
        self._put(tight)
        self._put(1.0 - no_opening)
        self._put(best_opening)
        self._put(spread)
        self._put(leverage)

    def _claim_neighbours(self, square: int, inland: int) -> int:
        """Note the components that a free square will shed light on, and mark its interior neighbours."""
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.risk[other] == 0.0:
                continue
            if self.frontier.group_of[other] >= 0:
                self.reachable[self.frontier.component_of[self.frontier.group_of[other]]] |= 2
            elif not self.mark[other]:
                self.mark[other] = 1
                self.marked[inland] = other
                inland += 1
        return inland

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
        self._put(dead)
        self._put(cramped)
        self._put(crowding)
        self._read_interior()

    def _read_interior(self) -> None:
        risk = self.counter.interior_risk
        if self.counter.interior > 0 and risk > 0.0:
            clear = 1.0
            for _ in range(self.fewest_near):
                clear *= 1.0 - risk
            self._rank_promise(risk, clear)
            for _ in range(min(self.counter.interior, 3)):
                self._rank_risk(risk)
        self._put(self.safest[0])
        self._put(self.safest[1])
        self._put(self.safest[2])
        self._put(self.promising[0])
        self._put(self.promising[1])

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
        self._put(count)
        self._put(walled)
        self._put(inland)
        self._put(lit)

    def _read_pairs(self) -> None:
        """The 50/50s to be expected between neighbours that lie in the same clues."""
        expected = 0.0
        loss = 0.0
        likeliest = 0.0
        fixed = 0
        components = self.counter.components
        for group in range(self.frontier.groups):
            if components.split[group] == 0.0:
                continue
            one_side = components.split[group] / (components.mined[group] + components.clear[group])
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
        self._put(fixed)
        self._put(self.frontier.groups)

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
