"""What can be drilled, and the course that goes through the most useful of it."""

import re

from cogsweeper.drills.models import BEST_GUESS, FIFTY_FIFTY, GUESS_TOPICS, Progress
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.reviewing.models import DEDUCTION, MINE_COUNT, SINGLE_CLUE
from cogsweeper.rulebook.patterns import is_clue
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.trace.steps import DIFFICULTIES

COURSE = (
    *(SINGLE_CLUE, "1-1", "1-2", "1-2C", "1-2-1", "1-2-2-1", "1-1R", "1-2R", "H1", "1-3-1 corner"),
    *(f"three{DEDUCTION}", MINE_COUNT, FIFTY_FIFTY, BEST_GUESS),
)
OWN_GAMES = "my games"
"""In place of a topic: the player's own positions, and then new ones on the same weaknesses."""
TO_PASS = 2  # drills solved with no hint


def patterns() -> list[str]:
    """Those of the course first. A pattern of one number goes under `SINGLE_CLUE`."""
    named = (spec.name for spec in CLASSIC.patterns if spec.mines_left or sum(map(is_clue, spec.symbols.values())) > 1)
    return list(dict.fromkeys([*COURSE, *named, f"two{DEDUCTION}", *GUESS_TOPICS]))


def topic_named(name: str) -> str:
    """A pattern or a difficulty, however it is capitalised or spaced."""
    known = {topic.lower(): topic for topic in (*patterns(), *DIFFICULTIES)} | {"b1": SINGLE_CLUE, "b2": SINGLE_CLUE}
    wanted = name.lower()
    topic = next((topic for each, topic in known.items() if bare(each) == bare(wanted)), None)
    if topic is None:
        hint = nearest(wanted, known) or f" There are: {', '.join(patterns())}."
        raise InputError(f"there are no drills on {quoted(name)}.{hint}")
    return topic


def bare(name: str) -> str:
    """What is left of a name however it is typed."""
    return re.sub(r"pattern|[-_ ]", "", name.lower())


def has_passed(progress: Progress, topic: str) -> bool:
    return topic in progress.scores and progress.scores[topic].solved >= TO_PASS


def next_in_course(progress: Progress) -> str:
    """Once every stage is passed, the one that has gone worst, or been tried least."""
    to_do = next((topic for topic in COURSE if not has_passed(progress, topic)), None)
    scores = progress.scores
    return to_do or min(COURSE, key=lambda topic: scores[topic].solved / (scores[topic].tried + 1))
