"""Drills in the terminal."""

from collections.abc import Callable, Iterator, Sequence

from cogsweeper.api.drills import Standing, Trainer
from cogsweeper.drills.models import Marking, Question
from cogsweeper.english import printable
from cogsweeper.errors import InputError
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, say, show, table, wants_colour, wrapped
from cogsweeper.terminal.typed_commands import typed_lines

_HINT = ("hint", "h", "?")
_GIVE_UP = ("show", "s", "proof", "skip")
_QUIT = ("quit", "q", "exit")


def run_sitting(trainer: Trainer, count: int, save: Callable[[], None]) -> None:
    """Put up to `count` drills to the player, calling `save` after each answer, and then say how they did."""
    words = trainer.wording
    typed = typed_lines()
    colour = wants_colour()
    if due := trainer.due():
        say(words.plural("review.sitting.due.then_new" if due < count else "review.sitting.due", due))
    elif trainer.progress.cards:
        say(words.say("review.sitting.none_due"))
    say(words.say("review.sitting.keys"))
    markings = []
    for number in range(1, count + 1):
        question = trainer.ask()
        title = words.say("review.sitting.drill", number=number, count=count, title=question.title)
        show(_question_lines(question, title, colour, words))
        marking = _take_answer(trainer, question, typed)
        if marking is None:
            break
        show(_marking_lines(question, marking, colour, words))
        markings.append(marking)
        save()
    if markings:
        show(["", *_closing_lines(markings, trainer.due(), words)])


def standing_lines(standings: Sequence[Standing], words: Wording) -> list[str]:
    """A table of the player's progress, with a row for each topic."""
    rows = [
        [
            str(each.stage or ""),
            each.title,
            words.say("review.figure.out_of", part=each.solved, whole=each.tried) if each.tried else "",
            str(each.due or ""),
            words.say("review.sitting.passed") if each.is_passed else "",
        ]
        for each in standings
    ]
    headings = [words.say(f"review.column.{name}") for name in ("course", "pattern", "solved", "due")]
    return table([*headings, ""], rows, "rlrrl")


def _take_answer(trainer: Trainer, question: Question, typed: Iterator[str]) -> Marking | None:
    """Read typed lines, giving hints as they are asked for, until the player answers. None if they quit instead."""
    words = trainer.wording
    hints_given = 0
    for line in typed:
        word = "".join(line.lower().split())
        if word in _QUIT:
            break
        if word in _HINT and hints_given < len(question.hints):
            lead = words.say("review.sitting.hint", number=hints_given + 1, count=len(question.hints))
            show(wrapped(question.hints[hints_given].text, lead=lead))
            hints_given += 1
        elif word in ("", "help"):
            say(words.say("review.sitting.keys"))
        else:
            # To ask for a hint after the last one is to ask for the answer.
            square = None if word in (*_HINT, *_GIVE_UP) else word
            try:
                return trainer.answer(question, square, hints_given)
            except InputError as error:
                show(wrapped(words.sentence(error.cause)))
                say(words.say("review.sitting.keys"))
    return None


def _question_lines(question: Question, title: str, colour: bool, words: Wording) -> list[str]:
    """A drill's title, its board and its task."""
    board = board_text.board_lines(question.drill.position.in_language(words.language), colour=colour)
    task = words.paragraph([question.lesson, question.text])
    return ["", paint(printable(title), "bold", colour), "", *board, "", *wrapped(task)]


def _marking_lines(question: Question, marking: Marking, colour: bool, words: Wording) -> list[str]:
    """A drill's board with its solution marked, whether the answer was right, and the proof."""
    marks = dict.fromkeys(marking.answers, board_text.GUESS) | marks_of(marking.steps)
    board = marked_lines(question.drill.position.in_language(words.language), marks, colour)
    verdict = [paint(line, "green" if marking.is_right else "red", colour) for line in wrapped(marking.text)]
    return ["", *board, "", *verdict, *proof_lines(marking.steps)]


def _closing_lines(markings: list[Marking], due: int, words: Wording) -> list[str]:
    """How many of a sitting's drills were solved, and how many are `due` in the next."""
    solved = sum(marking.is_right for marking in markings)
    key = "review.sitting.solved" if solved == len(markings) else "review.sitting.solved.not_all"
    lines = wrapped(words.say(key, solved=solved, count=len(markings)))
    if due:
        lines += wrapped(words.plural("review.sitting.due.next_time", due))
    return lines
