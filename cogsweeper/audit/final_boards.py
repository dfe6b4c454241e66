"""The final boards of many games, kept so that one cause can be sought for all their faults."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.game.log import GameLog
from cogsweeper.trace.report import CheckReport


class FinalBoard(NamedTuple):
    """The numbers that one game or layout showed in the end, and its mines if it gave them."""

    position: Position
    mines: frozenset[int] | None
    squares_at_fault: frozenset[int] = frozenset()
    """The squares that the findings against the game name."""
    log: GameLog | None = None
    """The moves that led to the board, if it comes from a game."""


@dataclass
class _KeptBoards:
    squares: int = 0
    getters: list[Callable[[], FinalBoard]] = field(default_factory=list)


class FinalBoards:
    """Keeps only as many boards as a search can use. Those of honest games count too, since they rule causes out."""

    def __init__(self) -> None:
        self._faulty = _KeptBoards()
        self._honest = _KeptBoards()

    def add(self, is_honest: bool, squares: int, get_board: Callable[[], FinalBoard]) -> None:
        """Keep a board of so many squares, if there is room. Honest and faulty games each have half of the room.

        `get_board` is called only if some game turns out to be at fault.
        """
        kept = self._honest if is_honest else self._faulty
        if kept.squares + squares <= limits.INFERENCE_SQUARES // 2:
            kept.squares += squares
            kept.getters.append(get_board)

    def with_causes(self, report: CheckReport) -> CheckReport:
        """The report, with any inferred cause that explains all the boards and games kept."""
        if not self._faulty.getters:
            return report
        from cogsweeper.audit.inferred_causes import with_inferred_causes

        faulty = [get_board() for get_board in self._faulty.getters]
        honest = [get_board() for get_board in self._honest.getters]
        return with_inferred_causes(report, faulty, honest)
