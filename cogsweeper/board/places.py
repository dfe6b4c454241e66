"""Where on a board a rule applies, and what it claims there."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cogsweeper.board.evaluation import Line, Spot, ring_round
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.board.terms import Term, apply, both, either, joined
from cogsweeper.rulebook.shapes import LINE_NAMES, SQUARE_NAMES, Shape
from cogsweeper.rulebook.variant import RuleSpec

Trigger = tuple[int, bool]
"""A rule applies only if this square is a mine (True), or only if it is safe."""


class Placement(NamedTuple):
    name: str
    """Such as `row 3`; empty for a place that has no name."""
    window: tuple[int, ...]
    trigger: Trigger | None
    claim: Term
    centre: int | None = None
    """For a rule about each mine or square, that square."""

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
    """For a rule written with `each`."""
    assert spec.each is not None
    if spec.each in SQUARE_NAMES:
        for square in geometry.squares:
            spot = Spot(geometry, square, ring_round(geometry, square, spec.over), spec.by)
            trigger = None if spec.each == "square" else (square, spec.each == "mine")
            yield Placement("", tuple(sorted(spot.around)), trigger, _claim(spot, spec), square)
        return
    for name, window in windows(geometry, spec.each):
        spot = Spot(geometry, window[0], Line(window), spec.by)
        if spec.each in LINE_NAMES:
            spot = replace(spot, around=spot.named(name.split()[0]))
        yield Placement(name, window, None, _claim(spot, spec))


def _claim(spot: Spot, spec: RuleSpec) -> Term:
    def claim_at(spot: Spot) -> Term:
        assert spec.holds is not None
        exempt = apply(operator.not_, spot.term(spec.where)) if spec.where else False
        return True if exempt is True else joined(either, [exempt, spot.term(spec.holds)])

    if spec.turned is None:
        return claim_at(spot)
    return joined(both if spec.turned == "all" else either, [claim_at(replace(spot, turn=way)) for way in SYMMETRIES])
