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
    tally = Counter(odds.by_square.values())
    if not tally or not is_usable(odds.error):
        return None
    brief = {risk: _brief(rounded(risk, odds.error)) for risk in tally}
    usual, names = brief[tally.most_common(1)[0][0]], geometry.name_table
    listed = {names[square]: brief[risk] for square, risk in odds.by_square.items() if brief[risk] != usual}
    return MoveOdds(squares=listed, elsewhere=usual, error=odds.error)


def _brief(risk: float) -> float:
    return risk if risk in (0, 1) else min(max(round(risk, _PLACES), _SMALLEST), 1 - _SMALLEST)


def risk_of(now: Assessment | None, squares: Sequence[int]) -> float | None:
    """The chance that any of the squares is a mine: each is counted on the supposition that those before are safe.

    None if the odds are unknown, or too rough to give any figure.
    """
    if now is None:
        return None
    if not now.mines.isdisjoint(squares):
        return 1.0
    doubtful = [square for square in squares if square not in now.safe]
    if not doubtful:
        return 0.0
    if now.odds is None or not is_usable(error_of(now, squares)):
        return None
    risk = now.odds.by_square[doubtful[0]]
    if len(doubtful) == 1:
        return risk
    rest = risk_of(Assessment(now.position.showing({doubtful[0]: Mark.BLANK})), doubtful[1:])
    return None if rest is None else 1 - (1 - risk) * (1 - rest)


def error_of(now: Assessment, squares: Sequence[int]) -> float | None:
    """A 95% bound on the error of `risk_of` these squares. None if it is exact."""
    undecided = [square for square in squares if square not in now.safe]
    if not undecided or not now.mines.isdisjoint(squares) or now.odds is None or now.odds.error is None:
        return None
    return now.odds.error * len(undecided)
