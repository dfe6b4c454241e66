"""Building a board that needs no guess under any rules: wherever logic ends, the squares there are dealt again."""

import random
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.game.dealer import deal, kept_clear
from cogsweeper.game.levels import FirstProbe
from cogsweeper.puzzles.clues import clues_of
from cogsweeper.puzzles.player import Player
from cogsweeper.puzzles.windows import within
from cogsweeper.solver.sampling.drawing import draw_counted

_SKILL = 3
_PATIENCE = 40  # changes that gain nothing, for every 64 squares, before starting afresh


def rebuilt(
    start: Position, first: int, promise: FirstProbe, given: list[int], rng: random.Random, work: int
) -> frozenset[int]:
    """Logic finishes it from the `given` squares. Raises OverBudgetError if the work runs out first."""
    grid, budget = start.geometry.grid("a game"), limits.Budget(work)
    clear = kept_clear(start, first, promise)
    rules = problem_of(start.showing(dict.fromkeys(clear, Mark.BLANK)))
    facts_at = facts_by_square(rules.facts, rules.known)

    def played(mines: frozenset[int]) -> Player:
        clues = clues_of(Layout(grid, mines, start.rules))
        player = Player(clues, _SKILL, clues.numbers)
        player.show(square for square in given if square in clues.numbers)
        player.finishes()
        budget.spend(player.work + 10 * grid.size)
        return player

    while True:
        player, idle = played(deal(start, first, promise, rng)), 0
        budget.spend(grid.size * 200 if start.rules.rules else 0)
        while player.unknown and idle < _PATIENCE * max(grid.size // 64, 1):
            mines, idle = player.clues.mines, idle + 1
            window = [square for square in _window(grid, player, rng) if square not in clear]
            budget.spend(grid.size)
            with suppress(OverBudgetError):
                filling = draw_counted(within(rules, facts_at, window, mines), rng)
                if filling is not None and (changed := mines.difference(window) | filling) != mines:
                    # A change alters numbers that earlier steps relied on, so it is played from the start.
                    trial = played(changed)
                    if len(trial.known) >= len(player.known):
                        player, idle = trial, 0 if len(trial.known) > len(player.known) else idle
        if not player.unknown:
            return player.clues.mines


def _window(grid: Grid, player: Player, rng: random.Random) -> list[int]:
    """Squares where logic ends, and some elsewhere to take or give mines."""
    unknown = player.unknown
    stuck = rng.choice([square for square in unknown if player.is_in_sight(square)] or unknown)
    elsewhere = rng.choice(unknown if rng.random() < 0.5 else grid.squares)
    return list(dict.fromkeys([*_nearest(grid, stuck, rng), *_nearest(grid, elsewhere, rng)]))


def _nearest(grid: Grid, centre: int, rng: random.Random) -> list[int]:
    x, y = grid.xy(centre)
    places = sorted(((dx, dy) for dx in range(-3, 4) for dy in range(-3, 4)), key=lambda way: way[0] ** 2 + way[1] ** 2)
    squares = [square for dx, dy in places if (square := grid.at(x + dx, y + dy)) is not None]
    return squares[: rng.choice((1, 5, 9, 13, 21))]
