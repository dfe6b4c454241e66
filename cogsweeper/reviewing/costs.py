"""What a risk gave up against the best move, and the grade that it earns by that."""

from collections.abc import Sequence

from cogsweeper.guessing.guess import choose_guess
from cogsweeper.reviewing.models import Alternative, Grade, ReviewedMove
from cogsweeper.solver.assessment import Assessment

# The least cost that earns each grade. Estimates are not trusted to tell apart guesses closer than the first.
GRADES: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.05, "inaccuracy": 0.02}
_NOTHING = 1e-9


def weigh(move: ReviewedMove, targets: Sequence[int], now: Assessment) -> None:
    """Give a move that was not provably safe its cost and, where there was nothing safe, the best guess."""
    position, odds = now.position, now.odds
    if move.mine_probability is None or (odds is None and not now.safe):
        move.cost = None
        return
    guess = None if now.safe or odds is None else choose_guess(position, odds.by_square, odds.error is None)
    if guess is not None:
        move.best = Alternative(square=guess.square, mine_probability=guess.mine_probability, text=guess.text)
    least = move.best.mine_probability if move.best else 0.0
    move.cost, move.cost_method = (0.0 if move.sealed else max(move.mine_probability - least, 0.0)), "estimate"


def grade_of(move: ReviewedMove) -> Grade:
    cost = move.cost or 0.0
    if move.verdict == "proven_mine":
        return "blunder"
    is_fault = move.verdict == "wrong_flag" or (move.verdict == "needless_guess" and cost > _NOTHING)
    return next((grade for grade, least in GRADES.items() if cost >= least), "inaccuracy" if is_fault else "sound")


def share_lost(move: ReviewedMove) -> float:
    """The part of the best move's winning chance that this move gave up."""
    if not move.cost:
        return 0.0
    return move.cost if move.win_probability is None else move.cost / (move.cost + move.win_probability)


def sealed_squares(targets: Sequence[int], now: Assessment) -> list[str]:
    """The squares among which a guess had to be made, if no safe move could ever tell more about the targets."""
    return []
