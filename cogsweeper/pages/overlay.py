"""What is shown on top of a board's squares: marks, odds, and the move in question."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import badges_of
from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.report import Finding
from cogsweeper.trace.steps import Step, chosen_by

SquareMark = Literal["safe", "mine", "safe-if", "mine-if", "laid", "wrong"]
"""Proven safe, a proven mine, either of those if the board was read rightly,
a mine of the layout, or a number that is in question."""
_MOST_SQUARES_WITH_ONE_FIGURE = 12  # When more squares than this share a chance, it is not written on each of them.
_DECIMAL_PLACES = 6


class BadgeData(BaseModel):
    """A `Badge` as board.js takes it."""

    text: str
    meaning: str
    options: list[str]


class Overlay(BaseModel):
    """What is shown on top of the squares, by name. `Board.show` of board.js takes the same fields."""

    marks: dict[str, SquareMark] = {}
    badges: dict[str, BadgeData] = {}
    """What is shown of a variant's unknowns, by a square's name or by a letter such as `(A)`."""
    odds: MoveOdds | None = None
    best: str | None = None
    """The recommended square."""
    played: list[str] = []
    doubted: list[str] = []
    """The position's doubts, of which the squares are ringed."""

    def with_unknowns(self, board: Position, chosen: Iterable[str]) -> "Overlay":
        """The same overlay with badges for these true options. Any position of the same `board` will do."""
        if not board.options:
            return self
        badges = badges_of(board.geometry, chosen, board.wording)
        return self.model_copy(update={"badges": {at: BadgeData(**each._asdict()) for at, each in badges.items()}})

    def with_proven(self, board: Position, steps: Iterable[Step]) -> "Overlay":
        """The same overlay with badges for the values that these steps prove."""
        return self.with_unknowns(board, chosen_by(steps))

    @classmethod
    def of(cls, explanation: Explanation) -> "Overlay":
        """All that an explanation found."""
        return cls(
            marks=marks_of_findings(explanation.findings) | marks_of(explanation.steps),
            odds=_odds_to_show(explanation.odds) if explanation.odds else None,
            best=explanation.guess.square if explanation.guess else None,
            doubted=explanation.position.doubts if explanation.position else [],
        )


def marks_of(steps: Iterable[Step]) -> dict[str, SquareMark]:
    """By name, the mark of each square that these steps settle."""
    marks: dict[str, SquareMark] = {}
    for step in steps:
        for name in step.safe:
            marks[name] = "safe-if" if step.assumes else "safe"
        for name in step.mines:
            marks[name] = "mine-if" if step.assumes else "mine"
    return marks


def marks_of_findings(findings: Iterable[Finding]) -> dict[str, SquareMark]:
    """By name, the mark of each square or clue that these findings put in question."""
    return {name: "wrong" for finding in findings for name in finding.squares}


def _odds_to_show(odds: Odds) -> MoveOdds | None:
    """The odds rounded to their error, with a chance that many squares share given once. None if they are too rough."""
    if not is_usable(odds.error):
        return None
    chances = {name: _shortened(rounded(chance, odds.error)) for name, chance in odds.squares.items()}
    shared = _widely_shared_chance(chances.values())
    own_chances = {name: chance for name, chance in chances.items() if chance != shared}
    return MoveOdds(squares=own_chances, elsewhere=shared, error=odds.error)


def _widely_shared_chance(chances: Iterable[float]) -> float | None:
    """The commonest chance short of certainty, if many squares have it."""
    counts = Counter(chance for chance in chances if 0 < chance < 1)
    for chance, count in counts.most_common(1):
        if count > _MOST_SQUARES_WITH_ONE_FIGURE:
            return chance
    return None


def _shortened(chance: float) -> float:
    """A chance with few decimal places, which is 0 or 1 only if it was so before."""
    if chance in (0, 1):
        return chance
    least = 1 / 10.0**_DECIMAL_PLACES
    return min(max(round(chance, _DECIMAL_PLACES), least), 1 - least)
