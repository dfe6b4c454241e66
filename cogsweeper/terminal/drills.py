"""Drills in the terminal."""

from collections.abc import Iterator, Sequence

from cogsweeper.api.drills import Standing, Trainer
from cogsweeper.drills.models import Marking, Question
from cogsweeper.english import printable
from cogsweeper.errors import InputError
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, say, show, table, wrapped

KEYS = "Type a square, such as C4; hint for a hint, show to see the proof, or quit."
_HINT, _SHOW, _QUIT = ("hint", "h", "?"), ("show", "s", "proof", "skip"), ("quit", "q", "exit")


def put_question(
    trainer: Trainer, question: Question, place: str, typed: Iterator[str], colour: bool
) -> Marking | None:
    """`place` is the question's in the sitting. None if the player leaves."""
    title = paint(printable(f"{place}. {question.title}"), "bold", colour)
    show(["", title, "", *board_text.board_lines(question.drill.position, colour=colour), ""])
    show(wrapped(f"{question.lesson} {question.text}".strip()))
    hints = 0
    for line in typed:
        word = "".join(line.lower().split())
        if word in _QUIT:
            break
        if word in _HINT and hints < len(question.hints):
            hints += 1
            show(wrapped(question.hints[hints - 1].text, lead=f"Hint {hints} of {len(question.hints)}: "))
        elif word in ("", "help"):
            say(KEYS)
        else:
            try:
                marking = trainer.answer(question, None if word in (*_HINT, *_SHOW) else word, hints)
            except InputError as error:
                show([*wrapped(f"{error.cause.removesuffix('.')}."), KEYS])
                continue
            show(marking_lines(question, marking, colour))
            return marking
    return None


def marking_lines(question: Question, marking: Marking, colour: bool) -> list[str]:
    marks = dict.fromkeys(marking.answers, board_text.GUESS) | marks_of(marking.steps)
    verdict = [paint(line, "green" if marking.is_right else "red", colour) for line in wrapped(marking.text)]
    return ["", *marked_lines(question.drill.position, marks, colour), "", *verdict, *proof_lines(marking.steps)]


def standing_lines(standings: Sequence[Standing]) -> list[str]:
    rows = [
        [
            str(each.stage or ""),
            each.topic,
            f"{each.solved} of {each.tried}" if each.tried else "",
            str(each.due or ""),
            "passed" if each.is_passed else "",
        ]
        for each in standings
    ]
    return table(["Course", "Pattern", "Solved", "Due", ""], rows, "rlrrl")
