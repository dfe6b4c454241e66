"""Exact odds: the components' counts, weighted by the ways to place the other mines in the interior.

Weights are floats, but only sums and products of non-negative numbers, and a positive one is never allowed
below `LEAST_WEIGHT`. So a weight is zero exactly when the count that it stands for is zero.
"""

from __future__ import annotations

from math import exp, lgamma, log
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals
from cogsweeper.kernels.counting.components import Components
from cogsweeper.kernels.counting.frontier import Frontier
from cogsweeper.kernels.counting.status import COUNTED, IMPOSSIBLE, OVER_BUDGET

if TYPE_CHECKING:
    from cogsweeper.kernels.counting.field import Field

LEAST_WEIGHT = 1e-140
# Above this, a total owes nothing that a float could show to weights that were raised to LEAST_WEIGHT.
LEAST_TRUSTED_TOTAL = 1e-100
ALMOST_ONE = 1.0 - 2.0**-53
# The first order of sweeping is allowed this much work, and some more for each clue.
QUICK_WORK = 100_000
QUICK_WORK_A_CLUE = 200
MOST_ORDERS = 13
ORDERING_WORK_A_SQUARE = 10
WORK_A_COUNT = 20
STEEPEST_TILT = 40.0
TILT_BISECTIONS = 24


def _kept_from_underflow(weight: float) -> float:
    """The weight, raised to LEAST_WEIGHT if it is positive but smaller."""
    return LEAST_WEIGHT if weight > 0.0 and weight < LEAST_WEIGHT else weight


def _probability(mined: float, clear: float) -> float:
    """The chance of a mine, from the weights with and without one. It is 0 or 1 only if one weight is zero."""
    if mined == 0.0:
        return 0.0
    if clear == 0.0:
        return 1.0
    return min(max(mined / (mined + clear), LEAST_WEIGHT), ALMOST_ONE)


class Counter:
    """Counts the layouts that fit a field. *Spare* mines are those beyond each component's fewest.

    `share` holds each component's counts by spare mines, scaled to add up to 1. `prefix` holds, from
    `first_prefix[c]`, the product of the shares of the components before `c`, for 0 to `reach[c]` spare mines.
    Each mine is weighted by `exp(tilt)`, which is 1 unless the weights would otherwise underflow.
    """

    def __init__(self, field: Field, budget: int) -> None:
        """Each count of the field may take `budget` work."""
        self.field = field
        self.frontier = Frontier(field)
        self.components = Components(self.frontier)
        self.budget = budget
        self.group_risk = reals(field.size)
        self.first_share = ints(field.size + 1)
        self.first_prefix = ints(field.size + 1)
        self.reach = ints(field.size + 1)
        self.share = reals(2 * field.size + 2)
        self.rest = reals(field.size + 1)
        self.prefix = reals(256)
        self.log_factorials = reals(field.size + 1)  # Filled as they are needed.
        self.interior = self.spare = 0
        self.interior_risk = self.log_layouts = self.tilt = 0.0
        self.work = 0

    def count(self) -> int:
        """Count the layouts that fit the field, which must be propagated. Returns COUNTED, IMPOSSIBLE or OVER_BUDGET.

        After COUNTED, `risk` gives the odds and `log_layouts` the natural logarithm of the number of layouts.
        """
        status = self._count_in_a_good_order()
        if status != COUNTED:
            return status
        status = self._lay_out()
        if status != COUNTED:
            return status
        self.tilt = 0.0
        total = self._combine()
        if total > 0.0 and total < LEAST_TRUSTED_TOTAL:
            self._choose_tilt()
            total = self._combine()
        if total == 0.0:
            return IMPOSSIBLE
        if total < LEAST_TRUSTED_TOTAL:
            return OVER_BUDGET
        self.log_layouts += log(total)
        self._weigh_interior()
        self._weigh_components(total)
        return COUNTED

    def risk(self, square: int) -> float:
        """The chance of a mine on this square, by the last count."""
        if not self.field.undecided[square]:
            return 1.0 if self.field.mine[square] else 0.0
        group = self.frontier.group_of[square]
        return self.group_risk[group] if group >= 0 else self.interior_risk

    def risks(self) -> list[float]:
        """The chance of a mine on every square, by the last count."""
        risks = [0.0] * self.field.size
        # Equal risks come in long runs, which share one object: making a float for each costs more than most counts.
        previous = 0.0
        shared = 0.0
        for square in range(self.field.size):
            risk = self.risk(square)
            if risk != previous:
                previous = risk
                shared = risk
            risks[square] = shared
        return risks

    def settle(self) -> int:
        """Decide each square that the last count found certain, and return how many there were."""
        before = self.field.changes
        for group in range(self.frontier.groups):
            if self.group_risk[group] == 0.0 or self.group_risk[group] == 1.0:
                for i in range(self.frontier.first_square[group], self.frontier.first_square[group + 1]):
                    self.field.decide(self.frontier.squares[i], 1 if self.group_risk[group] else 0)
        if self.interior > 0 and (self.interior_risk == 0.0 or self.interior_risk == 1.0):
            for square in range(self.field.size):
                if self.field.undecided[square] and self.frontier.group_of[square] < 0:
                    self.field.decide(square, 1 if self.interior_risk else 0)
        return self.field.changes - before

    def _count_in_a_good_order(self) -> int:
        """Count each component by its number of mines, and return the status.

        Most positions are easy in any order of sweeping. For the rest, other orders are tried on growing budgets.
        """
        allowed = min(QUICK_WORK + QUICK_WORK_A_CLUE * self.field.clue_count, self.budget)
        spent = 0
        attempt = 0
        while True:
            careful = attempt > 0
            backwards = attempt % 2 == 1
            self.frontier.build(careful, backwards)
            status = self.components.run(allowed)
            spent += (
                self.components.work + ORDERING_WORK_A_SQUARE * self.frontier.square_count() + self.field.clue_count
            )
            attempt += 1
            if status != OVER_BUDGET or spent >= self.budget or attempt >= MOST_ORDERS:
                self.work += spent + WORK_A_COUNT
                return status
            allowed = min(2 * allowed, self.budget - spent)

    def _lay_out(self) -> int:
        """Find how many spare mines each component can take, and its places in `share` and `prefix`.

        Returns IMPOSSIBLE if the total cannot be met, OVER_BUDGET if joining the components is too much work, and
        otherwise COUNTED.
        """
        self.interior = self.field.undecided_count - self.frontier.square_count()
        self.spare = self.field.mines_left
        for c in range(self.frontier.components):
            self.spare -= self.components.fewest[self.components.last_state[c]]
        if self.spare < 0:
            return IMPOSSIBLE
        cells = 0
        work = 0
        for c in range(self.frontier.components):
            state = self.components.last_state[c]
            span = self.components.most[state] - self.components.fewest[state]
            self.first_share[c + 1] = self.first_share[c] + span + 1
            self.reach[c + 1] = min(self.reach[c] + span, self.spare)
            if span > 0:
                cells += self.reach[c] + 1
                work += (span + 1) * (self.reach[c] + 1)
            if work > self.budget:
                return OVER_BUDGET
            self.first_prefix[c + 1] = cells
        self.work += work
        if cells + self.reach[self.frontier.components] >= len(self.prefix):
            self.prefix = reals(2 * (cells + self.reach[self.frontier.components] + 1))
        if self.spare - self.reach[self.frontier.components] > self.interior:
            return IMPOSSIBLE
        return COUNTED

    def _combine(self) -> float:
        """Convolve the components' counts with the interior's, and return the weight of all layouts.

        That weight is in units of `exp(self.log_layouts)`, which this sets.
        """
        self.log_layouts = -self.tilt * self.spare
        self.prefix[0] = 1.0
        for c in range(self.frontier.components):
            self.log_layouts += self._fill_share(c)
            if self.first_share[c + 1] - self.first_share[c] > 1:
                self._multiply_in(c)
        self.log_layouts += self._fill_rest()
        last = self.first_prefix[self.frontier.components]
        total = 0.0
        for used in range(self.reach[self.frontier.components] + 1):
            total += self.prefix[last + used] * self.rest[used]
        return total

    def _fill_share(self, c: int) -> float:
        """Write component `c`'s tilted counts into `share`, scaled to add up to 1. Returns the log of the scale."""
        state = self.components.last_state[c]
        counts = self.components.offset[state] + self.components.fewest[state]
        first = self.first_share[c]
        width = self.first_share[c + 1] - first
        peak = 0.0
        if self.tilt != 0.0:
            for k in range(width):
                if self.components.forward[counts + k] > 0.0:
                    peak = max(peak, log(self.components.forward[counts + k]) + self.tilt * k)
        total = 0.0
        for k in range(width):
            weight = self.components.forward[counts + k]
            if self.tilt != 0.0 and weight > 0.0:
                weight = max(exp(log(weight) + self.tilt * k - peak), LEAST_WEIGHT)
            self.share[first + k] = weight
            total += weight
        for k in range(width):
            self.share[first + k] = _kept_from_underflow(self.share[first + k] / total)
        return peak + log(total)

    def _multiply_in(self, c: int) -> None:
        """Convolve the `prefix` of component `c` with its `share`, to give the `prefix` of the next component."""
        before = self.first_prefix[c]
        first = self.first_share[c]
        span = self.first_share[c + 1] - first - 1
        for used in range(self.reach[c + 1] + 1):
            weight = 0.0
            for k in range(max(used - self.reach[c], 0), min(span, used) + 1):
                weight += self.prefix[before + used - k] * self.share[first + k]
            self.prefix[self.first_prefix[c + 1] + used] = _kept_from_underflow(weight)

    def _fill_rest(self) -> float:
        """Set `rest[used]` to the ways to fill the interior when the components take `used` spare mines.

        These binomials are scaled so that the largest is 1, and the logarithm of the scale is returned.
        """
        reach = self.reach[self.frontier.components]
        least = max(self.spare - self.interior, 0)
        odds = exp(self.tilt)
        peak = least
        while peak < reach and self.spare - peak > odds * (self.interior - self.spare + peak + 1):
            peak += 1
        for used in range(least):
            self.rest[used] = 0.0
        self.rest[peak] = 1.0
        for used in range(peak, reach):
            inside = self.spare - used
            self.rest[used + 1] = max(self.rest[used] * inside / (odds * (self.interior - inside + 1)), LEAST_WEIGHT)
        for used in range(peak, least, -1):
            inside = self.spare - used
            self.rest[used - 1] = max(self.rest[used] * odds * (self.interior - inside) / (inside + 1), LEAST_WEIGHT)
        inside = self.spare - peak
        ways = self._log_factorial(self.interior) - self._log_factorial(inside)
        return ways - self._log_factorial(self.interior - inside) + self.tilt * inside

    def _log_factorial(self, number: int) -> float:
        """The natural logarithm of the number's factorial, remembered for later calls."""
        if number > 1 and self.log_factorials[number] == 0.0:
            self.log_factorials[number] = lgamma(number + 1)
        return self.log_factorials[number]

    def _choose_tilt(self) -> None:
        """Weight each mine so that the expected number of them is the real one.

        That changes no ratio between layouts, and moves those that matter into the range of floats.
        """
        low = -STEEPEST_TILT
        high = STEEPEST_TILT
        for _ in range(TILT_BISECTIONS):
            self.tilt = (low + high) / 2
            expected = self.interior / (1.0 + exp(-self.tilt))
            for c in range(self.frontier.components):
                self._fill_share(c)
                for k in range(self.first_share[c + 1] - self.first_share[c]):
                    expected += k * self.share[self.first_share[c] + k]
            if expected < self.spare:
                low = self.tilt
            else:
                high = self.tilt

    def _weigh_interior(self) -> None:
        """Set `interior_risk`, the chance of a mine on any one undecided square that no clue counts."""
        last = self.first_prefix[self.frontier.components]
        mined = 0.0
        clear = 0.0
        for used in range(self.reach[self.frontier.components] + 1):
            weight = self.prefix[last + used] * self.rest[used]
            mined += weight * (self.spare - used)
            clear += weight * (self.interior - self.spare + used)
        self.interior_risk = _probability(mined, clear)

    def _weigh_components(self, total: float) -> None:
        """Set `group_risk`, the chance of a mine on a square of each group. `total` weighs all the layouts."""
        self.components.clear_backward()
        for c in range(self.frontier.components - 1, -1, -1):
            state = self.components.last_state[c]
            cell = self.components.offset[state] + self.components.fewest[state]
            width = self.first_share[c + 1] - self.first_share[c]
            if width == 1:
                self.components.backward[cell] = 1.0 / self.components.forward[cell]
                continue
            for k in range(width):
                if self.components.forward[cell + k] > 0.0:
                    chance = _kept_from_underflow(self._others(c, k) * self.share[self.first_share[c] + k] / total)
                    self.components.backward[cell + k] = chance / self.components.forward[cell + k]
            self._fold_into_rest(c)
        self.components.count_backward()
        for group in range(self.frontier.groups):
            self.group_risk[group] = _probability(self.components.mined[group], self.components.clear[group])

    def _others(self, c: int, k: int) -> float:
        """The weight of everything outside component `c`, when it takes `k` spare mines."""
        weight = 0.0
        for used in range(min(self.reach[c], self.reach[c + 1] - k) + 1):
            weight += self.prefix[self.first_prefix[c] + used] * self.rest[used + k]
        return _kept_from_underflow(weight)

    def _fold_into_rest(self, c: int) -> None:
        """Sum component `c` out into `rest`, which then weighs the interior and all components from `c` on."""
        span = self.first_share[c + 1] - self.first_share[c] - 1
        for used in range(self.reach[c] + 1):
            weight = 0.0
            for k in range(min(span, self.reach[c + 1] - used) + 1):
                weight += self.share[self.first_share[c] + k] * self.rest[used + k]
            self.rest[used] = _kept_from_underflow(weight)
