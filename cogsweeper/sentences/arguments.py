"""A whole argument as sentences. Each further supposition is one level deeper."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from cogsweeper.sentences.deductions import deduction_sentences
from cogsweeper.sentences.phrases import Phrases, clauses_of
from cogsweeper.trace.claims.arguments import Deduced, Likewise, NoneFits, Refuted, Searched, Trusted
from cogsweeper.trace.claims.claim import Bound, Claim, Contradiction
from cogsweeper.trace.claims.counts import Overdrawn
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal
from cogsweeper.trace.steps import Sentence, SquareSet

_Role = Literal["fact", "suppose", "contradiction"]


def sentences_for(argument: Sequence[Claim], phrases: Phrases) -> list[Sentence]:
    """The sentences of an argument, each with the clues that it uses and the sets that it speaks of."""
    return list(_following(argument, phrases, depth=0))


def _following(claims: Sequence[Claim], phrases: Phrases, depth: int) -> Iterator[Sentence]:
    """Yields the sentences for a sequence of claims, inside `depth` suppositions."""
    for index, claim in enumerate(claims):
        if isinstance(claim, Refuted):
            yield from _refutation(claim, phrases, depth)
        elif isinstance(claim, Deduced):
            for sentence in deduction_sentences(claim, phrases):
                subjects = [need.subject for need in sentence.needs]
                yield _sentence(sentence.clause, phrases, "fact", depth, subjects, sentence.bounds)
        else:
            yield from _one_claim(claim, _opener(claim, index, depth), phrases, depth)


def _opener(claim: Claim, index: int, depth: int) -> str | None:
    """The wording key for the "then" or "but" that opens the claim at `index`; None if it needs neither."""
    if isinstance(claim, NoneFits | Likewise):
        return None
    if index == 0:
        return "suppose.then" if depth else None
    # A contradiction that takes several sentences to add up has its own "but", in the last of them.
    is_one_count = isinstance(claim, Overdrawn) and not isinstance(claim.need.subject, TheTotal)
    if is_one_count or _is_a_failure(claim):
        return "suppose.but" if depth else "conflict.but"
    return None


def _is_a_failure(claim: Claim) -> bool:
    """Whether it says that one subject fails by itself."""
    return isinstance(claim, Contradiction) and hasattr(claim, "subject")


def _one_claim(claim: Claim, opener: str | None, phrases: Phrases, depth: int) -> Iterator[Sentence]:
    """Yields the sentences of one claim, the first of them led by the words with the key `opener`.

    The last sentence carries the bounds that the claim establishes, and the others those that it starts from.
    """
    clauses = clauses_of(claim, phrases)
    if opener:
        clauses[0] = phrases.say(opener, clause=phrases.words.without_stop(clauses[0]))
    subjects = list(claim.parts(Subject))
    for clause in clauses[:-1]:
        yield _sentence(clause, phrases, "fact", depth, subjects, claim.sets_in_view())
    if isinstance(claim, Contradiction):
        yield _sentence(clauses[-1], phrases, "contradiction", depth, subjects)
    else:
        yield _sentence(clauses[-1], phrases, "fact", depth, subjects, claim.bounds())


def _refutation(claim: Refuted, phrases: Phrases, depth: int) -> Iterator[Sentence]:
    """Yields the sentences of a proof by contradiction: the supposition, what follows from it, and the conclusion."""
    supposed = claim.so.opposite()
    start = phrases.say("suppose.aside" if depth else "suppose.start", assumption=phrases.conclusion(supposed))
    yield _sentence(start, phrases, "suppose", depth + 1, bounds=supposed.bounds())
    yield from _following(claim.then, phrases, depth + 1)
    if depth:
        key = "suppose.aside_end"
    elif any(isinstance(inner, Refuted) for inner in claim.then):
        key = "suppose.end_cases"
    else:
        key = "suppose.end"
    ending = phrases.say(key, conclusion=phrases.conclusion(claim.so))
    yield _sentence(ending, phrases, "fact", depth, bounds=claim.bounds())


def _sentence(
    clause: str,
    phrases: Phrases,
    role: _Role,
    depth: int,
    subjects: Sequence[Subject] = (),
    bounds: Iterable[Bound] = (),
) -> Sentence:
    """A clause as a finished sentence, with the clues that it uses and the sets that a picture can mark."""
    clues = {subject.place for subject in subjects if isinstance(subject, TheClue)}
    return Sentence(
        text=phrases.words.sentence(clause),
        role=role,
        depth=depth,
        clues=sorted(clues, key=phrases.position.geometry.find_place) if len(clues) > 1 else list(clues),
        uses_total=any(subject.uses_total for subject in subjects),
        sets=[
            SquareSet(squares=list(bound.squares), counts=list(bound.counts), minus=list(bound.minus))
            for bound in bounds
            if _can_be_pointed_at(bound, phrases)
        ],
    )


def _can_be_pointed_at(bound: Bound, phrases: Phrases) -> bool:
    """Whether all of a bound's squares can be drawn, which those past the edge of a cropped board cannot."""
    geometry = phrases.geometry
    return not geometry.has_unseen_squares or max(phrases.indices(bound.squares + bound.minus)) < geometry.size


@clauses_of.register
def _likewise(claim: Likewise, phrases: Phrases) -> list[str]:
    return [phrases.say("suppose.alike", squares=phrases.others(claim.so.squares))]


@clauses_of.register
def _searched(claim: Searched, phrases: Phrases) -> list[str]:
    beyond_clues = [subject for subject in claim.subjects if isinstance(subject, TheRule | TheTotal)]
    subjects = phrases.subjects(beyond_clues)
    key = "search" if subjects else "search.clues"
    return [phrases.say(key, subjects=subjects, conclusion=phrases.conclusion(claim.so))]


@clauses_of.register
def _none_fits(claim: NoneFits, phrases: Phrases) -> list[str]:
    return [phrases.say("suppose.unargued", subjects=phrases.subjects(claim.subjects))]


@clauses_of.register
def _trusted(claim: Trusted, phrases: Phrases) -> list[str]:
    return [phrases.say("trusted", conclusion=phrases.conclusion(claim.so))]
