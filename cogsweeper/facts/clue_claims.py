"""The facts of clues that are more than a sum of mines."""

from collections.abc import Sequence
from functools import lru_cache

from cogsweeper.board.cells import Number, parts_of, symbols_of
from cogsweeper.board.reading import ClueReader
from cogsweeper.board.squares import Clue
from cogsweeper.board.terms import variables_in
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.claims import fact_of
from cogsweeper.facts.fact import Fact, Origin

_SHARED_SCOPE = 128  # A clue on more squares changes with nearly every move, so keeping its facts only fills memory.


def fact_from_claim(clue: Clue) -> Fact:
    """The simplest fact for what a clue claims. Raises InputError if its kind cannot show that, or it is too large."""
    reader = clue.reader
    if len(parts_of(clue.shows) or symbols_of(clue.shows)) > 1 and not clue.kind.shows_lists:
        raise InputError(
            f"{clue.name} shows several numbers, which only a variant that reads runs allows; "
            "add `rules: wall`, or put spaces between squares. In a rule file, a `value` that is a list goes in quotes"
        )
    try:
        scope = _scope_of(clue)
        uncovered = clue.position.uncovered
        if len(scope) > _SHARED_SCOPE:
            return fact_of(Origin(clue.place), clue.claim, uncovered)
        return _shared_fact(reader, clue.place, clue.shows, uncovered.intersection(scope))
    except OverBudgetError:
        raise InputError(f"the clue {clue.where} can be read in too many ways; see the limits on rules") from None


def _scope_of(clue: Clue) -> Sequence[int]:
    """All the squares that a clue depends on. Under `fits` they vary with what it shows, and its claim is at hand."""
    return variables_in(clue.claim) if clue.kind.fits else clue.reader.depends_on(clue.place)


def fact_given(clue: Clue, option: int, is_true: bool) -> Fact:
    """The fact for what a clue says once this option settles its unknown. It applies only if the option is so."""
    uncovered = clue.position.uncovered.intersection(_scope_of(clue))
    return _shared_fact_given(clue.reader, clue.place, clue.shows, (option, is_true), uncovered)


@lru_cache(maxsize=4096)
def _shared_fact_given(
    reader: ClueReader, place: int, shows: Number, given: tuple[int, bool], uncovered: frozenset[int]
) -> Fact:
    """As `fact_given`, but cached by which of the clue's squares are uncovered."""
    claim = reader.claims.claim_given(place, shows, *given)
    return fact_of(Origin(place, claim=claim, given=given), claim, uncovered, trigger=given)


@lru_cache(maxsize=4096)
def _shared_fact(reader: ClueReader, place: int, shows: Number, uncovered: frozenset[int]) -> Fact:
    """The fact for a clue, given which of its squares are uncovered.

    It is cached, since most moves change few clues.
    """
    return fact_of(Origin(place), reader.claim(place, shows), uncovered)
