"""What is shown on top of a board's squares: marks, odds, and the move in question."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from cogsweeper.reviewing.models import MoveOdds
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step

SquareMark = Literal["safe", "mine", "laid", "wrong"]
"""Proven safe, a proven mine, a mine of the layout, or a number that is in question."""


class Overlay(BaseModel):
    """What is shown on top of the squares, by name. `board.js` paints the same."""

    marks: dict[str, SquareMark] = {}
    odds: MoveOdds | None = None
    best: str | None = None
    played: list[str] = []

    @classmethod
    def of(cls, explanation: Explanation) -> "Overlay":
        guess = explanation.guess
        wrong: dict[str, SquareMark] = {name: "wrong" for each in explanation.findings for name in each.squares}
        return cls(
            marks=wrong | marks_of(explanation.steps),
            odds=explanation.odds and compact(explanation.odds),
            best=guess.square if guess else None,
        )


def marks_of(steps: Sequence[Step]) -> dict[str, SquareMark]:
    marks: dict[str, SquareMark] = {name: "safe" for step in steps for name in step.safe}
    return marks | {name: "mine" for step in steps for name in step.mines}


def compact(odds: Odds) -> MoveOdds:
    """The odds with the figure that most squares share given once, so that the board need not repeat it."""
    rounded = {
        name: chance if chance in (0, 1) else min(max(round(chance, 6), 1e-6), 1 - 1e-6)
        for name, chance in odds.squares.items()
    }
    doubts = Counter(chance for chance in rounded.values() if 0 < chance < 1).most_common(1)
    usual = doubts[0][0] if doubts and doubts[0][1] > 12 else None
    squares = {name: chance for name, chance in rounded.items() if chance != usual}
    return MoveOdds(squares=squares, elsewhere=usual, error=odds.error)
