"""The Train section's drills. The browser keeps the progress, and sends it with each request."""

from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.plain_data import FileName, Word
from cogsweeper.api.sittings import OpenDrill, Sitting, drill_topics
from cogsweeper.app.messages import Reply, Request
from cogsweeper.app.rendering import render
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.grades import about_the_drawing, overlay_of
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, of_steps
from cogsweeper.pages.view import Notice, View

if TYPE_CHECKING:
    from cogsweeper.api.drills import Trainer
    from cogsweeper.drills.models import Marking, Question
    from cogsweeper.rulebook.wording import Wording


class Attempt(Sitting, OpenDrill):
    square: Word | None = None
    """None gives up."""
    because: tuple[Word, ...] | None = Field(None, max_length=limits.DRILL_SQUARES)
    """The numbers that the player points to. None if the drill did not ask for them."""


class Import(Sitting):
    text: str
    name: FileName


def next_drill(sitting: Sitting, words: "Wording") -> Reply:
    trainer = sitting.trainer(words.language)
    question = trainer.ask()
    shown = look(OpenDrill(question=question), words)
    return {"question": question.model_dump(mode="json"), **shown, **progress_view(trainer)}


def look(drill: OpenDrill, words: "Wording") -> Reply:
    """A drill that is still to be answered, with the hints that have been taken."""
    question = drill.question
    view = _view(question, words.say("app.train.your_move"), words)
    for number, hint in enumerate(question.hints[: drill.hints], 1):
        view.passages.append(Passage(str(number), words.say("app.hint"), hint.text, clues=hint.clues, shared=hint.part))
    if not view.passages:
        instruction = words.paragraph([question.lesson, words.say("app.train.pick")])
        view.passages.append(Passage("?", "", instruction))
    return {"html": str(view.html())}


def attempt(request: Attempt, words: "Wording") -> Reply:
    trainer = request.trainer(words.language)
    marking = trainer.answer(request.question, request.square, request.hints, request.because)
    view = _marked_view(request, marking, words)
    return {"html": str(view.html()), "is_right": marking.is_right, **progress_view(trainer)}


def standing(sitting: Sitting, words: "Wording") -> Reply:
    return progress_view(sitting.trainer(words.language))


def take_in(request: Import, words: "Wording") -> Reply:
    from cogsweeper.api.drills import import_progress

    trainer = request.trainer(words.language)
    import_progress(trainer.progress, request.text, request.name)
    return progress_view(trainer)


def progress_view(trainer: "Trainer") -> Reply:
    """The `progress` for the browser to store, and the `standings` that show it."""
    from cogsweeper.api.drills import standings

    words = trainer.wording
    html = render("train_standings.html", words, standings=standings(trainer.progress, words.language))
    return {"progress": trainer.progress.model_dump_json(), "standings": html}


def _view(question: "Question", heading: str, words: "Wording") -> View:
    position = question.drill.position.in_language(words.language)
    return View(question.task, question.title, drawing_of(position), heading=heading, words=words)


def _marked_view(request: Attempt, marking: "Marking", words: "Wording") -> View:
    """The drill with its solution: a proof, or for a guess, which has none, a verdict."""
    if_missed = "app.train.missed" if request.question.drill.is_classic else "app.train.missed.for_good"
    heading = words.say("app.train.solved" if marking.is_right else if_missed)
    view = _view(request.question, heading, words)
    played = [request.square] if request.square else []
    if marking.steps:
        view.scene = Overlay(marks=marks_of(marking.steps), played=played)
        view.notices = [Notice(marking.text, "good" if marking.is_right else "bad")]
        view.notices_go = "before passages"
        view.passages = of_steps(marking.steps, request.question.drill.position.in_language(words.language))
        if marking.grade and not marking.grade.passed:
            view.scene = overlay_of(marking.grade)
            view.notices += about_the_drawing(marking.grade, words)
    else:
        view.scene = Overlay(best=marking.answers[0], played=played)
        view.passages = [Passage("!", "", marking.text, shared=marking.answers)]
    return view


def page_values(words: "Wording") -> Reply:
    return {"topics": drill_topics(words)}


REQUESTS = {
    "train/next": Request(Sitting, next_drill),
    "train/standing": Request(Sitting, standing),
    "train/look": Request(OpenDrill, look),
    "train/attempt": Request(Attempt, attempt),
    "train/import": Request(Import, take_in),
}
