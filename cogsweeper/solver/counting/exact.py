"""Exact counting: the parts' diagrams joined by the total, in whole numbers throughout."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Problem, split
from cogsweeper.progress import progress
from cogsweeper.solver.counting.diagram import Diagram, weighted_choice

_MOST_DIGITS = 4_000  # Python refuses to print longer integers


@dataclass(frozen=True)
class Chances:
    by_square: dict[int, float]
    """The probability of a mine on each unknown square."""
    error: float | None = None
    """None when exact; else a 95% bound on the error of any one square."""
    layouts: int | None = None
    layouts_log10: float | None = None


def diagrams_of(problem: Problem, states: int) -> list[Diagram]:
    """One diagram a part, within a budget of `states` beyond what any part of that size needs.

    The problem's facts must have been propagated: one that already fails is not noticed here.
    """
    parts = split(problem.facts, problem.known)
    budget = limits.Budget(states + 8 * sum(len(part.squares) for part in parts))
    with progress("Counting layouts"):
        return [Diagram(part, problem.known, problem.position.geometry, budget, problem.mines_left) for part in parts]


def doubtful(chance: float) -> float:
    """Keeps rounding from turning a doubt into a certainty."""
    return min(max(chance, math.ulp(0.0)), math.nextafter(1.0, 0.0))


class Tally:
    """The layouts of a problem. Without a total, parts are independent and weighted by the position's density."""

    def __init__(self, problem: Problem, diagrams: list[Diagram]) -> None:
        self.problem, self.diagrams = problem, diagrams
        tied = {square for diagram in diagrams for group in diagram.groups for square in group}
        self.free = [square for square in problem.unknown if square not in tied]
        self.left = problem.mines_left
        self.is_possible = all(diagram.count for diagram in diagrams)
        if self.is_possible and self.left is not None:
            self._fewest = [min(diagram.by_mines) for diagram in diagrams]
            self._spare = self.left - sum(self._fewest)
            self._spread = sum(max(diagram.by_mines) for diagram in diagrams) - sum(self._fewest)
            self.is_possible = self._spare >= 0 and (self._loose_choice is not None or self._rest[0][0] > 0)

    @cached_property
    def _loose_choice(self) -> list[int] | None:
        """Mines for each part that leave the free squares enough slack for any one part to change freely.

        When there is such a choice the total decides nothing, and no large numbers are needed to show it.
        """
        choice, spare = list(self._fewest), self._spare
        for index, diagram in enumerate(self.diagrams):
            if spare > len(self.free) // 2:
                choice[index] = max(diagram.by_mines)
                spare -= choice[index] - self._fewest[index]
        widest = max((max(each.by_mines) - min(each.by_mines) for each in self.diagrams), default=0)
        return choice if max(widest, 1) <= spare <= len(self.free) - max(widest, 1) else None

    @cached_property
    def _free_range(self) -> range:
        return range(max(self._spare - self._spread, 0), min(self._spare, len(self.free)) + 1)

    @cached_property
    def _rest(self) -> list[list[int]]:
        """`_rest[i][m]`: the ways to fill part i onwards and the free squares, once m spare mines are used.

        All are scaled alike, so that the binomials of a huge board are never formed.
        """
        amounts, size = self._free_range, len(self.free)
        if (
            self._spread**2 * (self._spread * size.bit_length() + sum(d.bits for d in self.diagrams))
            > limits.COUNT_BITS
        ):
            raise OverBudgetError("there are too many parts to weigh against the total")
        last = [0] * (self._spread + 1)
        ways = math.prod(amounts[1:])
        for mines in amounts:
            last[self._spare - mines] = ways
            ways = ways * (size - mines) // (mines + 1)
        tables = [last]
        for diagram, fewest in zip(reversed(self.diagrams), reversed(self._fewest), strict=True):
            after = tables[-1]
            terms = [(mines - fewest, count) for mines, count in diagram.by_mines.items()]
            used = range(len(after) - terms[-1][0])
            tables.append([sum(count * after[before + extra] for extra, count in terms) for before in used])
        return tables[::-1]

    @cached_property
    def _shares(self) -> tuple[dict[int, int], int, int]:
        """The weight of the layouts with a mine on each tied square, on any one free square, and of all layouts."""
        tied: dict[int, int] = {}
        before, scale = [1], max(len(self.free), 1)
        for diagram, fewest, after in zip(self.diagrams, self._fewest, self._rest[1:], strict=True):
            weights = {
                mines: scale * sum(ways * after[used + mines - fewest] for used, ways in enumerate(before))
                for mines in diagram.by_mines
            }
            tied |= diagram.weighted_mines(weights)
            grown = [0] * (len(before) + max(diagram.by_mines) - fewest)
            for mines, count in diagram.by_mines.items():
                for used, ways in enumerate(before, mines - fewest):
                    grown[used] += ways * count
            before = grown
        free = sum(ways * self._rest[-1][used] * (self._spare - used) for used, ways in enumerate(before))
        return tied, free, scale * self._rest[0][0]

    def certain(self) -> dict[int, bool]:
        if self.left is None or self._loose_choice is not None:
            return {square: mine for diagram in self.diagrams for square, mine in diagram.certain().items()}
        tied, free, whole = self._shares
        shares = tied | dict.fromkeys(self.free, free)
        return {square: share > 0 for square, share in shares.items() if share in (0, whole)}

    def chances(self) -> Chances | None:
        if self.left is None:
            density = self.problem.position.density
            return None if density is None else self._chances_at(Fraction(density).limit_denominator(10**12))
        tied, free, whole = self._shares
        by_square = {square: _ratio(share, whole) for square, share in tied.items()}
        by_square |= dict.fromkeys(self.free, _ratio(free, whole) if self.free else 0.0)
        size = len(self.free)
        fewest = self._free_range[0]
        scale = math.prod(self._free_range[1:])
        binomial = (math.lgamma(size + 1) - math.lgamma(fewest + 1) - math.lgamma(size - fewest + 1)) / math.log(10)
        digits = binomial + math.log10(self._rest[0][0]) - math.log10(scale)
        layouts = self._rest[0][0] * math.comb(size, fewest) // scale if digits < _MOST_DIGITS else None
        return Chances(by_square, None, layouts, round(digits, 6) + 0.0)

    def _chances_at(self, density: Fraction) -> Chances:
        by_square = dict.fromkeys(self.free, float(density))
        mine, safe = max(density.numerator, 1), max(density.denominator - density.numerator, 1)
        for diagram in self.diagrams:
            fewest, most = min(diagram.by_mines), max(diagram.by_mines)
            weights = {mines: mine ** (mines - fewest) * safe ** (most - mines) for mines in diagram.by_mines}
            whole = sum(weights[mines] * count for mines, count in diagram.by_mines.items())
            by_square |= {square: _ratio(share, whole) for square, share in diagram.weighted_mines(weights).items()}
        return Chances(by_square)

    def witness(self) -> frozenset[int]:
        """The mines of some layout that fits."""
        if self.left is None:
            return self._filled([min(diagram.by_mines) for diagram in self.diagrams], random.Random(0))
        choice = self._loose_choice
        return self.draw(random.Random(0)) if choice is None else self._filled(choice, random.Random(0))

    def draw(self, rng: random.Random) -> frozenset[int]:
        """The mines of a layout that fits the total, each such layout being equally likely."""
        choice, used = [], 0
        for diagram, fewest, after in zip(self.diagrams, self._fewest, self._rest[1:], strict=True):
            options = {mines: count * after[used + mines - fewest] for mines, count in diagram.by_mines.items()}
            choice.append(weighted_choice(options, rng))
            used += choice[-1] - fewest
        return self._filled(choice, rng)

    def _filled(self, choice: list[int], rng: random.Random) -> frozenset[int]:
        mines = [square for square, mine in self.problem.known.items() if mine]
        for diagram, amount in zip(self.diagrams, choice, strict=True):
            mines += diagram.draw(amount, rng)
        return frozenset(mines + ([] if self.left is None else rng.sample(self.free, self.left - sum(choice))))


def _ratio(share: int, whole: int) -> float:
    return share / whole if share in (0, whole) else doubtful(share / whole)
