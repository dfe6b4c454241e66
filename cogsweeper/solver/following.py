"""A plain game, followed move by move on one kernel field, so that no move pays for loading the board."""

from collections.abc import Mapping

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.kernels.counting.status import COUNTED
from cogsweeper.solver.plain import KERNEL_COUNT_WORK, MOST_NEIGHBOURS, graph_of, is_plain


class Following:
    """Follows one game with the kernels.

    Once they cannot vouch for it, it says no more, and the caller must solve it.
    """

    def __init__(self, start: Position) -> None:
        """`start` is the board before any probe. Unless it is plain and wholly covered, nothing is ever vouched for."""
        self._counter: Counter | None = None
        if start.total is not None and is_plain(start) and len(start.covered) == start.geometry.size:
            self._counter = Counter(Field(graph_of(start.geometry), start.total), KERNEL_COUNT_WORK)

    def still_fits(self, revealed: Mapping[int, Cell]) -> bool:
        """Take in what a move revealed.

        True if a layout is known to fit everything so far, and False if in any doubt.
        """
        counter = self._counter
        if counter is None:
            return False
        self._counter = None  # It is put back only if all goes well.
        field = counter.field
        needs_a_count = any(field.undecided[square] or field.undecided_near[square] for square in revealed)
        for square, cell in revealed.items():
            if cell is Mark.MINE:
                if field.undecided[square]:
                    field.decide(square, 1)
                if not field.mine[square]:
                    return False
            elif type(cell) is int and 0 <= cell <= MOST_NEIGHBOURS and not field.mine[square]:
                field.uncover(square, cell)
            else:
                return False
        if not field.propagate():
            return False
        if needs_a_count:
            if counter.count() != COUNTED:
                return False
            counter.settle()
        self._counter = counter
        return True

    def safe_squares(self) -> list[int]:
        """Covered squares that are proven safe. There may be more.

        Those that may show 0 come first, since a flood saves the probes of the others.
        """
        if self._counter is None:
            return []
        field = self._counter.field
        return sorted(filter(field.is_waiting, range(field.size)), key=field.mines_near.__getitem__)

    def mines(self) -> list[int]:
        """Squares that are proven mines. There may be more."""
        if self._counter is None:
            return []
        field = self._counter.field
        return [square for square in range(field.size) if field.mine[square]]
