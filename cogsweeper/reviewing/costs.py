"""What a risk gave up against the best move, and the grade that it earns by that."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.guessing.unavoidable import unavoidable
from cogsweeper.guessing.win_chances import WinChances, win_chances
from cogsweeper.reviewing.models import Alternative, Grade, ReviewedMove
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.plain import counted

# The least cost that earns each grade. Estimates are not trusted to tell apart guesses closer than the last.
GRADES: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.05, "inaccuracy": 0.02}
_PLACES = 12  # so that equal chances, reached by different sums, cost nothing


def sealed_squares(targets: Sequence[int], now: Assessment) -> list[str]:
    """The squares among which a guess had to be made, if no safe move could ever tell more about the targets."""
    doubtful = [target for target in targets if target not in now.safe]
    found = unavoidable(now.position, doubtful[0])
    return now.position.geometry.names(found.squares) if found and set(doubtful) <= set(found.squares) else []


def weigh(move: ReviewedMove, targets: Sequence[int], now: Assessment) -> None:
    """Give a move that was not provably safe its cost and, where it was a forced guess, the best one."""
    position, risk = now.position, move.mine_probability
    odds = now.odds if risk is not None and not now.safe else None
    if risk is None or not (now.safe or odds):
        move.cost = None
        return
    guess = choose_guess(position, odds.by_square, odds.error) if odds else None
    if guess is not None:
        move.best = Alternative(square=guess.square, mine_probability=guess.mine_probability, text=guess.text)
    agents = [position.geometry.find(guess.square)] if guess else []
    doubtful = [target for target in targets if target not in now.safe]
    found = win_chances(position, [*doubtful, *agents])
    if found is None:
        least = guess.mine_probability if guess else 0.0
        move.cost = 0.0 if move.sealed and risk <= 0.5 else max(risk - least, 0.0)
        move.cost_method = "estimate"
        if move.error is not None and move.cost <= move.error and move.targets != [guess and guess.square]:
            move.cost = move.cost_method = None
        return
    # A rough estimate does not overrule the agent, which looks further ahead.
    best = found.best if not agents or (found.exact and round(found.cost(agents[0]), _PLACES)) else agents[0]
    if odds and best not in agents:
        move.best = Alternative(square=position.geometry.name(best), mine_probability=odds.by_square[best])
    move.win_probability, is_exact = _chance_after(doubtful, risk, found, now)
    move.cost = max(round(found.chances[best] - move.win_probability, _PLACES), 0.0)
    move.cost_method = "exact" if is_exact else "estimate"


def grade_of(move: ReviewedMove) -> Grade:
    if move.verdict == "proven_mine":
        return "blunder"
    is_fault = move.verdict == "wrong_flag" or (move.verdict == "needless_guess" and move.cost != 0)
    surely_lost = (move.cost or 0) - (move.error or 0)
    earned = (grade for grade, least in GRADES.items() if surely_lost >= least)
    return next(earned, "inaccuracy" if is_fault else "sound")


def total_error(moves: Iterable[ReviewedMove]) -> float | None:
    """A bound on the error of a figure that is made of these moves' risks or costs. None if they are all exact."""
    errors = [move.error for move in moves if move.error is not None]
    return sum(errors) if errors else None


class Losses(NamedTuple):
    charged: dict[int, float]
    """By move, each costly mistake's part of the game's cost. Together they come to at most 1."""
    share: float
    """How much of its chance of winning the game gave up."""

    def cost(self, moves: Iterable[ReviewedMove] | None = None) -> float:
        """Of these moves, or of the whole game."""
        numbers = self.charged if moves is None else [move.number for move in moves]
        return round(sum(self.charged.get(number, 0.0) for number in numbers), _PLACES)


def losses_of(moves: Iterable[ReviewedMove]) -> Losses:
    """A game has one chance to lose, so a mistake is charged only on the share of it that earlier ones had left."""
    charged, left = {}, 1.0
    for move in moves:
        if move.is_mistake and move.cost:
            charged[move.number] = left * move.cost
            best = 1.0 if move.win_probability is None else move.cost + move.win_probability
            left *= 1 - move.cost / best
    return Losses(charged, 1 - left)


def _chance_after(squares: list[int], risk: float, found: WinChances, now: Assessment) -> tuple[float, bool]:
    """Of winning after opening all of these at once, as a chord does, and whether that is exact."""
    worst = min(squares, key=found.chances.__getitem__)
    if risk == 1:
        return 0.0, found.exact
    if len(squares) == 1:
        return found.chances[worst], found.exact
    if found.exact:
        try:
            return _solved_after(squares, now.position, limits.Budget(limits.CHORD_OUTCOMES)), True
        except OverBudgetError:
            pass
    assert now.odds is not None
    return found.chances[worst] * (1 - risk) / (1 - now.odds.by_square[worst]), False


def _solved_after(squares: list[int], position: Position, budget: limits.Budget) -> float:
    """The first square shows each number in turn, and the others are opened whatever it shows."""
    budget.spend()
    first, *others = squares
    before = counted(position)
    if before is None or before.risk(first) == 1:
        return 0.0
    if not others:
        found = win_chances(position, squares)
        if found is None or not found.exact:
            raise OverBudgetError("the endgame was not solved")
        return found.chances[first]
    chance = 0.0
    for number in range(len(position.geometry.neighbours(first)) + 1):
        shown = position.showing({first: number})
        if after := counted(shown):
            chance += math.exp(after.log_layouts - before.log_layouts) * _solved_after(others, shown, budget)
    return chance
