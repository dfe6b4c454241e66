"""From a position to its facts."""

from collections.abc import Iterator
from functools import lru_cache

from cogsweeper.board.cells import Number, parts_of
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.board.squares import Clue
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.claims import fact_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.facts.placements import rule_facts
from cogsweeper.facts.problem import Problem

_SHARED_SCOPE = 128  # a clue on more squares changes with nearly every move, so keeping its facts only fills memory


def problem_of(position: Position) -> Problem:
    """The position as a problem: what is known, what is unknown, and the facts from its clues and its rules."""
    known = dict.fromkeys(sorted(position.uncovered), False)
    known.update(dict.fromkeys(sorted(position.given_mines), True))
    known.update(dict.fromkeys(sorted(position.absent_options), False))
    facts = [*_clue_facts(position), *rule_facts(position)]
    open_options = [option for option in position.options if option not in known]
    return Problem(position, known, facts, [*sorted(position.in_question), *sorted(open_options)], position.total)


def _clue_facts(position: Position) -> Iterator[Fact]:
    """A fact for each clue of the position, except the zeros whose neighbours are all uncovered."""
    geometry, uncovered = position.geometry, position.uncovered
    usual = reader_at(geometry, position.rules, 0)
    for place, number in position.clues.items():
        if not (isinstance(number, int) and place < geometry.size):
            yield clue_fact(Clue(position, place, number))
        # Most of an open board is zeros with nothing left to say.
        elif number or not usual.counts_neighbours or not uncovered.issuperset(geometry.neighbours(place)):
            yield clue_fact(Clue(position, place, number, usual))


def clue_fact(clue: Clue) -> Fact:
    """What one clue says of the squares that its position has not uncovered."""
    reader, shows = clue.reader, clue.number
    if shows is not None and reader.adds_up:
        # Given mines stay in the set, so that a proof can say which it subtracts.
        seen = clue.covered | clue.given_mines if clue.position.given_mines else clue.covered
        squares = tuple(sorted(map(int, seen)))
        if reader.counts_mines:
            return Count(Origin(clue.place), squares, (shows,))
        weights = tuple(reader.weights(clue.place, squares)) if clue.kind.is_weighted else None
        return Count(Origin(clue.place), squares, reader.sums_shown_as(shows), weights)
    if len(parts_of(clue.shows)) > 1 and not clue.kind.shows_lists:
        raise InputError(
            f"{clue.name} shows several numbers, which only a variant that reads runs allows; "
            "add `rules: wall`, or put spaces between squares"
        )
    try:
        scope, uncovered = reader.depends_on(clue.place), clue.position.uncovered
        if len(scope) > _SHARED_SCOPE:
            return fact_of(Origin(clue.place), clue.claim, uncovered)
        return _shared_fact(reader, clue.place, clue.shows, uncovered.intersection(scope))
    except OverBudgetError:
        raise InputError(f"the clue {clue.where} can be read in too many ways; see the limits on rules") from None


def as_settled(fact: Fact, position: Position, known: Known) -> Fact:
    """A clue's fact as it reads once the one unknown that it turns on is settled; any other fact as it is.

    It then says the same, given what is known, but it may be a plain count with which a player can go on reasoning.
    """
    place = fact.origin.clue
    if place is None or not position.options or fact.origin.given:
        return fact
    clue = position.clue(place)
    unknown = clue.reader.unknown_of(place, clue.shows)
    if unknown is None:
        return fact
    for option in unknown.options:
        is_true = known.get(option)
        if is_true or (is_true is False and unknown.is_truth):
            uncovered = position.uncovered.intersection(clue.reader.depends_on(place))
            return _fact_given(clue.reader, place, clue.shows, (option, bool(is_true)), uncovered)
    return fact


@lru_cache(maxsize=4096)
def _fact_given(
    reader: ClueReader, place: int, shows: Number, given: tuple[int, bool], uncovered: frozenset[int]
) -> Fact:
    claim = reader.claim_given(place, shows, *given)
    return fact_of(Origin(place, claim=claim, given=given), claim, uncovered, trigger=given)


@lru_cache(maxsize=4096)
def _shared_fact(reader: ClueReader, place: int, shows: Number, uncovered: frozenset[int]) -> Fact:
    """The fact for a clue, given which of its squares are uncovered.

    It is cached, since most moves change few clues.
    """
    return fact_of(Origin(place), reader.claim(place, shows), uncovered)
