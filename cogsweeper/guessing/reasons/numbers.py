"""The words for what a guess's likeliest numbers would free."""

from collections.abc import Collection, Sequence

from cogsweeper.board.position import Position
from cogsweeper.guessing.outcomes import Outcome
from cogsweeper.guessing.reasons.phrases import GuessPhrases

_MOST_NUMBERS = 2
_MOST_FREED_NAMED = 6
_MOST_MINES_NAMED = 3
_SELDOM = 0.3  # If the numbers that free squares come less often than this, the likeliest other one is told too.
_WORTH_TELLING = 0.1  # A second number that comes less often than this is left out.
_RARE = 0.015  # A number that comes less often than this is not even listed.


def zero_opens(position: Position) -> bool:
    return position.rules.clue.zero_is_clear and not position.rules.clue.covered


def what_it_frees(
    phrases: GuessPhrases, square: int, outcomes: Sequence[Outcome], in_detail: bool, is_rival: bool
) -> str:
    """What follows if the square is safe. `outcomes` are all of them, likeliest first.

    `in_detail` adds what a close comparison turns on: the next guess if nothing is freed, or what more is freed.
    That a square's safe moves never lead on is said only if it `is_rival`, since that is no reason for a guess.
    """
    words = phrases.words
    if not outcomes:
        return ""
    name = phrases.name(square)
    if all(outcome.next_guess is None for outcome in outcomes):
        return words.say("guess.frees.everything", square=name)
    if len(outcomes) == 1 and outcomes[0].needs_another_guess:
        return words.say("guess.frees.nothing-dead", square=name, number=phrases.shown(outcomes[0].number))
    if always := frozenset.intersection(*(outcome.freed for outcome in outcomes)):
        sentences = [
            _whatever_it_shows(phrases, square, outcomes),
            _by_the_total(phrases, square, always & outcomes[0].freed_by_total),
        ]
        if is_rival or any(outcome.leads_on for outcome in outcomes):
            sentences.append(_no_use(phrases, outcomes))
        if in_detail:
            sentences += _what_more(phrases, square, outcomes)
        return words.paragraph(sentences)
    helpful = [outcome for outcome in outcomes if not outcome.needs_another_guess]
    told = helpful[:1] + [outcome for outcome in helpful[1:_MOST_NUMBERS] if outcome.chance >= _WORTH_TELLING]
    barren = [outcome for outcome in outcomes if outcome.needs_another_guess]
    if barren and (in_detail or sum(outcome.chance for outcome in told) < _SELDOM):
        told.append(barren[0])
    clauses = [_one_number(phrases, square, outcome, is_first=outcome is told[0]) for outcome in told]
    others = [outcome for outcome in outcomes if outcome not in told]
    if others and all(outcome.needs_another_guess for outcome in others):
        clauses.append(words.say("guess.frees.others-nothing"))
    elif others and len(helpful) == len(outcomes):
        clauses.append(words.say("guess.frees.others-too"))
    else:
        clauses.append(_also_helpful(phrases, [outcome for outcome in others if outcome in helpful]))
    if_safe = words.say("guess.frees.if-safe", square=name, numbers=words.clauses(filter(None, clauses)))
    far_off = {each for outcome in told if _names_what_it_frees(phrases, outcome) for each in outcome.freed_by_total}
    return words.paragraph([if_safe, _by_the_total(phrases, square, far_off)])


def _names_what_it_frees(phrases: GuessPhrases, outcome: Outcome) -> bool:
    is_an_opening = outcome.number == 0 and zero_opens(phrases.position)
    return outcome.next_guess is not None and not is_an_opening


def _by_the_total(phrases: GuessPhrases, square: int, far_off: Collection[int]) -> str:
    """That these freed squares owe it to the total. Nothing if there are none."""
    if not far_off:
        return ""
    return phrases.words.say("guess.frees.by-total", squares=_nearest_first(phrases, square, far_off))


def _also_helpful(phrases: GuessPhrases, outcomes: Sequence[Outcome]) -> str:
    """The rest of the numbers that give a safe move, so that the chances named add up to the chance of one."""
    common = sorted(outcome for outcome in outcomes if outcome.chance >= _RARE)
    if not common:
        return ""
    numbers = phrases.words.listed([phrases.shown(outcome.number) for outcome in common], "or")
    chance = phrases.whole_percent(sum(outcome.chance for outcome in common))
    return phrases.words.say("guess.frees.others-some", numbers=numbers, chance=chance)


def _no_use(phrases: GuessPhrases, outcomes: Sequence[Outcome]) -> str:
    """For a square that always frees something, the numbers after which all that it frees is dead."""
    useless = sorted(outcome for outcome in outcomes if not outcome.leads_on)
    chance = sum(outcome.chance for outcome in useless)
    if len(useless) == len(outcomes):
        return phrases.words.say("guess.frees.never-of-use")
    if chance < _WORTH_TELLING:
        return ""
    numbers = phrases.words.listed([phrases.shown(outcome.number) for outcome in useless], "or")
    return phrases.words.say("guess.frees.of-no-use", numbers=numbers, chance=phrases.whole_percent(chance))


def _what_more(phrases: GuessPhrases, square: int, outcomes: Sequence[Outcome]) -> list[str]:
    """What the likeliest numbers that do so free, beyond the squares that every number frees."""
    always = frozenset.intersection(*(outcome.freed for outcome in outcomes))
    better = [outcome for outcome in outcomes if outcome.freed > always and outcome.chance >= _RARE]
    told = better[:1] + [outcome for outcome in better[1:_MOST_NUMBERS] if outcome.chance >= _WORTH_TELLING]
    sentences = []
    for outcome in told:
        gaps = {"number": phrases.shown(outcome.number), "chance": phrases.whole_percent(outcome.chance)}
        squares = _nearest_first(phrases, square, outcome.freed - always)
        sentences.append(phrases.words.say("guess.frees.more", square=phrases.name(square), squares=squares, **gaps))
    far_off = {each for outcome in told for each in outcome.freed_by_total - always}
    return [*sentences, _by_the_total(phrases, square, far_off)]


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
    key = "guess.frees.squares" if outcome.leads_on else "guess.frees.dead-squares"
    return words.say(key, number=number, squares=_nearest_first(phrases, square, outcome.freed))


def _nearest_first(phrases: GuessPhrases, square: int, freed: Collection[int]) -> str:
    """Of a long list, the square's own neighbours are named, since they are the easiest to check."""
    neighbours = set(phrases.position.geometry.neighbours(square))
    ordered = sorted(freed, key=lambda other: (other not in neighbours, other))
    return phrases.first_squares(ordered, _MOST_FREED_NAMED)
