"""Squares that a puzzle shows from the start with no clue on them, where its clues alone cannot be enough."""

import random
from collections.abc import Collection
from statistics import fmean

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.puzzles.clues import Clues, clues_of, dealt_layout
from cogsweeper.puzzles.kinds import with_kinds
from cogsweeper.puzzles.player import Player

SKILLED = 3
"""The difficulty of the player for whom mines are given, unless another is asked for."""
_TRIAL_DEALS = 4
_SHARE_OF_MINES_NEEDED = 0.35
"""From 5x5 to 8x8, `letters` needed under 0.2, and `double-letters` about a half or more."""
_SHARE_OF_CLUES_SHOWN = 0.9
"""With every clue shown, the total alone would finish the board."""


def safe_givens(clues: Clues, difficulty: int, rng: random.Random) -> list[int]:
    """Safe squares with which a player finishes from all the clues, and of which none is spare.

    The clues in a margin often need some.
    """
    given = _added_until_solved(_player(clues, difficulty, clues.numbers), False, rng)
    for square in list(given):
        fewer = [other for other in given if other != square]
        player = _player(clues, difficulty, clues.numbers)
        player.uncover(fewer)
        if player.finishes():
            given = fewer
    return given


def needs_mine_givens(start: Position) -> bool:
    """Whether, on this untouched board, even nearly all the clues leave a skilled player needing many mines shown.

    That happens where clues mean too little until an unknown is found, as when each letter stands for two counts.
    """
    if not start.rules.unknowns:
        return False
    rng = random.Random(0)
    shares = []
    for _ in range(_TRIAL_DEALS):
        layout = with_kinds(dealt_layout(start, rng), rng)
        given = mine_givens(clues_of(layout), SKILLED, rng)
        if not given:
            return False
        shares.append(len(given) / len(layout.mines))
    return fmean(shares) > _SHARE_OF_MINES_NEEDED


def mine_givens(clues: Clues, difficulty: int, rng: random.Random) -> list[int]:
    """Mines with which a player finishes from nearly all the clues."""
    shown = rng.sample(list(clues.numbers), int(_SHARE_OF_CLUES_SHOWN * len(clues.numbers)))
    return _added_until_solved(_player(clues, difficulty, shown), True, rng)


def _player(clues: Clues, difficulty: int, shown: Collection[int]) -> Player:
    player = Player(clues, difficulty)
    player.show(shown)
    return player


def _added_until_solved(player: Player, are_mines: bool, rng: random.Random) -> list[int]:
    """Shows the player a random mine, or safe square, whenever they are stuck. Returns those squares."""
    given = []
    while not player.finishes():
        unknown = [square for square in player.unknown if not is_option(square)]
        choices = [square for square in unknown if (square in player.clues.mines) == are_mines]
        if not choices:
            break
        given.append(rng.choice(choices))
        player.uncover(given[-1:])
    return given
