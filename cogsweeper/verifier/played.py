"""Checking steps that play a board, where each safe square shows its number before the next step is taken."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.checker import StepChecker, check_board
from cogsweeper.verifier.outcome import Outcome


def check_play(start: Position, end: Position, steps: Sequence[Step], outcome: Outcome) -> Position:
    """Check steps in turn, uncovering what each proves safe, and return the position that they lead to.

    `end` has the numbers that are to be shown. It stops at the first step that fails.
    """
    checker = StepChecker(start, outcome)
    position = start
    complaints = len(outcome.problems)
    for step in steps:
        checker.check_all([step])
        if len(outcome.problems) > complaints:
            return position
        shown = _revealing(position, end, map(start.geometry.find, step.safe), map(start.geometry.find, step.mines))
        if shown is not position:
            position = shown
            checker.play_on(position)
    check_board(position, outcome)
    return position


def _revealing(position: Position, end: Position, safe: Iterable[int], mines: Iterable[int]) -> Position:
    """The position once these safe squares, and all round each 0, show what they do in `end`.

    Any of the `mines` that has a clue of its own shows that too. If nothing changes, it is the same object.
    """
    opened = [square for square in safe if end.cells[square] not in (*HIDDEN, Mark.MINE)]
    for square in opened:  # This list grows as the flood spreads.
        if end.numbers.get(square) == 0 and end.clue(square).kind.zero_is_clear:
            around = (other for other in end.clue(square).looks_at if other in end.uncovered)
            opened += [other for other in around if other not in position.uncovered and other not in opened]
    posted = {square: end.posted[square] for square in (*opened, *mines) if square in end.posted}
    if not opened and not posted:
        return position
    shown = position.showing({square: end.cells[square] for square in opened})
    return replace(shown, posted={**position.posted, **posted})
