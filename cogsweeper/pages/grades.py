"""What a page shows of a grade: its words, and on the board, the arrangement that a reason overlooks."""

from cogsweeper.pages.overlay import Overlay, SquareMark
from cogsweeper.pages.passages import Tone
from cogsweeper.pages.view import Notice
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.grade import TOTAL, Grade


def shows_an_arrangement(grade: Grade) -> bool:
    """A wrong move has a counterexample too, but the truth about its square says more."""
    return grade.counterexample is not None and grade.verdict != "wrong" and not grade.against


def overlay_of(grade: Grade) -> Overlay:
    """The move with its counterexample, or else with what its square is. The clues that the text names are marked."""
    marks: dict[str, SquareMark] = {}
    if shows_an_arrangement(grade):
        marks = dict.fromkeys(set(grade.counterexample or ()).difference(grade.right_flags), "laid")
    elif grade.verdict in ("proven", "wrong"):
        is_mine = (grade.claim == "mine") == (grade.verdict == "proven")
        marks[grade.square] = "mine" if is_mine else "safe"
    for clue in (*grade.missing, *grade.spare, *grade.against):
        if clue != TOTAL:
            marks[clue] = "wrong"
    return Overlay(marks=dict(sorted(marks.items())), played=[grade.square])


def notices_of(grade: Grade, words: Wording) -> list[Notice]:
    """The grade in words, and then what the board shows, if that is an arrangement."""
    tone: Tone = "warn"
    if grade.passed:
        tone = "good"
    elif grade.verdict in ("wrong", "unproven"):
        tone = "bad"
    return [Notice(grade.text, tone), *about_the_drawing(grade, words)]


def about_the_drawing(grade: Grade, words: Wording) -> list[Notice]:
    """A warning that the mines on the board are only those of an arrangement, if they are."""
    if not shows_an_arrangement(grade):
        return []
    return [Notice(words.say("grade.on_page.board" if grade.verdict == "unproven" else "grade.on_page.reason"))]
