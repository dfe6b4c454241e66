"""Dealing boards that logic alone can finish."""

import random
from collections.abc import Iterable
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.dealer import can_open_an_area, deal, kept_clear, require_dealable
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe, Level, TotalError
from cogsweeper.progress import progress
from cogsweeper.puzzles.choosing import ClueChooser
from cogsweeper.puzzles.clues import clues_of, dealt_layout, with_clues
from cogsweeper.puzzles.rebuilding import rebuilt
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.effort import effort_of

_FRESH_DEALS = 60
_SHARE_LEFT_FOR_MENDING = 0.8
"""After so many fresh deals, or once only this share of the work is left, each deal is mended."""
_MOVES_PER_DEAL = 400
_FEW_HOMES = 8
"""When no mine is in the way, one is moved to an unseen square only if there are more than this."""
_DIFFICULTY = 3
_TRIAL_WORK = limits.REBUILDING_WORK // 12

# What playing a deal costs, for each square of the board.
_DEAL_COST = 10
_SURVEY_COST = 20  # The general solver against the kernels, roughly.
_FEWEST_SQUARES_CHARGED = 200


def no_guess_game(level: Level, rules: Rulebook, seed: int | str, promise: FirstProbe) -> Game:
    """A game that logic finishes. Where one probe cannot open an area, it starts with a few squares open instead."""
    game = Game(level, rules, seed, promise, dealer=deal_no_guess)
    with effort_of(seed):
        if game.start.is_plain or (can_open_an_area(game.start) and _tells_enough(game.start)):
            return game
        layout = _opened_layout(game.start, seed)
    return Game.on_layout(layout, start=layout.start())


def _opened_layout(start: Position, seed: int | str) -> Layout:
    """A layout with enough squares open for logic to finish it. Raises InputError if none is found."""
    require_dealable(start)
    layout = dealt_layout(start, random.Random(f"deal {seed}"))
    clues = clues_of(layout)
    opened = ClueChooser(clues, _DIFFICULTY, random.Random(f"open {seed}")).opening()
    if opened is None:
        raise InputError("under these rules, no layout was found that logic can finish")
    return with_clues(layout, clues, opened, [place for place in clues.numbers if place not in opened])


def _tells_enough(start: Position) -> bool:
    """Whether this kind of clue says enough for logic to finish a board from one opening.

    Sums do. For any other kind, a short trial decides.
    """
    if start.rules.clue.read == "sum" and not start.rules.clue.value:
        return True
    first = start.covered[0]
    given = sorted(kept_clear(start, first, "zero"))
    with suppress(OverBudgetError):
        return bool(rebuilt(start, first, "zero", given, random.Random(0), _TRIAL_WORK))
    return False


def deal_no_guess(start: Position, first: int, promise: FirstProbe, rng: random.Random) -> frozenset[int]:
    """A `Dealer` whose layouts never need a guess. Raises InputError if it finds none within its allowance.

    On a plain board fresh deals come first, since they make every such layout equally likely. If it is too crowded
    for luck, mines are moved away from each place where logic ends.
    """
    given = sorted({first} | kept_clear(start, first, promise))
    promise = best_promise(start, first, promise)
    try:
        with progress("Dealing a board that needs no guess"):
            if start.is_plain:
                return _dealt(start, first, promise, given, rng)
            return rebuilt(start, first, promise, given, rng, limits.REBUILDING_WORK)
    except OverBudgetError:
        raise TotalError(
            f"no layout of {start.total} mines that can be finished from {start.geometry.name(first)} without a guess "
            "was found within the work allowed; try fewer mines, a smaller board or another first square"
        ) from None


def _dealt(start: Position, first: int, promise: FirstProbe, given: list[int], rng: random.Random) -> frozenset[int]:
    """The mines of a plain board that logic finishes from the `given` squares.

    Raises OverBudgetError if the work runs out first.
    """
    budget = limits.Budget(limits.NO_GUESS_WORK)
    attempts = 0
    while True:
        attempts += 1
        mines = deal(start, first, promise, rng)
        if _by_logic(start, mines, given, budget).result == "won":
            return mines
        if attempts >= _FRESH_DEALS or budget.left < _SHARE_LEFT_FOR_MENDING * limits.NO_GUESS_WORK:
            mended = _mended(start, mines, given, kept_clear(start, first, promise), rng, budget)
            if mended is not None:
                return mended


def best_promise(start: Position, first: int, promise: FirstProbe) -> FirstProbe:
    """The promise to deal with: `zero` wherever the rules allow it, since one number hardly ever gives a start."""
    if promise != "zero":
        try:
            deal(start, first, "zero", random.Random(0))
        except InputError:
            return "safe"
    return "zero"


def _by_logic(start: Position, mines: frozenset[int], opened: Iterable[int], budget: limits.Budget) -> Game:
    """The game on these mines after probing the `opened` squares, and then all that can be proven safe."""
    game = Game.on_layout(Layout.of(start.geometry, mines, start.rules))
    size = max(start.geometry.size, _FEWEST_SQUARES_CHARGED)
    budget.spend(size * _DEAL_COST)
    safe = list(opened)
    while safe:
        for square in safe:
            game.apply("probe", square)
        if game.is_over:
            break
        found = Assessment(game.position)
        budget.spend(size * (1 if found.is_by_kernel else _SURVEY_COST))
        safe = sorted(found.safe)
    return game


def _mended(
    start: Position, mines: frozenset[int], given: list[int], clear: set[int], rng: random.Random, budget: limits.Budget
) -> frozenset[int] | None:
    """These mines, moved one at a time until logic finishes the board from `given`; None if the moves run out.

    No mine goes to a `clear` square. Moving one changes numbers that earlier steps relied on, so a win counts only when
    it was played from the start.
    """
    opened = given
    for _ in range(_MOVES_PER_DEAL):
        game = _by_logic(start, mines, opened, budget)
        if game.result == "won":
            if opened is given:
                return mines
            opened = given
            continue
        position = game.position
        moved = _with_a_mine_moved(start, position, mines, clear, rng)
        if moved is None:
            return None
        mines = moved
        opened = [square for square in position.clues if square not in mines]
    return None


def _with_a_mine_moved(
    start: Position, stuck: Position, mines: frozenset[int], clear: set[int], rng: random.Random
) -> frozenset[int] | None:
    """The mines with one moved away from where logic ends in `stuck`; None if it has nowhere to go."""
    neighbours = start.geometry.neighbours
    found = Assessment(stuck)
    undecided = [square for square in stuck.covered if not (found.is_by_kernel and square in found.mines)]
    seen = {other for clue in stuck.clues for other in neighbours(clue)}
    in_the_way = [square for square in undecided if square in mines and square in seen]
    walls = mines.intersection(other for square in undecided for other in neighbours(square))
    homes = [square for square in undecided if square not in mines and square not in seen and square not in clear]
    if not homes or (not in_the_way and len(homes) <= _FEW_HOMES):
        homes = [square for square in start.covered if square not in mines and square not in clear]
    if not homes:
        return None
    old_square = rng.choice(in_the_way or sorted(walls) or sorted(mines))
    new_square = rng.choice(homes)
    return (mines - {old_square}) | {new_square}
