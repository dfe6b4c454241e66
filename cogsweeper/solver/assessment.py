"""What is certain in a position, and its odds. This is the one place that picks the kernels or the general solver.

No module outside `solver/` gives a position to a counter in any other way, and import-linter holds them to that. Two
things lie outside this claim, both in `survey.py`, because they involve no such choice:

- `survey_problem` takes a `Problem`, which is a bare list of facts, such as what is left part-way through a proof. The
  kernels read only whole positions, so the general solver is the only one that can answer.
- `fitting_layout` and `solve` look for one layout, and give no odds or certain squares.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.kernels.counting.cells import covered_risks
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.plain import count_by_kernel, plain_odds
from cogsweeper.solver.position_survey import survey
from cogsweeper.solver.survey import Survey


class NamedOdds(NamedTuple):
    by_name: dict[str, float]
    """Each covered square's chance of a mine."""
    error: float | None
    """None when exact; else a 95% bound on the error of any one square."""


class Assessment:
    """The kernels answer if they can count the position, and otherwise the general solver does.

    The general solver's answers are worked out when first asked for. Flags count for nothing unless they are trusted.
    """

    def __init__(self, position: Position, earlier: "Assessment | None" = None, *, for_proof: bool = False) -> None:
        """`earlier` is of a position before this one in the same game, whose work is carried on.

        An assessment `for_proof` always uses the general solver. A proof needs its `survey` anyway, and what is said
        beside the proof must agree with that. Its exact odds also give the number of layouts as a whole number.
        """
        self.position = position
        self._kernel_risks = None if for_proof else plain_odds(position)
        # Only a survey that has already been made is worth carrying on.
        self._earlier_survey = None if earlier is None else vars(earlier).get("survey")

    @cached_property
    def survey(self) -> Survey:
        """The general solver's findings, which `prove` can take."""
        found = survey(self.position, self._earlier_survey)
        self._earlier_survey = None  # So that a long game does not keep every survey alive.
        return found

    @property
    def is_by_kernel(self) -> bool:
        """Whether the kernels counted the position, so that the answers cost little."""
        return self._kernel_risks is not None

    @property
    def consistent(self) -> bool | None:
        """Whether some layout fits. None when the budget ran out before any was found."""
        return self.is_by_kernel or self.survey.consistent

    @property
    def complete(self) -> bool:
        """Whether `certain`, `safe` and `mines` hold every certain square."""
        return self.is_by_kernel or self.survey.complete

    @cached_property
    def certain(self) -> dict[int, bool]:
        """The squares in question that are the same in every layout, each with whether it is a mine.

        Trusted flags are not in question, and the squares just past a cropped edge are.
        """
        risks = self._kernel_risks
        if risks is None:
            return {square: mine for square, mine in self.survey.certain.items() if not is_option(square)}
        return {square: risks[square] == 1 for square in sorted(self.position.in_question) if risks[square] in (0, 1)}

    @cached_property
    def safe(self) -> set[int]:
        """The covered squares that are certainly safe."""
        return self._covered_and_certain(is_mine=False)

    @cached_property
    def mines(self) -> set[int]:
        """The covered squares that are certainly mines, trusted flags included."""
        return self._covered_and_certain(is_mine=True)

    @cached_property
    def exact_odds(self) -> Chances | None:
        """As `odds`, but None where they would have to be sampled."""
        risks = self._kernel_risks
        if risks is None:
            return self._on_covered_squares(self.survey.exact_odds())
        return Chances({square: risks[square] for square in self.position.covered})

    @cached_property
    def odds(self) -> Chances | None:
        """Each covered square's chance of a mine, exact if it can be counted and otherwise estimated.

        None on an impossible board, with neither a total nor a density, or past the budget.
        """
        if self.position.options and not self.survey.is_counted and self._is_all_certain:
            # Only the values of unknowns are left open, so there is nothing to sample.
            return Chances({square: float(square in self.mines) for square in self.position.covered})
        return self.exact_odds or self._on_covered_squares(self.survey.odds())

    @property
    def _is_all_certain(self) -> bool:
        return bool(self.consistent) and len(self.safe | self.mines) == len(self.position.covered)

    def named_odds(self) -> NamedOdds | None:
        """As `odds`, but by the names of the squares."""
        names = self.position.geometry.name_table
        if self._kernel_risks is not None:
            return NamedOdds(covered_risks(self.position.cells, HIDDEN, names, self._kernel_risks), None)
        if self.odds is None:
            return None
        return NamedOdds({names[square]: chance for square, chance in self.odds.by_square.items()}, self.odds.error)

    @staticmethod
    def kernel_counter(position: Position) -> Counter | None:
        """A new kernel counter that has counted the position, for a search that goes on to suppose other positions.

        None if the kernels cannot take the position, if no layout fits it, or if the count is over budget.
        """
        return count_by_kernel(position)

    def _covered_and_certain(self, is_mine: bool) -> set[int]:
        """The covered squares that are certainly mines, or else those that are certainly safe."""
        risks = self._kernel_risks
        if risks is not None:
            certain_risk = 1.0 if is_mine else 0.0
            return {square for square in self.position.covered if risks[square] == certain_risk}
        certain = self.survey.certain
        if self.survey.consistent is not False:
            certain = {**self.survey.problem.known, **certain}
        return {square for square in self.position.covered if certain.get(square) is is_mine}

    def _on_covered_squares(self, chances: Chances | None) -> Chances | None:
        """The general solver's odds with trusted flags added as mines, and squares past a cropped edge left out."""
        if chances is None:
            return None
        by_square = {square: chances.by_square.get(square, 1.0) for square in self.position.covered}
        return replace(chances, by_square=by_square)
