"""A sitting of drills as plain data, which its keeper hands over with each call. The scheduler loads when needed."""

from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field

from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.rule_choices import RuleChoice, chosen_rules, references_of
from cogsweeper.drills import topics
from cogsweeper.drills.models import Progress, Question
from cogsweeper.rulebook.language import Language
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.steps import DIFFICULTIES

if TYPE_CHECKING:
    from cogsweeper.api.drills import Trainer

_MOST_RECENT = 500  # Far more than are needed to keep a drill from coming straight back.


class Sitting(PlainData):
    progress: str | None = None
    """As it is exported."""
    topic: Word | None = None
    recent: tuple[int, ...] = Field((), max_length=_MOST_RECENT)
    """The keys of the drills that have just been asked."""
    seed: Word = ""
    rules: RuleChoice = RuleChoice()
    """Drills under these are always new ones, and are not recorded."""
    earlier_drills: int = Field(0, ge=0)
    """How many drills under rules have been asked, apart from those in `recent`."""

    def trainer(self, language: Language) -> "Trainer":
        """A trainer that goes on with it. Raises InputError for damaged progress, or a faulty topic or rule."""
        from cogsweeper.api.drills import Trainer, parse_progress

        progress = Progress() if self.progress is None else parse_progress(self.progress, "the stored progress")
        chosen_rules(self.rules)  # This refuses a name that is not built in, which the trainer would take for a path.
        trainer = Trainer(progress, self.topic, self.seed, language, rules=references_of(self.rules))
        trainer.recent += self.recent
        trainer.earlier_drills = self.earlier_drills
        return trainer


class OpenDrill(PlainData):
    """A drill that has been put to the player, and how many of its hints they have taken."""

    question: Question
    hints: int = Field(0, ge=0)


class Topics(NamedTuple):
    """What a sitting's `topic` may be. Each table goes from a topic to its title."""

    own_games: str
    difficulties: dict[str, str]
    patterns: dict[str, str]


def drill_topics(words: Wording) -> Topics:
    """The topics that a sitting may be on, with their titles in this language."""
    return Topics(
        own_games=topics.OWN_GAMES,
        difficulties={name: topics.topic_title(name, words) for name in DIFFICULTIES},
        patterns={name: topics.topic_title(name, words) for name in topics.patterns()},
    )
