"""Training: a sitting of drills, and the file that keeps a player's progress."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from cogsweeper.drills import schedule, topics
from cogsweeper.drills.models import Exercise, Marking, Progress, Question, Worksheet
from cogsweeper.drills.questions import marking_of
from cogsweeper.errors import InputError
from cogsweeper.files import read_text
from cogsweeper.reviewing.report_models import Overview
from cogsweeper.saving.locking import locked, update_locked_file


class Standing(NamedTuple):
    topic: str
    stage: int | None
    """Its place in the course."""
    is_passed: bool
    tried: int
    solved: int
    due: int


class Trainer:
    """Changes `progress` in place. `topic` is a pattern, a difficulty, `OWN_GAMES`, or None for the course."""

    def __init__(self, progress: Progress, topic: str | None = None, seed: int | str = 0) -> None:
        self.progress, self.seed = progress, seed
        self.topic = topic if topic in (None, topics.OWN_GAMES) else topics.topic_named(topic)
        self.recent: list[int] = []

    def study(self, report: Overview) -> int:
        """Take drills from the player's own games, and say how many are new."""
        self.topic = self.topic or topics.OWN_GAMES
        return schedule.study(self.progress, report, datetime.now(UTC))

    def due(self) -> int:
        """How many drills on this topic are waiting."""
        return len(schedule.due_cards(self.progress, datetime.now(UTC), self.topic))

    def ask(self) -> Question:
        question = schedule.next_question(self.progress, datetime.now(UTC), self.topic, self.recent, self.seed)
        self.recent.append(question.key)
        return question

    def answer(self, question: Question, square: str | None, hints: int = 0) -> Marking:
        """None gives up. A square that cannot be an answer at all is refused, and counts for nothing."""
        marking = marking_of(question.drill, square)
        schedule.record(self.progress, question, marking.is_right, hints, datetime.now(UTC))
        return marking

    def worksheet(self, count: int) -> Worksheet:
        """The next drills with their solutions, none twice. Progress is left as it is."""
        trainer = Trainer(self.progress.model_copy(deep=True), self.topic, self.seed)
        drills = []
        for _ in range(count):
            question = trainer.ask()
            trainer.progress.cards = [card for card in trainer.progress.cards if card.drill.key != question.key]
            drills.append(Exercise(question=question, solution=marking_of(question.drill, None)))
        return Worksheet(drills=drills)


def standings(progress: Progress) -> list[Standing]:
    now, rows = datetime.now(UTC), []
    for topic in dict.fromkeys([*topics.patterns(), *progress.scores]):
        stage = topics.COURSE.index(topic) + 1 if topic in topics.COURSE else None
        due = sum(card.drill.topic == topic and schedule.is_due(card, now) for card in progress.cards)
        score = progress.scores.get(topic)
        tried, solved = (score.tried, score.solved) if score else (0, 0)
        rows.append(Standing(topic, stage, topics.has_passed(progress, topic), tried, solved, due))
    return rows


def import_progress(progress: Progress, text: str, source: str) -> None:
    schedule.merge(progress, parse_progress(text, source))


def parse_progress(text: str, source: str) -> Progress:
    try:
        progress = Progress.model_validate_json(text)
    except ValidationError as failure:
        first = failure.errors()[0]
        if first["loc"] == ("format",) and type(first["input"]) is int and first["input"] > 1:
            raise InputError("was saved by a newer version of Cogsweeper, which is needed to open it", source) from None
        place = ".".join(map(str, first["loc"])) or "the file"
        raise InputError(f"is not training progress, or is damaged ({place}: {first['msg'].lower()})", source) from None
    if not progress.model_fields_set >= {"format", "scores", "cards"}:
        raise InputError("is not training progress", source)
    return progress


def progress_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("cogsweeper", appauthor=False) / "training.json"


def load_progress(path: Path) -> Progress:
    return parse_progress(read_text(path), str(path)) if os.path.exists(path) else Progress()


def save_progress(progress: Progress, path: Path) -> None:
    """What another sitting has saved meanwhile is kept."""
    if path == progress_path():
        path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        schedule.merge(progress, load_progress(path))
        update_locked_file(path, f"{progress.model_dump_json()}\n".encode())
