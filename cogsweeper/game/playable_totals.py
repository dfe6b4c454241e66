"""The total of mines to offer a player whose own cannot be dealt.

The nearest total that can be dealt seldom makes a game. It may have one layout, or leave one safe square.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.game.dealer import can_deal, kept_clear, nearest_total
from cogsweeper.game.levels import FirstProbe, TotalError, level_as_written
from cogsweeper.rulebook.rulebook import Rulebook

_SQUARES_PER_MINE = 5  # as on an expert board
_SQUARES_PER_STRIDE = 50
"""A total moves away from the edge of what can be dealt by two mines for every so many squares."""
_STRIDES = 3
_CORNER_SIDE = 3
_LARGEST_BOARD_TRIED_CLOSELY = 100  # squares; on a larger one, each trial may take a second


@contextmanager
def offering_a_total(level_text: str, rules: Rulebook, promise: FirstProbe) -> Iterator[None]:
    """Within this, a TotalError about a game of this level comes to name a total that makes a game, if one is found."""
    try:
        yield
    except TotalError as error:
        level = level_as_written(level_text)
        start = Position.untouched(make_grid(level.width, level.height, rules), level.mines, rules)
        total = _total_for_a_game(start, promise, error.total)
        if total is None or total == level.mines:
            raise
        raise TotalError.offering(error.reason, f"try {level._replace(mines=total)}", total) from None


def _total_for_a_game(start: Position, promise: FirstProbe, nearest: int | None) -> int | None:
    """A total no more crowded than an expert board unless the rules need that, which leaves the rules some slack.

    `nearest` is the total nearest to the position's own that can be dealt, if that is known.
    """
    asked = start.total or 0
    size = len(start.covered)
    wanted = min(asked, max(size // _SQUARES_PER_MINE, 1))
    if wanted != asked:
        start = replace(start, total=wanted)
        if _suits_any_first_probe(start, promise):
            return wanted
    if nearest is None or wanted != asked:
        nearest = nearest_total(start, promise)
    if nearest is None:
        return None
    # An even stride keeps the parity of the total, which some rules fix.
    stride = 2 * max(size // _SQUARES_PER_STRIDE, 1)
    if nearest < wanted:
        stride = -stride
    # If totals on both sides of it can be dealt, the one asked for was only of the wrong parity.
    is_at_the_edge = nearest - stride < 1 or not can_deal(replace(start, total=nearest - stride), set())
    for count in range(1 if is_at_the_edge else 0, _STRIDES + 1):
        total = nearest + count * stride
        if 0 < total < size and _suits_any_first_probe(replace(start, total=total), promise):
            return total
    return nearest


def _suits_any_first_probe(start: Position, promise: FirstProbe) -> bool:
    """Whether the promise can be kept in the middle and, on a small board, on each square of a corner.

    Rules repeat across the board, so a square that must be a mine shows up in a corner if it does anywhere.
    """
    grid = start.geometry.grid("a game")
    places = [(grid.width // 2, grid.height // 2)]
    if grid.size <= _LARGEST_BOARD_TRIED_CLOSELY:
        places += [(x, y) for x in range(_CORNER_SIDE) for y in range(_CORNER_SIDE)]
    firsts = [grid.at(x, y) for x, y in places]
    return all(can_deal(start, kept_clear(start, first, promise)) for first in firsts if first is not None)
