"""From a position to its facts."""

from collections.abc import Iterator
from functools import lru_cache

from cogsweeper.board.cells import Number, parts_of
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.board.squares import Clue
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.claims import fact_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Origin
from cogsweeper.facts.placements import rule_facts
from cogsweeper.facts.problem import Problem


def problem_of(position: Position) -> Problem:
    known = dict.fromkeys(sorted(position.uncovered), False) | dict.fromkeys(sorted(position.given_mines), True)
    facts = [*_clue_facts(position), *rule_facts(position)]
    return Problem(position, known, facts, sorted(position.in_question), position.total)


def _clue_facts(position: Position) -> Iterator[Fact]:
    geometry, uncovered = position.geometry, position.uncovered
    counts_neighbours = position.rules.clue.counts_mines and position.rules.clue.sees_neighbours
    for place, number in position.clues.items():
        # Most of an open board is zeros with nothing left to say.
        is_zero = number == 0 and counts_neighbours and place < geometry.size
        if not (is_zero and uncovered.issuperset(geometry.neighbours(place))):
            yield clue_fact(Clue(position, place, number))


def clue_fact(clue: Clue) -> Fact:
    """What one clue says of the squares that its position has not uncovered."""
    if isinstance(clue.shows, int) and clue.reader.counts_mines:
        # Given mines stay in the set, so that a proof can say which it subtracts.
        squares = sorted([square.index for square in clue.covered | clue.given_mines])
        return Count(Origin(clue.place), tuple(squares), (clue.shows,))
    if len(parts_of(clue.shows)) > 1 and not clue.kind.shows_lists:
        raise InputError(
            f"{clue.name} shows several numbers, which only a variant that reads runs allows; "
            "add `rules: wall`, or put spaces between squares"
        )
    try:
        uncovered = clue.position.uncovered.intersection(clue.reader.depends_on(clue.place))
        return _shared_fact(clue.reader, clue.place, clue.shows, uncovered)
    except OverBudgetError:
        raise InputError(f"the clue {clue.where} can be read in too many ways; see the limits on rules") from None


@lru_cache(maxsize=4096)
def _shared_fact(reader: ClueReader, place: int, shows: Number, uncovered: frozenset[int]) -> Fact:
    """Most clues are the same from one move to the next."""
    return fact_of(Origin(place), reader.claim(place, shows), uncovered)
