"""A plain game, followed move by move on one kernel field, so that no move pays for loading the board."""

from collections.abc import Mapping

from cogsweeper import limits
from cogsweeper.board.cells import Cell
from cogsweeper.board.position import Position
from cogsweeper.kernels.counting.counter import COUNTED, Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.solver.plain import graph_of, is_plain


class Following:
    """It vouches only for what the kernels counted. After any doubt it stays silent, and the general solver decides."""

    def __init__(self, start: Position) -> None:
        self._counter: Counter | None = None
        if start.total is not None and is_plain(start) and len(start.covered) == start.geometry.size:
            self._counter = Counter(Field(graph_of(start.geometry), start.total), limits.KERNEL_COUNT_WORK)

    def still_fits(self, revealed: Mapping[int, Cell]) -> bool:
        """True if a layout is known to fit all that was revealed. A mine ends the following."""
        counter, self._counter = self._counter, None
        if counter is None:
            return False
        field = counter.field
        for square, number in revealed.items():
            if type(number) is not int or not 0 <= number <= limits.KERNEL_NEIGHBOURS or field.mine[square]:
                return False
            field.uncover(square, number)
        if not field.propagate() or counter.count() != COUNTED:
            return False
        counter.settle()
        self._counter = counter
        return True

    def safe_squares(self) -> list[int]:
        """Covered squares that are proven safe. There may be more."""
        if self._counter is None:
            return []
        field = self._counter.field
        return list(filter(field.is_waiting, range(field.size)))
