"""Where on a board a rule applies, and what it claims there."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cogsweeper.board.evaluation import term_of
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.ordered_sets import OrderedSet, line_named, ring_round
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import Term, apply, both, either, items_claimed, joined
from cogsweeper.board.unknown_terms import has_one_value
from cogsweeper.board.viewpoint import Viewpoint
from cogsweeper.rulebook.rule_specs import Declaration, RuleSpec
from cogsweeper.rulebook.shapes import LINE_NAMES, SQUARE_NAMES, Offset, Shape

Trigger = tuple[int, bool]
"""A rule applies only if this square is a mine (True), or only if it is safe."""


class Placement(NamedTuple):
    """A rule at one place."""

    name: str
    """Such as `row 3`; empty for a place that has no name."""
    window: tuple[int, ...]
    """The squares that it covers."""
    trigger: Trigger | None
    claim: Term
    centre: int | None = None
    """For a rule about each mine or square, that square."""
    item: int | None = None
    """For one item of an `all(...)`, or one unknown of a declaration, its index among all the rule's placements."""

    @property
    def lines(self) -> tuple[str, ...]:
        """The name of its row or column, as a tuple of one; empty if it is no line."""
        return (self.name,) if self.name else ()


def windows(geometry: Geometry, shape: Shape) -> list[tuple[str, tuple[int, ...]]]:
    """Each row, column or placement of a shape, with its name if it has one."""
    if shape == "board":
        return [("", tuple(geometry.squares))]
    if shape not in LINE_NAMES:
        return [("", window) for window in geometry.placements(shape)]
    grid = geometry.grid("a rule about rows and columns")
    return [line for way in ("row", "column") if shape in (way, "line") for line in grid.lines(way).items()]


def placements_of(geometry: Geometry, spec: RuleSpec) -> Iterator[Placement]:
    """Each place at which a rule that is written with `each` applies. An `all(...)` gives one for each of its items."""
    if isinstance(spec, Declaration):
        yield from _declared(geometry, spec)
        return
    number = 0
    for place, viewpoint in _places(geometry, spec):
        claims = _claims(viewpoint, spec)
        for claim in claims:
            yield place._replace(claim=claim, item=number if len(claims) > 1 else None)
            number += 1


def _places(geometry: Geometry, spec: RuleSpec) -> Iterator[tuple[Placement, Viewpoint]]:
    """Each place of a rule, which claims nothing yet, and the viewpoint from which its expressions are read."""
    assert spec.each is not None
    if spec.each in SQUARE_NAMES:
        for square in geometry.squares:
            viewpoint = Viewpoint(geometry, square, ring_round(geometry, square, spec.over), spec.by)
            trigger = None if spec.each == "square" else (square, spec.each == "mine")
            yield Placement("", tuple(sorted(viewpoint.around)), trigger, True, square), viewpoint
        return
    if spec.turned is False and isinstance(spec.each, tuple):
        named_windows = [("", window) for window in _unturned(geometry, spec.each)]
    else:
        named_windows = windows(geometry, spec.each)
    for name, window in named_windows:
        around = line_named(geometry.grid("a line"), name) if name else OrderedSet(window)
        yield Placement(name, window, None, True), Viewpoint(geometry, window[0], around, spec.by)


def _unturned(geometry: Geometry, offsets: tuple[Offset, ...]) -> Iterator[tuple[int, ...]]:
    """Each way to lay these offsets wholly on the board just as they are written, and in their order."""
    grid = geometry.grid("offsets that are not turned")
    first_dx, first_dy = offsets[0]
    for x, y in map(grid.xy, grid.squares):
        slots = [grid.at(x + dx - first_dx, y + dy - first_dy) for dx, dy in offsets]
        window = tuple(dict.fromkeys(square for square in slots if square is not None))
        if len(window) == len(offsets):
            yield window


def _claims(viewpoint: Viewpoint, spec: RuleSpec) -> list[Term]:
    """All that a rule claims at one place, in as many turns and mirror images as it asks for."""
    if not spec.turned:
        return _claims_unturned(viewpoint, spec)
    turns = [joined(both, _claims_unturned(replace(viewpoint, turn=way), spec)) for way in SYMMETRIES]
    return [joined(both if spec.turned == "all" else either, turns)]


def _claims_unturned(viewpoint: Viewpoint, spec: RuleSpec) -> list[Term]:
    """A rule's claims at one place, one for each item of an `all(...)`. Each is true if `where` is not."""
    assert spec.holds is not None
    is_exempt = apply(operator.not_, term_of(spec.where, viewpoint)) if spec.where else False
    if is_exempt is True:
        return [True]
    return [joined(either, [is_exempt, item]) for item in items_claimed(term_of(spec.holds, viewpoint))]


def _declared(geometry: Geometry, spec: Declaration) -> Iterator[Placement]:
    """A placement for each unknown of a declaration, which claims that the unknown has just one value."""
    geometry.grid(f"the unknown `{spec.name}`")
    assert geometry.unknowns is not None
    for number, unknown in enumerate(geometry.unknowns.by_owner[spec.name].values()):
        yield Placement("", (), None, has_one_value(unknown), item=number)
