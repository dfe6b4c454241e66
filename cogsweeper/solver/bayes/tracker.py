"""Odds move by move. Single squares' odds cannot be updated from themselves, so the joint counts are kept."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.cells import Cell
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Known
from cogsweeper.facts.problem import Part, Problem, propagated, split
from cogsweeper.solver.bayes.update_words import described
from cogsweeper.solver.counting.diagram import Diagram
from cogsweeper.solver.counting.exact import STATES_A_SQUARE, Chances, Tally
from cogsweeper.trace.update import Update


class Recount(NamedTuple):
    """A position's exact odds, with how many squares had to be counted afresh and how many kept their counts."""

    problem: Problem
    chances: Chances
    recounted: int
    kept: int


class Tracker:
    """Follows one game. A part of the board that a move leaves alone keeps its diagram, and is only reweighed."""

    def __init__(self) -> None:
        self._diagrams: dict[Hashable, Diagram] = {}
        self._last: Recount | None = None

    def update(self, before: Position, shown: Mapping[int, Cell]) -> Update:
        """How the odds move when these covered squares turn out as `shown`. The total must be known."""
        if before.options or before.rules.clue.fits:
            return Update(text=before.wording.say("update.not_modelled"))
        try:
            prior, posterior = self.count(before), self.count(before.showing(shown))
        except OverBudgetError:
            return Update(text=before.wording.say("update.too_wide"))
        except ImpossibleBoardError:
            return Update(text=before.wording.say("update.impossible"))
        update = described(prior.problem, prior.chances, posterior.problem, posterior.chances, shown)
        update.recounted, update.kept = posterior.recounted, posterior.kept
        return update

    def count(self, position: Position) -> Recount:
        """The position's exact odds, reusing the diagram of each part that is unchanged since the last call.

        Raises ImpossibleBoardError if no layout fits, and OverBudgetError if the position is too wide to count.
        """
        if self._last is not None and self._last.problem.position == position:
            return self._last
        problem = problem_of(position)
        known = propagated(problem.facts, problem.known)
        if known is None:
            raise ImpossibleBoardError("no layout fits this board")
        parts = {_signature(part, position, known): part for part in split(problem.facts, known)}
        budget = limits.Budget(limits.COUNT_STATES + STATES_A_SQUARE * len(problem.unknown))
        fresh = {
            signature: Diagram(part, known, position.geometry, budget, position.total)
            for signature, part in parts.items()
            if signature not in self._diagrams
        }
        self._diagrams = {signature: fresh.get(signature) or self._diagrams[signature] for signature in parts}
        tally = Tally(problem.knowing(known), list(self._diagrams.values()))
        chances = tally.chances() if tally.is_possible else None
        if chances is None:
            raise ImpossibleBoardError("no layout fits this board")
        settled = {square: float(known[square]) for square in problem.unknown if square in known}
        recounted = sum(len(parts[signature].squares) for signature in fresh)
        kept = sum(len(part.squares) for part in parts.values()) - recounted
        self._last = Recount(problem, replace(chances, by_square=chances.by_square | settled), recounted, kept)
        return self._last


def _signature(part: Part, position: Position, known: Known) -> Hashable:
    """A key that is equal for parts with equal counts: each fact, with its unknown squares and its known mines.

    A clue's fact is made anew for each position, so it is stood for by its place and number.
    """
    return frozenset(
        (
            fact if fact.origin.clue is None else (fact.origin.clue, position.clues[fact.origin.clue]),
            frozenset(square for square in fact.scope if square not in known),
            frozenset(square for square in fact.scope if known.get(square)),
        )
        for fact in part.facts
    )
