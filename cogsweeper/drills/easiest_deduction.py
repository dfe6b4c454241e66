"""What a position needs: its easiest deduction, and whether the board offers any way round that."""

from dataclasses import dataclass

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.reviewing.models import SINGLE_CLUE
from cogsweeper.reviewing.player_knowledge import pattern_of
from cogsweeper.trace.steps import Step, mines_by, safe_by

_TWO_CLUES = ALL_ENGINES - {"complete"}


@dataclass
class Need:
    steps: list[Step]
    """One step, or those of a pattern that takes several."""

    @property
    def pattern(self) -> str:
        return pattern_of(self.steps[0])

    @property
    def clues(self) -> list[str]:
        return list(dict.fromkeys(clue for step in self.steps for clue in step.clues))

    @property
    def safe(self) -> list[str]:
        return safe_by(self.steps)

    @property
    def mines(self) -> list[str]:
        return mines_by(self.steps)


def need_of(position: Position, is_rough: bool = False) -> Need | None:
    """The easiest deduction; None if nothing is certain. A rough answer may pass over an easier use of the total."""
    steps = prove(position, engines=_TWO_CLUES).steps if is_rough else []
    steps = steps or prove(position).steps
    if not steps:
        return None
    last = max(step.id for step in steps if step.id == 1 or (step.run is not None and step.run == steps[0].run))
    return Need(steps[:last])


def way_round(position: Position, need: Need) -> Need | None:
    """A move by two numbers that are not both the pattern's, which would spare the player from seeing it."""
    if need.pattern == SINGLE_CLUE:
        return None
    clues = [position.geometry.find(name) for name in need.clues]
    for hidden in [set(clues) - {kept} for kept in clues] or [set()]:
        without = position.showing(dict.fromkeys(hidden, Mark.BLANK))
        if steps := prove(without, engines=_TWO_CLUES).steps:
            return Need(steps[:1])
    return None
