"""A position's easiest certain move, and whether the board lets the player avoid its pattern."""

from dataclasses import dataclass

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.drills.models import Goal
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE, pattern_of, rules_name
from cogsweeper.reviewing.player_knowledge import LOCAL_ENGINES
from cogsweeper.trace.steps import DIFFICULTIES, Step, hardest, mines_by, safe_by


@dataclass
class CertainMove:
    steps: list[Step]
    """Its proof: one step, those of a pattern that takes several, or those that first narrow down an unknown."""
    square: str | None = None
    """If it was found as the proof of one square, that square. Its steps may then be of several patterns."""

    @property
    def pattern(self) -> str:
        """One clue that is set against a variant's rule is named for the rule, since the clue alone is not enough."""
        step = self._as_one_step
        name = pattern_of(step)
        return rules_name(step.rules) if name == SINGLE_CLUE and step.placements else name

    @property
    def difficulty(self) -> str:
        return DIFFICULTIES[self._as_one_step.difficulty - 1]

    @property
    def _as_one_step(self) -> Step:
        """The step that it is named for: its first, or the hardest in the proof of one square.

        If the first settles no square, it is a step that cites all that the whole proof does.
        """
        first = self.steps[0]
        if first.safe or first.mines:
            return hardest(self.steps) if self.square else first
        cited = {
            "clues": self.clues,
            "placements": sum(step.placements for step in self.steps),
            "uses_total": any(step.uses_total for step in self.steps),
            "pattern": None,
        }
        return first.model_copy(update=cited)

    @property
    def clues(self) -> list[str]:
        return list(dict.fromkeys(clue for step in self.steps for clue in step.clues))

    @property
    def safe(self) -> list[str]:
        return safe_by(self.steps)

    @property
    def mines(self) -> list[str]:
        return mines_by(self.steps)

    def answers(self, goal: Goal) -> list[str]:
        """The squares that it proves safe, if that is a drill's goal, and otherwise those that it proves mines."""
        proven = self.safe if goal == "safe" else self.mines
        return [name for name in proven if name == self.square] if self.square else proven


def move_that_proves(position: Position, square: str) -> CertainMove | None:
    """The proof of this square alone. None if it is not certain."""
    steps = prove(position, [position.geometry.find(square)]).steps
    return CertainMove(steps, square) if steps else None


def easiest_move(position: Position, quickly: bool = False) -> CertainMove | None:
    """The easiest certain move; None if there is none. Found `quickly`, it may pass over an easier use of the total."""
    steps = prove(position, engines=LOCAL_ENGINES).steps if quickly else []
    if not steps:
        steps = prove(position).steps
    if not steps:
        return None
    first = steps[0]
    if first.run is None:
        return CertainMove([first])
    last_of_pattern = max(index for index, step in enumerate(steps) if step.run == first.run)
    return CertainMove(steps[: last_of_pattern + 1])


def move_that_avoids(position: Position, move: CertainMove) -> CertainMove | None:
    """Another certain move, from one or two numbers of which at most one is `move`'s. None if there is none.

    Such a move would spare the player from seeing the pattern. Nothing is easier than a single clue, so that has none.
    """
    if move.pattern == SINGLE_CLUE:
        return None
    clues = [position.geometry.find(name) for name in move.clues]
    ways_to_hide = [set(clues) - {kept} for kept in clues] if clues else [set()]
    for hidden in ways_to_hide:
        without_them = position.showing(dict.fromkeys(hidden, Mark.BLANK))
        if steps := prove(without_them, engines=LOCAL_ENGINES).steps:
            return CertainMove(steps[:1])
    return None
