"""What each number that a guess could show would prove, by an exact count of the position with that number in it."""

import math
from typing import NamedTuple

from cogsweeper.kernels.counting.counter import COUNTED, IMPOSSIBLE, OVER_BUDGET, Counter

_WORK_FOR_A_SQUARE = 2_000_000  # As much as following the lines of a close call may take.
_ROUNDING = 1e-9


class Outcome(NamedTuple):
    """One number that a square could show."""

    number: int
    chance: float
    """Of this number, if the square is safe."""
    freed: frozenset[int]
    """The other squares that are then proven safe."""
    mines: frozenset[int]
    """The squares beside a number, old or new, that are then proven to be mines."""
    leads_on: bool
    """Whether the game is won, or some freed square is not dead, so that probing it will tell more."""
    next_guess: int | None
    """The safest square that is still in doubt. None if there is none, so that the game is won."""
    next_risk: float

    @property
    def needs_another_guess(self) -> bool:
        """Whether the very next move would be a guess too."""
        return not self.freed and self.next_guess is not None


class Outcomes:
    """The outcomes of any undecided square of a field on which nothing is certain. The field is left as it was."""

    def __init__(self, counter: Counter, log_layouts: float) -> None:
        """`log_layouts` is the natural logarithm of the layouts that fit the field as it stands."""
        self._counter, self._field, self._log_layouts = counter, counter.field, log_layouts
        self._undecided = self._field.undecided_squares()
        self._frontier = set(filter(self._field.clues_seeing, self._undecided))
        self.interior_size = len(self._undecided) - len(self._frontier)
        """How many undecided squares no number sees."""
        self._known: dict[int, list[Outcome]] = {}

    def of(self, square: int) -> list[Outcome]:
        """Every number that the square could show, likeliest first. Empty if counting them is too much work."""
        if square not in self._known:
            self._known[square] = self._counted(square)
        return self._known[square]

    def _counted(self, square: int) -> list[Outcome]:
        field, counter = self._field, self._counter
        neighbours = [other for other in field.graph.neighbours(square) if field.undecided[other]]
        frontier = sorted(self._frontier.union(neighbours) - {square})
        interior = set(self._undecided).difference(frontier, [square])
        work_limit = counter.work + _WORK_FOR_A_SQUARE
        lowest, changes = field.mines_near[square], field.changes
        found = []
        for number in range(lowest, lowest + len(neighbours) + 1):
            field.uncover(square, number)
            status = counter.count() if field.propagate() else IMPOSSIBLE
            if status == COUNTED:
                found.append(self._just_counted(number, frontier, interior))
            field.undo(changes)
            if status == OVER_BUDGET or counter.work > work_limit:
                return []
        safety = sum(outcome.chance for outcome in found)
        if safety == 0:
            return []  # The square is so nearly certain to be a mine that a float cannot hold its chances.
        outcomes = [outcome._replace(chance=outcome.chance / safety) for outcome in found]
        return sorted(outcomes, key=lambda outcome: -round(outcome.chance, 9))

    def _just_counted(self, number: int, frontier: list[int], interior: set[int]) -> Outcome:
        """The outcome that the counter now holds, with its share of all the layouts as its chance."""
        counter = self._counter
        risks = dict(zip(frontier, map(counter.risk, frontier), strict=True))
        freed = {square for square, risk in risks.items() if risk == 0}
        mines = frozenset(square for square, risk in risks.items() if risk == 1)
        if interior:
            # No number sees these squares, so one of them stands for all.
            stand_in = next(iter(interior))
            risks[stand_in] = counter.risk(stand_in)
            if risks[stand_in] == 0:
                freed |= interior
        in_doubt = [square for square, risk in risks.items() if 0 < risk < 1]
        next_guess = min(in_doubt, key=risks.__getitem__, default=None)
        next_risk = 0.0 if next_guess is None else risks[next_guess]
        chance = math.exp(counter.log_layouts - self._log_layouts)
        leads_on = next_guess is None or self._is_any_alive(freed)
        return Outcome(number, chance, frozenset(freed), mines, leads_on, next_guess, next_risk)

    def _is_any_alive(self, safe: set[int]) -> bool:
        """Whether one of these safe squares could show more than one number. It may overwrite the counter's count."""
        field, counter = self._field, self._counter
        mean_numbers = {}
        for square in safe:
            risks = [counter.risk(other) for other in field.graph.neighbours(square)]
            mean = sum(risks)
            if abs(mean - round(mean)) > _ROUNDING:
                return True
            if any(0 < risk < 1 for risk in risks):
                mean_numbers[square] = mean
        # A whole mean nearly always means a dead square, but only a count can show that no layout differs.
        log_layouts, changes = counter.log_layouts, field.changes
        for square, mean in mean_numbers.items():
            field.uncover(square, round(mean))
            is_counted = field.propagate() and counter.count() == COUNTED
            field.undo(changes)
            if not is_counted or counter.log_layouts < log_layouts - _ROUNDING:
                return True
        return False
