"""The Train section's drills. The browser keeps the progress, and sends it with each request."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from cogsweeper import limits
from cogsweeper.app.messages import FileName, Message, Reply, Request, Word
from cogsweeper.app.rendering import render
from cogsweeper.drills import topics
from cogsweeper.drills.models import Marking, Progress, Question
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, of_steps
from cogsweeper.pages.view import Notice, View
from cogsweeper.trace.steps import DIFFICULTIES

if TYPE_CHECKING:
    from cogsweeper.api.drills import Trainer


class Sitting(Message):
    progress: str | None = None
    """As it is exported."""
    topic: Word | None = None
    recent: tuple[int, ...] = Field((), max_length=limits.RECENT_DRILLS)
    seed: Word = ""


class Look(Message):
    question: Question
    hints: int = Field(0, ge=0)


class Attempt(Sitting, Look):
    square: Word | None = None


class Import(Sitting):
    text: str
    name: FileName


def trainer_of(sitting: Sitting) -> "Trainer":
    from cogsweeper.api.drills import Trainer, parse_progress

    progress = Progress() if sitting.progress is None else parse_progress(sitting.progress, "the stored progress")
    trainer = Trainer(progress, sitting.topic, sitting.seed)
    trainer.recent += sitting.recent
    return trainer


def standing(trainer: "Trainer") -> Reply:
    from cogsweeper.api.drills import standings

    html = render("train_standings.html", standings=standings(trainer.progress))
    return {"progress": trainer.progress.model_dump_json(), "standings": str(html)}


def next_drill(sitting: Sitting) -> Reply:
    trainer = trainer_of(sitting)
    question = trainer.ask()
    return {"question": question.model_dump(mode="json"), **look(Look(question=question)), **standing(trainer)}


def look(request: Look) -> Reply:
    hints = request.question.hints[: request.hints]
    passages = [
        Passage(str(number), "Hint", hint.text, clues=hint.clues, shared=hint.part)
        for number, hint in enumerate(hints, 1)
    ]
    view = _view(request.question)
    opening = f"{request.question.lesson} Pick the square on the board. You have one try."
    view.passages = passages or [Passage("?", "", opening.strip())]
    return {"html": str(view.html())}


def attempt(request: Attempt) -> Reply:
    trainer = trainer_of(request)
    marking = trainer.answer(request.question, request.square, request.hints)
    return {"html": str(_marked(request, marking).html()), "is_right": marking.is_right, **standing(trainer)}


def take_in(request: Import) -> Reply:
    from cogsweeper.api.drills import import_progress

    trainer = trainer_of(request)
    import_progress(trainer.progress, request.text, request.name)
    return standing(trainer)


def _view(question: Question) -> View:
    return View(question.text, question.title, drawing_of(question.drill.position), heading="Your move")


def _marked(request: Attempt, marking: Marking) -> View:
    view = _view(request.question)
    best = None if marking.steps else marking.answers[0]
    view.scene = Overlay(marks=marks_of(marking.steps), best=best, played=[request.square] if request.square else [])
    view.heading = "Solved" if marking.is_right else "This one will come back"
    if marking.steps:
        view.notices = [Notice(marking.text, "good" if marking.is_right else "bad")]
        view.notices_go, view.passages = "before passages", of_steps(marking.steps, request.question.drill.position)
    else:
        view.passages = [Passage("!", "", marking.text, shared=marking.answers)]
    return view


def page_values() -> dict[str, Any]:
    return {"drill_patterns": topics.patterns(), "drill_difficulties": DIFFICULTIES, "own_games": topics.OWN_GAMES}


REQUESTS = {
    "train/next": Request(Sitting, next_drill),
    "train/standing": Request(Sitting, lambda sitting: standing(trainer_of(sitting))),
    "train/look": Request(Look, look),
    "train/attempt": Request(Attempt, attempt),
    "train/import": Request(Import, take_in),
}
