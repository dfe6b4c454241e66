"""Which drill comes next. What was missed comes back when FSRS says, and never looks the same twice running."""

import random
from collections.abc import Sequence
from datetime import UTC, datetime

import fsrs

from cogsweeper.drills import topics
from cogsweeper.drills.building import dealt_drill, turned
from cogsweeper.drills.easiest_deduction import easiest_move
from cogsweeper.drills.models import BEST_GUESS, Card, Memory, Progress, Question, Score
from cogsweeper.drills.own_games import games_in_turn, varied_drills
from cogsweeper.drills.questions import question_of
from cogsweeper.drills.topics import OWN_GAMES, topic_title
from cogsweeper.errors import InputError
from cogsweeper.game.levels import Level
from cogsweeper.reviewing.game_names import move_in_words
from cogsweeper.reviewing.models import POOR_GUESS
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE
from cogsweeper.reviewing.report_models import Moment, Overview
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.wording import Wording, capitalised
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.steps import DIFFICULTIES

_DRILLS_BETWEEN = 2  # other drills before a missed one returns
_DRILLS_ON_A_WEAKNESS = 2  # in a row, before the next weakness has its turn
_OWN_DRILLS = 24  # from one study of the player's games
_OWN_DRILLS_FOR_PAUSES = 6  # of those, kept for long pauses however many mistakes there are
_WEAKNESSES = 3
_LONG_PAUSE = 2.0  # seconds


def next_question(
    progress: Progress,
    now: datetime,
    topic: str | None = None,
    recent: Sequence[int] = (),
    seed: int | str = 0,
    language: Language = ENGLISH,
    level: Level | None = None,
) -> Question:
    """A stored drill that is due, missed ones first; or else a new one on `topic`, by default the course's next stage.

    `recent` has the keys of this sitting's questions so far. With a `level`, the drill is always a new one.
    """
    words = CLASSIC.in_language(language).wording
    just_asked = recent[-_DRILLS_BETWEEN:]
    due = [card for card in due_cards(progress, now, topic) if card.drill.key not in just_asked]
    if level is not None:
        due = []
    for card in sorted(due, key=lambda card: not card.was_missed):
        if question := _question_from_card(card, words):
            return question
    topic, title = _new_topic(progress, topic, len(recent), words)
    tried = sum(score.tried for score in progress.scores.values())
    drill = dealt_drill(topic, random.Random(f"{seed} {tried} {len(recent)}"), level)
    is_new = drill.topic == topic and topic not in progress.scores
    return question_of(drill, drill.key, title, is_new, language)


def _new_topic(progress: Progress, chosen: str | None, asked: int, words: Wording) -> tuple[str, str]:
    """The topic and title of a new drill, given the player's choice and how many drills this sitting has `asked`."""
    if chosen == OWN_GAMES and progress.weaknesses:
        topic = progress.weaknesses[asked // _DRILLS_ON_A_WEAKNESS % len(progress.weaknesses)]
        return topic, words.say("review.drill.title.weakness", topic=topic_title(topic, words))
    if chosen is None or chosen == OWN_GAMES:
        topic = topics.next_in_course(progress)
        course = topics.course()
        place = {"stage": course.index(topic) + 1, "stages": len(course)}
        return topic, words.say("review.drill.title.course", topic=topic_title(topic, words), **place)
    return chosen, capitalised(topic_title(chosen, words))


def _question_from_card(card: Card, words: Wording) -> Question | None:
    """A stored drill as a question, turned or mirrored anew each time.

    None if it has no answer. It would stay due for ever, and bar the way to all the others.
    """
    if Assessment(card.drill.known).consistent is False:
        return None
    if card.times_shown:
        title = words.say("review.drill.title.again")
    else:
        title = words.say("review.drill.title.own", origin=move_in_words(card.drill.origin or "", words))
    try:
        return question_of(turned(card.drill, card.times_shown), card.drill.key, title, language=words.language)
    except InputError:
        return None


def due_cards(progress: Progress, now: datetime, topic: str | None) -> list[Card]:
    return [card for card in progress.cards if is_due(card, now) and _fits(card, topic)]


def is_due(card: Card, now: datetime) -> bool:
    """Whether a stored drill should be asked now. A missed one always is, though FSRS would wait a minute."""
    return card.was_missed or card.memory.due <= now


def record(progress: Progress, question: Question, is_right: bool, hints: int, now: datetime) -> None:
    """Score an answer, and have FSRS say when its drill comes back. A new drill solved with no hint never does."""
    score = progress.scores.setdefault(question.drill.topic, Score())
    score.tried += 1
    is_solved_alone = is_right and not hints
    if is_solved_alone:
        score.solved += 1
    card = next((card for card in progress.cards if card.drill.key == question.key), None)
    if card is None:
        if is_solved_alone:
            return
        card = Card(drill=question.drill, memory=Memory(due=now))
        progress.cards = [card, *progress.cards]
    if is_solved_alone:
        rating = fsrs.Rating.Good
    elif is_right:
        rating = fsrs.Rating.Hard
    else:
        rating = fsrs.Rating.Again
    before = fsrs.Card(0, fsrs.State(card.memory.state), **card.memory.model_dump(exclude={"state"}))
    after, _ = fsrs.Scheduler(enable_fuzzing=False).review_card(before, rating, now.astimezone(UTC))
    card.memory = Memory.model_validate(after.to_dict())
    card.times_shown += 1
    card.was_missed = not is_right


def study(progress: Progress, report: Overview, now: datetime) -> int:
    """Add drills from a report's costliest mistakes and longest pauses, and record the player's weaknesses.

    Returns how many drills are new.
    """
    mistakes = [
        moment
        for cause in report.causes
        for moment in cause.moves
        if moment.position and (moment.pattern or cause.name == POOR_GUESS)
    ]
    pauses = _long_pauses(report)
    most_mistakes = _OWN_DRILLS - min(len(pauses), _OWN_DRILLS_FOR_PAUSES)
    moments = [*games_in_turn(mistakes)[:most_mistakes], *games_in_turn(pauses)][:_OWN_DRILLS]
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
    """Whether a stored drill belongs in a sitting on this topic. One on a difficulty takes only missed drills."""
    if topic not in DIFFICULTIES:
        return topic in (None, OWN_GAMES, card.drill.topic)
    move = easiest_move(card.drill.known) if card.was_missed else None
    return move is not None and move.difficulty == topic


def _long_pauses(report: Overview) -> list[Moment]:
    """The moves before which the player took long to see a pattern harder than a single clue, the slowest first."""
    slowest = [moment for record in report.patterns if record.pattern != SINGLE_CLUE for moment in record.slowest]
    long_pauses = [moment for moment in slowest if (moment.seconds or 0) >= _LONG_PAUSE]
    return sorted(long_pauses, key=lambda moment: -(moment.seconds or 0))
