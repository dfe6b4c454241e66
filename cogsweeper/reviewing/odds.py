"""The odds as a review needs them: for several squares at once, and in brief for the record."""

from collections import Counter
from collections.abc import Sequence

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import Geometry
from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.counting.exact import Chances

_PLACES = 4
_SMALLEST = 10**-_PLACES


def odds_record(odds: Chances, geometry: Geometry) -> MoveOdds | None:
    """The odds rounded to store, with the commonest risk given once for all its squares. None if they say nothing."""
    squares_by_risk = Counter(odds.by_square.values())
    if not squares_by_risk or not is_usable(odds.error):
        return None
    stored = {risk: _to_four_places(rounded(risk, odds.error)) for risk in squares_by_risk}
    [(commonest_risk, _)] = squares_by_risk.most_common(1)
    usual = stored[commonest_risk]
    names = geometry.name_table
    others = {names[square]: stored[risk] for square, risk in odds.by_square.items() if stored[risk] != usual}
    return MoveOdds(squares=others, elsewhere=usual, error=odds.error)


def _to_four_places(risk: float) -> float:
    """A rounded risk that is 0 or 1 only if it was exactly so."""
    if risk in (0, 1):
        return risk
    return min(max(round(risk, _PLACES), _SMALLEST), 1 - _SMALLEST)


def risk_of(assessment: Assessment | None, squares: Sequence[int]) -> float | None:
    """The chance that any of the squares is a mine: each is counted on the supposition that those before are safe.

    None if the odds are unknown, or too rough to give any figure.
    """
    if assessment is None:
        return None
    if not assessment.mines.isdisjoint(squares):
        return 1.0
    uncertain = [square for square in squares if square not in assessment.safe]
    if not uncertain:
        return 0.0
    if assessment.odds is None or not is_usable(error_of(assessment, squares)):
        return None
    first, *others = uncertain
    risk_of_first = assessment.odds.by_square[first]
    if not others:
        return risk_of_first
    with_first_safe = Assessment(assessment.position.showing({first: Mark.BLANK}))
    risk_of_others = risk_of(with_first_safe, others)
    if risk_of_others is None:
        return None
    return 1 - (1 - risk_of_first) * (1 - risk_of_others)


def error_of(assessment: Assessment, squares: Sequence[int]) -> float | None:
    """A 95% bound on the error of `risk_of` these squares. None if it is exact."""
    uncertain = [square for square in squares if square not in assessment.safe]
    if not uncertain or not assessment.mines.isdisjoint(squares):
        return None
    if assessment.odds is None or assessment.odds.error is None:
        return None
    return assessment.odds.error * len(uncertain)
