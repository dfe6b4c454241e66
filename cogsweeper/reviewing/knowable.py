"""What a player could have known in one position of a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.solver.plain import plain_odds
from cogsweeper.solver.survey import survey

_PLACES = 4
_SMALLEST = 10**-_PLACES


@dataclass
class Knowable:
    safe: set[int] = field(default_factory=set)
    mines: set[int] = field(default_factory=set)
    odds: dict[int, float] = field(default_factory=dict)
    """Empty when a budget ran out."""
    error: float | None = None
    complete: bool = False
    """Whether `safe` and `mines` hold every certain square."""
    possible: bool = True

    def risk(self, square: int) -> float | None:
        return 0.0 if square in self.safe else 1.0 if square in self.mines else self.odds.get(square)

    def odds_record(self, position: Position) -> MoveOdds | None:
        if not self.odds:
            return None
        brief = {risk: _brief(risk) for risk in set(self.odds.values())}
        usual = Counter(map(brief.__getitem__, self.odds.values())).most_common(1)[0][0]
        names = position.geometry.name_table
        listed = {names[square]: brief[risk] for square, risk in self.odds.items() if brief[risk] != usual}
        return MoveOdds(squares=listed, elsewhere=usual, error=self.error)


def _brief(risk: float) -> float:
    return risk if risk in (0, 1) else min(max(round(risk, _PLACES), _SMALLEST), 1 - _SMALLEST)


def outlook_of(position: Position) -> Knowable:
    """Flags are the player's claims, so they count for nothing here."""
    risks = plain_odds(position)
    if risks is not None:
        odds = {square: risks[square] for square in position.covered}
        safe = {square for square, risk in odds.items() if risk == 0}
        return Knowable(safe, {square for square, risk in odds.items() if risk == 1}, odds, complete=True)
    found = survey(position)
    if not found.consistent:
        return Knowable(possible=found.consistent is None)
    mines = {square for square, is_mine in found.certain.items() if is_mine}
    outlook = Knowable(set(found.certain) - mines, mines, complete=found.complete)
    if chances := found.odds():
        outlook.odds, outlook.error = chances.by_square, chances.error
    return outlook


def joint_risk(position: Position, outlook: Knowable, squares: Sequence[int]) -> float | None:
    """The chance that any of the squares is a mine: each is counted on the supposition that those before are safe."""
    if not outlook.mines.isdisjoint(squares):
        return 1.0
    doubtful = [square for square in squares if square not in outlook.safe]
    survival = 1.0
    for index, square in enumerate(doubtful):
        if index:
            outlook = outlook_of(position.showing(dict.fromkeys(doubtful[:index], Mark.BLANK)))
        risk = outlook.risk(square)
        if risk is None or risk == 1 or len(doubtful) == 1:
            return risk
        survival *= 1 - risk
    return 1 - survival
