"""From a position to its facts.

A classic position has only sums. What makes any other fact is imported when a variant needs it.
"""

from collections.abc import Iterator

from cogsweeper.board.position import Position
from cogsweeper.board.reading import reader_at
from cogsweeper.board.squares import Clue
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.facts.problem import Problem


def problem_of(position: Position) -> Problem:
    """The position as a problem: what is known, what is unknown, and the facts from its clues and its rules."""
    known = dict.fromkeys(sorted(position.uncovered), False)
    known.update(dict.fromkeys(sorted(position.given_mines), True))
    known.update(dict.fromkeys(sorted(position.absent_options), False))
    facts = list(_clue_facts(position))
    if position.rules.rules:
        from cogsweeper.facts.placements import rule_facts

        facts += rule_facts(position)
    open_options = [option for option in position.options if option not in known]
    return Problem(position, known, facts, [*sorted(position.in_question), *sorted(open_options)], position.total)


def _clue_facts(position: Position) -> Iterator[Fact]:
    """A fact for each clue of the position, except the zeros whose neighbours are all uncovered."""
    geometry = position.geometry
    uncovered = position.uncovered
    usual = reader_at(geometry, position.rules, 0)
    for place, number in position.clues.items():
        if not (isinstance(number, int) and place < geometry.size):
            yield clue_fact(Clue(position, place, number))
        # Most of an open board is zeros with nothing left to say.
        elif number or not usual.counts_neighbours or not uncovered.issuperset(geometry.neighbours(place)):
            yield clue_fact(Clue(position, place, number, usual))


def clue_fact(clue: Clue) -> Fact:
    """What one clue says of the squares that its position has not uncovered."""
    reader = clue.reader
    shows = clue.number
    if shows is not None and reader.adds_up:
        # Given mines stay in the set, so that a proof can say which it subtracts.
        seen = clue.covered | clue.given_mines if clue.position.given_mines else clue.covered
        squares = tuple(sorted(map(int, seen)))
        if reader.counts_mines:
            return Count(Origin(clue.place), squares, (shows,))
        weights = tuple(reader.weights(clue.place, squares)) if clue.kind.is_weighted else None
        return Count(Origin(clue.place), squares, reader.sums_shown_as(shows), weights)
    from cogsweeper.facts.clue_claims import fact_from_claim

    return fact_from_claim(clue)


def as_settled(fact: Fact, position: Position, known: Known) -> Fact:
    """A clue's fact as it reads once the one unknown that it turns on is settled; any other fact as it is.

    It then says the same, given what is known, but it may be a plain count with which a player can go on reasoning.
    """
    place = fact.origin.clue
    if place is None or not position.options or fact.origin.given:
        return fact
    from cogsweeper.facts.clue_claims import fact_given

    clue = position.clue(place)
    unknown = clue.reader.claims.unknown_of(place, clue.shows)
    if unknown is None:
        return fact
    for option in unknown.options:
        is_true = known.get(option)
        if is_true or (is_true is False and unknown.is_truth):
            return fact_given(clue, option, bool(is_true))
    return fact
