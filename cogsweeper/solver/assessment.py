"""What is certain in a position, and its odds. This is the one place that picks the kernels or the general solver."""

from dataclasses import replace
from functools import cached_property

from cogsweeper.board.position import Position
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.plain import plain_odds
from cogsweeper.solver.survey import Survey, survey


class Assessment:
    """Each answer is worked out when it is first asked for. Flags count for nothing unless they are trusted."""

    def __init__(self, position: Position, earlier: "Assessment | None" = None) -> None:
        """`earlier` is of a position before this one in the same game, whose work is carried on."""
        self.position = position
        self._risks = plain_odds(position)
        self._earlier = None if earlier is None else vars(earlier).get("survey")

    @cached_property
    def survey(self) -> Survey:
        """The general solver's findings, which `prove` can take."""
        earlier, self._earlier = self._earlier, None
        return survey(self.position, earlier)

    @property
    def is_by_kernel(self) -> bool:
        return self._risks is not None

    @property
    def consistent(self) -> bool | None:
        """None when the budget ran out before any layout was found."""
        return True if self._risks is not None else self.survey.consistent

    @property
    def complete(self) -> bool:
        """Whether `safe` and `mines` hold every certain square."""
        return self._risks is not None or self.survey.complete

    @cached_property
    def safe(self) -> set[int]:
        return self._certain(False)

    @cached_property
    def mines(self) -> set[int]:
        return self._certain(True)

    @cached_property
    def exact_odds(self) -> Chances | None:
        """As `odds`, but None where they would have to be sampled."""
        if self._risks is None:
            return self._on_covered(self.survey.exact_odds())
        return Chances({square: self._risks[square] for square in self.position.covered})

    @cached_property
    def odds(self) -> Chances | None:
        """For each covered square. None on an impossible board, with no total or density, or past the budget."""
        return self.exact_odds or self._on_covered(self.survey.odds())

    def _certain(self, mine: bool) -> set[int]:
        if self._risks is not None:
            risks, risk = self._risks, float(mine)
            return {square for square in self.position.covered if risks[square] == risk}
        certain = self.survey.certain
        if self.survey.consistent is not False:
            certain = {**self.survey.problem.known, **certain}
        return {square for square in self.position.covered if certain.get(square) is mine}

    def _on_covered(self, chances: Chances | None) -> Chances | None:
        """Trusted flags are not among the unknowns, and the squares past a cropped edge are not on the board."""
        if chances is None:
            return None
        return replace(
            chances, by_square={square: chances.by_square.get(square, 1.0) for square in self.position.covered}
        )
