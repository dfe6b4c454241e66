"""Squares that a puzzle shows from the start with no clue on them, where its clues alone cannot be enough."""

import random
from collections.abc import Collection

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.puzzles.clues import Clues
from cogsweeper.puzzles.player import Player

_CLUES_HELD_BACK = 4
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


def mine_givens(clues: Clues, difficulty: int, rng: random.Random) -> list[int]:
    """Mines that give a player a start, if even nearly all the clues leave most mines hidden. Otherwise none.

    That happens where clues mean too little until an unknown is found, as when each letter stands for two counts.
    """
    shown = rng.sample(list(clues.numbers), max(len(clues.numbers) - _CLUES_HELD_BACK, 0))
    given = _added_until_solved(_player(clues, difficulty, shown), True, rng)
    mined_squares = [square for square in clues.mines if not is_option(square)]
    return given if 2 * len(given) > len(mined_squares) else []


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
