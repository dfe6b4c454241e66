"""The evidence of many games, gathered so that one cause can be sought for them all."""

from collections.abc import Callable
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.trace.report import CheckReport


class Sighting(NamedTuple):
    """How one game or layout ended."""

    position: Position
    mines: frozenset[int] | None
    suspects: frozenset[int] = frozenset()
    """The squares that its faults name."""


class Casebook:
    """Keeps only as many games as a search can use. Honest ones count too, since they rule causes out."""

    def __init__(self) -> None:
        self._kept: dict[bool, list[Callable[[], Sighting]]] = {False: [], True: []}
        self._squares = {False: 0, True: 0}

    def add(self, is_honest: bool, squares: int, sighting: Callable[[], Sighting]) -> None:
        """The `sighting` is worked out only if some game turns out to be at fault."""
        if self._squares[is_honest] + squares <= limits.INFERENCE_SQUARES // 2:
            self._squares[is_honest] += squares
            self._kept[is_honest].append(sighting)

    def sightings(self) -> list[Sighting]:
        return [sighting() for is_honest in (False, True) for sighting in self._kept[is_honest]]

    def with_causes(self, report: CheckReport) -> CheckReport:
        if not self._kept[False]:
            return report
        from cogsweeper.audit.inferred_causes import with_inferred_causes

        return with_inferred_causes(report, self.sightings())
