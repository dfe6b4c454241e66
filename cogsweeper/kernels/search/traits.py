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
OPENING_BONUS = 0.2  # How much more a move scores if it is sure to find no mine beside it.
NEXT_GUESS_RISK = 0.15  # What the guess after a guess is taken to risk.
EDGE_NEIGHBOURS = 5
CORNER_NEIGHBOURS = 3
MOST_NEIGHBOURS_OF_PAIR = 10  # With more undecided neighbours, two squares are taken to be no 50/50.
ALMOST_HALF = 0.499
ROUNDING = 1e-9
# Bits of `reachable`: the ways in which more may be learnt about a component.
THROUGH_INTERIOR = 1
BY_FREE_SQUARE = 2


class Traits:
    """A *free* square is safe, not yet probed, and could show more than one number.

    Traits only rank guesses, so they may be rough: they treat neighbours as independent, and call a square
    dead when the mines expected around it come to a whole number.
    """

    def __init__(self, counter: Counter) -> None:
        """Make the arrays for reading the traits of the positions that this counter counts."""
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
        self.least_costs = reals(2)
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
        """Fill `values` with the traits of the position that the counter has just counted.

        `survival` is the chance of having lived through the later guesses on the way to this position.
        """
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
        """The traits that were last read, in an array of their own."""
        return self.store[:]

    def find_moves(self, most: int) -> int:
        """After `read`, fill `moves`: the tightest free square, or else the most promising guesses, one a group.

        Returns how many there are: none if every square looks dead.
        """
        most = 1 if self.free > 0 else most
        self.move_count = 0
        bar = 0.0
        candidates = self.waiting_count if self.free > 0 else self.pool_size
        for i in range(candidates):
            square = self.waiting[i] if self.free > 0 else self.pool[i]
            risk = self.risk[square]
            if (self.free == 0 and risk == 0.0) or (1.0 - risk) * (1.0 + OPENING_BONUS) <= bar:
                continue
            self._look_around(square)
            score = (1.0 - risk) * (1.0 + OPENING_BONUS * self.near_clear)
            if score > bar + ROUNDING and not self._looks_dead(square):
                self._rank_move(square, score, most)
                bar = max(
                    self.move_scores[most - 1] if self.move_count == most else 0.0, RIVAL_SHARE * self.move_scores[0]
                )
        while self.move_count > 1 and self.move_scores[self.move_count - 1] < RIVAL_SHARE * self.move_scores[0]:
            self.move_count -= 1
        return self.move_count

    def _rank_move(self, square: int, score: float, most: int) -> None:
        """Insert a square into `moves`, which holds at most `most` squares, one a group, the best score first."""
        at = 0
        while at < self.move_count and self.frontier.group_of[self.moves[at]] != self.frontier.group_of[square]:
            at += 1
        if at < self.move_count and score <= self.move_scores[at] + ROUNDING:
            return
        if at == self.move_count:
            self.move_count = min(self.move_count + 1, most)
            at = self.move_count - 1
        while at > 0 and self.move_scores[at - 1] + ROUNDING < score:
            self.moves[at] = self.moves[at - 1]
            self.move_scores[at] = self.move_scores[at - 1]
            at -= 1
        self.moves[at] = square
        self.move_scores[at] = score

    def _put(self, value: float) -> None:
        """Write the next trait into `values`."""
        self.values[self.written] = value
        self.written += 1

    def _read_size(self) -> None:
        """Note each square's risk and the safe squares still to probe, and write the traits of how much is left."""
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
                if self.field.undecided_near[square] <= EDGE_NEIGHBOURS:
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
        """Tally an interior square with so few undecided neighbours that it counts as an edge, or as a corner too."""
        self.edges += 1
        self.corners += 1 if near <= CORNER_NEIGHBOURS else 0
        self.fewest_near = min(self.fewest_near, near)

    def _look_around(self, square: int) -> None:
        """Sum up the neighbours of this square that are in doubt, in the attributes that start with `near`.

        They are: how many there are, how many of them are interior, the mean and variance of their mines, and the
        chance that all are safe.
        """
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
        """Whether the square last given to `_look_around` seems able to show only one number."""
        mines = self.near_mines + self.risk[square] + ROUNDING
        return self.near == 0 or (self.near_interior == 0 and mines - floor(mines) < 2.0 * ROUNDING)

    def _read_free_squares(self) -> None:
        """Count the free squares, and write the traits of how much probing them is likely to tell."""
        self.free = 0
        interior = 0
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
            interior = self._mark_neighbours(square, interior)
            tight += 1.0 / (self.near * self.near)
            no_opening *= 1.0 - self.near_clear
            best_opening = max(best_opening, self.near_clear)
            spread += self.near_spread
            leverage += 1.0 / (1.0 + self.near_interior * self.near_interior)
        for i in range(interior):
            self.mark[self.marked[i]] = 0
        self._put(self.free)
        self._put(interior)
        self._put(tight)
        self._put(1.0 - no_opening)
        self._put(best_opening)
        self._put(spread)
        self._put(leverage)

    def _mark_neighbours(self, square: int, interior: int) -> int:
        """Note the components that a free square touches, and mark its interior neighbours.

        `interior` is how many squares are marked so far, and the new number is returned.
        """
        for i in range(self.graph.start[square], self.graph.start[square + 1]):
            other = self.graph.around[i]
            if self.risk[other] == 0.0:
                continue
            if self.frontier.group_of[other] >= 0:
                self.reachable[self.frontier.component_of[self.frontier.group_of[other]]] |= BY_FREE_SQUARE
            elif not self.mark[other]:
                self.mark[other] = 1
                self.marked[interior] = other
                interior += 1
        return interior

    def _read_guesses(self) -> None:
        """Write the traits of the guesses on offer: the lowest risks, the dead squares and the crowding of mines."""
        self.safest[0] = self.safest[1] = self.safest[2] = 0.5
        self.least_costs[0] = self.least_costs[1] = 0.5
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
                self.reachable[component] |= THROUGH_INTERIOR if self.near_interior else 0
                if self._looks_dead(self.frontier.squares[i]):
                    dead += 1
                else:
                    living = True
                    self._rank_cost(risk, self.near_clear)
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
        """Rank guesses in the interior among the others, and write the three lowest risks and two lowest costs."""
        risk = self.counter.interior_risk
        if self.counter.interior > 0 and risk > 0.0:
            clear = 1.0
            for _ in range(self.fewest_near):
                clear *= 1.0 - risk
            self._rank_cost(risk, clear)
            for _ in range(min(self.counter.interior, 3)):
                self._rank_risk(risk)
        self._put(self.safest[0])
        self._put(self.safest[1])
        self._put(self.safest[2])
        self._put(self.least_costs[0])
        self._put(self.least_costs[1])

    def _rank_risk(self, risk: float) -> None:
        """Insert a risk into `safest`, which keeps the three lowest in order."""
        self.safest[2] = min(self.safest[2], max(self.safest[1], risk))
        self.safest[1] = min(self.safest[1], max(self.safest[0], risk))
        self.safest[0] = min(self.safest[0], risk)

    def _rank_cost(self, risk: float, opening: float) -> None:
        """Insert a guess's cost into `least_costs`, which keeps the two lowest in order.

        The cost is its risk, plus that of a further guess when it does not free its neighbours. `opening` is the chance
        that it does.
        """
        cost = risk + NEXT_GUESS_RISK * (1.0 - risk) * (1.0 - opening)
        self.least_costs[1] = min(self.least_costs[1], max(self.least_costs[0], cost))
        self.least_costs[0] = min(self.least_costs[0], cost)

    def _read_components(self) -> None:
        """Write how many components are in doubt, and three sums of their lowest risks.

        The sums are over those that nothing can reach, those beside the interior, and those beside a free square.
        """
        unreached = 0.0
        interior = 0.0
        by_free_square = 0.0
        count = 0
        for component in range(self.frontier.components):
            risk = self.least_risk[component]
            if risk == 1.0:
                continue
            count += 1
            if self.reachable[component] == 0:
                unreached += risk
            elif self.reachable[component] == THROUGH_INTERIOR:
                interior += risk
            else:
                by_free_square += risk
        self._put(count)
        self._put(unreached)
        self._put(interior)
        self._put(by_free_square)

    def _read_pairs(self) -> None:
        """Write the traits of the 50/50s to be expected between two squares that lie in the same clues."""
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
            fixed += 1 if self.frontier.group_size(group) == 2 and one_side > ALMOST_HALF else 0
            for i in range(self.frontier.first_square[group], end):
                for j in range(i + 1, end):
                    chance = one_side * self._chance_unobserved(self.frontier.squares[i], self.frontier.squares[j])
                    expected += chance
                    loss += chance * chance
                    likeliest = max(likeliest, chance)
        self._put(expected)
        self._put(loss)
        self._put(likeliest)
        self._put(fixed)
        self._put(self.frontier.groups)

    def _chance_unobserved(self, one: int, other: int) -> float:
        """The chance that every covered square which sees just one of the two is a mine."""
        if self.field.undecided_near[one] + self.field.undecided_near[other] > MOST_NEIGHBOURS_OF_PAIR:
            return 0.0
        chance = 1.0
        i = self.graph.seen_start[one]
        j = self.graph.seen_start[other]
        while i < self.graph.seen_start[one + 1] or j < self.graph.seen_start[other + 1]:
            left = self.graph.seen_by[i] if i < self.graph.seen_start[one + 1] else self.field.size
            right = self.graph.seen_by[j] if j < self.graph.seen_start[other + 1] else self.field.size
            i += 1 if left <= right else 0
            j += 1 if right <= left else 0
            observer = min(left, right)
            if left != right and observer != one and observer != other and not self.field.uncovered[observer]:
                chance *= self.counter.risk(observer)
        return chance
