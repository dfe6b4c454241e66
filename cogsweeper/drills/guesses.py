"""Drills in which nothing is certain: find the 50/50, or the best guess."""

from cogsweeper.board.position import Position
from cogsweeper.guessing.unavoidable import unavoidable
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.reviewing.costs import GRADES
from cogsweeper.solver.assessment import Assessment

_FEWEST_WRONG = 6  # squares that are a wrong answer, or the right one would be found by luck
_LEAST_SHARE_WRONG = 0.7  # of the covered squares, in a drill on the best guess
_LARGEST_ENDGAME = 16  # covered squares
_ROUNDING_ERROR = 1e-9


def fifty_fifties(position: Position) -> list[int]:
    """The squares that are a mine half the time, whatever is uncovered later."""
    odds = Assessment(position).exact_odds
    if odds is None:
        return []
    even = [square for square, risk in odds.by_square.items() if abs(risk - 0.5) < _ROUNDING_ERROR]
    return [square for square in even if unavoidable(position, square)]


def hides_a_fifty_fifty(position: Position) -> bool:
    """Whether a position has an unavoidable 50/50, and enough other covered squares to make finding it a drill."""
    return 0 < len(fifty_fifties(position)) <= len(position.covered) - _FEWEST_WRONG


def has_a_best_guess(position: Position) -> bool:
    """Whether a position is a small endgame that can be solved exactly, and in which most guesses are a mistake."""
    if len(position.covered) > _LARGEST_ENDGAME:
        return False
    wins = win_chances(position, position.covered)
    if wins is None or not wins.exact:
        return False
    poor_guesses = sum(wins.cost(square) >= GRADES["inaccuracy"] for square in position.covered)
    return poor_guesses >= max(_FEWEST_WRONG, _LEAST_SHARE_WRONG * len(position.covered))
