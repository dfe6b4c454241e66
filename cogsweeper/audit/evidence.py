"""What the reasoning can show about a position: that a square is certain, or that clues conflict."""

from functools import cached_property
from typing import Any

from cogsweeper.audit.checklist import BoardValues, Squares
from cogsweeper.audit.repairs import smallest_repairs
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.solver.survey import survey
from cogsweeper.trace.report import Finding

_STEPS_QUOTED = 4


class Evidence:
    def __init__(self, position: Position) -> None:
        self.position = position

    @cached_property
    def certain(self) -> dict[int, bool]:
        return survey(self.position).certain

    def proven(self, squares: Squares, mine: bool) -> Squares:
        return frozenset(square for square in squares if self.certain.get(square) is mine)

    def proof(self, squares: Squares) -> str:
        """Why the first certain one of these squares is certain. A long chain is quoted from near its end."""
        from cogsweeper.proof.prover import prove

        goal = min((square for square in squares if square in self.certain), default=None)
        steps = [] if goal is None else prove(self.position, [goal]).steps
        skipped = len(steps) - _STEPS_QUOTED
        lead = f"After {counted(skipped, 'earlier step')}: " if skipped > 0 else ""
        return lead + " ".join(step.text for step in steps[-_STEPS_QUOTED:])


class ProofValues(BoardValues):
    """A subject whose checks may ask what is proven."""

    def proven_safe(self, squares: Squares) -> Squares:
        return self._evidence.proven(squares, False)

    def proven_mines(self, squares: Squares) -> Squares:
        return self._evidence.proven(squares, True)

    def proof(self, squares: Squares) -> str:
        return self._evidence.proof(squares)

    @property
    def _evidence(self) -> Evidence:
        evidence: Evidence = self["evidence"]
        return evidence


def conflict_in(position: Position) -> Finding | None:
    """A minimal conflict. The reasoning is imported only now, since an honest game never needs it."""
    from cogsweeper.proof.conflicts import find_conflict

    return find_conflict(position)


class ConflictValues(BoardValues):
    """A position that no layout fits."""

    def __init__(self, position: Position, with_repairs: bool = True) -> None:
        super().__init__(lambda: position)
        self._with_repairs = with_repairs

    @cached_property
    def conflict(self) -> Finding:
        try:
            found = conflict_in(self.position)
        except OverBudgetError:
            found = None
        unplaced = "No layout fits these numbers. Finding the few that conflict would take more work than is allowed."
        return found or Finding(kind="conflict", text=unplaced)

    @property
    def clues(self) -> Squares:
        return frozenset(map(self.position.geometry.find_place, self.conflict.squares))

    @property
    def argument(self) -> str:
        return self.conflict.text

    @property
    def uses_total(self) -> bool:
        return self.conflict.uses_total

    def details(self) -> dict[str, Any]:
        repairs = smallest_repairs(self.position, self.conflict, conflict_in) if self._with_repairs else []
        return {"uses_total": self.uses_total, "rules": self.conflict.rules, "repairs": repairs}


def layout_fits(position: Position, mines: Squares) -> bool:
    problem = problem_of(position)
    return (
        position.total in (None, len(mines))
        and all((square in mines) == mine for square, mine in problem.known.items())
        and all(fact.holds(mines) for fact in problem.facts)
    )
