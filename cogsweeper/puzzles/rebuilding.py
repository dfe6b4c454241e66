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

_DIFFICULTY = 3
# After so many changes that gain nothing, for every so many squares, the board is dealt afresh.
_PATIENCE = 40
_SQUARES_PER_PATIENCE = 64
# What these cost, for each square of the board.
_PLAY_COST = 10
_DEAL_COST_WITH_RULES = 200

_PATCH_REACH = 3
_PATCH_SIZES = (1, 5, 9, 13, 21)  # Each makes a round patch.
_CHANCE_OF_AN_UNKNOWN_SQUARE = 0.5  # for the second patch


def rebuilt(
    start: Position, first: int, promise: FirstProbe, given: list[int], rng: random.Random, work: int
) -> frozenset[int]:
    """The mines of a layout that keeps the promise at `first`, and that logic finishes from the `given` squares.

    Raises OverBudgetError if the `work` runs out first.
    """
    grid = start.geometry.grid("a game")
    budget = limits.Budget(work)
    patience = _PATIENCE * max(grid.size // _SQUARES_PER_PATIENCE, 1)
    clear = kept_clear(start, first, promise)
    rules = problem_of(start.showing(dict.fromkeys(clear, Mark.BLANK)))
    facts_at = facts_by_square(rules.facts, rules.known)

    def played(mines: frozenset[int]) -> Player:
        """A player who has gone as far as logic allows on these mines."""
        clues = clues_of(Layout.of(grid, mines, start.rules))
        player = Player(clues, _DIFFICULTY, clues.numbers)
        player.show(square for square in given if square in clues.numbers)
        player.finishes()
        budget.spend(player.work + _PLAY_COST * grid.size)
        return player

    while True:
        player = played(deal(start, first, promise, rng))
        budget.spend(grid.size * _DEAL_COST_WITH_RULES if start.rules.rules else 0)
        idle = 0
        while player.unknown and idle < patience:
            idle += 1
            mines = player.clues.mines
            window = [square for square in _window(grid, player, rng) if square not in clear]
            if grid.unknowns:
                window += [option for square in window for option in grid.unknowns.extra_mines_at(square)]
            budget.spend(grid.size)
            with suppress(OverBudgetError):
                filling = draw_counted(within(rules, facts_at, window, mines), rng)
                if filling is None:
                    continue
                changed = mines.difference(window) | filling
                if changed == mines:
                    continue
                # A change alters numbers that earlier steps relied on, so it is played from the start.
                trial = played(changed)
                if len(trial.known) > len(player.known):
                    idle = 0
                if len(trial.known) >= len(player.known):
                    player = trial
        if not player.unknown:
            return player.clues.mines


def _window(grid: Grid, player: Player, rng: random.Random) -> list[int]:
    """The squares to deal again: a patch where logic ends, and another elsewhere that can take or give mines."""
    unknown = [_square_of(grid, each) for each in player.unknown]
    stuck = rng.choice([square for square in unknown if player.is_in_sight(square)] or unknown)
    elsewhere = rng.choice(unknown if rng.random() < _CHANCE_OF_AN_UNKNOWN_SQUARE else grid.squares)
    return list(dict.fromkeys([*_nearest(grid, stuck, rng), *_nearest(grid, elsewhere, rng)]))


def _square_of(grid: Grid, index: int) -> int:
    """The square itself, or for a further mine, the square that it would lie on."""
    option = grid.unknowns.options.get(index) if grid.unknowns else None
    return index if option is None or option.unknown.square is None else option.unknown.square


def _nearest(grid: Grid, centre: int, rng: random.Random) -> list[int]:
    """A random number of the squares nearest to `centre`, starting with that one."""
    x, y = grid.xy(centre)
    steps = range(-_PATCH_REACH, _PATCH_REACH + 1)
    places = sorted(((dx, dy) for dx in steps for dy in steps), key=lambda way: way[0] ** 2 + way[1] ** 2)
    squares = [square for dx, dy in places if (square := grid.at(x + dx, y + dy)) is not None]
    return squares[: rng.choice(_PATCH_SIZES)]
