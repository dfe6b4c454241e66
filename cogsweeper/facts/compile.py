"""From a position to its facts."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Clue, Mark
from cogsweeper.board.geometry import CroppedGrid
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader, runs_value
from cogsweeper.errors import InputError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.facts.placements import rule_facts
from cogsweeper.facts.problem import Problem

_NOT_UNCOVERED = HIDDEN | {Mark.MINE, Mark.HOLE}


def problem_of(position: Position) -> Problem:
    cells, geometry = position.cells, position.geometry
    known = {square: False for square, cell in enumerate(cells) if cell not in _NOT_UNCOVERED}
    uncovered = frozenset(known)
    if Mark.MINE in cells:
        known |= {square: True for square, cell in enumerate(cells) if cell is Mark.MINE}
    if position.trust_flags:
        known |= dict.fromkeys(position.flags, True)
    unknown = [square for square in position.covered if square not in known]
    if isinstance(geometry, CroppedGrid):
        unknown += range(geometry.size, geometry.size + len(geometry.margin))
    facts = [*_clue_facts(position, uncovered), *rule_facts(position, uncovered)]
    return Problem(position, known, facts, unknown, position.total)


def _clue_facts(position: Position, uncovered: frozenset[int]) -> Iterator[Fact]:
    spec, geometry = position.rules.clue, position.geometry
    reader = ClueReader(geometry, spec)
    is_direct = spec.counts_mines and not spec.transposed and not spec.blind_to
    table = geometry.neighbour_table if is_direct and geometry.size <= 10_000 else None
    for square, clue in position.clues.items():
        if isinstance(clue, tuple) and spec.read != "run_lengths":
            raise InputError(
                f"{geometry.name(square)} shows several numbers, which only a variant that reads runs allows; "
                "add `rules: wall`, or put spaces between squares"
            )
        if is_direct and isinstance(clue, int):
            around = table[square] if table else geometry.neighbours(square)
            if clue or not uncovered.issuperset(around):
                yield Count(Origin(square), tuple([other for other in around if other not in uncovered]), (clue,))
        elif spec.read == "sum":
            yield _sum_fact(reader, square, clue, uncovered)
        else:
            ways = _sight_cases if spec.read == "sight" else _ring_cases
            yield Cases(Origin(square), ways(reader, square, clue, uncovered))


def _sum_fact(reader: ClueReader, square: int, clue: Clue, uncovered: frozenset[int]) -> Count:
    totals = {value for value in reader.meanings(clue) if isinstance(value, int)}
    if reader.spec.unsigned:
        totals = {signed for value in totals if value >= 0 for signed in (value, -value)}
    squares = tuple(other for other in reader.looks_at(square) if other not in uncovered and reader.weight(other))
    weights = tuple(map(reader.weight, squares)) if reader.spec.is_weighted else None
    return Count(Origin(square), squares, tuple(sorted(totals)), weights)


def _ring_cases(reader: ClueReader, square: int, clue: Clue, uncovered: frozenset[int]) -> Iterator[Known]:
    ring = [other if other not in uncovered else None for other in reader.ring(square)]
    squares = sorted({other for other in ring if other is not None})
    slots = tuple(None if other is None else squares.index(other) for other in ring)
    by_value = _ring_readings(slots, reader.spec.read)
    for meaning in reader.meanings(clue):
        for mines in by_value.get(meaning, ()):
            yield dict(zip(squares, mines, strict=True))


@lru_cache(maxsize=1024)
def _ring_readings(slots: tuple[int | None, ...], read: str) -> dict[Clue, list[tuple[bool, ...]]]:
    readings: dict[Clue, list[tuple[bool, ...]]] = {}
    for mines in product((False, True), repeat=len(set(slots) - {None})):
        value = runs_value([slot is not None and mines[slot] for slot in slots], read)
        readings.setdefault(value, []).append(mines)
    return readings


def _sight_cases(reader: ClueReader, square: int, clue: Clue, uncovered: frozenset[int]) -> Iterator[Known]:
    """Each way to stop the lines of sight. Squares are counted as a set, since on a torus two lines can meet."""
    wanted = {value - 1 for value in reader.meanings(clue) if isinstance(value, int)}
    rays = reader.rays(square)
    ways: list[tuple[frozenset[int], frozenset[int]]] = [(frozenset(), frozenset())]
    for index, ray in enumerate(rays):
        still_to_see = sum(map(len, rays[index + 1 :]))
        longer = []
        for seen, stops in ways:
            for length in range(min(len(ray), max(wanted)) + 1):
                now_seen, stop = seen.union(ray[:length]), ray[length : length + 1]
                fits = min(wanted) - still_to_see <= len(now_seen) <= max(wanted)
                if fits and uncovered.isdisjoint(stop) and now_seen.isdisjoint([*stops, *stop]):
                    longer.append((now_seen, stops.union(stop)))
            if len(longer) > limits.CLUE_CASES:
                name = reader.geometry.name(square)
                raise InputError(f"the clue at {name} can be read in more than the limit of {limits.CLUE_CASES:,} ways")
        ways = longer
    for seen, stops in ways:
        if len(seen) in wanted:
            yield dict.fromkeys(seen - uncovered, False) | dict.fromkeys(stops, True)
