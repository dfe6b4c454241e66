"""Plain positions, counted by the kernels: clues that count their neighbours, a known total, no other rule."""

from array import array
from functools import lru_cache
from itertools import repeat
from math import log

from cogsweeper import limits
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Known
from cogsweeper.kernels.counting.counter import COUNTED, Counter
from cogsweeper.kernels.counting.field import COVERED, MINE, NO_CLUE, Field
from cogsweeper.kernels.counting.graph import Graph, classic_grid, from_lists
from cogsweeper.kernels.speed import affordable
from cogsweeper.solver.counting.exact import Chances

_UNREADABLE = limits.KERNEL_NEIGHBOURS + 1  # More than any clue can see, so it fits no layout.
_CODES: dict[Cell, int] = {
    **{number: number for number in range(_UNREADABLE)},
    **dict.fromkeys((Mark.COVERED, Mark.FLAG, Mark.QUESTION), COVERED),
    **dict.fromkeys((Mark.BLANK, Mark.HOLE), NO_CLUE),
    Mark.MINE: MINE,
}
_TRUSTING_CODES = {**_CODES, Mark.FLAG: MINE}


@lru_cache(maxsize=8)
def graph_of(geometry: Geometry) -> Graph:
    if isinstance(geometry, Grid) and geometry.over == "king" and not (geometry.wrap or geometry.holes):
        return classic_grid(geometry.width, geometry.height)
    return from_lists(geometry.neighbour_table)


def is_plain(position: Position) -> bool:
    """Whether the kernels can take this position."""
    if not position.is_plain or position.total is None:
        return False
    fits = position.total <= position.geometry.size
    return fits and graph_of(position.geometry).widest <= limits.KERNEL_NEIGHBOURS


def counted(position: Position, work: int | None = None) -> Counter | None:
    """A counter that holds the position's odds; None if it is not plain, impossible, or over budget."""
    if position.total is None or not is_plain(position):
        return None
    codes = _TRUSTING_CODES if position.trust_flags else _CODES
    field = Field(graph_of(position.geometry), position.total)
    if not field.load(array("i", list(map(codes.get, position.cells, repeat(_UNREADABLE))))):
        return None
    counter = Counter(field, work or limits.KERNEL_COUNT_WORK)
    return counter if counter.count() == COUNTED else None


def plain_odds(position: Position) -> list[float] | None:
    """Each index's chance of a mine, exactly 0.0 or 1.0 only when certain; None as for `counted`."""
    counter = counted(position)
    return None if counter is None else counter.risks()


def odds_knowing(position: Position, certain: Known) -> Chances | None:
    """Exact odds for the undecided squares; None as for `counted`.

    The certain squares cut a large board into parts that are long but narrow. Their counts outgrow what the general
    counter can hold in whole numbers, but not floating point.
    """
    if not is_plain(position):
        return None
    settled = position.showing({square: Mark.MINE if mine else Mark.BLANK for square, mine in certain.items()})
    counter = counted(settled, affordable(limits.KERNEL_LAST_COUNT_WORK))
    if counter is None:
        return None
    risks = counter.risks()
    return Chances({square: risks[square] for square in settled.covered}, layouts_log10=counter.log_layouts / log(10))
