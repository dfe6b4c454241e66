"""Where on a board a rule applies, and what it claims there."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cogsweeper.board.evaluation import Spot
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import Unknown
from cogsweeper.board.lines import Line, line_named, ring_round
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import Sum, Term, apply, both, either, items_claimed, joined
from cogsweeper.rulebook.shapes import LINE_NAMES, SQUARE_NAMES, Offset, Shape
from cogsweeper.rulebook.variant import Declaration, RuleSpec

Trigger = tuple[int, bool]
"""A rule applies only if this square is a mine (True), or only if it is safe."""


class Placement(NamedTuple):
    """A rule at one place."""

    name: str
    """Such as `row 3`; empty for a place that has no name."""
    window: tuple[int, ...]
    trigger: Trigger | None
    claim: Term
    centre: int | None = None
    """For a rule about each mine or square, that square."""
    item: int | None = None
    """For one item of an `all(...)`, or one unknown of a declaration, its index among all the rule's placements."""

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.name,) if self.name else ()


def windows(geometry: Geometry, shape: Shape) -> list[tuple[str, tuple[int, ...]]]:
    """Each row, column or placement of a shape, with its name if it has one."""
    if shape == "board":
        return [("", tuple(geometry.squares))]
    if shape not in LINE_NAMES:
        return [("", window) for window in geometry.placements(shape)]
    grid = geometry.grid("a rule about rows and columns")
    return [line for way in ("row", "column") if shape in (way, "line") for line in grid.lines(way).items()]


def lines_made_of(geometry: Geometry, members: Iterable[int]) -> tuple[str, ...]:
    """The rows, or else the columns, that these squares make up, if they are whole ones and nothing else."""
    squares = set(members)
    if not isinstance(geometry, Grid) or geometry.outlines:
        return ()
    for direction in ("row", "column"):
        lines = {
            name: line for name, line in geometry.lines(direction).items() if len(line) > 1 and squares.issuperset(line)
        }
        if lines and sum(map(len, lines.values())) == len(squares):
            return tuple(lines)
    return ()


def placements_of(geometry: Geometry, spec: RuleSpec) -> Iterator[Placement]:
    """Each place at which a rule that is written with `each` applies. An `all(...)` gives one for each of its items."""
    if isinstance(spec, Declaration):
        yield from _declared(geometry, spec)
        return
    number = 0
    for place, spot in _places(geometry, spec):
        claims = _claims(spot, spec)
        for claim in claims:
            yield place._replace(claim=claim, item=number if len(claims) > 1 else None)
            number += 1


def _places(geometry: Geometry, spec: RuleSpec) -> Iterator[tuple[Placement, Spot]]:
    """Each place of a rule, which claims nothing yet, and the spot at which its expressions are evaluated."""
    assert spec.each is not None
    if spec.each in SQUARE_NAMES:
        for square in geometry.squares:
            spot = Spot(geometry, square, ring_round(geometry, square, spec.over), spec.by)
            trigger = None if spec.each == "square" else (square, spec.each == "mine")
            yield Placement("", tuple(sorted(spot.around)), trigger, True, square), spot
        return
    if spec.turned is False and isinstance(spec.each, tuple):
        named_windows = [("", window) for window in _unturned(geometry, spec.each)]
    else:
        named_windows = windows(geometry, spec.each)
    for name, window in named_windows:
        around = line_named(geometry.grid("a line"), name) if name else Line(window)
        yield Placement(name, window, None, True), Spot(geometry, window[0], around, spec.by)


def _unturned(geometry: Geometry, offsets: tuple[Offset, ...]) -> Iterator[tuple[int, ...]]:
    """Each way to lay these offsets wholly on the board just as they are written, and in their order."""
    grid = geometry.grid("offsets that are not turned")
    first_dx, first_dy = offsets[0]
    for x, y in map(grid.xy, grid.squares):
        slots = [grid.at(x + dx - first_dx, y + dy - first_dy) for dx, dy in offsets]
        window = tuple(dict.fromkeys(square for square in slots if square is not None))
        if len(window) == len(offsets):
            yield window


def _claims(spot: Spot, spec: RuleSpec) -> list[Term]:
    """All that a rule claims at one place."""
    if not spec.turned:
        return _claims_unturned(spot, spec)
    turns = [joined(both, _claims_unturned(replace(spot, turn=way), spec)) for way in SYMMETRIES]
    return [joined(both if spec.turned == "all" else either, turns)]


def _claims_unturned(spot: Spot, spec: RuleSpec) -> list[Term]:
    assert spec.holds is not None
    is_exempt = apply(operator.not_, spot.term(spec.where)) if spec.where else False
    if is_exempt is True:
        return [True]
    return [joined(either, [is_exempt, item]) for item in items_claimed(spot.term(spec.holds))]


def _declared(geometry: Geometry, spec: Declaration) -> Iterator[Placement]:
    geometry.grid(f"the unknown `{spec.name}`")
    assert geometry.unknowns is not None
    for number, unknown in enumerate(geometry.unknowns.by_owner[spec.name].values()):
        yield Placement("", (), None, has_one_value(unknown), item=number)


def has_one_value(unknown: Unknown) -> Term:
    """The claim that just one of an unknown's options is true, or none where its square is not as it needs.

    One that is only true or false may have none in any case.
    """
    chosen = Sum.of(dict.fromkeys(unknown.options, 1))
    compare = operator.le if unknown.is_truth else operator.eq
    claim: Term
    if unknown.square is None or unknown.needs_mine is None:
        claim = unknown.is_truth or apply(operator.eq, chosen, 1)
    elif unknown.needs_mine:
        claim = apply(compare, chosen, Sum.of({unknown.square: 1}))
    else:
        claim = apply(compare, apply(operator.add, chosen, Sum.of({unknown.square: 1})), 1)
    return claim
