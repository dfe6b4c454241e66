"""Drills in the terminal."""

from collections.abc import Callable, Iterator, Sequence

from cogsweeper.api.drills import Standing, Trainer
from cogsweeper.drills.models import Marking, Question
from cogsweeper.drills.questions import covered_square
from cogsweeper.english import printable
from cogsweeper.errors import InputError
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.grades import drawing_lines
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, say, show, table, wants_colour, wrapped
from cogsweeper.terminal.typed_commands import typed_lines

_HINT = ("hint", "h", "?")
_GIVE_UP = ("show", "s", "proof", "skip")
_QUIT = ("quit", "q", "exit")


def run_sitting(trainer: Trainer, count: int, save: Callable[[], None], asks_reasons: bool = False) -> None:
    """Put up to `count` drills to the player, calling `save` after each answer, and then say how they did.

    If it `asks_reasons`, each certain move must come with the numbers that prove it.
    """
    words = trainer.wording
    typed = typed_lines()
    colour = wants_colour()
    if due := trainer.due():
        say(words.plural("review.sitting.due.then_new" if due < count else "review.sitting.due", due))
    elif trainer.progress.cards and not (trainer.level or trainer.variant_board):
        say(words.say("review.sitting.none_due"))
    say(words.say("review.sitting.keys"))
    markings = []
    for number in range(1, count + 1):
        question = trainer.ask()
        title = words.say("review.sitting.drill", number=number, count=count, title=question.title)
        show(_question_lines(question, title, colour, words))
        marking = _take_answer(trainer, question, typed, asks_reasons and question.drill.goal != "guess")
        if marking is None:
            break
        show(_marking_lines(question, marking, colour, words))
        markings.append(marking)
        save()
    if markings:
        show(["", *_closing_lines(markings, trainer)])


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


def _take_answer(trainer: Trainer, question: Question, typed: Iterator[str], needs_reason: bool) -> Marking | None:
    """Read typed lines, giving hints as they are asked for, until the player answers. None if they quit instead."""
    words = trainer.wording
    hints_given = 0
    square = None  # The player's move, while its reason is awaited.
    prompt = words.say("review.sitting.keys")
    for line in typed:
        word = "".join(line.lower().split())
        if word in _QUIT:
            break
        if word in _HINT and hints_given < len(question.hints):
            lead = words.say("review.sitting.hint", number=hints_given + 1, count=len(question.hints))
            show(wrapped(question.hints[hints_given].text, lead=lead))
            hints_given += 1
        elif word in ("", "help"):
            show(wrapped(prompt))
        elif word in (*_HINT, *_GIVE_UP):
            # To ask for a hint after the last one is to ask for the answer.
            return trainer.answer(question, None, hints_given)
        else:
            try:
                if square is not None:
                    return trainer.answer(question, square, hints_given, reason=line)
                if not needs_reason:
                    return trainer.answer(question, word, hints_given)
                square = covered_square(question.drill, word, words.language)
                prompt = words.say("review.sitting.point", square=square)
            except InputError as error:
                show(wrapped(words.sentence(error.cause)))
            show(wrapped(prompt))
    return None


def _question_lines(question: Question, title: str, colour: bool, words: Wording) -> list[str]:
    """A drill's title, its board and its task."""
    board = board_text.board_lines(question.drill.position.in_language(words.language), colour=colour)
    task = words.paragraph([question.lesson, question.text])
    return ["", paint(printable(title), "bold", colour), "", *board, "", *wrapped(task)]


def _marking_lines(question: Question, marking: Marking, colour: bool, words: Wording) -> list[str]:
    """A drill's board with its solution marked, whether the answer was right, and the proof."""
    marks = dict.fromkeys(marking.answers, board_text.GUESS) | marks_of(marking.steps)
    position = question.drill.position.in_language(words.language)
    board = marked_lines(position, marks, colour)
    verdict = [paint(line, "green" if marking.is_right else "red", colour) for line in wrapped(marking.text)]
    if marking.grade and not marking.grade.passed:
        arrangement = drawing_lines(position, marking.grade, colour)
        lead = words.say("review.drill.reason.proof")
        return ["", *verdict, "", *arrangement, "", lead, *board, "", *proof_lines(marking.steps)]
    return ["", *board, "", *verdict, *proof_lines(marking.steps)]


def _closing_lines(markings: list[Marking], trainer: Trainer) -> list[str]:
    """How many of a sitting's drills were solved, and how many are due in the next."""
    words = trainer.wording
    solved = sum(marking.is_right for marking in markings)
    will_come_back = solved < len(markings) and trainer.variant_board is None
    key = "review.sitting.solved.not_all" if will_come_back else "review.sitting.solved"
    lines = wrapped(words.say(key, solved=solved, count=len(markings)))
    if due := trainer.due():
        lines += wrapped(words.plural("review.sitting.due.next_time", due))
    return lines
