"""What the reasoning can show about a position: that a square is certain, or that clues conflict."""

from functools import cached_property
from typing import Any

from cogsweeper.audit.checklist import BoardValues, Squares
from cogsweeper.audit.repairs import smallest_repairs
from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.report import Finding

_STEPS_QUOTED = 4


class Certainties:
    """The certain squares of a position, and their proofs. Nothing is solved until a check asks."""

    def __init__(self, position: Position) -> None:
        self.position = position

    @cached_property
    def is_mine(self) -> dict[int, bool]:
        """For each covered square that is certain, whether it is a mine."""
        return Assessment(self.position, for_proof=True).certain

    def proof(self, squares: Squares) -> str:
        """Why the first certain one of these squares is certain. Of a long proof, only the last steps are quoted."""
        from cogsweeper.proof.prover import prove

        certain = [square for square in squares if square in self.is_mine]
        if not certain:
            return ""
        steps = prove(self.position, [min(certain)]).steps
        words = self.position.wording
        last_steps = words.paragraph(step.text for step in steps[-_STEPS_QUOTED:])
        skipped = len(steps) - _STEPS_QUOTED
        if skipped > 0:
            return words.plural("check.after_earlier_steps", skipped, proof=last_steps)
        return last_steps


class ProofValues(BoardValues):
    """A subject whose checks may ask what is proven. It must have `certainties`, as a key or an attribute."""

    def proven_safe(self, squares: Squares) -> Squares:
        """Those of these squares that are safe in every layout that fits."""
        return frozenset(square for square in squares if self._certainties.is_mine.get(square) is False)

    def proven_mines(self, squares: Squares) -> Squares:
        """Those of these squares that are mines in every layout that fits."""
        return frozenset(square for square in squares if self._certainties.is_mine.get(square) is True)

    def proof(self, squares: Squares) -> str:
        """The proof, in words, of the first of these squares that is certain."""
        return self._certainties.proof(squares)

    @property
    def _certainties(self) -> Certainties:
        certainties: Certainties = self["certainties"]
        return certainties


def conflict_in(position: Position) -> Finding | None:
    """A set of clues that cannot all hold, and of which none can be left out. None if a layout fits."""
    # The reasoning is imported only now, since an honest game never needs it.
    from cogsweeper.proof.conflicts import find_conflict

    return find_conflict(position)


class ConflictValues(BoardValues):
    """What a check may ask about a position that no layout fits."""

    def __init__(self, position: Position, with_repairs: bool = True) -> None:
        super().__init__(lambda: position)
        self._with_repairs = with_repairs

    @cached_property
    def conflict(self) -> Finding:
        """The clues that conflict. If the work runs out, a finding that says so and names none."""
        try:
            conflict = conflict_in(self.position)
        except OverBudgetError:
            conflict = None
        return conflict or Finding(kind="conflict", text=self.position.wording.say("check.conflict_not_found"))

    @property
    def clues(self) -> Squares:
        """The places of the clues that conflict."""
        return frozenset(map(self.position.geometry.find_place, self.conflict.squares))

    @property
    def argument(self) -> str:
        """Why those clues cannot all hold, in words."""
        return self.conflict.text

    @property
    def uses_total(self) -> bool:
        """Whether the total of mines is part of the conflict."""
        return self.conflict.uses_total

    def finding_fields(self) -> dict[str, Any]:
        """What the conflict rests on besides its clues, and the changes that would make the position possible."""
        repairs = smallest_repairs(self.position, self.conflict, conflict_in) if self._with_repairs else []
        kept = {name: getattr(self.conflict, name) for name in ("rules", "argument", "edition", "is_minimal")}
        return {"uses_total": self.uses_total, "repairs": repairs, **kept}


def layout_fits(position: Position, mines: Squares) -> bool:
    """Whether these mines and true options agree with the position's total, squares, clues and rules."""
    if position.total not in (None, mines_among(mines)):
        return False
    problem = problem_of(position)
    if any((square in mines) != is_mine for square, is_mine in problem.known.items()):
        return False
    return all(fact.holds(mines) for fact in problem.facts)
