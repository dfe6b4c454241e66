"""What each number that a guess could show would prove, by an exact count of the position with that number in it."""

import math
from itertools import islice
from typing import NamedTuple

from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.status import COUNTED, IMPOSSIBLE, OVER_BUDGET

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
    tightest: tuple[int, int] | None = None
    """Of the freed squares with neighbours in doubt, the one with the fewest: how many it has, and the square."""
    freed_by_total: frozenset[int] = frozenset()
    """The freed squares that no chain of numbers links to the square, so that only the total can free them."""

    @property
    def needs_another_guess(self) -> bool:
        """Whether the very next move would be a guess too."""
        return not self.freed and self.next_guess is not None


class Outcomes:
    """The outcomes of any undecided square of a field on which nothing is certain. The field is left as it was."""

    def __init__(self, counter: Counter, log_layouts: float) -> None:
        """`log_layouts` is the natural logarithm of the layouts that fit the field as it stands."""
        self._counter, self._field, self._log_layouts = counter, counter.field, log_layouts
        undecided = self._field.undecided_squares()
        self._frontier = set(filter(self._field.clues_seeing, undecided))
        self.interior = set(undecided) - self._frontier
        """The undecided squares that no number sees."""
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
        # The squares that no number will see are all alike, so one of them stands for the rest.
        interior = self.interior.difference(neighbours, [square])
        watched = [*frontier, *islice(interior, 1)]
        work_limit = counter.work + _WORK_FOR_A_SQUARE
        lowest, changes = field.mines_near[square], field.changes
        found = []
        for number in range(lowest, lowest + len(neighbours) + 1):
            field.uncover(square, number)
            status = counter.count() if field.propagate() else IMPOSSIBLE
            if status == COUNTED:
                found.append(self._just_counted(number, watched, interior))
            field.undo(changes)
            if status == OVER_BUDGET or counter.work > work_limit:
                return []
        safety = sum(outcome.chance for outcome in found)
        if safety == 0:
            return []  # The square is so nearly certain to be a mine that a float cannot hold its chances.
        frees_further_off = any(outcome.freed.difference(neighbours) for outcome in found)
        linked = self._linked([square, *neighbours]) if frees_further_off else set(neighbours)
        outcomes = [
            outcome._replace(chance=outcome.chance / safety, freed_by_total=outcome.freed - linked) for outcome in found
        ]
        return sorted(outcomes, key=lambda outcome: -round(outcome.chance, 9))

    def _linked(self, squares: list[int]) -> set[int]:
        """These squares, and every undecided one that a chain of numbers links to them."""
        field = self._field
        linked = set(squares)
        waiting = list(squares)
        while waiting:
            clues = [each for each in field.graph.squares_seeing(waiting.pop()) if field.number[each] >= 0]
            seen = {each for clue in clues for each in field.graph.neighbours(clue) if field.undecided[each]}
            waiting += seen - linked
            linked |= seen
        return linked

    def _just_counted(self, number: int, watched: list[int], interior: set[int]) -> Outcome:
        """The outcome that the counter now holds, with its share of all the layouts as its chance."""
        counter = self._counter
        chance = math.exp(counter.log_layouts - self._log_layouts)
        risks = list(map(counter.risk, watched))
        freed, mines = _with_risk(0.0, watched, risks), _with_risk(1.0, watched, risks) - interior
        if not freed.isdisjoint(interior):
            freed |= interior
        risks_in_doubt = set(risks) - {0.0, 1.0}
        if not risks_in_doubt:
            return Outcome(number, chance, freed, mines, leads_on=True, next_guess=None, next_risk=0.0)
        next_risk = min(risks_in_doubt)
        next_guess = watched[risks.index(next_risk)]
        tightest = self._tightest(freed)
        return Outcome(number, chance, freed, mines, self._is_any_alive(freed), next_guess, next_risk, tightest)

    def _tightest(self, freed: frozenset[int]) -> tuple[int, int] | None:
        risk, neighbours = self._counter.risk, self._field.graph.neighbours
        in_doubt = {square: sum(0 < risk(other) < 1 for other in neighbours(square)) for square in freed}
        return min(((count, square) for square, count in in_doubt.items() if count), default=None)

    def _is_any_alive(self, safe: frozenset[int]) -> bool:
        """Whether one of these safe squares could show more than one number. It may overwrite the counter's count."""
        field, counter = self._field, self._counter
        mean_numbers = {}
        for square in safe:
            risks = list(map(counter.risk, field.graph.neighbours(square)))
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


def _with_risk(wanted: float, squares: list[int], risks: list[float]) -> frozenset[int]:
    if wanted not in risks:
        return frozenset()  # As it usually is, and this test is much quicker than the loop.
    return frozenset(square for square, risk in zip(squares, risks, strict=True) if risk == wanted)
