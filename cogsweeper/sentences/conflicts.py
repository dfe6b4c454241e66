"""The sentences that go round the argument for a conflict."""

from collections.abc import Collection, Sequence

from cogsweeper.sentences.phrases import Phrases
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal


def opening(subjects: Collection[Subject], fact_count: int, variants: Sequence[str], phrases: Phrases) -> str:
    """The sentence that opens a conflict, by naming the clues and rules that cannot all be right.

    It is empty if one clue fails by itself, since that clue's own sentence says so.
    """
    words = phrases.words
    clues = sum(isinstance(subject, TheClue) for subject in subjects)
    has_rules = any(isinstance(subject, TheRule) for subject in subjects)
    if has_rules and not clues:
        total = ""
        if any(subject.uses_total for subject in subjects):
            with_mines = phrases.say("conflict.with", mines=words.counted(phrases.position.total or 0, "mine"))
            total = phrases.say("around.lead", where=with_mines)
        rules = phrases.say("conflict.together").join(variants)
        return words.sentence(phrases.say("conflict.rules", total=total, rules=rules))
    if fact_count < 2:
        return ""
    named = clues + has_rules + any(isinstance(subject, TheTotal) for subject in subjects)
    key = "conflict.pair" if named == 2 else "conflict.start"
    return words.sentence(phrases.say(key, subjects=phrases.subjects(subjects)))


def no_mine_can_obey(phrases: Phrases) -> str:
    """The sentence which says that the rules in force leave no place for any mine."""
    rules = phrases.say("conflict.together").join(phrases.position.rules.names)
    return phrases.words.sentence(phrases.say("conflict.no_mine", rules=rules))


def flags_may_be_wrong(flags: Collection[str], phrases: Phrases) -> str:
    """The sentence which says that one of these trusted flags may be wrong."""
    return phrases.words.sentence(phrases.say("conflict.trusted", flags=phrases.names(flags, "or")))
