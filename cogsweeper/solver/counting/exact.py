"""Exact counting: the parts' diagrams joined by the total, in whole numbers throughout."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.problem import Problem, split
from cogsweeper.progress import progress
from cogsweeper.solver.counting.diagram import Diagram, weighted_choice

_MOST_DIGITS = 4_000  # Python refuses to print longer integers
_FINEST_DENOMINATOR = 10**12  # A density is taken as a fraction no finer than this.
QUICK_STATES = 12_000
"""The budget of a count that is tried first, before anything slower."""
STATES_A_SQUARE = 8
"""Even the narrowest part needs about so many, so budgets allow them on top."""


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
    budget = limits.Budget(states + STATES_A_SQUARE * sum(len(part.squares) for part in parts))
    with progress("Counting layouts"):
        return [Diagram(part, problem.known, problem.position.geometry, budget, problem.mines_left) for part in parts]


def short_of_certain(chance: float) -> float:
    """The chance, moved just inside 0 and 1 if it is not, so that rounding never turns a doubt into a certainty."""
    return min(max(chance, math.ulp(0.0)), math.nextafter(1.0, 0.0))


class Tally:
    """An exact count of a problem's layouts, from the diagrams of its parts and its interior squares.

    *Spare* mines are those beyond each part's fewest. Without a total, parts are independent and are weighted by the
    position's density.
    """

    def __init__(self, problem: Problem, diagrams: list[Diagram]) -> None:
        """Join the diagrams of all the parts by the total, and set `is_possible` to whether any layout fits."""
        self.problem, self.diagrams = problem, diagrams
        in_parts = {square for diagram in diagrams for group in diagram.groups for square in group}
        untied = [square for square in problem.unknown if square not in in_parts]
        self.interior = list(filter(is_counted, untied))
        self._free_options = list(filterfalse(is_counted, untied))
        """Options of unknowns that may be true or false whatever else is so."""
        self.mines_left = problem.mines_left
        self.is_possible = all(diagram.count for diagram in diagrams)
        if self.is_possible and self.mines_left is not None:
            self._fewest = [min(diagram.by_mines) for diagram in diagrams]
            self._spare = self.mines_left - sum(self._fewest)
            self._span = sum(max(diagram.by_mines) for diagram in diagrams) - sum(self._fewest)
            self.is_possible = self._spare >= 0 and (self._choice_with_slack is not None or self._rest[0][0] > 0)

    @cached_property
    def _choice_with_slack(self) -> list[int] | None:
        """A number of mines for each part that leaves the interior squares enough slack for any one part to change; or
        None.

        When there is such a choice the total decides nothing, and no large numbers are needed to show it.
        """
        choice, spare = list(self._fewest), self._spare
        for index, diagram in enumerate(self.diagrams):
            if spare > len(self.interior) // 2:
                choice[index] = max(diagram.by_mines)
                spare -= choice[index] - self._fewest[index]
        widest = max((max(each.by_mines) - min(each.by_mines) for each in self.diagrams), default=0)
        return choice if max(widest, 1) <= spare <= len(self.interior) - max(widest, 1) else None

    @cached_property
    def _interior_range(self) -> range:
        """The numbers of mines that the interior squares might hold, given the fewest and most that the parts can."""
        return range(max(self._spare - self._span, 0), min(self._spare, len(self.interior)) + 1)

    @cached_property
    def _rest(self) -> list[list[int]]:
        """`_rest[i][m]`: the ways to fill part i onwards and the interior squares, once m spare mines are used.

        All are scaled alike, so that the binomials of a huge board are never formed.
        """
        amounts, size = self._interior_range, len(self.interior)
        bits_an_entry = self._span * size.bit_length() + sum(diagram.bits for diagram in self.diagrams)
        if self._span**2 * bits_an_entry > limits.COUNT_BITS:
            raise OverBudgetError("there are too many parts to weigh against the total")
        last = [0] * (self._span + 1)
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
        """The weight of the layouts with a mine on each tied square, on any one interior square, and of all layouts."""
        tied: dict[int, int] = {}
        before, scale = [1], max(len(self.interior), 1)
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
        interior = sum(ways * self._rest[-1][used] * (self._spare - used) for used, ways in enumerate(before))
        return tied, interior, scale * self._rest[0][0]

    def certain(self) -> dict[int, bool]:
        """The squares that are the same in every layout, each with whether it is a mine."""
        if self.mines_left is None or self._choice_with_slack is not None:
            return {square: mine for diagram in self.diagrams for square, mine in diagram.certain().items()}
        tied, interior, whole = self._shares
        shares = tied | dict.fromkeys(self.interior, interior)
        return {square: share > 0 for square, share in shares.items() if share in (0, whole)}

    def chances(self) -> Chances | None:
        """The exact odds of the unknown squares, with the number of layouts; None with no total or density."""
        if self.mines_left is None:
            density = self.problem.position.density
            if density is None:
                return None
            return self._chances_at(Fraction(density).limit_denominator(_FINEST_DENOMINATOR))
        tied, interior, whole = self._shares
        by_square = {square: _ratio(share, whole) for square, share in tied.items()}
        by_square |= dict.fromkeys(self.interior, _ratio(interior, whole) if self.interior else 0.0)
        size = len(self.interior)
        fewest = self._interior_range[0]
        scale = math.prod(self._interior_range[1:])
        binomial = (math.lgamma(size + 1) - math.lgamma(fewest + 1) - math.lgamma(size - fewest + 1)) / math.log(10)
        scaled_layouts = self._rest[0][0] << len(self._free_options)
        digits = binomial + math.log10(scaled_layouts) - math.log10(scale)
        layouts = scaled_layouts * math.comb(size, fewest) // scale if digits < _MOST_DIGITS else None
        return Chances(by_square, None, layouts, round(digits, 6) + 0.0)

    def _chances_at(self, density: Fraction) -> Chances:
        """The odds when there is no total, and each square has a mine with this prior probability."""
        by_square = dict.fromkeys(self.interior, float(density))
        mine, safe = max(density.numerator, 1), max(density.denominator - density.numerator, 1)
        for diagram in self.diagrams:
            fewest, most = min(diagram.by_mines), max(diagram.by_mines)
            weights = {mines: mine ** (mines - fewest) * safe ** (most - mines) for mines in diagram.by_mines}
            whole = sum(weights[mines] * count for mines, count in diagram.by_mines.items())
            by_square |= {square: _ratio(share, whole) for square, share in diagram.weighted_mines(weights).items()}
        return Chances(by_square)

    def witness(self) -> frozenset[int]:
        """The mines of some layout that fits."""
        if self.mines_left is None:
            return self._layout_with([min(diagram.by_mines) for diagram in self.diagrams], random.Random(0))
        choice = self._choice_with_slack
        return self.draw(random.Random(0)) if choice is None else self._layout_with(choice, random.Random(0))

    def draw(self, rng: random.Random) -> frozenset[int]:
        """The mines of a layout that fits the total, each such layout being equally likely."""
        choice, used = [], 0
        for diagram, fewest, after in zip(self.diagrams, self._fewest, self._rest[1:], strict=True):
            options = {mines: count * after[used + mines - fewest] for mines, count in diagram.by_mines.items()}
            choice.append(weighted_choice(options, rng))
            used += choice[-1] - fewest
        return self._layout_with(choice, rng)

    def _layout_with(self, choice: list[int], rng: random.Random) -> frozenset[int]:
        """All the mines of a random layout that gives each part the number of mines in `choice`."""
        mines = [square for square, mine in self.problem.known.items() if mine]
        for diagram, amount in zip(self.diagrams, choice, strict=True):
            mines += diagram.draw(amount, rng)
        if self.mines_left is not None:
            mines += rng.sample(self.interior, self.mines_left - sum(choice))
        return frozenset(mines + [option for option in self._free_options if rng.getrandbits(1)])


def _ratio(share: int, whole: int) -> float:
    """`share / whole` as a float, which is 0 or 1 only if that is exactly so."""
    return share / whole if share in (0, whole) else short_of_certain(share / whole)
