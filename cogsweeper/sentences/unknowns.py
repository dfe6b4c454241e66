"""Words for what one clue, one rule or the total says, where that turns on a variant's unknowns."""

from cogsweeper.board.unknown_words import numbers_in_words
from cogsweeper.rulebook.rule_specs import Declaration
from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule
from cogsweeper.trace.claims.unknowns import Clashes, Entails


@clauses_of.register
def _entails(claim: Entails, phrases: Phrases) -> list[str]:
    return [_clause("entails", claim, phrases, conclusion=phrases.conclusion(claim.so))]


@clauses_of.register
def _clashes(claim: Clashes, phrases: Phrases) -> list[str]:
    return [_clause("clashes", claim, phrases)]


def _clause(verb: str, claim: Entails | Clashes, phrases: Phrases, **gaps: str) -> str:
    """The sentence for this kind of subject, in its form with or without something given."""
    form = "value" if claim.true_values else _kind_of(claim.subject, phrases)
    with_given = "_given" if claim.given.squares else ""
    return phrases.say(
        f"{verb}.{form}{with_given}",
        subject=phrases.subject(claim.subject),
        given=phrases.conclusion(claim.given),
        rule=_quoted(claim.subject, phrases) if form == "board" else "",
        values=numbers_in_words(claim.true_values, phrases.words),
        **gaps,
    )


def _kind_of(subject: Subject, phrases: Phrases) -> str:
    if isinstance(subject, TheRule):
        spec = phrases.spec_of(subject)
        if isinstance(spec, Declaration):
            return "declared"
        return "board" if spec.each == "board" and not (subject.lines or subject.window) else "rule"
    return "clue" if isinstance(subject, TheClue) else "total"


def _quoted(subject: Subject, phrases: Phrases) -> str:
    """A rule in its own words. One about the whole board has no place by which to tell it from the others."""
    assert isinstance(subject, TheRule)
    rules = phrases.position.rules
    return rules.quote(rules.rule(subject.variant, subject.index))
