"""Grading one move: its verdict on the whole position, and then its reason."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from cogsweeper.agent.advice import conflict_in
from cogsweeper.agent.doubts import blaming_the_reading
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.doubts import weakened
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, InputError, OverBudgetError
from cogsweeper.grading.citations import THE_TOTAL, Citation, names_of
from cogsweeper.grading.counterexamples import Counterexamples
from cogsweeper.grading.fewest import fewest_that_prove
from cogsweeper.proof.fewest_clues.cores import shrunk
from cogsweeper.sentences.grades import grade_in_words
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.grade import Grade
from cogsweeper.trace.record import record_of


def grade_move(position: Position, square: int, is_mine: bool, cited: Sequence[Citation] | None) -> Grade:
    """The grade of the claim that a square is a mine, or is safe, for a reason that has `cited` this, if any.

    A flag on the square itself is the very claim that is tested, so it never counts. Raises InputError if the square
    is not covered, and ImpossibleBoardError if no layout fits the position.
    """
    if position.cells[square] not in HIDDEN:
        raise InputError(f"{position.geometry.name(square)} is not covered, so there is no move to grade")
    if square in position.given_mines:
        position = position.showing({square: Mark.COVERED})
    grade = _Grader(position, square, is_mine, cited).graded()
    verdict_as_read = grade.verdict
    if position.doubts and verdict_as_read in ("proven", "wrong"):
        grade.assumes = _doubts_behind(position, square)
    if grade.assumes:
        grade.verdict = "undecided"
        grade.mine_probability = None
    grade.text = grade_in_words(position, grade, is_true_as_read=verdict_as_read == "proven")
    return grade


class _Grader:
    """Fills in one grade, taking the position as it was read."""

    def __init__(self, position: Position, square: int, is_mine: bool, cited: Sequence[Citation] | None) -> None:
        self.position = position
        self.square = square
        self.is_mine = is_mine
        self.cited = cited
        self.assessment = _assessment_of_possible(position)
        self.right_flags = self.assessment.mines.intersection(position.flags) - {square}
        self.of_claim = Counterexamples(position, self.right_flags, square, is_mine)
        self.of_opposite = Counterexamples(position, self.right_flags, square, not is_mine)
        self.grade = Grade(
            square=position.geometry.name(square),
            claim="mine" if is_mine else "safe",
            because=None if cited is None else names_of(position, cited),
            verdict="undecided",
            right_flags=position.geometry.names(self.right_flags),
            position=record_of(position),
            language=position.rules.language,
        )

    def graded(self) -> Grade:
        """The grade without its text. What the budget did not reach is left empty."""
        try:
            certain_mine = self._is_certainly_a_mine()
            if certain_mine is None:
                self._grade_unproven()
            elif certain_mine == self.is_mine:
                self._grade_proven()
            else:
                self._grade_wrong()
        except OverBudgetError:
            self.grade.complete = False
        return self.grade

    def _is_certainly_a_mine(self) -> bool | None:
        """True for a certain mine, False for a square that is certainly safe, and None if it could be either."""
        assessment = self.assessment
        if self.square in assessment.certain or assessment.complete:
            return assessment.certain.get(self.square)
        # One square may well be decided, though the work ran out on the board as a whole.
        everything = self.of_claim.citable
        can_be_other_way = self.of_claim.allowed_by(everything) is not None
        can_be_as_claimed = self.of_opposite.allowed_by(everything) is not None
        if not (can_be_other_way or can_be_as_claimed):
            raise _impossible(self.position)
        if can_be_other_way and can_be_as_claimed:
            return None
        return self.is_mine == can_be_as_claimed

    def _grade_unproven(self) -> None:
        self.grade.verdict = "unproven"
        if odds := self.assessment.exact_odds:
            self.grade.mine_probability = odds.by_square[self.square]
        self._refute_on_whole_board()

    def _grade_wrong(self) -> None:
        self.grade.verdict = "wrong"
        self.grade.mine_probability = float(not self.is_mine)
        self._refute_on_whole_board()
        self.grade.against = names_of(self.position, self._fewest(self.of_opposite, self.of_opposite.citable))

    def _grade_proven(self) -> None:
        grade = self.grade
        cited = self.cited
        grade.verdict = "proven"
        grade.mine_probability = float(self.is_mine)
        if cited is None:
            return
        mines = self.of_claim.allowed_by(cited)
        grade.follows = mines is None
        if mines is None:
            needed = self._fewest(self.of_claim, [each for each in self.of_claim.citable if each in cited])
            grade.spare = names_of(self.position, set(cited).difference(needed))
            return
        self._show(mines, cited)
        uncited = [each for each in self.of_claim.citable if each not in cited]
        grade.missing = names_of(self.position, self._fewest(self.of_claim, uncited, cited, at_least=1))
        if not self.assessment.complete and len(self.right_flags) < len(self.position.flags):
            grade.complete = False  # More of the flags may be right, and the reason may rest on those.

    def _refute_on_whole_board(self) -> None:
        """Give a layout that fits everything and has the square the other way. No reason can then show the move."""
        if self.cited is not None:
            self.grade.follows = False
        everything = self.of_claim.citable
        mines = self.of_claim.allowed_by(everything)
        assert mines is not None
        touching = [clue for clue in everything if self.square in self._counted_by(clue)]
        self._show(mines, [*touching, *(self.cited or ())])

    def _show(self, mines: Collection[int], clues: Collection[Citation]) -> None:
        """Record a counterexample, of which the squares that these clues count are the ones that matter."""
        geometry = self.position.geometry
        counted = {self.square}.union(*map(self._counted_by, clues))
        near = counted.intersection(self.position.in_question) - self.right_flags
        chosen = set(mines).intersection(self.position.options)
        depended_on = set().union(*map(self.of_claim.scope_of, clues))
        self.grade.counterexample = geometry.names(set(mines) - chosen)
        self.grade.unknowns = geometry.names(chosen)
        self.grade.near_unknowns = geometry.names(chosen & depended_on)
        self.grade.near = geometry.names(near)

    def _counted_by(self, citation: Citation) -> tuple[int, ...]:
        return () if citation == THE_TOTAL else self.position.clue(citation).looks_at

    def _fewest(
        self, tests: Counterexamples, candidates: Sequence[Citation], kept: Sequence[Citation] = (), at_least: int = 0
    ) -> list[Citation]:
        """The fewest candidates that are needed. If the search is cut short, the grade is marked as not complete."""
        fewest = fewest_that_prove(tests, candidates, kept, at_least)
        if not fewest.is_smallest:
            self.grade.complete = False
        return fewest.citations


def _assessment_of_possible(position: Position) -> Assessment:
    """Raises ImpossibleBoardError if no layout fits, since every claim would then follow."""
    assessment = Assessment(position)
    if assessment.consistent is False:
        raise _impossible(position)
    return assessment


def _impossible(position: Position) -> ImpossibleBoardError:
    conflict = blaming_the_reading(conflict_in(position), position)
    return ImpossibleBoardError(f"no layout fits this board, so no move can be graded. {conflict.text}")


def _doubts_behind(position: Position, square: int) -> list[str]:
    """For a square that is certain as the position was read, some doubts that must be confirmed to keep it so."""

    def is_certain_given(confirmed: list[str]) -> bool:
        weak = weakened(position.confirming(*confirmed))
        with suppress(OverBudgetError):
            return weak is not None and square in Assessment(weak).certain
        return False

    needed = shrunk(position.doubts, is_certain_given)
    return [doubt for doubt in position.doubts if doubt in needed]
