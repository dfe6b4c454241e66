"""Dealing boards that logic alone can finish."""

import random
from collections.abc import Iterable

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.dealer import deal, kept_clear
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe
from cogsweeper.solver.plain import plain_odds
from cogsweeper.solver.survey import survey

_FRESH_DEALS = 60
_MOVES_PER_DEAL = 400
_SURVEY_COST = 20  # The general solver against the kernels, roughly.


def deal_no_guess(start: Position, first: int, promise: FirstProbe, rng: random.Random) -> frozenset[int]:
    """A `Dealer` whose layouts never need a guess. Raises InputError if it finds none within its allowance.

    Fresh deals come first, since they make every such layout equally likely. On a board too crowded for luck,
    mines are moved away from each place where logic ends.
    """
    budget = limits.Budget(limits.NO_GUESS_WORK)
    given = sorted({first} | kept_clear(start, first, promise))
    promise = _opening(start, first, promise)
    attempts = 0
    try:
        while True:
            attempts += 1
            mines = deal(start, first, promise, rng)
            if _by_logic(start, mines, given, budget).result == "won":
                return mines
            is_hard = attempts >= _FRESH_DEALS or budget.left < 0.8 * limits.NO_GUESS_WORK
            if is_hard and not start.rules.rules:
                mended = _mended(start, mines, given, kept_clear(start, first, promise), rng, budget)
                if mended is not None:
                    return mended
    except OverBudgetError:
        raise InputError(
            f"no layout of {start.total} mines that can be finished from {start.geometry.name(first)} without a guess "
            "was found within the work allowed; try fewer mines, a smaller board or another first square"
        ) from None


def _opening(start: Position, first: int, promise: FirstProbe) -> FirstProbe:
    """One number alone hardly ever gives a start, so the first probe opens an area wherever the rules allow one."""
    if promise != "zero":
        try:
            deal(start, first, "zero", random.Random(0))
        except InputError:
            return "safe"
    return "zero"


def _by_logic(start: Position, mines: frozenset[int], opened: Iterable[int], budget: limits.Budget) -> Game:
    """The game once every square that can be proven safe is uncovered."""
    game = Game.on_layout(Layout(start.geometry, mines, start.rules))
    size = max(start.geometry.size, 200)
    budget.spend(size * (5 * _SURVEY_COST if start.rules.rules else 10))
    safe = list(opened)
    while safe:
        for square in safe:
            game.apply("probe", square)
        if game.is_over:
            break
        position = game.position
        risks = plain_odds(position)
        budget.spend(size * (1 if risks else _SURVEY_COST))
        if risks:
            safe = [square for square in position.covered if risks[square] == 0]
        else:
            safe = [square for square, mine in survey(position).certain.items() if not mine]
    return game


def _mended(
    start: Position, mines: frozenset[int], given: list[int], clear: set[int], rng: random.Random, budget: limits.Budget
) -> frozenset[int] | None:
    """Moving a mine changes numbers that earlier steps relied on, so success counts only when played from the start."""
    opened = given
    for _ in range(_MOVES_PER_DEAL):
        game = _by_logic(start, mines, opened, budget)
        if game.result == "won":
            if opened is given:
                return mines
            opened = given
            continue
        position = game.position
        risks = plain_odds(position)
        doubtful = [square for square in position.covered if not risks or risks[square] < 1]
        seen = {other for clue in position.clues for other in start.geometry.neighbours(clue)}
        in_the_way = [square for square in doubtful if square in mines and square in seen]
        walls = mines.intersection(other for square in doubtful for other in start.geometry.neighbours(square))
        unseen = [square for square in doubtful if square not in mines and square not in seen and square not in clear]
        homes = unseen if in_the_way or len(unseen) > 8 else []
        homes = homes or [square for square in start.covered if square not in mines and square not in clear]
        if not homes:
            return None
        mines = mines - {rng.choice(in_the_way or sorted(walls) or sorted(mines))} | {rng.choice(homes)}
        opened = [square for square in position.clues if square not in mines]
    return None
