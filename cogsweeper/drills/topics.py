"""What can be drilled, and the course that goes through the most useful of it."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import yaml

from cogsweeper.drills.models import BEST_GUESS, GUESS_TOPICS, Progress
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.reviewing.models import HABITS, POOR_GUESS
from cogsweeper.reviewing.pattern_names import LONG_DEDUCTION, SINGLE_CLUE, clue_count_of, deduction_name, pattern_title
from cogsweeper.rulebook.patterns import PatternSpec, is_clue
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.steps import DIFFICULTIES

OWN_GAMES = "my games"
"""In place of a topic: the player's own positions, and then new ones on the same weaknesses."""
TO_PASS = 2  # drills solved with no hint


@cache
def course() -> tuple[str, ...]:
    """The topics of the course's stages, in order."""
    return tuple(yaml.safe_load((files("cogsweeper.drills") / "course.yaml").read_text(encoding="utf-8")))


def patterns() -> list[str]:
    """Every pattern and kind of guess that can be drilled, those of the course first."""
    named = (spec.name for spec in CLASSIC.patterns if not _is_single_clue(spec))
    return list(dict.fromkeys([*course(), *named, deduction_name(2), *GUESS_TOPICS]))


def _is_single_clue(spec: PatternSpec) -> bool:
    """Whether a pattern has one number, and makes no use of the total of mines."""
    clue_count = sum(map(is_clue, spec.symbols.values()))
    return clue_count == 1 and not spec.mines_left


def topic_title(topic: str, words: Wording) -> str:
    """A topic's name as a player is shown it."""
    key = f"review.drill.topic.{topic}"
    return words.say(key) if words.has(key) else pattern_title(topic, words)


def topic_named(name: str, words: Wording, others: Sequence[str] = ()) -> str:
    """The pattern or difficulty that a player means by this name, in any capitals and spacing, or by its title.

    `others` are the names of a user's own patterns, which the message for an unknown name offers too.
    """
    topics = (*patterns(), *DIFFICULTIES)
    by_name = {topic.lower(): topic for topic in topics}
    by_name |= {spec.name.lower(): SINGLE_CLUE for spec in CLASSIC.patterns if _is_single_clue(spec)}
    by_title = {topic_title(topic, words): topic for topic in topics}
    for known_name, topic in (*by_name.items(), *by_title.items()):
        if normalised(known_name) == normalised(name):
            return topic
    hint = nearest(name.lower(), [*others, *by_name]) or f" There are: {', '.join([*others, *patterns()])}."
    raise InputError(f"there are no drills on {quoted(name)}.{hint}")


def topic_for_lesson(name: str) -> str | None:
    """The topic that trains a pattern or habit, by its name in a report. None for a variant's rule, which has none."""
    if name in patterns():
        return name
    if name == POOR_GUESS:
        return BEST_GUESS
    is_one_clue_pattern = any(spec.name == name and _is_single_clue(spec) for spec in CLASSIC.patterns)
    if name in HABITS or is_one_clue_pattern:
        return SINGLE_CLUE
    if name == LONG_DEDUCTION or clue_count_of(name) is not None:
        return DIFFICULTIES[-1]
    return None


def normalised(name: str) -> str:
    """A typed name of a pattern in lower case, without spaces, hyphens or the word `pattern`, for comparing."""
    return re.sub(r"pattern|[-_ ]", "", name.lower())


def has_passed(progress: Progress, topic: str) -> bool:
    return topic in progress.scores and progress.scores[topic].solved >= TO_PASS


def next_in_course(progress: Progress) -> str:
    """The first stage that is not passed. Once all are, the one that has gone worst, or been tried least."""
    for topic in course():
        if not has_passed(progress, topic):
            return topic
    scores = progress.scores
    return min(course(), key=lambda topic: scores[topic].solved / (scores[topic].tried + 1))
