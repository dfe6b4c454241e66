"""Why a clue or a rule about runs of mines fails, in terms of the runs themselves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cogsweeper.board.measures import Runs
from cogsweeper.board.terms import Term, measures_in, renumbered, squares_in, value_for
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.failures import RunMeasure, WrongRuns
from cogsweeper.trace.claims.subjects import Subject

_MOST_SQUARES = 10
"""Every filling of the squares is tried, so a longer line gets a vaguer reason."""
_MEASURES_GIVEN: dict[str, tuple[RunMeasure, ...]] = {"run_count": ("count",), "longest": ("longest",)}
_ALL_MEASURES: tuple[RunMeasure, ...] = ("mines", "longest", "count", "shortest")
_Measured = dict[RunMeasure, int]


class _Table(NamedTuple):
    """The runs of mines in every filling of one line of squares, and what a clue or rule asks of them."""

    by_filling: list[_Measured]
    """The measures of each way to fill the squares. Bit n of the index says whether the nth square is a mine."""
    fixed: _Measured
    """The measures that the claim fixes."""


def wrong_runs(subject: Subject, claim: Term, view: View) -> WrongRuns | None:
    """The claim that one measure of the runs of mines is wrong, however the unknown squares are filled.

    None if `claim` is not about runs alone, or if no one measure is always wrong.
    """
    measures = set(measures_in(claim))
    squares = squares_in(claim)
    if len(measures) != 1 or not isinstance(measures.pop(), Runs) or len(squares) > _MOST_SQUARES:
        return None
    table = _table(renumbered(claim, {square: bit for bit, square in enumerate(squares)}), len(squares))
    if not all(table.fixed.values()):
        return None  # A clue of no runs at all needs no talk of runs.
    mines = [square for square in squares if view.states(square) == (True,)]
    mine_bits = sum(1 << squares.index(square) for square in mines)
    safe_bits = sum(1 << bit for bit, square in enumerate(squares) if view.states(square) == (False,))
    possible = [
        measured
        for filling, measured in enumerate(table.by_filling)
        if filling & mine_bits == mine_bits and not filling & safe_bits
    ]
    for given in (None, *sorted(table.fixed.items())):
        fitting = possible
        if given is not None:
            given_measure, given_value = given
            fitting = [measured for measured in possible if measured[given_measure] == given_value]
        for measure, nearest in _misses(fitting, table.fixed):
            is_one_run = given == ("count", 1) and nearest > table.fixed[measure]
            return WrongRuns(
                subject=subject,
                measure=measure,
                wanted=table.fixed[measure],
                nearest=nearest,
                given=given,
                mines=view.names(mines) if is_one_run else (),
            )
    return None


def with_its_room(failure: WrongRuns, claim: Term, view: View) -> WrongRuns:
    """The same failure, which also names the mines and the squares that are left if the runs fall short."""
    if failure.given or failure.nearest > failure.wanted or failure.measure == "shortest":
        return failure
    squares = squares_in(claim)
    mines = view.names([square for square in squares if view.states(square) == (True,)])
    room = view.names([square for square in squares if len(view.states(square)) > 1])
    return failure.model_copy(update={"mines": mines, "room": room}) if mines or room else failure


def _misses(fillings: list[_Measured], fixed: _Measured) -> Iterator[tuple[RunMeasure, int]]:
    """Each measure that is too large in all these fillings, or too small in all, with its nearest value."""
    if not fillings:
        return
    for measure, wanted in fixed.items():
        values = [measured[measure] for measured in fillings]
        if min(values) > wanted:
            yield measure, min(values)
        elif max(values) < wanted and (measure != "shortest" or min(values) > 0):
            yield measure, max(values)


@lru_cache(maxsize=256)
def _table(claim: Term, size: int) -> _Table:
    """Measures the runs in every filling of `size` squares, for an expression whose squares are numbered from 0."""
    runs = next(measures_in(claim))
    assert isinstance(runs, Runs)
    lengths_of = replace(runs, gives="runs", wanted=None).value
    by_filling: list[_Measured] = []
    allowed: list[_Measured] = []
    for filling in range(1 << size):
        mines = {bit for bit in range(size) if filling >> bit & 1}
        lengths = lengths_of(mines)
        measured: _Measured = {
            "count": len(lengths),
            "mines": sum(lengths),
            "longest": max(lengths, default=0),
            "shortest": min(lengths, default=0),
        }
        by_filling.append(measured)
        if value_for(claim, mines):
            allowed.append(measured)
    fixed: _Measured = {}
    for measure in _MEASURES_GIVEN.get(runs.gives, _ALL_MEASURES):
        values = {measured[measure] for measured in allowed}
        if len(values) == 1:
            fixed[measure] = values.pop()
    return _Table(by_filling, fixed)
