"""Suppose each number that a guess could show, and follow the likeliest lines of play from there."""

from __future__ import annotations

from math import exp, log
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, reals
from cogsweeper.kernels.counting.status import COUNTED, IMPOSSIBLE, OVER_BUDGET
from cogsweeper.kernels.search.swaps import Swaps
from cogsweeper.kernels.search.traits import MOST_RIVALS, Traits

if TYPE_CHECKING:
    from array import array

    from cogsweeper.kernels.counting.counter import Counter
    from cogsweeper.kernels.search.valuation import Valuation

MOST_MOVES = 12  # In one line of play.
# Once the numbers left to try are together this unlikely, they cannot change the choice.
NEGLIGIBLE = 0.001
# The same within a line, for players that spend their work on weighing several guesses there.
NEGLIGIBLE_LATER = 0.015
OUT_OF_WORK = -1.0  # In place of a worth, which is never negative.
ROUNDING = 1e-9
LEAST_CHANCE = 1e-300  # Keeps a logarithm finite.


class Lookahead:
    """After `examine`, the attributes describe that square's guess, given that it is survived.

    A line of play goes on with a free square, or else the best of `breadth` guesses, while its chance is at least
    `least_chance`, and that is raised by the share `routine` for each free square. Where it ends, the position
    is valued. `worth` is the mean of those values. All this only ranks guesses, and proves nothing.
    """

    def __init__(self, counter: Counter, breadth: int, routine: float) -> None:
        """Get ready to look ahead on this counter's field, with `breadth` and `routine` as described above."""
        self.counter = counter
        self.field = counter.field
        self.swaps = Swaps(counter)
        self.traits = Traits(counter)
        self.breadth = breadth
        self.routine = routine
        self.negligible_later = NEGLIGIBLE if breadth == 1 else NEGLIGIBLE_LATER
        self.likeliest = 0.0  # Of the lines that the last probe began, per unit of the chance that they needed.
        self.valuation: Valuation | None = None
        self.least_chance = 0.0
        self.work_limit = 0
        self.rivals, self.rival_safety = ints(MOST_RIVALS), reals(MOST_RIVALS)
        # If `ends` is a list, `examine` adds the traits at the end of each line, and their share of the mean.
        self.ends: list[array[float]] | None = None
        self.shares: list[float] = []
        self.chance_of = reals(self.field.graph.widest + 1)  # By number.
        self.numbers = 0
        self.progress = self.freed = self.opening = self.information = 0.0
        self.next_risk = self.second_risk = self.worth = 0.0

    def begin(self) -> None:
        """Take note of the real position's odds. Call this straight after counting it, before anything is supposed."""
        self.swaps.note_risks()
        self.traits.gather()

    def examine(self, square: int, valuation: Valuation | None, least_chance: float, work_limit: int) -> bool:
        """Look ahead from a guess on this square, and set the attributes that describe it.

        False if a count ran out of budget, or the counter's work passed the limit.
        """
        self.valuation = valuation
        self.least_chance = least_chance
        self.work_limit = work_limit
        self.numbers = 0
        self.progress = self.freed = self.information = self.next_risk = self.second_risk = 0.0
        for number in range(len(self.chance_of)):
            self.chance_of[number] = 0.0
        self.worth = self._probe(square, 1.0 - self.swaps.risk[square], self.swaps.log_layouts, 1.0, 1.0, 0)
        if self.worth < 0.0:
            return False
        seen = 0.0
        for number in range(len(self.chance_of)):
            seen += self.chance_of[number]
        self.opening = self.chance_of[self.field.mines_near[square]]
        self.progress /= seen
        self.next_risk /= seen
        self.second_risk /= seen
        return True

    def _probe(self, square: int, safety: float, log_layouts: float, line: float, survival: float, moves: int) -> float:
        """The mean worth over the numbers that the square could show, or OUT_OF_WORK.

        `safety` is the square's chance of being safe, and `log_layouts` is of the position before the probe. `line` is
        the chance of getting here, `survival` that of living through the later guesses, and `moves` the probes so far.
        """
        seen = 0.0
        total = 0.0
        likeliest = 0.0
        first_end = len(self.shares)
        lowest = self.field.mines_near[square]
        for number in range(lowest, lowest + self.field.undecided_near[square] + 1):
            changes = self.field.changes
            status = self._suppose(square, number, survival)
            worth = 0.0
            if status == COUNTED:
                chance = exp(self.counter.log_layouts - log_layouts) / safety
                if moves == 0:
                    self._measure(number, chance)
                likeliest = max(likeliest, safety * chance / (1.0 + self.routine * self.traits.free))
                end = len(self.shares)
                worth = self._go_on(line * safety * chance, survival, moves + 1)
                self._scale_shares(end, chance)
                total += chance * worth
                seen += chance
            self.field.undo(changes)
            if status == OVER_BUDGET or worth < 0.0 or self.counter.work > self.work_limit:
                return OUT_OF_WORK
            if seen > 1.0 - self._negligible_chance(moves):
                break
        if seen <= 0.0:
            return OUT_OF_WORK
        self._scale_shares(first_end, 1.0 / seen)
        self.likeliest = likeliest
        return total / seen

    def _negligible_chance(self, moves: int) -> float:
        """How unlikely a square's untried numbers must be to be skipped, so many moves into a line of play."""
        if moves > 0:
            return self.negligible_later
        if self.numbers > 1:
            return NEGLIGIBLE
        # A second number, however unlikely, shows that the square is not dead.
        return ROUNDING

    def _suppose(self, square: int, number: int, survival: float) -> int:
        """Count the position with this number uncovered, read its traits, and return the count's status.

        The caller undoes the change to the field.
        """
        self.field.uncover(square, number)
        status = self.counter.count() if self.field.propagate() else IMPOSSIBLE
        if status == COUNTED:
            self.traits.read(survival)
            self.counter.work += self.traits.pool_size
        return status

    def _go_on(self, line: float, survival: float, moves: int) -> float:
        """The worth of the position just supposed: by playing on if it is likely enough, or else as it stands."""
        is_likely = line >= self.least_chance * (1.0 + self.routine * self.traits.free)
        count = 0
        if is_likely and moves < MOST_MOVES and self.traits.doubtful > 0:
            count = self.traits.find_moves(self.breadth)
        if count == 0:
            return self._end_line(survival)
        for i in range(count):
            self.rivals[i] = self.traits.moves[i]
            self.rival_safety[i] = 1.0 - self.traits.risk[self.traits.moves[i]]
        return self._best_move(count, self.counter.log_layouts, line, survival, moves)

    def _best_move(self, count: int, log_layouts: float, line: float, survival: float, moves: int) -> float:
        """The worth of playing the best of the first `count` squares in `rivals`, or OUT_OF_WORK.

        They are compared one move ahead, and only the best is followed further.
        """
        best = 0
        best_worth = 0.0
        goes_on = True
        first_end = len(self.shares)
        for i in range(count if count > 1 else 0):
            safety = self.rival_safety[i]
            end = len(self.shares)
            worth = self._probe(self.rivals[i], safety, log_layouts, 0.0, survival * safety, moves)
            if worth < 0.0:
                return OUT_OF_WORK
            if worth > best_worth * (1.0 + ROUNDING):
                best = i
                best_worth = worth
                goes_on = line * self.likeliest >= self.least_chance * (1.0 - ROUNDING)
                self._drop_ends(first_end, end)
            else:
                self._drop_ends(end, len(self.shares))
        if not goes_on:
            return best_worth
        self._drop_ends(first_end, len(self.shares))
        safety = self.rival_safety[best]
        return self._probe(self.rivals[best], safety, log_layouts, line, survival * safety, moves)

    def _end_line(self, survival: float) -> float:
        """The worth of the position at which a line of play stops. Its traits are recorded if `ends` is a list."""
        if self.ends is not None:
            self.ends.append(self.traits.copy())
            self.shares.append(1.0)
        if self.valuation is None:
            return survival
        return self.valuation.worth(self.traits.values)

    def _drop_ends(self, first: int, end: int) -> None:
        """Forget this range of the recorded ends of lines, which belong to a move that was not chosen."""
        if self.ends is not None:
            del self.ends[first:end]
            del self.shares[first:end]

    def _scale_shares(self, first: int, factor: float) -> None:
        """Multiply by `factor` the share of each recorded end of a line, from the `first` on."""
        for end in range(first, len(self.shares)):
            self.shares[end] *= factor

    def _measure(self, number: int, chance: float) -> None:
        """Add one number that the examined square could show, with its chance, to the measures of that guess."""
        free = self.traits.free
        self.chance_of[number] = chance
        self.numbers += 1
        self.information -= chance * log(max(chance, LEAST_CHANCE)) / log(2.0)
        self.freed += chance * free
        if free > 0 or self.traits.doubtful == 0:
            self.progress += chance
        else:
            self.next_risk += chance * self.traits.safest[0]
        if free < 2 and self.traits.doubtful > 0:
            self.second_risk += chance * self.traits.safest[1 - free]
