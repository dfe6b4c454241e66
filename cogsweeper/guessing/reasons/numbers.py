"""The words for what a guess's likeliest numbers would free."""

from collections.abc import Collection, Sequence

from cogsweeper.board.position import Position
from cogsweeper.guessing.outcomes import Outcome
from cogsweeper.guessing.reasons.phrases import GuessPhrases

_MOST_NUMBERS = 2
_MOST_FREED_NAMED = 6
_MOST_MINES_NAMED = 3
_SELDOM = 0.3  # If the numbers that free squares come less often than this, the likeliest number is told too.
_WORTH_TELLING = 0.1  # A second number that comes less often than this is left out.


def zero_opens(position: Position) -> bool:
    return position.rules.clue.zero_is_clear and not position.rules.clue.covered


def what_it_frees(phrases: GuessPhrases, square: int, outcomes: Sequence[Outcome]) -> str:
    """A sentence on what follows if the square is safe. `outcomes` are all of them, likeliest first."""
    words = phrases.words
    if not outcomes:
        return ""
    name = phrases.name(square)
    if all(outcome.next_guess is None for outcome in outcomes):
        return words.say("guess.frees.everything", square=name)
    if len(outcomes) == 1 and outcomes[0].needs_another_guess:
        return words.say("guess.frees.nothing-dead", square=name, number=phrases.shown(outcomes[0].number))
    if frozenset.intersection(*(outcome.freed for outcome in outcomes)):
        return _whatever_it_shows(phrases, square, outcomes)
    helpful = [outcome for outcome in outcomes if not outcome.needs_another_guess]
    told = helpful[:1] + [outcome for outcome in helpful[1:_MOST_NUMBERS] if outcome.chance >= _WORTH_TELLING]
    if outcomes[0] not in told and sum(outcome.chance for outcome in told) < _SELDOM:
        told = [*told[:1], outcomes[0]]
    clauses = [_one_number(phrases, square, outcome, is_first=outcome is told[0]) for outcome in told]
    others = [outcome for outcome in outcomes if outcome not in told]
    if others and all(outcome.needs_another_guess for outcome in others):
        clauses.append(words.say("guess.frees.others-nothing"))
    elif others and len(helpful) == len(outcomes):
        clauses.append(words.say("guess.frees.others-too"))
    return words.say("guess.frees.if-safe", square=name, numbers=words.clauses(clauses))


def _whatever_it_shows(phrases: GuessPhrases, square: int, outcomes: Sequence[Outcome]) -> str:
    """The squares that every number frees. A mine or two that every number proves are the usual way there."""
    words, name = phrases.words, phrases.name(square)
    freed = frozenset.intersection(*(outcome.freed for outcome in outcomes))
    mines = frozenset.intersection(*(outcome.mines for outcome in outcomes))
    safe = words.plural("guess.frees.are-safe", len(freed), squares=_nearest_first(phrases, square, freed))
    if not 0 < len(mines) <= _MOST_MINES_NAMED:
        return words.say("guess.frees.always", square=name, safe=safe)
    are_mines = words.plural("guess.frees.are-mines", len(mines), squares=phrases.squares(mines))
    return words.say("guess.frees.always-by-mines", square=name, mines=are_mines, safe=safe)


def _one_number(phrases: GuessPhrases, square: int, outcome: Outcome, is_first: bool) -> str:
    words = phrases.words
    number = words.say(
        "guess.frees.first-number" if is_first else "guess.frees.next-number",
        number=phrases.shown(outcome.number),
        chance=phrases.whole_percent(outcome.chance),
    )
    if outcome.next_guess is None:
        return words.say("guess.frees.wins", number=number)
    if not outcome.freed:
        safe = phrases.whole_percent(1 - outcome.next_risk)
        return words.say("guess.frees.next-guess", number=number, next=phrases.name(outcome.next_guess), safe=safe)
    if outcome.number == 0 and zero_opens(phrases.position):
        return words.say("guess.frees.opening", number=number)
    return words.say("guess.frees.squares", number=number, squares=_nearest_first(phrases, square, outcome.freed))


def _nearest_first(phrases: GuessPhrases, square: int, freed: Collection[int]) -> str:
    """Of a long list, the square's own neighbours are named, since they are the easiest to check."""
    neighbours = set(phrases.position.geometry.neighbours(square))
    ordered = sorted(freed, key=lambda other: (other not in neighbours, other))
    return phrases.first_squares(ordered, _MOST_FREED_NAMED)
