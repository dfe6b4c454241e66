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
from cogsweeper.reviewing.figures import total_error
from cogsweeper.reviewing.models import Alternative, Grade, ReviewedMove
from cogsweeper.solver.assessment import Assessment

# The least cost that earns each grade. Estimates are not trusted to tell apart guesses closer than the last.
GRADES: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.05, "inaccuracy": 0.02}
_PLACES = 12  # so that equal chances, reached by different sums, cost nothing


def sealed_squares(targets: Sequence[int], assessment: Assessment) -> list[str]:
    """The squares among which a guess had to be made, if no safe move could ever tell more about the targets."""
    uncertain = [target for target in targets if target not in assessment.safe]
    pocket = unavoidable(assessment.position, uncertain[0])
    if not pocket or not set(uncertain) <= set(pocket.squares):
        return []
    return assessment.position.geometry.names(pocket.squares)


def add_cost(move: ReviewedMove, targets: Sequence[int], assessment: Assessment) -> None:
    """Give a move that was not provably safe its cost and, if nothing was safe, the best guess to compare it with."""
    position = assessment.position
    risk = move.mine_probability
    odds = None if risk is None or assessment.safe else assessment.odds
    if risk is None or not (assessment.safe or odds):
        move.cost = None
        return
    guess = choose_guess(position, odds.by_square, odds.error) if odds else None
    uncertain = [target for target in targets if target not in assessment.safe]
    compared = list(uncertain)
    agents_square = None
    if guess is not None:
        move.best = Alternative(square=guess.square, mine_probability=guess.mine_probability, text=guess.text)
        agents_square = position.geometry.find(guess.square)
        compared.append(agents_square)
    wins = win_chances(position, compared)
    if wins is None:
        _add_cost_by_risk(move, risk, guess.mine_probability if guess else 0.0, guess.square if guess else None)
        return
    best = best_square(wins, agents_square)
    if odds and best != agents_square:
        move.best = Alternative(square=position.geometry.name(best), mine_probability=odds.by_square[best])
    move.win_probability, is_exact = _win_chance_after(uncertain, risk, wins, assessment)
    move.cost = max(round(wins.chances[best] - move.win_probability, _PLACES), 0.0)
    move.cost_method = "exact" if is_exact else "estimate"


def best_square(wins: WinChances, agents_square: int | None) -> int:
    """The best square to probe. The agent's guess stands unless exact chances of winning show a better one."""
    if agents_square is None:
        return wins.best
    # A rough estimate does not overrule the agent, which looks further ahead.
    is_beaten = wins.exact and round(wins.cost(agents_square), _PLACES) != 0
    return wins.best if is_beaten else agents_square


def _add_cost_by_risk(move: ReviewedMove, risk: float, agents_risk: float, agents_guess: str | None) -> None:
    """Where the chances of winning are unknown, estimate a move's cost as its risk beyond that of the agent's move.

    The cost is left unknown if the error of sampled odds could account for it.
    """
    is_unavoidable = bool(move.sealed) and risk <= 0.5
    cost = 0.0 if is_unavoidable else max(risk - agents_risk, 0.0)
    is_within_error = move.error is not None and cost <= move.error
    if is_within_error and move.targets != [agents_guess]:
        move.cost = None
        move.cost_method = None
    else:
        move.cost = cost
        move.cost_method = "estimate"


def grade_of(move: ReviewedMove) -> Grade:
    """The grade that a move earns by its verdict, and by as much of its cost as lies beyond any error."""
    if move.verdict == "proven_mine":
        return "blunder"
    surely_lost = (move.cost or 0) - (move.error or 0)
    for grade, least_cost in GRADES.items():
        if surely_lost >= least_cost:
            return grade
    is_costly_guess = move.verdict == "needless_guess" and move.cost != 0
    return "inaccuracy" if is_costly_guess or move.verdict == "wrong_flag" else "sound"


class Charges(NamedTuple):
    """The cost of a game, shared out among its mistakes."""

    by_move: dict[int, float]
    """Each costly mistake's part, by the move's number. Together they come to at most 1."""
    errors: dict[int, float | None]
    """The error of each of those mistakes' own cost."""
    share_given_up: float
    """How much of its chance of winning the game gave up."""

    def cost(self, moves: Iterable[ReviewedMove]) -> float:
        """The sum that is charged to these moves."""
        return round(sum(self.by_move.get(move.number, 0.0) for move in moves), _PLACES)

    def error(self, moves: Iterable[ReviewedMove]) -> float | None:
        """The error of the sum that is charged to these moves. None if no odds behind it were sampled.

        A charge is scaled by the costs of all the earlier mistakes, so their errors count too.
        """
        last = max((move.number for move in moves if move.number in self.by_move), default=0)
        return total_error(error for number, error in self.errors.items() if number <= last)


def charges_of(moves: Iterable[ReviewedMove]) -> Charges:
    """Charge each mistake its cost, scaled by the share of the chance of winning that earlier ones had left."""
    by_move = {}
    errors = {}
    share_left = 1.0
    for move in moves:
        if move.is_mistake and move.cost:
            by_move[move.number] = share_left * move.cost
            errors[move.number] = move.error
            best_chance = 1.0 if move.win_probability is None else move.cost + move.win_probability
            share_left *= 1 - move.cost / best_chance
    return Charges(by_move, errors, 1 - share_left)


def _win_chance_after(squares: list[int], risk: float, wins: WinChances, assessment: Assessment) -> tuple[float, bool]:
    """The chance of winning after probing all these squares at once, as a chord does, and whether it is exact.

    `risk` is the chance that any of them is a mine, and `wins` has the chance of winning by each of them alone.
    """
    if risk == 1:
        return 0.0, wins.exact
    if len(squares) == 1:
        return wins.chances[squares[0]], wins.exact
    if wins.exact:
        try:
            return _exact_win_chance_after(squares, assessment.position, limits.Budget(limits.CHORD_OUTCOMES)), True
        except OverBudgetError:
            pass
    assert assessment.odds is not None
    worst = min(squares, key=lambda square: wins.chances[square])
    return wins.chances[worst] * (1 - risk) / (1 - assessment.odds.by_square[worst]), False


def _exact_win_chance_after(squares: list[int], position: Position, budget: limits.Budget) -> float:
    """The exact chance of winning after probing all these squares, summed over each number that the first could show.

    Raises OverBudgetError if the budget runs out, or an endgame is too large to solve.
    """
    budget.spend()
    first, *others = squares
    count_before = Assessment.kernel_counter(position)
    if count_before is None or count_before.risk(first) == 1:
        return 0.0
    if not others:
        wins = win_chances(position, squares)
        if wins is None or not wins.exact:
            raise OverBudgetError("the endgame was not solved")
        return wins.chances[first]
    chance = 0.0
    for number in range(len(position.geometry.neighbours(first)) + 1):
        after = position.showing({first: number})
        if count_after := Assessment.kernel_counter(after):
            chance_of_number = math.exp(count_after.log_layouts - count_before.log_layouts)
            chance += chance_of_number * _exact_win_chance_after(others, after, budget)
    return chance
