"""A grade for the terminal, with the arrangement that shows why a reason fails; and the marks for many answers."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.board import LIT, MINE, SAFE, WRONG
from cogsweeper.terminal.marked_part import marked_lines
from cogsweeper.terminal.output import paint, wrapped
from cogsweeper.trace.grade import TOTAL, Grade

if TYPE_CHECKING:
    from cogsweeper.api.marking import MarkedAnswer, Marks

_LARGEST_DRAWN_WHOLE = 1_000  # squares of a board; on a larger one, only the mines near the move are drawn


def grade_lines(position: Position, grade: Grade, colour: bool) -> list[str]:
    """The text of a grade, and then its drawing."""
    text = [paint(line, "bold", colour) for line in wrapped(grade.text)]
    drawing = drawing_lines(position, grade, colour)
    lines = [*text, "", *drawing] if drawing else text
    if grade.verdict == "wrong":
        lines += ["", *wrapped(position.wording.say("grade.see_why", square=grade.square))]
    return lines


def drawing_lines(position: Position, grade: Grade, colour: bool) -> list[str]:
    """The board with the clues that a grade speaks of and, where the move or its reason is open, the counterexample."""
    words = position.wording
    if not isinstance(position.geometry, Grid):
        return []
    if grade.verdict == "wrong" or grade.against:
        truth = {grade.square: SAFE if grade.claim == "mine" else MINE}
        return marked_lines(position, _marking(grade.against, LIT) | truth, colour)
    marks = _marking(grade.because or (), LIT) | _marking([*grade.spare, *grade.missing], WRONG)
    legend = {
        LIT: words.say("grade.legend.cited"),
        WRONG: words.say("grade.legend.spare" if grade.spare else "grade.legend.missing"),
    }
    if grade.counterexample is None:
        if grade.because is None or grade.follows is None:
            return []
        marks[grade.square] = MINE if grade.claim == "mine" else SAFE
        return marked_lines(position, marks, colour, legend=legend)
    caption = words.say("grade.drawn.board" if grade.verdict == "unproven" else "grade.drawn.reason")
    marks |= _arrangement(position, grade)
    return [*wrapped(caption), *marked_lines(position, marks, colour, legend=legend)]


def _arrangement(position: Position, grade: Grade) -> dict[str, str]:
    """The marks of a counterexample on the covered squares that can be drawn."""
    mines = set(grade.counterexample or ()).difference(grade.right_flags)
    if position.geometry.size > _LARGEST_DRAWN_WHOLE:
        mines.intersection_update(grade.near)
    marks = dict.fromkeys(grade.near, SAFE) | dict.fromkeys(mines, MINE)
    covered = set(position.geometry.names(position.covered))
    return {square: mark for square, mark in marks.items() if square in covered}


def _marking(citations: Iterable[str], mark: str) -> dict[str, str]:
    return {citation: mark for citation in citations if citation != TOTAL}


def marks_lines(marks: "Marks", colour: bool) -> list[str]:
    """Whether each answer passed and why, and then how many did."""
    words = marks.wording
    lines = []
    for answer in marks.grades:
        if not answer.passed:
            key = "grade.marks.failed"
        elif answer.because is None:
            key = "grade.marks.passed_without_reason"
        else:
            key = "grade.marks.passed"
        heading = wrapped(words.say(key, answer=_whose(answer, words)))
        lines += [paint(line, "green" if answer.passed else "red", colour) for line in heading]
        lines += wrapped(answer.text, lead="  ")
    summary = [words.plural("grade.marks.summary", len(marks.grades), passed=words.digits(marks.passed))]
    if marks.errors:
        summary.append(words.plural("grade.marks.unread", len(marks.errors)))
    return [*lines, "", *wrapped(words.paragraph(summary))]


def _whose(answer: "MarkedAnswer", words: Wording) -> str:
    """`Line 3 (Pupil 1, drill 2)`."""
    labels = [str(label) for label in answer.labels.values() if label not in (None, "")]
    if answer.drill is not None:
        labels.append(words.say("grade.marks.drill", number=answer.drill))
    if not labels:
        return words.say("grade.marks.line", line=answer.line)
    return words.say("grade.marks.labelled", line=answer.line, labels=words.say("list.comma").join(labels))
