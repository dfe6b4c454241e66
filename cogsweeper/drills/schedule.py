"""Which drill comes next. What was missed comes back when FSRS says, and never looks the same twice running."""

import random
from collections.abc import Sequence
from datetime import UTC, datetime

import fsrs

from cogsweeper.drills import topics
from cogsweeper.drills.building import dealt_drill, turned
from cogsweeper.drills.easiest_deduction import need_of
from cogsweeper.drills.models import BEST_GUESS, Card, Memory, Progress, Question, Score
from cogsweeper.drills.own_games import games_in_turn, varied_drills
from cogsweeper.drills.questions import question_of
from cogsweeper.drills.topics import OWN_GAMES
from cogsweeper.english import capitalised
from cogsweeper.errors import InputError
from cogsweeper.reviewing.models import POOR_GUESS, SINGLE_CLUE
from cogsweeper.reviewing.report_models import Overview
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.steps import DIFFICULTIES

_BETWEEN = 2  # other drills before a missed one returns
_OWN_DRILLS = 24
_WEAKNESSES = 3
_LONG_PAUSE = 2.0  # seconds
_words = Words(CLASSIC)


def next_question(
    progress: Progress, now: datetime, topic: str | None = None, recent: Sequence[int] = (), seed: int | str = 0
) -> Question:
    """With no `topic`, the course. `recent` has the keys of this sitting's questions so far."""
    rested = [card for card in due_cards(progress, now, topic) if card.drill.key not in recent[-_BETWEEN:]]
    for card in sorted(rested, key=lambda card: not card.was_missed):
        if question := _asked_again(card):
            return question
    rng = random.Random(f"{seed} {sum(score.tried for score in progress.scores.values())} {len(recent)}")
    if topic == OWN_GAMES and progress.weaknesses:
        topic = progress.weaknesses[len(recent) // 2 % len(progress.weaknesses)]
        title = _words.say("drill.title.weakness", topic=topic)
    elif topic is None or topic == OWN_GAMES:
        topic = topics.next_in_course(progress)
        stage = topics.COURSE.index(topic) + 1
        title = _words.say("drill.title.course", topic=topic, stage=stage, stages=len(topics.COURSE))
    else:
        title = capitalised(topic)
    drill = dealt_drill(topic, rng)
    return question_of(drill, drill.key, title, is_new=drill.topic == topic and topic not in progress.scores)


def _asked_again(card: Card) -> Question | None:
    """None for a stored drill that has no answer. It would stay due for ever, and bar the way to all the others."""
    if Assessment(card.drill.known).consistent is False:
        return None
    title = _words.say("drill.title.again" if card.times_shown else "drill.title.own", origin=card.drill.origin)
    try:
        return question_of(turned(card.drill, card.times_shown), card.drill.key, title)
    except InputError:
        return None


def due_cards(progress: Progress, now: datetime, topic: str | None) -> list[Card]:
    return [card for card in progress.cards if is_due(card, now) and _fits(card, topic)]


def is_due(card: Card, now: datetime) -> bool:
    """FSRS would bring a miss back in a minute. Nobody should have to wait for that."""
    return card.was_missed or card.memory.due <= now


def record(progress: Progress, question: Question, is_right: bool, hints: int, now: datetime) -> None:
    """A new drill that was solved with no hint need never come back."""
    score = progress.scores.setdefault(question.drill.topic, Score())
    score.tried += 1
    is_clean = is_right and not hints
    if is_clean:
        score.solved += 1
    card = next((card for card in progress.cards if card.drill.key == question.key), None)
    if card is None:
        if is_clean:
            return
        card = Card(drill=question.drill, memory=Memory(due=now))
        progress.cards = [card, *progress.cards]
    if is_clean:
        rating = fsrs.Rating.Good
    elif is_right:
        rating = fsrs.Rating.Hard
    else:
        rating = fsrs.Rating.Again
    before = fsrs.Card(0, fsrs.State(card.memory.state), **card.memory.model_dump(exclude={"state"}))
    after, _ = fsrs.Scheduler(enable_fuzzing=False).review_card(before, rating, now.astimezone(UTC))
    card.memory = Memory.model_validate(after.to_dict())
    card.times_shown, card.was_missed = card.times_shown + 1, not is_right


def study(progress: Progress, report: Overview, now: datetime) -> int:
    """Add drills from the costliest mistakes and the longest pauses, and say how many are new."""
    faults = [
        moment
        for cause in report.causes
        for moment in cause.moves
        if moment.position and (moment.pattern or cause.name == POOR_GUESS)
    ]
    pauses = [moment for each in report.patterns for moment in each.slowest if (moment.seconds or 0) >= _LONG_PAUSE]
    pauses = sorted(
        (moment for moment in pauses if moment.pattern != SINGLE_CLUE), key=lambda each: -(each.seconds or 0)
    )
    room = _OWN_DRILLS - min(len(pauses), _OWN_DRILLS // 4)
    moments = [*games_in_turn(faults)[:room], *games_in_turn(pauses)][:_OWN_DRILLS]
    known = {card.drill.key for card in progress.cards}
    drills = [drill for drill in varied_drills(moments, report) if drill.key not in known]
    cards = [Card(drill=drill, memory=Memory(due=now)) for drill in drills]
    names = [BEST_GUESS if cause.name == POOR_GUESS else cause.name for cause in report.causes]
    names += (moment.pattern or "" for moment in pauses)
    progress.weaknesses = [name for name in dict.fromkeys(names) if name in topics.patterns()][:_WEAKNESSES]
    progress.cards = [*cards, *progress.cards]
    return len(cards)


def merge(progress: Progress, other: Progress) -> None:
    """Take in exported progress. No count goes down and no drill is dropped, and merging twice changes nothing more.

    The two may share a past, so counts are not added up: each is the larger of the two. The weaknesses are those of
    one study of games, so the other's are taken only where there are none.
    """
    for topic, theirs in other.scores.items():
        ours = progress.scores.get(topic, Score())
        progress.scores[topic] = Score(tried=max(ours.tried, theirs.tried), solved=max(ours.solved, theirs.solved))
    cards: dict[int, Card] = {}
    for card in (*progress.cards, *other.cards):
        known = cards.get(card.drill.key)
        if known is None or card.times_shown > known.times_shown:
            cards[card.drill.key] = card
    progress.cards = list(cards.values())
    progress.weaknesses = progress.weaknesses or other.weaknesses


def _fits(card: Card, topic: str | None) -> bool:
    if topic in DIFFICULTIES:
        need = need_of(card.drill.known) if card.was_missed else None
        return need is not None and DIFFICULTIES[need.steps[0].difficulty - 1] == topic
    return topic in (None, OWN_GAMES, card.drill.topic)
