"""Training: a sitting of drills, and the file that keeps a player's progress."""

import os
import random
from collections.abc import Sequence
from copy import copy
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.drills import schedule, topics
from cogsweeper.drills.models import GUESS_TOPICS, Exercise, Marking, Progress, Question, Score, Worksheet
from cogsweeper.drills.questions import marking_of, question_of
from cogsweeper.errors import InputError
from cogsweeper.files import read_text
from cogsweeper.game.dealer import require_dealable, with_workable_total
from cogsweeper.game.levels import Level, parse_level
from cogsweeper.reviewing.report_models import Overview
from cogsweeper.rulebook.language import LanguageName
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.wording import capitalised
from cogsweeper.saving.locking import locked, update_locked_file
from cogsweeper.solver.effort import effort_of
from cogsweeper.trace.steps import DIFFICULTIES

__all__ = [
    "DIFFICULTIES",
    "Standing",
    "Trainer",
    "import_progress",
    "load_progress",
    "parse_progress",
    "progress_path",
    "save_progress",
    "standings",
]

_VARIANT_SIDE = 6
_ROOM_ROUND_A_PATTERN = 2
_SQUARES_A_MINE = 5
_SQUARES_A_MINE_IN_A_VARIANT = 3


class Standing(NamedTuple):
    """How the player stands in one topic of the drills."""

    topic: str
    stage: int | None
    """Its place in the course."""
    is_passed: bool
    tried: int
    solved: int
    due: int
    title: str
    """The topic as a player is shown it."""


class Trainer:
    """One sitting of drills. It changes `progress` in place."""

    def __init__(
        self,
        progress: Progress,
        topic: str | None = None,
        seed: int | str = 0,
        language: LanguageName | None = None,
        level: str | None = None,
        rules: Sequence[Reference] = (),
    ) -> None:
        """`topic` is a pattern, a difficulty, `OWN_GAMES`, or None for the course.

        With a `level` or `rules`, every drill is a new one. Those under `rules` are not recorded, and if the files have
        patterns of their own, no `topic` means each of those in turn.
        """
        self.progress = progress
        self.seed = seed
        self.wording = CLASSIC.in_language(language).wording
        rulebook = load_rules(rules)
        self.own_patterns = _own_patterns_on(topic, rulebook)
        """The patterns of the user's files that this sitting is on."""
        if self.own_patterns or topic in (None, topics.OWN_GAMES):
            self.topic = topic
        else:
            self.topic = topics.topic_named(topic, self.wording, [spec.name for spec in rulebook.own_patterns])
        self.recent: list[int] = []
        self.earlier_drills = 0
        """How many drills under `rules` came before those in `recent`. The next one depends on it."""
        self.level = None if level is None else _drill_level(level)
        with effort_of(seed):
            self.variant_board = _variant_board(self.level, rulebook, self.own_patterns) if rules else None
        if rules and self.topic in GUESS_TOPICS:
            raise InputError("drills on guessing use the classic rules")

    def study(self, report: Overview) -> int:
        """Take drills from the player's own games, and say how many are new."""
        self.topic = self.topic or topics.OWN_GAMES
        return schedule.study(self.progress, report, datetime.now(UTC))

    def weaknesses(self) -> list[str]:
        """The topics that cost most in the games last studied, as a player is shown them."""
        return [topics.topic_title(topic, self.wording) for topic in self.progress.weaknesses]

    def due(self) -> int:
        """How many drills on this topic are waiting."""
        if self.level or self.variant_board:
            return 0
        return len(schedule.due_cards(self.progress, datetime.now(UTC), self.topic))

    def ask(self) -> Question:
        """The sitting's next drill."""
        language = self.wording.language
        with effort_of(self.seed):
            if self.variant_board is None:
                now = datetime.now(UTC)
                question = schedule.next_question(
                    self.progress, now, self.topic, self.recent, self.seed, language, self.level
                )
            else:
                question = self._variant_question(self.variant_board)
        self.recent.append(question.key)
        return question

    def answer(
        self, question: Question, square: str | None, hints: int = 0, reason: str | Sequence[str] | None = None
    ) -> Marking:
        """Mark and record an answer; None gives up. With a `reason`, a right square counts only if that shows it.

        A square that is not covered is refused, and not counted. So is a reason that names a square with no number.
        """
        language = self.wording.language
        if square is None or reason is None:
            marking = marking_of(question.drill, square, language)
        else:
            from cogsweeper.drills.reasons import marking_with_reason

            marking = marking_with_reason(question.drill, square, reason, language)
        if question.drill.is_classic:
            schedule.record(self.progress, question, marking.is_right, hints, datetime.now(UTC))
        return marking

    def worksheet(self, count: int) -> Worksheet:
        """The next drills with their solutions, none twice. Progress is left as it is."""
        from cogsweeper.formats.writers import write_position

        language = self.wording.language
        trainer = copy(self)
        trainer.progress = self.progress.model_copy(deep=True)
        trainer.recent = []
        drills = []
        for _ in range(count):
            question = trainer.ask()
            trainer.progress.cards = [card for card in trainer.progress.cards if card.drill.key != question.key]
            board = question.drill.position
            if self.variant_board is not None:
                board = board.under(self.variant_board.rules)  # So that built-in rules are written by their names.
            solution = marking_of(question.drill, None, language)
            drills.append(Exercise(board=write_position(board), question=question, solution=solution))
        return Worksheet(language=language, drills=drills)

    def _variant_question(self, start: Position) -> Question:
        from cogsweeper.drills.own_patterns import pattern_drill
        from cogsweeper.drills.variants import variant_drill

        turn = self.earlier_drills + len(self.recent)
        rng = random.Random(f"{self.seed} {turn}")
        if self.own_patterns:
            spec = self.own_patterns[turn % len(self.own_patterns)]
            drill = pattern_drill(start, spec, rng)
            title = spec.name
        else:
            drill = variant_drill(start, self.topic, rng)
            title = capitalised(self.wording.listed(start.rules.names))
        return question_of(drill, drill.key, title, language=self.wording.language)


def _drill_level(name: str) -> Level:
    level = parse_level(name)
    if level.width * level.height > limits.DRILL_SQUARES:
        raise InputError(f"a board of {level} is past the limit of {limits.DRILL_SQUARES:,} squares for a drill")
    return level


def _own_patterns_on(topic: str | None, rules: Rulebook) -> list[PatternSpec]:
    """The patterns of the user's files that go by this name, or with no topic, all of them."""
    if topic is None:
        return rules.own_patterns
    return [spec for spec in rules.own_patterns if topics.normalised(spec.name) == topics.normalised(topic)]


def _variant_board(level: Level | None, rules: Rulebook, own_patterns: Sequence[PatternSpec]) -> Position:
    """The untouched board for drills under these rules. With no level, it has a total that the rules allow."""
    from cogsweeper.puzzles.kinds import has_bare_clues
    from cogsweeper.rulecheck.soundness import require_sound

    require_sound(rules)
    if not rules.variants and not own_patterns:
        advice = "leave out the rules, or drill one of their patterns" if rules.own_patterns else "leave them out"
        raise InputError(f"these rules do not change the game, so there is nothing new to drill under them; {advice}")
    if rules.clue.covered or not has_bare_clues(rules):
        raise InputError(
            "under these rules a probe shows no number, so set a puzzle from `cogsweeper generate` instead"
        )
    size = level or _usual_level(rules, own_patterns)
    start = Position.untouched(make_grid(size.width, size.height, rules), size.mines, rules)
    if level is None:
        return with_workable_total(start)
    require_dealable(start)
    return start


def _usual_level(rules: Rulebook, own_patterns: Sequence[PatternSpec]) -> Level:
    """A small board with room round each of these patterns. A variant's is more thickly mined than a classic one."""
    lengths = [max(max(point) for point in spec.symbols) + 1 for spec in own_patterns]
    side = max([_VARIANT_SIDE, *(length + _ROOM_ROUND_A_PATTERN for length in lengths)])
    return Level(side, side, side**2 // (_SQUARES_A_MINE_IN_A_VARIANT if rules.variants else _SQUARES_A_MINE))


def standings(progress: Progress, language: LanguageName | None = None) -> list[Standing]:
    """The player's score and due drills in every topic, those of the course first."""
    words = CLASSIC.in_language(language).wording
    now = datetime.now(UTC)
    stages = {topic: stage for stage, topic in enumerate(topics.course(), 1)}
    rows = []
    for topic in dict.fromkeys([*topics.patterns(), *progress.scores]):
        score = progress.scores.get(topic, Score())
        standing = Standing(
            topic=topic,
            stage=stages.get(topic),
            is_passed=topics.has_passed(progress, topic),
            tried=score.tried,
            solved=score.solved,
            due=sum(card.drill.topic == topic and schedule.is_due(card, now) for card in progress.cards),
            title=topics.topic_title(topic, words),
        )
        rows.append(standing)
    return rows


def import_progress(progress: Progress, text: str, source: str) -> None:
    """Add exported progress to the player's own. `source` names its file in any error."""
    schedule.merge(progress, parse_progress(text, source))


def parse_progress(text: str, source: str) -> Progress:
    """The training progress in this JSON. Raises InputError, naming `source`, if it is damaged or anything else."""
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
    """Where training progress is kept, unless the player names a file."""
    from platformdirs import user_data_path

    return user_data_path("cogsweeper", appauthor=False) / "training.json"


def load_progress(path: Path) -> Progress:
    """The progress in this file, or none yet if the file does not exist."""
    return parse_progress(read_text(path), str(path)) if os.path.exists(path) else Progress()


def save_progress(progress: Progress, path: Path) -> None:
    """Write progress to its file, after taking into it whatever another sitting has saved there meanwhile."""
    if path == progress_path():
        path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        schedule.merge(progress, load_progress(path))
        update_locked_file(path, f"{progress.model_dump_json()}\n".encode())
