"""Grading a move and its reason."""

from cogsweeper.api.positions import Place, a_position
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.grading.citations import Reason, citations_in
from cogsweeper.grading.grader import grade_move
from cogsweeper.rulebook.language import LanguageName
from cogsweeper.trace.grade import Grade

__all__ = ["Grade", "grade"]


def grade(
    position: Position,
    safe: Place | None = None,
    mine: Place | None = None,
    because: Reason | None = None,
    *,
    language: LanguageName | None = None,
) -> Grade:
    """Whether the claim that one square is `safe`, or a `mine`, is proven, and whether it follows from its reason.

    `because` names the clues that the reason cites, and `total` if it uses the total of mines. Raises
    ImpossibleBoardError if no layout fits the position.
    """
    position = a_position(position).in_language(language)
    square = mine if safe is None else safe
    if square is None or (safe is not None and mine is not None):
        raise InputError(f"name one square to grade, with either {option('safe')} or {option('mine')}")
    index = position.geometry.find(square)
    return grade_move(position, index, is_mine=safe is None, cited=citations_in(position, because))
