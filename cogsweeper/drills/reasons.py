"""Marking an answer together with the numbers that the player points to as its proof."""

from cogsweeper.drills.models import Drill, Marking
from cogsweeper.drills.questions import marking_of
from cogsweeper.grading.citations import Reason, citations_in
from cogsweeper.grading.grader import grade_move
from cogsweeper.rulebook.language import Language
from cogsweeper.sentences.grades import about_spare_clues
from cogsweeper.trace.grade import TOTAL, Grade


def marking_with_reason(drill: Drill, answer: str, reason: Reason, language: Language) -> Marking:
    """As `marking_of`, but a right square counts only if the reason shows it. A guess has no reason to mark.

    Raises InputError if the reason names a square that shows no number.
    """
    marking = marking_of(drill, answer, language)
    if drill.goal == "guess":
        return marking
    position = drill.trusting_flags.in_language(language)
    cited = citations_in(position, reason) or []
    if not marking.is_right:
        return marking
    words = position.wording
    grade = grade_move(position, position.geometry.find(answer), drill.goal == "mine", cited)
    marking.grade = grade
    if not grade.passed:
        marking.is_right = False
        marking.text = grade.text
    elif _is_mostly_spare(grade, marking):
        marking.is_right = False
        marking.text = words.paragraph([grade.text, words.say("review.drill.reason.mostly_spare")])
    else:
        shows_it = words.say("review.drill.reason.shows_it")
        marking.text = words.paragraph([marking.text, shows_it, about_spare_clues(position, grade)])
    return marking


def _is_mostly_spare(grade: Grade, marking: Marking) -> bool:
    """Whether most of a reason is idle, as when all is pointed to. What the drill's own proof cites never is."""
    in_proof = {clue for step in marking.steps for clue in step.clues}
    if any(step.uses_total for step in marking.steps):
        in_proof.add(TOTAL)
    idle = set(grade.spare) - in_proof
    return len(idle) > len(grade.because or ()) / 2
