"""The chance of winning the game after each of a few probes: what a review weighs a player's guess with."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.guessing.formulas import Formulas
from cogsweeper.guessing.guesser import (
    FIFTY_FIFTY_WORK,
    NO_LIMIT,
    ONE_MOVE,
    PLAY_OUT_WORK,
    SAME,
    Guesser,
    row_length,
    settled,
)
from cogsweeper.guessing.policy import policy_of
from cogsweeper.rulebook.rulebook import CLASSIC

# Metrics only tell guesses apart. These add up to the logarithm of a position's own chance of being won, with
# weights fitted to the results of games on boards from 9x9/10 to 40x30/220.
_CHANCE_OF_WINNING = Formulas(
    [
        "-0.6 * (guess_cost + guess_risk_3) / (1 + free)",  # The next guesses,
        "-0.42 * hidden_mines * density * density * density",  # those that the rest of the board will force,
        "-28 * min(density, 0.3) * min(density, 0.3) * min(density, 0.3)",  # the endgame,
        "-1.5 * pairs",  # and the 50/50s in the making.
    ]
)
_RIVALS_SCORED = 3  # Beside the squares asked about, in case one of them scores above the best guess.


@dataclass(frozen=True)
class WinChances:
    chances: dict[int, float]
    """By square: of winning by probing it now, and playing well from there."""
    best: int
    exact: bool
    """Whether every line of play was searched. If not, the chances are estimates."""

    def cost(self, square: int) -> float:
        """The chance of winning that the square gives up against the best one."""
        return max(0.0, self.chances[self.best] - self.chances[square])


def win_chances(position: Position, squares: Iterable[int] = ()) -> WinChances | None:
    """For these covered squares and the best one. None without plain clues and a total, or past the budget."""
    counter = settled(position)
    if counter is None:
        return None
    field = counter.field
    safe = [square for square in position.covered if field.is_waiting(square)]
    if not (safe or field.undecided_count):
        return None
    # A user's metrics may be on any scale, but the built-in ones are in units of the chance of winning.
    guesser = Guesser(counter, policy_of(CLASSIC), row_length(position.geometry))
    telling = [square for square in safe if field.undecided_near[square]]
    if not field.undecided_count:
        return WinChances({square: float(square in safe) for square in (safe[0], *squares)}, safe[0], True)
    best = min(telling, key=field.undecided_near.__getitem__) if telling else guesser.choose().square
    asked = list(dict.fromkeys(squares))
    doubtful = [square for square in asked if field.undecided[square] and square != best]
    counter.count()
    guesser.begin()
    found = _searched(guesser, best, doubtful) or _estimated(guesser, best, doubtful)
    if found is None:
        return None
    # A safe square with nothing to tell leaves the position as good as it was.
    certain = {square: 0.0 if field.mine[square] else found.chances[best] for square in (*safe[:1], *asked)}
    return WinChances(certain | found.chances, safe[0] if safe and not telling else best, found.exact)


def _searched(guesser: Guesser, best: int, others: list[int]) -> WinChances | None:
    """By playing out every layout: perfectly if that can be done, and else trying a few squares at each guess."""
    spec = guesser.policy.spec
    if not guesser.list_whole_board(spec.search_layouts):
        return None
    layouts = guesser.layouts
    squares = [best, *others]
    wins = _wins(guesser, squares, layouts.columns) if layouts.count <= spec.solve_layouts else None
    is_exact = wins is not None
    wins = wins or _wins(guesser, squares, spec.search_breadth)
    if wins is None:
        return None
    return WinChances({square: count / layouts.count for square, count in wins.items()}, best, is_exact)


def _wins(guesser: Guesser, squares: list[int], breadth: int) -> dict[int, int] | None:
    """The listed layouts that each square wins, with `breadth` squares tried at each later guess; None past budget."""
    guesser.endgame.prepare(breadth, PLAY_OUT_WORK)
    columns = guesser.searched_squares()
    wins = {square: guesser.endgame.wins_after(columns.index(square), 0) for square in squares}
    return wins if min(wins.values()) >= 0 else None


def _estimated(guesser: Guesser, best: int, others: list[int]) -> WinChances | None:
    """Scores give each square's share of the best one's chance. A risk that cannot be avoided costs nothing."""
    shares = {best: 1.0} | _shares_in_regions(guesser, others)
    swaps = guesser.swaps
    swaps.find(FIFTY_FIFTY_WORK, False)
    for chance, members, _ in swaps.found:
        shares |= {each: 1.0 for each in members if each in others and chance > swaps.risk[each] * (1 - SAME)}
    rivals = []
    if guesser.field.undecided[best]:
        rivals = guesser.shortlist.squares(guesser.policy.spec.margin)[:_RIVALS_SCORED]
    scored = {square: guesser.candidate(square) for square in (best, *rivals, *others)}
    if None in scored.values():
        return None
    scores = {square: each.score for square, each in scored.items() if each}
    top = max((best, *rivals), key=scores.__getitem__)
    if not guesser.lookahead.examine(top, _CHANCE_OF_WINNING.valuation(), ONE_MOVE, NO_LIMIT):
        return None
    chance = (1 - swaps.risk[top]) * guesser.lookahead.worth
    shares = {square: math.exp(min(scores[square] - scores[top], 0)) for square in others} | shares
    return WinChances({square: chance * share for square, share in shares.items()}, best, False)


def _shares_in_regions(guesser: Guesser, squares: list[int]) -> dict[int, float]:
    """Nothing outside an isolated region bears on it, so a start there is measured against the best start there."""
    layouts, most = guesser.layouts, guesser.policy.spec.solve_layouts
    shares: dict[int, float] = {}
    component = layouts.choose_isolated(0, most)
    while component >= 0:
        region = guesser.searched_squares()
        if not set(squares).isdisjoint(region) and len(region) <= limits.ENDGAME_SQUARES and layouts.fill(most):
            wins = _wins(guesser, region, len(region)) or {}
            shares |= {square: wins[square] / max(wins.values()) for square in squares if square in wins}
        component = layouts.choose_isolated(component + 1, most)
    return shares
