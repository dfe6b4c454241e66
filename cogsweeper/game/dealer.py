"""Dealing mines: each layout that obeys the rules and keeps the first-probe promise is equally likely."""

import random
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import InputError, OverBudgetError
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

    from cogsweeper.facts.compile import problem_of
    from cogsweeper.solver.sampling.drawing import draw_layout

    mines = draw_layout(problem_of(start.showing(dict.fromkeys(clear, Mark.BLANK))), rng)
    if mines is None:
        require_dealable(start)
        rules = " with ".join(start.rules.names)
        place = f" and keeps the promise at {start.geometry.name(first)}" if clear else ""
        raise InputError(f"no layout of {start.total} mines on this board satisfies {rules}{place}")
    return mines


def require_dealable(start: Position) -> None:
    """Refuse a total that the rules cannot meet wherever the first probe is, and name one that they can."""
    assert start.total is not None
    if not start.rules.rules or _can_deal(start) is not False:
        return
    grid, total = start.geometry.grid("a game"), start.total
    nearby = sorted(range(1, len(start.covered)), key=lambda other: abs(other - total))
    # Near misses first, as with an odd total for pairs; then wider strides, as with too few mines for any layout.
    tried = [*nearby[:4], *(other for other in nearby if other % grid.height == 0)][: limits.TOTALS_SUGGESTED]
    found = next((other for other in tried if _can_deal(replace(start, total=other))), None)
    advice = "" if found is None else f"; {grid.width}x{grid.height}/{found} has one"
    rules = " with ".join(start.rules.names)
    raise InputError(f"no layout of {total} mines on {grid.width}x{grid.height} satisfies {rules}{advice}")


def _can_deal(start: Position) -> bool | None:
    from cogsweeper.facts.compile import problem_of
    from cogsweeper.solver.survey import solve

    try:
        return solve(problem_of(start), limits.Budget(limits.SHRINKING_WORK)) is not None
    except OverBudgetError:
        return None
