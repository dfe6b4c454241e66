"""What is shown on top of a board's squares: marks, odds, and the move in question."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from cogsweeper.estimates import is_usable, rounded
from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step

SquareMark = Literal["safe", "mine", "safe-if", "mine-if", "laid", "wrong"]
"""Proven safe, a proven mine, either of those if the board was read rightly,
a mine of the layout, or a number that is in question."""
_FEW_SQUARES = 12


class Overlay(BaseModel):
    """What is shown on top of the squares, by name. `board.js` paints the same."""

    marks: dict[str, SquareMark] = {}
    odds: MoveOdds | None = None
    best: str | None = None
    played: list[str] = []
    doubted: list[str] = []
    """The position's doubts, of which the squares are ringed."""

    @classmethod
    def of(cls, explanation: Explanation) -> "Overlay":
        guess = explanation.guess
        wrong: dict[str, SquareMark] = {name: "wrong" for each in explanation.findings for name in each.squares}
        return cls(
            doubted=explanation.position.doubts if explanation.position else [],
            marks=wrong | marks_of(explanation.steps),
            odds=explanation.odds and compact(explanation.odds),
            best=guess.square if guess else None,
        )


def marks_of(steps: Sequence[Step]) -> dict[str, SquareMark]:
    marks: dict[str, SquareMark] = {}
    for step in steps:
        safe: SquareMark = "safe-if" if step.assumes else "safe"
        mine: SquareMark = "mine-if" if step.assumes else "mine"
        marks |= dict.fromkeys(step.safe, safe) | dict.fromkeys(step.mines, mine)
    return marks


def compact(odds: Odds) -> MoveOdds | None:
    """The odds with the figure that most squares share given once. None if they are too rough to show."""
    if not is_usable(odds.error):
        return None
    shown = {name: _brief(rounded(chance, odds.error)) for name, chance in odds.squares.items()}
    commonest = Counter(chance for chance in shown.values() if 0 < chance < 1).most_common(1)
    usual = commonest[0][0] if commonest and commonest[0][1] > _FEW_SQUARES else None
    squares = {name: chance for name, chance in shown.items() if chance != usual}
    return MoveOdds(squares=squares, elsewhere=usual, error=odds.error)


def _brief(chance: float) -> float:
    return chance if chance in (0, 1) else min(max(round(chance, 6), 1e-6), 1 - 1e-6)
