"""Drills in the terminal."""

from collections.abc import Iterator, Sequence

from cogsweeper.api.drills import Standing, Trainer
from cogsweeper.drills.models import Marking, Question
from cogsweeper.english import printable
from cogsweeper.errors import InputError
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.output import paint, say, show, table, wrapped

KEYS = "Type a square, such as C4; hint for a hint, show to see the proof, or quit."
_HINT, _SHOW, _QUIT = ("hint", "h", "?"), ("show", "s", "proof", "skip"), ("quit", "q", "exit")


def put_question(trainer: Trainer, question: Question, typed: Iterator[str], colour: bool) -> Marking | None:
    """None if the player leaves."""
    show(["", paint(printable(question.title), "bold", colour), "", *_board(question, {}, colour), ""])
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
    marks = dict.fromkeys(marking.answers, board_text.GUESS)
    for step in marking.steps:
        marks |= dict.fromkeys(step.clues, board_text.LIT)
        marks |= dict.fromkeys(step.safe, board_text.SAFE) | dict.fromkeys(step.mines, board_text.MINE)
    verdict = [paint(line, "green" if marking.is_right else "red", colour) for line in wrapped(marking.text)]
    proof = [line for step in marking.steps for line in wrapped(step.text, lead=f"{step.id:>4}. ")]
    return ["", *_board(question, marks, colour), "", *verdict, *proof]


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


def _board(question: Question, marks: dict[str, str], colour: bool) -> list[str]:
    position = question.drill.position
    return board_text.board_lines(
        position, {position.geometry.find(name): mark for name, mark in marks.items()}, colour
    )
