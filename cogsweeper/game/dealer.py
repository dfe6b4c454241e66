"""Dealing mines: each layout that obeys the rules and keeps the first-probe promise is equally likely."""

import random

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import InputError
from cogsweeper.game.levels import FirstProbe


def kept_clear(start: Position, first: int, promise: FirstProbe) -> set[int]:
    """The squares that the promise keeps free of mines."""
    if promise == "any":
        return set()
    if promise == "safe":
        return {first}
    return {first, *ClueReader(start.geometry, start.rules.clue).looks_at(first)}


def deal(start: Position, first: int, promise: FirstProbe, rng: random.Random) -> frozenset[int]:
    assert start.total is not None
    clear = kept_clear(start, first, promise)
    room = [square for square in start.covered if square not in clear]
    if start.total > len(room):
        raise InputError(f"{start.total} mines do not fit in the {len(room)} squares that the first probe leaves")
    if not start.rules.rules:
        return frozenset(rng.sample(room, start.total))

    from cogsweeper.chance.drawing import draw_layout
    from cogsweeper.facts.compile import problem_of

    mines = draw_layout(problem_of(start.showing(dict.fromkeys(clear, Mark.BLANK))), rng)
    if mines is None:
        rules = " with ".join(start.rules.names)
        place = f" and keeps the promise at {start.geometry.name(first)}" if clear else ""
        raise InputError(f"no layout of {start.total} mines on this board satisfies {rules}{place}")
    return mines
