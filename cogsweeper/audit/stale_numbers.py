"""The numbers of an engine that moves a mine away from the first probe, and does not count again."""

from collections.abc import Iterator

from cogsweeper.audit.checklist import Squares
from cogsweeper.board.position import Position
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Origin
from cogsweeper.facts.problem import Problem
from cogsweeper.rulebook.engines import Stale
from cogsweeper.solver.survey import solve


def counted_mines(position: Position, cleared: Squares, stale: Stale, mines: Squares | None = None) -> Squares | None:
    """The mines that the numbers count, if some were moved off the `cleared` squares. None if no such move fits.

    Under `old_place` a moved mine still counts where it was, and perhaps where it lands. Under `new_place` it counts
    nowhere. `mines` is the layout after the move, if it is known. Raises OverBudgetError if the work runs out.
    """
    if not position.is_plain or position.total is None:
        return None
    may_be_counted = set(position.covered).union(position.shown_mines) if mines is None else set(mines)
    if stale == "old_place":
        may_be_counted |= cleared
    known = {square: False for square in position.geometry.squares if square not in may_be_counted}
    facts = list(_numbers_as_facts(position, may_be_counted))

    for total, conditions in _ways_to_be_stale(position.total, cleared, stale):
        counted = solve(Problem(position, known, facts + conditions, sorted(may_be_counted), total))
        if counted is not None:
            return counted
    return None


def _ways_to_be_stale(total: int, cleared: Squares, stale: Stale) -> Iterator[tuple[int, list[Count]]]:
    """Each number of mines that the numbers may count in all, with what that says about the cleared squares."""
    room = len(cleared)
    if stale == "new_place":
        for moved in range(1, min(room, total) + 1):
            yield total - moved, []
    elif cleared:
        for counted_twice in range(room + 1):
            moved_mines = range(max(counted_twice, 1), room + 1)
            yield total + counted_twice, [Count(Origin(), tuple(sorted(cleared)), tuple(moved_mines))]


def _numbers_as_facts(position: Position, may_be_counted: set[int]) -> Iterator[Count]:
    """A fact for each number. A square that was dealt a mine may never have been given a number, so it can show any."""
    for square, number in position.numbers.items():
        if isinstance(number, int):
            unless_dealt_a_mine = (square, False) if square in may_be_counted else None
            yield Count(Origin(square), position.geometry.neighbours(square), (number,), trigger=unless_dealt_a_mine)
