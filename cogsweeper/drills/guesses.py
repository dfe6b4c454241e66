"""Drills in which nothing is certain: find the 50/50, or the best guess."""

from cogsweeper.board.position import Position
from cogsweeper.guessing.unavoidable import unavoidable
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.reviewing.costs import GRADES
from cogsweeper.solver.assessment import Assessment

_FEWEST_WRONG = 6  # squares, or the answer would be found by luck
_LARGEST_ENDGAME = 16  # covered squares


def fifty_fifties(position: Position) -> list[int]:
    """The squares that are a mine half the time, whatever is uncovered later."""
    odds = Assessment(position).exact_odds
    even = [square for square, risk in odds.by_square.items() if abs(risk - 0.5) < 1e-9] if odds else []
    return [square for square in even if unavoidable(position, square)]


def hides_a_fifty_fifty(position: Position) -> bool:
    return 0 < len(fifty_fifties(position)) <= len(position.covered) - _FEWEST_WRONG


def has_a_best_guess(position: Position) -> bool:
    """Whether the game is solved, and most guesses would be a mistake."""
    if len(position.covered) > _LARGEST_ENDGAME:
        return False
    found = win_chances(position, position.covered)
    if found is None or not found.exact:
        return False
    poor = sum(found.cost(square) >= GRADES["inaccuracy"] for square in position.covered)
    return poor >= max(_FEWEST_WRONG, 0.7 * len(position.covered))
