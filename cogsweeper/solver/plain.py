"""Plain positions, counted by the kernels: clues that count their neighbours, a known total, no other rule."""

from functools import lru_cache
from math import log

from cogsweeper import limits
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Known
from cogsweeper.kernels.counting.cells import encoded
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.field import COVERED, MINE, NO_CLUE, Field
from cogsweeper.kernels.counting.graph import Graph, classic_grid, from_lists
from cogsweeper.kernels.counting.status import COUNTED
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.effort import affordable

KERNEL_COUNT_WORK = 25_000_000
"""The work that the kernel may spend on one ordinary count."""
MOST_NEIGHBOURS = 120
"""Boards with wider clues are left to the general counter."""
_UNREADABLE = MOST_NEIGHBOURS + 1  # More than any clue can see, so it fits no layout.
_CODES: dict[Cell, int] = {
    **{number: number for number in range(_UNREADABLE)},
    **dict.fromkeys((Mark.COVERED, Mark.FLAG, Mark.QUESTION), COVERED),
    **dict.fromkeys((Mark.BLANK, Mark.HOLE), NO_CLUE),
    Mark.MINE: MINE,
}
_TRUSTING_CODES = {**_CODES, Mark.FLAG: MINE}
# A counter that is larger than this, or has done more work, holds too much memory to be kept as a spare.
_SPARE_COUNTER_SQUARES = 10_000
_SPARE_COUNTER_WORK = 100_000


@lru_cache(maxsize=8)
def graph_of(geometry: Geometry) -> Graph:
    """The board's neighbours in the form that the kernels read."""
    if isinstance(geometry, Grid) and geometry.over == "king" and not (geometry.wrap or geometry.holes):
        return classic_grid(geometry.width, geometry.height)
    return from_lists(geometry.neighbour_table)


def is_plain(position: Position) -> bool:
    """Whether the kernels can take this position: it has plain clues that are not too wide, a total, and no rules."""
    if not position.is_plain or position.total is None:
        return False
    fits = position.total <= position.geometry.size
    return fits and graph_of(position.geometry).widest <= MOST_NEIGHBOURS


def count_by_kernel(position: Position, work: int = KERNEL_COUNT_WORK) -> Counter | None:
    """A new kernel counter that holds the position's odds; None if it is not plain, is impossible or is over budget."""
    if position.total is None or not is_plain(position):
        return None
    counter = Counter(Field(graph_of(position.geometry), position.total), work)
    return counter if _load_and_count(counter, position) else None


def plain_odds(position: Position) -> list[float] | None:
    """Each square's chance of a mine, exactly 0.0 or 1.0 only when certain; None if the kernels cannot count it."""
    if position.total is None or not is_plain(position):
        return None
    spares = _spare_counters(position.geometry, position.total)
    try:
        counter = spares.pop()  # While it is off the list, no other thread can use it.
    except IndexError:
        counter = Counter(Field(graph_of(position.geometry), position.total), KERNEL_COUNT_WORK)
    counter.work = 0
    risks = counter.risks() if _load_and_count(counter, position) else None
    if counter.field.size <= _SPARE_COUNTER_SQUARES and counter.work <= _SPARE_COUNTER_WORK:
        spares.append(counter)
    return risks


@lru_cache(maxsize=8)
def _spare_counters(geometry: Geometry, total: int) -> list[Counter]:
    """The counters for this board and total that are not in use, which start as none.

    Making a counter's arrays takes longer than a usual count does. Only the memory is used again: each position is
    loaded and counted from nothing.
    """
    return []


def _load_and_count(counter: Counter, position: Position) -> bool:
    """Put a plain position in place of whatever the counter held, and count it. False if impossible or over budget."""
    codes = _TRUSTING_CODES if position.trust_flags else _CODES
    if not counter.field.load(encoded(position.cells, codes, _UNREADABLE)):
        return False
    return counter.count() == COUNTED


def odds_knowing(position: Position, certain: Known) -> Chances | None:
    """Exact odds for the undecided squares, given the `certain` ones; None if the kernels cannot count the position.

    The certain squares cut a large board into parts that are long but narrow. Their counts outgrow what the general
    counter can hold in whole numbers, but not floating point.
    """
    if not is_plain(position):
        return None
    settled = position.showing({square: Mark.MINE if mine else Mark.BLANK for square, mine in certain.items()})
    counter = count_by_kernel(settled, affordable(limits.KERNEL_LAST_COUNT_WORK))
    if counter is None:
        return None
    risks = counter.risks()
    return Chances({square: risks[square] for square in settled.covered}, layouts_log10=counter.log_layouts / log(10))
